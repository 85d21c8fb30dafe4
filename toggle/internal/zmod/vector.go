package zmod

import (
	"encoding/binary"
	"math/bits"
)

// Block is the size in bytes that the kernels work in.
const Block = 32

// A Vector packs the values of a Ring: a bit each modulo 2, else a byte each.
// Its length is a multiple of Block.
type Vector []byte

// Size returns the length of a Vector with room for so many entries.
func (r *Ring) Size(entries int) int {
	perBlock := Block << (r.byteShift & 7)
	return (entries + perBlock - 1) >> (r.byteShift & 7) &^ (Block - 1)
}

// Locate returns where entry i of a vector v lies: it is v[offset] & mask >> shift.
func (r *Ring) Locate(i int) (offset int, mask uint8, shift uint) {
	shift = uint(i) & r.bitMask & 7
	return i >> (r.byteShift & 7), r.entryMask << shift, shift
}

// At returns entry i of v.
func (r *Ring) At(v Vector, i int) uint8 {
	offset, mask, shift := r.Locate(i)
	return v[offset] & mask >> shift
}

// Set sets entry i of v.
func (r *Ring) Set(v Vector, i int, value uint8) {
	offset, mask, shift := r.Locate(i)
	v[offset] = v[offset]&^mask | value<<shift
}

// AddScaled adds factor·src to the start of dst.
func (r *Ring) AddScaled(dst, src Vector, factor uint8) {
	dst = dst[:len(src)]
	switch {
	case factor == 0:
	case r.N == 2:
		xorRows(dst, 0, []int32{0}, src)
	default:
		subtract(dst, src, &r.negatives[factor], uint8(r.N))
	}
}

// Dot returns the sum of the products of a's entries with the first of b's.
func (r *Ring) Dot(a, b Vector) uint8 {
	b = b[:len(a)]
	var sum uint64
	if r.N == 2 {
		for i := 0; i < len(a); i += 8 {
			sum ^= a.Word(i/8) & b.Word(i/8)
		}
		return uint8(bits.OnesCount64(sum) & 1)
	}
	for i, value := range a {
		sum += uint64(value) * uint64(b[i])
	}
	return uint8(sum % uint64(r.N))
}

// Word returns bytes 8i to 8i+7 of v. Modulo 2, its bit j is entry 64i+j.
func (v Vector) Word(i int) uint64 { return binary.LittleEndian.Uint64(v[8*i:]) }

// Keep clears the bits of v that mask doesn't have.
func (v Vector) Keep(mask Vector) {
	for i := range len(v) / 8 {
		binary.LittleEndian.PutUint64(v[8*i:], v.Word(i)&mask.Word(i))
	}
}

// IsZero reports whether every entry is 0.
func (v Vector) IsZero() bool {
	for i := range len(v) / 8 {
		if v.Word(i) != 0 {
			return false
		}
	}
	return true
}

// Support returns a word with one bit set in each entry where the given word is not 0.
func (r *Ring) Support(word uint64) uint64 {
	if r.N == 2 {
		return word
	}
	const high = 0x8080808080808080
	return (word | (word | high - high>>7)) & high
}

// EntryOf returns the index of the entry that holds the lowest bit set in word i.
func (r *Ring) EntryOf(i int, word uint64) int {
	return (64*i + bits.TrailingZeros64(word)) >> ((3 - r.byteShift) & 7)
}

// Sum returns the sum of the entries as whole numbers.
func (r *Ring) Sum(v Vector) (sum int) {
	for i := range len(v) / 8 {
		word := v.Word(i)
		if r.N == 2 {
			sum += bits.OnesCount64(word)
			continue
		}
		const even = 0x00ff00ff00ff00ff
		sum += int((word&even + word>>8&even) * 0x0001000100010001 >> 48)
	}
	return sum
}
