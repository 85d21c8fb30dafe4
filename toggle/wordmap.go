package toggle

import "encoding/binary"

// A wordMap is a linear map from a packed two-colour board to one word. It has a table
// for each byte of the board, so that it takes one look-up for eight cells.
type wordMap []byteTables

// byteTables are the tables of one word of a board.
type byteTables [8][256]uint64

// newWordMap tabulates the map that takes each cell alone to its image.
func newWordMap(images []uint64) wordMap {
	m := make(wordMap, (len(images)+63)/64)
	for cell, image := range images {
		table, bit := &m[cell/64][cell/8%8], 1<<(cell%8)
		for lower := range bit {
			table[bit|lower] = table[lower] ^ image
		}
	}
	return m
}

// addImages adds the image of each packed board to one word of sums in every width.
// It takes one word of all boards at a time, so that its tables stay in the cache.
func (m wordMap) addImages(sums []uint64, width int, boards []uint64) {
	for word := range m {
		m[word].addImages(sums, width, boards[word:], len(m))
	}
}

func (t *byteTables) addImages(sums []uint64, width int, words []uint64, stride int) {
	for from, to := uint(0), 0; from < uint(len(words)); from, to = from+uint(stride), to+width {
		var b [8]byte // a load for each byte is quicker than a shift and a mask
		binary.LittleEndian.PutUint64(b[:], words[from])
		sums[to] ^= t[0][b[0]] ^ t[1][b[1]] ^ t[2][b[2]] ^ t[3][b[3]] ^
			t[4][b[4]] ^ t[5][b[5]] ^ t[6][b[6]] ^ t[7][b[7]]
	}
}
