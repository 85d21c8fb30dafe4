package toggle_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle"
)

// generated returns up to count boards, and the error that ended the list before that.
func generated(t *testing.T, plan *toggle.Plan, par, count int, seed uint64) (boards []string, err error) {
	for board, err := range plan.Generate(t.Context(), par, seed, toggle.Options{}) {
		if err != nil {
			return boards, err
		}
		boards = append(boards, board.String())
		if len(boards) == count {
			break
		}
	}
	return boards, nil
}

func TestGenerateFollowsItsSeed(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{}, filled(5, 5, 0)))
	first := must(generated(t, plan, 15, 5, 1))
	if !slices.Equal(first, must(generated(t, plan, 15, 5, 1))) ||
		slices.Equal(first, must(generated(t, plan, 15, 5, 2))) {
		t.Error("the boards don't depend on the seed alone")
	}
	for _, text := range first {
		if result := must(plan.Solve(t.Context(), parseBoard(text), toggle.Options{})); result.Cost != 15 {
			t.Errorf("%s needs %d presses", text, result.Cost)
		}
	}
}

func TestGenerateCountsFewPressesOnALargeBoard(t *testing.T) {
	boards, err := generated(t, must(toggle.Compile(toggle.Rules{}, filled(19, 19, 0))), 1, 400, 0)
	if len(boards) != 19*19 || !errors.Is(err, toggle.ErrExhausted) {
		t.Errorf("got %d boards and %v", len(boards), err)
	}
}
