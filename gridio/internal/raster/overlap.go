package raster

import (
	"math"

	"github.com/gridstamp/gridstamp/grid"
)

// Overlap is Resample for a mask, none of whose marks may be lost: a cell of the grid is 1 if it overlaps a cell
// of the mask that has data other than 0, and else 0.
func (f *Fit) Overlap(mask grid.CostSource) grid.CostSource {
	return &overlapper{resampler{Fit: f, from: rowReader{source: mask}}, f.allSpans(0, len(f.cols))}
}

type overlapper struct {
	resampler
	spans []span // of all the grid's columns
}

// A span is the raster's cells along one axis that the grid's row or column with an index overlaps. It ends before to.
type span struct{ index, from, to int }

func (f *Fit) allSpans(axis, count int) (spans []span) {
	for index := range count {
		spans = append(spans, f.spansAt(axis, index)...)
	}
	return spans
}

// spansAt takes a column of the grid for axis 0 or a row for axis 1. There is no span outside the raster, and
// there are two across the raster's edge where that goes round the world.
func (f *Fit) spansAt(axis, index int) (spans []span) {
	step, size := f.step[axis], float64(f.size[axis])
	sliver := borderTolerance * min(1, math.Abs(step))
	start := f.corner[axis] + float64(float64(index)*step) + min(step, 0)
	starts := []float64{start}
	if axis == 0 && f.turn > 0 {
		start -= float64(f.turn * math.Floor(start/f.turn))
		starts = []float64{start, start - f.turn}
	}
	for _, start := range starts {
		from, to := max(math.Floor(start+sliver), 0), min(math.Ceil(start+math.Abs(step)-sliver), size)
		if from < to {
			spans = append(spans, span{index, int(from), int(to)})
		}
	}
	return spans
}

func (o *overlapper) NextBand() (*grid.Costs, error) {
	if o.next == len(o.rows) {
		return nil, o.from.finish()
	}
	o.band = grid.Costs{Rows: 1, Cols: len(o.cols), Int32: append(o.band.Int32[:0], make([]int32, len(o.cols))...)}
	for _, rows := range o.spansAt(1, o.next) {
		for row := rows.from; row < rows.to; row++ {
			if err := o.from.load(row); err != nil {
				return nil, NoEOF(err)
			}
			o.mark(row - o.from.top)
		}
	}
	o.next++
	return &o.band, nil
}

// mark sets the cells that overlap a mark in one row of the mask's band.
func (o *overlapper) mark(row int) {
	for _, cols := range o.spans {
		for col := cols.from; col < cols.to && o.band.Int32[cols.index] == 0; col++ {
			if math.Abs(o.from.band.At(row, col)) > 0 {
				o.band.Int32[cols.index] = 1
			}
		}
	}
}
