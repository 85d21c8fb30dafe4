package scan

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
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

// inBands delivers a grid so many rows at a time.
func inBands(c *grid.Costs, rows int) *bands {
	var b bands
	for top := 0; top < c.Rows; top += rows {
		b = append(b, new(tiles.RowsOf(c, top, min(top+rows, c.Rows))))
	}
	return &b
}

// obviousSites returns every site, in order.
func obviousSites(c *grid.Costs, job Job) []Site {
	var sites []Site
	for i, shape := range job.Shapes {
		for row := -shape.Box.Min.Y; row < c.Rows-shape.Box.Min.Y; row++ {
			for col := -shape.Box.Min.X; col < c.Cols-shape.Box.Min.X; col++ {
				if cost, fits := ObviousCost(c, shape, row, col); fits {
					if job.Maximize {
						cost = cost.Negated()
					}
					sites = append(sites, Site{Cost: cost, Row: int32(row), Col: int32(col), Shape: int32(i)})
				}
			}
		}
	}
	slices.SortFunc(sites, Site.Compare)
	return sites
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
	floats := OneOf(rng,
		func(int) float64 { return rng.Float64() },
		func(int) float64 { return 1e6 + rng.NormFloat64() },
		func(int) float64 { return 0.1 },
		func(int) float64 { return OneOf(rng, 0.1, 0.2, 0.3) },
		func(int) float64 { return rarely(1e18, rng.Float64()) },
		func(int) float64 { return rarely(OneOf(rng, 1e18, -1e18), 0.7) },
		func(i int) float64 { return []float64{1e18, 300 * rng.Float64()}[min(i%3, 1)] },
		func(i int) float64 { return -0.37 * float64(i) },
		func(int) float64 { return math.Ldexp(rng.NormFloat64(), rng.IntN(2090)-1074) },
		func(int) float64 {
			return rarely(OneOf(rng, 1e30, math.MaxFloat64, -math.MaxFloat64),
				OneOf(rng, 0, 0, 5e-324, -5e-324, -2e-45))
		},
		func(int) float64 { return rarely(1e30, rarely(-5e-324, 0)) },
	)
	switch rng.IntN(8) {
	case 0, 1:
		span, slope := OneOf[int64](rng, 1, 3, 1000, math.MaxUint32), OneOf(rng, 0, 0, 1)
		c.Int32 = Fill(rng, n, grid.NoData32, func(i int) int32 {
			return int32(rng.Int64N(span)-span/2) - int32(slope*i/50)
		})
	case 3:
		base, span := OneOf[int64](rng, 0, 1e15, -1<<60, 1<<62), OneOf[int64](rng, 1, 10, 5000, 1<<62)
		c.Int64 = Fill(rng, n, grid.NoData64, func(int) int64 { return base + rng.Int64N(span) })
	case 2, 5:
		c.Float32 = Fill(rng, n, float32(OneOf(rng, math.NaN(), math.Inf(-1))), func(i int) float32 {
			return float32(max(-1e38, min(floats(i), 1e38)))
		})
	case 4:
		wall := OneOf[int64](rng, 1e18, 1e18+1)
		c.Int64 = Fill(rng, n, grid.NoData64, func(int) int64 { return OneOf(rng, wall, rng.Int64N(3)) })
	default:
		c.Float64 = Fill(rng, n, OneOf(rng, math.NaN(), math.Inf(1)), floats)
	}
	return c
}

func randomJob(t *testing.T, rng *rand.Rand) (*grid.Costs, Job) {
	specs := []string{OneOf(rng, RandomPicture(rng), RandomPicture(rng), "T", "#",
		"disc:6", "rect:3x7", "254,0,254", "#.#.#.#.#/.#.#.#.#./#.#.#.#.#/.#.#.#.#.")}
	if rng.IntN(4) == 0 {
		specs = append(specs, RandomPicture(rng))
	}
	rows := 1 + rng.IntN(OneOf(rng, 8, 40))
	// A job with an Admit takes the search by blocks, which must find the same sums.
	admit := OneOf(rng, nil, nil, func(*Shape, image.Rectangle) Verdict { return Everywhere })
	return randomCosts(rng, rows, 1+rng.IntN(800/max(rows, 5))), Job{
		Admit:     admit,
		Shapes:    ShapesOf(t, OneOf(rng, grid.TurnNone, grid.TurnNone, grid.TurnRotate), specs...),
		Maximize:  rng.IntN(2) == 0,
		Quota:     Quota{Sites: OneOf(rng, 1, 1, 2, 10, 300)},
		Threads:   OneOf(rng, 1, 1, 3),
		Memory:    1 << 30,
		tileCells: OneOf(rng, 1, 64, 500, 0),
	}
}

