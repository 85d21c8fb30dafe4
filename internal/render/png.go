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

// WritePNG draws a picture. Where the board is too large for tiles, it draws the marks alone.
func WritePNG(w io.Writer, p Picture) error {
	side := p.pixelsPerCell()
	if side < minTilePixels {
		return png.Encode(w, p.marksImage(side))
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	margin := side * tileMargin / tileSide
	canvas := filled(p.Board.Cols*side+2*margin, p.Board.Rows*side+2*margin)
	sprites, numbered := map[tile]*image.RGBA{}, p.Numbered()
	for i := range p.Board.Cells {
		t := p.tile(i)
		if sprites[t] == nil {
			if sprites[t], err = drawTile(p.shapes(t, numbered), side, typeface); err != nil {
				return err
			}
		}
		corner := image.Pt(margin+i%p.Board.Cols*side, margin+i/p.Board.Cols*side)
		draw.Draw(canvas, sprites[t].Rect.Add(corner), sprites[t], image.Point{}, draw.Src)
	}
	return png.Encode(w, canvas)
}

func filled(width, height int) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(backgroundColor()), image.Point{}, draw.Src)
	return canvas
}

func drawTile(shapes []shape, side int, typeface *opentype.Font) (*image.RGBA, error) {
	sprite, scale := filled(side, side), float64(side)/tileSide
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
		pen.Dot = fixed.Point26_6{X: fixed.Int26_6(64*s.x*scale) - pen.MeasureString(s.text)/2, Y: fixed.Int26_6(64 * s.baseline() * scale)}
		pen.DrawString(s.text)
	}
	return sprite, nil
}

// coverage says how much of each pixel a round-cornered square covers, by the pixel's distance from its edge.
func (s shape) coverage(side int) *image.Alpha {
	mask, pixel := image.NewAlpha(image.Rect(0, 0, side, side)), tileSide/float64(side)
	// The conversions keep a compiler from fusing the arithmetic, which would differ between CPUs.
	beyond := func(i int, centre float64) float64 {
		return max(0, math.Abs(float64((float64(i)+0.5)*pixel)-centre)-(s.size/2-s.radius))
	}
	for i := range mask.Pix {
		x, y := beyond(i%side, s.x), beyond(i/side, s.y)
		distance := math.Sqrt(float64(x*x)+float64(y*y)) - s.radius
		mask.Pix[i] = uint8(255 * min(1, max(0, 0.5-distance/pixel)))
	}
	return mask
}

// marksImage gives each mark's number the fill of that colour, and leaves holes as background.
// Without marks it draws the board's own colours.
func (p Picture) marksImage(side int) *image.Paletted {
	palette := color.Palette{backgroundColor()}
	for c := range p.Colors {
		palette = append(palette, tileColor(uint8(c)))
	}
	canvas := image.NewPaletted(image.Rect(0, 0, p.Board.Cols*side, p.Board.Rows*side), palette)
	for y := range canvas.Rect.Dy() {
		for x := range canvas.Stride {
			t := p.tile(y/side*p.Board.Cols + x/side)
			if p.Marks == nil && t.color != grid.None {
				t.mark = t.color
			}
			if t.color != grid.None || t.mark > 0 {
				canvas.Pix[y*canvas.Stride+x] = 1 + min(t.mark, uint8(p.Colors-1))
			}
		}
	}
	return canvas
}
