package toggle_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func TestWorstWithoutQuietPatternsIsBinomial(t *testing.T) {
	a := must(must(toggle.Compile(toggle.Rules{}, filled(100, 100, 0))).Analyze(t.Context(),
		toggle.Questions{Worst: true}, toggle.Options{}))
	if want := new(big.Int).Binomial(10000, 4321); a.Nullity != 0 ||
		a.Worst() != 10000 || a.ByPresses[4321].Cmp(want) != 0 {
		t.Errorf("nullity %d and worst %d, or a wrong count", a.Nullity, a.Worst())
	}
}

func TestWorstCountsPressesBackwards(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{Colors: 4, BothWays: true}, filled(2, 3, 0)))
	if a := must(plan.Analyze(t.Context(), toggle.Questions{Worst: true}, toggle.Options{})); a.Worst() != 6 {
		t.Errorf("the worst case is %d, want 6", a.Worst())
	}
}

func TestASwitchOfALineIsOneMove(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("row", "col")}, filled(10, 10, 0)))
	a := must(plan.Analyze(t.Context(), toggle.Questions{}, toggle.Options{}))
	if a.MoveCount != 20 || a.SolutionCount.Int64() != 2 {
		t.Errorf("%d moves and %v solutions, want 20 and 2", a.MoveCount, a.SolutionCount)
	}
}

func TestWorstCasesBeyondAnyTable(t *testing.T) {
	for side, want := range map[int]int64{9: 37, 11: 65, 14: 123, 17: 199} {
		plan := must(toggle.Compile(toggle.Rules{}, filled(side, side, 0)))
		worst := must(plan.Analyze(t.Context(), toggle.Questions{Worst: true}, toggle.Options{})).Hardest
		solved := must(worst.Level.Solve(t.Context(), toggle.Options{}))
		if worst.Low != want || worst.High != want || solved.Cost != want || (worst.Sampled == nil) != (side == 17) {
			t.Errorf("%dx%d: %+v, whose level needs %d; want %d", side, side, worst, solved.Cost, want)
		}
	}
}

func TestAWorstCaseWithTooManyPatternsIsARange(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("T"), Turn: grid.TurnRotate}, filled(7, 7, 0)))
	a := must(plan.Analyze(t.Context(), toggle.Questions{Worst: true}, toggle.Options{TimeLimit: time.Second / 5}))
	solved := must(a.Hardest.Level.Solve(t.Context(), toggle.Options{}))
	if a.Worst() != -1 || a.Hardest.High != 49 || solved.Cost != a.Hardest.Low {
		t.Errorf("%+v, whose level needs %d", a.Hardest, solved.Cost)
	}
}
