package minimum

import (
	"bytes"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/anytime"
)

// These steps spend a budget, and narrow the gap between cost and bound from both sides.

func (a *goalSearch) boundByCounting(int64) {
	if !a.counted {
		a.bound, a.counted = max(a.bound, a.Floor(a.change)), true
	}
}

func (a *goalSearch) runHeuristic(budget int64) {
	if a.heuristic == nil {
		memory := a.memory / int64(len(a.goals))
		a.heuristic = anytime.New(a.sys, a.sweep, a.costs, a.change, slices.Clone(a.presses), memory)
	}
	const reportEvery = 1 << 28
	for ; budget > 0 && a.open(); budget -= reportEvery {
		a.adopt(a.heuristic.Run(a.ctx, min(budget, reportEvery), a.threads))
		a.report(0)
	}
}

// searchCover raises the ceiling faster after each pass that ends, since costs may be
// spread thinly, and goes back to the least step after one that doesn't.
func (a *goalSearch) searchCover(budget int64) {
	c, ok := prepared(a.resources, &a.cover, 60*a.touches(), func() (*coverIndex, bool) {
		return indexCover(a.resources, a.counting())
	})
	if !ok {
		return
	}
	if !a.packed {
		a.bound, a.packed = max(a.bound, c.disjointBound(a.change)), true
	}
	const fewWrongCells = 256 // with more, it seldom adds much to the counting bound
	work := budget / 4
	if len(a.change)-bytes.Count(a.change, []byte{0}) > fewWrongCells {
		work /= 8
	}
	for a.open() {
		ceiling := min(a.bound+a.coverStep, a.result().Cost-1, a.ceiling)
		presses, bound, left := c.search(a.resources, a.change, ceiling, work)
		a.adopt(presses)
		if left < 0 || bound <= a.bound {
			a.coverStep /= 4
			return
		}
		a.bound = min(bound, a.cost)
		if used := work - left; used < left/8 {
			a.coverStep = 2*a.coverStep + 1
		}
		work = left
	}
}

func (a *goalSearch) searchInfoSets(budget int64) {
	work := float64(budget / 2)
	for i := range a.components {
		p := &a.components[i]
		if p.done || !suitsInfoSets(a.resources, p.component) {
			continue
		}
		if p.sets == nil {
			p.sets = newInfoSets(p.component)
		}
		for cost := p.cost(a.presses); !p.done && a.open(); {
			p.sets.aimAbove(p.bound + a.bound - a.byComponents)
			if p.sets.work(cost) > work {
				break
			}
			work -= p.sets.work(cost)
			a.raise(p, p.sets.advance(a.resources, a.presses))
			a.cost -= cost
			cost = p.cost(a.presses)
			a.cost, p.done = a.cost+cost, p.bound == cost
		}
	}
}
