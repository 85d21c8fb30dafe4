package sums

import (
	"encoding/binary"
	"math"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// The kernels of the prefilter. Those named Vector are AVX2 or NEON.

func hasVectors() bool { return cpu.AVX2 || cpu.NEON }

func bytesVectorPart(n int) int {
	if hasVectors() {
		return n &^ 31
	}
	return 0
}

// toBytes sets each byte to min((value-floor) >> shift, 255), and returns the least value. A value is one
// less than the cost, or than its negative if flip is -1. That turns grid.NoData32 into the greatest.
func toBytes(bytes []uint8, costs []int32, flip, floor int32, shift int) int32 {
	n, least := bytesVectorPart(len(costs)), int32(math.MaxInt32)
	if n > 0 {
		least = toBytesVector(bytes[:n], costs, flip, floor, shift)
	}
	return min(least, toBytesPortable(bytes[n:], costs[n:], flip, floor, shift))
}

func toBytesPortable(bytes []uint8, costs []int32, flip, floor int32, shift int) int32 {
	least := int32(math.MaxInt32)
	bytes, shift = bytes[:len(costs)], shift&63
	for i, cost := range costs {
		value := (cost ^ flip) + ^flip
		bytes[i], least = uint8(min(uint32(value-floor)>>shift, math.MaxUint8)), min(least, value)
	}
	return least
}

// floatsToBytes sets each byte to floor(value*scale) - base, or to 255 if that is greater or NaN, and returns
// the least value. A value is a cost times sign. Bytes mean nothing where that would be negative.
func floatsToBytes(bytes []uint8, costs []float32, sign, scale, base float32) float32 {
	n, least := bytesVectorPart(len(costs)), float32(math.Inf(1))
	if n > 0 {
		least = floatsToBytesVector(bytes[:n], costs, sign, scale, base)
	}
	return min(least, floatsToBytesPortable(bytes[n:], costs[n:], sign, scale, base))
}

func floatsToBytesPortable(bytes []uint8, costs []float32, sign, scale, base float32) float32 {
	least, top := float32(math.Inf(1)), base+math.MaxUint8
	bytes = bytes[:len(costs)]
	for i, cost := range costs {
		cost *= sign
		if cost < least {
			least = cost
		}
		bytes[i] = math.MaxUint8
		// Once the cutoff is low, few cells get this far.
		if scaled := cost * scale; scaled < top {
			bytes[i] = uint8(int32(float32(math.Floor(float64(scaled))) - base))
		}
	}
	return least
}

// leastByteSum returns the least sum of bytes[i+offset] over the offsets for i below n, or 255 if that is less.
func leastByteSum(bytes []uint8, n int, offsets []int32) uint8 {
	if hasVectors() && n >= sumBlock {
		return leastByteSumVector(bytes, n, offsets)
	}
	return leastByteSumPortable(bytes, n, offsets)
}

func leastByteSumPortable(bytes []uint8, n int, offsets []int32) uint8 {
	const atOnce = 32
	least := uint8(math.MaxUint8)
	for at := 0; at < n; at += atOnce {
		if n-at < atOnce || !allSaturated(bytes[at:], offsets) {
			least = leastByteSumOf(bytes[at:], min(atOnce, n-at), offsets, least)
		}
	}
	return least
}

// allSaturated reports whether the bits of their terms alone take 32 sums to 255, as they mostly do.
func allSaturated(bytes []uint8, offsets []int32) bool {
	var a, b, c, d uint64
	for _, offset := range offsets {
		terms := (*[32]uint8)(bytes[offset:])
		a |= binary.LittleEndian.Uint64(terms[:])
		b |= binary.LittleEndian.Uint64(terms[8:])
		c |= binary.LittleEndian.Uint64(terms[16:])
		d |= binary.LittleEndian.Uint64(terms[24:])
	}
	return a&b&c&d == math.MaxUint64
}

func leastByteSumOf(bytes []uint8, n int, offsets []int32, least uint8) uint8 {
	for i := range n {
		sum := 0
		for _, offset := range offsets {
			sum += int(bytes[i+int(offset)])
		}
		least = uint8(min(int(least), sum))
	}
	return least
}
