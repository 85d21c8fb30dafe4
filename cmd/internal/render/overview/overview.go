// Package overview shrinks a streamed grid of costs to the size of a picture, and gives its costs colours.
package overview

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/intmath"
)

// MapSide is the most pixels along a side of the map in a picture.
const MapSide = 1200

// An Overview is a grid at a size that can be looked at. Each of its pixels stands for Step×Step cells.
type Overview struct {
	Rows, Cols int // of the grid
	Step       int

	maxSide int
	window  image.Rectangle // empty for the whole grid
	pixels  []pixel
}

// A pixel sums its cells, shrunk so that no sum overflows.
type pixel struct{ sum, cells float64 }

const shrink = 0x1p-64

// New returns an empty Overview of at most maxSide pixels a side. The number of rows may be 0 for unknown.
func New(rows, maxSide int) *Overview {
	return &Overview{maxSide: maxSide, Step: max(1, intmath.CeilDiv(rows, maxSide))}
}

// NewWindow returns an empty Overview of a part of a grid. Its first band starts at the window's top.
func NewWindow(window image.Rectangle, maxSide int) *Overview {
	o := New(window.Dy(), maxSide)
	o.window = window
	return o
}

// IsFull reports whether a window has all its rows.
func (o *Overview) IsFull() bool { return !o.window.Empty() && o.Rows == o.window.Dy() }

// Size returns the size in pixels.
func (o *Overview) Size() (width, height int) {
	return intmath.CeilDiv(o.Cols, o.Step), intmath.CeilDiv(o.Rows, o.Step)
}

// Add takes the next rows of the grid.
func (o *Overview) Add(band *grid.Costs) {
	if o.Rows == 0 {
		o.Cols = band.Cols
		if !o.window.Empty() {
			o.Cols = max(0, min(o.window.Max.X, band.Cols)-o.window.Min.X)
		}
		o.Step = max(o.Step, intmath.CeilDiv(o.Cols, o.maxSide))
	}
	for row := 0; row < band.Rows && !o.IsFull(); row++ {
		o.addRow(band, row)
	}
}

func (o *Overview) addRow(band *grid.Costs, row int) {
	if o.Rows == o.maxSide*o.Step {
		o.halve()
	}
	width, _ := o.Size()
	if o.Rows%o.Step == 0 {
		o.pixels = append(o.pixels, make([]pixel, width)...)
	}
	o.Rows++
	line := o.pixels[len(o.pixels)-width:]
	for x := range line {
		p := line[x]
		for col := x * o.Step; col < min((x+1)*o.Step, o.Cols); col++ {
			if cost := band.At(row, o.window.Min.X+col); !math.IsNaN(cost) {
				p = pixel{p.sum + float64(cost*shrink), p.cells + 1}
			}
		}
		line[x] = p
	}
}

// halve joins the pixels two by two.
func (o *Overview) halve() {
	old := o.pixels
	oldWidth, _ := o.Size()
	o.Step *= 2
	width, height := o.Size()
	o.pixels = make([]pixel, width*height)
	for i, p := range old {
		joined := &o.pixels[i/oldWidth/2*width+i%oldWidth/2]
		*joined = pixel{joined.sum + p.sum, joined.cells + p.cells}
	}
}

// Values returns the mean cost under each pixel, row by row. It is NaN where no cell has data.
func (o *Overview) Values() []float64 {
	values := make([]float64, len(o.pixels))
	for i, p := range o.pixels {
		values[i] = p.sum / p.cells / shrink
	}
	return values
}

// A Scale maps the costs from Low to High to colours.
type Scale struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Below and Above say that some values lie beyond that end.
	Below bool `json:"below"`
	Above bool `json:"above"`
}

// NewScale spans the values, but for outliers such as walls, which would leave all else one colour.
func NewScale(values []float64) Scale {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(sorted) == 0 {
		return Scale{}
	}
	slices.Sort(sorted)
	// Walls may be many, so first cut at any leap that dwarfs the spread of the values before it.
	const leap = 1e3
	kept := sorted
	for i := len(kept) / 10; i+1 < len(kept); i++ {
		if spread := kept[i] - kept[0]; spread > 0 && kept[i+1]-kept[i] > leap*spread {
			kept = kept[:i+1]
		}
	}
	low, high := kept[len(kept)/50], kept[len(kept)-1-len(kept)/50]
	// The tails stay where they are no longer than the rest.
	if least, most := kept[0], kept[len(kept)-1]; low == high || most-least <= 2*(high-low) {
		low, high = least, most
	}
	return Scale{low, high, sorted[0] < low, sorted[len(sorted)-1] > high}
}

// ramp has the colours of the scale at even steps from Low to High.
// They grow lighter all the way, so they also read in grey and to colour-blind eyes.
var ramp = [...]color.RGBA{
	{0x3b, 0x0f, 0x5c, 255}, {0x41, 0x45, 0x8a, 255}, {0x2a, 0x78, 0x8e, 255},
	{0x24, 0xa8, 0x84, 255}, {0x7c, 0xd0, 0x52, 255}, {0xfa, 0xe6, 0x2a, 255},
}

// Share returns where a value lies on the scale, from 0 to 1.
func (s Scale) Share(value float64) float64 {
	if s.High == s.Low {
		return 0.5
	}
	return min(1, max(0, (value/2-s.Low/2)/(s.High/2-s.Low/2)))
}

// Color returns the colour at a share of the scale.
func Color(share float64) color.RGBA {
	at := int(share * 256 * float64(len(ramp)-1))
	from, to, part := ramp[at/256], ramp[min(at/256+1, len(ramp)-1)], at%256
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(256-part) + int(b)*part) / 256) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}
