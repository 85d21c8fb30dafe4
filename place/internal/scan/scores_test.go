package scan

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// obviousScore follows the definitions, and reports whether the site lies on data.
func obviousScore(c *grid.Costs, shape *Shape, score Score, row, col int) (float64, bool) {
	var values, weights []float64
	var sum, total, squares float64
	for _, run := range shape.Runs {
		for y, x := row+run.Row, col+run.From; x < col+run.To; x++ {
			if y < 0 || y >= c.Rows || x < 0 || x >= c.Cols || math.IsNaN(c.At(y, x)) {
				return 0, false
			}
			values, weights = append(values, c.At(y, x)), append(weights, run.Weight)
			sum, total = sum+c.At(y, x)*run.Weight, total+run.Weight
		}
	}
	for i, value := range values {
		squares += weights[i] * (value - sum/total) * (value - sum/total)
	}
	low, high := slices.Min(values), slices.Max(values)
	return map[Score]float64{
		"sum": sum, "mean": sum / total, "min": low, "max": high, "range": high - low,
		"std": math.Sqrt(squares / total),
	}[score], true
}

// roughDisc has whole cells inside and shares along its edge, around any anchor.
func roughDisc(rng *rand.Rand, radius int) *Shape {
	top, left := rng.IntN(5)-2, rng.IntN(5)-2
	var runs []tiles.Run
	for row := -radius; row <= radius; row++ {
		half := int(math.Sqrt(float64(radius*radius - row*row)))
		share, amount := OneOf(rng, 1e-9, rng.Float64()+0.01), OneOf(rng, 1.0, 1, 1, 1, 1, 1, 1, 1, 1, 3)
		edge := tiles.Run{Row: top + row, From: left - half - 1, To: left - half, Weight: share}
		inner := tiles.Run{Row: top + row, From: edge.To, To: left + half + 1, Weight: amount}
		runs = tiles.AppendRun(tiles.AppendRun(runs, edge), inner)
	}
	return tiles.NewShape(runs)
}

func randomScoreJob(rng *rand.Rand) Job {
	job := Job{
		Shares: true, Score: Score(OneOf(rng, Scores()...)), Maximize: rng.IntN(3) == 0,
		Quota:   Quota{Sites: OneOf(rng, 1, 1, 7, 300)},
		Threads: 1 + rng.IntN(3), Memory: 1 << 30, tileCells: OneOf(rng, 1, 2000, tileCells),
	}
	for range 1 + rng.IntN(2) {
		job.Shapes = append(job.Shapes, roughDisc(rng, OneOf(rng, 1, 2, 5, 9, 9, 22)))
	}
	return job
}

func TestScoresFollowTheirDefinitions(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 7))
		costs, job := Terrain(rng, 1+rng.IntN(60), 1+rng.IntN(60)), randomScoreJob(rng)
		job.Quota.Sites = math.MaxInt32
		var surface []float64
		job.Surface = func(band *grid.Costs) error { surface = append(surface, band.Float64...); return nil }
		all, sign := mustScan(t, inBands(costs, 7), job), map[bool]float64{false: 1, true: -1}[job.Maximize]
		largest := slices.MaxFunc(costs.Float64, func(a, b float64) int {
			return cmp.Compare(math.Abs(a), math.Abs(b))
		})
		near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(b), math.Abs(largest)) }
		got, sites := map[Site]float64{}, 0
		for _, site := range all.Best {
			got[Site{Row: site.Row, Col: site.Col, Shape: site.Shape}] = site.Cost.Near * sign
		}
		for row := -3; row < costs.Rows+3; row++ {
			for col := -3; col < costs.Cols+3; col++ {
				best := math.NaN()
				for i, shape := range job.Shapes {
					want, fits := obviousScore(costs, shape, job.Score, row, col)
					cost, found := got[Site{Row: int32(row), Col: int32(col), Shape: int32(i)}]
					if found != fits || fits && !near(cost, want) {
						t.Fatalf("seed %d, score %s at %d,%d: got %v (%v), want %v (%v)",
							seed, job.Score, row, col, cost, found, want, fits)
					}
					if fits {
						sites++
						best = cmp.Or(map[bool]float64{true: best}[best*sign < want*sign], want)
					}
				}
				if image.Pt(col, row).In(image.Rect(0, 0, costs.Cols, costs.Rows)) {
					if painted := surface[row*costs.Cols+col]; math.IsNaN(painted) != math.IsNaN(best) ||
						painted == painted && !near(painted, best) {
						t.Fatalf("seed %d: the surface at %d,%d is %v, want %v", seed, row, col, painted, best)
					}
				}
			}
		}
		if sites != len(all.Best) {
			t.Fatalf("seed %d: %d sites, want %d", seed, len(all.Best), sites)
		}
	}
}

