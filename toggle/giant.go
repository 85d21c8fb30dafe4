package toggle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"math/bits"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle/internal/chase"
)

// bytesPerColumn covers the rows and the polynomials that a chase holds at a time.
const bytesPerColumn = 4

// Plain reports whether the rules are those of Lights Out, with any one-colour goal:
// two colours, the plus on squares and clipped edges, and no other rule.
func (r Rules) Plain() bool { return r.plusAlone() && cmp.Or(r.Edge, EdgeClip) == EdgeClip }

// plusAlone is Plain for any edge. It names only the rules that the polynomial method knows,
// so any other rule, a new one too, sends a board to the general method.
func (r Rules) plusAlone() bool {
	r = r.withDefaults()
	others := r
	others.Stamps, others.Turn, others.Edge, others.Goal, others.Colors = nil, "", "", "", 0
	if r.Colors != 2 || !reflect.ValueOf(others).IsZero() {
		return false
	}
	if r.checkStamps() != nil || slices.ContainsFunc(r.Stamps, grid.Stamp.SpansBoard) {
		return false
	}
	pictures := grid.Orient(r.Stamps, r.Turn, 1, 1)
	return len(pictures) == 1 && isStamp(pictures[0], "plus")
}

// plainRules hold all that Plain rules can differ in.
type plainRules struct {
	// goals lists the colours that win.
	goals []int
	// pictures holds the plus, as the user drew it.
	pictures []grid.Stamp
}

// plain refuses rules that aren't Plain.
func (r Rules) plain() (*plainRules, error) {
	if !r.Plain() {
		return nil, errors.New("a board is streamed only with two colours, the stamp plus and the edge clip, " +
			"and no target, locks or costs")
	}
	r = r.withDefaults()
	goals, err := r.Goal.colors(2)
	return &plainRules{goals, grid.Orient(r.Stamps, r.Turn, 1, 1)}, err
}

// SolveBits is Plan.Solve for Plain rules on a board that need not fit in memory.
//
// It reads the board twice, or more often to choose a goal or to search. If there is a solution,
// and presses isn't nil, the press map is written there in rows packed like the board's.
// The result lists its moves by reading the board again, so the board must stay open until then.
// If ctx ends during the search, the best solution so far is still written whole.
// A board with the ViewRows method of gridio.PBM is read through that, without a copy.
func SolveBits(
	ctx context.Context, rules Rules, board grid.BitSource, presses io.Writer, opts Options,
) (*Result, error) {
	if err := opts.refuseQuestions("a streamed board is never in memory whole"); err != nil {
		return nil, err
	}
	if board == nil {
		return nil, errors.New("no board was given")
	}
	plain, err := rules.plain()
	if err := cmp.Or(err, opts.check()); err != nil {
		return nil, err
	}
	searching, cancel := opts.limited(ctx)
	defer cancel()
	return plain.solve(ctx, searching, board, presses, opts)
}

// solve is SolveBits, whose search ends with searching.
func (r *plainRules) solve(
	ctx, searching context.Context, board grid.BitSource, presses io.Writer, opts Options,
) (*Result, error) {
	rows, cols := board.Size()
	tooWide := opts.checkMemory(fmt.Sprintf("rows of %d cells", cols), bytesPerColumn*float64(cols))
	if err := cmp.Or(bitrows.CheckSize(rows, cols), tooWide); err != nil {
		return nil, err
	}
	solver, err := chase.New(ctx, rows, cols)
	if err != nil {
		return nil, err
	}
	outcome, err := solver.Solve(ctx, board, r.goals)
	if err != nil {
		return nil, err
	}
	result := &Result{Rows: rows, Cols: cols, Colors: 2, Goal: NoGoal, failed: new(atomic.Pointer[error])}
	if len(outcome.Maps) == 0 {
		result.Status = Impossible
		for _, goal := range r.goals {
			result.Certificates = append(result.Certificates, Certificate{goal, result.cellsOf(outcome.Certificate)})
		}
		return result, nil
	}
	search := newChaseSearch(solver, outcome, int64(rows)*int64(cols), opts)
	ctx, err = search.run(ctx, searching)
	if err != nil {
		return nil, err
	}
	best := search.best()
	presses = cmp.Or(presses, io.Discard)
	if presses != io.Discard || best.cost == uncounted {
		best.cost, err = best.Write(ctx, presses)
		if err != nil {
			return nil, err
		}
	}
	result.Goal, result.Presses, result.Cost = best.Goal, best.cost, best.cost
	result.Stamps, result.moves = slices.Clone(r.pictures), result.movesOf(best.Map)
	result.setBound(search.bound())
	if result.Status == Feasible {
		result.Stopped, result.CoreHours = search.stopped, coreHours(search.proofWork())
	}
	return result, nil
}

