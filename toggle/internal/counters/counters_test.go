package counters

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

var roomy = Options{Memory: 1 << 28}

// randomProblem returns a problem that has a solution with up to most presses of each button, and that one's cost.
func randomProblem(rng *rand.Rand, counters, buttons int, most int64, costs ...int64) (Problem, int64) {
	p := Problem{Need: make([]int64, counters)}
	var total int64
	for range buttons {
		button, times := Button{Cost: costs[rng.IntN(len(costs))]}, rng.Int64N(most+1)
		density := 0.2 + 0.6*rng.Float64()
		for i := range p.Need {
			if rng.Float64() < density {
				amount := 1 + rng.Int32N(12)/10*rng.Int32N(3)
				button.Terms = append(button.Terms, Term{int32(i), amount})
				p.Need[i] += times * int64(amount)
			}
		}
		p.Buttons = append(p.Buttons, button)
		total += times * button.Cost
	}
	return p, total
}

// exhaustive tries every number of presses of every button.
func exhaustive(need []int64, buttons []Button) int64 {
	if len(buttons) == 0 {
		if slices.Min(need) == 0 && slices.Max(need) == 0 {
			return 0
		}
		return infinite
	}
	least, left := int64(infinite), slices.Clone(need)
	for cost := int64(0); slices.Min(left) >= 0; cost += buttons[0].Cost {
		if rest := exhaustive(left, buttons[1:]); rest != infinite {
			least = min(least, cost+rest)
		}
		if len(buttons[0].Terms) == 0 {
			break
		}
		for _, t := range buttons[0].Terms {
			left[t.Counter] -= int64(t.Amount)
		}
	}
	return least
}

// solve returns the result, once its presses are seen to meet the need at the stated cost.
func solve(t *testing.T, ctx context.Context, p Problem, opts Options) Result {
	t.Helper()
	result, err := Solve(ctx, p, opts)
	if err != nil {
		t.Fatal(p, err)
	}
	added, cost := make([]int64, len(p.Need)), int64(0)
	for j, times := range result.Times {
		cost += times * p.Buttons[j].Cost
		for _, term := range p.Buttons[j].Terms {
			added[term.Counter] += times * int64(term.Amount)
		}
	}
	if result.Times != nil && (!slices.Equal(added, p.Need) || cost != result.Cost || result.Bound > cost) {
		t.Fatalf("%v: %+v adds %v at a cost of %d", p, result, added, cost)
	}
	return result
}

// wantByBranching checks the least cost that the branching finds and proves alone.
func wantByBranching(t *testing.T, p Problem, want int64) {
	t.Helper()
	components, possible := split(p)
	var searches []*search
	for _, c := range components {
		relaxed, ok := relax(t.Context(), c.Problem)
		s := newSearch(t.Context(), c, relaxed, roomy.Memory)
		for turn := 0; ok && !s.finished(); turn++ {
			if turn > 10_000 {
				t.Fatalf("%v: the branching doesn't end", p)
			}
			s.branch(t.Context(), roomy.Memory)
		}
		s.close()
		searches, possible = append(searches, s), possible && s.best != nil
	}
	if possible != (want != infinite) {
		t.Fatalf("%v: the branching says possible is %v", p, possible)
	}
	got, err := combine(searches, len(p.Buttons))
	if possible && (err != nil || got.Cost != want || got.Bound != want) {
		t.Fatalf("%v: the branching gives %+v and %v, want %d", p, got, err, want)
	}
}

func TestWideArithmeticMatchesBigNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	draw := func() int64 { return rng.Int64N(saturated) >> rng.IntN(62) * (1 - 2*rng.Int64N(2)) }
	for range 20_000 {
		a, b, c, d, divisor := draw(), draw(), draw(), draw(), max(abs(draw()), 1)
		want, rest := new(big.Int).Mul(big.NewInt(a), big.NewInt(b)), new(big.Int)
		want.DivMod(want.Sub(want, rest.Mul(big.NewInt(c), big.NewInt(d))), big.NewInt(divisor), rest)
		quotient, remainder, fits := crossDifference(a, b, c, d).divide(divisor)
		if remainder != rest.Int64() || fits && want.Cmp(big.NewInt(quotient)) != 0 || !fits && want.BitLen() < 62 {
			t.Fatalf("(%d·%d - %d·%d) / %d is %d and %d, want %v and %v",
				a, b, c, d, divisor, quotient, remainder, want, rest)
		}
	}
}

