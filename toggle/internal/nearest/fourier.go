package nearest

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A fourier does exact Fourier transforms of tables whose index has a digit for each hub. It works modulo an odd
// number above every total, in which it has found a root of unity whose order is the number of colours.
type fourier struct {
	modulus uint64
	reducer uint64   // the inverse of modulus, modulo 2^64
	roots   []uint64 // the root's powers, each times 2^64
	scratch []uint64 // a value for each digit
}

// newFourier tries one modulus after another. Nearly only primes pass, but nothing rests on that.
func newFourier(colors int) *fourier {
	f := &fourier{roots: make([]uint64, colors), scratch: make([]uint64, colors)}
	step := 2 * uint64(colors)
	f.modulus = 1<<62/step*step + 1
	for base := uint64(2); !f.takeRoot(f.power(base, f.modulus/uint64(colors))); base++ {
		f.modulus += step
	}
	f.reducer = intmath.OddInverse(f.modulus)
	return f
}

// takeRoot fills in a root's powers. It reports whether they add up to 0 at every frequency but 0,
// which is what makes the transform invertible.
func (f *fourier) takeRoot(root uint64) bool {
	f.roots[0] = f.power(2, 64)
	for i := 1; i < len(f.roots); i++ {
		f.roots[i] = f.times(f.roots[i-1], root)
	}
	for frequency := 1; frequency < len(f.roots); frequency++ {
		var sum uint64
		for i := range f.roots {
			sum = add(sum, f.roots[i*frequency%len(f.roots)], f.modulus)
		}
		if sum != 0 {
			return false
		}
	}
	return true
}

func (f *fourier) times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return bits.Rem64(high, low, f.modulus)
}

func (f *fourier) power(base, exponent uint64) uint64 {
	result := uint64(1)
	for ; exponent > 0; base, exponent = f.times(base, base), exponent/2 {
		if exponent%2 == 1 {
			result = f.times(result, base)
		}
	}
	return result
}

// montgomery returns a·b / 2^64, which needs no division.
func (f *fourier) montgomery(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	excess, _ := bits.Mul64(low*f.reducer, f.modulus)
	return subtract(high, excess, f.modulus)
}

func add(a, b, modulus uint64) uint64 { return subtract(a+b, modulus, modulus) }

func subtract(a, b, modulus uint64) uint64 { return a - b + modulus&uint64(int64(a-b)>>63) }

// transformWork estimates the nanoseconds that a transform takes for each entry of a table with so many digits.
func transformWork(colors, digits int) float64 {
	if colors == 2 {
		return float64(digits)
	}
	return float64(2 * colors * digits)
}

// transform replaces a table by its Fourier transform, one digit at a time, unless ctx ends.
func (f *fourier) transform(ctx context.Context, table []uint64) {
	const longTable = 1 << 14
	colors, modulus := len(f.roots), f.modulus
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
			low[i], high[i] = add(a, high[i], modulus), subtract(a, high[i], modulus)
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
				exponent = mixed.Wrap(exponent+frequency, colors)
				sum = add(sum, f.montgomery(value, f.roots[exponent]), modulus)
			}
			table[frequency*stride+i] = sum
		}
	}
}

// addProduct adds the product of two tables' transforms, over 2^64, to sum. It overwrites both tables.
func (f *fourier) addProduct(ctx context.Context, sum, a, b []uint64) {
	f.transform(ctx, a)
	f.transform(ctx, b)
	for i := range sum {
		sum[i] = add(sum[i], f.montgomery(a[i], b[i]), f.modulus)
	}
}

// invert turns the sum that addProduct made into the sum of the tables' convolutions.
func (f *fourier) invert(ctx context.Context, sum []uint64) {
	slices.Reverse(f.roots[1:])
	f.transform(ctx, sum)
	slices.Reverse(f.roots[1:])
	colors, scale := len(f.roots), f.power(2, 128)
	for size := 1; size < len(sum); size *= colors {
		scale = f.times(scale, f.modulus-f.modulus/uint64(colors)) // the inverse of colors
	}
	for i, value := range sum {
		sum[i] = f.montgomery(value, scale)
	}
}
