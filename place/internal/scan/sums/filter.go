package sums

import (
	"math"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A filter bounds the costs in one tile from below.
//
// Each cost v is rounded down to a multiple of a unit, and stored as the small whole number
// floor(v/unit) - base. The unit is a power of two, so nothing else is rounded, and a site
// whose numbers add up to the rough sum r costs at least
//
//	(base*weight + r) * unit.
//
// Where the costs are multiples of the unit, as small whole numbers and flat ground are, that
// is the cost itself, and ties are ruled out too.
//
// The unit is as fine as 32 bits allow for the span of the live cells. A cell is dead if it
// has no data, or is so dear that no site over it can pass the cutoff. So a wall doesn't blur the rest.
type filter struct {
	low, high  float64 // the least and the greatest live cell
	anyDead    bool
	unit, base float64
	top        int32 // the greatest number; dead cells get it
	whole      bool
	// mayUnderflow says that a tiny negative cost over the unit may come out as 0, in place of -1.
	mayUnderflow bool
	walls        walls // if set, the numbers stand for what is left of the cells without their walls
}

// newFilter measures a tile. If it has no live cell, low is above high.
func newFilter(p *Plan, t *tiles.Window, cutoff tiles.Site) filter {
	f := filter{top: int32(math.MaxInt32 / p.heaviest), whole: t.Whole}
	f.low, f.high, f.anyDead = extent(t.Values, math.MaxFloat64)
	if ceiling := p.ceiling(f.low, cutoff); ceiling < f.high {
		f.low, f.high, f.anyDead = extent(t.Values, ceiling)
	}
	if f.low <= f.high {
		f.setUnit(f.low, f.high)
	}
	return f
}

// setUnit fits the numbers to values from low to high.
func (f *filter) setUnit(low, high float64) {
	f.unit = unitFor(low, high, f.top)
	f.base = math.Floor(low / f.unit)
	f.mayUnderflow = low < 0 && f.unit > 1
}

func unitFor(low, high float64, top int32) float64 {
	_, span := math.Frexp(max((high/2-low/2)/float64(top), 0x1p-1000))
	_, size := math.Frexp(max(-low, high, 0x1p-900))
	return math.Ldexp(1, min(max(span+1, size-53), 1022))
}

// ceiling returns a cost above which a cell is dead, even if all the others under the shape cost low.
func (p *Plan) ceiling(low float64, cutoff tiles.Site) float64 {
	ceiling := math.Inf(-1)
	for _, shape := range p.shapes {
		others := (shape.Weight - 1) * low
		rounding := (math.Abs(cutoff.Cost.Near)+math.Abs(others))*0x1p-48 + 0x1p-1000
		ceiling = max(ceiling, cutoff.Cost.Near-others+rounding)
	}
	if math.IsNaN(ceiling) {
		return math.Inf(1)
	}
	return ceiling
}

// bound returns the least cost of a site of a shape with the given sum of wall codes, and rough sum.
func (f *filter) bound(shape *tiles.Shape, codes, rough int32) exact.Sum {
	units := float64(rough)
	if f.mayUnderflow {
		units--
	}
	if f.walls == nil {
		return f.rounded(exact.Product(f.base, shape.Weight).Plus(exact.Sum{Near: units}), f.unit)
	}
	var total exact.Adder
	f.walls.add(&total, int(shape.Weight), codes)
	total.Add(f.base*f.unit, shape.Weight)
	total.Add(f.unit, units)
	return total.Take(f.whole)
}

// rounded returns a sum times a power of two, rounded as a cost is.
func (f *filter) rounded(sum exact.Sum, unit float64) exact.Sum {
	if !f.whole {
		sum.Rest = 0
	}
	return exact.Sum{Near: sum.Near * unit, Rest: sum.Rest * unit}
}
