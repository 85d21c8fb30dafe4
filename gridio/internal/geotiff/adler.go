package geotiff

import (
	"hash/adler32"
	"slices"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

const adlerModulus = 65521

// An adler is the checksum of zlib so far: the sum of 1 and the bytes, and the sum of those sums.
type adler struct{ sum, sumOfSums uint64 }

func (a adler) value() uint32 { return uint32(a.sumOfSums<<16 | a.sum) }

func (a *adler) add(data []byte) {
	const mostBytes = 4096 // whose sums fit 32 bits
	whole := len(data) &^ 31
	if !cpu.AVX2 {
		whole = 0
	}
	for piece := range slices.Chunk(data[:whole], mostBytes) {
		a.join(len(piece), sumsAVX2(piece))
	}
	a.join(len(data)-whole, sumsPortable(data[whole:]))
}

func (a *adler) join(length int, sums [2]uint32) {
	a.sumOfSums = (a.sumOfSums + uint64(length)*a.sum + uint64(sums[1])) % adlerModulus
	a.sum = (a.sum + uint64(sums[0])) % adlerModulus
}

// sumsPortable returns the sum of the bytes and the sum of its running totals, each up to multiples of adlerModulus.
func sumsPortable(data []byte) [2]uint32 {
	checksum := adler32.Checksum(data) // which starts from 1
	return [2]uint32{checksum&0xffff + adlerModulus - 1, checksum>>16 + adlerModulus - uint32(len(data)%adlerModulus)}
}
