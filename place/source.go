package place

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// This file wraps sources of costs. A source may have the methods Rewind and SkipTo, which a wrapper passes on.

// rewind takes a source back to its first row, and reports whether it could.
func rewind(source grid.CostSource) bool {
	rewinder, ok := source.(interface{ Rewind() bool })
	return ok && rewinder.Rewind()
}

// skipTo makes row the first of a source's next band, and reports whether it could.
func skipTo(source grid.CostSource, row int) bool {
	skipper, ok := source.(interface{ SkipTo(row int) bool })
	return ok && skipper.SkipTo(row)
}

// nextRows returns the next band of a source that has any cells, once that band is checked.
func nextRows(source grid.CostSource) (*grid.Costs, error) {
	for {
		band, err := source.NextBand()
		if err == nil {
			err = band.Validate()
		}
		if err != nil || band.Rows > 0 && band.Cols > 0 {
			return band, err
		}
	}
}

// A bufferedSource can look at the rows of a source before it gives them out.
type bufferedSource struct {
	source grid.CostSource
	ahead  grid.Costs // the rows that were read and not given out
	err    error      // that ended the source
	piece  grid.Costs
}

// peek makes sure that some rows are ahead.
func (s *bufferedSource) peek() error {
	if s.ahead.Rows == 0 && s.err == nil {
		var band *grid.Costs
		band, s.err = nextRows(s.source)
		if s.err == nil {
			s.ahead = *band
		}
	}
	return s.err
}

// next returns one row or more, of about so many cells at most.
func (s *bufferedSource) next(cells int) (*grid.Costs, error) {
	if err := s.peek(); err != nil {
		return nil, err
	}
	rows := max(1, min(s.ahead.Rows, cells/s.ahead.Cols))
	s.piece, s.ahead = tiles.RowsOf(&s.ahead, 0, rows), tiles.RowsOf(&s.ahead, rows, s.ahead.Rows)
	return &s.piece, nil
}

func (s *bufferedSource) NextBand() (*grid.Costs, error) { return s.next(math.MaxInt) }

func (s *bufferedSource) SkipTo(row int) bool { return s.forgetIf(skipTo(s.source, row)) }

func (s *bufferedSource) Rewind() bool { return s.forgetIf(rewind(s.source)) }

func (s *bufferedSource) forgetIf(moved bool) bool {
	if moved {
		s.ahead.Rows, s.err = 0, nil
	}
	return moved
}

// A heldSource keeps in memory what it reads of a source that can't be rewound, so that it can be.
type heldSource struct {
	source        grid.CostSource
	bands         []*grid.Costs
	next          int // among the bands
	bytes, memory int64
}

func (s *heldSource) Rewind() bool {
	s.next = 0
	return true
}

func (s *heldSource) NextBand() (*grid.Costs, error) {
	if s.next == len(s.bands) {
		band, err := nextRows(s.source)
		if err != nil {
			return nil, err
		}
		s.bytes += 4*int64(len(band.Int32)+len(band.Float32)) + 8*int64(len(band.Int64)+len(band.Float64))
		const what = "a measured raster that can be read only once, unlike a file,"
		if err := memory.Check(what, float64(s.bytes), s.memory); err != nil {
			return nil, err
		}
		s.bands = append(s.bands, new(grid.Costs))
		tiles.CopyWindow(s.bands[s.next], band, image.Rect(0, 0, band.Cols, band.Rows))
	}
	s.next++
	return s.bands[s.next-1], nil
}

// Fill returns the costs with a value in each cell that has no data. A grid of whole numbers stays so if the
// value is one. Fill first, and then call Within and Outside, whose cells it would otherwise fill again.
func Fill(costs grid.CostSource, value float64) (grid.CostSource, error) {
	switch {
	case costs == nil:
		return nil, errors.New("there is no grid of costs")
	case math.IsNaN(value) || math.IsInf(value, 0):
		return nil, fmt.Errorf("%v is no finite number", value)
	}
	return &filledSource{bufferedSource: bufferedSource{source: costs}, value: value}, nil
}

type filledSource struct {
	bufferedSource
	value  float64
	filled grid.Costs
}

// NextBand keeps the type of the cells if that can hold the value.
func (s *filledSource) NextBand() (*grid.Costs, error) {
	const pieceCells = 1 << 18 // since a band may be a whole grid
	piece, err := s.next(pieceCells)
	if err != nil {
		return nil, err
	}
	value, spare := s.value, s.filled
	isWhole := value == math.Trunc(value) && math.Abs(value) < 1<<63
	s.filled = grid.Costs{Rows: piece.Rows, Cols: piece.Cols}
	switch {
	case piece.Int32 != nil && isWhole && math.Abs(value) <= math.MaxInt32:
		s.filled.Int32 = fillCells(spare.Int32, piece.Int32, grid.NoData32, int32(value))
	case piece.Int32 != nil && isWhole:
		s.filled.Int64 = fillCells(spare.Int64, piece.Int32, grid.NoData32, int64(value))
	case piece.Int32 != nil:
		s.filled.Float64 = fillCells(spare.Float64, piece.Int32, grid.NoData32, value)
	case piece.Int64 != nil && isWhole:
		s.filled.Int64 = fillCells(spare.Int64, piece.Int64, grid.NoData64, int64(value))
	case piece.Int64 != nil:
		s.filled.Float64 = fillCells(spare.Float64, piece.Int64, grid.NoData64, value)
	case piece.Float32 != nil && float64(float32(value)) == value:
		s.filled.Float32 = fillCells(spare.Float32, piece.Float32, float32(math.Inf(1)), float32(value))
	case piece.Float32 != nil:
		s.filled.Float64 = fillCells(spare.Float64, piece.Float32, float32(math.Inf(1)), value)
	default:
		s.filled.Float64 = fillCells(spare.Float64, piece.Float64, math.Inf(1), value)
	}
	return &s.filled, nil
}

// fillCells copies some cells to a buffer, with a value in place of noData, NaN and the infinities.
func fillCells[To, From int32 | int64 | float32 | float64](buffer []To, cells []From, noData From, value To) []To {
	filled := tiles.Resized(buffer, len(cells))
	for i, cell := range cells {
		filled[i] = To(cell)
		if cell == noData || cell*0 != 0 {
			filled[i] = value
		}
	}
	return filled
}
