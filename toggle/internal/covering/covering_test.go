package covering

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

// A randomCode has basic patterns that each press a move of their own once, and so are independent.
type randomCode struct {
	colors   int
	patterns [][]uint8
}

func (c randomCode) QuietCount() int            { return len(c.patterns) }
func (c randomCode) QuietPattern(i int) []uint8 { return c.patterns[i] }
func (c randomCode) QuietRadix(int) int         { return c.colors }

func randomProblem(random *rand.Rand) Problem {
	colors := []int{2, 2, 2, 3, 4, 5}[random.IntN(6)]
	moves := map[int]int{2: 12, 3: 7, 4: 5, 5: 5}[colors]
	code := randomCode{colors, make([][]uint8, 1+random.IntN(moves/2))}
	for i := range code.patterns {
		code.patterns[i] = make([]uint8, moves)
		code.patterns[i][i] = 1
		for move := len(code.patterns); move < moves; move++ {
			code.patterns[i][move] = uint8(random.IntN(colors))
		}
	}
	p := Problem{Moves: moves, Quiet: code, Curve: cost.Forward(colors), Threads: 1 + random.IntN(2), Memory: 1 << 28}
	if random.IntN(2) == 0 {
		p.Curve = cost.BothWays(colors)
	}
	for range moves * random.IntN(2) {
		p.Prices = append(p.Prices, []int64{0, 1, 1, 2, 3, 7, 1e9}[random.IntN(7)])
	}
	return p
}

// everyPress returns the cost of all presses by their class, in which the patterns' own moves are cleared.
func everyPress(p Problem) (least map[string]int64, classOf func([]uint8) string) {
	code, costs := p.Quiet.(randomCode), cost.Table{Prices: p.Prices, Curves: []cost.Curve{p.Curve}}
	classOf = func(presses []uint8) string {
		class := slices.Clone(presses)
		for i, pattern := range code.patterns {
			for move, times := range pattern {
				class[move] = uint8((int(class[move]) + (code.colors-int(presses[i]))*int(times)) % code.colors)
			}
		}
		return string(class)
	}
	least = map[string]int64{}
	for presses, move := make([]uint8, p.Moves), 0; move < p.Moves; {
		if known, ok := least[classOf(presses)]; !ok || costs.Total(presses) < known {
			least[classOf(presses)] = costs.Total(presses)
		}
		for move = 0; move < p.Moves && int(presses[move]) == code.colors-1; move++ {
			presses[move] = 0
		}
		if move < p.Moves {
			presses[move]++
		}
	}
	return least, classOf
}

func TestEachMethodAgreesWithExhaustiveSearch(t *testing.T) {
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := randomProblem(random)
		p.Symmetries = func() [][]int32 { return [][]int32{{4, 3, 2, 1, 0, 5, 6, 7, 8, 9, 11, 10}} } // a false hint
		least, classOf := everyPress(p)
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
			if low != worst || high != worst || least[classOf(hardest)] != worst || costs.Total(hardest) != worst {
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
		p := randomProblem(random)
		p.Memory = 1 << random.IntN(14)
		least, classOf := everyPress(p)
		s := New(t.Context(), p).NewSearch(seed)
		s.Round(t.Context())
		low, high := s.Range()
		for _, cost := range least {
			if cost > high || least[classOf(s.Hardest())] != low {
				t.Fatalf("seed %d: from %d to %d, and a board costs %d", seed, low, high, cost)
			}
		}
	}
}
