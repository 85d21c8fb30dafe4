package judge

import (
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/cpu"
	"github.com/gridstamp/gridstamp/internal/textio"
)

const (
	blockBytes = 64
	lowerCase  = 'a' - 'A'
)

// A wordShape describes a text of words that all have the same number of letters.
// Its tables are indexed by the phase: how many letters of a word have been read.
type wordShape struct {
	// starts has bit i set if the letter i places on begins a word.
	starts []uint64
	// wrap reduces a phase plus up to blockBytes letters to a phase.
	wrap []uint32
}

func newWordShape(length int) *wordShape {
	shape := &wordShape{make([]uint64, length), make([]uint32, length+blockBytes)}
	for phase := range shape.starts {
		for i := (length - phase) % length; i < blockBytes; i += length {
			shape.starts[phase] |= 1 << i
		}
	}
	for i := range shape.wrap {
		shape.wrap[i] = uint32(i % length)
	}
	return shape
}

// scanLetters appends a bit for each letter of a text to the first count bits of cells.
// It takes whole blocks, up to the first with anything but ASCII white space and words
// of the shape, and returns the bytes it took and the new count. The letters are in lower case.
//
// Cells must have room for a bit for each byte and one word more, and 0 in the rest of its last word.
func scanLetters(cells []uint64, count int, text []byte, shape *wordShape, off, on byte) (taken, total int) {
	_ = cells[(count+len(text))/64+1]
	if cpu.AVX512 {
		return scanLettersAVX512(cells, count, text, shape.starts, shape.wrap, off, on)
	}
	if cpu.AVX2 {
		return scanLettersAVX2(cells, count, text, shape.starts, shape.wrap, off, on)
	}
	return scanLettersPortable(cells, count, text, shape.starts, shape.wrap, off, on)
}

func scanLettersPortable(
	cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte,
) (taken, total int) {
	if len(text) < blockBytes {
		return 0, count
	}
	kinds := newByteKinds(off, on)
	var phase, previous uint64
	for ; taken+blockBytes <= len(text); taken += blockBytes {
		letters, ons, unknown := kinds.sort((*[blockBytes]byte)(text[taken:]))
		lit, begun, n := squeeze(letters, ons)
		if unknown || begun&^(previous&letters) != starts[phase]&(1<<n-1) {
			break
		}
		cells[count/64] |= lit << (count % 64)
		cells[count/64+1] = lit >> (64 - count%64)
		count, phase, previous = count+int(n), uint64(wrap[phase+n]), letters>>63
	}
	return taken, count
}

// byteKinds has its flags eight bits apart, so that those of eight bytes can be shifted together.
type byteKinds [256]uint32

const isLetter, isOn, isUnknown = 1, 1 << 8, 1 << 16

func newByteKinds(off, on byte) (kinds byteKinds) {
	for c := range kinds {
		switch lower := byte(c) | lowerCase; {
		case lower == off:
			kinds[c] = isLetter
		case lower == on:
			kinds[c] = isLetter | isOn
		case !textio.IsSpace(byte(c)):
			kinds[c] = isUnknown
		}
	}
	return kinds
}

// sort marks the bytes of a block that are letters, and those that are on.
func (k *byteKinds) sort(block *[blockBytes]byte) (letters, ons uint64, unknown bool) {
	var all uint32
	for i := blockBytes - 8; i >= 0; i -= 8 {
		b := (*[8]byte)(block[i:])
		flags := k[b[0]] | k[b[1]]<<1 | k[b[2]]<<2 | k[b[3]]<<3 | k[b[4]]<<4 | k[b[5]]<<5 | k[b[6]]<<6 | k[b[7]]<<7
		letters, ons, all = letters<<8|uint64(uint8(flags)), ons<<8|uint64(uint8(flags/isOn)), all|flags
	}
	return letters, ons, all >= isUnknown
}

// squeeze closes the gaps between the runs of letters, and marks where each then begins.
func squeeze(letters, ons uint64) (lit, begun, count uint64) {
	for letters != 0 {
		rest := letters & (letters + letters&-letters) // the carry clears the first run
		run := letters ^ rest
		lit |= ons & run >> (bits.TrailingZeros64(run) & 63) << (count & 63)
		begun |= 1 << (count & 63)
		letters, count = rest, count+uint64(bits.OnesCount64(run))
	}
	return lit, begun, count
}
