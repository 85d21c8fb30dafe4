package quarters

import (
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
)

// mostPatterns is how many digits a vector has room for.
const mostPatterns = 128

// A vector over GF(2) has a bit for each quiet pattern: the digits of a solution, or a signature.
type vector struct{ low, high uint64 }

// unit returns the vector that has a value, 0 or 1, in one bit.
func unit(bit int, value uint64) vector {
	if bit < 64 {
		return vector{low: value << bit}
	}
	return vector{high: value << (bit - 64)}
}

func (v vector) plus(w vector) vector { return vector{v.low ^ w.low, v.high ^ w.high} }

func (v vector) dot(w vector) uint64 { return gf2.Parity(v.low&w.low ^ v.high&w.high) }

func (v vector) at(bit int) uint64 { return v.dot(unit(bit, 1)) }

// bits returns the first so many bits.
func (v vector) bits(count int) []uint8 {
	digits := make([]uint8, count)
	for i := range digits {
		digits[i] = uint8(v.at(i))
	}
	return digits
}

// lowest returns the lowest bit that is set.
func (v vector) lowest() int {
	if v.low == 0 {
		return 64 + bits.TrailingZeros64(v.high)
	}
	return bits.TrailingZeros64(v.low)
}

// A basis takes a solution to a quarter's choice, which has a bit for each row. No row has the lowest bit of
// an earlier row.
type basis []vector

func (b basis) choiceOf(solution vector) (choice uint64) {
	for i, row := range b {
		choice |= row.dot(solution) << (i & 63)
	}
	return choice
}

// express returns the rows that add up to a vector, after adding a row if it needs one.
func (b *basis) express(v vector) (rows uint64) {
	for i, row := range *b {
		used := v.low >> (bits.TrailingZeros64(row.low) & 63) & 1
		if row.low == 0 {
			used = v.high >> (bits.TrailingZeros64(row.high) & 63) & 1
		}
		v = vector{v.low ^ row.low&-used, v.high ^ row.high&-used}
		rows |= used << (i & 63)
	}
	if v != (vector{}) {
		rows |= 1 << len(*b)
		*b = append(*b, v)
	}
	return rows
}

// A matrix takes a choice to a vector, and has a word for each row.
type matrix []uint64

func (m matrix) times(choice uint64) (product vector) {
	for i, row := range slices.Backward(m) {
		word := &product.low
		if i >= 64 {
			word = &product.high
		}
		*word = *word<<1 | gf2.Parity(row&choice)
	}
	return product
}
