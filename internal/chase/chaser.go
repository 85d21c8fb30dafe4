package chase

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

// A row has column c in bit c%64 of word c/64. It may leave out words of 0 at its end.
type row []uint64

// A chaser holds the presses of the two latest rows. Each has a word of 0 at either end,
// and between them the words of a packed row as they are read big-endian.
type chaser struct {
	above, press []uint64
	lastMask     uint64 // the bits of the last word that are cells
	flip         uint64 // all ones where the goal is colour 1
	scratch      []byte // one packed row
}

func newChaser(cols, goal int, first row) *chaser {
	words := (cols+63)/64 + 2
	c := &chaser{
		above: make([]uint64, words), press: make([]uint64, words),
		lastMask: ^uint64(0) << (-cols & 63), flip: -uint64(goal), scratch: make([]byte, bitrows.Stride(cols)),
	}
	for i, word := range first {
		c.press[i+1] = bits.Reverse64(word)
	}
	return c
}

// pending returns the presses of the next row, which after the last one is the rest.
func (c *chaser) pending() row {
	next := make(row, len(c.press)-2)
	for i := range next {
		next[i] = bits.Reverse64(c.press[i+1])
	}
	return next
}

// skip chases through a band of the board's rows.
func (c *chaser) skip(band []byte) {
	for stride := len(c.scratch); len(band) > 0; band = band[stride:] {
		c.step(c.scratch, band[:stride])
	}
}

// replace chases through a band of the board's rows, and puts their presses in their place.
func (c *chaser) replace(band []byte) {
	for stride := len(c.scratch); len(band) > 0; band = band[stride:] {
		c.step(band[:stride], band[:stride])
	}
}

// step takes a packed row of the board and stores its presses in out, which may be that row.
func (c *chaser) step(out, lit []byte) {
	above, press := c.above, c.press
	done := 0
	if cpu.AVX2 && len(lit) >= vectorBytes {
		done = len(lit) &^ (vectorBytes - 1)
		stepAVX2(above, press, out[:done], lit[:done], c.flip)
	}
	stepPortable(above[done/8:], press[done/8:], out[done:], lit[done:], c.flip)
	above[len(above)-2] &= c.lastMask
	c.above, c.press = press, above
}

const vectorBytes = 32

// stepPortable replaces above by the presses of the row below press, and packs press into out.
func stepPortable(above, press []uint64, out, lit []byte, flip uint64) {
	spread := func(i int) uint64 {
		return press[i] ^ press[i]>>1 ^ press[i-1]<<63 ^ press[i]<<1 ^ press[i+1]>>63
	}
	i := 1
	for ; len(lit) >= 8 && len(out) >= 8; i, out, lit = i+1, out[8:], lit[8:] {
		above[i] ^= binary.BigEndian.Uint64(lit) ^ flip ^ spread(i)
		binary.BigEndian.PutUint64(out, press[i])
	}
	if len(lit) > 0 {
		word := flip ^ spread(i)
		for j, eight := range lit {
			shift := (56 - 8*j) & 63
			word ^= uint64(eight) << shift
			out[j] = byte(press[i] >> shift)
		}
		above[i] ^= word
	}
}
