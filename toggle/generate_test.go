package toggle_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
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

func TestGenerateReachesTheWorstCaseAndNoFurther(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{}, filled(11, 11, 0)))
	for _, text := range must(generated(t, plan, 65, 3, 1)) {
		if result := must(plan.Solve(t.Context(), parseBoard(text), toggle.Options{})); result.Cost != 65 {
			t.Errorf("%s needs %d presses", text, result.Cost)
		}
	}
	// The mean rules out the first par, and only a search the second.
	for side, par := range map[int]int{11: 66, 9: 39} {
		boards, err := generated(t, must(toggle.Compile(toggle.Rules{}, filled(side, side, 0))), par, 1, 0)
		if len(boards) > 0 || err != toggle.ErrExhausted {
			t.Errorf("%dx%d at par %d: %d boards and %v", side, side, par, len(boards), err)
		}
	}
}

func TestGenerateEndsAtTheWorstCaseOfManyStampsAndOfAnyColor(t *testing.T) {
	turnedT := toggle.Rules{Stamps: []grid.Stamp{must(grid.ParseStamp("T"))}, Turn: grid.TurnRotate}
	for worst, rules := range map[int]toggle.Rules{6: turnedT, 13: {Colors: 3, Goal: toggle.GoalUniform}} {
		plan := must(toggle.Compile(rules, filled(4, 4, 0)))
		for _, text := range must(generated(t, plan, worst, 2, 0)) {
			if result := must(plan.Solve(t.Context(), parseBoard(text), toggle.Options{})); result.Cost != int64(worst) {
				t.Errorf("%s needs %d presses, want %d", text, result.Cost, worst)
			}
		}
		if boards, err := generated(t, plan, worst+1, 1, 0); len(boards) > 0 || err != toggle.ErrExhausted {
			t.Errorf("par %d: %d boards and %v", worst+1, len(boards), err)
		}
	}
}

func TestSymmetricBoardsSkipTheParsThatFitNoOrbits(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{}, filled(9, 9, 0)))
	for par := 4; par <= 9; par++ {
		for _, err := range plan.Generate(t.Context(), par, 0, toggle.Options{Symmetry: toggle.SymmetryQuarterTurn}) {
			if (err == nil) != (par%4 < 2) || err != nil && err != toggle.ErrNoSymmetric {
				t.Errorf("par %d gives %v", par, err)
			}
			break
		}
	}
}

func TestDistinctBoardsOfOnePress(t *testing.T) {
	hexagon, indents, _ := toggle.Hexagon(4, 0)
	star := &grid.Graph{Nodes: []string{"hub"}}
	for leaf := 1; leaf <= 40; leaf++ {
		star.Nodes, star.Edges = append(star.Nodes, strconv.Itoa(leaf)), append(star.Edges, [2]int{0, leaf})
	}
	games := toggle.Games()
	cube := games[slices.IndexFunc(games, func(game toggle.Game) bool { return game.Name == "cube" })]
	for _, c := range []struct {
		rules   toggle.Rules
		outline *grid.Board
		want    int
	}{
		{toggle.Rules{}, filled(5, 5, 0), 6},
		{toggle.Rules{Edge: toggle.EdgeWrap}, filled(7, 7, 0), 1},
		{toggle.Rules{Edge: toggle.EdgeCylinder}, filled(7, 7, 0), 4},
		{toggle.Rules{Grid: toggle.GridHex, Indents: indents}, hexagon, 6},
		{toggle.Rules{Graph: star}, filled(1, 41, 0), 2},
		{cube.Rules, filled(1, 54, 0), 3},
	} {
		plan, made := must(toggle.Compile(c.rules, c.outline)), 0
		for board := range plan.Generate(t.Context(), 1, 0, toggle.Options{Distinct: true}) {
			if board != nil {
				made++
			}
		}
		if made != c.want {
			t.Errorf("%+v: %d boards, want %d", c.rules, made, c.want)
		}
	}
}
