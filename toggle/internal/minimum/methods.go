package minimum

import (
	"cmp"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/elimination"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/enumeration"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/fold"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/hadamard"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/quarters"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/trellis"
)

// A method is one way to find a cheaper solution or a higher bound. It has one of the three functions.
type method struct {
	name string
	// onComponent plans an exact search of one component. It may decline once it sees that it won't beat
	// the work of a rival, the quickest plan so far.
	onComponent func(res compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool)
	// onWhole plans an exact search of the whole system, which needs no quiet patterns.
	onWhole func(compute.Resources, *coset.Model) (*trellis.Plan, bool)
	// step spends a budget of work on a goal that no exact method has settled.
	step func(g *goalSearch, budget int64)

	lists bool // whether the plans of onComponent can rank solutions, where there are at most 2^64
	brief bool // whether step runs even after the search was stopped
}

// methods is the table of all methods. The exact ones are planned in this order, and the quickest plan runs.
// Each round of a search then takes the steps in this order.
func methods() []method {
	return []method{
		{name: "enumeration", onComponent: enumeration.Plan, lists: true},
		{name: "hadamard", onComponent: hadamard.Plan, lists: true},
		{name: "quarters", onComponent: quarters.Plan, lists: true},
		{name: "elimination", onComponent: elimination.Plan},
		{name: "fold", onComponent: fold.PlanPlain},
		{name: "merging fold", onComponent: fold.PlanMerging},
		{name: "trellis", onWhole: trellis.New},
		{name: "counting", step: (*goalSearch).boundByCounting, brief: true},
		{name: "symmetry", step: (*goalSearch).searchSymmetric},
		{name: "anytime", step: (*goalSearch).runHeuristic},
		{name: "cover", step: (*goalSearch).searchCover},
		{name: "information sets", step: (*goalSearch).searchInfoSets},
	}
}

// A plannedComponent has the plans that might be the quickest for it, least work first.
type plannedComponent struct {
	*coset.Component
	plans []namedPlan
}

type namedPlan struct {
	coset.Plan
	name string
}

// planComponents splits the space and plans each component. It fails if memory is short or the search stops.
func (s *Space) planComponents(res compute.Resources) ([]plannedComponent, bool) {
	return prepared(res, &s.components, s.ClassifyWork(), func() (planned []plannedComponent, ok bool) {
		components, ok := s.Split(res)
		for i := 0; i < len(components) && !res.Stopped(); i++ {
			planned = append(planned, plannedComponent{components[i], plansFor(res, components[i], false)})
		}
		return planned, ok && !res.Stopped()
	})
}

// plansFor returns a component's plans, least work first. For listing, it takes only the methods that can list.
func plansFor(res compute.Resources, c *coset.Component, listing bool) (plans []namedPlan) {
	const instant = 1 << 12 // work that isn't worth the planning of another method
	least := coset.InfiniteWork
	for _, m := range methods() {
		if m.onComponent == nil || listing && !m.lists || least < instant {
			continue
		}
		if p, ok := m.onComponent(res, c, least); ok {
			plans, least = append(plans, namedPlan{p, m.name}), min(least, p.Work)
		}
	}
	smallsort.Stable(plans, func(a, b namedPlan) int { return cmp.Compare(a.Work, b.Work) })
	return plans
}

// quickest returns the quickest plan that fits in memory. Its work is infinite if none does.
func (c plannedComponent) quickest(res compute.Resources) namedPlan {
	for _, p := range c.plans {
		if res.Fits(p.Bytes) {
			return p
		}
	}
	return namedPlan{Plan: coset.Plan{Work: coset.InfiniteWork}}
}

// planWhole returns the first plan for the whole system, or nil if no method has one or the search stops.
func (s *Space) planWhole(res compute.Resources) *trellis.Plan {
	whole, _ := prepared(res, &s.whole, 30*s.Touches(), func() (whole *trellis.Plan, ok bool) {
		for _, m := range methods() {
			if m.onWhole != nil && whole == nil {
				whole, ok = m.onWhole(res, s.Model)
			}
		}
		return whole, ok
	})
	return whole
}
