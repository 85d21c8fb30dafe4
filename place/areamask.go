package place

import (
	"context"
	"image"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/coverage"
)

// maskRows is how many rows of a mask are made at once. Each time takes a pass over all the vertices.
const maskRows = 1024

// Within returns the costs with data only in the cells that the areas' polygons, taken together, cover wholly.
// The georef may be nil.
func Within(costs grid.CostSource, georef *grid.Georef, areas ...Area) (grid.CostSource, error) {
	return Scored(context.Background(), costs, Options{Georef: georef, Within: append([]Area{}, areas...)}, 0)
}

// Outside returns the costs with no data in each cell that a polygon of the areas overlaps, or that a line
// or a point touches, if only at its border. The georef may be nil.
func Outside(costs grid.CostSource, georef *grid.Georef, areas ...Area) (grid.CostSource, error) {
	return Scored(context.Background(), costs, Options{Georef: georef, Exclude: []Layer{{Shapes: areas}}}, 0)
}

// A mask lists, for each row of a window, the runs of cells to drop. They may overlap.
type mask [][]coverage.Run

// apply drops the cells of a piece that starts at the mask's first row and at some column. It returns the rows below.
func (m mask) apply(piece *grid.Costs, left int) mask {
	for row, runs := range m[:piece.Rows] {
		start := row * piece.Cols
		for _, run := range runs {
			dropCells(piece, start+run.From-left, start+min(run.To-left, piece.Cols))
		}
	}
	return m[piece.Rows:]
}

// uncovered is the mask of the cells that the polygons don't cover wholly.
func (r region) uncovered(window image.Rectangle) mask { return r.covered(window).inverse(window) }

// untouched is the mask of the cells that the polygons don't overlap.
func (r region) untouched(window image.Rectangle) mask {
	return r.withShare(window, negligibleShare).inverse(window)
}

// covered is the mask of the cells that the polygons cover wholly.
func (r region) covered(window image.Rectangle) mask { return r.withShare(window, 1-negligibleShare) }

// reached is the mask of the cells that the polygons overlap or the lines touch.
func (r region) reached(window image.Rectangle) mask {
	dropped := r.withShare(window, negligibleShare)
	for row, runs := range coverage.Touched(r.lines, window) {
		dropped[row-window.Min.Y] = append(dropped[row-window.Min.Y], runs...)
	}
	return dropped
}

// withShare is the mask of the cells of which the polygons cover at least some share. Its runs are in order.
func (r region) withShare(window image.Rectangle, least float64) mask {
	m := make(mask, window.Dy())
	for row, runs := range coverage.Shares(r.polygons, window) {
		joined := &m[row-window.Min.Y]
		for _, run := range runs {
			switch last := len(*joined) - 1; {
			case run.Share < least:
			case last >= 0 && (*joined)[last].To == run.From:
				(*joined)[last].To = run.To
			default:
				*joined = append(*joined, run)
			}
		}
	}
	return m
}

// inverse changes a mask whose runs are in order to that of the window's other cells.
func (m mask) inverse(window image.Rectangle) mask {
	for row, runs := range m {
		from := window.Min.X
		for i, run := range runs {
			runs[i], from = coverage.Run{From: from, To: run.From}, run.To
		}
		m[row] = append(runs, coverage.Run{From: from, To: window.Max.X})
	}
	return m
}

// copyWindow makes piece a copy of a window of a band, in the same type of number. It reuses piece's memory.
func copyWindow(piece, band *grid.Costs, window image.Rectangle) {
	*piece = grid.Costs{
		Rows:    window.Dy(),
		Cols:    window.Dx(),
		Int32:   copyCells(piece.Int32, band.Int32, band.Cols, window),
		Int64:   copyCells(piece.Int64, band.Int64, band.Cols, window),
		Float32: copyCells(piece.Float32, band.Float32, band.Cols, window),
		Float64: copyCells(piece.Float64, band.Float64, band.Cols, window),
	}
}

func copyCells[T any](buffer, cells []T, cols int, window image.Rectangle) []T {
	if cells == nil {
		return nil
	}
	if size := window.Dx() * window.Dy(); buffer == nil || cap(buffer) < size {
		buffer = make([]T, 0, size)
	}
	buffer = buffer[:0]
	for row := window.Min.Y; row < window.Max.Y; row++ {
		buffer = append(buffer, cells[row*cols:][window.Min.X:window.Max.X]...)
	}
	return buffer
}

// dropCells marks the cells from index from to to-1 as without data.
func dropCells(band *grid.Costs, from, to int) {
	switch {
	case from >= to:
	case band.Int32 != nil:
		setCells(band.Int32[from:to], grid.NoData32)
	case band.Int64 != nil:
		setCells(band.Int64[from:to], grid.NoData64)
	case band.Float32 != nil:
		setCells(band.Float32[from:to], float32(math.NaN()))
	default:
		setCells(band.Float64[from:to], math.NaN())
	}
}

func setCells[T any](cells []T, value T) {
	for i := range cells {
		cells[i] = value
	}
}
