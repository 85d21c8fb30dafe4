package toggle

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
)

// lanes is how many packed boards one sweep takes.
const lanes = 64

// packedKeys writes the keys of some packed boards over zeros. The key of a two-colour board is linear in its cells.
// So one sweep finds the keys of 64 boards, one in each bit of a word, and small boards need only tables.
func (c *Classifier) packedKeys(keys, boards []uint64) {
	width, stride := c.classes.width, (len(c.engine.numberOf)+63)/64
	for i, m := range c.keyMaps {
		m.AddImages(keys[i:], width, boards)
	}
	if c.keyMaps != nil || len(boards) == 0 {
		return
	}
	changes := make([]uint64, len(c.engine.cellOf))
	for some := range slices.Chunk(boards, lanes*stride) {
		count := len(some) / stride
		for word := range stride {
			var block [lanes]uint64
			for n := range count {
				block[n] = some[n*stride+word]
			}
			gf2.Transpose(&block)
			for bit, i := range c.engine.numberOf[64*word : min(64*word+64, len(c.engine.numberOf))] {
				if i >= 0 {
					changes[i] = block[bit]
				}
			}
		}
		c.laneKeys(keys[:count*width], changes)
		keys = keys[count*width:]
	}
}

// laneKeys writes the keys of up to 64 changes.
func (c *Classifier) laneKeys(keys, changes []uint64) {
	digits, width := c.engine.sweep.ClassLanes(changes), c.classes.width
	for word := range width {
		var block [lanes]uint64
		copy(block[:], digits[64*word:])
		gf2.Transpose(&block)
		for n := range len(keys) / width {
			keys[n*width+word] = block[n]
		}
	}
}

// tabulateKeys makes the maps from the keys of the boards with one lit cell.
func (c *Classifier) tabulateKeys() {
	cells, width := len(c.engine.numberOf), c.classes.width
	stride := (cells + 63) / 64
	alone, keys := make([]uint64, cells*stride), make([]uint64, cells*width)
	for cell := range cells {
		alone[cell*stride+cell/64] = 1 << (cell % 64)
	}
	c.packedKeys(keys, alone)
	images := make([]uint64, cells)
	for word := range width {
		for cell := range images {
			images[cell] = keys[cell*width+word]
		}
		c.keyMaps = append(c.keyMaps, gf2.NewWordMap(images))
	}
}

// checkPacked reports packed boards that the plan wasn't made for.
func (p *Plan) checkPacked(boards *grid.Packed) error {
	switch {
	case boards == nil:
		return errors.New("no boards were given")
	case p.rules.Colors != 2:
		return fmt.Errorf("packed boards have two colours, and the puzzle has %d", p.rules.Colors)
	case boards.Rows != p.outline.Rows || boards.Cols != p.outline.Cols:
		return fmt.Errorf("the boards are %dx%d, and the puzzle is %dx%d",
			boards.Rows, boards.Cols, p.outline.Rows, p.outline.Cols)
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

func packWord(values []uint8) (word uint64) {
	for i, value := range values {
		word |= uint64(value&1) << (i & 63)
	}
	return word
}

// appendPacked takes a hole for a lit cell, which is harmless because no key depends on it.
func appendPacked(words []uint64, board *grid.Board) []uint64 {
	for cells := range slices.Chunk(board.Cells, 64) {
		words = append(words, packWord(cells))
	}
	return words
}
