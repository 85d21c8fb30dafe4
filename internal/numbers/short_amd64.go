//go:build amd64 && !purego

package numbers

import (
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// cellsInCache numbers stay in the first cache from one pass to the next.
const cellsInCache = 2048

// lastFour has a shuffle for each set of places, among the last eight of 16 bytes, where numbers end.
// It takes the four bytes before each end, the last first.
var lastFour = func() (shuffles [256][16]byte) {
	for ends := range shuffles {
		rest := uint(ends)
		for slot := 0; slot < 16 && rest != 0; slot += 4 {
			end := byte(8 + bits.TrailingZeros(rest))
			copy(shuffles[ends][slot:], []byte{end - 1, end - 2, end - 3, end - 4})
			rest &= rest - 1
		}
	}
	return shuffles
}()

// shortInts is shortIntsPortable in two passes, neither of which branches on a number's length.
// The first checks 64 bytes at a time, and copies the eight bytes that end each number to
// a word of its own. The second turns eight words into eight numbers at a time.
// Stretches of numbers from 0 to 9999, as most grids have them, take words of half the size.
func shortInts(dst []int32, text []byte, at int, gap byte) (count, end int) {
	if !cpu.AVX2 || at < lookBehind || len(text)-at < 2*blockBytes {
		return shortIntsPortable(dst, text, at, gap)
	}
	var words [512]uint64
	for len(dst)-count >= blockCells {
		found, end := fourDigits(dst[count:], text, at, gap)
		count, at = count+found, end
		if found >= len(words) {
			continue
		}
		found, end = gatherAVX2(words[:min(len(words), len(dst)-count)&^7], text, at, gap)
		at = end
		if found == 0 {
			break
		}
		convertAVX2(dst[count:count+(found+7)&^7], &words[0])
		count += found
	}
	more, end := shortIntsPortable(dst[count:], text[:min(len(text), at+2*blockBytes)], at, gap)
	return count + more, end
}

// fourDigits takes blocks while they hold only unsigned numbers of up to four digits,
// and dst has room for blockCells more.
func fourDigits(dst []int32, text []byte, at int, gap byte) (count, end int) {
	if cpu.AVX512 {
		return fourDigitsAVX512(dst, text, at, gap)
	}
	return fourDigitsAVX2(dst[:min(cellsInCache, len(dst))&^7], text, at, gap, &lastFour)
}

//go:noescape
func fourDigitsAVX2(dst []int32, text []byte, at int, gap byte, shuffles *[256][16]byte) (count, end int)

//go:noescape
func fourDigitsAVX512(dst []int32, text []byte, at int, gap byte) (count, end int)

// gatherAVX2 takes blocks while they hold only short numbers and words has room for blockCells more.
//
//go:noescape
func gatherAVX2(words []uint64, text []byte, at int, gap byte) (count, end int)

// convertAVX2 fills dst, whose length is a multiple of 8 above 0, from as many words.
//
//go:noescape
func convertAVX2(dst []int32, words *uint64)
