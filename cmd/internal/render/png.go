package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/gridstamp/gridstamp/grid"
)

// minTilePixels is the smallest tile on which a mark can be seen.
const minTilePixels = 10

// writePNG draws a picture. Where the board is too large for tiles, it draws the marks alone.
func writePNG(w io.Writer, p Picture, _ string) error {
	side := p.pixelsPerCell()
	if side < minTilePixels {
		return png.Encode(w, p.marksImage(side))
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	margin := side * tileMargin / tileSide
	width, height := p.extent()
	canvas := image.NewRGBA(image.Rect(0, 0, width*side/tileSide+2*margin, height*side/tileSide+2*margin))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(backgroundColor()), image.Point{}, draw.Src)
	inFont := func(r rune) bool {
		glyph, _ := typeface.GlyphIndex(nil, r)
		return glyph != 0
	}
	sprites, numbered := map[tile]*image.RGBA{}, p.Numbered()
	for i := range p.Board.Cells {
		t := p.tile(i)
		if sprites[t] == nil {
			sprites[t], err = drawTile(p.shapes(t, numbered, inFont), side, typeface)
		}
		if err != nil {
			return err
		}
		x, y := p.corner(i)
		corner := image.Pt(margin+x*side/tileSide, margin+y*side/tileSide)
		draw.Draw(canvas, sprites[t].Rect.Add(corner), sprites[t], image.Point{}, draw.Over)
	}
	return png.Encode(w, canvas)
}

func drawTile(shapes []shape, side int, typeface *opentype.Font) (*image.RGBA, error) {
	sprite, scale := image.NewRGBA(image.Rect(0, 0, side, side)), float64(side)/tileSide
	for _, s := range shapes {
		ink := image.NewUniform(s.fill)
		if s.text == "" {
			draw.DrawMask(sprite, sprite.Rect, ink, image.Point{}, s.coverage(side), image.Point{}, draw.Over)
			continue
		}
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: s.size * scale, DPI: 72})
		if err != nil {
			return nil, err
		}
		pen := font.Drawer{Dst: sprite, Src: ink, Face: face}
		pen.Dot.X = fixed.Int26_6(64*s.x*scale) - pen.MeasureString(s.text)/2
		pen.Dot.Y = fixed.Int26_6(64 * s.baseline() * scale)
		pen.DrawString(s.text)
	}
	return sprite, nil
}

// coverage says how much of each pixel a shape covers, by the pixel's distance from its edge.
// The conversions keep a compiler from fusing the arithmetic, which would differ between CPUs.
func (s shape) coverage(side int) *image.Alpha {
	mask, pixel := image.NewAlpha(image.Rect(0, 0, side, side)), tileSide/float64(side)
	offset := func(i int, centre float64) float64 { return math.Abs(float64((float64(i)+0.5)*pixel) - centre) }
	for i := range mask.Pix {
		distance := s.distance(offset(i%side, s.x), offset(i/side, s.y))
		mask.Pix[i] = uint8(255 * min(1, max(0, 0.5-distance/pixel)))
	}
	return mask
}

// distance returns how far outside the shape a point is that lies to the right of its centre and below.
func (s shape) distance(x, y float64) float64 {
	if s.hexagon {
		return max(x, x/2+float64(y*cos30)) - float64(s.size/2*cos30)
	}
	x, y = max(0, x-(s.size/2-s.radius)), max(0, y-(s.size/2-s.radius))
	return math.Sqrt(float64(x*x)+float64(y*y)) - s.radius
}

// marksImage gives each mark's number the fill of that colour, and leaves holes as background.
// Without marks it draws the board's own colours.
func (p Picture) marksImage(side int) *image.Paletted {
	palette := color.Palette{backgroundColor()}
	for c := range p.Colors {
		palette = append(palette, tileColor(uint8(c)))
	}
	canvas := image.NewPaletted(image.Rect(0, 0, (p.halfCells()*side+1)/2, p.Board.Rows*side), palette)
	for y := range canvas.Rect.Dy() {
		start := y*canvas.Stride + p.indent(y/side)*side/2
		for x := range p.rowLength(y/side) * side {
			t := p.tile(y/side*p.Board.Cols + x/side)
			if p.Marks == nil && t.color != grid.None {
				t.mark = t.color
			}
			if t.color != grid.None || t.mark > 0 {
				canvas.Pix[start+x] = 1 + min(t.mark, uint8(p.Colors-1))
			}
		}
	}
	return canvas
}
