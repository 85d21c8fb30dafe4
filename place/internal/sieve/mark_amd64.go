//go:build amd64 && !purego

package sieve

import "github.com/gridstamp/gridstamp/internal/cpu"

// There is one word at least, and there are 64 cells for each.

//go:noescape
func markInt32AVX2(words []uint64, cells []int32, least, most int32)

//go:noescape
func markFloat32AVX2(words []uint64, cells []float32, least, most float32)

// markInt32 does the work of mark for whole words, and returns how many cells it has done.
func markInt32(words []uint64, cells []int32, least, most int32) int {
	if !cpu.AVX2 || len(cells) < 64 {
		return 0
	}
	markInt32AVX2(words[:len(cells)/64], cells, least, most)
	return len(cells) &^ 63
}

// markFloat32 is markInt32 for floats.
func markFloat32(words []uint64, cells []float32, least, most float32) int {
	if !cpu.AVX2 || len(cells) < 64 {
		return 0
	}
	markFloat32AVX2(words[:len(cells)/64], cells, least, most)
	return len(cells) &^ 63
}
