package render

import (
	"image/color"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
)

// A tile is drawn from a few shapes, so that PNG and SVG look alike.
// Lengths are in hundredths of a cell's side.
const (
	tileSide   = 100
	tileMargin = 20 // around the board
)

func backgroundColor() color.RGBA { return rgb(0x14171f) }

// Hexagons stand on a corner, and their rows reach into each other.
const hexPitchAcross, hexPitchDown = 90, 78

const cos30 = 0.8660254037844386

// A shape is a square with round corners, a hexagon or a text, centred on (x, y).
type shape struct {
	x, y    float64
	size    float64 // the side of the square, the height of the hexagon, or the font's em
	radius  float64
	hexagon bool
	text    string
	fill    color.RGBA
}

// corner returns where a cell's tile starts.
func (p Picture) corner(i int) (x, y int) {
	row, col := i/p.Board.Cols, i%p.Board.Cols
	if p.Indents == nil {
		return col * tileSide, row * tileSide
	}
	return (p.Indents[row] + 2*col) * hexPitchAcross / 2, row * hexPitchDown
}

// extent returns the size of all the tiles together.
func (p Picture) extent() (width, height int) {
	if p.Indents == nil {
		return p.Board.Cols * tileSide, p.Board.Rows * tileSide
	}
	return (p.halfCells()-2)*hexPitchAcross/2 + tileSide, (p.Board.Rows-1)*hexPitchDown + tileSide
}

// shapes lists what makes up a tile, from the bottom up. CanShow says whether the font has a symbol.
func (p Picture) shapes(t tile, numbered bool, canShow func(rune) bool) (shapes []shape) {
	fill, ink := backgroundColor(), inkColor(t.color)
	if t.color != grid.None {
		fill, shapes = tileColor(t.color), p.faceShapes(t, canShow)
	}
	if t.mark == 0 {
		return shapes
	}
	mark := shape{x: 50, y: 50, size: 36, fill: ink}
	if numbered {
		mark.size = 52
	}
	if p.Indents != nil && numbered { // which leaves the top corner to the colour's name
		mark.y, mark.size = 58, 46
	}
	mark.radius = mark.size / 2
	if p.Proof {
		mark.fill, mark.radius, fill = alarmColor(), 5, rgb(0xffffff)
	}
	shapes = append(shapes, mark)
	if label := strconv.Itoa(p.times(t.mark)); numbered {
		shapes = append(shapes, shape{x: 50, y: mark.y, size: 42 - 6*float64(len(label)), text: label, fill: fill})
	}
	return shapes
}

func alarmColor() color.RGBA { return rgb(0xd7263d) }

// faceShapes is the part of a tile that lies below its mark.
func (p Picture) faceShapes(t tile, canShow func(rune) bool) (shapes []shape) {
	face, ink := shape{x: 50, y: 50, size: 92, radius: 14, fill: tileColor(t.color)}, inkColor(t.color)
	label := shape{y: 20, size: 22, text: strconv.Itoa(int(t.color)), fill: ink}
	hasSymbols := p.Symbols != nil && !slices.ContainsFunc(p.Symbols, func(r rune) bool { return !canShow(r) })
	if hasSymbols {
		label.text = string(p.Symbols[t.color])
	}
	label.x = 12 + 6*float64(utf8.RuneCountInString(label.text))
	lock := shape{x: 80, y: 20, size: 30, text: "×", fill: ink}
	if p.Indents != nil {
		face.hexagon, face.size = true, 96
		label.x, lock.x, lock.y = 50, 78, 50
	}
	if t.wrong {
		ring := face
		ring.fill = alarmColor()
		shapes = append(shapes, ring)
		face.size, face.radius = face.size-18, 7
	}
	shapes = append(shapes, face)
	if p.Colors > 2 || hasSymbols {
		shapes = append(shapes, label)
	}
	if t.locked {
		shapes = append(shapes, lock)
	}
	return shapes
}

// baseline returns where a text stands so that its digits are centred on y.
func (s shape) baseline() float64 { return s.y + float64(0.36*s.size) }

// pixelsPerCell keeps a picture near 1,600 pixels a side, without making a small board's tiles huge.
func (p Picture) pixelsPerCell() int { return max(1, min(72, 1600/max(p.Board.Rows, p.halfCells()/2))) }
