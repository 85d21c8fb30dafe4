package scan

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

// walledCosts has walls so close together that every site of a shape of five columns crosses some.
func walledCosts(rng *rand.Rand, rows, cols int) *grid.Costs {
	heights := oneOf(rng, []float64{1e9}, []float64{1e15}, []float64{1e18}, []float64{-1e9}, []float64{1e30},
		[]float64{1e9, 2e9, 3e9}, []float64{1e9, -1e9}, []float64{1e12, 1e18}, []float64{1e6, 1e12, 1e18},
		[]float64{1.2345678912345e9, 3.71e9}, []float64{1e300, 1e200})
	ground := oneOf(rng, rng.Float64, rng.NormFloat64, func() float64 { return 0.1 },
		func() float64 { return float64(rng.IntN(3)) }, func() float64 { return 1e5 + 1000*rng.Float64() })
	period, slant, onGround, odds := 2+rng.IntN(4), rng.IntN(2), oneOf(rng, 0.0, 1.0), oneOf(rng, 300, math.MaxInt32)
	cost := func(i int) float64 {
		switch at := i%cols + i/cols*slant; {
		case rng.IntN(odds) == 0: // which a sample is likely to miss
			return heights[0] * oneOf(rng, 0.24, 0.5, 1.26, 7, -1e-4)
		case at%period == 0:
			return heights[at/period%len(heights)] + onGround*ground()
		}
		return ground()
	}
	within := func(limit float64, i int) float64 { return max(-limit, min(cost(i), limit)) }
	c, n := &grid.Costs{Rows: rows, Cols: cols}, rows*cols
	switch rng.IntN(5) {
	case 0:
		c.Int32 = fill(rng, n, grid.NoData32, func(i int) int32 { return int32(within(2e9, i)) })
	case 1:
		c.Int64 = fill(rng, n, grid.NoData64, func(i int) int64 { return int64(within(4e18, i)) + rng.Int64N(2) })
	case 2:
		c.Float32 = fill(rng, n, float32(math.NaN()), func(i int) float32 { return float32(within(1e38, i)) })
	default:
		c.Float64 = fill(rng, n, math.NaN(), cost)
	}
	return c
}

func TestBestSitesAmongWallsAreTheObviousOnes(t *testing.T) {
	eachSeed(t, 400, func(rng *rand.Rand) {
		costs := walledCosts(rng, 20+rng.IntN(30), 10+rng.IntN(70))
		job := Job{
			Shapes:   shapesOf(t, grid.TurnNone, oneOf(rng, "rect:2x5", "disc:5", "12345/50301", "rect:1x9")),
			Maximize: rng.IntN(2) == 0, Quota: Quota{Sites: oneOf(rng, 1, 1, 3, 40)},
			Threads: oneOf(rng, 1, 1, 2), Memory: 1 << 30, tileCells: oneOf(rng, 64, 200),
		}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 7), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}

// wholeTile returns a worker whose tile is all of a grid.
func wholeTile(t *testing.T, costs *grid.Costs, shapes []*Shape) *sumWorker {
	s := New(t.Context(), Job{Shapes: shapes, Quota: Quota{Sites: 1}, Threads: 1, Memory: 1 << 30})
	t.Cleanup(s.Close)
	if err := s.Add(costs); err != nil {
		t.Fatal(err)
	}
	w, b := s.pass.solo.(*sumWorker), s.pass.filling()
	b.widen()
	w.tile = tile{b, image.Rect(0, 0, costs.Cols, costs.Rows), image.Rect(-beyond, -beyond, beyond, beyond)}
	w.cutoff = noCutoff
	return w
}

func TestBoundsWithWallsAreTrueAndRiseWithTheCodes(t *testing.T) {
	counted := 0
	eachSeed(t, 600, func(rng *rand.Rand) {
		costs, shapes := walledCosts(rng, 8, 60), shapesOf(t, grid.TurnNone, oneOf(rng, "disc:5", "12345/50301"))
		w, shape := wholeTile(t, costs, shapes), shapes[0]
		w.hasLimbs = w.setFilter(noCutoff)
		w.reviseWalls()
		if rng.IntN(4) == 0 { // the walls of one tile may meet any other
			costs = walledCosts(rng, 8, 60)
			other := wholeTile(t, costs, shapes)
			other.wallCounter, w = w.wallCounter, other
			w.setFilter(noCutoff)
		}
		if !w.countWalls() {
			return
		}
		counted++
		lines := w.promisingLines(w.linesWithFewWalls(w.appendLines(nil, w.tile)))
		for _, l := range lines {
			w.rough.sum(w.sums, l)
			w.codes.sum(w.codeSums, l)
			for i := range l.to - l.from {
				cost, fits := obviousCost(costs, shape, l.row, l.from+i)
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
			var s *Scanner
			withLimbs := 0
			s = New(t.Context(), Job{
				Shapes: shapesOf(t, grid.TurnNone, "disc:15"), Quota: Quota{Sites: 1},
				Threads: 1, Memory: 1 << 30, tileCells: 8000,
				Progress: func(int) {
					if s.pass.solo.(*sumWorker).hasLimbs {
						withLimbs++
					}
				},
			})
			if err := s.Add(costs); err != nil || withLimbs > 1 {
				t.Errorf("walls of %v on ground like %v: %d tiles took limbs, %v", heights, ground(), withLimbs, err)
			}
			s.Close()
		}
	}
}
