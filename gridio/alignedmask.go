package gridio

import (
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// alignedMask reads a mask on the cells of a grid, where it may be smaller or larger than the grid.
func (in *Input) alignedMask(like *CostReader) (*CostReader, error) {
	mask, err := in.MaskOn(like)
	if err != nil {
		return nil, err
	}
	marked, err := like.Exclude(&zeros{like.Rows, grid.Costs{Rows: 1, Cols: like.Cols, Int32: make([]int32, like.Cols)}}, mask)
	if err != nil || like.Georef == nil || mask.Georef == nil {
		return mask, err
	}
	filled, err := place.Fill(marked, 1)
	return &CostReader{source: filled}, err
}

type zeros struct {
	rows int
	row  grid.Costs
}

func (z *zeros) NextBand() (*grid.Costs, error) {
	z.rows--
	if z.rows < 0 {
		return nil, io.EOF
	}
	return &z.row, nil
}
