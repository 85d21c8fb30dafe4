package tiles

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// A Run is a stretch of one row of a shape, columns From up to but not including To,
// whose cells weigh the same, and more than 0. Rows and columns count from the anchor.
type Run struct {
	Row, From, To int
	Weight        float64
}

// A Shape is a footprint in the form that the scan and the packing use.
type Shape struct {
	Runs   []Run           // row by row, left to right
	Box    image.Rectangle // around the runs; X is the column and Y the row
	Cells  int
	Weight float64 // the total of the cells' weights
	Owner  any     // for the caller, who may keep its own form of the shape here
}

// NewShape returns the shape of one run or more.
func NewShape(runs []Run) *Shape {
	s := &Shape{Runs: runs}
	for _, run := range runs {
		s.Box = s.Box.Union(image.Rect(run.From, run.Row, run.To, run.Row+1))
		s.Cells += run.To - run.From
		s.Weight += float64(run.Weight * float64(run.To-run.From))
	}
	return s
}

// StampRuns returns the runs of a stamp.
func StampRuns(stamp grid.Stamp) (runs []Run) {
	for _, cell := range stamp.Offsets() {
		runs = AppendRun(runs, Run{cell.Row, cell.Col, cell.Col + 1, float64(cell.Amount)})
	}
	return runs
}

// AppendRun appends a run, or lengthens the last one.
func AppendRun(runs []Run, run Run) []Run {
	if n := len(runs); n > 0 {
		if last := &runs[n-1]; last.Row == run.Row && last.To == run.From && last.Weight == run.Weight {
			last.To = run.To
			return runs
		}
	}
	return append(runs, run)
}

// Spans returns the runs with a weight of 1 each, joined where they meet.
func (s *Shape) Spans() (spans []Run) {
	for _, run := range s.Runs {
		run.Weight = 1
		spans = AppendRun(spans, run)
	}
	return spans
}

// SameAs reports whether two shapes have the same cells, whose weights differ by no more than a tolerance.
func (s *Shape) SameAs(other *Shape, tolerance float64) bool {
	if s.Box != other.Box || s.Cells != other.Cells || !slices.Equal(s.Spans(), other.Spans()) {
		return false
	}
	// Rounding may also split a run, so both lists are walked in step.
	for these, those := s.Runs, other.Runs; len(these) > 0; {
		this, that := these[0], those[0]
		if math.Abs(this.Weight-that.Weight) > tolerance {
			return false
		}
		if this.To <= that.To {
			these = these[1:]
		}
		if that.To <= this.To {
			those = those[1:]
		}
	}
	return true
}

// AnchorsInside returns the anchors at which a box around the anchor lies within cells.
func AnchorsInside(cells, box image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Sub(box.Min), Max: cells.Max.Sub(box.Max).Add(image.Pt(1, 1))}
}

// Reach returns the box around some shapes and their anchor.
func Reach(shapes []*Shape) image.Rectangle {
	reach := image.Rect(0, 0, 1, 1)
	for _, shape := range shapes {
		reach = reach.Union(shape.Box)
	}
	return reach
}
