//go:build (amd64 || arm64) && !purego

package sums

// These have both an AVX2 and a NEON form. Bytes are written in multiples of 32, above 0,
// and a sum takes any count from a block up.

//go:noescape
func sum32Vector(sums, entries []int32, r recipe) int32

//go:noescape
func toBytesVector(bytes []uint8, costs []int32, flip, floor int32, shift int) int32

//go:noescape
func leastByteSumVector(bytes []uint8, n int, offsets []int32) uint8

//go:noescape
func floatsToBytesVector(bytes []uint8, costs []float32, sign, scale, base float32) float32
