package minimum

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// Moves whose effects are multiples of one another, such as each turn of one wheel, are merged into one move.
// The merged move's cost curve holds the cheapest way to make each multiple from the original moves. Merging
// changes no minimum, and takes away the many quiet patterns that only trade one such move for another.

// A merger is a system without such multiples, and the way between its presses and the original's.
type merger struct {
	sys    *linear.System
	costs  cost.Table
	groups [][]multipleOf // of each merged move; the first of a group is the move itself
	// times[g][i][t] is how often member i of group g is pressed, if it and those before it must make t.
	times [][][]uint8
	moves int // of the original
}

// A multipleOf is a move whose effect is factor times that of its group's first.
type multipleOf struct {
	move   int32
	factor uint8
}

// mergeMultiples returns nil where no move is a multiple of another, or merging is too much work.
func mergeMultiples(sys *linear.System, costs cost.Table) *merger {
	const mostWork = 1 << 28
	groups := groupMultiples(sys)
	merged := sys.Moves() - len(groups)
	if merged == 0 || 2*merged*sys.Colors*sys.Colors > mostWork {
		return nil
	}
	m := &merger{groups: groups, times: make([][][]uint8, len(groups)), moves: sys.Moves()}
	m.sys = sys.Select(m.firsts())
	m.costs.Curves = slices.Clone(costs.AllCurves(sys.Colors))
	numberOf := map[string]int32{}
	for g, group := range groups {
		price, number := costs.Price(int(group[0].move)), int32(costs.Curve(int(group[0].move)))
		if len(group) > 1 {
			curve := m.cheapestCurve(g, costs)
			key := fmt.Sprint(curve)
			if _, known := numberOf[key]; !known {
				numberOf[key] = int32(len(m.costs.Curves))
				m.costs.Curves = append(m.costs.Curves, curve)
			}
			price, number = 1, numberOf[key]
		}
		m.costs.Prices = append(m.costs.Prices, price)
		m.costs.CurveOf = append(m.costs.CurveOf, number)
	}
	return m
}

// groupMultiples looks for multiples among the moves that name the same cells.
func groupMultiples(sys *linear.System) (groups [][]multipleOf) {
	const mostRivals = 64 // groups with the same cells that a move is compared with
	cellSets, orders := make([]uint64, sys.Moves()), make([]int, sys.Moves())
	for move := range cellSets {
		effect := sys.Effect(int32(move))
		for _, cell := range effect.Index {
			cellSets[move] += scatterBits(uint64(cell))
		}
		orders[move] = orderOf(effect, sys.Colors)
	}
	// A move comes before its proper multiples, which have a lower order.
	moves := indexes.UpTo[int32](sys.Moves())
	slices.SortFunc(moves, func(a, b int32) int {
		return cmp.Or(cmp.Compare(cellSets[a], cellSets[b]), orders[b]-orders[a], int(a-b))
	})
	amounts := make([]uint8, sys.Cells+len(sys.Groups))
	firstRival := 0
next:
	for i, move := range moves {
		if i > 0 && cellSets[move] != cellSets[moves[i-1]] {
			firstRival = len(groups)
		}
		for g := firstRival; g < min(len(groups), firstRival+mostRivals); g++ {
			if factor, ok := factorBetween(sys, groups[g][0].move, move, amounts); ok {
				groups[g] = append(groups[g], multipleOf{move, factor})
				continue next
			}
		}
		groups = append(groups, []multipleOf{{move, 1}})
	}
	smallsort.Stable(groups, func(a, b []multipleOf) int { return int(a[0].move - b[0].move) })
	return groups
}

// scatterBits hashes a small number, so that sums of different ones differ.
func scatterBits(n uint64) uint64 {
	n = (n + 1) * coset.GoldenSection
	n = (n ^ n>>32) * coset.GoldenSection
	return n ^ n>>29
}

// orderOf returns the fewest presses that change nothing.
func orderOf(effect zmod.Sparse, colors int) int {
	divisor := colors
	for i := 0; i < len(effect.Value) && divisor > 1; i++ {
		divisor = intmath.GCD(divisor, int(effect.Value[i]))
	}
	return colors / divisor
}

// factorBetween finds the presses of move a that do what one of b does. It borrows amounts, which are all 0.
func factorBetween(sys *linear.System, a, b int32, amounts []uint8) (factor uint8, ok bool) {
	from, to := sys.Effect(a), sys.Effect(b)
	if len(from.Index) != len(to.Index) {
		return 0, false
	}
	for i, cell := range to.Index {
		amounts[cell] = to.Value[i]
	}
	for int(factor)+1 < sys.Colors && !ok {
		factor++
		ok = true
		for i := 0; i < len(from.Index) && ok; i++ {
			want := int(amounts[from.Index[i]])
			ok = want != 0 && int(from.Value[i])*int(factor)%sys.Colors == want
		}
	}
	for _, cell := range to.Index {
		amounts[cell] = 0
	}
	return factor, ok
}

