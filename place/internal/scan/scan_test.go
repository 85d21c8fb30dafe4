package scan

import (
	"context"
	"errors"
	"image"
	"io"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// bands is a source that delivers the bands it holds.
type bands []*grid.Costs

func (b *bands) NextBand() (*grid.Costs, error) {
	if len(*b) == 0 {
		return nil, io.EOF
	}
	next := (*b)[0]
	*b = (*b)[1:]
	return next, nil
}

func part[T any](cells []T, from, to int) []T {
	if cells == nil {
		return nil
	}
	return cells[from:to]
}

// inBands delivers a grid so many rows at a time.
func inBands(c *grid.Costs, rows int) *bands {
	var b bands
	for top := 0; top < c.Rows; top += rows {
		from, to := top*c.Cols, min(top+rows, c.Rows)*c.Cols
		b = append(b, &grid.Costs{Rows: (to - from) / c.Cols, Cols: c.Cols, Int32: part(c.Int32, from, to),
			Int64: part(c.Int64, from, to), Float32: part(c.Float32, from, to), Float64: part(c.Float64, from, to)})
	}
	return &b
}

func shapesOf(t testing.TB, turn grid.Turn, specs ...string) []*Shape {
	var shapes []*Shape
	for _, spec := range specs {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, picture := range grid.Orient([]grid.Stamp{stamp}, turn, 0, 0) {
			shapes = append(shapes, NewShape(StampRuns(picture)))
		}
	}
	return shapes
}

// obviousCost adds the cells under a site in big numbers, and reports whether it fits.
func obviousCost(c *grid.Costs, shape *Shape, row, col int) (exact.Sum, bool) {
	total, term := new(big.Float).SetPrec(2200), new(big.Float).SetPrec(128)
	var small int64 // which is enough for int32, and quicker
	for _, run := range shape.Runs {
		for y, x := row+run.Row, col+run.From; x < col+run.To; x++ {
			if y < 0 || y >= c.Rows || x < 0 || x >= c.Cols || math.IsNaN(c.At(y, x)) {
				return exact.Sum{}, false
			}
			if c.Int32 != nil {
				small += int64(c.Int32[y*c.Cols+x]) * int64(run.Weight)
				continue
			}
			term.SetFloat64(c.At(y, x))
			if c.Int64 != nil {
				term.SetInt64(c.Int64[y*c.Cols+x])
			}
			total.Add(total, term.Mul(term, big.NewFloat(float64(run.Weight))))
		}
	}
	var cost exact.Sum
	total.Add(total, term.SetInt64(small))
	cost.Near, _ = total.Float64()
	if c.Int64 != nil {
		cost.Rest, _ = total.Sub(total, big.NewFloat(cost.Near)).Float64()
	}
	return cost, true
}

// obviousSites returns every site, in order.
func obviousSites(c *grid.Costs, job Job) []Site {
	var sites []Site
	for i, shape := range job.Shapes {
		for row := -shape.Box.Min.Y; row < c.Rows-shape.Box.Min.Y; row++ {
			for col := -shape.Box.Min.X; col < c.Cols-shape.Box.Min.X; col++ {
				if cost, fits := obviousCost(c, shape, row, col); fits {
					if job.Maximize {
						cost = cost.Negated()
					}
					sites = append(sites, Site{cost, int32(row), int32(col), int32(i)})
				}
			}
		}
	}
	slices.SortFunc(sites, Site.Compare)
	return sites
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func fill[T any](rng *rand.Rand, n int, noData T, draw func(i int) T) []T {
	missing := oneOf(rng, 0, 0, 0.01, 0.2)
	cells := make([]T, n)
	for i := range cells {
		cells[i] = draw(i)
		if rng.Float64() < missing {
			cells[i] = noData
		}
	}
	return cells
}

// randomCosts draws from the kinds of grid that break inexact methods.
func randomCosts(rng *rand.Rand, rows, cols int) *grid.Costs {
	c, n := &grid.Costs{Rows: rows, Cols: cols}, rows*cols
	rarely := func(rare, usual float64) float64 {
		if rng.IntN(30) == 0 {
			return rare
		}
		return usual
	}
	floats := oneOf(rng,
		func(int) float64 { return rng.Float64() },
		func(int) float64 { return 1e6 + rng.NormFloat64() },
		func(int) float64 { return 0.1 },
		func(int) float64 { return oneOf(rng, 0.1, 0.2, 0.3) },
		func(int) float64 { return rarely(1e18, rng.Float64()) },
		func(int) float64 { return rarely(oneOf(rng, 1e18, -1e18), 0.7) },
		func(i int) float64 { return []float64{1e18, 300 * rng.Float64()}[min(i%3, 1)] },
		func(i int) float64 { return -0.37 * float64(i) },
		func(int) float64 { return math.Ldexp(rng.NormFloat64(), rng.IntN(2090)-1074) },
		func(int) float64 {
			return rarely(oneOf(rng, 1e30, math.MaxFloat64, -math.MaxFloat64),
				oneOf(rng, 0, 0, 5e-324, -5e-324, -2e-45))
		},
		func(int) float64 { return rarely(1e30, rarely(-5e-324, 0)) },
	)
	switch rng.IntN(8) {
	case 0, 1:
		span, slope := oneOf[int64](rng, 1, 3, 1000, math.MaxUint32), oneOf(rng, 0, 0, 1)
		c.Int32 = fill(rng, n, grid.NoData32, func(i int) int32 {
			return int32(rng.Int64N(span)-span/2) - int32(slope*i/50)
		})
	case 3:
		base, span := oneOf[int64](rng, 0, 1e15, -1<<60, 1<<62), oneOf[int64](rng, 1, 10, 5000, 1<<62)
		c.Int64 = fill(rng, n, grid.NoData64, func(int) int64 { return base + rng.Int64N(span) })
	case 2, 5:
		c.Float32 = fill(rng, n, float32(oneOf(rng, math.NaN(), math.Inf(-1))), func(i int) float32 {
			return float32(max(-1e38, min(floats(i), 1e38)))
		})
	case 4:
		wall := oneOf[int64](rng, 1e18, 1e18+1)
		c.Int64 = fill(rng, n, grid.NoData64, func(int) int64 { return oneOf(rng, wall, rng.Int64N(3)) })
	default:
		c.Float64 = fill(rng, n, oneOf(rng, math.NaN(), math.Inf(1)), floats)
	}
	return c
}

func randomPicture(rng *rand.Rand) string {
	rows, cols, amounts := 1+rng.IntN(5), 1+rng.IntN(5), oneOf(rng, "....#", ".##", "0123456789")
	cells := make([]byte, rows*cols)
	for i := range cells {
		cells[i] = amounts[rng.IntN(len(amounts))]
	}
	cells[rng.IntN(len(cells))] = '1'
	var lines []string
	for line := range slices.Chunk(cells, cols) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "/")
}

func randomJob(t *testing.T, rng *rand.Rand) (*grid.Costs, Job) {
	specs := []string{oneOf(rng, randomPicture(rng), randomPicture(rng), "T", "#",
		"disc:6", "rect:3x7", "254,0,254", "#.#.#.#.#/.#.#.#.#./#.#.#.#.#/.#.#.#.#.")}
	if rng.IntN(4) == 0 {
		specs = append(specs, randomPicture(rng))
	}
	rows := 1 + rng.IntN(oneOf(rng, 8, 40))
	return randomCosts(rng, rows, 1+rng.IntN(800/max(rows, 5))), Job{
		Shapes:    shapesOf(t, oneOf(rng, grid.TurnNone, grid.TurnNone, grid.TurnRotate), specs...),
		Maximize:  rng.IntN(2) == 0,
		Quota:     Quota{Sites: oneOf(rng, 1, 1, 2, 10, 300)},
		Threads:   oneOf(rng, 1, 1, 3),
		Memory:    1 << 30,
		tileCells: oneOf(rng, 1, 64, 500, 0),
	}
}

func eachSeed(t *testing.T, seeds uint64, test func(rng *rand.Rand)) {
	for seed := range seeds {
		test(rand.New(rand.NewPCG(seed, 0)))
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func mustScan(t *testing.T, source grid.CostSource, job Job) *Outcome {
	t.Helper()
	out, err := Scan(t.Context(), source, job)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func wantSites(t *testing.T, got, want []Site) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Errorf("site %d is %v, want %v", i, got[i], want[i])
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d sites, want %d", len(got), len(want))
	}
}

func TestBestSitesAreTheObviousOnes(t *testing.T) {
	eachSeed(t, 1200, func(rng *rand.Rand) {
		costs, job := randomJob(t, rng)
		want := obviousSites(costs, job)
		got := mustScan(t, inBands(costs, 1+rng.IntN(20)), job)
		wantSites(t, got.Best, want[:min(len(want), job.Quota.Sites)])
		if whole := costs.Int32 != nil || costs.Int64 != nil; got.Rows != costs.Rows ||
			got.Cols != costs.Cols || got.Whole != whole {
			t.Errorf("got %dx%d, whole %v; want %dx%d, whole %v", got.Rows,
				got.Cols, got.Whole, costs.Rows, costs.Cols, whole)
		}
	})
}

// These grids are large enough for several bands, whole vectors, folds and cores.
func TestLargerGrids(t *testing.T) {
	eachSeed(t, 40, func(rng *rand.Rand) {
		const rows, cols = 150, 150
		span := oneOf[int32](rng, 2, 1000, math.MaxInt32)
		costs := &grid.Costs{Rows: rows, Cols: cols,
			Int32: fill(rng, rows*cols, grid.NoData32, func(int) int32 { return rng.Int32N(span) })}
		job := Job{Shapes: shapesOf(t, grid.TurnNone, oneOf(rng, "T", "121", "plus", "disc:25",
			strings.Repeat("1.2.3.1.2.9.4/", 18)+strings.Repeat("1.1.3.1.1.7.5/", 18))), Maximize: rng.IntN(2) == 0,
			Quota: Quota{Sites: oneOf(rng, 1, 3, 2000)}, Threads: oneOf(rng, 1, 2), Memory: 1 << 30, tileCells: 1000}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 5), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}

// Most rows of a tall grid are ruled out where the source has them, and a good site may cross from one band to the next.
func TestTallGridsOfNarrowCosts(t *testing.T) {
	eachSeed(t, 200, func(rng *rand.Rand) {
		costs := &grid.Costs{Rows: 400, Cols: 3 + rng.IntN(6)}
		if cells := costs.Rows * costs.Cols; rng.IntN(2) == 0 {
			costs.Int32 = fill(rng, cells, grid.NoData32, func(int) int32 { return rng.Int32N(1000) })
		} else {
			costs.Float32 = fill(rng, cells, float32(math.NaN()), func(int) float32 { return rng.Float32() })
		}
		job := Job{Shapes: shapesOf(t, grid.TurnRotate, oneOf(rng, "T", "#", "##"), oneOf(rng, "plus", "#.#")),
			Maximize: rng.IntN(2) == 0, Quota: Quota{Sites: oneOf(rng, 1, 3)}, Threads: oneOf(rng, 1, 2),
			Memory: 1 << 30, tileCells: 1}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 1+rng.IntN(30)), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}

func TestSurfaceIsTheBestCostAtEachAnchor(t *testing.T) {
	eachSeed(t, 500, func(rng *rand.Rand) {
		costs, job := randomJob(t, rng)
		sites := obviousSites(costs, job)
		want := slices.Repeat([]float64{math.NaN()}, costs.Rows*costs.Cols)
		for _, site := range slices.Backward(sites) {
			if job.Maximize {
				site.Cost = site.Cost.Negated()
			}
			if row, col := int(site.Row), int(site.Col); 0 <= row && row < costs.Rows && 0 <= col && col < costs.Cols {
				want[row*costs.Cols+col] = site.Cost.Near
			}
		}
		var got []float64
		job.Surface = func(band *grid.Costs) error {
			got = append(got, band.Float64[:band.Rows*band.Cols]...)
			return nil
		}
		wantSites(t, mustScan(t, inBands(costs, 7), job).Best, sites[:min(len(sites), job.Quota.Sites)])
		if !sameFloats(got, want) {
			t.Errorf("surface %v, want %v", got, want)
		}
	})
}

func sameFloat(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func TestQuotaOfBlocks(t *testing.T) {
	eachSeed(t, 300, func(rng *rand.Rand) {
		costs, job := randomJob(t, rng)
		q := Quota{Sites: 2 + rng.IntN(200), Blocks: 1 + rng.IntN(30),
			BlockSide: 1 + rng.IntN(5), Room: oneOf(rng, 0, 1, 20)}
		job.Quota = q
		var want []Site
		seen, thinned := map[block]bool{}, false
		for i, site := range obviousSites(costs, job) {
			if len(seen) == q.Blocks || !q.cramped() && i == q.Sites {
				break
			}
			at := q.blockOf(site)
			if !q.cramped() || i < q.Room || !seen[at] {
				want = append(want, site)
			}
			seen[at], thinned = true, q.cramped() && i >= q.Room
		}
		got := mustScan(t, inBands(costs, 3), job)
		wantSites(t, got.Best, want)
		if thinned && !got.Thinned {
			t.Error("sites were left out, but Thinned is not set")
		}
	})
}

func TestNarrowBandsMayChangeType(t *testing.T) {
	eachSeed(t, 200, func(rng *rand.Rand) {
		var source bands
		all := &grid.Costs{Rows: 30, Cols: 2}
		for range all.Rows / 5 {
			band, floats := &grid.Costs{Rows: 5, Cols: 2}, rng.IntN(2) == 0
			for range 10 {
				cost := rng.Int32N(100)
				all.Float64 = append(all.Float64, float64(cost))
				if floats {
					band.Float32 = append(band.Float32, float32(cost))
				} else {
					band.Int32 = append(band.Int32, cost)
				}
			}
			source = append(source, band)
		}
		job := Job{Shapes: shapesOf(t, grid.TurnNone, oneOf(rng, "##", "#/#")),
			Quota: Quota{Sites: 2}, Threads: 1, Memory: 1 << 20, tileCells: 1}
		wantSites(t, mustScan(t, &source, job).Best, obviousSites(all, job)[:2])
	})
}

func TestBandsMayChangeType(t *testing.T) {
	source := bands{
		{Rows: 1, Cols: 2, Int32: []int32{4, grid.NoData32}},
		{Rows: 1, Cols: 2, Int64: []int64{1<<60 + 1, 2}},
		{Cols: 2},
		{Rows: 1, Cols: 2, Float64: []float64{0, 0.5}},
	}
	got := mustScan(t, &source, Job{
		Shapes: shapesOf(t, grid.TurnNone, "#/#"), Quota: Quota{Sites: 9}, Threads: 1, Memory: 1 << 20, tileCells: 1,
	})
	wantSites(t, got.Best, []Site{
		{exact.Sum{Near: 2.5}, 1, 1, 0}, {exact.Sum{Near: 1 << 60}, 0, 0, 0}, {exact.Sum{Near: 1 << 60}, 1, 0, 0},
	})
	if got.Whole {
		t.Error("a grid with a band of floats is whole")
	}
}

// With too little memory for the limbs, the cells are added one by one.
func TestLimbsThatDontFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	costs := &grid.Costs{Rows: 20, Cols: 20, Float64: make([]float64, 400)}
	for i := range costs.Float64 {
		costs.Float64[i] = math.Ldexp(rng.Float64(), rng.IntN(1000)-500)
	}
	job := Job{
		Shapes: shapesOf(t, grid.TurnNone, "disc:6"),
		Quota:  Quota{Sites: 400}, Threads: 1, Memory: 50_000, tileCells: 1,
	}
	wantSites(t, mustScan(t, inBands(costs, 20), job).Best, obviousSites(costs, job))
}

func TestFailures(t *testing.T) {
	full := errors.New("the disk is full")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	tall := &grid.Costs{Rows: 3000, Cols: 100, Int32: make([]int32, 300_000)}
	for _, threads := range []int{1, 2} {
		for _, test := range []struct {
			want    string
			source  bands
			ctx     context.Context
			memory  int64
			surface func(*grid.Costs) error
		}{
			{want: "no costs", source: bands{nil}},
			{want: "must hold that many cells", source: bands{{Rows: 2, Cols: 2, Int32: []int32{1}}}},
			{want: "just one of its slices", source: bands{{Rows: 1, Cols: 2, Int32: []int32{1}, Int64: []int64{1}}}},
			{want: "1 columns follows one of 100", source: bands{tall, {Rows: 1, Cols: 1, Int32: []int32{1}}}},
			{want: "cells a side", source: bands{{Cols: maxSide + 1}}},
			{want: "memory limit", source: bands{tall}, memory: 1000},
			{want: "context canceled", source: bands{tall}, ctx: stopped},
			{want: full.Error(), source: bands{tall}, surface: func(*grid.Costs) error { return full }},
		} {
			job := Job{Shapes: shapesOf(t, grid.TurnRotate, "T"), Quota: Quota{Sites: 1},
				Threads: threads, Memory: 1 << 30, Surface: test.surface}
			if test.ctx == nil {
				test.ctx = t.Context()
			}
			if test.memory > 0 {
				job.Memory = test.memory
			}
			if _, err := Scan(test.ctx, &test.source, job); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
		}
	}
}

func TestLargeShapesTakeFewTerms(t *testing.T) {
	for spec, most := range map[string]int{"rect:100x300": 4, "disc:101": 124} { // the disc has 236 corners
		shapes := shapesOf(t, grid.TurnNone, spec)
		r := newFormat(shapes, newLayout(shapes, 4096, tileCells).tileSize).recipes[0]
		if terms := len(r) - 2; terms > most {
			t.Errorf("%s takes %d terms, want at most %d", spec, terms, most)
		}
	}
}

// repeated is a source that delivers the same band so many times.
type repeated struct {
	band  *grid.Costs
	times int
}

func (r *repeated) NextBand() (*grid.Costs, error) {
	r.times--
	if r.times < 0 {
		return nil, io.EOF
	}
	return r.band, nil
}

func TestMemoryDoesNotGrowWithRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	band := &grid.Costs{Rows: 50, Cols: 2000, Float64: someFloats(rng, 100_000)}
	job := Job{Shapes: shapesOf(t, grid.TurnRotate, "T"), Quota: Quota{Sites: 5}, Threads: 2, Memory: 1 << 30}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustScan(t, &repeated{band, 100}, job)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 {
		t.Errorf("a grid of 80 MB took %d bytes", used)
	}
}

func TestCoreIsSharedWithTheShapeBelow(t *testing.T) {
	amounts := func(s *Shape, down int) map[image.Point]int {
		cells := map[image.Point]int{}
		for _, run := range s.Runs {
			for col := run.From; col < run.To; col++ {
				cells[image.Pt(col, run.Row+down)] = int(run.Weight)
			}
		}
		return cells
	}
	eachSeed(t, 300, func(rng *rand.Rand) {
		shape := shapesOf(t, grid.TurnNone, randomPicture(rng))[0]
		want, below := map[image.Point]int{}, amounts(shape, 1)
		for cell, amount := range amounts(shape, 0) {
			if below[cell] > 0 {
				want[cell] = min(amount, below[cell])
			}
		}
		if got := amounts(shape.core(), 0); !maps.Equal(got, want) {
			t.Errorf("the core of %v is %v, want %v", shape.Runs, got, want)
		}
	})
}
