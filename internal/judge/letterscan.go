package judge

import (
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
	if cpu.AVX2 {
		return scanLettersAVX2(cells, count, text, shape.starts, shape.wrap, off, on)
	}
	return scanLettersPortable(cells, count, text, shape.starts, shape.wrap, off, on)
}

func scanLettersPortable(cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte) (taken, total int) {
	if len(text) < blockBytes {
		return 0, count
	}
	const isLetter, isOn, isKnown = 1, 2, 4
	var kinds [256]uint8
	for c := range byte(' ' + 1) {
		if textio.IsSpace(c) {
			kinds[c] = isKnown
		}
	}
	kinds[off], kinds[on] = isKnown|isLetter, isKnown|isLetter|isOn
	kinds[off-lowerCase], kinds[on-lowerCase] = kinds[off], kinds[on]

	var phase, previous uint64
	for ; taken+blockBytes <= len(text); taken += blockBytes {
		var lit, begun, n uint64
		known := uint64(isKnown)
		for _, c := range text[taken:][:blockBytes] {
			kind := uint64(kinds[c])
			lit |= kind >> 1 & 1 << (n & 63)
			begun |= kind &^ previous & isLetter << (n & 63)
			n, known, previous = n+kind&isLetter, known&kind, kind
		}
		if known == 0 || begun != starts[phase]&(1<<n-1) {
			break
		}
		cells[count/64] |= lit << (count % 64)
		cells[count/64+1] = lit >> (64 - count%64)
		count, phase = count+int(n), uint64(wrap[phase+n])
	}
	return taken, count
}
