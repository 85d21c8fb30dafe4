// Package gf2 works on matrices of bits, a word to a row.
package gf2

import "math/bits"

// Transpose mirrors a square of bits: it swaps the two quarters off the diagonal, then those of each quarter.
func Transpose(block *[64]uint64) {
	for half, low := uint(32), uint64(1<<32-1); half > 0; half, low = half/2, low^low<<(half/2) {
		for i := uint(0); i < 64; i = (i + half + 1) &^ half {
			swapped := (block[i]>>(half%64) ^ block[(i+half)%64]) & low
			block[i] ^= swapped << (half % 64)
			block[(i+half)%64] ^= swapped
		}
	}
}

// Parity returns the sum of a word's bits, modulo 2.
func Parity(word uint64) uint64 { return uint64(bits.OnesCount64(word) & 1) }
