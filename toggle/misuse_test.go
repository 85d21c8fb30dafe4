package toggle_test

import (
	"encoding/json"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMisuseIsAnError(t *testing.T) {
	ctx, opts := t.Context(), toggle.Options{}
	board, short := must(grid.NewBoard(3, 3, 1)), &grid.Board{Rows: 3, Cols: 3}
	plan := must(toggle.Compile(toggle.Rules{}, board))
	wired := must(toggle.Compile(toggle.Rules{Buttons: []grid.Button{{Cells: []int{0}}}}, board))
	classifier := must(plan.NewClassifier(ctx, opts))
	var anchored toggle.Move
	if err := json.Unmarshal([]byte(`{"row":0,"col":0}`), &anchored); err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{
		"no outline":          errorOf(toggle.Compile(toggle.Rules{}, nil)),
		"zero stamp":          errorOf(toggle.Compile(toggle.Rules{Stamps: []grid.Stamp{{}}}, board)),
		"short target":        errorOf(toggle.Compile(toggle.Rules{Target: short}, board)),
		"no board":            errorOf(plan.Solve(ctx, nil, opts)),
		"short board":         errorOf(plan.Repairs(ctx, short, opts)),
		"short board as JSON": errorOf(json.Marshal(short)),
		"negative time":       errorOf(plan.Solve(ctx, board, toggle.Options{TimeLimit: -1})),
		"negative threads":    errorOf(plan.Analyze(ctx, toggle.Questions{}, toggle.Options{Threads: -1})),
		"negative limit":      errorOf(plan.Solutions(ctx, board, -1, opts)),
		"no packed boards":    errorOf(plan.FewestPresses(ctx, nil, nil, opts)),
		"zero packed boards":  errorOf(classifier.AddPacked(nil, &grid.Packed{})),
		"nil among boards":    errorOf(classifier.Add(nil, board, nil)),
		"no source":           errorOf(toggle.SolveBits(ctx, toggle.Rules{}, nil, nil, opts)),
		"no size":             errorOf(toggle.AnalyzeSize(ctx, toggle.Rules{}, 0, 0)),
		"a cell for a button": errorOf(wired.Effect(anchored)),
		"map of no result":    errorOf(new(toggle.Result).PressMap()),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if classifier.Canonical(0) != nil || classifier.Size(-1) != 0 {
		t.Error("a class that isn't there has members")
	}
	if after := must(plan.Apply(board, nil)); after.String() != board.String() {
		t.Errorf("no moves made %v", after)
	}
}

func TestBoardThatReachesOneGoalNeedsNoRepair(t *testing.T) {
	// No move touches the one cell, so colour 1 is a repair away, and colour 0 is reached.
	board := must(grid.NewBoard(1, 1, 0))
	plan := must(toggle.Compile(toggle.Rules{Goal: toggle.GoalUniform, Buttons: []grid.Button{{}}}, board))
	if repairs := must(plan.Repairs(t.Context(), board, toggle.Options{})); len(repairs) > 0 {
		t.Errorf("got the repairs %v", repairs)
	}
}
