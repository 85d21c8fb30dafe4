package minimum

import (
	"cmp"
	"slices"
)

// A method is one way to find a cheaper solution or a higher bound. It has one of the three functions.
type method struct {
	name string
	// onComponent plans an exact search of one component. It may decline once it sees that it won't beat
	// the work of a rival, the quickest plan so far.
	onComponent func(res resources, c *component, rival float64) (plan, bool)
	// onWhole plans an exact search of the whole system, which needs no quiet patterns.
	onWhole func(resources, *model) (*trellis, bool)
	// step spends a budget of work on a goal that no exact method has settled.
	step func(g *goalSearch, budget int64)

	lists bool // whether the plans of onComponent can rank all solutions
	brief bool // whether step runs even after the search was stopped
}

// methods is the table of all methods. The exact ones are planned in this order, and the quickest plan runs.
// Each round of a search then takes the steps in this order.
func methods() []method {
	return []method{
		{name: "enumeration", onComponent: planEnumeration, lists: true},
		{name: "hadamard", onComponent: planHadamard, lists: true},
		{name: "quarters", onComponent: planQuarters},
		{name: "elimination", onComponent: planElimination},
		{name: "fold", onComponent: planPlainFold},
		{name: "merging fold", onComponent: planMergingFold},
		{name: "trellis", onWhole: planTrellis},
		{name: "counting", step: (*goalSearch).boundByCounting, brief: true},
		{name: "symmetry", step: (*goalSearch).searchSymmetric},
		{name: "anytime", step: (*goalSearch).runHeuristic},
		{name: "cover", step: (*goalSearch).searchCover},
		{name: "information sets", step: (*goalSearch).searchInfoSets},
	}
}

// A plannedComponent has the plans that might be the quickest for it, least work first.
type plannedComponent struct {
	*component
	plans []namedPlan
}

type namedPlan struct {
	plan
	name string
}

// planComponents splits the space and plans each component. It fails if memory is short or the search stops.
func (s *Space) planComponents(res resources) ([]plannedComponent, bool) {
	return prepared(res, &s.components, s.classifyWork(), func() (planned []plannedComponent, ok bool) {
		components, ok := s.split(res)
		for i := 0; i < len(components) && !res.stopped(); i++ {
			planned = append(planned, plannedComponent{components[i], plansFor(res, components[i], false)})
		}
		return planned, ok && !res.stopped()
	})
}

// plansFor returns a component's plans, least work first. For listing, it takes only the methods that can list.
func plansFor(res resources, c *component, listing bool) (plans []namedPlan) {
	const instant = 1 << 12 // work that isn't worth the planning of another method
	least := infiniteWork
	for _, m := range methods() {
		if m.onComponent == nil || listing && !m.lists || least < instant {
			continue
		}
		if p, ok := m.onComponent(res, c, least); ok {
			plans, least = append(plans, namedPlan{p, m.name}), min(least, p.work)
		}
	}
	slices.SortStableFunc(plans, func(a, b namedPlan) int { return cmp.Compare(a.work, b.work) })
	return plans
}

// quickest returns the quickest plan that fits in memory. Its work is infinite if none does.
func (c plannedComponent) quickest(res resources) namedPlan {
	for _, p := range c.plans {
		if res.fits(p.bytes) {
			return p
		}
	}
	return namedPlan{plan: plan{work: infiniteWork}}
}

// planWhole returns the first plan for the whole system, or nil if no method has one or the search stops.
func (s *Space) planWhole(res resources) *trellis {
	whole, _ := prepared(res, &s.whole, 30*s.touches(), func() (whole *trellis, ok bool) {
		for _, m := range methods() {
			if m.onWhole != nil && whole == nil {
				whole, ok = m.onWhole(res, s.model)
			}
		}
		return whole, ok
	})
	return whole
}
