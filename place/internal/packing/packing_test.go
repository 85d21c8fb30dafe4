package packing

import (
	"context"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

type oneBand struct{ *grid.Costs }

func (b *oneBand) NextBand() (*grid.Costs, error) {
	costs := b.Costs
	b.Costs = nil
	if costs == nil {
		return nil, io.EOF
	}
	return costs, nil
}

func newProblem(t testing.TB, count, gap int, specs ...string) *Problem {
	p := &Problem{Count: count, Threads: 2, Memory: 1 << 30}
	p.Keeper = clash.NewKeeper(clash.Rules{Gap: gap}, image.Rectangle{})
	for _, spec := range specs {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, picture := range grid.Orient([]grid.Stamp{stamp}, grid.TurnRotate, 0, 0) {
			p.Shapes = append(p.Shapes, scan.NewShape(scan.StampRuns(picture)))
		}
	}
	return p
}

func (p *Problem) scan(t testing.TB, costs *grid.Costs, quota scan.Quota) *scan.Outcome {
	found, err := scan.Scan(t.Context(), &oneBand{costs},
		scan.Job{Shapes: p.Shapes, Quota: quota, Threads: 1, Memory: 1 << 30})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// solve also checks that the answer is a legal set.
func (p *Problem) solve(ctx context.Context, t testing.TB, costs *grid.Costs) Answer {
	t.Helper()
	found := p.scan(t, costs, p.Quota())
	answer := p.Solve(ctx, found)
	if answer.Sites != nil &&
		(len(answer.Sites) != p.Count && !p.Most || answer.Cost != total(answer.Sites, found.Whole)) {
		t.Errorf("%v is not %d sites that cost %v", answer.Sites, p.Count, answer.Cost)
	}
	for i, site := range answer.Sites {
		if slices.ContainsFunc(answer.Sites[:i], func(other scan.Site) bool { return p.tooClose(site, other) }) {
			t.Errorf("%v is too close to another of %v", site, answer.Sites)
		}
	}
	return answer
}

// tooClose is the definition of a clash.
func (p *Problem) tooClose(a, b scan.Site) bool {
	down, right := int(b.Row-a.Row), int(b.Col-a.Col)
	for _, x := range p.Shapes[a.Shape].Runs {
		for _, y := range p.Shapes[b.Shape].Runs {
			if max(y.Row+down-x.Row, x.Row-y.Row-down) <= p.Keeper.Gap &&
				y.From+right < x.To+p.Keeper.Gap && x.From < y.To+right+p.Keeper.Gap {
				return true
			}
		}
	}
	return false
}

// exhaust tries every set of every site, but for those that start too dear.
func (p *Problem) exhaust(t testing.TB, costs *grid.Costs) (best exact.Sum, possible bool) {
	all := p.scan(t, costs, scan.Quota{Sites: 1 << 30})
	var extend func(chosen, options []scan.Site)
	extend = func(chosen, options []scan.Site) {
		lacks := p.Count - len(chosen)
		if lacks == 0 {
			best, possible = total(chosen, all.Whole), true
			return
		}
		for i := 0; i+lacks <= len(options); i++ {
			if possible && total(slices.Concat(chosen, options[i:i+lacks]), all.Whole).Compare(best) >= 0 {
				return
			}
			rest := slices.DeleteFunc(slices.Clone(options[i+1:]), func(other scan.Site) bool {
				return p.tooClose(options[i], other)
			})
			extend(append(chosen, options[i]), rest)
		}
	}
	extend(nil, all.Best)
	return best, possible
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func wholeGrid(rows, cols int, cost func(row, col int) int64) *grid.Costs {
	c := &grid.Costs{Rows: rows, Cols: cols}
	for i := range rows * cols {
		c.Int64 = append(c.Int64, cost(i/cols, i%cols))
	}
	return c
}

func flat(rows, cols int) *grid.Costs {
	return wholeGrid(rows, cols, func(_, _ int) int64 { return 1 })
}

func hills(side int, seed uint64) *grid.Costs {
	rng := rand.New(rand.NewPCG(seed, 0))
	var waves [12][3]float64
	for i := range waves {
		waves[i] = [3]float64{0.4*rng.Float64() - 0.2, 0.4*rng.Float64() - 0.2, 7 * rng.Float64()}
	}
	return wholeGrid(side, side, func(row, col int) int64 {
		height := 1000.0
		for _, w := range waves {
			height += 80 * math.Sin(w[0]*float64(row)+w[1]*float64(col)+w[2])
		}
		return int64(height)
	})
}

func randomCase(t *testing.T, rng *rand.Rand) (*Problem, *grid.Costs) {
	stamps := []string{"T", "L", "O", "##", "plus", "#", "#.#", "21/.3", "..#/.../...", "#../.../..#", "diagonal"}
	specs := []string{oneOf(rng, stamps...), oneOf(rng, stamps...)}[:oneOf(rng, 1, 1, 1, 2)]
	slope, noise, missing := oneOf[int64](rng, 0, 10), oneOf[int64](rng, 1, 3, 30, 1<<50), oneOf(rng, 0, 0.1)
	base, wall := oneOf[int64](rng, 0, -20, 1<<57), oneOf[int64](rng, 0, 0, 1e17)
	costs := wholeGrid(1+rng.IntN(6), 2+rng.IntN(6), func(row, col int) int64 {
		if rng.Float64() < missing {
			return grid.NoData64
		}
		return base + slope*int64(row+col) + rng.Int64N(noise) + wall*int64(rng.IntN(8)/7)
	})
	if rng.IntN(3) == 0 {
		floats := &grid.Costs{Rows: costs.Rows, Cols: costs.Cols}
		for i := range costs.Int64 {
			floats.Float64 = append(floats.Float64, 0.1*costs.At(i/costs.Cols, i%costs.Cols))
		}
		costs = floats
	}
	p := newProblem(t, 2+rng.IntN(4), oneOf(rng, 0, 0, 0, 1, 2, 100), specs...)
	p.effort = oneOf(rng, 0, 1, 500) // with little, the sweeps are narrow and see only some of the sites
	return p, costs
}

func eachSeed(t *testing.T, seeds uint64, test func(rng *rand.Rand)) {
	for seed := range seeds {
		test(rand.New(rand.NewPCG(seed, 0)))
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	eachSeed(t, 1500, func(rng *rand.Rand) {
		p, costs := randomCase(t, rng)
		want, possible := p.exhaust(t, costs)
		if got := p.solve(t.Context(), t, costs); !got.Proved || (got.Sites != nil) != possible ||
			possible && (got.Cost != want || got.Bound != want) {
			t.Errorf("got %+v, want %v, possible %v", got, want, possible)
		}
	})
}

// With little memory sites go unseen and sweeps are narrow; with little time the search stages anywhere.
func TestClaimsHoldWhenCutShort(t *testing.T) {
	unproved := 0
	eachSeed(t, 1500, func(rng *rand.Rand) {
		p, costs := randomCase(t, rng)
		want, possible := p.exhaust(t, costs)
		ctx, stage := context.WithCancel(t.Context())
		defer stage()
		reports := rng.IntN(20)
		check := func(got Answer) {
			if possible && (got.Bound.Compare(want) > 0 || got.Proved && got.Cost != want) ||
				got.Sites != nil && got.Proved != (got.Bound == got.Cost) {
				t.Errorf("got %+v, want %v", got, want)
			}
			reports--
			if reports < 0 {
				stage()
			}
		}
		p.Memory, p.Progress = 1<<(10+rng.IntN(8)), check
		got := p.solve(ctx, t, costs)
		check(got)
		if !got.Proved {
			unproved++
		}
	})
	if unproved < 100 {
		t.Errorf("only %d searches were cut short", unproved)
	}
}

func TestFlatGround(t *testing.T) {
	for _, test := range []struct {
		rows, cols int
		stamp      string
		count, gap int
		possible   bool
	}{
		{8, 8, "T", 16, 0, true},
		{10, 10, "T", 24, 0, true},
		{10, 10, "T", 25, 0, false}, // T tiles a rectangle only if both sides divide by 4 (Walkup, 1965)
		{10, 10, "I", 25, 0, false},
		{30, 30, "T", 226, 0, false},
		{60, 60, "T", 800, 0, true},
		{39, 39, "rect:10x10", 9, 0, true},
		{39, 39, "rect:10x10", 10, 0, false},
		{50, 50, "#", 25, 9, true},
		{50, 50, "#", 26, 9, false},
		{300, 300, "T", 5000, 0, true},
	} {
		got := newProblem(t, test.count, test.gap, test.stamp).solve(t.Context(), t, flat(test.rows, test.cols))
		if !got.Proved || (got.Sites != nil) != test.possible {
			t.Errorf("%+v: got %d sites, proved %v", test, len(got.Sites), got.Proved)
		}
	}
}

// Dominoes in one row have a simple recurrence, which reaches sizes that exhaustive search can't.
func TestManyDominoes(t *testing.T) {
	const cols, count = 1000, 300
	eachSeed(t, 5, func(rng *rand.Rand) {
		costs := wholeGrid(1, cols, func(_, _ int) int64 { return rng.Int64N(1000) })
		least := make([]int64, cols+1) // of so many dominoes on the first cells
		for range count {
			next := []int64{math.MaxInt32, math.MaxInt32}
			for i := 2; i <= cols; i++ {
				next = append(next, min(next[i-1], least[i-2]+costs.Int64[i-2]+costs.Int64[i-1]))
			}
			least = next
		}
		if got := newProblem(t, count, 0, "##").solve(t.Context(), t, costs); !got.Proved ||
			got.Cost.Near != float64(least[cols]) {
			t.Errorf("got %v, proved %v; want %d", got.Cost, got.Proved, least[cols])
		}
	})
}

func BenchmarkHills(b *testing.B) {
	p, costs := newProblem(b, 10, 0, "T"), hills(60, 1)
	for b.Loop() {
		p.solve(b.Context(), b, costs)
	}
}

func TestMostMatchesExhaustiveSearch(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 5))
		costs := wholeGrid(2+rng.IntN(4), 5, func(_, _ int) int64 {
			return oneOf[int64](rng, grid.NoData64, 1, 2, 3, 5, 8, 13)
		})
		p := newProblem(t, 1000, rng.IntN(4)/3, oneOf(rng, "T", "O", "L", "###"))
		p.Most = true
		answer := p.solve(t.Context(), t, costs)
		p.Count = len(answer.Sites) + 1
		if _, more := p.exhaust(t, costs); more || !answer.Proved || answer.CountBound != len(answer.Sites) {
			t.Fatalf("seed %d: %+v, and more fit: %v", seed, answer, more)
		}
		p.Count--
		if want, _ := p.exhaust(t, costs); answer.Cost != want {
			t.Fatalf("seed %d: %+v, want %v", seed, answer, want)
		}
	}
}

func TestLatticesAreFoundAmongAllSitesOrFew(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	costs := wholeGrid(60, 60, func(_, _ int) int64 { return rng.Int64N(100) })
	for _, memory := range []int64{1 << 30, 1 << 16} {
		p := newProblem(t, 72, 0, "rect:5x10")
		p.Memory = memory
		ctx, cancel := context.WithCancel(t.Context())
		p.Progress = func(Answer) { cancel() }
		if answer := p.solve(ctx, t, costs); len(answer.Sites) != 72 {
			t.Errorf("with %d bytes: %+v", memory, answer)
		}
	}
}

func TestCapacityCountsOnlyTheGroundWithData(t *testing.T) {
	corner := wholeGrid(40, 40, func(row, col int) int64 {
		return map[bool]int64{true: grid.NoData64}[row >= 15 && col >= 15]
	})
	p := newProblem(t, 8, 0, "rect:10x10")
	if got := newCandidates(p, p.scan(t, corner, p.Quota())).capacity(); got != 7 {
		t.Errorf("an L that holds 7 has the capacity %d", got)
	}
}

func TestWindowsImproveASetOnAnyThreadsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 6))
	costs := wholeGrid(50, 50, func(_, _ int) int64 { return rng.Int64N(100) })
	var sets [][]scan.Site
	for _, threads := range []int{1, 3} {
		p := newProblem(t, 300, 0, "T")
		p.Threads = threads
		s := newCandidates(p, p.scan(t, costs, p.Quota())).newSearch(t.Context(), p.Count)
		s.start()
		before := s.Cost
		s.offer(s.searchWindows(t.Context(),
			windowPass{set: s.Sites, pool: s.inPlace(), effort: 1 << 23, threads: threads}))
		if s.Cost.Compare(before) >= 0 || len(greedy(t.Context(), s.geometry, s.Sites, p.Count).sites) != p.Count {
			t.Errorf("from %v to %v", before, s.Cost)
		}
		sets = append(sets, s.Sites)
	}
	if !slices.Equal(sets[0], sets[1]) {
		t.Error("the threads change the set")
	}
}

func TestSortedByPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 6))
	sites := make([]scan.Site, 5000)
	for i := range sites {
		sites[i] = scan.Site{Row: rng.Int32N(1<<24) - 9, Col: rng.Int32N(9) - 3, Shape: rng.Int32N(3)}
	}
	if !slices.Equal(sortedByPlace(sites), slices.SortedFunc(slices.Values(sites), byPlace)) {
		t.Error("the orders differ")
	}
}
