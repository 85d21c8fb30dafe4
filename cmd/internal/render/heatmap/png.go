// Package heatmap draws a grid of costs with its sites. It stands apart from package overview for its font's size.
package heatmap

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/place"
)

// The layout, in pixels.
const (
	margin      = 24
	textSize    = 15
	lineHeight  = 26
	swatch      = 18
	legendWidth = 150
	barHeight   = 240
	maxZoom     = 96 // pixels a cell
	minMark     = 12 // a smaller site is drawn as a square of this side, or it would not be found
)

// Past these counts, more outlines or numbers would only hide the map.
const (
	maxOutlined = 10_000
	maxNumbered = 50
)

var (
	paper   = color.RGBA{0xff, 0xff, 0xff, 255}
	ink     = color.RGBA{0x14, 0x17, 0x1f, 255}
	noData  = color.RGBA{0xd9, 0xdb, 0xe0, 255}
	outline = color.RGBA{0xe8, 0x1e, 0x3c, 255}
)

// A canvas is a picture in the making.
type canvas struct {
	*image.RGBA
	face       font.Face
	area       image.Rectangle // of the map
	zoom, step int             // a cell takes zoom/step pixels
}

// WritePNG draws the grid under a title, with a legend, and the sites outlined and numbered.
func WritePNG(w io.Writer, o *overview.Overview, title string, results ...*place.Result) error {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	c := &canvas{step: o.Step}
	c.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: textSize, DPI: 72})
	if err != nil {
		return err
	}
	width, height := o.Size()
	c.zoom = min(maxZoom, max(1, overview.MapSide/max(1, width, height)))
	c.area = image.Rect(0, 0, width*c.zoom, height*c.zoom).Add(image.Pt(margin, margin+lineHeight))
	c.RGBA = image.NewRGBA(image.Rect(0, 0,
		max(c.area.Max.X+margin+legendWidth, margin+c.textWidth(title))+margin,
		c.area.Min.Y+max(c.area.Dy(), barHeight+4*lineHeight)+margin))
	c.fill(c.Rect, paper)
	c.text(image.Pt(margin, margin+textSize/3), title, ink)

	values := o.Values()
	scale := overview.NewScale(values)
	c.drawPixels(values, width, scale)
	c.drawLegend(scale)
	c.drawSites(results)
	return png.Encode(w, c.RGBA)
}

func (c *canvas) fill(area image.Rectangle, fill color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(fill), image.Point{}, draw.Src)
}

func (c *canvas) textWidth(text string) int { return font.MeasureString(c.face, text).Ceil() }

// text writes from a point on, which lies halfway up the capitals.
func (c *canvas) text(at image.Point, text string, fill color.RGBA) {
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(fill), Face: c.face, Dot: fixed.P(at.X, at.Y+textSize*3/8)}
	pen.DrawString(text)
}

// drawPixels also writes each value, where all have room.
func (c *canvas) drawPixels(values []float64, width int, scale overview.Scale) {
	digits := Digits(scale.Low, scale.High)
	written := !slices.ContainsFunc(values, func(value float64) bool {
		return c.zoom < 3*textSize || c.textWidth(Rounded(value, digits)) > c.zoom-8
	})
	for i, value := range values {
		box := image.Rect(0, 0, c.zoom, c.zoom).Add(image.Pt(i%width, i/width).Mul(c.zoom)).Add(c.area.Min)
		if math.IsNaN(value) {
			c.fill(box, noData)
			continue
		}
		share := scale.Share(value)
		c.fill(box, overview.Color(share))
		if written {
			text, pen := Rounded(value, digits), paper
			if share > 0.55 {
				pen = ink
			}
			c.text(box.Min.Add(image.Pt(c.zoom-c.textWidth(text), c.zoom).Div(2)), text, pen)
		}
	}
}

func (c *canvas) drawLegend(scale overview.Scale) {
	const ticks = 4
	corner := image.Pt(c.area.Max.X+margin, c.area.Min.Y)
	label := func(y int, text string) { c.text(corner.Add(image.Pt(swatch+8, y)), text, ink) }
	c.text(corner.Add(image.Pt(0, textSize/2)), "cost per cell", ink)
	corner.Y += lineHeight + textSize/3
	for y := range barHeight {
		c.fill(image.Rect(0, y, swatch, y+1).Add(corner), overview.Color(1-float64(y)/barHeight))
	}
	digits := Digits(scale.Low, scale.High)
	for tick := range ticks + 1 {
		share := float64(tick) / ticks
		text := Rounded(float64(scale.Low*(1-share))+float64(scale.High*share), digits)
		if tick == 0 && scale.Below {
			text = "≤ " + text
		} else if tick == ticks && scale.Above {
			text = "≥ " + text
		}
		if scale.Low < scale.High || tick == ticks/2 {
			label(barHeight-tick*barHeight/ticks, text)
		}
	}
	corner.Y += barHeight + swatch
	box := image.Rect(0, 0, swatch, swatch)
	c.fill(box.Add(corner), noData)
	label(swatch/2, "no data")
	corner.Y += lineHeight
	c.fill(box.Add(corner), outline)
	c.fill(box.Inset(2).Add(corner), paper)
	label(swatch/2, "placement")
}

