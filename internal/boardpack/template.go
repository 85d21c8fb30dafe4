// Package boardpack reads many two-colour boards that a program has written in just the same way.
//
// Once one board has been read, its text is a template for the next: each byte must be as it is there,
// except that a cell may be on or off. The comparison takes 32 bytes at a time, and turns their cells into bits.
package boardpack

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

const (
	// MaxText is the length of the longest template.
	MaxText    = 16 << 20
	chunkBytes = 32
	// blockBytes of text stay in the cache while each chunk goes over them.
	blockBytes = 16 << 10
)

// A Template is the text of one board, with the blank space after it. The zero Template fits no text.
type Template struct {
	length int
	chunks []chunk
	// squeezers drop from a byte the bits that aren't set in their index.
	squeezers [256]*[256]uint8
}

// A chunk is a part of a template whose cells go into one word. Past the template's end, it goes on with
// the start of the next board. The assembly knows the order of its first fields.
type chunk struct {
	off, on [chunkBytes]byte // the text with every cell off, and on
	cells   uint32           // has a bit for each byte that is one of the chunk's cells, holes included
	shift   uint32           // of the chunk's first cell in its word
	offset  int              // in the text
	word    int              // of the board
}

// Set makes a board's text the template, and reports whether it could: the text must show both colours.
// Colors holds 1 + the colour of each byte that is a cell, and 0 for any other byte.
func (t *Template) Set(text []byte, colors *[256]uint16) bool {
	t.length, t.chunks = 0, t.chunks[:0]
	offAt := slices.IndexFunc(text, func(c byte) bool { return colors[c] == 1 })
	onAt := slices.IndexFunc(text, func(c byte) bool { return colors[c] == 2 })
	if offAt < 0 || onAt < 0 || len(text) > MaxText {
		return false
	}
	for at, cell := 0, 0; at < len(text); {
		c := chunk{offset: at, word: cell / 64, shift: uint32(cell % 64)}
		for i, from := 0, at; i < chunkBytes; i, from = i+1, from+1 {
			if from == len(text) {
				from = 0
			}
			c.off[i], c.on[i] = text[from], text[from]
			if color := colors[text[from]]; color == 1 || color == 2 {
				c.off[i], c.on[i] = text[offAt], text[onAt]
			}
		}
		for ; at < min(c.offset+chunkBytes, len(text)); at++ {
			if colors[text[at]] == 0 {
				continue
			}
			if cell/64 > c.word {
				break
			}
			c.cells |= 1 << (at - c.offset)
			cell++
		}
		if c.cells == 0 {
			c.word = 0 // which every board has
		}
		t.chunks = append(t.chunks, c)
	}
	t.length = len(text)
	return true
}

// Reach returns how many bytes Pack needs in order to take one board.
func (t *Template) Reach() int { return t.length + chunkBytes }

// Pack appends the boards at the start of a text that fit the template, up to so many, and returns their length.
// A hole becomes 0. It may leave a board that isn't followed by the start of another.
func (t *Template) Pack(boards *grid.Packed, text []byte, most int) (used int) {
	if t.length == 0 {
		return 0
	}
	stride, left := boards.Stride(), min(most, (len(text)-chunkBytes)/t.length)
	// The block grows, so that a text with few boards alike costs little.
	for block := 1; left > 0; block = min(4*block, blockBytes/t.length+1) {
		wanted, start := min(block, left), len(boards.Words)
		boards.Words = append(boards.Words, make([]uint64, wanted*stride)...)
		count := wanted
		for i := 0; i < len(t.chunks) && count > 0; i++ {
			c := &t.chunks[i]
			count = t.pack(c, boards.Words[start+c.word:], stride, text[used+c.offset:], count)
		}
		boards.Words = boards.Words[:start+count*stride]
		used, left = used+count*t.length, left-count
		if count < wanted {
			break
		}
	}
	return used
}

// pack adds one chunk of each of so many boards to every stride-th word. It returns how many boards fit it.
func (t *Template) pack(c *chunk, words []uint64, stride int, text []byte, count int) int {
	_, _ = words[(count-1)*stride], text[(count-1)*t.length+chunkBytes-1]
	if cpu.AVX2 {
		return packAVX2(c, &words[0], stride, &text[0], t.length, count)
	}
	return t.packPortable(c, words, stride, text, count)
}

func (t *Template) packPortable(c *chunk, words []uint64, stride int, text []byte, count int) int {
	const lowBits, gather = 0x0101010101010101, 0x0102040810204080 // gather takes the low bits to the top byte
	shift := c.shift
	for at := 0; at < min(chunkBytes, t.length-c.offset); at += 8 {
		off := binary.LittleEndian.Uint64(c.off[at:])
		differences := off ^ binary.LittleEndian.Uint64(c.on[at:])
		// Every cell differs by the same byte, so one bit of that byte tells on from off.
		telling := bits.TrailingZeros64(differences) & 7
		switches, cells := differences>>telling&lowBits, uint8(c.cells>>at)
		difference, squeeze := differences>>(bits.TrailingZeros64(differences)&56)&0xff, t.squeezer(cells)
		for n := range count {
			changed := binary.LittleEndian.Uint64(text[n*t.length+at:]) ^ off
			lit := changed >> telling & switches
			if changed != lit*difference {
				count = n
				break
			}
			words[n*stride] |= uint64(squeeze[lit*gather>>56]) << (shift & 63)
		}
		shift += uint32(bits.OnesCount8(cells))
	}
	return count
}

func (t *Template) squeezer(kept uint8) *[256]uint8 {
	if t.squeezers[kept] == nil {
		table := new([256]uint8)
		for bit := range 8 {
			image := kept >> bit & 1 << bits.OnesCount8(kept&(1<<bit-1))
			for lower := range 1 << bit {
				table[1<<bit|lower] = table[lower] | image
			}
		}
		t.squeezers[kept] = table
	}
	return t.squeezers[kept]
}
