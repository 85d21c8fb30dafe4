package minimum

import (
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/bounds"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// A componentState is what the search for one goal has proved of one component.
type componentState struct {
	plannedComponent
	bound int64
	done  bool
	sets  *bounds.InfoSets
}

// negligibleWork is work for each move that is too little to weigh against other ways.
const negligibleWork = 1 << 10

// solveExactly runs the quickest exact methods, as far as each takes no more than some work.
func (g *goalSearch) solveExactly(allowed float64) {
	g.takeComponents(allowed)
	work := g.componentWork()
	if work > negligibleWork*float64(g.System.Moves()) && g.solveWhole(min(work, allowed)) {
		return
	}
	for i := range g.components {
		c := &g.components[i]
		if c.done || g.Stopped() {
			continue
		}
		if len(c.plans) > 0 && c.plans[0].Work <= allowed && !g.Fits(c.plans[0].Bytes) {
			g.shortOfMemory = true
		}
		if plan := c.quickest(g.Resources); plan.Work <= allowed {
			g.solveComponent(c, plan.Solve)
		} else if c.bound == 0 && c.SavingsBytes() <= compute.SmallTables {
			g.solveComponent(c, func(_ compute.Resources, p *coset.Problem) { p.BoundByClasses() })
		}
	}
	g.report(0)
}

// componentWork sums the quickest method of each open component.
func (g *goalSearch) componentWork() (work float64) {
	if g.components == nil {
		return coset.InfiniteWork
	}
	for i := range g.components {
		if !g.components[i].done {
			work += g.components[i].quickest(g.Resources).Work
		}
	}
	return work
}

// takeComponents splits the space, if that isn't done yet and is likely to repay its work.
func (g *goalSearch) takeComponents(allowed float64) {
	if g.components != nil {
		return
	}
	const fewPatterns = 8 // moves for each; with fewer, components are seldom small
	if g.System.Moves() < fewPatterns*g.Sweep.QuietCount() {
		allowed /= exactFactor
	}
	if g.ClassifyWork() > max(allowed, negligibleWork*float64(g.System.Moves())) {
		return
	}
	components, ok := g.planComponents(g.Resources)
	if !ok {
		g.shortOfMemory = g.shortOfMemory || !g.Stopped()
		return
	}
	g.components, g.byComponents = make([]componentState, len(components)), g.cost
	for i, c := range components {
		g.components[i].plannedComponent = c
		g.byComponents -= c.Cost(g.presses)
	}
	g.bound = max(g.bound, g.byComponents)
}

func (g *goalSearch) solveComponent(c *componentState, run func(compute.Resources, *coset.Problem)) {
	problem := c.NewProblem(g.presses)
	if g.progress != nil {
		problem.Report = func(saving int64) {
			g.raise(c, problem.Bound)
			g.report(saving)
		}
	}
	run(g.Resources, problem)
	g.adoptShifts(problem)
	g.raise(c, problem.Bound)
	if problem.OutOfMemory {
		g.shortOfMemory, c.plans = true, nil
	}
	c.done = c.bound == problem.Start-problem.Saving
}

func (g *goalSearch) adoptShifts(p *coset.Problem) {
	if p.Shifts != nil {
		p.Shift(g.presses, p.Shifts)
		g.cost -= p.Saving
	}
}

// raise records a bound for one component.
func (g *goalSearch) raise(c *componentState, bound int64) {
	if bound > c.bound {
		g.byComponents, c.bound = g.byComponents+bound-c.bound, bound
		g.bound = max(g.bound, g.byComponents)
	}
}

// solveWhole runs the plan for the whole system if its work is allowed, and reports whether it ran.
func (g *goalSearch) solveWhole(allowed float64) bool {
	whole := g.planWhole(g.Resources)
	if whole == nil || whole.Work > allowed {
		return false
	}
	if !g.Fits(whole.Bytes) {
		g.shortOfMemory = true
		return false
	}
	presses, finished := whole.Solve(g.Resources, g.change, g.cost)
	g.adopt(presses)
	if finished {
		g.bound = g.cost
	}
	g.report(0)
	return true
}