// Digits returns how many significant digits tell apart the values from low to high.
func Digits(low, high float64) int {
	if !(low < high) {
		return 6
	}
	size := max(math.Abs(low), math.Abs(high))
	return 3 + int(min(12, max(0, math.Log10(size/(high-low))+1)))
}

// Rounded writes a number to some significant digits, and more where its whole part has more.
func Rounded(value float64, digits int) string {
	switch size := math.Abs(value); {
	case size >= 1e15 || size < 1e-4:
		return strconv.FormatFloat(value, 'g', digits, 64)
	case size >= math.Pow10(digits-1):
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// pixel returns where the top left corner of a cell lies.
func (c *canvas) pixel(cell image.Point) image.Point {
	return cell.Mul(c.zoom).Div(c.step).Add(c.area.Min)
}

func (c *canvas) drawSites(results []*place.Result) {
	var edges []image.Rectangle
	var corners []image.Point // one at the top of each site
	outlines := map[*place.Shape][]place.Polygon{}
	for _, result := range results {
		for _, p := range result.Placements[:min(len(result.Placements), maxOutlined-len(corners))] {
			if outlines[p.Shape()] == nil {
				outlines[p.Shape()] = p.Shape().Outline()
			}
			var rings [][]image.Point
			for _, shown := range result.Appearances(p) {
				rings = append(rings, c.ringsOf(shown, outlines[p.Shape()])...)
			}
			for _, ring := range rings {
				edges = appendEdges(edges, ring)
			}
			corners = append(corners, slices.MinFunc(rings[0], func(a, b image.Point) int {
				return cmp.Or(a.Y-b.Y, a.X-b.X)
			}))
		}
	}
	if len(results) > 0 && results[0].Period > 0 {
		for i, edge := range edges {
			edges[i].Min.X = max(c.area.Min.X, min(edge.Min.X, c.area.Max.X))
			edges[i].Max.X = max(c.area.Min.X, min(edge.Max.X, c.area.Max.X))
		}
	}
	// A pale rim keeps the line visible on any colour.
	for _, edge := range edges {
		c.fill(edge.Inset(-2), paper)
	}
	for _, edge := range edges {
		c.fill(edge.Inset(-1), outline)
	}
	if len(corners) > 1 && len(results) == 1 {
		c.drawNumbers(corners[:min(len(corners), maxNumbered)])
	}
}

// ringsOf returns a site's outline in pixels, or a square around one that is too small to be seen.
func (c *canvas) ringsOf(p place.Placement, outline []place.Polygon) (rings [][]image.Point) {
	cells := p.Shape().Box.Add(image.Pt(p.Col, p.Row))
	box := image.Rectangle{c.pixel(cells.Min), c.pixel(cells.Max)}
	if side := max(box.Dx(), box.Dy()); side < minMark {
		box = box.Inset((side - minMark) / 2)
		return [][]image.Point{{box.Min, {box.Min.X, box.Max.Y}, box.Max, {box.Max.X, box.Min.Y}}}
	}
	scaled := func(cells float64) int { return int(math.Floor(cells * float64(c.zoom) / float64(c.step))) }
	for _, ring := range slices.Concat(outline...) {
		points := make([]image.Point, len(ring))
		for i, corner := range ring {
			points[i] = image.Pt(scaled(corner[0]+float64(p.Col)), scaled(corner[1]+float64(p.Row))).Add(c.area.Min)
		}
		rings = append(rings, points)
	}
	return rings
}

// appendEdges appends a ring's sides, as rectangles without width. One that slants becomes a row of points.
func appendEdges(edges []image.Rectangle, ring []image.Point) []image.Rectangle {
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		side := image.Rectangle{from, to}.Canon()
		if side.Empty() {
			edges = append(edges, side)
			continue
		}
		for step, steps := 0, max(side.Dx(), side.Dy()); step <= steps; step++ {
			at := from.Add(to.Sub(from).Mul(step).Div(steps))
			edges = append(edges, image.Rectangle{at, at})
		}
	}
	return edges
}

// drawNumbers sets each site's rank at its corner, inside if a cell has room, unless a better one's is in the way.
func (c *canvas) drawNumbers(corners []image.Point) {
	var taken []image.Rectangle
	for i, corner := range corners {
		number := strconv.Itoa(i + 1)
		tag := image.Rect(0, 0, c.textWidth(number)+6, swatch).Add(corner)
		if c.zoom < 2*swatch {
			tag = tag.Sub(image.Pt(1, swatch))
		}
		if !slices.ContainsFunc(taken, tag.Overlaps) {
			taken = append(taken, tag)
			c.fill(tag, outline)
			c.text(tag.Min.Add(image.Pt(3, swatch/2)), number, paper)
		}
	}
}
