package render

import (
	"image/color"
	"math"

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
}

// A tile is all that decides how one cell looks.
type tile struct {
	color, mark uint8
	locked      bool
}

func (p Picture) tile(i int) tile {
	t := tile{color: p.Board.Cells[i], locked: p.Locked != nil && p.Locked.Cells[i] == 1}
	if p.Marks != nil {
		t.mark = p.Marks[i]
	}
	return t
}

// Numbered reports whether a mark has to show its number, because not all are 1.
func (p Picture) Numbered() bool {
	for _, mark := range p.Marks {
		if mark > 1 {
			return true
		}
	}
	return false
}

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
