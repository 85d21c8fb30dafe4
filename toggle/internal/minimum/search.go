package minimum

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/anytime"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// A search goes in rounds, and each round has twice the budget of work of the last. An exact method runs
// as soon as its work is within exactFactor times the budget. Until then the budget goes to heuristics and
// bounds. So those add little to a long proof, and have all the time where no proof is in reach.
const (
	firstBudget = 1 << 20
	lastBudget  = 1 << 60
	exactFactor = 128
)

// Search returns the cheapest solution to any of the goals, of which there must be one
// at least. If ctx ends first, it returns the best so far, with a bound below its cost.
func (s *Space) Search(ctx context.Context, goals []Goal, opts Options) Result {
	res := opts.resources(ctx)
	space := s.withoutMultiples(res)
	result := space.newSearch(res, space.contract(goals), opts.Progress).run()
	result.Presses = space.expand(result.Presses)
	return result
}

func (s *search) run() Result {
	for budget := int64(firstBudget); ; budget = min(2*budget, lastBudget) {
		s.round(budget)
		result := s.result()
		if result.Bound == result.Cost || result.Bound > s.ceiling {
			return result
		}
		result.Stopped = deadline.Stop(s.Context)
		if result.Stopped == grid.StopTime && s.shortOfMemory {
			result.Stopped = grid.StopMemory
		}
		if result.Stopped != "" {
			result.Work = s.proofWork()
			return result
		}
	}
}

func (s *search) round(budget int64) {
	for i := range s.goals {
		s.goals[i].advance(budget)
	}
}

// proofWork estimates the exact methods' work on the goals that are still open, or is 0 if they can't count it.
func (s *search) proofWork() (total float64) {
	for i := range s.goals {
		g := &s.goals[i]
		if !g.needed() {
			continue
		}
		work := g.componentWork()
		if whole, _ := s.whole.Peek(); whole != nil && s.Fits(whole.Bytes) {
			work = min(work, whole.Work)
		}
		total += work
	}
	if total == coset.InfiniteWork {
		return 0
	}
	return total
}

// A search is one call of Search. It has a goalSearch for each goal, and the cheapest of those wins.
type search struct {
	*Space
	compute.Resources
	goals         []goalSearch
	progress      func(cost, bound int64)
	reported      [2]int64
	ceiling       int64 // solutions that cost more are of no use
	shortOfMemory bool  // whether an exact method within reach was passed over for its memory
}

// A goalSearch is the search for one goal.
type goalSearch struct {
	*search
	number            int // among the goals
	change, presses   []uint8
	cost, bound       int64
	counted, disjoint bool // whether the counting bound, and the bound of disjoint cells, were taken

	components   []componentState
	byComponents int64 // the cost of the moves in no component, and the components' bounds
	heuristic    *anytime.Search
	// coverStep is how far above the bound the cover search sets its next ceiling.
	coverStep int64

	listedOrbits bool
	partitions   []func() []int32 // the partitions into orbits that are not yet tried
	orbitCredit  int64            // work that was granted for trying them
	quotients    []*quotient
}

func (s *Space) newSearch(res compute.Resources, goals []Goal, progress func(cost, bound int64)) *search {
	r := &search{Space: s, Resources: res, progress: progress, ceiling: coset.AnyGain}
	r.goals = make([]goalSearch, len(goals))
	for i, goal := range goals {
		g := &r.goals[i]
		g.search, g.change, g.presses, g.cost = r, goal.Change, slices.Clone(goal.Presses), s.Cost(goal.Presses)
		g.number = i
		if s.Sweep.QuietCount() == 0 {
			g.bound = g.cost
		}
	}
	return r
}

func (s *search) result() Result {
	best := Result{Cost: coset.AnyGain, Bound: coset.AnyGain}
	for i := range s.goals {
		g := &s.goals[i]
		if g.cost < best.Cost {
			best.Goal, best.Presses, best.Cost = i, g.presses, g.cost
		}
		best.Bound = min(best.Bound, g.bound)
	}
	return best
}

// report passes on any progress, given that a method under way has made some saving.
func (g *goalSearch) report(saving int64) {
	if g.progress == nil {
		return
	}
	result := g.result()
	if now := [2]int64{min(result.Cost, g.cost-saving), result.Bound}; now != g.reported {
		g.reported = now
		g.progress(now[0], now[1])
	}
}

// needed reports whether the goal might yet give the best solution.
func (g *goalSearch) needed() bool { return g.bound < g.result().Cost && g.bound <= g.ceiling }

func (g *goalSearch) open() bool { return g.needed() && !g.Stopped() }

func (g *goalSearch) advance(budget int64) {
	if g.open() {
		g.solveExactly(exactFactor * float64(budget))
	}
	for _, m := range methods() {
		if m.step != nil && g.needed() && (m.brief || !g.Stopped()) {
			m.step(g, budget)
			g.report(0)
		}
	}
}

// adopt copies another solution's presses in each component where they are cheaper. The solution may be nil.
func (g *goalSearch) adopt(presses []uint8) {
	if presses == nil {
		return
	}
	if g.components == nil && g.Cost(presses) < g.cost {
		copy(g.presses, presses)
	}
	for _, c := range g.components {
		if c.Cost(presses) < c.Cost(g.presses) {
			for _, m := range c.Members {
				g.presses[m.Move] = presses[m.Move]
			}
		}
	}
	g.cost = g.Cost(g.presses)
}
