package sums

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// limbs write a tile exactly in fixed point, for when many sites tie or all are wanted.
//
// Each cost is the sum of a few limbs, and each limb a whole number times a power of two.
// A limb is so short that its sum under a shape fits a float64, and its table is summed like
// the rough one, a line at a time.
type limbs struct {
	*Plan
	memory int64

	whole  bool
	list   []limb
	rest   []float64 // what the limbs so far leave of each cell
	floors []float64 // for each site of a line, a bound on its rounded cost
	adder  exact.Adder
}

type limb struct {
	table[int64]
	unit float64
	sums []int64 // for each site of a line
}

// build writes the cells of a tile that a filter calls live. It reports false
// if the limbs don't fit the memory, or their sums could overflow.
func (l *limbs) build(t *tiles.Window, f *filter) bool {
	largest := max(-f.low, f.high)
	if largest*float64(l.heaviest) > math.MaxFloat64/4 {
		return false
	}
	l.whole, l.list = t.Whole, l.list[:0]
	l.rest = tiles.Resized(l.rest, len(t.Values))
	return l.split(t, t.Values, largest, f.high) &&
		(len(t.Excess) == 0 || l.split(t, t.Excess, tiles.MaxExcess, tiles.MaxExcess))
}

// split adds limbs for a plane, until nothing is left of it. Each limb starts at the highest
// bit that is left, which skips the empty bits between, say, walls and the ground.
func (l *limbs) split(t *tiles.Window, plane []float64, largest, ceiling float64) bool {
	for first := true; first || largest > 0; first = false {
		if int64(len(l.list)+3)*8*int64(l.stride)*int64(t.Cells.Dy()) > l.memory {
			return false
		}
		_, exponent := math.Frexp(largest)
		l.list = slices.Grow(l.list, 1)[:len(l.list)+1] // with the buffers of an earlier tile
		next := &l.list[len(l.list)-1]
		next.unit, largest = math.Ldexp(1, max(exponent-51+bits.Len(uint(l.heaviest)), -1074)), 0
		next.fill(l.Plan, t.Cells, func(row int, numbers []int64) {
			at := t.Index(row, t.Cells.Min.X)
			largest = max(largest, splitOff(numbers, l.rest[at:], plane[at:][:len(numbers)], ceiling, next.unit))
		})
		plane, ceiling = l.rest, math.Inf(1)
	}
	return true
}

// sum sums the limbs for a line, sets the floors, and returns the least of them.
//
// The floors add up the limbs from the smallest. With up to two limbs that rounds once, and gives
// the rounded cost. With more, each total so far is lowered by more than it was rounded.
func (l *limbs) sum(sites line) (least float64) {
	n := sites.to - sites.from
	l.floors = append(l.floors[:0], make([]float64, n)...)
	for k := range l.list {
		limb, slack := &l.list[len(l.list)-1-k], 0.0
		if k >= 2 {
			slack = 0x1p-51
		}
		limb.sums = tiles.Resized(limb.sums, n)
		limb.sum(limb.sums, sites)
		least = addUnits(l.floors, limb.sums, limb.unit, slack)
	}
	return least
}

// bound turns a floor into a bound on the exact cost.
func (l *limbs) bound(floor float64) exact.Sum {
	if l.whole && math.Abs(floor) >= 1<<53 {
		return exact.Sum{Near: floor, Rest: math.Inf(-1)}
	}
	return exact.Sum{Near: floor}
}

// cost returns the cost of the site at place i of the line last summed.
func (l *limbs) cost(i int) exact.Sum {
	if bound := l.bound(l.floors[i]); len(l.list) <= 2 && bound.Rest == 0 {
		return bound
	}
	for k := range l.list {
		l.adder.Add(float64(l.list[k].sums[i]), l.list[k].unit)
	}
	return l.adder.Take(l.whole)
}
