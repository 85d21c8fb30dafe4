// Package exact adds costs so that the order of the terms doesn't matter.
//
// A sum of whole numbers is exact. A sum of floats is the exact sum, rounded once.
// So every method of summing, on any CPU, gives the same bits, and equal sums tie.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// A Sum is a total of costs. Near is the float64 nearest to it. For whole numbers
// Rest is what Near misses, so that the two add up exactly; for floats it is 0.
type Sum struct{ Near, Rest float64 }

// Compare returns -1, 0 or 1 as s is less than, equal to or greater than t.
func (s Sum) Compare(t Sum) int {
	if s.Near != t.Near {
		return cmp.Compare(s.Near, t.Near)
	}
	return cmp.Compare(s.Rest, t.Rest)
}

// Negated returns -s, but never a negative zero.
func (s Sum) Negated() Sum { return Sum{0 - s.Near, 0 - s.Rest} }

// Int64 returns a whole sum, and whether it fits.
func (s Sum) Int64() (int64, bool) {
	const limit = 1 << 63
	switch {
	case s.Near == limit && s.Rest < 0:
		return math.MaxInt64 + (int64(s.Rest) + 1), true
	case s.Near >= limit || s.Near < -limit || s.Near == -limit && s.Rest < 0:
		return 0, false
	}
	return int64(s.Near) + int64(s.Rest), true
}

// A Whole adds whole numbers in 128 bits. Its total must stay below 2^105 in size.
type Whole struct{ high, low uint64 }

// Add adds value*times, where times is not negative.
func (w *Whole) Add(value, times int64) {
	high, low := bits.Mul64(uint64(value), uint64(times))
	high -= uint64(value >> 63 & times)
	var carry uint64
	w.low, carry = bits.Add64(w.low, low, 0)
	w.high += high + carry
}

// Sum returns the total.
func (w *Whole) Sum() Sum {
	upper := int64(w.high<<12 | w.low>>52)
	near, rest := twoSum(float64(float64(upper)*0x1p52), float64(int64(w.low&(1<<52-1))))
	return Sum{near, rest}
}

// twoSum returns a+b rounded, and exactly what the rounding lost (Knuth).
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// A Real adds floats in about 106 bits, and knows how much it has lost beyond those.
type Real struct{ high, low, lost float64 }

// Add adds value.
func (r *Real) Add(value float64) {
	var carry, lost float64
	r.high, carry = twoSum(r.high, value)
	r.low, lost = twoSum(r.low, carry)
	r.lost += math.Abs(lost)
}

// AddTimes adds value*times, where times is a whole number.
func (r *Real) AddTimes(value, times float64) {
	product := float64(value * times)
	r.Add(product)
	if times != 1 {
		r.Add(math.FMA(value, times, -product))
	}
}

// Rounded returns the total rounded to nearest. Rarely, when the total is too close to
// halfway between two floats or has overflowed, it isn't sure: then use a Wide.
func (r *Real) Rounded() (total float64, sure bool) {
	total = r.high + r.low
	if r.lost == 0 {
		return total, true
	}
	margin := float64(2*r.lost) + float64(math.Abs(r.low)*0x1p-51)
	return total, r.high+(r.low-margin) == r.high+(r.low+margin)
}

// A Wide adds finite floats with no loss at all, slowly.
type Wide struct{ total, term, times big.Float }

// wideBits spans every float64, with room for carries.
const wideBits = 2200

// AddTimes adds value*times.
func (w *Wide) AddTimes(value, times float64) {
	w.term.SetPrec(wideBits).SetFloat64(value)
	w.term.Mul(&w.term, w.times.SetFloat64(times))
	w.total.SetPrec(wideBits).Add(&w.total, &w.term)
}

// Sum returns the total, with a Rest only if whole is set. Near is infinite if it overflows.
func (w *Wide) Sum(whole bool) Sum {
	near, _ := w.total.Float64()
	if !whole {
		return Sum{Near: near}
	}
	rest, _ := new(big.Float).Sub(&w.total, big.NewFloat(near)).Float64()
	return Sum{near, rest}
}
