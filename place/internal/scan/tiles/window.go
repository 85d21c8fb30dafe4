package tiles

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// A Window holds the cells of a tile in the one form that the workers take: float64 times a sign,
// and NaN where there is no data. Workers always minimize, so the sign is -1 for a maximum.
type Window struct {
	Cells  image.Rectangle
	Values []float64 // row by row
	// Excess is what the values miss of whole numbers beyond 2^53, which are rounded down.
	// It is empty unless there is such a number.
	Excess []float64
	Whole  bool // as the band is
}

// MaxExcess has the low bits without which any int64 is a float64.
const MaxExcess = 1<<10 - 1

// Index returns where a cell of the grid is in Values and Excess.
func (w *Window) Index(row, col int) int {
	return (row-w.Cells.Min.Y)*w.Cells.Dx() + col - w.Cells.Min.X
}

// Row returns the values in a row of the grid.
func (w *Window) Row(row int) []float64 { return w.Values[w.Index(row, w.Cells.Min.X):][:w.Cells.Dx()] }

// Load sets the window to some cells of a band.
func (w *Window) Load(b *Band, cells image.Rectangle, sign float64) {
	size := cells.Dx() * cells.Dy()
	w.Cells, w.Whole = cells, b.Whole
	w.Values, w.Excess = Resized(w.Values, size), w.Excess[:0]
	top := b.Top
	for i := range b.Pieces {
		piece := &b.Pieces[i]
		for col := cells.Min.X; col < cells.Max.X; {
			source, width := col-b.Left, cells.Max.X-col
			if b.Period > 0 {
				source = (col%b.Period + b.Period) % b.Period
				width = min(width, b.Period-source)
			}
			for row := max(top, cells.Min.Y); row < min(top+piece.Rows, cells.Max.Y); row++ {
				w.loadRun(w.Index(row, col), piece, (row-top)*piece.Cols+source, width, sign)
			}
			col += width
		}
		top += piece.Rows
	}
}

// loadRun sets count values, from an index on, to the costs from another index on.
func (w *Window) loadRun(index int, costs *grid.Costs, from, count int, sign float64) {
	switch values := w.Values[index:][:count]; {
	case costs.Int32 != nil:
		loadInt32(values, costs.Int32[from:][:count], sign, costs.Cols)
	case costs.Int64 != nil:
		w.loadInt64(index, costs.Int64[from:][:count], int64(sign))
	case costs.Float32 != nil:
		loadFloat32(values, costs.Float32[from:][:count], sign, costs.Cols)
	default:
		loadFloat64(values, costs.Float64[from:][:count], sign, costs.Cols)
	}
}

func (w *Window) loadInt64(index int, costs []int64, sign int64) {
	for i, cost := range costs {
		switch value := cost * sign; {
		case cost == grid.NoData64:
			w.Values[index+i] = math.NaN()
		case -1<<53 <= value && value <= 1<<53 || value&MaxExcess == 0:
			w.Values[index+i] = float64(value)
		default:
			w.Excess = append(w.Excess, make([]float64, len(w.Values)-len(w.Excess))...)
			w.Values[index+i], w.Excess[index+i] = float64(value&^MaxExcess), float64(value&MaxExcess)
		}
	}
}

// SiteCells are the cells around the anchor of one site.
type SiteCells struct {
	Values, Excess []float64 // as in a Window
	Anchor, Stride int       // the index of the anchor, and the step from one row to the next
}

// Around returns the cells around an anchor.
func (w *Window) Around(anchor image.Point) SiteCells {
	return SiteCells{w.Values, w.Excess, w.Index(anchor.Y, anchor.X), w.Cells.Dx()}
}

// Index returns where the first cell of a run is in Values and Excess.
func (c SiteCells) Index(run Run) int { return c.Anchor + run.Row*c.Stride + run.From }

// Below returns the values below a run.
func (c SiteCells) Below(run Run) []float64 { return c.Values[c.Index(run):][:run.To-run.From] }

// ExactSum returns the sum below a shape whose weights are whole amounts, or NaN if a cell has no data.
func (c SiteCells) ExactSum(shape *Shape, adder *exact.Adder, whole bool) exact.Sum {
	for _, run := range shape.Runs {
		adder.AddAll(c.Below(run), run.Weight)
		if len(c.Excess) > 0 {
			adder.AddAll(c.Excess[c.Index(run):][:run.To-run.From], run.Weight)
		}
	}
	return adder.Take(whole)
}
