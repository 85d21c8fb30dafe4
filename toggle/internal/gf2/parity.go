package gf2

import "math/bits"

// Parity returns the sum of a word's bits, modulo 2.
func Parity(word uint64) uint64 { return uint64(bits.OnesCount64(word) & 1) }
