package geotiff

// This file makes the tables of Deflate's prefix codes (RFC 1951, section 3.2), whose bits come low bit first.

import "math/bits"

const (
	maxCodeBits = 15
	endOfBlock  = 256
	// The symbols that a sound block uses, and those that the fixed code has room for.
	tokenSymbols, distanceSymbols = 286, 30
	mostSymbols                   = 288
)

// A prefixCode is a canonical Huffman code.
type prefixCode struct {
	counts  [maxCodeBits + 1]uint16 // of the codes of each length
	symbols [mostSymbols]uint16     // in the order of their codes
}

// set takes the length of each symbol's code, 0 for none. It reports whether the codes can be told apart.
func (c *prefixCode) set(lengths []uint8) bool {
	clear(c.counts[:])
	for _, length := range lengths {
		c.counts[length]++
	}
	var next [maxCodeBits + 2]uint16
	room := 1
	for length := 1; length <= maxCodeBits; length++ {
		room = 2*room - int(c.counts[length])
		next[length+1] = next[length] + c.counts[length]
	}
	for symbol, length := range lengths {
		if length > 0 {
			c.symbols[next[length]] = uint16(symbol)
			next[length]++
		}
	}
	return room >= 0
}

// decode returns the symbol that some bits start with, and the length of its code, which is 0 if there is none.
func (c *prefixCode) decode(input uint64) (symbol int, length uint) {
	code, index := 0, 0 // the code counts from the first of its length
	for length := uint(1); length <= maxCodeBits; length++ {
		code, input = 2*code+int(input&1), input>>1
		count := int(c.counts[length])
		if code < count {
			return int(c.symbols[index+code]), length
		}
		code, index = code-count, index+count
	}
	return 0, 0
}

// each visits the codes of at most some bits, shortest first, as they stand in the input.
func (c *prefixCode) each(mostBits int, visit func(symbol, code, length int)) {
	code, index := uint16(0), 0
	for length := 1; length <= mostBits; length++ {
		for range c.counts[length] {
			visit(int(c.symbols[index]), int(bits.Reverse16(code)>>(16-length)), length)
			code, index = code+1, index+1
		}
		code *= 2
	}
}

// lengthOf returns the least length of a match that a symbol above endOfBlock stands for, and its extra bits.
func lengthOf(symbol int) (least int, extraBits uint) {
	switch step := symbol - (endOfBlock + 1); {
	case step < 8:
		return 3 + step, 0
	case symbol == tokenSymbols-1:
		return maxMatch, 0
	default:
		return 3 + (4+step%4)<<(step/4-1), uint(step/4 - 1)
	}
}

// distanceOf is lengthOf for how far back a match lies.
func distanceOf(symbol int) (least int, extraBits uint) {
	if symbol < 4 {
		return 1 + symbol, 0
	}
	return 1 + (2+symbol%2)<<(symbol/2-1), uint(symbol/2 - 1)
}

// A step is all that one look into the input decodes: up to two literal bytes, and then perhaps the length of a match.
// The samples of a raster give many short codes, so this takes far fewer looks than there are symbols.
// From the low bit up it holds the bits that it uses (6), the count of literals (2), the literals (16) and the length.
type step = uint32

const (
	stepBits = 12
	// stepMatch is the least step with a length. slowStep stands for whatever doesn't fit a step, and uses no bit.
	stepMatch step = 1 << 24
	slowStep  step = 0xff << 24
)

// A stepTable is indexed by as many bits of the input as mask keeps.
type stepTable struct {
	steps [1 << stepBits]step
	mask  uint64
	// singles holds the steps of one symbol, by the bits that they use.
	singles [stepBits + 1][]codedStep
}

type codedStep struct {
	code int
	step step
}

// fill makes the table of a code. It widens the table a bit at a time, and adds the steps that then fit.
func (t *stepTable) fill(c *prefixCode, width int) {
	for used := range t.singles {
		t.singles[used] = t.singles[used][:0]
	}
	c.each(width, func(symbol, code, length int) {
		if symbol < endOfBlock {
			t.singles[length] = append(t.singles[length], codedStep{code, step(symbol<<8 | 1<<6 | length)})
		}
		if symbol <= endOfBlock || symbol >= tokenSymbols {
			return
		}
		least, extraBits := lengthOf(symbol)
		used := length + int(extraBits)
		for extra := 0; extra < 1<<extraBits && used <= width && least+extra < 0xff; extra++ {
			t.singles[used] = append(t.singles[used], codedStep{code | extra<<length,
				step(least+extra)<<24 | step(used)})
		}
	})
	t.steps[0], t.mask = slowStep, 1<<width-1
	for used := 1; used <= width; used++ {
		copy(t.steps[1<<(used-1):], t.steps[:1<<(used-1)])
		for _, single := range t.singles[used] {
			t.steps[single.code] = single.step
		}
		for lead := 1; lead < used; lead++ {
			t.addPairs(lead, t.singles[used-lead])
		}
	}
}

// addPairs adds each of some steps after each literal whose code has lead bits.
func (t *stepTable) addPairs(lead int, seconds []codedStep) {
	for _, second := range seconds {
		code, rest := second.code<<lead, second.step&0xff0000ff|second.step&0xff00<<8
		for _, first := range t.singles[lead] {
			if first.step < stepMatch {
				t.steps[first.code|code] = first.step + rest
			}
		}
	}
}

// A reach decodes a distance. From the low bit up it holds the bits that it uses with its extra bits (8), the bits of
// its code (8), and the least distance. It is 0 for a code that is longer than reachBits.
type reach = uint32

const reachBits = 8

func reachOf(symbol int, length uint) reach {
	if length == 0 || symbol >= distanceSymbols {
		return 0
	}
	least, extraBits := distanceOf(symbol)
	return reach(least)<<16 | reach(length)<<8 | reach(length+extraBits)
}

func (c *prefixCode) fillReaches(table *[1 << reachBits]reach) {
	clear(table[:])
	c.each(reachBits, func(symbol, code, length int) {
		for i, r := code, reachOf(symbol, uint(length)); i < len(table); i += 1 << length {
			table[i] = r
		}
	})
}
