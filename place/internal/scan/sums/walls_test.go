package sums

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// tileOf returns the tile of some rows of a grid.
func tileOf(costs *grid.Costs, top, end int) *tiles.Tile {
	band := &tiles.Band{Rows: costs.Rows, Pieces: []grid.Costs{*costs}, Whole: tiles.IsWhole(costs)}
	return &tiles.Tile{Band: band, Cells: image.Rect(0, top, costs.Cols, end), Anchors: image.Rect(-99, -99, 999, 999)}
}

// wholeTile returns a worker whose tile is all of a grid.
func wholeTile(t *testing.T, costs *grid.Costs, shapes []*tiles.Shape) *Worker {
	collector := tiles.NewCollector(t.Context(), nil, tiles.NewShortlist(tiles.Quota{Sites: 1}))
	collector.Tile, collector.Cutoff = tileOf(costs, 0, costs.Rows), tiles.NoCutoff
	w := NewWorker(NewPlan(shapes, collector.Cells.Size(), 1), collector, 1<<30)
	w.window.Load(w.Band, w.Cells, 1)
	return w
}

func TestBoundsWithWallsAreTrueAndRiseWithTheCodes(t *testing.T) {
	counted := 0
	EachSeed(t, 600, func(rng *rand.Rand) {
		costs, shapes := WalledCosts(rng, 8, 60), ShapesOf(t, grid.TurnNone, OneOf(rng, "disc:5", "12345/50301"))
		w, shape := wholeTile(t, costs, shapes), shapes[0]
		w.hasLimbs = w.setFilter(tiles.NoCutoff)
		w.reviseWalls()
		if rng.IntN(4) == 0 { // the walls of one tile may meet any other
			costs = WalledCosts(rng, 8, 60)
			other := wholeTile(t, costs, shapes)
			other.wallCounter, w = w.wallCounter, other
			w.setFilter(tiles.NoCutoff)
		}
		if !w.countWalls() {
			return
		}
		counted++
		lines := w.promisingLines(w.linesWithFewWalls(w.appendLines(nil, w.Tile)))
		for _, l := range lines {
			w.rough.sum(w.sums, l)
			w.codes.sum(w.codeSums, l)
			for i := range l.to - l.from {
				cost, fits := ObviousCost(costs, shape, l.row, l.from+i)
				bound := w.filter.bound(shape, w.codeSums[i], w.sums[i])
				lower := w.filter.bound(shape, rng.Int32N(w.codeSums[i]+1), w.sums[i])
				if fits && cost.Compare(bound) < 0 || bound.Compare(lower) < 0 {
					t.Fatalf("the cost is %v, its bound %v, and that of fewer walls %v", cost, bound, lower)
				}
			}
		}
	})
	if counted < 250 {
		t.Errorf("walls were counted on only %d tiles", counted)
	}
}

func TestWallsSpareTheLimbs(t *testing.T) {
	const rows, cols = 400, 200
	rng := rand.New(rand.NewPCG(1, 2))
	for _, heights := range [][]float64{{1e9}, {-1e9}, {1e15}, {1e18}, {1e9, 2e9, 3e9}, {1e6, 1e12}} {
		for _, ground := range []func() float64{rng.Float64, rng.NormFloat64, func() float64 { return 0.1 }} {
			costs := &grid.Costs{Rows: rows, Cols: cols, Float64: make([]float64, rows*cols)}
			for i := range costs.Float64 {
				costs.Float64[i] = ground()
				if col := i % cols; col%5 == 0 {
					costs.Float64[i] = heights[col/5%len(heights)]
				}
			}
			const step, overlap = 40, 14
			w, withLimbs := wholeTile(t, costs, ShapesOf(t, grid.TurnNone, "disc:15")), 0
			for top := 0; top+step+overlap <= rows; top += step {
				w.Collect(tileOf(costs, top, top+step+overlap), w.Scan)
				if w.hasLimbs {
					withLimbs++
				}
			}
			if withLimbs > 1 {
				t.Errorf("walls of %v on ground like %v: %d tiles took limbs", heights, ground(), withLimbs)
			}
		}
	}
}
