package toggle

import (
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

// The hash of the rules is forged, as a collision would leave it.
func TestRepeatsAreConfirmedOnTheRules(t *testing.T) {
	board := &grid.Board{Rows: 3, Cols: 3, Cells: make([]uint8, 9)}
	seen := newBoardSet(Options{})
	for index, c := range []struct {
		rules Rules
		want  int
	}{
		{Rules{}, 0}, {Rules{}, 0}, {Rules{Stamps: append(stampNamed("plus"), stampNamed("plus")...)}, 0},
		{Rules{Edge: EdgeInside}, 3}, {Rules{Colors: 3}, 4}, {Rules{Goal: GoalOn}, 5}, {Rules{Goal: "all:1"}, 5},
	} {
		plan, err := Compile(c.rules, board)
		if err != nil {
			t.Fatal(err)
		}
		plan.symmetries().rulesHash = 0
		if got, err := seen.add(t.Context(), board, index, plan); err != nil || got != c.want {
			t.Errorf("%+v repeats %d, want %d: %v", c.rules, got, c.want, err)
		}
	}
}
