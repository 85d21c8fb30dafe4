package fold

import "math"

// These are the portable kernels of the fold, the twins of those in kernels_amd64.s. A table is
// a whole number of rows. A word holds lanes of 16, 32 or 64 bits, whose top bits stay 0.

const rowWords = 8

type row = [rowWords]uint64

// laneBitsFor returns the width of a lane that holds a number and the next.
func laneBitsFor(reach int64) int {
	switch {
	case reach < math.MaxInt16:
		return 16
	case reach < math.MaxInt32:
		return 32
	}
	return 64
}

// lowestBits returns a word with 1 in every lane.
func lowestBits(laneBits int) uint64 {
	ones := uint64(1)
	for width := laneBits; width < 64; width *= 2 {
		ones |= ones << width
	}
	return ones
}

// sumRowsPortable fills the rows of dst in turn. Each row of a run is the sum of as many rows of
// src as the run's size, and sources lists where those start. No count or size is 0.
func sumRowsPortable(dst, src []uint64, sources []uint32, runs []run) {
	for _, r := range runs {
		for range r.count {
			var a, b, c, d, e, f, g, h uint64
			for _, start := range sources[:r.size] {
				from := (*row)(src[start:])
				a, b, c, d = a+from[0], b+from[1], c+from[2], d+from[3]
				e, f, g, h = e+from[4], f+from[5], g+from[6], h+from[7]
			}
			*(*row)(dst) = row{a, b, c, d, e, f, g, h}
			dst, sources = dst[rowWords:], sources[r.size:]
		}
	}
}

// sumMaximaPortable adds up the lanes' maxima over each group of a table's rows, where a run
// is so many groups of one size. It reports whether any lane of the sum reaches threshold's.
func sumMaximaPortable(sum *row, table []uint64, groups []run, threshold uint64, laneBits int) bool {
	top := uint(laneBits-1) & 63
	tops := lowestBits(laneBits) << top
	*sum = row{}
	for _, r := range groups {
		words := int(r.size) * rowWords
		for range r.count {
			for i := range sum {
				most := table[i]
				for at := i + rowWords; at < words; at += rowWords {
					// A lane keeps its top bit where it doesn't borrow, and the rest is then its excess.
					excess := (table[at] | tops) - most
					kept := excess & tops
					most += excess & (kept - kept>>top)
				}
				sum[i] += most
			}
			table = table[words:]
		}
	}
	var reached uint64
	for _, word := range sum {
		reached |= (word | tops) - threshold
	}
	return reached&tops != 0
}
