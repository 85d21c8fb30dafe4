package minimum

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// mergeShards runs every shard of one division, with no shared search before it.
// It is false where the work doesn't divide.
func mergeShards(t *testing.T, s *Space, goal Goal, count int) (merged Result, divided bool) {
	var parts []Part
	for index := range count {
		r := s.newSearch(compute.New(t.Context(), 0, 0), []Goal{goal}, nil)
		division, open := r.divide(count)
		if division == undivided {
			return Result{}, false
		}
		lists := runShard(open, Shard{Index: index, Count: count})
		parts = append(parts, Part{Division: division, Presses: [][]uint8{r.goals[0].presses}, Lists: lists})
		if division != parts[0].Division {
			t.Fatalf("shards divide by %q and by %q", parts[0].Division, division)
		}
	}
	merged, err := s.Merge(t.Context(), []Goal{goal}, parts, true, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return merged, true
}

func TestShardsMatchExhaustiveSearch(t *testing.T) {
	const rounds = 300
	ran := 0
	for seed := range rounds {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		goal := scramble(rng, s, 0.6)
		if merged, divided := mergeShards(t, s, goal, 1+rng.IntN(7)); divided {
			wantProved(t, s, []Goal{goal}, merged, everyWay(s)[string(goal.Change)][0])
			ran++
		}
	}
	if ran < rounds/3 {
		t.Errorf("only %d searches were divided", ran)
	}
}

func TestShardZeroDoesASearchThatDoesNotDivide(t *testing.T) {
	s := puzzleOf(lineartest.Board{Rows: 20, Cols: 8, Colors: 2, Stamps: lineartest.TurnedT}).space(t)
	goals := []Goal{scramble(seeded(1), s, 0.5)}
	parts := make([]Part, 2)
	for index := range parts {
		parts[index] = s.SearchShard(t.Context(), goals, Shard{Index: index, Count: len(parts)}, Options{})
	}
	if parts[1].Division != undivided || parts[1].Bound >= parts[0].Bound {
		t.Errorf("shard 1 divides by %q, and has the bound %d", parts[1].Division, parts[1].Bound)
	}
	merged, err := s.Merge(t.Context(), goals, parts, true, Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantProved(t, s, goals, merged, parts[0].Bound)
}

func TestShardsOfEveryMethod(t *testing.T) {
	for name, board := range map[string]lineartest.Board{
		"quarters":    square(39),
		"hadamard":    square(32),
		"fold":        {Rows: 24, Cols: 24, Colors: 5, Stamps: lineartest.Plus},
		"elimination": {Rows: 50, Cols: 50, Colors: 2, Stamps: lineartest.Block, Holes: 0.4},
	} {
		t.Run(name, func(t *testing.T) {
			s := puzzleOf(board).space(t)
			if name != "quarters" {
				s.Quarters = nil
			}
			goal := scramble(seeded(1), s, 0.5)
			division, _ := s.newSearch(compute.New(t.Context(), 0, 0), []Goal{goal}, nil).divide(5)
			if !strings.Contains(division, name) {
				t.Fatalf("the work is divided by %q", division)
			}
			merged, _ := mergeShards(t, s, goal, 5)
			wantProved(t, s, []Goal{goal}, merged, s.Search(t.Context(), []Goal{goal}, Options{}).Cost)
		})
	}
}

func TestSymmetricSolutionsAreSolutions(t *testing.T) {
	for seed := range 300 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := seeded(seed)
			s := randomPuzzle(rng).space(t)
			orbits, presses := make([]int32, s.System.Moves()), make([]uint8, s.System.Moves())
			for move := range orbits {
				orbits[move] = rng.Int32N(2)
				presses[move] = uint8(orbits[move])
			}
			s.orbits = func([]uint8) []func() []int32 {
				return []func() []int32{func() []int32 { return slices.Clone(orbits) }}
			}
			goals := []Goal{goalOf(s, s.System.Change(presses))}
			r := s.newSearch(compute.New(t.Context(), 0, 0), goals, nil)
			r.goals[0].searchSymmetric(firstBudget)
			replay(t, s, goals, r.result())
		})
	}
}
