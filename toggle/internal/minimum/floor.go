package minimum

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

// The counting bound. Measure each cell's distance from its goal. The presses on a cell
// must cover that distance. Let each press share its cost evenly over the distance that it
// covers on wrong cells, and let each cell pay for its own at the least share that it is
// offered: then no press is paid more than it costs, and the sum over the cells is a lower
// bound. On a plain board it is at least the lit cells over 5.

// A metric holds what the counting bound needs of a space's costs.
type metric struct {
	*model
	distance   cost.Curve // of each amount: round one way if presses only add, else the shorter way
	generators [][]uint8  // of each curve
	shift      int        // shares are whole numbers in units of 2^-shift, rounded down
}

func newMetric(s *model) *metric {
	const finestShift, shareBits = 24, 54
	m := &metric{model: s, distance: cost.Forward(s.sys.Colors)}
	var dearest int64
	for _, curve := range s.costs.AllCurves(s.sys.Colors) {
		generators := curve.Generators()
		if !slices.Equal(generators, []uint8{1}) {
			m.distance = cost.BothWays(s.sys.Colors)
		}
		m.generators = append(m.generators, generators)
		dearest = max(dearest, slices.Max(curve))
	}
	priceBits := 1
	if len(s.costs.Prices) > 0 {
		priceBits = bits.Len64(uint64(slices.Max(s.costs.Prices)))
	}
	m.shift = min(max(shareBits-priceBits-bits.Len64(uint64(dearest)), 0), finestShift)
	return m
}

func (m *metric) roundUp(shares int64) int64 { return (shares + 1<<m.shift - 1) >> m.shift }

// floor returns a cost that no way of making a solvable change can beat.
func (s *metric) floor(change []uint8) int64 {
	if s.costs.CountsPresses() && len(s.sys.Groups) == 0 {
		return s.pressFloor(change)
	}
	return s.pricedFloor(change)
}

// pressFloor is pricedFloor where each press costs 1, so a cell's least share is from the press that covers most.
func (s *metric) pressFloor(change []uint8) int64 {
	mostCovered := make([]uint32, len(change))
	for move := range int32(s.sys.Moves()) {
		cells, amounts := s.sys.Entries(move)
		var sum uint64
		for i, cell := range cells {
			sum += min(uint64(amounts[i]), uint64(change[cell]))
		}
		covered := uint32(min(sum, math.MaxUint32)) // its share rounds down to 0 long before
		for _, cell := range cells {
			mostCovered[cell] = max(mostCovered[cell], covered)
		}
	}
	press := uint32(1) << s.shift
	var shares int64
	for cell, covered := range mostCovered {
		shares += int64(press/max(covered, 1)) * int64(change[cell])
	}
	return s.roundUp(shares)
}

func (s *metric) pricedFloor(change []uint8) int64 {
	needs := make([]uint8, len(change))
	for cell, amount := range change {
		needs[cell] = uint8(s.distance[amount])
	}
	var whole, fraction int64
	for cell, share := range s.leastShares(needs) {
		paid := share * int64(needs[cell])
		whole += paid >> s.shift
		fraction += paid & (1<<s.shift - 1)
	}
	return whole + s.roundUp(fraction)
}

// leastShares returns the least share offered to each cell. No cell takes more of
// one press than the distance that it needs.
func (s *metric) leastShares(needs []uint8) []int64 {
	sys := s.sys
	wrongIn := make([]int64, len(sys.Groups))
	for g, group := range sys.Groups {
		for _, cell := range group {
			wrongIn[g] += int64(min(needs[cell], 1))
		}
	}
	least := slices.Repeat([]int64{anyGain}, sys.Cells+len(sys.Groups))
	for move := range sys.Moves() {
		cells, amounts := sys.Entries(int32(move))
		share := int64(anyGain)
		for _, times := range s.generators[s.costs.Curve(move)] {
			var covered int64
			for i, cell := range cells {
				amount := int(amounts[i])
				if times > 1 {
					amount = amount * int(times) % sys.Colors
				}
				if int(cell) < len(needs) {
					covered += min(s.distance[amount], int64(needs[cell]))
				} else {
					covered += s.distance[amount] * wrongIn[int(cell)-sys.Cells]
				}
			}
			share = min(share, s.costs.Of(move, times)<<s.shift/max(covered, 1))
		}
		for _, cell := range cells {
			least[cell] = min(least[cell], share)
		}
	}
	for g, group := range sys.Groups {
		for _, cell := range group {
			least[cell] = min(least[cell], least[sys.Cells+g])
		}
	}
	return least[:sys.Cells]
}
