package grid_test

import (
	"io"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestMalformedCostsAreRefused(t *testing.T) {
	for _, costs := range []*grid.Costs{
		nil,
		{Rows: 1, Cols: 2, Int32: []int32{1}},
		{Rows: -1, Cols: -1, Int32: []int32{1}},
		{Rows: 1, Cols: 2, Int32: []int32{1}, Float64: []float64{1}},
		{Rows: 1 << 30, Cols: 1 << 30},
	} {
		if costs.Validate() == nil {
			t.Errorf("%+v passed", costs)
		}
	}
}

func TestCostsAreDeliveredOnce(t *testing.T) {
	costs := &grid.Costs{Rows: 1, Cols: 2, Int64: []int64{1, 2}}
	source := costs.Source()
	if band, err := source.NextBand(); band != costs || err != nil || band.Validate() != nil {
		t.Errorf("the first band is %v, %v", band, err)
	}
	if _, err := source.NextBand(); err != io.EOF {
		t.Errorf("the second gave %v", err)
	}
}
