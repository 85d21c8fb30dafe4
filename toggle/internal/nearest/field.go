package nearest

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// A field is the integers modulo a prime above every total, with a root of unity whose order is the number of
// colours. Fourier transforms over it are exact. They take tables whose index is a number in that radix.
type field struct {
	prime   uint64
	reducer uint64   // the inverse of prime modulo 2^64
	roots   []uint64 // the root's powers, each times 2^64
	scratch []uint64 // a value for each digit
}

func newField(colors int) *field {
	order := uint64(colors)
	f := &field{prime: 1<<62/order*order + 1, scratch: make([]uint64, colors)}
	for !new(big.Int).SetUint64(f.prime).ProbablyPrime(0) { // which is exact below 2^64
		f.prime += order
	}
	f.reducer = intmath.OddInverse(f.prime)
	one := f.power(2, 64)
	for base := uint64(2); len(f.roots) != colors; base++ {
		root := f.power(base, (f.prime-1)/order)
		f.roots = []uint64{one}
		for next := f.times(one, root); next != one; next = f.times(next, root) {
			f.roots = append(f.roots, next)
		}
	}
	return f
}

func (f *field) times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return bits.Rem64(high, low, f.prime)
}

func (f *field) power(base, exponent uint64) uint64 {
	result := uint64(1)
	for ; exponent > 0; base, exponent = f.times(base, base), exponent/2 {
		if exponent%2 == 1 {
			result = f.times(result, base)
		}
	}
	return result
}

// montgomery returns a·b / 2^64, which needs no division.
func (f *field) montgomery(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	excess, _ := bits.Mul64(low*f.reducer, f.prime)
	return subtract(high, excess, f.prime)
}

func add(a, b, prime uint64) uint64 { return subtract(a+b, prime, prime) }

func subtract(a, b, prime uint64) uint64 { return a - b + prime&uint64(int64(a-b)>>63) }

// transformWork estimates the nanoseconds that a transform takes for each entry of a table with so many digits.
func transformWork(colors, digits int) float64 {
	if colors == 2 {
		return float64(digits)
	}
	return float64(2 * colors * digits)
}

// transform replaces a table by its Fourier transform, one digit at a time, unless ctx ends.
func (f *field) transform(ctx context.Context, table []uint64) {
	const longTable = 1 << 14
	colors, prime := len(f.roots), f.prime
	stride := len(table) / colors
	if stride == 0 || len(table) >= longTable && ctx.Err() != nil {
		return
	}
	for digit := 0; digit < colors && stride > 1; digit++ {
		f.transform(ctx, table[digit*stride:][:stride])
	}
	if colors == 2 {
		low, high := table[:stride], table[stride:][:stride]
		for i, a := range low {
			low[i], high[i] = add(a, high[i], prime), subtract(a, high[i], prime)
		}
		return
	}
	values := f.scratch
	for i := range stride {
		for digit := range values {
			values[digit] = table[digit*stride+i]
		}
		for frequency := range values {
			sum, exponent := values[0], 0
			for _, value := range values[1:] {
				exponent += frequency
				if exponent >= colors {
					exponent -= colors
				}
				sum = add(sum, f.montgomery(value, f.roots[exponent]), prime)
			}
			table[frequency*stride+i] = sum
		}
	}
}

// addProduct adds the product of two tables' transforms, over 2^64, to sum. It overwrites both tables.
func (f *field) addProduct(ctx context.Context, sum, a, b []uint64) {
	f.transform(ctx, a)
	f.transform(ctx, b)
	for i := range sum {
		sum[i] = add(sum[i], f.montgomery(a[i], b[i]), f.prime)
	}
}

// invert turns the sum that addProduct made into the sum of the tables' convolutions.
func (f *field) invert(ctx context.Context, sum []uint64) {
	slices.Reverse(f.roots[1:])
	f.transform(ctx, sum)
	slices.Reverse(f.roots[1:])
	scale := f.times(f.power(2, 128), f.power(uint64(len(sum)), f.prime-2))
	for i, value := range sum {
		sum[i] = f.montgomery(value, scale)
	}
}