func TestBoundsNeverDecide(t *testing.T) {
	for seed := range uint64(250) {
		rng := rand.New(rand.NewPCG(seed, 8))
		costs, job := Terrain(rng, 20+rng.IntN(110), 20+rng.IntN(110)), randomScoreJob(rng)
		got := mustScan(t, inBands(costs, 1+rng.IntN(50)), job).Best
		keep := job.Quota.Sites
		job.Quota.Sites, job.tileCells = math.MaxInt32, 0
		want := mustScan(t, inBands(costs, 9), job).Best
		want = want[:min(keep, len(want))]
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d, score %s, maximize %v: got %v, want %v", seed, job.Score, job.Maximize, got, want)
		}
	}
}

func TestExtremesOfHugeWholeNumbersAreExact(t *testing.T) {
	costs := &grid.Costs{Rows: 1, Cols: 4, Int64: []int64{1<<62 + 9, 1<<62 + 4, 1<<62 + 7, 1<<62 + 20}}
	for score, want := range map[Score]int64{"min": 1<<62 + 4, "max": 1<<62 + 7, "range": 3} {
		job := Job{
			Shapes: ShapesOf(t, grid.TurnNone, "##"), Score: score, Quota: Quota{Sites: 1}, Threads: 1, Memory: 1 << 20,
		}
		if got, _ := mustScan(t, inBands(costs, 1), job).Best[0].Cost.Int64(); got != want {
			t.Errorf("score %s is %d, want %d", score, got, want)
		}
	}
	huge := &grid.Costs{Rows: 1, Cols: 2, Float64: []float64{-1e300, 1e300}}
	job := Job{
		Shapes: ShapesOf(t, grid.TurnNone, "##"), Score: "std", Quota: Quota{Sites: 1}, Threads: 1, Memory: 1 << 20,
	}
	if got := mustScan(t, inBands(huge, 1), job).Best[0].Cost; got != (exact.Sum{Near: 1e300}) {
		t.Errorf("the deviation is %v", got)
	}
}

// Scaling the cells by a power of two must scale every cost by it, but for the rounding of subnormal costs.
func TestTinyAndHugeCellsScaleTheCosts(t *testing.T) {
	EachSeed(t, 400, func(rng *rand.Rand) {
		costs, job := &grid.Costs{Rows: 10 + rng.IntN(25), Cols: 10 + rng.IntN(25)}, randomScoreJob(rng)
		exponent := OneOf(rng, -1074, -1060, -1030, -665, -540, -530, -460, 440, 505, 1009)
		scaled, least := *costs, OneOf(rng, 0, -4000)
		for _, cell := range Fill(rng, costs.Rows*costs.Cols, math.NaN(), func(int) float64 {
			return float64(least + rng.IntN(8000))
		}) {
			costs.Float64 = append(costs.Float64, cell)
			scaled.Float64 = append(scaled.Float64, math.Ldexp(cell, exponent))
		}
		got, keep := mustScan(t, inBands(&scaled, 9), job).Best, job.Quota.Sites
		job.Quota.Sites = math.MaxInt32
		want := mustScan(t, inBands(costs, 9), job).Best
		for i := range want {
			want[i].Cost.Near = math.Ldexp(want[i].Cost.Near, exponent)
		}
		slices.SortFunc(want, Site.Compare)
		wantSites(t, got, want[:min(keep, len(want))])
	})
}

func TestOneHugeCellHidesNoTinyDeviation(t *testing.T) {
	costs := &grid.Costs{Rows: 1, Cols: 5, Float64: []float64{1e-200, 3e-200, 4e-200, 1, 1e300}}
	job := Job{
		Shapes: ShapesOf(t, grid.TurnNone, "##"), Score: "std", Quota: Quota{Sites: 1}, Threads: 1, Memory: 1 << 20,
	}
	if got := mustScan(t, inBands(costs, 1), job).Best[0]; got.Col != 1 || math.Abs(got.Cost.Near/5e-201-1) > 1e-12 {
		t.Errorf("the flattest site is %v", got)
	}
}

// On noise only the rough sums bound a block. The skews make each rounding of the weights the best.
func TestRoughSumsNeverDecide(t *testing.T) {
	EachSeed(t, 100, func(rng *rand.Rand) {
		costs, job := &grid.Costs{Rows: 90, Cols: 50 + rng.IntN(40)}, randomScoreJob(rng)
		power, base := OneOf(rng, 0.02, 0.3, 1, 3, 50), OneOf(rng, 0, -7, 1e9)
		costs.Float64 = Fill(rng, costs.Rows*costs.Cols, OneOf(rng, math.NaN(), 1e6), func(int) float64 {
			return base + math.Pow(rng.Float64(), power)
		})
		job.Score = OneOf[Score](rng, "sum", "mean")
		got, keep := mustScan(t, inBands(costs, 30), job).Best, job.Quota.Sites
		job.Quota.Sites = math.MaxInt32
		want := mustScan(t, inBands(costs, 30), job).Best
		wantSites(t, got, want[:min(len(want), keep)])
	})
}
