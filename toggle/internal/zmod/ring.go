// Package zmod does arithmetic modulo a number from 2 to 255, on values and on
// packed vectors.
package zmod

import "math/big"

// A Ring is the integers modulo N. It is safe for concurrent use.
type Ring struct {
	N int

	reciprocal uint64  // 2^32 / N, rounded up
	inverses   []uint8 // 0 for a value that has none
	negatives  []multiples

	// Entry i of a Vector v is v[i>>byteShift] >> (i&bitMask) & entryMask.
	byteShift, bitMask uint
	entryMask          uint8
}

// New returns the ring modulo n.
func New(n int) *Ring {
	r := &Ring{N: n, reciprocal: 1<<32/uint64(n) + 1, inverses: make([]uint8, n), entryMask: 0xff}
	for a := range n {
		for b := range a + 1 {
			if r.Mod(a*b) == 1 {
				r.inverses[a], r.inverses[b] = uint8(b), uint8(a)
			}
		}
	}
	if n == 2 {
		r.byteShift, r.bitMask, r.entryMask = 3, 7, 1
		return r
	}
	r.negatives = make([]multiples, n)
	for a := range n {
		for nibble := range 16 {
			r.negatives[a].low[nibble] = r.Mod((n - a) * nibble)
			r.negatives[a].high[nibble] = r.Mod((n - a) * nibble << 4)
		}
	}
	return r
}

// Mod returns x modulo N, for 0 ≤ x < 2^24.
func (r *Ring) Mod(x int) uint8 { return uint8(x - r.N*int(uint64(x)*r.reciprocal>>32)) }

// Mul returns a·b.
func (r *Ring) Mul(a, b uint8) uint8 { return r.Mod(int(a) * int(b)) }

// MulAdd returns sum + a·b.
func (r *Ring) MulAdd(sum, a, b uint8) uint8 { return r.Mod(int(sum) + int(a)*int(b)) }

// Neg returns -a.
func (r *Ring) Neg(a uint8) uint8 { return r.Mod(r.N - int(a)) }

// Difference returns a-b, value by value.
func (r *Ring) Difference(a, b []uint8) []uint8 {
	difference := make([]uint8, len(a))
	for i := range a {
		difference[i] = r.Mod(int(a[i]) + r.N - int(b[i]))
	}
	return difference
}

// Inverse returns 1/a, or 0 where a shares a factor with N.
func (r *Ring) Inverse(a uint8) uint8 { return r.inverses[a] }

// PrimePowers splits n into powers of different primes: 12 gives 4 and 3.
func PrimePowers(n int) []int {
	var powers []int
	for p := 2; n > 1; p++ {
		power := 1
		for ; n%p == 0; n /= p {
			power *= p
		}
		if power > 1 {
			powers = append(powers, power)
		}
	}
	return powers
}

// IsPrime reports whether a number from 2 on is prime, so that every value but 0 has an inverse modulo that number.
func IsPrime(n int) bool { return big.NewInt(int64(n)).ProbablyPrime(0) } // which is exact below 2^64
