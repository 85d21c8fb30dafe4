package raster

import (
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// Exclude returns the costs without data wherever the mask has data other than 0.
func Exclude(costs, mask grid.CostSource) grid.CostSource {
	return &excluder{costs: costs, mask: mask, maskBand: &grid.Costs{}}
}

// FromBoard returns a board's colours as costs. A hole has no data.
func FromBoard(board *grid.Board) *Source {
	layer := &Layer{Rows: board.Rows, Cols: board.Cols, Type: Type{Unsigned, 1}, Read: func(first int, dst []byte) error {
		copy(dst, board.Cells[first*board.Cols:])
		return nil
	}}
	return &Source{Layer: layer, NoData: []NoData{{unsigned: grid.None, isUnsigned: true}}}
}

// FromBits returns a packed board's colours as costs.
func FromBits(bits grid.BitSource) *Source {
	rows, cols := bits.Size()
	packed := make([]byte, (cols+7)/8)
	return &Source{Layer: &Layer{Rows: rows, Cols: cols, Type: Type{Unsigned, 1}, Read: func(first int, dst []byte) error {
		for ; len(dst) > 0; first, dst = first+1, dst[cols:] {
			if err := bits.ReadRows(packed, first); err != nil {
				return err
			}
			Unpack(dst[:cols], packed, 1, 0, 1)
		}
		return nil
	}}}
}

type excluder struct {
	costs, mask grid.CostSource
	band        grid.Costs
	rows        int // delivered so far
	maskBand    *grid.Costs
	maskRow     int // the next one of maskBand
}

func (e *excluder) NextBand() (*grid.Costs, error) {
	source, err := e.costs.NextBand()
	if err == io.EOF {
		if err = e.loadMask(); err == nil {
			return nil, fmt.Errorf("the mask of --exclude has more rows than the grid's %d", e.rows)
		}
	}
	if err != nil {
		return nil, err
	}
	band := &e.band
	*band = grid.Costs{Rows: source.Rows, Cols: source.Cols, Int32: cloned(band.Int32, source.Int32), Int64: cloned(band.Int64, source.Int64),
		Float32: cloned(band.Float32, source.Float32), Float64: cloned(band.Float64, source.Float64)}
	for row := range band.Rows {
		if err := e.loadMask(); err == io.EOF {
			return nil, fmt.Errorf("the mask of --exclude has only %d rows, and the grid has more", e.rows)
		} else if err != nil {
			return nil, err
		}
		if e.maskBand.Cols != band.Cols {
			return nil, fmt.Errorf("the mask of --exclude has %d columns, and the grid has %d", e.maskBand.Cols, band.Cols)
		}
		for col := range band.Cols {
			if math.Abs(e.maskBand.At(e.maskRow, col)) > 0 {
				blank(band, row*band.Cols+col)
			}
		}
		e.maskRow++
		e.rows++
	}
	return band, nil
}

// loadMask makes maskRow a row of maskBand.
func (e *excluder) loadMask() error {
	for e.maskRow == e.maskBand.Rows {
		band, err := e.mask.NextBand()
		if err != nil {
			return err
		}
		e.maskBand, e.maskRow = band, 0
	}
	return nil
}

func cloned[T number](buffer, cells []T) []T {
	if cells == nil {
		return nil
	}
	return append(buffer[:0], cells...)
}

func blank(band *grid.Costs, i int) {
	switch {
	case band.Int32 != nil:
		band.Int32[i] = grid.NoData32
	case band.Int64 != nil:
		band.Int64[i] = grid.NoData64
	case band.Float32 != nil:
		band.Float32[i] = float32(math.NaN())
	default:
		band.Float64[i] = math.NaN()
	}
}

// Crop reads an area of a grid, which must hold it, as floats. It skips the rows above if the source can.
func Crop(source grid.CostSource, area image.Rectangle) (*grid.Costs, error) {
	crop := &grid.Costs{Rows: area.Dy(), Cols: area.Dx()}
	crop.Float64 = slices.Grow(crop.Float64, crop.Rows*crop.Cols)
	first := 0 // of the next band
	if skipper, ok := source.(interface{ SkipTo(row int) bool }); ok && skipper.SkipTo(area.Min.Y) {
		first = area.Min.Y
	}
	for first < area.Max.Y {
		band, err := source.NextBand()
		if err != nil {
			return nil, NoEOF(err)
		}
		if band.Cols < area.Max.X {
			return nil, io.ErrUnexpectedEOF
		}
		for row := max(first, area.Min.Y); row < min(first+band.Rows, area.Max.Y); row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				crop.Float64 = append(crop.Float64, band.At(row-first, col))
			}
		}
		first += band.Rows
	}
	return crop, nil
}
