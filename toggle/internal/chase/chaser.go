package chase

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

// A row has column c in bit c%64 of word c/64. It may leave out words of 0 at its end.
type row []uint64

// A chaser holds the presses of the two latest rows. Each row has a word of 0 at either end,
// and between those words the bytes of a packed row, read as big-endian words.
type chaser struct {
	above, press []uint64
	lastMask     uint64 // the bits of the last word that are cells
	flip         uint64 // all ones where the goal is colour 1
	stride       int
}

func newChaser(cols, goal int, first row) *chaser {
	c := &chaser{
		above: guardedRow(cols), press: guardedRow(cols),
		lastMask: ^uint64(0) << (-cols & 63), flip: -uint64(goal), stride: bitrows.Stride(cols),
	}
	for i, word := range first {
		c.press[i+1] = bits.Reverse64(word)
	}
	return c
}

// guardedRow puts the first word of cells at the start of a cache line, since
// the allocator puts a long slice there. That makes the chase a third faster.
func guardedRow(cols int) []uint64 { return make([]uint64, 8+(cols+63)/64+1)[7:] }

// pending returns the presses of the next row, or the rest once the last row is chased.
func (c *chaser) pending() row {
	next := make(row, len(c.press)-2)
	for i := range next {
		next[i] = bits.Reverse64(c.press[i+1])
	}
	return next
}

// run chases through a band of the board's rows. Unless out is nil, it packs
// the presses of those rows into out, and counts the presses.
func (c *chaser) run(out, band []byte) (presses int64) {
	vectors := 0
	if cpu.AVX2 {
		vectors = c.stride &^ (vectorBytes - 1)
	}
	above, press := c.above, c.press
	for i := 0; i < len(band); i += c.stride {
		lit := band[i : i+c.stride]
		var head, tail []byte
		if out != nil {
			head, tail = out[i:i+vectors], out[i+vectors:i+c.stride]
		}
		if vectors > 0 {
			presses += stepAVX2(above, press, head, lit[:vectors], c.flip)
		}
		presses += stepPortable(above[vectors/8:], press[vectors/8:], tail, lit[vectors:], c.flip)
		above[len(above)-2] &= c.lastMask
		above, press = press, above
	}
	c.above, c.press = above, press
	return presses
}

const vectorBytes = 32

// stepPortable replaces above by the presses of the row below press.
// Unless out is nil, it packs the row press into out, and counts its presses.
func stepPortable(above, press []uint64, out, lit []byte, flip uint64) int64 {
	whole := len(lit) / 8
	left, here := press[0], press[1]
	below := above[1:][:whole]
	for i, right := range press[2:][:whole] {
		below[i] ^= binary.BigEndian.Uint64(lit[8*i:8*i+8]) ^ flip ^ spread(left, here, right)
		left, here = here, right
	}
	if last := lit[8*whole:]; len(last) > 0 {
		var word uint64
		for i, eight := range last {
			word |= uint64(eight) << ((56 - 8*i) & 63)
		}
		above[whole+1] ^= word ^ flip ^ spread(left, here, press[whole+2])
	}
	if out == nil {
		return 0
	}
	return packCounting(out, press[1:])
}

// spread returns what the presses of a row do to one word of that row.
func spread(left, here, right uint64) uint64 {
	return here ^ here>>1 ^ left<<63 ^ here<<1 ^ right>>63
}

func packCounting(out []byte, words []uint64) int64 {
	whole, count := len(out)/8, 0
	for i, word := range words[:whole] {
		binary.BigEndian.PutUint64(out[8*i:8*i+8], word)
		count += bits.OnesCount64(word)
	}
	for i := range out[8*whole:] {
		eight := byte(words[whole] >> ((56 - 8*i) & 63))
		out[8*whole+i] = eight
		count += bits.OnesCount8(eight)
	}
	return int64(count)
}
