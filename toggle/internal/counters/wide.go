package counters

import (
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// A wide is a signed number of 128 bits.
type wide struct {
	high int64
	low  uint64
}

func product(a, b int64) wide {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return wide{int64(high) - a>>63&b - b>>63&a, low}
}

// crossDifference returns a·b - c·d.
func crossDifference(a, b, c, d int64) wide {
	left, right := product(a, b), product(c, d)
	low, borrow := bits.Sub64(left.low, right.low, 0)
	return wide{left.high - right.high - int64(borrow), low}
}

// divide rounds down, by a positive divisor. The remainder is right even where the quotient doesn't fit in 62 bits.
func (w wide) divide(divisor int64) (quotient, remainder int64, fits bool) {
	// For a negative w, flipping the bits gives -w-1, whose quotient flips back to w's.
	flip := w.high >> 63
	high, low := uint64(w.high^flip), w.low^uint64(flip)
	fits = high < uint64(divisor)
	if !fits {
		high %= uint64(divisor)
	}
	q, r := bits.Div64(high, low, uint64(divisor))
	return int64(q) ^ flip, int64(r) ^ flip + divisor&flip, fits && q < saturated
}

// A divisor divides its own multiples without a division: by a shift, and by the inverse of its odd part.
type divisor struct {
	value   int64
	shift   int
	inverse uint64
}

func newDivisor(value int64) divisor {
	shift := bits.TrailingZeros64(uint64(value))
	return divisor{value, shift, intmath.OddInverse(uint64(value >> shift))}
}

// combine sets dst to (a·aTimes - b·bTimes) / d, which must be whole. It reports whether every entry fits in 62 bits.
func (d divisor) combine(dst, a []int64, aTimes int64, b []int64, bTimes int64) bool {
	a, b = a[:len(dst)], b[:len(dst)]
	var aBits, bBits int64
	for i := range dst {
		aBits, bBits = aBits|abs(a[i]), bBits|abs(b[i])
		dst[i] = (a[i]*aTimes - b[i]*bTimes) >> (d.shift & 63) * int64(d.inverse)
	}
	productBits := max(bitLength(aBits)+bitLength(aTimes), bitLength(bBits)+bitLength(bTimes))
	if productBits < 61 {
		return true
	}
	for i := range dst {
		w := crossDifference(a[i], aTimes, b[i], bTimes)
		dst[i] = int64((w.low>>d.shift | uint64(w.high)<<(64-d.shift)) * d.inverse)
		if product(dst[i], d.value) != w || dst[i] <= -saturated || dst[i] >= saturated {
			return false
		}
	}
	return true
}

func bitLength(a int64) int { return bits.Len64(uint64(abs(a))) }

func abs(a int64) int64 { return (a ^ a>>63) - a>>63 }
