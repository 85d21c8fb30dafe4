package overview

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestOverviewHoldsMeans(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		costs := &grid.Costs{Rows: 1 + rng.IntN(60), Cols: 1 + rng.IntN(30)}
		for range costs.Rows * costs.Cols {
			costs.Int32 = append(costs.Int32, []int32{grid.NoData32, -3, 5, 40}[rng.IntN(4)])
		}
		side := 1 + rng.IntN(9)
		o := New(costs.Rows*rng.IntN(2), side)
		o.Add(costs)
		width, height := o.Size()
		sums, counts := make([]float64, width*height), make([]float64, width*height)
		for i, cost := range costs.Int32 {
			if at := i/costs.Cols/o.Step*width + i%costs.Cols/o.Step; cost != grid.NoData32 {
				sums[at], counts[at] = sums[at]+float64(cost), counts[at]+1
			}
		}
		for i := range sums {
			sums[i] /= counts[i]
		}
		if max(width, height) > side || slices.Compare(o.Values(), sums) != 0 {
			t.Fatalf("%dx%d in %d pixels: got %v, want %v", costs.Rows, costs.Cols, side, o.Values(), sums)
		}
	}
}

func TestScaleLeavesOutWalls(t *testing.T) {
	for want, values := range map[Scale][]float64{
		{}:                             {math.NaN()},
		{Low: 7, High: 7}:              {7, 7},
		{Low: 0, High: 1}:              {0, 0, 0, 1, math.NaN()},
		{Low: 1, High: 3, Above: true}: {1, 1e18, 2, 1e18, 3, 1e18},
	} {
		if got := NewScale(values); got != want {
			t.Errorf("%v: got %+v, want %+v", values, got, want)
		}
	}
}
