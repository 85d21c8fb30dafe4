package minimum

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// mergeShards runs every shard of one division, with no shared search before it.
func mergeShards(t *testing.T, s *Space, goal Goal, count int, byMoves bool) Result {
	var parts []Part
	for index := range count {
		r := s.newSearch(compute.New(t.Context(), 0, 0), []Goal{goal}, nil)
		open, shard := []*goalSearch{&r.goals[0]}, compute.Shard{Index: index, Count: count}
		division, run := r.divide(open, shard)
		if byMoves {
			division = "moves"
			run = func() grid.Stop { return r.runSettings(open, r.independentFewMoves(count), shard) }
		}
		if stopped := run(); stopped != "" {
			t.Fatal(stopped)
		}
		parts = append(parts, Part{Division: division, Presses: [][]uint8{r.goals[0].presses}, Lists: r.shardLists})
		if division != parts[0].Division {
			t.Fatalf("shards divide by %q and by %q", parts[0].Division, division)
		}
	}
	merged, err := s.Merge(t.Context(), [][]uint8{goal.Change}, parts, true, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return merged
}

func TestShardsMatchExhaustiveSearch(t *testing.T) {
	for seed := range 300 {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		goal := scramble(rng, s, 0.6)
		want := everyWay(s)[string(goal.Change)][0]
		for _, byMoves := range []bool{false, true} {
			wantProved(t, s, []Goal{goal}, mergeShards(t, s, goal, 1+rng.IntN(7), byMoves), want)
		}
	}
}

func TestShardsOfEveryDivisibleMethod(t *testing.T) {
	for name, board := range map[string]lineartest.Board{
		"quarters": square(39),
		"hadamard": square(32),
		"fold":     {Rows: 24, Cols: 24, Colors: 5, Stamps: lineartest.Plus},
	} {
		t.Run(name, func(t *testing.T) {
			s := puzzleOf(board).space(t)
			if name != "quarters" {
				s.Quarters = nil
			}
			goal := scramble(seeded(1), s, 0.5)
			want := s.Search(t.Context(), []Goal{goal}, Options{}).Cost
			r := s.newSearch(compute.New(t.Context(), 0, 0), []Goal{goal}, nil)
			division, _ := r.divide([]*goalSearch{&r.goals[0]}, Shard{Count: 5})
			if !strings.Contains(division, name) {
				t.Errorf("the work is divided by %q", division)
			}
			wantProved(t, s, []Goal{goal}, mergeShards(t, s, goal, 5, false), want)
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
