package gf2

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// A WordMap is a linear map from a vector of bits, packed in words, to one word.
// It has a part for each word of the vector.
type WordMap []part

// A part is a linear map from a word to a word, in the form that each kernel takes.
type part struct {
	// tables has the images of each byte's values, in the order of the bytes in memory.
	tables [8][256]uint64
	// blocks[i][j] is the 8×8 matrix from byte i to byte j of the image: a row in each byte, the last row first.
	blocks [8][8]uint64
}

// NewWordMap returns the map that takes each bit alone to its image. It ignores the bits past the last.
func NewWordMap(images []uint64) WordMap {
	m := make(WordMap, (len(images)+63)/64)
	for bit, image := range slices.Concat(images, make([]uint64, 64*len(m)-len(images))) {
		m[bit/64].setImage(bit%64, image)
	}
	return m
}

// setImage takes the bits in rising order.
func (p *part) setImage(bit int, image uint64) {
	value := 1 << (bit % 8)
	inMemory := binary.NativeEndian.AppendUint64(nil, 1<<bit)
	table := &p.tables[slices.Index(inMemory, byte(value))]
	for lower := range value {
		table[value|lower] = table[lower] ^ image
	}
	for row := range 64 {
		p.blocks[bit/8][row/8] |= image >> row & 1 << (8*(7-row%8) + bit%8)
	}
}

// AddImages adds the image of each vector to one word of sums in every width.
// It takes one word of all vectors at a time, so that its tables stay in the cache.
func (m WordMap) AddImages(sums []uint64, width int, vectors []uint64) {
	if cpu.AVX512 && width == 1 {
		count := len(vectors) / len(m) &^ 7
		for word := 0; word < len(m) && count > 0; word++ {
			addImagesAVX512(sums[:count], vectors[word:], len(m), &m[word].blocks)
		}
		sums, vectors = sums[count:], vectors[count*len(m):]
	}
	for word := range min(len(m), len(vectors)) {
		addImagesPortable(sums, width, vectors[word:], len(m), &m[word].tables)
	}
}

func addImagesPortable(sums []uint64, width int, words []uint64, stride int, t *[8][256]uint64) {
	for from, to := uint(0), 0; from < uint(len(words)); from, to = from+uint(stride), to+width {
		b := (*[8]byte)(unsafe.Pointer(&words[from])) // a load for each byte is quicker than a shift and a mask
		sums[to] ^= t[0][b[0]] ^ t[1][b[1]] ^ t[2][b[2]] ^ t[3][b[3]] ^
			t[4][b[4]] ^ t[5][b[5]] ^ t[6][b[6]] ^ t[7][b[7]]
	}
}
