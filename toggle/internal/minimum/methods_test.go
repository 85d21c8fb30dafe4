package minimum

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
)

// A forced method solves a goal by one method alone, or reports that it doesn't apply.
type forced func(resources, *Space, Goal) (presses []uint8, bound int64, applies bool)

// onComponents forces a method that improves presses on one component and returns its bound.
func onComponents(solve func(resources, *component, []uint8) (bound int64, applies bool)) forced {
	return func(res resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		components, _ := s.split(resources{ctx: res.ctx, threads: 1, memory: memory.Default()})
		presses, bound := slices.Clone(goal.Presses), s.Cost(goal.Presses)
		for _, p := range components {
			bound -= p.cost(presses)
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
	return onComponents(func(res resources, p *component, presses []uint8) (int64, bool) {
		plan, ok := m.onComponent(res, p, infiniteWork)
		if !ok {
			return 0, false
		}
		problem := p.problem(presses)
		problem.boundByClasses()
		plan.run(res, problem)
		if problem.shifts != nil {
			p.shift(presses, problem.shifts)
		}
		return problem.bound, true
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
	"infosets": onComponents(func(res resources, p *component, presses []uint8) (bound int64, applies bool) {
		for sets := newInfoSets(p); p.colors == 2 && bound < p.cost(presses); {
			bound = sets.advance(res, presses)
		}
		return bound, p.colors == 2
	}),
	"multiples": func(res resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		merged, _ := newMergedSpace(res, s.sys, s.costs, s.quarters, mergeMultiples(s.sys, s.costs))
		found := merged.Search(res.ctx, merged.contract([]Goal{goal}), Options{})
		return merged.expand(found.Presses), found.Bound, merged.merger != nil
	},
	"trellis": func(res resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		plan, _ := planTrellis(res, s.model)
		if plan == nil || plan.work > 1e9 {
			return nil, 0, false
		}
		presses, _ := plan.solve(res, goal.Change, s.Cost(goal.Presses)+1)
		return presses, s.Cost(presses), true
	},
	"cover": func(res resources, s *Space, goal Goal) ([]uint8, int64, bool) {
		r := s.newSearch(res, []Goal{goal}, nil)
		r.goals[0].searchCover(lastBudget)
		return r.result().Presses, r.result().Bound, true
	},
}

func checkMethod(t *testing.T, name string, res resources, s *Space, goal Goal, want int64) (applies bool) {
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
					if checkMethod(t, name, resources{
						ctx: t.Context(), threads: 2, memory: pick[int64](seeded(seed), 1, memory.Default()),
					}, s, goal, want) {
						ran[name]++
					}
				}
				cover, _ := indexCover(newResources(t.Context(), 0, 0), s.counting())
				if floor, disjoint := s.Floor(goal.Change), cover.disjointBound(goal.Change); max(floor,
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
		s := NewSpace(priced.sys.Flat(), priced.sweep, cost.Table{}, Hints{})
		atOne := NewSpace(s.sys, s.sweep, cost.Table{Prices: slices.Repeat([]int64{1}, s.sys.Moves())}, Hints{})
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
					if !checkMethod(t, name, resources{
						ctx: t.Context(), threads: 3, memory: pick[int64](rng, 1<<14, memory.Default()),
					}, s, goal, want) {
						t.Errorf("%s doesn't apply", name)
					}
				}
			})
		}
	}
}
