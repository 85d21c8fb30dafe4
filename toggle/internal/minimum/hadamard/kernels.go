package hadamard

import (
	"unsafe"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
)

// These are the portable kernels of the transform, and the data that they share with
// their twins in assembly. Every slice of lanes is a whole number of rows.

type lane interface{ int16 | int32 | int64 }

// runRows is how many rows skipRuns judges together.
const runRows = 4

// lanes returns the number of lanes in a row.
func lanes[T lane]() int { return rowBytes / int(unsafe.Sizeof(T(0))) }

// A packedTerm is a term, laid out for scatter.
type packedTerm struct {
	high   uint64 // the mask's bits in the block number
	weight uint64 // in every lane of the word
	row    uint32 // byte offset in the block
	signs  uint32 // byte offset in the sign rows
}

func replicate[T lane](weight T) uint64 {
	ones := ^uint64(0) >> (64 - 8*unsafe.Sizeof(weight))
	return uint64(weight) & ones * (^uint64(0) / ones)
}

// signRows returns two rows for each mask of lane bits: one with all ones in the lanes
// where the mask's sign is minus, and its opposite.
func signRows[T lane]() []T {
	n := lanes[T]()
	rows := alignedLanes[T](2 * n * n)
	for mask := range n {
		for i := range n {
			minus := -T(gf2.Parity(uint64(mask & i)))
			rows[2*mask*n+i], rows[(2*mask+1)*n+i] = minus, ^minus
		}
	}
	return rows
}

// alignedLanes returns lanes whose rows don't straddle cache lines.
func alignedLanes[T lane](n int) []T {
	buffer := make([]T, n+lanes[T]())
	skip := -uintptr(unsafe.Pointer(&buffer[0])) % rowBytes / unsafe.Sizeof(T(0))
	return buffer[skip:][:n]
}

// The portable kernels work on whole words of lanes.

func wordsOf[T lane](lanes []T) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(lanes))), len(lanes)*int(unsafe.Sizeof(T(0)))/8)
}

// signBits returns a word with the top bit of every lane.
func signBits[T lane]() uint64 { return replicate(T(1)) << (8*unsafe.Sizeof(T(0)) - 1) }

// scatterPortable adds each packedTerm to its row, signed for each lane and for the block's number.
func scatterPortable[T lane](block []T, terms []packedTerm, signs []T, number uint64) {
	rows, signRows, tops := wordsOf(block), wordsOf(signs), signBits[T]()
	for _, w := range terms {
		row := (*[rowBytes / 8]uint64)(rows[w.row/8:])
		minus := (*[rowBytes / 8]uint64)(signRows[(w.signs+uint32(gf2.Parity(w.high&number))*rowBytes)/8:])
		negating := w.weight ^ replicate(-T(w.weight))
		row[0] = addLanes(row[0], w.weight^negating&minus[0], tops)
		row[1] = addLanes(row[1], w.weight^negating&minus[1], tops)
		row[2] = addLanes(row[2], w.weight^negating&minus[2], tops)
		row[3] = addLanes(row[3], w.weight^negating&minus[3], tops)
	}
}

// addLanes adds two words with no carry from lane to lane.
func addLanes(a, b, tops uint64) uint64 { return (a&^tops + b&^tops) ^ (a^b)&tops }

// transformRowsPortable takes a word for the number Σ lane·2^shift. Butterflies are linear, so they work on such
// numbers, if the results fit their lanes and none is negative. Flipping its top bit adds half its range to a lane.
// That half, in every row, adds up in the first result alone, and in the first row it is added to every result.
func transformRowsPortable[T lane](dst, src []T) {
	const rowWords = rowBytes / 8
	to, tops := wordsOf(dst[:len(src)]), signBits[T]()
	transformInParts(to, wordsOf(src), rowWords, func(dst, src []uint64, stride int) {
		if stride > rowWords {
			butterfliesPortable(dst, stride)
			return
		}
		flipAndButterflies(dst, src, tops)
		if &dst[0] == &to[0] {
			for i := range 8 * rowWords {
				dst[i] += tops
			}
		}
	})
	for i := range rowWords {
		to[i] -= uint64(len(to)/rowWords) * tops
	}
	for ; len(to) >= 8; to = to[8:] {
		to[0], to[1], to[2], to[3] = to[0]^tops, to[1]^tops, to[2]^tops, to[3]^tops
		to[4], to[5], to[6], to[7] = to[4]^tops, to[5]^tops, to[6]^tops, to[7]^tops
	}
}

