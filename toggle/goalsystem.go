package toggle

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/covering"
	"github.com/gridstamp/gridstamp/toggle/internal/lazy"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// A goalSystem has the engine's moves and a single goal, so that any presses stand for the board that they solve.
type goalSystem struct {
	engine *engine
	system *linear.System
	sweep  *linear.Sweep
	// priced prices presses by the rules' costs, and plain counts them.
	priced, plain *minimum.Space
	// boards is how many boards each change of the system stands for.
	boards int64
	table  lazy.Value[*minimum.Table]
}

func (e *engine) newGoalSystem(system *linear.System, sweep *linear.Sweep, hints minimum.Hints) *goalSystem {
	g := &goalSystem{engine: e, system: system, sweep: sweep, boards: 1}
	g.plain = minimum.NewSpace(system, sweep, e.plan.pressCosts(nil), hints)
	g.priced = g.plain
	if e.costs != nil {
		g.priced = minimum.NewSpace(system, sweep, e.plan.pressCosts(e.costs), hints)
	}
	return g
}

// toGoal returns the system for the plan's own goal. Where any one colour wins, adding the same
// amount to every cell changes no board's par, so that system has one change for all such boards.
func (e *engine) toGoal(ctx context.Context, opts Options) (*goalSystem, error) {
	if len(e.plan.goals) == 1 || e.system.Cells == 0 {
		return e.toColor, nil
	}
	return e.toUniform.Get(ctx, opts.Memory, func() (*goalSystem, error) {
		held := e.bytes + 15*e.system.FlatEntries()
		if err := opts.checkMemory("the list of moves", float64(held)); err != nil {
			return nil, err
		}
		system := e.system.UpToUniform(e.basis)
		sweep, err := newSweep(ctx, system, held, opts)
		if err != nil {
			return nil, err
		}
		g := e.newGoalSystem(system, sweep, minimum.Hints{})
		g.boards = int64(system.Colors)
		return g, nil
	})
}

// fewestTable returns the fewest presses of every solvable board, tabulated once.
func (g *goalSystem) fewestTable(ctx context.Context, opts Options) (*minimum.Table, error) {
	return g.table.Get(ctx, opts.Memory, func() (*minimum.Table, error) { return g.plain.Table(ctx, opts.search()) })
}

// code sorts the quiet patterns for the search for the worst case.
func (g *goalSystem) code(ctx context.Context, curve cost.Curve, prices []int64, opts Options) *covering.Code {
	return covering.New(ctx, covering.Problem{
		System: g.system, Sweep: g.sweep, Curve: curve, Prices: prices,
		Symmetries: sync.OnceValue(g.engine.moveSymmetries),
		Threads:    parallel.Threads(opts.Threads), Memory: opts.memory(),
	})
}

// mostPresses is a par that no board passes. Take the moves one by one: a move that multiplies the solvable
// boards by a factor reaches the new ones with fewer presses than that factor, or half as many both ways.
func (g *goalSystem) mostPresses() int64 {
	colors, perBit := g.system.Colors, 0.0
	for factor := 2; factor <= colors; factor++ {
		presses := factor - 1
		if g.engine.plan.turnsBothWays() {
			presses = factor / 2
		}
		if colors%factor == 0 {
			perBit = max(perBit, float64(presses)/math.Log2(float64(factor)))
		}
	}
	everyMove := int64(g.system.Moves()) * slices.Max(g.engine.plan.pressCurve())
	return min(int64(g.sweep.SolvableBits()*perBit*(1+1e-6)+0.01), everyMove)
}
