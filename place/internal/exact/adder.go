package exact

import (
	"math"
	"math/big"
)

// An Adder adds floats with no loss. Its zero value is ready to use.
//
// It works in two floats, about 106 bits, and sets aside what they can't hold. That
// seldom changes how the total rounds; only where it might are big numbers used.
type Adder struct {
	high, low float64
	aside     []term
}

type term struct{ value, times float64 }

// huge is the size from which adding up terms could overflow.
const huge = 0x1p960

// Add adds value*times, where one of the two is a whole number and neither is infinite.
func (a *Adder) Add(value, times float64) {
	switch {
	case math.Abs(value*times) >= huge:
		a.aside = append(a.aside, term{value, times})
	case times == 1:
		a.add(value)
	default:
		product := Product(value, times)
		a.add(product.Near)
		a.add(product.Rest)
	}
}

// AddAll adds each of some values so many times.
func (a *Adder) AddAll(values []float64, times float64) {
	for _, value := range values {
		a.Add(value, times)
	}
}

func (a *Adder) add(value float64) {
	var carry, lost float64
	a.high, carry = twoSum(a.high, value)
	a.low, lost = twoSum(a.low, carry)
	if lost != 0 {
		a.aside = append(a.aside, term{lost, 1})
	}
}

// Take returns the total, with a Rest only if whole is set, and starts again from 0.
// Near is infinite if the total overflows, and NaN if a term was.
func (a *Adder) Take(whole bool) Sum {
	var total Sum
	total.Near, total.Rest = twoSum(a.high, a.low)
	if len(a.aside) > 0 && !math.IsNaN(a.high) && (whole || a.inDoubt()) {
		total = a.bigTotal()
	}
	if !whole {
		total.Rest = 0
	}
	a.high, a.low, a.aside = 0, 0, a.aside[:0]
	return total
}

// inDoubt reports whether the terms set aside could change how the total rounds.
func (a *Adder) inDoubt() bool {
	margin := float64(math.Abs(a.low) * 0x1p-51)
	for _, t := range a.aside {
		margin += float64(2 * math.Abs(t.value*t.times))
	}
	return a.high+(a.low-margin) != a.high+(a.low+margin)
}

func (a *Adder) bigTotal() Sum {
	const precision = 2200 // spans every float64, with room for carries
	total, product := new(big.Float).SetPrec(precision), new(big.Float).SetPrec(precision)
	for _, t := range append(a.aside, term{a.high, 1}, term{a.low, 1}) {
		total.Add(total, product.Mul(big.NewFloat(t.value), big.NewFloat(t.times)))
	}
	near, _ := total.Float64()
	rest, _ := total.Sub(total, big.NewFloat(near)).Float64()
	return Sum{near, rest}
}
