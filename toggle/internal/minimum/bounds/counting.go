// Package bounds proves that no solution costs less than some amount, where no exact method is in reach.
//
// Counting (counting.go) needs one pass over the moves. Cover (cover.go) and InfoSets (infosets.go) search for as
// long as they are given, and prove a solution with few presses the cheapest.
package bounds

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// Counting is the counting bound. The presses on a cell must cover the cell's distance from its goal.
// Each press shares its cost evenly over the distance that it covers on wrong cells, and each cell pays for its
// distance at the least share that a press offers it. No press is then paid more than it costs, so the sum of the
// cells' payments is a lower bound. On a plain board it is at least a fifth of the lit cells.
type Counting struct {
	*coset.Model
	distance   cost.Curve // of each amount: round one way if presses only add, else the shorter way
	generators [][]uint8  // of each curve
	shift      int        // shares are whole numbers in units of 2^-shift, rounded down
}

// NewCounting prepares the counting bound of a model.
func NewCounting(m *coset.Model) *Counting {
	const finestShift, shareBits = 24, 54
	c := &Counting{Model: m, distance: cost.Forward(m.System.Colors)}
	var dearest int64
	for _, curve := range m.Costs.AllCurves(m.System.Colors) {
		generators := curve.Generators()
		if !slices.Equal(generators, []uint8{1}) {
			c.distance = cost.BothWays(m.System.Colors)
		}
		c.generators = append(c.generators, generators)
		dearest = max(dearest, slices.Max(curve))
	}
	priceBits := 1
	if len(m.Costs.Prices) > 0 {
		priceBits = bits.Len64(uint64(slices.Max(m.Costs.Prices)))
	}
	c.shift = min(max(shareBits-priceBits-bits.Len64(uint64(dearest)), 0), finestShift)
	return c
}

func (c *Counting) roundUp(shares int64) int64 { return (shares + 1<<c.shift - 1) >> c.shift }

// Floor returns a cost that no way of making a solvable change can beat.
func (c *Counting) Floor(change []uint8) int64 {
	if c.Costs.CountsPresses() && len(c.System.Groups) == 0 {
		return c.pressFloor(change)
	}
	return c.pricedFloor(change)
}

// pressFloor is pricedFloor where each press costs 1, so a cell's least share is from the press that covers most.
func (c *Counting) pressFloor(change []uint8) int64 {
	mostCovered := make([]uint32, len(change))
	for move := range int32(c.System.Moves()) {
		cells, amounts := c.System.Entries(move)
		var sum uint64
		for i, cell := range cells {
			sum += min(uint64(amounts[i]), uint64(change[cell]))
		}
		covered := uint32(min(sum, math.MaxUint32)) // its share rounds down to 0 long before
		for _, cell := range cells {
			mostCovered[cell] = max(mostCovered[cell], covered)
		}
	}
	press := uint32(1) << c.shift
	var shares int64
	for cell, covered := range mostCovered {
		shares += int64(press/max(covered, 1)) * int64(change[cell])
	}
	return c.roundUp(shares)
}

func (c *Counting) pricedFloor(change []uint8) int64 {
	needs := make([]uint8, len(change))
	for cell, amount := range change {
		needs[cell] = uint8(c.distance[amount])
	}
	var whole, fraction int64
	for cell, share := range c.leastShares(needs) {
		paid := share * int64(needs[cell])
		whole += paid >> c.shift
		fraction += paid & (1<<c.shift - 1)
	}
	return whole + c.roundUp(fraction)
}

// leastShares returns the least share offered to each cell. No cell takes more of
// one press than the distance that it needs.
func (c *Counting) leastShares(needs []uint8) []int64 {
	sys := c.System
	wrongIn := make([]int64, len(sys.Groups))
	for g, group := range sys.Groups {
		for _, cell := range group {
			wrongIn[g] += int64(min(needs[cell], 1))
		}
	}
	least := slices.Repeat([]int64{coset.AnyGain}, sys.Cells+len(sys.Groups))
	for move := range sys.Moves() {
		cells, amounts := sys.Entries(int32(move))
		share := int64(coset.AnyGain)
		for _, times := range c.generators[c.Costs.Curve(move)] {
			var covered int64
			for i, cell := range cells {
				amount := int(amounts[i])
				if times > 1 {
					amount = amount * int(times) % sys.Colors
				}
				if int(cell) < len(needs) {
					covered += min(c.distance[amount], int64(needs[cell]))
				} else {
					covered += c.distance[amount] * wrongIn[int(cell)-sys.Cells]
				}
			}
			share = min(share, c.Costs.Of(move, times)<<c.shift/max(covered, 1))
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
