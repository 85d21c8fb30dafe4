// Package numbers reads long runs of decimal numbers, fast and exactly.
//
// A Band collects them in the narrowest type that holds them all. Short whole
// numbers go through a vector kernel, other plain numbers are read a word at a
// time, and only the odd token takes the general path.
package numbers

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// A number is what scan finds at the start of a text.
type number struct {
	length int // in bytes; 0 if there is no number
	// isWhole is set for an integer literal below 2^63 in size, whose value is whole.
	// Any other number's value is real.
	isWhole bool
	whole   int64
	real    float64
	huge    bool // an integer literal of 2^63 or more
	mark    byte // the decimal point or comma, if it has one
	grouped bool // the mark may as well set off thousands, as in 1,234
}

var powersOfTen = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

var wholePowersOfTen = [...]uint64{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// leadingDigits returns the value and the count of the digits that eight bytes of text start with.
func leadingDigits(word uint64) (value uint64, count int) {
	const each = 0x0101010101010101
	word ^= '0' * each
	count = bits.TrailingZeros64((word+0x76*each|word)&(0x80*each)) / 8
	// Push the digits to the top, then join neighbours into pairs, fours and the eight.
	word <<= 64 - 8*uint(count)
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32, count
}

// scanDigits appends the digits from text[at] on to value, which wraps past 19 of them.
func scanDigits(text []byte, at int, value uint64) (end int, _ uint64) {
	for len(text)-at >= 8 {
		more, count := leadingDigits(binary.LittleEndian.Uint64(text[at:]))
		value = value*wholePowersOfTen[count] + more
		at += count
		if count < 8 {
			return at, value
		}
	}
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		value = value*10 + uint64(text[at]-'0')
	}
	return at, value
}

func scanSign(text []byte, at int) (end int, negative bool) {
	if at < len(text) && (text[at] == '-' || text[at] == '+') {
		return at + 1, text[at] == '-'
	}
	return at, false
}

// scan reads a decimal number from the start of text. With comma set, a comma may be its decimal mark.
func (n *number) scan(text []byte, comma bool) {
	*n = number{}
	first, negative := scanSign(text, 0)
	at, mantissa := scanDigits(text, first, 0)
	digits, exponent := at-first, 0
	if at < len(text) && (text[at] == '.' || comma && text[at] == ',') {
		mark := at
		at, mantissa = scanDigits(text, mark+1, mantissa)
		exponent = mark + 1 - at
		n.mark, n.grouped = text[mark], exponent == -3 && digits >= 1 && digits <= 3 && text[first] != '0'
		digits -= exponent
	}
	if digits == 0 {
		return
	}
	n.length = at
	exact := digits <= 19
	if at < len(text) && text[at]|0x20 == 'e' {
		start, down := scanSign(text, at+1)
		if end, power := scanDigits(text, start, 0); end > start {
			n.length, n.grouped, exact = end, false, exact && end-start < 5
			if down {
				power = -power
			}
			exponent += int(power)
		}
	}
	switch {
	case n.length == at && n.mark == 0:
		n.setWhole(text[:at], mantissa, negative, digits)
	case exact && mantissa <= 1<<53 && exponent >= -22 && exponent <= 22:
		// Both operands are exact, so the one rounding is the right one.
		n.real = float64(int64(mantissa))
		if exponent < 0 {
			n.real /= powersOfTen[-exponent]
		} else {
			n.real *= powersOfTen[exponent]
		}
		if negative {
			n.real = -n.real
		}
	default:
		n.setReal(text[:n.length])
	}
}

func (n *number) setWhole(literal []byte, size uint64, negative bool, digits int) {
	if digits > 19 {
		digits = len(bytes.TrimLeft(literal, "+-0"))
	}
	if digits > 19 || size > math.MaxInt64 {
		n.huge = true
		n.setReal(literal)
		return
	}
	n.isWhole, n.whole = true, int64(size)
	if negative {
		n.whole = -n.whole
	}
}

func (n *number) setReal(literal []byte) {
	if n.mark == ',' {
		var buffer [32]byte
		literal = append(buffer[:0], literal...)
		literal[bytes.IndexByte(literal, ',')] = '.'
	}
	n.real, _ = strconv.ParseFloat(string(literal), 64) // out of range gives an infinity
}

// scanToken reads a token that is one number and nothing else.
func scanToken(token []byte) (n number, ok bool) {
	if rest, typeset := bytes.CutPrefix(token, []byte("−")); typeset {
		token = append([]byte{'-'}, rest...)
	}
	n.scan(token, true)
	return n, n.length > 0 && n.length == len(token)
}

// isNoData reports whether a token stands for a cell without data.
func isNoData(token []byte) bool {
	if isWindowsNaN(token) {
		return true
	}
	if len(token) > len("-infinity") {
		return false
	}
	var buffer [len("-infinity")]byte
	lower := buffer[:len(token)]
	for i, c := range token {
		lower[i] = c
		if c-'A' < 26 {
			lower[i] += 'a' - 'A'
		}
	}
	switch string(lower) {
	case "", "_", "na", "n/a", "#n/a", "null", "none", "nodata", "nan", "+nan", "-nan":
		return true
	case "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity":
		return true
	}
	return false
}

// isWindowsNaN knows how Microsoft's C libraries print NaN and infinity: 1.#IND, 1.#QNAN0, -1.#INF00e+000,
// 1.#J where they round that, and lately -nan(ind).
func isWindowsNaN(token []byte) bool {
	token = bytes.TrimLeft(token, "+-")
	if len(token) < 4 || len(token) > 32 {
		return false
	}
	isOld := token[0] == '1' && (token[1] == '.' || token[1] == ',') && token[2] == '#'
	return isOld || bytes.EqualFold(token[:4], []byte("nan(")) && token[len(token)-1] == ')'
}

// ParseFloat returns the value of a token, which may have a decimal comma.
// A token for "no data", such as NA, gives NaN.
func ParseFloat(token []byte) (value float64, ok bool) {
	n, ok := scanToken(token)
	switch {
	case !ok:
		return math.NaN(), isNoData(token)
	case n.isWhole:
		return float64(n.whole), true
	}
	return n.real, true
}

// ParseWhole returns the value of a token that is a whole number, also if it is written as 2.0 or 1e9.
// It refuses 1.000, whose point may as well mark thousands.
func ParseWhole(token []byte) (value int64, ok bool) {
	n, ok := scanToken(token)
	if n.isWhole {
		return n.whole, ok
	}
	return int64(n.real), ok && !n.grouped && n.real == math.Trunc(n.real) && math.Abs(n.real) <= 1<<53
}
