package packing

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

func newProblem(t testing.TB, count, gap int, specs ...string) *Problem {
	p := &Problem{Count: count, Threads: 2, Memory: 1 << 30}
	p.Keeper = clash.NewKeeper(clash.Rules{Gap: gap}, image.Rectangle{})
	for _, spec := range specs {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, picture := range grid.Orient([]grid.Stamp{stamp}, grid.TurnRotate, 0, 0) {
			p.Shapes = append(p.Shapes, tiles.NewShape(tiles.StampRuns(picture)))
		}
	}
	return p
}

func (p *Problem) scan(t testing.TB, costs *grid.Costs, quota scan.Quota) *scan.Outcome {
	scanner := scan.New(t.Context(), scan.Job{Shapes: p.Shapes, Quota: quota, Threads: 1, Memory: 1 << 30})
	defer scanner.Close()
	if err := scanner.Add(costs); err != nil {
		t.Fatal(err)
	}
	found, err := scanner.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func (p *Problem) solve(t testing.TB, costs *grid.Costs) Answer {
	t.Helper()
	return p.solveWhile(t.Context(), t, costs, func(Answer) bool { return true })
}

// solveWhile also checks that the answer is a legal set.
func (p *Problem) solveWhile(ctx context.Context, t testing.TB, costs *grid.Costs, goOn func(Answer) bool) Answer {
	t.Helper()
	found := p.scan(t, costs, p.Quota())
	solver := p.Start(ctx, found)
	for solver.IsOpen() && ctx.Err() == nil && goOn(solver.Answer()) {
		solver.Step(ctx)
	}
	answer := solver.Answer()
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
	if float64(down*down+right*right) < p.Keeper.Spacing*p.Keeper.Spacing {
		return true
	}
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
	if rng.IntN(4) == 0 {
		p.Keeper = clash.NewKeeper(clash.Rules{Gap: p.Keeper.Gap, Spacing: oneOf(rng, 2, 2.5, 3.1)}, image.Rectangle{})
	}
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
	eachSeed(t, 1000, func(rng *rand.Rand) {
		p, costs := randomCase(t, rng)
		want, possible := p.exhaust(t, costs)
		if got := p.solve(t, costs); !got.Proved || (got.Sites != nil) != possible ||
			possible && (got.Cost != want || got.Bound != want) {
			t.Errorf("got %+v, want %v, possible %v", got, want, possible)
		}
	})
}

// endingAfter returns a context whose children too end after so many polls.
func endingAfter(t *testing.T, polls int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	var polled atomic.Int64
	return deadline.WithPause(ctx, func() {
		if polled.Add(1) > int64(polls) {
			cancel()
		}
	})
}

// With little memory sites go unseen and sweeps are narrow; with little time the search stops anywhere.
func TestClaimsHoldWhenCutShort(t *testing.T) {
	unproved := 0
	eachSeed(t, 1000, func(rng *rand.Rand) {
		p, costs := randomCase(t, rng)
		want, possible := p.exhaust(t, costs)
		check := func(got Answer) bool {
			if possible && (got.Bound.Compare(want) > 0 || got.Proved && got.Cost != want) ||
				got.Sites != nil && got.Proved != (got.Bound == got.Cost) {
				t.Errorf("got %+v, want %v", got, want)
			}
			return true
		}
		p.Memory = 1 << (10 + rng.IntN(8))
		got := p.solveWhile(endingAfter(t, rng.IntN(200)), t, costs, check)
		check(got)
		if !got.Proved {
			unproved++
		}
	})
	if unproved < 50 {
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
		got := newProblem(t, test.count, test.gap, test.stamp).solve(t, flat(test.rows, test.cols))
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
		if got := newProblem(t, count, 0, "##").solve(t, costs); !got.Proved ||
			got.Cost.Near != float64(least[cols]) {
			t.Errorf("got %v, proved %v; want %d", got.Cost, got.Proved, least[cols])
		}
	})
}

func BenchmarkHills(b *testing.B) {
	p, costs := newProblem(b, 10, 0, "T"), hills(60, 1)
	for b.Loop() {
		p.solve(b, costs)
	}
}

func TestMostMatchesExhaustiveSearch(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 5))
		costs := wholeGrid(2+rng.IntN(4), 5, func(_, _ int) int64 {
			return oneOf[int64](rng, grid.NoData64, 1, 2, 3, 5, 8, 13)
		})
		p := newProblem(t, 1000, rng.IntN(4)/3, oneOf(rng, "T", "O", "L", "###"))
		p.Most, p.effort = true, oneOf(rng, 0, 1)
		answer := p.solve(t, costs)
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
		if answer := p.solveWhile(t.Context(), t, costs, func(Answer) bool { return false }); len(answer.Sites) != 72 {
			t.Errorf("with %d bytes: %+v", memory, answer)
		}
	}
}

// Discs on a square lattice would be 20 by 20.
func TestDiscsStartOnStaggeredRowsWhereTheScanKeepsFewSites(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	costs := wholeGrid(400, 400, func(_, _ int) int64 { return rng.Int64N(100) })
	p := newProblem(t, 430, 0, "disc:20")
	p.Memory = 1 << 19
	if answer := p.solveWhile(t.Context(), t, costs, func(Answer) bool { return false }); len(answer.Sites) != 430 {
		t.Errorf("got %d discs", len(answer.Sites))
	}
}

