package minimum

import (
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

func TestFirstMatchesExhaustiveSearch(t *testing.T) {
	for seed := range 300 {
		rng := seeded(seed)
		s := randomPuzzle(rng).space(t)
		goals := randomGoals(rng, s)
		var order Order
		for _, move := range rng.Perm(s.System.Moves()) {
			order.Moves = append(order.Moves, int32(move))
		}
		for _, times := range rng.Perm(s.System.Colors) {
			order.Times = append(order.Times, uint8(times))
		}
		key := func(presses []uint8) []int64 {
			key := []int64{s.Cost(presses)}
			for _, move := range order.Moves {
				key = append(key, int64(slices.Index(order.Times, presses[move])))
			}
			return key
		}
		want := key(goals[0].Presses)
		radix := slices.Repeat([]int{s.System.Colors}, s.System.Moves())
		for number := range uint64(mixed.Count(radix)) {
			presses := mixed.Digits(number, radix)
			change := s.System.Change(presses)
			solves := slices.ContainsFunc(goals, func(g Goal) bool { return slices.Equal(g.Change, change) })
			if solves && slices.Compare(key(presses), want) < 0 {
				want = key(presses)
			}
		}
		got := s.First(t.Context(), goals, order, Options{})
		wantProved(t, s, goals, got, want[0])
		if got.Stopped != "" || !slices.Equal(key(got.Presses), want) {
			t.Fatalf("seed %d: %v, stopped by %q; want %v", seed, key(got.Presses), got.Stopped, want)
		}
		res := compute.New(t.Context(), 0, 0)
		byTrellis := s.planWhole(res).First(res, goals[got.Goal].Change, order.Moves, order.Times)
		if !slices.Equal(key(byTrellis), want) {
			t.Fatalf("seed %d: the trellis gives %v, want %v", seed, key(byTrellis), want)
		}
	}
}
