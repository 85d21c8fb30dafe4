package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// A Picture is a board with some of its cells marked: the presses of a
// solution, or the weights of a certificate.
type Picture struct {
	Board  *grid.Board
	Colors int
	// Locked, if set, is lit where no move is anchored.
	Locked *grid.Board
	// Marks, if set, holds a number for each cell, 0 where it is unmarked.
	Marks []uint8
	// Proof says that the marks are a certificate's.
	Proof bool
	// Symbols, if set, holds the character of each colour in text.
	Symbols []rune
	// Indents, if set, makes the cells hexagons, and shifts each row by so many half cells.
	Indents []int
	// Signed shows a mark above half the colours as presses backwards.
	Signed bool
	// Wrong, if set, is true for each cell that the marked presses leave wrong.
	Wrong []bool
}

// A tile is all that decides how one cell looks.
type tile struct {
	color, mark   uint8
	locked, wrong bool
}

func (p Picture) tile(i int) tile {
	t := tile{color: p.Board.Cells[i], locked: p.Locked != nil && p.Locked.Cells[i] == 1}
	if p.Marks != nil {
		t.mark = p.Marks[i]
	}
	t.wrong = p.Wrong != nil && p.Wrong[i]
	return t
}

// times returns the number that a mark stands for.
func (p Picture) times(mark uint8) int {
	if p.Signed && 2*int(mark) > p.Colors {
		return int(mark) - p.Colors
	}
	return int(mark)
}

func (p Picture) indent(row int) int {
	if p.Indents == nil {
		return 0
	}
	return p.Indents[row]
}

// halfCells returns the width of the picture.
func (p Picture) halfCells() (width int) {
	if p.Indents == nil {
		return 2 * p.Board.Cols
	}
	for row, indent := range p.Indents {
		width = max(width, indent+2*p.rowLength(row))
	}
	return max(width, 2)
}

// rowLength counts a row's cells, but for the holes that pad a row of hexagons.
func (p Picture) rowLength(row int) int {
	length := p.Board.Cols
	for p.Indents != nil && length > 0 && p.Board.At(row, length-1) == grid.None {
		length--
	}
	return length
}

// Numbered reports whether a mark has to show its number, because not all are 1.
func (p Picture) Numbered() bool { return len(p.Marks) > 0 && slices.Max(p.Marks) > 1 }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// tileColor returns the fill of a colour: dark for off, amber for 1, and then hues that
// stay apart for colour-blind eyes (Okabe and Ito's). The rest step round the colour wheel.
func tileColor(c uint8) color.RGBA {
	first := [...]uint32{0x39414f, 0xffc83d, 0x56b4e9, 0x00b386, 0xe8712b, 0xcc79a7, 0xf0f0a0, 0x8c9eff}
	if int(c) < len(first) {
		return rgb(first[c])
	}
	const goldenAngle = 2.39996
	channel := func(third float64) uint8 {
		return uint8(175 + 70*math.Cos(float64(c)*goldenAngle+third*2*math.Pi/3))
	}
	return color.RGBA{channel(0), channel(1), channel(2), 255}
}

// inkColor returns a colour that can be read on a tile.
func inkColor(c uint8) color.RGBA {
	if c == 0 || c == grid.None {
		return rgb(0xf4f6fa)
	}
	return rgb(0x14171f)
}
