package scan

import (
	"image"

	"github.com/gridstamp/gridstamp/grid"
)

// A Run is a stretch of one row of a stamp, columns From up to but not including To,
// whose cells have the same amount. Rows and columns count from the anchor.
type Run struct{ Row, From, To, Amount int }

// A Shape is a stamp in the form that the scan and the packing use.
type Shape struct {
	Runs   []Run           // row by row, left to right
	Box    image.Rectangle // around the runs; X is the column and Y the row
	cells  int
	weight int // the sum of the amounts
}

// NewShape returns the shape of a stamp that has at least one cell.
func NewShape(stamp grid.Stamp) *Shape {
	s := &Shape{}
	for _, cell := range stamp.Offsets() {
		s.cells++
		s.weight += cell.Amount
		if n := len(s.Runs); n > 0 {
			if last := &s.Runs[n-1]; last.Row == cell.Row && last.To == cell.Col && last.Amount == cell.Amount {
				last.To++
				continue
			}
		}
		s.Runs = append(s.Runs, Run{cell.Row, cell.Col, cell.Col + 1, cell.Amount})
	}
	for _, run := range s.Runs {
		s.Box = s.Box.Union(image.Rect(run.From, run.Row, run.To, run.Row+1))
	}
	return s
}

// anchorsInside returns the anchors at which a box around the anchor lies within cells.
func anchorsInside(cells, box image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Sub(box.Min), Max: cells.Max.Sub(box.Max).Add(image.Pt(1, 1))}
}
