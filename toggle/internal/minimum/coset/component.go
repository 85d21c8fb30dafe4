package coset

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A Component is a set of quiet patterns with the moves that they press. Components share no move,
// so each is searched alone and their costs add up.
type Component struct {
	Model      *Model
	Colors     int
	Radix      []int       // of each pattern
	Signatures []signature // of each class, in the component's own pattern numbers
	Members    []Member
}

// A Member is a move of a component, with its class.
type Member struct{ Move, Class int32 }

// Split divides the space into as many components as its quiet patterns allow.
// It fails if the search stops or the signatures pass its memory.
func (m *Model) Split(res compute.Resources) ([]*Component, bool) {
	return m.SplitFirst(res, m.Sweep.QuietCount())
}

// SplitFirst is Split for the first so many quiet patterns.
func (m *Model) SplitFirst(res compute.Resources, patterns int) ([]*Component, bool) {
	signatures, classOf, ok := m.classify(res, patterns)
	if !ok {
		return nil, false
	}
	return m.gather(signatures, classOf, linkedPatterns(patterns, signatures)), true
}

// OneComponent returns the whole space as a component, or nil if it is too large to scan.
func (m *Model) OneComponent(res compute.Resources) *Component {
	patterns := m.Sweep.QuietCount()
	if patterns > 64 {
		return nil
	}
	signatures, classOf, ok := m.classify(res, patterns)
	if !ok {
		return nil
	}
	return m.gather(signatures, classOf, make([]int32, patterns))[0]
}

// linkedPatterns numbers the groups of patterns that classes link, in order of appearance.
func linkedPatterns(patterns int, signatures []signature) (groupOf []int32) {
	linked, apart := indexes.NewForest(patterns), patterns
	for _, sig := range signatures {
		for pattern := range sig.All() {
			if apart == 1 {
				break
			}
			if a, b := linked.Root(sig.Lowest()), linked.Root(pattern); a != b {
				linked.Join(max(a, b), min(a, b))
				apart--
			}
		}
	}
	groupOf = make([]int32, patterns)
	groups := int32(0)
	for i := range int32(patterns) {
		if first := linked.Root(i); first < i {
			groupOf[i] = groupOf[first]
		} else {
			groupOf[i], groups = groups, groups+1
		}
	}
	return groupOf
}

// gather makes a component of each group of patterns.
func (m *Model) gather(signatures []signature, classOf, groupOf []int32) (components []*Component) {
	patternIn := make([]int32, len(groupOf))
	for pattern, group := range groupOf {
		if int(group) == len(components) {
			components = append(components, &Component{Model: m, Colors: m.System.Colors})
		}
		c := components[group]
		patternIn[pattern], c.Radix = int32(len(c.Radix)), append(c.Radix, m.Sweep.QuietRadix(pattern))
	}
	if len(components) == 1 { // the usual case, in which no number changes
		components[0].Signatures, components[0].Members = signatures, make([]Member, 0, len(classOf))
	}
	classIn := make([]int32, len(signatures))
	for class, sig := range signatures {
		classIn[class] = int32(class)
		if len(components) > 1 {
			c := components[groupOf[sig.Lowest()]]
			classIn[class], c.Signatures = int32(len(c.Signatures)), append(c.Signatures, sig.renumbered(patternIn))
		}
	}
	for move, class := range classOf {
		if class >= 0 {
			c := components[groupOf[signatures[class].Lowest()]]
			c.Members = append(c.Members, Member{int32(move), classIn[class]})
		}
	}
	return components
}

// Reach returns the most that the component's moves can cost, in units of their prices' divisor.
func (c *Component) Reach() int64 {
	costs := &c.Model.Costs
	if costs.CountsPresses() {
		return int64(len(c.Members) * (c.Colors - 1))
	}
	var dearest []int64
	for _, curve := range costs.AllCurves(c.Colors) {
		dearest = append(dearest, slices.Max(curve))
	}
	var total, unit int64
	for _, m := range c.Members {
		price := costs.Price(int(m.Move))
		total += price * dearest[costs.Curve(int(m.Move))]
		unit = intmath.GCD(price, unit)
	}
	return total / max(unit, 1)
}

// Cost returns what some presses spend on the component's moves.
func (c *Component) Cost(presses []uint8) (cost int64) {
	for _, m := range c.Members {
		cost += c.Model.Costs.Of(int(m.Move), presses[m.Move])
	}
	return cost
}

// Moves lists the moves that the component's patterns press.
func (c *Component) Moves() []int32 {
	moves := make([]int32, len(c.Members))
	for i, m := range c.Members {
		moves[i] = m.Move
	}
	return moves
}

// Shift adds each class's shift to the presses of its moves.
func (c *Component) Shift(presses, shifts []uint8) {
	for _, m := range c.Members {
		presses[m.Move] = uint8(mixed.Wrap(int(presses[m.Move])+int(shifts[m.Class]), c.Colors))
	}
}
