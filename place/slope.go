package place

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
	"github.com/gridstamp/gridstamp/place/internal/slope"
)

// A slopeSource gives the slope of a raster of heights, in degrees. A cell on the edge of the grid, or beside
// one without data, has none.
type slopeSource struct {
	ctx     context.Context
	heights *raster
	unit    float64 // the metres in one of the heights
	ground  *ground.Ground
	row     int // the next one
	band    grid.Costs
	workers []slopeWorker // one for each thread
}

// Rewind and SkipTo leave the heights alone, since their raster passes over rows by itself.
func (s *slopeSource) Rewind() bool { return s.SkipTo(0) }

func (s *slopeSource) SkipTo(row int) bool {
	s.row = row
	return true
}

func (s *slopeSource) NextBand() (*grid.Costs, error) {
	const bandCells, taskCells = 1 << 20, 1 << 16
	// The row above is asked for first, lest a skip pass it, and again last, since reading on moves it.
	var near [3]grid.Costs // from the row above, from the row itself and from the row below
	for _, i := range []int{0, 2, 1, 0} {
		var err error
		near[i], err = s.heights.rowsFrom(s.ctx, max(s.row+i-1, 0))
		if err != nil && (err != io.EOF || i < 2) {
			return nil, err
		}
	}
	cols := near[1].Cols
	rows := min(near[2].Rows, bandCells/cols+1)
	if s.row == 0 || rows == 0 {
		s.row++
		return &grid.Costs{Rows: 1, Cols: cols, Float32: slices.Repeat([]float32{float32(math.NaN())}, cols)}, nil
	}
	s.band = grid.Costs{Rows: rows, Cols: cols, Float32: tiles.Resized(s.band.Float32, rows*cols)}
	step := taskCells/cols + 1
	parallel.Each(len(s.workers), (rows+step-1)/step, func(thread, task int) bool {
		w := &s.workers[thread]
		for i := task * step; i < min((task+1)*step, rows)+2; i++ {
			w.take(s.row+i-1, tiles.RowsOf(&near[min(i, 2)], max(i-2, 0), max(i-1, 1)))
			if middle := i - 2; middle >= task*step {
				s.fillRow(w, s.band.Float32[middle*cols:][:cols], s.row+middle)
			}
		}
		return true
	})
	s.row += rows
	return &s.band, nil
}

func (s *slopeSource) fillRow(w *slopeWorker, slopes []float32, row int) {
	rises := w.rises(row, s.ground.Period)
	s.ground.AlongRow(row, func(from, to int, toGround ground.Matrix) {
		// A gradient changes by the transpose of the inverse of the map between the coordinates.
		m, scale := toGround.Inverse(), s.unit/8
		slope.Degrees(slopes[from:to], rises.Slice(from, to), slope.Gradient{
			XAcross: float32(m.XX * scale), XDown: float32(m.YX * scale),
			YAcross: float32(m.XY * scale), YDown: float32(m.YY * scale),
		})
	})
}

// A slopeWorker holds three rows of heights, each at its number modulo 3.
type slopeWorker struct {
	rows [3]heightRow
	slope.Rises
}

// A heightRow is a row of heights, and the same as float32 where that rounds none of them.
type heightRow struct {
	grid.Costs
	number         int
	narrow, buffer []float32
	wide           []float64 // empty until it is needed
}

// take holds a row in place of the third above it.
func (w *slopeWorker) take(number int, heights grid.Costs) {
	r := &w.rows[number%3]
	isConverted := r.number == number && r.Int32 != nil
	r.Costs, r.number = heights, number
	if isConverted {
		return
	}
	r.narrow, r.wide = heights.Float32, r.wide[:0]
	if heights.Int32 == nil {
		return
	}
	const exact = 1 << 24
	r.buffer = tiles.Resized(r.buffer, heights.Cols)
	narrow := r.buffer
	for i, height := range heights.Int32 {
		switch {
		case uint32(height+exact) <= 2*exact:
			narrow[i] = float32(height)
		case height == grid.NoData32:
			narrow[i] = float32(math.NaN())
		default:
			return
		}
	}
	r.narrow = narrow
}

func (r *heightRow) widened() []float64 {
	if r.Float64 != nil {
		return r.Float64
	}
	for col := len(r.wide); col < r.Cols; col++ {
		r.wide = append(r.wide, r.At(0, col))
	}
	return r.wide
}

// rises returns the rises of the middle row. Period is the columns once round the world, or 0.
func (w *slopeWorker) rises(row, period int) slope.Rises {
	above, at, below := &w.rows[(row-1)%3], &w.rows[row%3], &w.rows[(row+1)%3]
	cols := at.Cols
	w.Across, w.Down = tiles.Resized(w.Across, cols), tiles.Resized(w.Down, cols)
	switch {
	case cols < 3:
	case above.narrow != nil && at.narrow != nil && below.narrow != nil:
		slope.Rise(w.Slice(1, cols-1), above.narrow, at.narrow, below.narrow)
	default:
		slope.Rise(w.Slice(1, cols-1), above.widened(), at.widened(), below.widened())
	}
	for _, col := range []int{0, cols - 1} {
		w.Across[col] = float32(math.NaN())
		if period > 0 && period <= cols {
			var around [3][3]float64
			for i := range 9 {
				around[i/3][i%3] = w.rows[(row-1+i/3)%3].At(0, (col+period+i%3-1)%period)
			}
			slope.Rise(w.Slice(col, col+1), around[0][:], around[1][:], around[2][:])
		}
	}
	return w.Rises
}
