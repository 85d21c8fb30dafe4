package toggle

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/lazy"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// An engine is a plan as linear algebra, where cells and moves are plain numbers.
type engine struct {
	plan *Plan
	*numbering
	// sweep takes changes to the numbered cells, whatever the system's basis.
	sweep *linear.Sweep
	// space prices presses by the rules' costs, and plain counts them.
	space, plain *minimum.Space

	// small is nil unless boards fit in a word.
	small func() *smallSolver
	// pressTable is nil unless the sums of a board fit in bytes.
	pressTable func() *PressTable
	// toColor is the system itself, which serves any one goal. ToUniform is for GoalUniform: see toGoal.
	toColor   *goalSystem
	toUniform lazy.Value[*goalSystem]
}

// engine checks a caller's options, and returns the plan's engine, which the first caller builds.
func (p *Plan) engine(ctx context.Context, opts Options) (*engine, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	if p.moves.kind == PieceMove {
		return nil, option.Piece.Errorf("each piece is set exactly once, so pieces have no quiet patterns, " +
			"classes, repairs or list of all solutions")
	}
	return p.prepared.Get(ctx, opts.Memory, func() (*engine, error) { return p.newEngine(ctx, opts) })
}

func (p *Plan) newEngine(ctx context.Context, opts Options) (*engine, error) {
	n, err := p.number(ctx, opts)
	if err != nil {
		return nil, err
	}
	sweep, err := newSweep(ctx, n.system, n.bytes, opts)
	if err != nil {
		return nil, err
	}
	e := &engine{plan: p, numbering: n, sweep: sweep.OnLine(n.basis)}
	hints := minimum.Hints{Quarters: n.quarters}
	if p.moves.encoding.rectangular {
		hints.Orbits = e.orbits
	}
	e.toColor, e.small = e.newGoalSystem(n.system, sweep, hints), sync.OnceValue(e.newSmallSolver)
	e.pressTable = sync.OnceValue(e.newPressTable)
	e.space, e.plain = e.toColor.priced, e.toColor.plain
	return e, nil
}

// newSweep sweeps a system in the memory that is left beside so many bytes.
func newSweep(ctx context.Context, system *linear.System, held int64, opts Options) (*linear.Sweep, error) {
	sweep, err := linear.New(ctx, system, max(opts.memory()-held, 1))
	if refusal, ok := errors.AsType[*linear.MemoryError](err); ok {
		refusal.Needed, refusal.Limit = refusal.Needed+held, opts.memory()
		return nil, option.Memory.Errorf("%w", refusal)
	}
	return sweep, err
}

// changeOf returns what some presses add to each cell.
func (e *engine) changeOf(presses []uint8) []uint8 { return e.basis.Decode(e.system.Change(presses)) }

// goalOf returns a change to the cells, with presses that make it, as a search takes them.
func (e *engine) goalOf(change, presses []uint8) minimum.Goal {
	return minimum.Goal{Change: e.basis.Encode(change), Presses: presses}
}

// change returns what the presses must add to each cell to bring a board to a goal.
func (e *engine) change(board *grid.Board, goal int) []uint8 {
	change, colors := make([]uint8, len(e.cellOf)), e.system.Colors
	for i, cell := range e.cellOf {
		step := goal
		if goal == NoGoal {
			step = int(e.plan.rules.Target.Cells[cell])
		}
		step -= int(board.Cells[cell])
		change[i] = uint8(step + step>>63&colors) // no branch, since the sign is random
	}
	return change
}

// boardBefore returns the board that some presses bring to a goal of a plan with the engine's moves.
// The cells that don't matter are at 0.
func (e *engine) boardBefore(plan *Plan, presses []uint8, goal int) *grid.Board {
	board, change := plan.Outline(), e.changeOf(presses)
	for i, cell := range e.cellOf {
		board.Cells[cell] = uint8(modulo(int(plan.wanted(goal, int(cell)))-int(change[i]), e.system.Colors))
	}
	return board
}

// moves lists the presses row by row.
func (e *engine) moves(presses []uint8) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for slot, move := range e.moveIn {
			if move >= 0 && presses[move] > 0 && !yield(e.plan.moves.move(slot, e.plan.times(presses[move]))) {
				return
			}
		}
	}
}

// cells lists the cells with a value above 0, row by row.
func (e *engine) cells(values []uint8) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for cell, i := range e.numberOf {
			if i >= 0 && values[i] > 0 && !yield(e.plan.cell(int32(cell), values[i])) {
				return
			}
		}
	}
}