// scanSource reads the source as far as the job's anchors reach.
func scanSource(ctx context.Context, source grid.CostSource, job Job) (*Outcome, error) {
	s := New(ctx, job)
	defer s.Close()
	for !s.Done() {
		costs, err := source.NextBand()
		if err == io.EOF {
			break
		}
		if err == nil {
			err = s.Add(costs)
		}
		if err != nil {
			return nil, err
		}
	}
	return s.Finish()
}

func mustScan(t *testing.T, source grid.CostSource, job Job) *Outcome {
	t.Helper()
	out, err := scanSource(t.Context(), source, job)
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
	EachSeed(t, 300, func(rng *rand.Rand) {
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
	EachSeed(t, 25, func(rng *rand.Rand) {
		const rows, cols = 150, 150
		span := OneOf[int32](rng, 2, 1000, math.MaxInt32)
		costs := &grid.Costs{Rows: rows, Cols: cols,
			Int32: Fill(rng, rows*cols, grid.NoData32, func(int) int32 { return rng.Int32N(span) })}
		job := Job{Shapes: ShapesOf(t, grid.TurnNone, OneOf(rng, "T", "121", "plus", "disc:25",
			strings.Repeat("1.2.3.1.2.9.4/", 18)+strings.Repeat("1.1.3.1.1.7.5/", 18))), Maximize: rng.IntN(2) == 0,
			Quota: Quota{Sites: OneOf(rng, 1, 3, 2000)}, Threads: OneOf(rng, 1, 2), Memory: 1 << 30, tileCells: 1000}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 5), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}

// Most rows of a tall grid are ruled out before they are copied, and a good site may cross from one band to the next.
func TestTallGridsOfNarrowCosts(t *testing.T) {
	EachSeed(t, 200, func(rng *rand.Rand) {
		costs := &grid.Costs{Rows: 400, Cols: 3 + rng.IntN(6)}
		if cells := costs.Rows * costs.Cols; rng.IntN(2) == 0 {
			costs.Int32 = Fill(rng, cells, grid.NoData32, func(int) int32 { return rng.Int32N(1000) })
		} else {
			costs.Float32 = Fill(rng, cells, float32(math.NaN()), func(int) float32 { return rng.Float32() })
		}
		job := Job{Shapes: ShapesOf(t, grid.TurnRotate, OneOf(rng, "T", "#", "##"), OneOf(rng, "plus", "#.#")),
			Maximize: rng.IntN(2) == 0, Quota: Quota{Sites: OneOf(rng, 1, 3)}, Threads: OneOf(rng, 1, 2),
			Memory: 1 << 30, tileCells: 1}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 1+rng.IntN(30)), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}

func TestSurfaceIsTheBestCostAtEachAnchor(t *testing.T) {
	EachSeed(t, 300, func(rng *rand.Rand) {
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
		if !SameFloats(got, want) {
			t.Errorf("surface %v, want %v", got, want)
		}
	})
}

func TestQuotaOfBlocks(t *testing.T) {
	EachSeed(t, 300, func(rng *rand.Rand) {
		costs, job := randomJob(t, rng)
		q := Quota{Sites: 2 + rng.IntN(200), Blocks: 1 + rng.IntN(30),
			BlockSide: 1 + rng.IntN(5), Room: OneOf(rng, 0, 1, 20)}
		for range len(job.Shapes) * rng.IntN(2) {
			step := image.Pt(1+rng.IntN(20), 1+rng.IntN(9))
			q.Lattices = append(q.Lattices, Lattice{Origin: image.Pt(1, 2), Step: step, Shift: rng.IntN(step.X)})
		}
		job.Quota = q
		var want []Site
		seen, thinned := map[image.Point]bool{}, false
		cramped := 0 < q.Room && q.Room < q.Sites
		for i, site := range obviousSites(costs, job) {
			if len(seen) == q.Blocks || !cramped && i == q.Sites {
				break
			}
			at := image.Pt(int(site.Col), int(site.Row)).Div(q.BlockSide)
			if !cramped || i < q.Room || !seen[at] || q.OnLattice(site) {
				want = append(want, site)
			}
			seen[at], thinned = true, cramped && i >= q.Room
		}
		got := mustScan(t, inBands(costs, 3), job)
		wantSites(t, got.Best, want)
		if thinned && !got.Thinned {
			t.Error("sites were left out, but Thinned is not set")
		}
	})
}

func TestNarrowBandsMayChangeType(t *testing.T) {
	EachSeed(t, 200, func(rng *rand.Rand) {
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
		job := Job{Shapes: ShapesOf(t, grid.TurnNone, OneOf(rng, "##", "#/#")),
			Quota: Quota{Sites: 2}, Threads: 1, Memory: 1 << 20, tileCells: 1}
		wantSites(t, mustScan(t, &source, job).Best, obviousSites(all, job)[:2])
	})
}

func TestBandsMayChangeType(t *testing.T) {
	source := bands{
		{Rows: 1, Cols: 2, Int32: []int32{4, grid.NoData32}},
		{Rows: 1, Cols: 2, Int64: []int64{1<<60 + 1, 2}},
		{Rows: 1, Cols: 2, Float64: []float64{0, 0.5}},
	}
	got := mustScan(t, &source, Job{
		Shapes: ShapesOf(t, grid.TurnNone, "#/#"), Quota: Quota{Sites: 9}, Threads: 1, Memory: 1 << 20, tileCells: 1,
	})
	wantSites(t, got.Best, []Site{
		{Cost: exact.Sum{Near: 2.5}, Row: 1, Col: 1}, {Cost: exact.Sum{Near: 1 << 60}},
		{Cost: exact.Sum{Near: 1 << 60}, Row: 1},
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
		Shapes: ShapesOf(t, grid.TurnNone, "disc:6"),
		Quota:  Quota{Sites: 400}, Threads: 1, Memory: 50_000, tileCells: 1,
	}
	wantSites(t, mustScan(t, inBands(costs, 20), job).Best, obviousSites(costs, job))
}

func TestFailures(t *testing.T) {
	full := errors.New("the disk is full")
	discard := func(*grid.Costs) error { return nil }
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
			{want: "cells a side", source: bands{{Cols: maxSide + 1}}},
			{want: "memory limit", source: bands{tall}, memory: 1000},
			{want: "context canceled", source: bands{tall}, ctx: stopped, surface: discard},
			{want: full.Error(), source: bands{tall}, surface: func(*grid.Costs) error { return full }},
		} {
			job := Job{Shapes: ShapesOf(t, grid.TurnRotate, "T"), Quota: Quota{Sites: 1},
				Threads: threads, Memory: 1 << 30, Surface: test.surface}
			if test.ctx == nil {
				test.ctx = t.Context()
			}
			if test.memory > 0 {
				job.Memory = test.memory
			}
			_, err := scanSource(test.ctx, &test.source, job)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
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
	band := &grid.Costs{Rows: 50, Cols: 2000, Float64: SomeFloats(rng, 100_000)}
	job := Job{Shapes: ShapesOf(t, grid.TurnRotate, "T"), Quota: Quota{Sites: 5}, Threads: 2, Memory: 1 << 30}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustScan(t, &repeated{band, 100}, job)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 {
		t.Errorf("a grid of 80 MB took %d bytes", used)
	}
}

func TestBestSitesAmongWallsAreTheObviousOnes(t *testing.T) {
	EachSeed(t, 250, func(rng *rand.Rand) {
		costs := WalledCosts(rng, 20+rng.IntN(30), 10+rng.IntN(70))
		job := Job{
			Shapes:   ShapesOf(t, grid.TurnNone, OneOf(rng, "rect:2x5", "disc:5", "12345/50301", "rect:1x9")),
			Maximize: rng.IntN(2) == 0, Quota: Quota{Sites: OneOf(rng, 1, 1, 3, 40)},
			Threads: OneOf(rng, 1, 1, 2), Memory: 1 << 30, tileCells: OneOf(rng, 64, 200),
		}
		want := obviousSites(costs, job)
		wantSites(t, mustScan(t, inBands(costs, 7), job).Best, want[:min(len(want), job.Quota.Sites)])
	})
}
