package raster

import (
	"io"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// Exclude returns the costs without data wherever a mask of the same size has data other than 0.
func Exclude(costs, mask grid.CostSource) grid.CostSource {
	return &excluder{costs: costs, mask: rowReader{source: mask}}
}

// ExcludeZeros returns the costs without data wherever a mask of the same size is 0.
func ExcludeZeros(costs, mask grid.CostSource) grid.CostSource {
	return &excluder{costs: costs, mask: rowReader{source: mask}, dropsZeros: true}
}

// SkipTo makes row the first of a source's next band, if the source can, and reports whether it could.
func SkipTo(source grid.CostSource, row int) bool {
	skipper, ok := source.(interface{ SkipTo(row int) bool })
	return ok && skipper.SkipTo(row)
}

// FromBoard returns a board's colours as costs. A hole has no data.
func FromBoard(board *grid.Board) *Source {
	layer := &Layer{Rows: board.Rows, Cols: board.Cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		copy(dst, board.Cells[first*board.Cols:])
		return nil
	}
	return &Source{Layer: layer, NoData: []NoData{{unsigned: grid.None, isUnsigned: true}}}
}

// FromBits returns a packed board's colours as costs.
func FromBits(bits grid.BitSource) *Source {
	rows, cols := bits.Size()
	packed, layer := make([]byte, (cols+7)/8), &Layer{Rows: rows, Cols: cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		for ; len(dst) > 0; first, dst = first+1, dst[cols:] {
			if err := bits.ReadRows(packed, first); err != nil {
				return err
			}
			Unpack(dst[:cols], packed, 1, 0, 1)
		}
		return nil
	}
	return &Source{Layer: layer}
}

type excluder struct {
	costs      grid.CostSource
	mask       rowReader
	dropsZeros bool
	band       grid.Costs
	next       int // the grid's row
}

func (e *excluder) SkipTo(row int) bool {
	skipped := SkipTo(e.costs, row)
	if skipped {
		e.next = row
	}
	return skipped
}

func (e *excluder) NextBand() (*grid.Costs, error) {
	source, err := e.costs.NextBand()
	if err == io.EOF {
		if err := e.mask.load(e.next); err != nil {
			return nil, err
		}
		return nil, option.Exclude.Errorf("the mask of %v has more rows than the grid's %d", option.Exclude, e.next)
	}
	if err != nil {
		return nil, err
	}
	band := &e.band
	*band = grid.Costs{
		Rows: source.Rows, Cols: source.Cols,
		Int32: cloned(band.Int32, source.Int32), Int64: cloned(band.Int64, source.Int64),
		Float32: cloned(band.Float32, source.Float32), Float64: cloned(band.Float64, source.Float64),
	}
	for row := range band.Rows {
		if err := e.dropInRow(row); err != nil {
			return nil, err
		}
		e.next++
	}
	return band, nil
}

func (e *excluder) dropInRow(row int) error {
	switch err := e.mask.load(e.next); {
	case err == io.EOF:
		return option.Exclude.Errorf("the mask of %v has only %d rows, and the grid has more",
			option.Exclude, e.mask.end)
	case err != nil:
		return err
	case e.mask.band.Cols != e.band.Cols:
		return option.Exclude.Errorf("the mask of %v has %d columns, and the grid has %d",
			option.Exclude, e.mask.band.Cols, e.band.Cols)
	}
	for col := range e.band.Cols {
		value := e.mask.band.At(e.next-e.mask.top, col)
		if e.dropsZeros && value == 0 || !e.dropsZeros && math.Abs(value) > 0 {
			blank(&e.band, row*e.band.Cols+col)
		}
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
