package place

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/gridstamp/gridstamp/grid"
)

// Fill returns the costs with a value in each cell that has no data. A grid of whole numbers stays so if the
// value is one. Fill first, and then call Within and Outside, whose cells it would otherwise fill again.
func Fill(costs grid.CostSource, value float64) (grid.CostSource, error) {
	switch {
	case costs == nil:
		return nil, errors.New("there is no grid of costs")
	case math.IsNaN(value) || math.IsInf(value, 0):
		return nil, fmt.Errorf("%v is no finite number", value)
	}
	return &filledSource{pieceReader: pieceReader{source: costs}, value: value}, nil
}

type filledSource struct {
	pieceReader
	value float64
	wide  grid.Costs // a piece in a type that can hold the value
}

func (s *filledSource) NextBand() (*grid.Costs, error) {
	piece, err := s.next(allRows)
	if err != nil {
		return nil, err
	}
	value := s.value
	isWhole := value == math.Trunc(value) && math.Abs(value) < 1<<63
	switch {
	case piece.Int32 != nil && isWhole && math.Abs(value) <= math.MaxInt32:
		fillWhole(piece.Int32, piece.Int32, grid.NoData32, int32(value))
	case piece.Int64 != nil && isWhole:
		fillWhole(piece.Int64, piece.Int64, grid.NoData64, int64(value))
	case piece.Float32 != nil && float64(float32(value)) == value:
		fillFloats(piece.Float32, piece.Float32, float32(value))
	case piece.Float64 != nil:
		fillFloats(piece.Float64, piece.Float64, value)
	default:
		return s.widened(piece, isWhole), nil
	}
	return piece, nil
}

// widened fills a piece whose type can't hold the value.
func (s *filledSource) widened(piece *grid.Costs, isWhole bool) *grid.Costs {
	cells := piece.Rows * piece.Cols
	if piece.Int32 != nil && isWhole {
		s.wide = grid.Costs{Rows: piece.Rows, Cols: piece.Cols, Int64: resized(s.wide.Int64, cells)}
		fillWhole(s.wide.Int64, piece.Int32, grid.NoData32, int64(s.value))
		return &s.wide
	}
	s.wide = grid.Costs{Rows: piece.Rows, Cols: piece.Cols, Float64: resized(s.wide.Float64, cells)}
	fillWhole(s.wide.Float64, piece.Int32, grid.NoData32, s.value)
	fillWhole(s.wide.Float64, piece.Int64, grid.NoData64, s.value)
	fillFloats(s.wide.Float64, piece.Float32, s.value)
	return &s.wide
}

func resized[T any](buffer []T, size int) []T {
	if buffer == nil || cap(buffer) < size {
		return make([]T, size)
	}
	return buffer[:size]
}

func fillWhole[To int32 | int64 | float64, From int32 | int64](filled []To, cells []From, noData From, value To) {
	for i, cell := range cells {
		filled[i] = To(cell)
		if cell == noData {
			filled[i] = value
		}
	}
}

func fillFloats[To, From float32 | float64](filled []To, cells []From, value To) {
	for i, cell := range cells {
		filled[i] = To(cell)
		if !(math.Abs(float64(cell)) <= math.MaxFloat64) {
			filled[i] = value
		}
	}
}

// A pieceReader copies a source in pieces that may be changed, and are small, since a band may be a whole grid.
type pieceReader struct {
	source grid.CostSource
	band   *grid.Costs // the source's latest
	taken  int         // rows of band that were copied
	piece  grid.Costs
}

// SkipTo passes over the rows above row, if the source can.
func (r *pieceReader) SkipTo(row int) bool { return r.forgetIf(skipTo(r.source, row)) }

// Rewind goes back to the first row, if the source can.
func (r *pieceReader) Rewind() bool { return r.forgetIf(rewind(r.source)) }

func (r *pieceReader) forgetIf(moved bool) bool {
	if moved {
		r.band = nil
	}
	return moved
}

// next returns from 1 to maxRows rows, which are valid until the next call.
func (r *pieceReader) next(maxRows int) (*grid.Costs, error) {
	const pieceCells = 1 << 18
	for r.band == nil || r.taken == r.band.Rows {
		r.band, r.taken = nil, 0
		band, err := r.source.NextBand()
		if err != nil {
			return nil, err
		}
		if err := band.Validate(); err != nil {
			return nil, err
		}
		r.band = band
	}
	rows := min(r.band.Rows-r.taken, maxRows, pieceCells/max(r.band.Cols, 1)+1)
	copyWindow(&r.piece, r.band, image.Rect(0, r.taken, r.band.Cols, r.taken+rows))
	r.taken += rows
	return &r.piece, nil
}
