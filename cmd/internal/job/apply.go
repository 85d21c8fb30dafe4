package job

import (
	"context"
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Applied is the result of an Apply. It marshals to the command's JSON.
type Applied struct {
	Puzzle *Puzzle
	// Board is nil where the puzzle is streamed, or has Counts in its place.
	Board   *grid.Board
	Counts  []int64
	Presses int64
	// PiecesLeft counts the pieces that are yet to be set. The puzzle isn't Solved until all are.
	PiecesLeft int
	Solved     bool
}

// MarshalJSON writes counters as a board of one row with no colours.
func (a *Applied) MarshalJSON() ([]byte, error) {
	var board any = a.Board
	if a.Counts != nil {
		board = [][]int64{a.Counts}
	}
	rows, cols := a.Puzzle.Size()
	return json.Marshal(struct {
		Rows       int   `json:"rows"`
		Cols       int   `json:"cols"`
		Colors     int   `json:"colors,omitempty"`
		Board      any   `json:"board"`
		Indents    []int `json:"indents,omitempty"`
		PiecesLeft int   `json:"pieces_left,omitempty"`
		Solved     bool  `json:"solved"`
	}{rows, cols, a.Puzzle.Rules.Colors, board, a.Puzzle.Rules.Indents, a.PiecesLeft, a.Solved})
}

func (job *Apply) run(ctx context.Context, env Env, emit func(any) error) error {
	applied, err := job.apply(ctx, env)
	if err != nil {
		return err
	}
	return emit(applied)
}

// apply makes the presses of Answer, and those of Presses.
func (job *Apply) apply(ctx context.Context, env Env) (*Applied, error) {
	env, files := env.withPeeker()
	defer files.close()
	rules, plain := job.Rules.streamable()
	mayStream := plain && job.Streaming != nil && len(job.Presses) == 0
	if mayStream && job.Source.isLarge(files) && job.pressMap().isLarge(files) {
		return job.applyStreamed(ctx, env, rules)
	}
	puzzle, err := load(env, job.Source, job.Rules)
	if err != nil {
		return nil, err
	}
	answered, err := job.readAnswer(env, puzzle)
	if err != nil {
		return nil, err
	}
	pressed, err := job.parsePresses(puzzle)
	if err != nil {
		return nil, err
	}
	applied, err := puzzle.apply(func(yield func(toggle.Move) bool) {
		for move := range answered {
			if !yield(move) {
				return
			}
		}
		slices.Values(pressed)(yield)
	})
	if job.Answer != "" {
		return applied, option.Answer.Wrap(err)
	}
	return applied, option.Press.Wrap(err)
}

func (job *Apply) readAnswer(env Env, puzzle *Puzzle) (moves iter.Seq[toggle.Move], err error) {
	if job.Answer == "" {
		return slices.Values([]toggle.Move{}), nil
	}
	err = env.readJSONOrFile(option.Answer, job.Answer, func(text io.Reader) (err error) {
		if puzzle.Counters != nil {
			moves, err = gridio.ReadCountersAnswer(text, puzzle.Counters, env.Memory)
		} else {
			moves, err = gridio.ReadAnswer(text, puzzle.Plan, env.Memory)
		}
		return err
	})
	return moves, err
}

func (job *Apply) parsePresses(puzzle *Puzzle) (moves []toggle.Move, err error) {
	for _, press := range puzzle.splitPresses(job.Presses) {
		move, err := puzzle.parsePress(press)
		if err == nil && puzzle.Plan != nil {
			_, err = puzzle.Plan.Effect(move)
		}
		if err != nil {
			return nil, option.Press.Errorf("%v %.40s: %w", option.Press, press, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func (p *Puzzle) apply(moves iter.Seq[toggle.Move]) (applied *Applied, err error) {
	applied = &Applied{Puzzle: p}
	if p.Counters != nil {
		applied.Counts, err = p.Counters.Apply(moves)
		applied.Solved = p.Counters.Solved(applied.Counts)
	} else {
		applied.Board, err = p.Plan.Apply(p.Board, moves)
		applied.Solved = p.Plan.Solved(applied.Board)
	}
	if err != nil {
		return nil, err
	}
	for move := range moves {
		applied.Presses += int64(max(move.Times, -move.Times))
	}
	if pieces := len(p.Rules.Pieces); pieces > 0 {
		applied.PiecesLeft = pieces - int(applied.Presses)
		applied.Solved = applied.Solved && applied.PiecesLeft == 0
	}
	return applied, nil
}
