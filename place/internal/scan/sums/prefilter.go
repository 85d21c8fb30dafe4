package sums

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Prefilter rules out whole bands of int32 or float32 for small shapes, at a fifth of the cost of a filter.
//
// It works like a filter, but in bytes, 32 to a vector: a cell becomes a number of units above low,
// and both that number and the sums stop at 255. The unit makes 255 enough to reach the cutoff.
type Prefilter struct {
	*Plan
	low     float64   // no cost in the rows that were prefiltered is less
	offsets [][]int32 // for each shape, its cells from the corner of its box, each as often as its amount
	bytes   []uint8
}

// heaviestPrefiltered is the greatest weight of a shape for which bytes are fine enough.
const heaviestPrefiltered = 16

// NewPrefilter returns the Prefilter for a grid of so many columns, or nil where it is of no use.
func NewPrefilter(plan *Plan, cols int) *Prefilter {
	if plan.heaviest > heaviestPrefiltered || plan.reach.Dy()*cols > math.MaxInt32 {
		return nil
	}
	p := &Prefilter{Plan: plan, low: 0x1p100}
	for _, shape := range plan.shapes {
		var offsets []int32
		for _, t := range termsOf(shape, false) {
			offset := int32(int(t.row-1)*cols + int(t.col-1))
			offsets = append(offsets, slices.Repeat([]int32{offset}, int(t.factor))...)
		}
		p.offsets = append(p.offsets, offsets)
	}
	return p
}

// RulesOut reports whether no site in a band costs less than the cutoff.
// The cutoff is from earlier rows, and so wins ties.
func (p *Prefilter) RulesOut(band *tiles.Band, cutoff tiles.Site) bool {
	costs := &band.Pieces[0]
	if cutoff == tiles.NoCutoff || len(band.Pieces) > 1 || costs.Int32 == nil && costs.Float32 == nil {
		return false
	}
	zero, unit, ok := p.round(costs, cutoff)
	if !ok {
		return false
	}
	for i, shape := range p.shapes {
		// Taking the band as one long row adds some false sites, which at worst let the rows pass.
		sites := len(p.bytes) - (shape.Box.Dy()-1)*costs.Cols - (shape.Box.Dx() - 1)
		if sites > 0 &&
			shape.Weight*zero+float64(leastByteSum(p.bytes, sites, p.offsets[i]))*unit < cutoff.Cost.Near {
			return false
		}
	}
	return true
}

// round sets the bytes, so that each cell costs at least zero + byte*unit. Sums of such bounds are exact in a float64.
func (p *Prefilter) round(costs *grid.Costs, cutoff tiles.Site) (zero, unit float64, ok bool) {
	room := 0.0
	for _, shape := range p.shapes {
		room = max(room, cutoff.Cost.Near-float64(shape.Weight*p.low))
	}
	room /= math.MaxUint8 - heaviestPrefiltered
	var least float64
	p.bytes = tiles.Resized(p.bytes, costs.Rows*costs.Cols)
	if costs.Int32 != nil {
		shift := bits.Len32(uint32(min(room, math.MaxInt32)))
		flip, floor := int32(min(p.sign, 0)), int32(min(p.low-1, math.MaxInt32))
		zero, unit = p.low, float64(int64(1)<<shift)
		least = float64(toBytes(p.bytes, costs.Int32, flip, floor, shift)) + 1
	} else {
		// The unit is a power of two, and low is a number of units that fits a float32.
		finest := max(room, math.Abs(p.low)*0x1p-23, 0x1p-100)
		_, exponent := math.Frexp(finest)
		unit = math.Ldexp(1, exponent)
		if finest > 0x1p110 || unit > 1 && p.low < 0 {
			return 0, 0, false // scaling could overflow, or round a tiny negative cost up to 0
		}
		base := math.Floor(p.low / unit)
		zero = base * unit
		least = float64(floatsToBytes(p.bytes, costs.Float32, float32(p.sign), float32(1/unit), float32(base)))
	}
	if least < p.low {
		p.low = least
		return p.round(costs, cutoff)
	}
	return zero, unit, true
}
