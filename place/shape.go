package place

import (
	"image"
	"iter"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place/internal/nearest"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Run is the columns From to To-1 of one row, counted from the anchor, whose cells weigh the same.
type Run struct {
	Row, From, To int
	// Weight is a stamp's amount, or the share of each cell that an outline covers.
	Weight float64
}

// A Shape is a footprint in one orientation, as it lies on the cells round an anchor.
type Shape struct {
	Runs   []Run           // row by row, from the left
	Box    image.Rectangle // round the runs; X counts columns and Y rows
	Cells  int             // in the runs, whatever they weigh
	Weight float64         // of all the cells
	Area   float64         // in cells; it is less than Cells where some are covered in part

	// Footprint is the index of what it was made from, in Options.Stamps and then Options.Footprints.
	Footprint int
	// Stamp is the picture of a shape of whole cells, and zero for an exact outline.
	Stamp grid.Stamp
	// Angle is that of an exact outline, and nil for a shape of whole cells.
	Angle *float64

	scanned  *scan.Shape
	number   int                            // among the shapes of its zone
	outline  outline                        // with Angle
	toGround ground.Matrix                  // that it was made for
	figure   atomic.Pointer[nearest.Figure] // once a fence has needed it
}

func newShape(runs []tiles.Run) *Shape {
	scanned := tiles.NewShape(runs)
	s := &Shape{scanned: scanned, Box: scanned.Box, Cells: scanned.Cells, Weight: scanned.Weight}
	s.Runs, scanned.Owner = make([]Run, len(runs)), s
	for i, run := range runs {
		s.Runs[i] = Run(run)
	}
	return s
}

func stampShape(stamp grid.Stamp) *Shape {
	s := newShape(tiles.StampRuns(stamp))
	s.Stamp, s.Area = stamp, float64(s.Cells)
	return s
}

// cells yields the cells row by row.
func (s *Shape) cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, run := range s.Runs {
			for col := run.From; col < run.To; col++ {
				if !yield(image.Pt(col, run.Row)) {
					return
				}
			}
		}
	}
}

// Outline returns the shape's true outline, with x in columns and y in rows from the top left corner of the
// anchor. Rings aren't closed. Seen with rows running down, outer rings go anticlockwise and holes clockwise.
// A circle gets 360 sides.
func (s *Shape) Outline() []Polygon {
	if s.Angle == nil {
		return traceCells(s)
	}
	polygons := s.outline.polygons()
	orient(polygons)
	return polygons
}