func (m *merger) firsts() []int32 {
	firsts := make([]int32, len(m.groups))
	for g, group := range m.groups {
		firsts[g] = group[0].move
	}
	return firsts
}

// cheapestCurve takes a group's members one at a time, as a knapsack does, and fills their times.
func (m *merger) cheapestCurve(g int, costs cost.Table) cost.Curve {
	colors := m.sys.Colors
	order := orderOf(m.sys.Effect(int32(g)), colors)
	least := slices.Repeat([]int64{coset.AnyGain}, colors)
	for t := 0; t < colors; t += order {
		least[t] = 0
	}
	for _, member := range m.groups[g] {
		before, chosen := slices.Clone(least), make([]uint8, colors)
		for times := 1; times < colors; times++ {
			step, price := times*int(member.factor)%colors, costs.Of(int(member.move), uint8(times))
			for from, spent := range before {
				if to := mixed.Wrap(from+step, colors); spent+price < least[to] {
					least[to], chosen[to] = spent+price, uint8(times)
				}
			}
		}
		m.times[g] = append(m.times[g], chosen)
	}
	return least
}

// contract returns merged presses with the same effect, which cost no more.
func (m *merger) contract(presses []uint8) []uint8 {
	merged := make([]uint8, len(m.groups))
	for g, group := range m.groups {
		total := 0
		for _, member := range group {
			total += int(presses[member.move]) * int(member.factor)
		}
		merged[g] = uint8(total % m.sys.Colors)
	}
	return merged
}

// expand returns the original's presses with the same effect and cost.
func (m *merger) expand(merged []uint8) []uint8 {
	presses, colors := make([]uint8, m.moves), m.sys.Colors
	for g, group := range m.groups {
		left := int(merged[g])
		if len(group) == 1 {
			presses[group[0].move] = merged[g]
		}
		for i, chosen := range slices.Backward(m.times[g]) {
			presses[group[i].move] = chosen[left]
			left = mixed.Wrap(left+colors-int(chosen[left])*int(group[i].factor)%colors, colors)
		}
	}
	return presses
}

// A mergedSpace is a space to search in place of another. Its merger is nil where it is that space itself.
type mergedSpace struct {
	*Space
	merger *merger
}

// newMergedSpace sweeps a system once its multiples are merged, which m has done unless it is nil.
func newMergedSpace(
	res compute.Resources, sys *linear.System, costs cost.Table, quarters []uint8, m *merger,
) (mergedSpace, bool) {
	if m != nil {
		sys, costs, quarters = m.sys, m.costs, indexes.Pick(quarters, m.firsts())
	}
	space, ok := sweepSpace(res, sys, costs, quarters)
	return mergedSpace{space, m}, ok
}

// withoutMultiples returns the space to search. Few solutions are tried sooner than multiples are found,
// and on a large board they are a negligible share of the moves.
func (s *Space) withoutMultiples(res compute.Resources) mergedSpace {
	const fewSolutionBits, mostMoves = 32, 1 << 16
	bits := float64(s.Sweep.QuietCount()) * math.Log2(float64(s.System.Colors))
	if bits <= fewSolutionBits || s.System.Moves() > mostMoves {
		return mergedSpace{Space: s}
	}
	merged, ok := prepared(res, &s.merged, 200*float64(len(s.System.Cell)), func() (mergedSpace, bool) {
		m := mergeMultiples(s.System, s.Costs)
		if m == nil {
			return mergedSpace{Space: s}, true
		}
		merged, ok := newMergedSpace(res, s.System, s.Costs, s.Quarters, m)
		if ok && s.orbits != nil {
			merged.orbits = m.orbits(s.orbits)
		}
		return merged, ok
	})
	if !ok {
		return mergedSpace{Space: s}
	}
	return merged
}

// orbits gives each merged move the orbit of its group's first.
func (m *merger) orbits(original OrbitsFunc) OrbitsFunc {
	return func(change []uint8) (partitions []func() []int32) {
		for _, orbitOf := range original(change) {
			partitions = append(partitions, func() []int32 { return indexes.Pick(orbitOf(), m.firsts()) })
		}
		return partitions
	}
}

func (s mergedSpace) contract(goals []Goal) []Goal {
	if s.merger == nil {
		return goals
	}
	merged := make([]Goal, len(goals))
	for i, goal := range goals {
		merged[i] = Goal{goal.Change, s.merger.contract(goal.Presses)}
	}
	return merged
}

func (s mergedSpace) expand(presses []uint8) []uint8 {
	if s.merger == nil {
		return presses
	}
	return s.merger.expand(presses)
}
