package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Held is a board in memory, with the plan for its rules. It is itself the usual kind of Puzzle:
// a press advances some cells, and the colour after the last is the first.
type Held struct {
	Common
	// Alike holds the boards that follow this one in its file under the same plan, if the job takes them packed.
	Alike *grid.Packed
	// alikeCells holds such boards where Alike can't, for the table to count their presses.
	alikeCells []uint8
	table      *toggle.PressTable

	gate   *intake.Gate
	legend string
	// hasOwnRules says that rules came with the board, in a level line, a wiring or a graph with start colours.
	hasOwnRules bool
}

// kind returns the board as the kind of puzzle that its rules make it.
func (h *Held) kind() Puzzle {
	if len(h.Rules.Pieces) > 0 {
		return pieces{h}
	}
	return h
}

// With returns another level under the same plan.
func (h *Held) With(board *grid.Board, name string, par *int) *Held {
	level := *h
	level.Board, level.Name, level.Par = board, name, par
	return &level
}

// NeedsLevelLine reports whether rows would read back as another puzzle under the same options,
// because rules other than those of Lights Out came with the board.
func (h *Held) NeedsLevelLine() bool {
	return h.hasOwnRules && !(h.Rules.Plain() && h.Rules.Goal == toggle.GoalOff)
}

// Held implements Puzzle.
func (h *Held) Held(string) (*Held, error) { return h, nil }

// Size implements Puzzle.
func (h *Held) Size() (rows, cols int) { return h.Board.Rows, h.Board.Cols }

// Solve implements Puzzle.
func (h *Held) Solve(ctx context.Context, opts toggle.Options) (*toggle.Result, error) {
	result, err := h.Puzzle.Solve(ctx, opts)
	if err == nil && h.Alike != nil {
		opts.TimeLimit = 0 // which is for one board
		h.Following, err = h.Plan.FewestPresses(ctx, nil, h.Alike, opts)
	}
	if err == nil && h.alikeCells != nil {
		h.Following, err = h.table.AppendFewest(nil, h.alikeCells)
	}
	if h.File != "" {
		err = intake.InFile(h.File, err)
	}
	return result, err
}

// Analyze implements Puzzle.
func (h *Held) Analyze(ctx context.Context, asked toggle.Questions, opts toggle.Options) (*toggle.Analysis, error) {
	return h.Plan.Analyze(ctx, asked, opts)
}

// Apply implements Puzzle.
func (h *Held) Apply(_ context.Context, answer string, presses []string) (*Applied, error) {
	moves, err := readMoves(*h.gate, answer, presses, h.Plan.ParseMoves, func(text io.Reader) (moveList, error) {
		return gridio.ReadAnswer(text, h.Plan, h.gate.Memory)
	})
	if err != nil {
		return nil, err
	}
	board, err := h.Plan.Apply(h.Board, moves)
	if err != nil {
		return nil, blameMoves(answer, err)
	}
	applied := &Applied{Puzzle: h, Picture: h.Picture(board), Presses: countPresses(moves)}
	applied.Solved = h.Plan.Solved(board)
	if h.NeedsLevelLine() {
		applied.writeWhole = func(w io.Writer) error { return gridio.WriteLevel(w, h.With(board, h.Name, nil).Puzzle) }
	}
	return applied, nil
}

// Words implements Puzzle.
func (h *Held) Words() Words {
	words := h.words(h.Size())
	words.HasRepairs = true
	if form := h.Plan.MoveForm(); form != "" {
		words.Moves = "Press at " + form
	}
	words.Moves = cmp.Or(words.Moves, buttonsHeading(h.Rules.Buttons))
	if h.legend != "" {
		words.Note = "In this board, " + h.legend + "."
	} else if h.Symbols != nil {
		words.Note = fmt.Sprintf("The symbols %s stand for the colours 0 to %d.", string(h.Symbols), len(h.Symbols)-1)
	}
	return words
}

// MoveNames implements Puzzle.
func (h *Held) MoveNames(moves iter.Seq[toggle.Move]) ([]string, bool) {
	return nameMoves(moves, h.Plan.MoveName)
}

// Draw implements Puzzle.
func (h *Held) Draw(screen render.Screen, result *toggle.Result) Drawing {
	switch {
	case result.Status == toggle.Impossible:
		return h.drawProofs(screen, result)
	case !isDrawn(h.Rules):
		return Drawing{}
	}
	picture := h.marked(h.Board, result.Moves())
	blocks := []render.Block{screen.Board(picture)}
	switch {
	case blocks[0].Empty() && picture.Marks != nil:
		blocks[0] = screen.Titled("Presses", screen.Map(picture))
	case picture.Numbered():
		blocks[0] = screen.Titled("Board", blocks[0])
		blocks = append(blocks, screen.Titled("Times to press", screen.Marks(picture)))
	}
	isWhole := !blocks[0].Empty() && picture.Marks != nil && len(result.Stamps) < 2
	return Drawing{Picture: screen.Flow(blocks...) + h.drawStamps(screen, result), IsWhole: isWhole}
}

// CheckFile implements Puzzle.
func (h *Held) CheckFile(format string, ofPresses bool) error {
	switch {
	case !ofPresses && format == "pbm" && slices.Contains(h.Board.Cells, grid.None):
		return errors.New("a PBM file has no holes, and this board has some; write a .txt file instead")
	case !ofPresses:
	case !render.ShowsMarks(format):
		if err := h.Plan.CheckPressMap(); err != nil {
			return option.Errorf("%w; use %v", err, option.JSON)
		}
	case h.Plan.MoveKind() == toggle.ButtonMove:
		return option.Errorf("a picture marks the cells to press, and these buttons sit on no cell; use %v",
			option.JSON)
	}
	return render.CheckBoardFile(format, h.Picture(h.Board))
}