func TestSparseMachinesWithManyButtonsTakeLittleWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range 4 {
		p := Problem{Need: make([]int64, 60)}
		for range 80 {
			button, times := Button{Cost: 1}, rng.Int64N([]int64{30, 1e13}[i%2])
			for _, counter := range slices.Sorted(slices.Values(rng.Perm(len(p.Need))[:3+rng.IntN(1+i/2)])) {
				button.Terms = append(button.Terms, Term{int32(counter), 1})
				p.Need[counter] += times
			}
			p.Buttons = append(p.Buttons, button)
		}
		if got := solve(t, &countdown{t.Context(), 200_000}, p, roomy); got.Times == nil || got.Bound != got.Cost {
			t.Errorf("machine %d: got %+v", i, got)
		}
	}
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		costs := [][]int64{{1}, {0, 1, 2, 7}, {0}, {6, 10}, {999_999_937, 1_000_000_000, 3}}[i%5]
		p, _ := randomProblem(rng, 1+rng.IntN(5), 1+rng.IntN(6), 3, costs...)
		p.Need[0] += []int64{0, 0, 1, -1}[i%4]
		want := exhaustive(p.Need, p.Buttons)
		wantByBranching(t, p, want)
		for _, opts := range []Options{roomy, {Memory: 2000}, {Memory: 1 << 20, Any: true}} {
			got := solve(t, t.Context(), p, opts)
			proved := opts.Any && got.Bound <= want || got.Cost == want && got.Bound == want
			if got.Impossible != (want == infinite) || !got.Impossible && (got.Times == nil || !proved) {
				t.Fatalf("%v with %+v: got %+v, want %d", p, opts, got, want)
			}
		}
	}
}

// plainCosts searches with no relaxation, which visits every need that the digits can leave.
func plainCosts(ctx context.Context, p Problem) int64 {
	ended, cancel := context.WithCancel(ctx)
	cancel()
	components, ok := split(p)
	if !ok {
		return infinite
	}
	var total int64
	for _, c := range components {
		unsolved, _ := relax(ended, c.Problem)
		s := newSearch(ctx, c, unsolved, roomy.Memory)
		s.halving.afterTurn = nil
		s.halving.pass(saturated, infinite)
		if s.best == nil {
			return infinite
		}
		total += s.useful + s.spacing
	}
	return total
}

func TestLargeGoalsAgreeWithoutTheRelaxation(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 200 {
		counters := 2 + rng.IntN(4)
		p, _ := randomProblem(rng, counters, counters+rng.IntN(3), 40_000_000, 0, 1, 5, 999_999_937)
		if i%4 > 1 {
			p, _ = randomProblem(rng, counters, counters+rng.IntN(3), 4e13, 0, 1, 5, 97)
		}
		p.Need[0] += int64(i % 2)
		want, got := plainCosts(t.Context(), p), solve(t, t.Context(), p, roomy)
		wantByBranching(t, p, want)
		if got.Impossible != (want == infinite) || !got.Impossible && (got.Cost != want || got.Bound != want) {
			t.Fatalf("%v: got %+v, want %d", p, got, want)
		}
	}
}

// countdown is a context that ends after it has been asked so many times, which counts work and not time.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestOrdinaryMachinesTakeLittleWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		counters := 4 + rng.IntN(8)
		p, known := randomProblem(rng, counters, counters+rng.IntN(6), 20_000_000, 1)
		got := solve(t, &countdown{t.Context(), 1000}, p, roomy)
		if got.Times == nil || got.Bound != got.Cost || got.Cost > known {
			t.Fatalf("%v: got %+v, and a solution costs %d", p, got, known)
		}
	}
}

func TestSearchCutShortKeepsTrueBounds(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	p, _ := randomProblem(rng, 14, 20, 1000, 1, 2, 7)
	want := solve(t, t.Context(), p, roomy).Cost
	opts := roomy
	opts.Progress = func(cost, bound int64) {
		if bound > want || cost < want {
			t.Errorf("progress from %d to %d leaves out %d", bound, cost, want)
		}
	}
	for left := range 90 {
		got := solve(t, &countdown{t.Context(), left}, p, opts)
		if got.Impossible || got.Bound > want {
			t.Fatalf("after %d polls: got %+v, want %d", left, got, want)
		}
	}
}

func TestRefusesWhatDoesNotFit(t *testing.T) {
	var p Problem
	for i := range int32(10) {
		p.Need = append(p.Need, 1e9)
		p.Buttons = append(p.Buttons, Button{[]Term{{i, 1}}, 1e9})
	}
	if _, err := Solve(t.Context(), p, roomy); !errors.Is(err, errCostOverflow) {
		t.Errorf("a cost of 10^19 gave the error %v", err)
	}
	if _, err := Solve(t.Context(), p, Options{Memory: 100}); err == nil {
		t.Error("the tables fit in 100 bytes")
	}
}

func BenchmarkSmallMachines(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 5))
	problems := make([]Problem, 500)
	for i := range problems {
		counters := 4 + rng.IntN(7)
		problems[i], _ = randomProblem(rng, counters, counters-1+rng.IntN(5), 40, 1)
	}
	for b.Loop() {
		for _, p := range problems {
			Solve(b.Context(), p, roomy)
		}
	}
}
