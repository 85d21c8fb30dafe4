package toggle

import (
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
)

// A wordMap is a linear map from a packed two-colour board to one word. It has a table
// for each byte of the board, so that it takes one look-up for eight cells.
type wordMap [][4][256]uint64

// newWordMap tabulates the map that takes each cell alone to its image.
func newWordMap(images []uint64) wordMap {
	m := make(wordMap, (len(images)+31)/32)
	for cell, image := range images {
		table, bit := &m[cell/32][cell/8%4], 1<<(cell%8)
		for lower := range bit {
			table[bit|lower] = table[lower] ^ image
		}
	}
	return m
}

// addImages adds the image of each packed board to one word of sums in every width.
// It takes 32 cells of all boards at a time, so that their tables stay in the cache.
func (m wordMap) addImages(sums []uint64, width int, boards []uint64) {
	stride := (len(m) + 1) / 2
	for half := range m {
		t, shift := &m[half], half%2*32
		for from, to := half/2, 0; from < len(boards); from, to = from+stride, to+width {
			w := uint32(boards[from] >> (shift & 63))
			sums[to] ^= t[0][uint8(w)] ^ t[1][uint8(w>>8)] ^ t[2][uint8(w>>16)] ^ t[3][w>>24]
		}
	}
}

// checkPacked reports packed boards that the plan wasn't made for.
func (p *Plan) checkPacked(boards *grid.Packed) error {
	switch {
	case p.rules.Colors != 2:
		return fmt.Errorf("packed boards have two colours, and the puzzle has %d", p.rules.Colors)
	case boards.Rows != p.outline.Rows || boards.Cols != p.outline.Cols:
		return fmt.Errorf("the boards are %dx%d, and the puzzle is %dx%d", boards.Rows, boards.Cols, p.outline.Rows, p.outline.Cols)
	case len(boards.Words)%boards.Stride() != 0:
		return fmt.Errorf("%d words don't make whole boards of %d", len(boards.Words), boards.Stride())
	}
	return nil
}

// unpack returns board n with the plan's holes.
func (p *Plan) unpack(boards *grid.Packed, n int) *grid.Board {
	board, words := p.outline.Clone(), boards.Words[n*boards.Stride():]
	for i, color := range board.Cells {
		if color != grid.None {
			board.Cells[i] = uint8(words[i/64] >> (i % 64) & 1)
		}
	}
	return board
}