var errStopped = errors.New("the listing was stopped")

// cellsOf lists the cells that are set in a map.
func (r *Result) cellsOf(m chase.Map) iter.Seq[Cell] {
	stride, failed := bitrows.Stride(r.Cols), r.failed
	return func(yield func(Cell) bool) {
		err := m.Bands(context.Background(), func(band []byte, first int) error {
			for i, eight := range band {
				for eight != 0 {
					bit := bits.LeadingZeros8(eight)
					eight &^= 0x80 >> bit
					if !yield(Cell{first + i/stride, i%stride*8 + bit, 1}) {
						return errStopped
					}
				}
			}
			return nil
		})
		if err != nil && err != errStopped {
			failed.Store(&err)
		}
	}
}

func (r *Result) movesOf(m chase.Map) iter.Seq[Move] {
	cells := r.cellsOf(m)
	return func(yield func(Move) bool) {
		cells(func(c Cell) bool { return yield(Move{Row: c.Row, Col: c.Col, Times: 1}) })
	}
}

// AnalyzeSize is Plan.Analyze without its questions, for a board without holes that need
// not fit in memory. The rules must be Plain, except that their edge may be EdgeWrap.
func AnalyzeSize(ctx context.Context, rules Rules, rows, cols int) (*Analysis, error) {
	if !rules.plusAlone() || rules.Edge == EdgeInside || rules.Edge == EdgeCylinder {
		return nil, errors.New("a size alone is analyzed only with two colours, the stamp plus and " +
			"the edge clip or wrap, and no target, locks or costs")
	}
	if err := bitrows.CheckSize(rows, cols); err != nil {
		return nil, err
	}
	goals, err := rules.withDefaults().Goal.colors(2)
	if err != nil {
		return nil, err
	}
	find := chase.Nullity
	if rules.Edge == EdgeWrap {
		find = chase.TorusNullity
	}
	nullity, err := find(ctx, rows, cols)
	if err != nil {
		return nil, err
	}
	cells, count := int64(rows)*int64(cols), new(big.Int).Lsh(big.NewInt(1), uint(nullity))
	return &Analysis{
		Cells: cells, MoveCount: cells, Colors: 2, Rank: cells - int64(nullity), Nullity: int64(nullity),
		SolutionCount: count, ClassCount: new(big.Int).Set(count), QuietCount: nullity,
		WinningClasses: 1, ReachableGoals: len(goals), // a symmetric matrix over two colours reaches its own diagonal
	}, nil
}

// A Replay is what ApplyBits found.
type Replay struct {
	// Presses counts the presses made, and Lit the cells that they leave at colour 1.
	Presses, Lit int64
	// Solved reports that the board is then at its goal.
	Solved bool
}

// ApplyBits is Plan.Apply for Plain rules on a board that need not fit in memory. It makes the presses
// of a map such as SolveBits writes. If after isn't nil, the board that results is written there in packed rows.
func ApplyBits(ctx context.Context, rules Rules, board, presses grid.BitSource, after io.Writer) (Replay, error) {
	if board == nil || presses == nil {
		return Replay{}, errors.New("no board or no press map was given")
	}
	plain, err := rules.plain()
	if err != nil {
		return Replay{}, err
	}
	rows, cols := board.Size()
	if err := bitrows.CheckSize(rows, cols); err != nil {
		return Replay{}, err
	}
	if mapRows, mapCols := presses.Size(); mapRows != rows || mapCols != cols {
		return Replay{}, fmt.Errorf("the answer is for a %dx%d board, and this one is %dx%d",
			mapRows, mapCols, rows, cols)
	}
	pressed, err := bitrows.Copy(ctx, io.Discard, presses)
	if err != nil {
		return Replay{}, err
	}
	lit, err := bitrows.Copy(ctx, cmp.Or(after, io.Discard), chase.Applied{Board: board, Presses: presses})
	if err != nil {
		return Replay{}, err
	}
	reached := func(color int) bool { return lit == int64(color)*int64(rows)*int64(cols) }
	return Replay{Presses: pressed, Lit: lit, Solved: slices.ContainsFunc(plain.goals, reached)}, nil
}
