package render

import (
	"image/color"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
)

// A tile is drawn from a few shapes, so that PNG and SVG look alike.
// Lengths are in hundredths of a cell's side.
const (
	tileSide   = 100
	tileMargin = 20 // around the board
)

func backgroundColor() color.RGBA { return rgb(0x14171f) }

// A shape is a square with round corners, or a text, centred on (x, y).
type shape struct {
	x, y   float64
	size   float64 // the side of the square, or of the font's em
	radius float64
	text   string
	fill   color.RGBA
}

// shapes lists what makes up a tile, from the bottom up.
func (p Picture) shapes(t tile, numbered bool) (shapes []shape) {
	fill, ink := backgroundColor(), inkColor(t.color)
	if t.color != grid.None {
		fill = tileColor(t.color)
		shapes = append(shapes, shape{x: 50, y: 50, size: 92, radius: 14, fill: fill})
		if p.Colors > 2 {
			label := strconv.Itoa(int(t.color))
			shapes = append(shapes, shape{x: 12 + 6*float64(len(label)), y: 20, size: 22, text: label, fill: ink})
		}
		if t.locked {
			shapes = append(shapes, shape{x: 80, y: 20, size: 30, text: "×", fill: ink})
		}
	}
	if t.mark == 0 {
		return shapes
	}
	mark := shape{x: 50, y: 50, size: 36, fill: ink}
	if numbered {
		mark.size = 52
	}
	if mark.radius = mark.size / 2; p.Proof {
		mark.fill, mark.radius, fill = rgb(0xd7263d), 5, rgb(0xffffff)
	}
	shapes = append(shapes, mark)
	if label := strconv.Itoa(int(t.mark)); numbered {
		shapes = append(shapes, shape{x: 50, y: 50, size: 42 - 6*float64(len(label)), text: label, fill: fill})
	}
	return shapes
}

// baseline returns where a text stands so that its digits are centred on y.
func (s shape) baseline() float64 { return s.y + float64(0.36*s.size) }

// pixelsPerCell keeps a picture near 1,600 pixels a side, without making a small board's tiles huge.
func (p Picture) pixelsPerCell() int { return max(1, min(72, 1600/max(p.Board.Rows, p.Board.Cols))) }
