package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Batch says how to read many puzzles.
type Batch struct {
	// Rows, if set, ends each board after so many rows.
	Rows *int
	// Packs says whether the job takes boards packed, many at a time: see Held.Alike.
	Packs Packing
}

// A Packing says which boards may come packed with the puzzle before them.
type Packing int

// The packings.
const (
	PackNone Packing = iota
	// PackCounted packs small boards of which a count of presses says all. Solve then counts them.
	PackCounted
	PackAll
)

// errStop ends a reading whose puzzles are no longer wanted.
var errStop = errors.New("no more puzzles are wanted")

// Each lists the puzzles of all the sources, or else the graphs, until the first error.
func (l *Loader) Each(batch Batch) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		err := l.each(batch, func(puzzle Puzzle) error {
			if !yield(puzzle, nil) {
				return errStop
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStop) {
			yield(nil, err)
		}
	}
}

func (l *Loader) each(batch Batch, visit func(Puzzle) error) error {
	if err := cmp.Or(l.parse(), l.checkBatch(batch)); err != nil {
		return err
	}
	if err := l.readGraphs(true, visit); err != nil || !l.hasBoards() {
		return err
	}
	for _, source := range l.sources {
		err := l.eachOf(source, batch, func(puzzle Puzzle) error {
			if len(l.sources) > 1 {
				puzzle.Info().File = intake.FileLabel(source.File)
			}
			return visit(puzzle)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) checkBatch(batch Batch) error {
	switch source := l.sources[0]; {
	case cmp.Or(source.Size, source.Tatham) != "":
		return option.Batch.Errorf("%v reads many boards, from %v, %v or %v",
			option.Batch, option.File, option.Board, option.Puzzle)
	case batch.Rows != nil && *batch.Rows < 1:
		return option.Rows.Errorf("%v takes a whole number from 1, not %d", option.Rows, *batch.Rows)
	case batch.Rows != nil && source.Puzzle != "":
		return option.OneOf(option.Puzzle, option.Rows, "each puzzle has a line of its own")
	}
	return nil
}

// eachOf visits the many puzzles of a file or a text.
func (l *Loader) eachOf(source Source, batch Batch, visit func(Puzzle) error) error {
	switch {
	case source.Puzzle != "":
		return l.eachWiring(source.Puzzle, visit)
	case l.graph != nil && l.graph.StatesColors:
		l.gate.Noticef("each board takes the place of the graph's own start colours")
	}
	opts := l.boardOptions(source)
	if batch.Rows != nil {
		opts.Rows = *batch.Rows
	}
	return source.read(l.gate, func(text io.Reader) error {
		levels := gridio.NewLevelReader(text, opts)
		var run planRun
		for planned, err := range levels.Puzzles(l.compileLevel) {
			if err != nil {
				return err
			}
			held := l.hold(planned)
			if batch.Packs == PackAll || batch.Packs == PackCounted && held.isCountedAtOnce() {
				held.Alike = levels.ReadPacked()
			}
			if batch.Packs == PackCounted && held.Alike == nil && held.Rules.Costs == nil {
				held.table = run.pressTable(held.Plan)
			}
			if held.table != nil {
				held.alikeCells = levels.ReadAlike()
			}
			if err := visit(held.kind()); err != nil {
				return err
			}
		}
		return nil
	})
}

// A planRun counts the latest boards that have one plan.
type planRun struct {
	plan   *toggle.Plan
	boards int
}

// pressTable counts a board, and returns its plan's table once the run is long enough to repay making one.
func (r *planRun) pressTable(plan *toggle.Plan) *toggle.PressTable {
	const longRun = 64
	if plan != r.plan {
		*r = planRun{plan: plan}
	}
	r.boards++
	if r.boards < longRun {
		return nil
	}
	table, _ := plan.PressTable(context.Background(), toggle.Options{}) // the board's own solving reports a fault
	return table
}

// isCountedAtOnce reports whether a count of presses says all about a board, and a table gives it.
func (h *Held) isCountedAtOnce() bool {
	const mostMoves = 64
	rules := h.Rules
	if rules.Colors != 2 || rules.Costs != nil || len(rules.Pieces) > 0 {
		return false
	}
	hasOnePicture := len(rules.Stamps) <= 1 && cmp.Or(rules.Turn, grid.TurnNone) == grid.TurnNone
	return hasOnePicture && max(len(h.Board.Cells), len(rules.Buttons)) <= mostMoves
}

// Locate puts the file and the line of one of a Loader's puzzles before an error about it.
func (l *Loader) Locate(puzzle Puzzle, err error) error {
	source := l.sources[0]
	source.File = cmp.Or(puzzle.Info().File, source.File)
	return source.blame(AtLine(puzzle.Info().Line, err))
}

// AtLine puts a line before an error, unless the line is 0 or the error nil.
func AtLine(line int, err error) error {
	if line == 0 || err == nil {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}
