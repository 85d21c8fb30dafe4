package place

import (
	"context"
	"image"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/coverage"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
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

// A maskReader applies the mask of a fence to the rows of a window, and makes that mask maskRows rows at a time.
type maskReader struct {
	*fence
	window image.Rectangle
	top    int // the first row of held
	held   mask
}

// dropRows has a sieve, which is set to the window's cells in so many rows from a first, drop those that are masked.
func (m *maskReader) dropRows(s *sieve.Sieve, first, rows int) {
	left, width := m.window.Min.X, m.window.Dx()
	for i := range rows {
		row := first + i
		if row < m.top || row >= m.top+len(m.held) {
			m.top, m.held = row, m.dropped(image.Rect(left, row, left+width, min(row+maskRows, m.window.Max.Y)))
		}
		for _, run := range m.held[row-m.top] {
			s.DropRun(i*width+max(run.From-left, 0), i*width+min(run.To-left, width))
		}
	}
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
