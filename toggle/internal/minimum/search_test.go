package minimum

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

func randomGoals(rng *rand.Rand, s *Space) (goals []Goal) {
	for range 1 + rng.IntN(3) {
		goals = append(goals, scramble(rng, s, rng.Float64()))
	}
	return goals
}

func TestSearchAndAllMatchExhaustiveSearch(t *testing.T) {
	for seed := range 250 {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		ways, goals := everyWay(s), randomGoals(rng, s)
		var want []int64
		for _, goal := range goals {
			want = append(want, ways[string(goal.Change)]...)
		}
		slices.Sort(want)
		wantProved(t, s, goals, s.Search(t.Context(), goals, Options{}), want[0])

		limit := pick(rng, 0, 1, 3, 50)
		if limit > 0 {
			want = want[:min(limit, len(want))]
		}
		all, err := s.All(t.Context(), goals, limit, Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []int64
		distinct := map[string]bool{}
		for _, r := range all {
			replay(t, s, goals, r)
			got, distinct[fmt.Sprint(r.Goal, r.Presses)] = append(got, r.Cost), true
		}
		if !slices.Equal(got, want) || len(distinct) != len(want) {
			t.Fatalf("seed %d: %d distinct solutions of costs %v, want %v", seed, len(distinct), got, want)
		}
	}
}

func TestListingByTrellisMatchesExhaustiveSearch(t *testing.T) {
	for seed := range 150 {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		res, goal, limit := compute.New(t.Context(), 0, 0), scramble(rng, s, 0.5), pick(rng, 1, 7, 1000)
		want := everyWay(s)[string(goal.Change)]
		var got []int64
		distinct := map[string]bool{}
		for _, presses := range s.planWhole(res).List(res, goal.Change, limit) {
			replay(t, s, []Goal{goal}, Result{Presses: presses, Cost: s.Cost(presses)})
			got, distinct[string(presses)] = append(got, s.Cost(presses)), true
		}
		want = want[:min(limit, len(want))]
		if !slices.Equal(got, want) || len(distinct) != len(want) {
			t.Fatalf("seed %d: %d distinct solutions of costs %v, want %v", seed, len(distinct), got, want)
		}
	}
}

func TestEveryScanRanksAlike(t *testing.T) {
	res := compute.New(t.Context(), 2, 0)
	for seed := range 150 {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		if seed%10 == 0 {
			s = puzzleOf(square(pick(rng, 16, 19, 23))).withRandomCosts(rng).space(t)
		}
		if s.Sweep.QuietCount() == 0 {
			continue
		}
		whole, goal, limit := s.OneComponent(res), scramble(rng, s, 0.5), pick(rng, 1, 7, 1000)
		var want [][]uint8
		for _, m := range methods() {
			if !m.lists {
				continue
			}
			if plan, ok := m.onComponent(res, whole, coset.InfiniteWork); ok {
				got := plan.Scan.List(res, whole.NewProblem(goal.Presses), limit)
				if want != nil && !reflect.DeepEqual(got, want) {
					t.Fatalf("seed %d: %s ranks otherwise than the methods before it", seed, m.name)
				}
				want = got
			}
		}
	}
}

// The values are from OEIS A075464.
func TestFullyLitBoards(t *testing.T) {
	for side, want := range map[int]int64{5: 15, 19: 141, 39: 561, 47: 971, 61: 1629, 64: 1838, 65: 1867} {
		s := puzzleOf(square(side)).space(t)
		wantProved(t, s, fullyLit(s), s.Search(t.Context(), fullyLit(s), Options{}), want)
	}
}

// None of these has an exact method within reach: a heuristic finds the presses, and a bound meets them.
func TestSparseSolutionsAreProvedAmongVeryMany(t *testing.T) {
	for _, c := range []struct {
		board lineartest.Board
		share float64
	}{
		{square(79), 0.025},
		{lineartest.Board{Rows: 20, Cols: 20, Colors: 2, Stamps: lineartest.TurnedT}, 0.006},
		{lineartest.Board{Rows: 20, Cols: 20, Colors: 3, Stamps: lineartest.TurnedT}, 0.004},
	} {
		s := puzzleOf(c.board).space(t)
		goals := []Goal{scramble(seeded(1), s, c.share)}
		r := s.Search(t.Context(), goals, Options{})
		wantProved(t, s, goals, r, r.Cost)
		if r.Cost > int64(c.share*float64(s.System.Moves()*(c.board.Colors-1))) {
			t.Errorf("%dx%d: %d presses are more than scrambled it", c.board.Rows, c.board.Cols, r.Cost)
		}
	}
}

func TestThreadsAndCallersDontChangeTheResult(t *testing.T) {
	for _, b := range []lineartest.Board{
		square(47),
		{Rows: 12, Cols: 12, Colors: 2, Stamps: lineartest.Knight, Wrap: true},
		{Rows: 9, Cols: 9, Colors: 3, Stamps: lineartest.Plus, Wrap: true},
		{Rows: 8, Cols: 7, Colors: 2, Stamps: lineartest.TurnedT},
	} {
		s := puzzleOf(b).space(t)
		goals := []Goal{scramble(seeded(1), s, 0.5)}
		var results [3]Result
		var callers sync.WaitGroup
		for i := range results {
			callers.Go(func() { results[i] = s.Search(t.Context(), goals, Options{Threads: 1 + 2*i}) })
		}
		callers.Wait()
		for _, r := range results {
			wantProved(t, s, goals, r, results[0].Cost)
			if !reflect.DeepEqual(r, results[0]) {
				t.Errorf("%dx%d: the presses depend on the threads", b.Rows, b.Cols)
			}
		}
	}
}

func TestLessMemoryGivesTheSameMinimum(t *testing.T) {
	s := puzzleOf(square(47)).space(t)
	for _, goals := range [][]Goal{fullyLit(s), {scramble(seeded(1), s, 0.5)}} {
		want := s.Search(t.Context(), goals, Options{}).Cost
		wantProved(t, s, goals, s.Search(t.Context(), goals, Options{Memory: 1 << 14}), want)
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	mu     sync.Mutex
	left   int
	cancel func()
}

func newCountdown(t *testing.T, checks int) *countdown {
	ctx, cancel := context.WithCancel(t.Context())
	return &countdown{Context: ctx, left: checks, cancel: cancel}
}

func (c *countdown) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.left--
	if c.left < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestStoppingAnywhereLeavesATrueBound(t *testing.T) {
	for _, b := range []lineartest.Board{
		square(47),
		{Rows: 9, Cols: 9, Colors: 3, Stamps: lineartest.Plus, Wrap: true},
		{Rows: 8, Cols: 4, Colors: 2, Stamps: lineartest.TurnedT},
		{Rows: 40, Cols: 40, Colors: 2, Stamps: lineartest.Plus, Holes: 0.3},
	} {
		s := puzzleOf(b).space(t)
		goals := []Goal{scramble(seeded(1), s, 0.5)}
		want := s.Search(t.Context(), goals, Options{}).Cost
		for checks, proved := 0, false; !proved; checks += 1 + checks/3 {
			check := func(cost, bound int64) {
				if cost < want || bound > want {
					t.Fatalf("%dx%d after %d checks: cost %d and bound %d, minimum %d",
						b.Rows, b.Cols, checks, cost, bound, want)
				}
			}
			fresh := NewSpace(s.System, s.Sweep, s.Costs, Hints{Quarters: s.Quarters})
			r := fresh.Search(newCountdown(t, checks), goals, Options{Progress: check})
			replay(t, s, goals, r)
			check(r.Cost, r.Bound)
			if r.Bound < 1 {
				t.Fatal("no bound")
			}
			proved = r.Bound == r.Cost
			wantProved(t, s, goals, fresh.Search(t.Context(), goals, Options{}), want)
		}
	}
}

func TestAllRefusesWhatItCannotList(t *testing.T) {
	for side, memory := range map[int]int64{79: 0, 19: 1 << 20} {
		s := puzzleOf(square(side)).space(t)
		if _, err := s.All(t.Context(), fullyLit(s), 0, Options{Memory: memory}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%dx%[1]d: error %v", side, err)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for name, board := range map[string]lineartest.Board{
		"plus64":   square(64),
		"plus65":   square(65),
		"knight34": {Rows: 34, Cols: 34, Colors: 2, Stamps: lineartest.Knight},
		"holes150": {Rows: 150, Cols: 150, Colors: 2, Stamps: lineartest.Plus, Holes: 0.1},
	} {
		b.Run(name, func(b *testing.B) {
			s := puzzleOf(board).space(b)
			goals := []Goal{scramble(seeded(1), s, 0.5)}
			for b.Loop() {
				fresh := NewSpace(s.System, s.Sweep, s.Costs, Hints{Quarters: s.Quarters})
				fresh.Search(b.Context(), goals, Options{Threads: 1})
			}
		})
	}
}

func BenchmarkTinyBoard(b *testing.B) {
	s := puzzleOf(square(5)).space(b)
	goals := fullyLit(s)
	b.ReportAllocs()
	for b.Loop() {
		s.Search(b.Context(), goals, Options{Threads: 1})
	}
}
