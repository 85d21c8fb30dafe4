package toggle

import (
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
)

// A wordMap is a linear map from a packed two-colour board to one word. It has a table
// for each byte of the board, so that it takes one look-up for eight cells.
type wordMap [][256]uint64

// newWordMap tabulates the map that takes each cell alone to its image.
func newWordMap(images []uint64) wordMap {
	m := make(wordMap, (len(images)+7)/8)
	for cell, image := range images {
		table, bit := &m[cell/8], 1<<(cell%8)
		for lower := range bit {
			table[bit|lower] = table[lower] ^ image
		}
	}
	return m
}

func (m wordMap) of(board []uint64) (image uint64) {
	for ; len(m) >= 8; m, board = m[8:], board[1:] {
		w := board[0]
		image ^= m[0][uint8(w)] ^ m[1][uint8(w>>8)] ^ m[2][uint8(w>>16)] ^ m[3][uint8(w>>24)] ^
			m[4][uint8(w>>32)] ^ m[5][uint8(w>>40)] ^ m[6][uint8(w>>48)] ^ m[7][uint8(w>>56)]
	}
	for i := range m {
		image ^= m[i][uint8(board[0]>>(8*i&63))]
	}
	return image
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
