package counters

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// A component is a part of a problem that shares no counter and no button with the rest.
type component struct {
	Problem
	// origins has each button's index in the whole problem.
	origins []int
}

// tableBytes bounds the memory of two simplex tableaus, of the parity checks with their matrix, and of the forms.
func (c component) tableBytes() float64 {
	counters, buttons := float64(len(c.Need)), float64(len(c.Buttons))
	return 16*(counters+objectives)*(buttons+1) + 5*counters*counters + 8*min(counters, buttons)*buttons
}

// split drops the buttons that no cheapest solution needs, and returns the components of the rest.
// It is false where a counter is past its goal, or short of it with no button.
func split(p Problem) ([]component, bool) {
	useful := usefulButtons(p)
	linked := indexes.NewForest(len(p.Need))
	touched := make([]bool, len(p.Need))
	for _, j := range useful {
		terms := p.Buttons[j].Terms
		for _, t := range terms {
			touched[t.Counter] = true
			linked.Join(t.Counter, terms[0].Counter)
		}
	}

	var components []component
	number := make([]int, len(p.Need)) // of each root's component, from 1
	local := make([]int32, len(p.Need))
	for i, need := range p.Need {
		if !touched[i] {
			if need != 0 {
				return nil, false
			}
			continue
		}
		r := linked.Root(int32(i))
		if number[r] == 0 {
			components = append(components, component{})
			number[r] = len(components)
		}
		c := &components[number[r]-1]
		local[i] = int32(len(c.Need))
		c.Need = append(c.Need, need)
	}
	for _, j := range useful {
		terms := slices.Clone(p.Buttons[j].Terms)
		c := &components[number[linked.Root(terms[0].Counter)]-1]
		for i := range terms {
			terms[i].Counter = local[terms[i].Counter]
		}
		c.Buttons = append(c.Buttons, Button{terms, p.Buttons[j].Cost})
		c.origins = append(c.origins, j)
	}
	return components, true
}

// usefulButtons lists the buttons that do something and can be pressed once, and of equal ones the cheapest.
func usefulButtons(p Problem) []int {
	overshoots := func(t Term) bool { return int64(t.Amount) > p.Need[t.Counter] }
	useful := make([]int, 0, len(p.Buttons))
	for j, button := range p.Buttons {
		if len(button.Terms) > 0 && !slices.ContainsFunc(button.Terms, overshoots) {
			useful = append(useful, j)
		}
	}
	compareEffects := func(a, b int) int {
		return slices.CompareFunc(p.Buttons[a].Terms, p.Buttons[b].Terms, func(s, t Term) int {
			return int(cmp.Or(s.Counter-t.Counter, s.Amount-t.Amount))
		})
	}
	slices.SortFunc(useful, func(a, b int) int {
		return cmp.Or(compareEffects(a, b), cmp.Compare(p.Buttons[a].Cost, p.Buttons[b].Cost), a-b)
	})
	return slices.CompactFunc(useful, func(a, b int) bool { return compareEffects(a, b) == 0 })
}
