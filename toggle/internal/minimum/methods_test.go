package minimum

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/bounds"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/trellis"
)

// A forced method solves a goal by one method alone, or reports that it doesn't apply.
type forced func(compute.Resources, *Space, Goal) (presses []uint8, bound int64, applies bool)

// onComponents forces a method that improves presses on one component and returns its bound.
func onComponents(solve func(compute.Resources, *coset.Component, []uint8) (bound int64, applies bool)) forced {
	return func(res compute.Resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		components, _ := s.Split(compute.Resources{Context: res.Context, Threads: 1, Memory: memory.Default()})
		presses, bound := slices.Clone(goal.Presses), s.Cost(goal.Presses)
		for _, p := range components {
			bound -= p.Cost(presses)
			least, applies := solve(res, p, presses)
			if !applies {
				return nil, 0, false
			}
			bound += least
		}
		return presses, bound, true
	}
}

func planned(m method) forced {
	return onComponents(func(res compute.Resources, p *coset.Component, presses []uint8) (int64, bool) {
		plan, ok := m.onComponent(res, p, coset.InfiniteWork)
		if !ok {
			return 0, false
		}
		problem := p.NewProblem(presses)
		problem.BoundByClasses()
		plan.Solve(res, problem)
		if problem.Shifts != nil {
			p.Shift(presses, problem.Shifts)
		}
		return problem.Bound, true
	})
}

// everyMethod has each method that can finish a proof alone.
var everyMethod = func() map[string]forced {
	every := maps.Clone(otherMethods)
	for _, m := range methods() {
		if m.onComponent != nil {
			every[m.name] = planned(m)
		}
	}
	return every
}()

var otherMethods = map[string]forced{
	"infosets": onComponents(func(res compute.Resources, p *coset.Component, presses []uint8) (int64, bool) {
		var bound int64
		for sets := bounds.NewInfoSets(p); p.Colors == 2 && bound < p.Cost(presses); {
			bound = sets.Advance(res, presses)
		}
		return bound, p.Colors == 2
	}),
	"multiples": func(res compute.Resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		merged, _ := newMergedSpace(res, s.System, s.Costs, s.Quarters, mergeMultiples(s.System, s.Costs))
		found := merged.Search(res.Context, merged.contract([]Goal{goal}), Options{})
		return merged.expand(found.Presses), found.Bound, merged.merger != nil
	},
	"trellis": func(res compute.Resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		plan, _ := trellis.New(res, s.Model)
		if plan == nil || plan.Work > 1e9 {
			return nil, 0, false
		}
		presses, _ := plan.Solve(res, goal.Change, s.Cost(goal.Presses)+1)
		return presses, s.Cost(presses), true
	},
	"cover": func(res compute.Resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		r := s.newSearch(res, []Goal{goal}, nil)
		r.goals[0].searchCover(lastBudget)
		return r.result().Presses, r.result().Bound, true
	},
}

func checkMethod(t *testing.T, name string, res compute.Resources, s *Space, goal Goal, want int64) (applies bool) {
	t.Helper()
	presses, bound, applies := everyMethod[name](res, s, goal)
	if applies {
		t.Log(name)
		wantProved(t, s, []Goal{goal}, Result{Presses: presses, Cost: s.Cost(presses), Bound: bound}, want)
	}
	return applies
}

func TestEveryMethodMatchesExhaustiveSearch(t *testing.T) {
	const rounds = 300
	ran := map[string]int{}
	for seed := range rounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := seeded(seed)
			s := randomPuzzle(rng).space(t)
			ways := everyWay(s)
			for _, share := range []float64{0.3, 0.5, 0.8} {
				goal := scramble(rng, s, share)
				want := ways[string(goal.Change)][0]
				for name := range everyMethod {
					if checkMethod(t, name, compute.Resources{
						Context: t.Context(), Threads: 2, Memory: pick[int64](seeded(seed), 1, memory.Default()),
					}, s, goal, want) {
						ran[name]++
					}
				}
				cover, _ := bounds.NewCover(compute.New(t.Context(), 0, 0), s.counting())
				if floor, disjoint := s.Floor(goal.Change), cover.DisjointBound(goal.Change); max(floor,
					disjoint) > want {
					t.Fatalf("the bounds %d and %d pass the minimum %d", floor, disjoint, want)
				}
			}
		})
	}
	for name := range everyMethod {
		if ran[name] < rounds {
			t.Errorf("%s applied only %d times", name, ran[name])
		}
	}
}

func TestFloorOfPlainPressesIsThePricedOne(t *testing.T) {
	for seed := range 300 {
		rng := seeded(seed)
		priced := randomPuzzle(rng).space(t)
		s := NewSpace(priced.System.Flat(), priced.Sweep, cost.Table{}, Hints{})
		atOne := NewSpace(s.System, s.Sweep, cost.Table{Prices: slices.Repeat([]int64{1}, s.System.Moves())}, Hints{})
		change := scramble(rng, s, 0.5).Change
		if got, want := s.Floor(change), atOne.Floor(change); got != want {
			t.Fatalf("seed %d: the floor is %d, want %d", seed, got, want)
		}
	}
}

// These are past exhaustive search, and large enough for blocks, threads and long lists.
func TestMethodsAgreeOnBoards(t *testing.T) {
	for _, c := range []struct {
		board   lineartest.Board
		share   float64
		methods []string
	}{
		{square(19), 0.5, []string{"enumeration", "merging fold", "hadamard", "quarters", "elimination"}},
		{square(30), 0.5, []string{"hadamard", "quarters"}},
		{square(23), 0.1, []string{"hadamard", "quarters", "infosets"}},
		{lineartest.Board{Rows: 12, Cols: 12, Colors: 2, Stamps: lineartest.Plus, Wrap: true},
			0.5, []string{"hadamard", "quarters", "infosets"}},
		{lineartest.Board{Rows: 40, Cols: 40, Colors: 2, Stamps: lineartest.Plus, Holes: 0.3},
			0.5, []string{"hadamard", "quarters", "elimination"}},
		{lineartest.Board{Rows: 30, Cols: 30, Colors: 4, Stamps: lineartest.Plus, Holes: 0.3},
			0.5, []string{"enumeration", "fold", "elimination"}},
		{lineartest.Board{Rows: 8, Cols: 8, Colors: 3, Stamps: lineartest.Plus},
			0.5, []string{"enumeration", "fold", "elimination"}},
		{lineartest.Board{Rows: 3, Cols: 2, Colors: 2, Stamps: lineartest.TurnedT},
			0.5, []string{"trellis", "hadamard", "quarters", "cover"}},
		{lineartest.Board{Rows: 6, Cols: 4, Colors: 2, Stamps: lineartest.TurnedT}, 0.03, []string{"trellis", "cover"}},
		{lineartest.Board{Rows: 59, Cols: 2, Colors: 6, Stamps: lineartest.Plus},
			0.5, []string{"trellis", "enumeration", "fold"}},
	} {
		for seed := range 4 {
			t.Run(fmt.Sprintf("%dx%d/%d", c.board.Rows, c.board.Cols, seed), func(t *testing.T) {
				rng := seeded(seed)
				s := puzzleOf(c.board).withRandomCosts(rng).space(t)
				goal := scramble(rng, s, c.share)
				want := s.Search(t.Context(), []Goal{goal}, Options{}).Cost
				for _, name := range c.methods {
					if !checkMethod(t, name, compute.Resources{
						Context: t.Context(), Threads: 3, Memory: pick[int64](rng, 1<<14, memory.Default()),
					}, s, goal, want) {
						t.Errorf("%s doesn't apply", name)
					}
				}
			})
		}
	}
}
