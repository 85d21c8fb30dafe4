package toggle

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/grid"
)

// A Status says what is known of a board.
type Status string

// The statuses.
const (
	Optimal    Status = "optimal"    // solved, and nothing cheaper exists
	Feasible   Status = "feasible"   // solved, but something better may exist
	Impossible Status = "impossible" // no presses reach the goal
	Unknown    Status = "unknown"    // the search ended with neither a solution nor a proof that there is none
)

// A Proof says what an Impossible result rests on, where that isn't certificates.
type Proof string

// ProofSearch is a search that has ruled out every candidate.
const ProofSearch Proof = "search"

// NoGoal stands for the goal's colour where the rules have a target board.
const NoGoal = -1

// A Result is a solution, or the proof that there is none.
// It marshals to the command's JSON, and unmarshals from it.
type Result struct {
	Status             Status
	Rows, Cols, Colors int
	// Goal is the colour reached, or NoGoal.
	Goal int
	// Presses sums the sizes of the moves' Times, and Cost prices them. No solution costs less than Bound.
	Presses, Cost, Bound int64
	// Stamps are the pictures that the moves' Stamp indexes.
	Stamps []grid.Stamp
	// Certificates prove a board impossible, one for each colour that would have won.
	Certificates []Certificate
	// Proof is set where a board is impossible and no certificate shows it.
	Proof Proof
	// Stopped says what cut the search short, where the status is Feasible or Unknown for that reason.
	Stopped grid.Stop
	// CoreHours then estimates what a whole proof would take. It is 0 where no method can count its work.
	CoreHours float64
	// WrongCells lists the row and column of each cell that the moves leave wrong, row by row. It is nil
	// without Options.Closest. Wrong counts them, and no presses leave fewer than WrongBound.
	// Bound then holds among the presses that leave at most Wrong.
	WrongCells        [][2]int
	Wrong, WrongBound int64
	// SameAs is nil unless SolveBatch, under Options.Distinct, found that the board repeats an earlier one.
	// It is the index of the first such board, from 0.
	SameAs *int

	// moves is nil in a summary. It unpacks the presses only as they are listed.
	moves iter.Seq[Move]
	kind  MoveKind
	// failed holds what Err reports. It is nil where no list can fail.
	failed *atomic.Pointer[error]
}

// A Cell is a place on a board with a number: a weight, an amount or a colour.
type Cell struct{ Row, Col, Value int }

// MarshalJSON writes [row, col, value].
func (c Cell) MarshalJSON() ([]byte, error) { return c.appendJSON(nil), nil }

func (c Cell) appendJSON(text []byte) []byte {
	return append(appendField(appendField(appendField(text, "[", c.Row), ",", c.Col), ",", c.Value), ']')
}

func (p *Plan) cell(index int32, value uint8) Cell {
	return Cell{int(index) / p.outline.Cols, int(index) % p.outline.Cols, int(value)}
}

// A Certificate weighs cells so that, modulo Colors, no move changes the
// weighted sum of their colours, and the board's sum differs from the goal's.
type Certificate struct {
	// Goal is the colour that is out of reach, or NoGoal.
	Goal  int
	cells iter.Seq[Cell]
}

// Cells lists the cells with their weights, row by row.
func (c Certificate) Cells() iter.Seq[Cell] { return orEmpty(c.cells) }

// Moves lists the solution's moves, row by row. They can be made in any order.
func (r *Result) Moves() iter.Seq[Move] { return orEmpty(r.moves) }

func orEmpty[T any](list iter.Seq[T]) iter.Seq[T] {
	if list == nil {
		return slices.Values([]T(nil))
	}
	return list
}

// setBound records a proved bound, and the status that follows from it.
func (r *Result) setBound(bound int64) {
	r.Bound, r.Status = bound, Feasible
	if bound == r.Cost {
		r.Status = Optimal
	}
}

// Summary returns the result without its moves, stamps and certificates.
func (r *Result) Summary() *Result {
	summary := *r
	summary.Stamps, summary.Certificates, summary.moves = nil, nil, nil
	return &summary
}

// PressMap returns a board that holds how often each cell is pressed.
// A press backwards counts as Colors-1 forwards.
func (r *Result) PressMap() (*grid.Board, error) {
	if r.moves == nil {
		return nil, errors.New("there are no presses to map")
	}
	if err := checkPressMap(r.kind, len(r.Stamps)); err != nil {
		return nil, err
	}
	if r.Colors < 2 || r.Colors > grid.MaxColors {
		return nil, fmt.Errorf("a press map needs 2 to %d colours, not %d", grid.MaxColors, r.Colors)
	}
	presses, err := grid.NewBoard(r.Rows, r.Cols, 0)
	if err != nil {
		return nil, err
	}
	for move := range r.moves {
		if uint(move.Row) >= uint(r.Rows) || uint(move.Col) >= uint(r.Cols) {
			return nil, fmt.Errorf("the move at %d,%d is off the %dx%d board", move.Row, move.Col, r.Rows, r.Cols)
		}
		presses.Cells[move.Row*r.Cols+move.Col] = uint8(modulo(move.Times, r.Colors))
	}
	return presses, r.Err()
}

// CheckPressMap says why a press map can't stand for the plan's moves, if it can't.
func (p *Plan) CheckPressMap() error { return checkPressMap(p.moves.kind, len(p.moves.pictures)) }

func checkPressMap(kind MoveKind, pictures int) error {
	switch {
	case kind == ButtonMove:
		return errors.New("a press map needs moves with a row and a column, and these buttons have none")
	case kind == PieceMove:
		return errors.New("a press map can't show which piece lies where")
	case pictures > 1:
		return fmt.Errorf("a press map needs a single stamp picture, and these rules have %d", pictures)
	}
	return nil
}

// Err reports a fault in reading the board of SolveBits again, which cut a list of Moves short.
func (r *Result) Err() error {
	if r.failed == nil || r.failed.Load() == nil {
		return nil
	}
	return *r.failed.Load()
}
