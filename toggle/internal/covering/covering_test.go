package covering

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// randomProblem draws a system in which each of the last moves changes at most one cell.
func randomProblem(t *testing.T, random *rand.Rand) Problem {
	colors := []int{2, 2, 2, 3, 4, 5}[random.IntN(6)]
	moves := map[int]int{2: 12, 3: 7, 4: 5, 5: 5}[colors]
	patterns := 1 + random.IntN(moves/2)
	sys := &linear.System{Colors: colors, Cells: moves - patterns, Start: []int32{0}}
	for move := range moves {
		for cell := range sys.Cells {
			amount := random.IntN(colors)
			if move >= patterns && cell != move-patterns {
				amount = 0
			}
			if amount > 0 {
				sys.Cell, sys.Amount = append(sys.Cell, int32(cell)), append(sys.Amount, uint8(amount))
			}
		}
		sys.Start = append(sys.Start, int32(len(sys.Cell)))
	}
	sweep, err := linear.New(t.Context(), sys, 0)
	if err != nil {
		t.Fatal(err)
	}
	p := Problem{System: sys, Sweep: sweep, Curve: cost.Forward(colors), Threads: 1 + random.IntN(2), Memory: 1 << 28}
	if random.IntN(2) == 0 {
		p.Curve = cost.BothWays(colors)
	}
	for range moves * random.IntN(2) {
		p.Prices = append(p.Prices, []int64{0, 1, 1, 2, 3, 7, 1e9}[random.IntN(7)])
	}
	return p
}

// everyPress returns the least cost of each change, and a function that names the change of some presses.
func everyPress(p Problem) (least map[string]int64, changeOf func([]uint8) string) {
	costs := cost.Table{Prices: p.Prices, Curves: []cost.Curve{p.Curve}}
	changeOf = func(presses []uint8) string { return string(p.System.Change(presses)) }
	least = map[string]int64{}
	for presses, move := make([]uint8, p.System.Moves()), 0; move < p.System.Moves(); {
		if known, ok := least[changeOf(presses)]; !ok || costs.Total(presses) < known {
			least[changeOf(presses)] = costs.Total(presses)
		}
		for move = 0; move < p.System.Moves() && int(presses[move]) == p.System.Colors-1; move++ {
			presses[move] = 0
		}
		if move < p.System.Moves() {
			presses[move]++
		}
	}
	return least, changeOf
}

func TestEachMethodAgreesWithExhaustiveSearch(t *testing.T) {
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := randomProblem(t, random)
		p.Symmetries = func() [][]int32 { return [][]int32{{4, 3, 2, 1, 0, 5, 6, 7, 8, 9, 11, 10}} } // a false hint
		least, changeOf := everyPress(p)
		var worst int64
		for _, cost := range least {
			worst = max(worst, cost)
		}
		code := New(t.Context(), p)
		whole, byProof := code.NewSearch(seed), code.NewSearch(seed)
		for whole.Round(t.Context()) {
		}
		for _, part := range byProof.searches {
			part.prove(t.Context(), 1<<30)
		}
		for _, s := range []*Search{whole, byProof} {
			low, high := s.Range()
			hardest, costs := s.Hardest(), cost.Table{Prices: p.Prices, Curves: []cost.Curve{p.Curve}}
			if low != worst || high != worst || least[changeOf(hardest)] != worst || costs.Total(hardest) != worst {
				t.Fatalf("seed %d: from %d to %d with %v, want %d", seed, low, high, hardest, worst)
			}
		}
		if p.Prices != nil {
			continue
		}
		counts := make([]int, worst+1)
		for _, cost := range least {
			counts[cost]++
		}
		if got := code.Count(t.Context(), 1e9); fmt.Sprint(got) != fmt.Sprint(counts) {
			t.Fatalf("seed %d: counted %v, want %v", seed, got, counts)
		}
	}
}

func TestTheRangeHoldsWithTooLittleMemory(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 2))
		p := randomProblem(t, random)
		p.Memory = 1 << random.IntN(14)
		least, changeOf := everyPress(p)
		s := New(t.Context(), p).NewSearch(seed)
		s.Round(t.Context())
		low, high := s.Range()
		for _, cost := range least {
			if cost > high || least[changeOf(s.Hardest())] != low {
				t.Fatalf("seed %d: from %d to %d, and a board costs %d", seed, low, high, cost)
			}
		}
	}
}
