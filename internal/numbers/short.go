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

// shortDecimals is shortIntsPortable for numbers with up to seven digits on either side of a point.
// Unless grouped is set, it stops before a number such as 1.234, whose fault is deferred.
func shortDecimals(dst []float64, text []byte, at int, gap byte, grouped bool) (count, end int) {
	for ; count < len(dst) && len(text)-at > 17; count++ {
		window, first, sign := text[at:at+18], 0, 1.0
		if window[0] == '-' {
			first, sign = 1, -1
		}
		value, digits := leadingDigits(binary.LittleEndian.Uint64(window[first:]))
		length, decimals := first+digits, 0
		if digits == 0 || digits == 8 {
			break
		}
		if window[length] == '.' {
			var fraction uint64
			fraction, decimals = leadingDigits(binary.LittleEndian.Uint64(window[length+1:]))
			value, length = value*wholePowersOfTen[decimals]+fraction, length+1+decimals
		}
		if decimals == 8 || decimals == 3 && digits <= 3 && window[first] != '0' && !grouped ||
			!isGap(window[length], gap) {
			break
		}
		// Both operands are exact, so the one rounding is the right one.
		dst[count], at = sign*float64(int64(value))/powersOfTen[decimals], at+length+1
	}
	return count, at
}
