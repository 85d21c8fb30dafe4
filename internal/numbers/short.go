package numbers

import "encoding/binary"

const (
	blockBytes = 64             // what the vector kernel takes in one step
	blockCells = blockBytes / 2 // the most numbers that end in a block
	lookBehind = 8              // the bytes that the kernel reads before its first block
)

// shortIntsPortable reads whole numbers of up to seven digits, with or without a minus, from
// text[at] on, as AddRun does. It may stop before any field, and returns how many it stored and where it stopped.
func shortIntsPortable(dst []int32, text []byte, at int, gap byte) (count, end int) {
	for count < len(dst) && len(text)-at > 8 {
		first, sign := at, int32(1)
		if text[at] == '-' {
			first, sign = at+1, -1
		}
		value, digits := leadingDigits(binary.LittleEndian.Uint64(text[first:]))
		switch {
		case digits > 0 && digits < 8 && isGap(text[first+digits], gap):
			dst[count] = sign * int32(value)
			count, at = count+1, first+digits+1
		case gap == ' ' && isGap(text[at], gap):
			at++
		default:
			return count, at
		}
	}
	return count, at
}
