package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// A component is a set of quiet patterns with the moves that they press. Components share no
// move, so each is searched alone and their costs add up. A solution of a component is
// a digit for each pattern: how often it is added to the presses in hand.
type component struct {
	space      *model
	colors     int
	radix      []int       // of each pattern
	signatures []signature // of each class, in the component's own pattern numbers
	members    []member
}

type member struct{ move, class int32 }

// split divides the space into as many components as its quiet patterns allow.
func (s *model) split(res resources) ([]*component, bool) {
	signatures, classOf, ok := s.classify(res)
	if !ok {
		return nil, false
	}
	return s.gather(signatures, classOf, linkedPatterns(s.sweep.QuietCount(), signatures)), true
}

// oneComponent returns the whole space as a component, or nil if it is too large to scan.
func (s *model) oneComponent(res resources) *component {
	patterns := s.sweep.QuietCount()
	if patterns > 64 {
		return nil
	}
	signatures, classOf, ok := s.classify(res)
	if !ok {
		return nil
	}
	return s.gather(signatures, classOf, make([]int32, patterns))[0]
}

// linkedPatterns numbers the groups of patterns that classes link, in order of appearance.
func linkedPatterns(patterns int, signatures []signature) (groupOf []int32) {
	leader := make([]int32, patterns)
	for i := range leader {
		leader[i] = int32(i)
	}
	find := func(i int32) int32 {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	apart := patterns
	for _, sig := range signatures {
		for pattern := range sig.all() {
			if apart == 1 {
				break
			}
			if a, b := find(sig.lowest()), find(pattern); a != b {
				leader[max(a, b)] = min(a, b)
				apart--
			}
		}
	}
	groupOf = make([]int32, patterns)
	groups := int32(0)
	for i := range int32(patterns) {
		if first := find(i); first < i {
			groupOf[i] = groupOf[first]
		} else {
			groupOf[i], groups = groups, groups+1
		}
	}
	return groupOf
}

// gather makes a component of each group of patterns.
func (s *model) gather(signatures []signature, classOf, groupOf []int32) (components []*component) {
	patternIn := make([]int32, len(groupOf))
	for pattern, group := range groupOf {
		if int(group) == len(components) {
			components = append(components, &component{space: s, colors: s.sys.Colors})
		}
		p := components[group]
		patternIn[pattern], p.radix = int32(len(p.radix)), append(p.radix, s.sweep.QuietRadix(pattern))
	}
	if len(components) == 1 { // the usual case, in which no number changes
		components[0].signatures, components[0].members = signatures, make([]member, 0, len(classOf))
	}
	classIn := make([]int32, len(signatures))
	for class, sig := range signatures {
		classIn[class] = int32(class)
		if len(components) > 1 {
			p := components[groupOf[sig.lowest()]]
			classIn[class], p.signatures = int32(len(p.signatures)), append(p.signatures, sig.renumbered(patternIn))
		}
	}
	for move, class := range classOf {
		if class >= 0 {
			p := components[groupOf[signatures[class].lowest()]]
			p.members = append(p.members, member{int32(move), classIn[class]})
		}
	}
	return components
}

// reach returns the most that the component's moves can cost, in units of their prices' divisor.
func (c *component) reach() int64 {
	costs := &c.space.costs
	if costs.CountsPresses() {
		return int64(len(c.members) * (c.colors - 1))
	}
	var dearest []int64
	for _, curve := range costs.AllCurves(c.colors) {
		dearest = append(dearest, slices.Max(curve))
	}
	var total, unit int64
	for _, m := range c.members {
		price := costs.Price(int(m.move))
		total += price * dearest[costs.Curve(int(m.move))]
		unit = intmath.GCD(price, unit)
	}
	return total / max(unit, 1)
}

// cost returns what some presses spend on the component's moves.
func (p *component) cost(presses []uint8) (cost int64) {
	for _, m := range p.members {
		cost += p.space.costs.Of(int(m.move), presses[m.move])
	}
	return cost
}

func (p *component) moves() []int32 {
	moves := make([]int32, len(p.members))
	for i, m := range p.members {
		moves[i] = m.move
	}
	return moves
}

// add adds each pattern to presses as often as its digit says.
func (p *component) add(presses, digits []uint8) {
	p.shift(presses, shifts(p.signatures, digits, p.colors))
}

// shift adds each class's shift to the presses of its moves.
func (p *component) shift(presses, shifts []uint8) {
	for _, m := range p.members {
		presses[m.move] = uint8(wrap(int(presses[m.move])+int(shifts[m.class]), p.colors))
	}
}