func TestCapacityCountsOnlyTheGroundWithData(t *testing.T) {
	corner := wholeGrid(40, 40, func(row, col int) int64 {
		return map[bool]int64{true: grid.NoData64}[row >= 15 && col >= 15]
	})
	p := newProblem(t, 8, 0, "rect:10x10")
	if got := p.Start(t.Context(), p.scan(t, corner, p.Quota())).capacity(); got != 7 {
		t.Errorf("an L that holds 7 has the capacity %d", got)
	}
}

// bestByColumns solves squares on a narrow grid by plain recursion on the columns, which reaches sizes where
// the pool is larger than the core and has many patches. It returns the least total of each count.
func bestByColumns(costs *grid.Costs) []int64 {
	// A state is the rows of a column that 2x2 squares of the column before cover.
	states := map[int][]int64{0: {0}}
	for col := range costs.Cols {
		next := map[int][]int64{}
		var fill func(row, before, covered, added int, cost int64)
		fill = func(row, before, covered, added int, cost int64) {
			if row >= costs.Rows-1 {
				for count, total := range states[before] {
					for len(next[covered]) <= count+added {
						next[covered] = append(next[covered], math.MaxInt32)
					}
					next[covered][count+added] = min(next[covered][count+added], total+cost)
				}
				return
			}
			fill(row+1, before, covered, added, cost)
			if before>>row&3 == 0 && col+1 < costs.Cols {
				sum := costs.At(row, col) + costs.At(row+1, col) + costs.At(row, col+1) + costs.At(row+1, col+1)
				if !math.IsNaN(sum) {
					fill(row+2, before, covered|3<<row, added+1, cost+int64(sum))
				}
			}
		}
		for before := range states {
			fill(0, before, 0, 0, 0)
		}
		states = next
	}
	return states[0]
}

func TestLongStripsAgreeWithARecursion(t *testing.T) {
	eachSeed(t, 8, func(rng *rand.Rand) {
		missing := oneOf(rng, 0, 0.05, 0.15)
		costs := wholeGrid(7, 90, func(_, col int) int64 {
			if rng.Float64() < missing {
				return grid.NoData64
			}
			return int64(col) + rng.Int64N(100)
		})
		least := bestByColumns(costs)
		count := oneOf(rng, len(least)/2, len(least)-4, len(least)-1)
		var answers []Answer
		for _, threads := range []int{1, 3} {
			p := newProblem(t, count, 0, "O")
			p.Threads, p.effort = threads, 1<<12
			if count == len(least)-1 {
				p.Most, p.Count = true, 1000
			}
			answers = append(answers, p.solveWhile(t.Context(), t, costs, func(got Answer) bool {
				if len(got.Sites) == count && int64(got.Bound.Near) > least[count] || p.Most && got.CountBound < count {
					t.Errorf("a false bound: %v and %d, with %d for %d", got.Bound, got.CountBound, least[count], count)
				}
				return true
			}))
		}
		if got := answers[0]; !got.Proved || len(got.Sites) != count || int64(got.Cost.Near) != least[count] {
			t.Errorf("got %d sites for %v, proved %v; want %d for %d",
				len(got.Sites), got.Cost, got.Proved, count, least[count])
		}
		if !slices.Equal(answers[0].Sites, answers[1].Sites) {
			t.Error("the threads change the set")
		}
	})
}

// The dive and the windows only offer sets, so no test of exactness would miss them.
func TestADiveAndWindowsComeNearTheBound(t *testing.T) {
	p := newProblem(t, 120, 2, "rect:3x3")
	g := p.Start(t.Context(), p.scan(t, hills(80, 2), p.Quota())).cheapest
	g.start(sortedByPlace(g.affordable()))
	s, first := g.search, g.Sites
	s.proof = s.program.raise(t.Context(), nil, s.limit(), 1<<26)
	s.proof.updateExcess()
	s.prove(s.proof.bound())
	gap := func() float64 { return 1 - g.Bound.Near/g.Cost.Near }
	before := gap()
	s.complete(t.Context(), s.program.near(s.proof).dive(t.Context(), 0, 1<<25))
	if before < 0.02 || gap() > 0.003 {
		t.Errorf("a dive takes the gap from %v to %v", before, gap())
	}
	g.Sites, g.Proved, s.effort = nil, false, 1<<24
	g.offer(first)
	for pass := range 4 {
		s.sweepWindows(t.Context(), s.proof, newGraph(t.Context(), s.proof.pool, math.MaxInt), pass)
	}
	if gap() > before/2 {
		t.Errorf("windows take the gap from %v to %v", before, gap())
	}
}

func TestTiesGoToTheEarlierSite(t *testing.T) {
	p := newProblem(t, 3, 0, "##")
	costs := &grid.Costs{Rows: 1, Cols: 12, Int64: []int64{1, 2, 1, 9, 4, 4, 9, 4, 4, 9, 0, 0}}
	sites := p.scan(t, costs, p.Quota()).Best
	at := func(cols ...int32) []scan.Site {
		return slices.DeleteFunc(slices.Clone(sites), func(s scan.Site) bool { return !slices.Contains(cols, s.Col) })
	}
	if got := withEarlyTies(p.Keeper.Table(p.Shapes, sites), at(1, 7, 10), sites); !slices.Equal(got, at(0, 4, 10)) {
		t.Errorf("got %v", got)
	}
}

func TestCrossesStartOnASkewLattice(t *testing.T) {
	p := newProblem(t, 1000, 0, "plus")
	p.Most = true
	// Crosses tile the plane.
	if got := p.Start(t.Context(), p.scan(t, flat(52, 52), p.Quota())).Answer(); len(got.Sites) < 50*50/5 {
		t.Errorf("only %d crosses fit", len(got.Sites))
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
