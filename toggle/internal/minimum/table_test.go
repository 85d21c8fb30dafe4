package minimum

import (
	"context"
	"errors"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
)

func mustTable(t testing.TB, s *Space) *Table {
	t.Helper()
	table, err := s.Table(t.Context(), Options{Threads: 3})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestTableMatchesExhaustiveSearch(t *testing.T) {
	for seed := range 300 {
		rng := seeded(seed)
		p := randomPuzzle(rng)
		p.costs = pick(rng, cost.Table{}, cost.Table{Curves: []cost.Curve{cost.BothWays(p.sys.Colors)}})
		table := mustTable(t, p.space(t))
		ways := everyWay(p.space(t))
		for n, want := range append(table.Histogram(), 0) {
			var got uint64
			for presses := range table.Solutions(n, rng.Uint64()) {
				change := p.sys.Change(presses)
				if costs := ways[string(change)]; costs == nil || costs[0] != int64(n) {
					t.Fatalf("seed %d: change %v comes twice, or doesn't need %d presses", seed, change, n)
				}
				delete(ways, string(change))
				got++
			}
			if got != want {
				t.Fatalf("seed %d: %d changes of %d presses, but the histogram has %d", seed, got, n, want)
			}
		}
		if len(ways) > 0 {
			t.Fatalf("seed %d: %d changes are missing", seed, len(ways))
		}
	}
}

func TestHardestBoardsNeedTheirPresses(t *testing.T) {
	for _, c := range []struct {
		board lineartest.Board
		worst int
		count uint64
	}{
		{square(5), 15, 7350},
		// Two moves that don't meet, each pressed 254 times.
		{lineartest.Board{Rows: 1, Cols: 2, Colors: 255, Stamps: [][]lineartest.Offset{{{}}}}, 508, 1},
	} {
		s := puzzleOf(c.board).space(t)
		table := mustTable(t, s)
		if h := table.Histogram(); len(h)-1 != c.worst || h[c.worst] != c.count {
			t.Fatalf("%d boards need %d presses, want %d and %d", h[len(h)-1], len(h)-1, c.count, c.worst)
		}
		left := 200
		for presses := range table.Solutions(c.worst, 0) {
			left--
			if left < 0 {
				break
			}
			goals := []Goal{goalOf(s, s.System.Change(presses))}
			wantProved(t, s, goals, s.Search(t.Context(), goals, Options{}), int64(c.worst))
		}
	}
}

func TestTableRefusesAndStops(t *testing.T) {
	s := puzzleOf(square(5)).space(t)
	if _, err := s.Table(t.Context(), Options{Memory: 1 << 20}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("in 1 MiB: error %v", err)
	}
	for _, checks := range []int{0, 200, 2000} {
		if _, err := s.Table(newCountdown(t, checks), Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d checks: error %v", checks, err)
		}
	}
}

func BenchmarkTable(b *testing.B) {
	s := puzzleOf(square(5)).space(b)
	for b.Loop() {
		mustTable(b, s)
	}
}
