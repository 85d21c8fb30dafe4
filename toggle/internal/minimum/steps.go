package minimum

import (
	"bytes"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/anytime"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/bounds"
)

// These are the steps of the table of methods. Each spends a budget to lower the cost or to raise the bound.

func (g *goalSearch) boundByCounting(int64) {
	if !g.counted {
		g.bound, g.counted = max(g.bound, g.Floor(g.change)), true
	}
}

func (g *goalSearch) runHeuristic(budget int64) {
	if g.heuristic == nil {
		memory := g.Memory / int64(len(g.goals))
		g.heuristic = anytime.New(g.System, g.Sweep, g.Costs, g.change, slices.Clone(g.presses), memory)
	}
	const reportEvery = 1 << 28
	for ; budget > 0 && g.open(); budget -= reportEvery {
		g.adopt(g.heuristic.Run(g.Context, min(budget, reportEvery), g.Threads))
		g.report(0)
	}
}

// searchCover runs passes of the cover search under rising ceilings. Costs may be spread thinly, so the ceiling
// rises faster after a pass that took little work, and more slowly after one that ran out of work.
func (g *goalSearch) searchCover(budget int64) {
	c, ok := prepared(g.Resources, &g.cover, 60*g.Touches(), func() (*bounds.Cover, bool) {
		return bounds.NewCover(g.Resources, g.counting())
	})
	if !ok {
		return
	}
	if !g.disjoint {
		g.bound, g.disjoint = max(g.bound, c.DisjointBound(g.change)), true
	}
	const fewWrongCells = 256 // with more, it seldom adds much to the counting bound
	work := budget / 4
	if len(g.change)-bytes.Count(g.change, []byte{0}) > fewWrongCells {
		work /= 8
	}
	for g.open() {
		ceiling := min(g.bound+g.coverStep, g.result().Cost-1, g.ceiling)
		presses, bound, left := c.Search(g.Resources, g.change, ceiling, work)
		g.adopt(presses)
		if left < 0 || bound <= g.bound {
			g.coverStep /= 4
			return
		}
		g.bound = min(bound, g.cost)
		if used := work - left; used < left/8 {
			g.coverStep = 2*g.coverStep + 1
		}
		work = left
	}
}

func (g *goalSearch) searchInfoSets(budget int64) {
	work := float64(budget / 2)
	for i := range g.components {
		c := &g.components[i]
		if c.done || !bounds.SuitsInfoSets(g.Resources, c.Component) {
			continue
		}
		if c.sets == nil {
			c.sets = bounds.NewInfoSets(c.Component)
		}
		for cost := c.Cost(g.presses); !c.done && g.open(); {
			c.sets.AimAbove(c.bound + g.bound - g.byComponents)
			if c.sets.Work(cost) > work {
				break
			}
			work -= c.sets.Work(cost)
			g.raise(c, c.sets.Advance(g.Resources, g.presses))
			g.cost -= cost
			cost = c.Cost(g.presses)
			g.cost, c.done = g.cost+cost, c.bound == cost
		}
	}
}
