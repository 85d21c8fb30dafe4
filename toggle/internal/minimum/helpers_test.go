package minimum

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A puzzle is a system before it is swept.
type puzzle struct {
	sys   *linear.System
	costs cost.Table
	parts []uint8
}

func square(side int) lineartest.Board {
	return lineartest.Board{Rows: side, Cols: side, Colors: 2, Stamps: lineartest.Plus}
}

func puzzleOf(b lineartest.Board) puzzle {
	p := puzzle{sys: (*linear.System)(b.System())}
	for _, at := range b.Anchors() {
		for range b.Stamps {
			p.parts = append(p.parts, uint8(2*((at.Row+at.Col)%2)+at.Row%2))
		}
	}
	return p
}

// randomPuzzle returns a wiring small enough for everyWay.
func randomPuzzle(rng *rand.Rand) puzzle {
	colors := pick(rng, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 9, 12, 255)
	moves := 1
	for ways := colors * colors; ways <= 1<<13 && rng.IntN(16) > 0; ways *= colors {
		moves++
	}
	cells := 1 + rng.IntN(moves+1)
	p := puzzle{sys: &linear.System{Colors: colors, Cells: cells, Start: []int32{0}}}
	if rng.IntN(8) == 0 {
		p.sys.Groups = [][]int32{{0}}
		for cell := int32(2); int(cell) < cells; cell += 2 {
			p.sys.Groups[0] = append(p.sys.Groups[0], cell)
		}
	}
	places, reach := cells+len(p.sys.Groups), pick(rng, 2, 3, 20)
	for range moves {
		first, offsets := rng.IntN(places), rng.Perm(min(reach, places))
		for _, o := range offsets[:min(pick(rng, 0, 1, 2, 2, 3, 3, 5), len(offsets))] {
			p.sys.Cell = append(p.sys.Cell, int32((first+o)%places))
			p.sys.Amount = append(p.sys.Amount, uint8(max(1, rng.IntN(colors)*pick(rng, 1, 2, 3)%colors)))
		}
		p.sys.Start = append(p.sys.Start, int32(len(p.sys.Cell)))
		p.parts = append(p.parts, uint8(rng.IntN(4)))
	}
	return p.withRandomCosts(rng)
}

// withRandomCosts draws costs for every width of lane, or leaves them all 1.
func (p puzzle) withRandomCosts(rng *rand.Rand) puzzle {
	prices := pick(rng, nil, nil, []int64{0, 1}, []int64{1, 2, 7},
		[]int64{6, 9}, []int64{3, 50000, 70001}, []int64{0, 1, 7, 1e9, 1e9 - 1})
	for i := 0; i < p.sys.Moves() && prices != nil; i++ {
		p.costs.Prices = append(p.costs.Prices, pick(rng, prices...))
	}
	if colors := p.sys.Colors; rng.IntN(2) == 0 {
		p.costs.Curves = []cost.Curve{cost.BothWays(colors), cost.Forward(colors), cost.Flat(colors)}
		kinds := 1 + rng.IntN(3)
		for range p.sys.Moves() {
			p.costs.CurveOf = append(p.costs.CurveOf, rng.Int32N(int32(kinds)))
		}
	}
	return p
}

func (p puzzle) space(t testing.TB) *Space {
	t.Helper()
	sweep, err := linear.New(t.Context(), p.sys, 0)
	if err != nil {
		t.Fatal(err)
	}
	return NewSpace(p.sys, sweep, p.costs, Hints{Quarters: p.parts})
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 4)) }

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// scramble returns the goal of undoing a share of the moves, with the sweep's own solution.
func scramble(rng *rand.Rand, s *Space, share float64) Goal {
	presses := make([]uint8, s.System.Moves())
	for _, move := range rng.Perm(len(presses))[:int(share*float64(len(presses)))] {
		presses[move] = uint8(1 + rng.IntN(s.System.Colors-1))
	}
	return goalOf(s, s.System.Change(presses))
}

func goalOf(s *Space, change []uint8) Goal {
	presses, _ := s.Sweep.Solve(change)
	return Goal{change, presses}
}

func fullyLit(s *Space) []Goal { return []Goal{goalOf(s, slices.Repeat([]uint8{1}, s.System.Cells))} }

// everyWay is the oracle: the costs of all the ways to make each change, cheapest first.
func everyWay(s *Space) map[string][]int64 {
	ways := map[string][]int64{}
	radix := slices.Repeat([]int{s.System.Colors}, s.System.Moves())
	for number := range uint64(mixed.Count(radix)) {
		presses := mixed.Digits(number, radix)
		change := string(s.System.Change(presses))
		ways[change] = append(ways[change], s.Cost(presses))
	}
	for _, costs := range ways {
		slices.Sort(costs)
	}
	return ways
}

// replay checks that a result's presses make its goal's change at its cost.
func replay(t testing.TB, s *Space, goals []Goal, r Result) {
	t.Helper()
	change := s.System.Change(r.Presses)
	if !slices.Equal(change, goals[r.Goal].Change) || int(slices.Max(r.Presses)) >= s.System.Colors {
		t.Fatal("the presses don't make the change")
	}
	if s.Cost(r.Presses) != r.Cost || r.Bound > r.Cost {
		t.Fatalf("presses of cost %d are given as %d, with bound %d", s.Cost(r.Presses), r.Cost, r.Bound)
	}
}

func wantProved(t testing.TB, s *Space, goals []Goal, r Result, want int64) {
	t.Helper()
	replay(t, s, goals, r)
	if r.Cost != want || r.Bound != want {
		t.Fatalf("cost %d with bound %d, want %d", r.Cost, r.Bound, want)
	}
}