// flipAndButterflies is the round across each eight neighbouring rows, of words whose bits it first flips.
func flipAndButterflies(dst, src []uint64, flip uint64) {
	for ; len(src) >= 32 && len(dst) >= 32; dst, src = dst[32:], src[32:] {
		to, w := (*[32]uint64)(dst), (*[32]uint64)(src)
		for i := range 4 {
			a, b, c, d := butterfly4(w[i]^flip, w[i+4]^flip, w[i+8]^flip, w[i+12]^flip)
			e, f, g, h := butterfly4(w[i+16]^flip, w[i+20]^flip, w[i+24]^flip, w[i+28]^flip)
			to[i], to[i+16], to[i+4], to[i+20] = a+e, a-e, b+f, b-f
			to[i+8], to[i+24], to[i+12], to[i+28] = c+g, c-g, d+h, d-h
		}
	}
}

func butterfly4(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b, c, d = a+b, a-b, c+d, c-d
	return a + c, b + d, a - c, b - d
}

// transformInParts does the butterflies across all rows, first in parts that fit the nearest cache.
func transformInParts[T any](dst, src []T, perRow int, butterflies func(dst, src []T, stride int)) {
	const cachedRows = 512
	part := min(len(src), cachedRows*perRow)
	for at := 0; at < len(src); at += part {
		butterflies(dst[at:at+part], src[at:at+part], perRow)
		for stride := 8 * perRow; stride < part; stride *= 8 {
			butterflies(dst[at:at+part], dst[at:at+part], stride)
		}
	}
	for stride := part; stride < len(src); stride *= 8 {
		butterflies(dst, dst, stride)
	}
}

// butterfliesPortable transforms in place each set of 8 words that lie stride apart. The usual strides are
// constants, which leaves the registers to the eight sums.
func butterfliesPortable(words []uint64, stride int) {
	switch stride {
	case 32:
		butterfliesAt[[32]uint64](words)
	case 256:
		butterfliesAt[[256]uint64](words)
	case 2048:
		butterfliesAt[[2048]uint64](words)
	default:
		butterfliesAt[[16384]uint64](words)
	}
}

func butterfliesAt[Stride [32]uint64 | [256]uint64 | [2048]uint64 | [16384]uint64](words []uint64) {
	var stride Stride
	sets := unsafe.Slice((*[8]Stride)(unsafe.Pointer(&words[0])), len(words)/(8*len(stride)))
	for set := range sets {
		w := &sets[set]
		for i := range len(stride) {
			a, b, c, d := butterfly4(w[0][i], w[1][i], w[2][i], w[3][i])
			e, f, g, h := butterfly4(w[4][i], w[5][i], w[6][i], w[7][i])
			w[0][i], w[4][i], w[1][i], w[5][i] = a+e, a-e, b+f, b-f
			w[2][i], w[6][i], w[3][i], w[7][i] = c+g, c-g, d+h, d-h
		}
	}
}

// skipRunsPortable returns the start of the first run with a lane above limit, or len(block).
func skipRunsPortable[T lane](block []T, limit T) int {
	const runWords = runRows * rowBytes / 8
	words, tops, run := wordsOf(block), signBits[T](), runRows*lanes[T]()
	// Below its sign, a lane carries into the sign's bit where it exceeds the limit's other bits.
	gap := ^replicate(limit) &^ tops
	exceeds := func(word uint64) uint64 { return (word&^tops + gap) &^ word }
	for at := 0; len(words) >= runWords; at, words = at+run, words[runWords:] {
		var above uint64
		if limit >= 0 {
			for w := words[:runWords]; len(w) >= 8; w = w[8:] {
				above |= exceeds(w[0]) | exceeds(w[1]) | exceeds(w[2]) | exceeds(w[3]) |
					exceeds(w[4]) | exceeds(w[5]) | exceeds(w[6]) | exceeds(w[7])
			}
		} else {
			for _, word := range (*[runWords]uint64)(words) {
				above |= (word&^tops + gap) | ^word
			}
		}
		if above&tops != 0 {
			return at
		}
	}
	return len(block)
}
