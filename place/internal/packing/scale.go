package packing

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

const (
	// totalBits is the size of a total in units. It leaves room in an int64 for the multipliers.
	totalBits = 42
)

// A scale turns costs into whole numbers of units, so that bounds are free of rounding.
// It rounds down: a bound in units is also one on the true costs.
type scale struct {
	count int // of the sites in a total
	whole bool
	zero  exact.Sum // the least cost
	unit  float64   // a power of two
	grain int64     // in units; it divides the difference of any two totals
}

// newScale returns the finest scale for totals of count of the sites.
func newScale(sites []scan.Site, count int, whole bool) scale {
	low, high := slices.MinFunc(sites, scan.Site.Compare).Cost, slices.MaxFunc(sites, scan.Site.Compare).Cost
	_, exponent := math.Frexp(max(high.Plus(low.Negated()).Near*float64(count), 0x1p-1000))
	s := scale{count: count, whole: whole, zero: low, unit: math.Ldexp(1, exponent-totalBits), grain: 1}
	if whole {
		s.unit = max(s.unit, 1.0/(1<<totalBits))
		s.grain = int64(max(1, 1/s.unit))
	}
	return s
}

// findGrain raises the grain as far as it can go if these are all the sites.
func (s *scale) findGrain(sites []scan.Site) {
	var divisor int64
	for _, site := range sites {
		units, isExact := s.units(site.Cost)
		if !isExact {
			return
		}
		divisor = intmath.GCD(divisor, units)
	}
	s.grain = max(s.grain, divisor)
}

// units returns a cost in units, and whether nothing was rounded away.
func (s scale) units(cost exact.Sum) (units int64, isExact bool) {
	above := cost.Plus(s.zero.Negated())
	floor := math.Floor(above.Near / s.unit)
	switch {
	case floor*s.unit != above.Near || above.Rest > 0:
		return int64(floor), false
	case above.Rest < 0:
		return int64(floor) - 1, false
	}
	return int64(floor), true
}

// clamped returns a cost in units, or less where it is far beyond the scale.
func (s scale) clamped(cost exact.Sum) int64 {
	if cost.Plus(s.zero.Negated()).Near/s.unit > 1<<(totalBits+1) {
		return 1 << (totalBits + 1)
	}
	units, _ := s.units(cost)
	return units
}

// limit returns the most units that a set can have if it is cheaper than these sites.
func (s scale) limit(sites []scan.Site) int64 {
	limit := -s.grain
	for _, site := range sites {
		units, isExact := s.units(site.Cost)
		limit += units
		if !isExact {
			limit++
		}
	}
	return limit
}

// total returns the least total cost of a set that has at least so many units.
func (s scale) total(units int64) exact.Sum {
	var total exact.Adder
	total.Add(s.zero.Near, float64(s.count))
	total.Add(s.zero.Rest, float64(s.count))
	total.Add(s.unit, float64((max(units, 0)+s.grain-1)/s.grain*s.grain))
	return total.Take(s.whole)
}
