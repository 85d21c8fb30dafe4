package toggle_test

import (
	"encoding/json"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func TestSharedPlanAnswersAsAFreshOne(t *testing.T) {
	ctx, rules := t.Context(), toggle.Rules{Goal: toggle.GoalUniform}
	var boards []*grid.Board
	for seed := range uint64(16) {
		board, random := filled(4, 4, 0), rand.New(rand.NewPCG(seed, 0))
		for i := range board.Cells {
			board.Cells[i] = uint8(random.IntN(2))
		}
		boards = append(boards, board)
	}
	boards = append(boards, filled(4, 4, 1), parseBoard("1001/1101/1001/1000"))
	// Between them these questions build every table that a plan keeps.
	answers := func(plan *toggle.Plan, board *grid.Board, opts toggle.Options) string {
		return string(must(json.Marshal([]any{
			must(plan.Solve(ctx, board, opts)),
			must(plan.Solutions(ctx, board, 3, opts)),
			must(plan.Repairs(ctx, board, opts)),
			must(plan.FewestPresses(ctx, nil, packed(boards), opts)),
			must(plan.Analyze(ctx, toggle.Questions{Worst: true, QuietPatterns: 2}, opts)),
		})))
	}
	shared := must(toggle.Compile(rules, boards[0]))
	var callers sync.WaitGroup
	for _, board := range boards {
		callers.Go(func() {
			got := answers(shared, board, toggle.Options{Threads: 3})
			if want := answers(must(toggle.Compile(rules, board)), board, toggle.Options{Threads: 1}); got != want {
				t.Errorf("%v: got %s, want %s", board, got, want)
			}
		})
	}
	callers.Wait()
}
