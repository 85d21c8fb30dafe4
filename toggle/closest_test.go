package toggle_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// farPuzzle draws a board with so few open anchors that most of its cells stay wrong. That is beyond
// the decoder, which settles the small boards of TestAllRulesTogether.
func farPuzzle(random *rand.Rand) (*toggle.Plan, *grid.Board) {
	rules := toggle.Rules{Colors: pick(random, 2, 2, 3, 4), BothWays: random.IntN(2) == 0}
	rules.Goal = pick(random, toggle.GoalOff, toggle.GoalUniform)
	rows, cols := 7, 8
	rules.Stamps = stamps(pick(random, "disc:5", "rowcol", "121/212/121"))
	if random.IntN(4) == 0 {
		rows, cols, rules.Stamps = 1, 70, stamps("rect:1x64")
	}
	rules.Locked = filled(rows, cols, 1)
	for range 4 {
		rules.Locked.Cells[random.IntN(rows*cols)] = 0
	}
	for i := 0; i < rows*cols && rules.BothWays; i++ {
		rules.Costs = append(rules.Costs, random.Int64N(4))
	}
	board := sprinkled(random, rows, cols, rules.Colors, 30)
	return must(toggle.Compile(rules, board)), board
}

// closestByTrial makes every number of presses of each move. It returns the fewest wrong cells, and their least cost.
func closestByTrial(plan *toggle.Plan, board *grid.Board, moves []toggle.Move) []int64 {
	rules, best := plan.Rules(), []int64{math.MaxInt64, 0}
	if len(moves) == 0 {
		counts := make([]int64, rules.Colors)
		var cells int64
		for _, color := range board.Cells {
			if color != grid.None {
				counts[color]++
				cells++
			}
		}
		if rules.Goal == toggle.GoalUniform {
			return []int64{cells - slices.Max(counts), 0}
		}
		return []int64{cells - counts[0], 0}
	}
	for times := range int64(rules.Colors) {
		cost := times
		if rules.BothWays {
			cost = min(times, int64(rules.Colors)-times) * rules.Costs[moves[0].Row*board.Cols+moves[0].Col]
		}
		found := closestByTrial(plan, board, moves[1:])
		found[1] += cost
		if slices.Compare(found, best) < 0 {
			best = found
		}
		board = must(plan.Apply(board, slices.Values(moves[:1])))
	}
	return best
}

func TestClosestToAFarBoardMatchesEveryTrial(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount/5; seed++ {
		random := rand.New(rand.NewPCG(seed, 3))
		plan, board := farPuzzle(random)
		result := must(plan.Solve(t.Context(), board, toggle.Options{Closest: true, Lex: seed%2 == 0}))
		got, want := []int64{result.Wrong, result.Cost}, closestByTrial(plan, board, slices.Collect(plan.Moves()))
		replayed := closestByTrial(plan, must(plan.Apply(board, result.Moves())), nil)
		if result.Status != toggle.Optimal || !slices.Equal(got, want) || replayed[0] != want[0] {
			t.Errorf("-seed %d: %s with %v, replayed as %d wrong, want %v", seed, result.Status, got, replayed[0], want)
		}
	}
}
