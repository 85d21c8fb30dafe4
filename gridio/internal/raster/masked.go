package raster

import (
	"math"

	"github.com/gridstamp/gridstamp/grid"
)

// Masked is Source.AddMask for a text of some rows and columns, whose bands it changes in place.
func Masked(text grid.CostSource, rows, cols int, mask *Layer) (grid.CostSource, error) {
	return &maskedText{text: text, mask: rowReader{source: &Source{Layer: mask}}}, checkMask(mask, rows, cols)
}

type maskedText struct {
	text grid.CostSource
	mask rowReader
	next int // the text's row
}

func (m *maskedText) NextBand() (*grid.Costs, error) {
	band, err := m.text.NextBand()
	if err != nil {
		return nil, err
	}
	for row := range band.Rows {
		if err := m.mask.load(m.next); err != nil {
			return nil, NoEOF(err)
		}
		for col := range band.Cols {
			if m.mask.band.At(m.next-m.mask.top, col) == 0 {
				blank(band, row*band.Cols+col)
			}
		}
		m.next++
	}
	return band, nil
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
