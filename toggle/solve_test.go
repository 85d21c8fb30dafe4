package toggle_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func TestResultJSON(t *testing.T) {
	wired := toggle.Rules{
		Colors: 3, Target: parseBoard("2_"), Buttons: []grid.Button{{Name: `"A"`, Cells: []int{0, 1}}},
	}
	for _, c := range []struct {
		rules       toggle.Rules
		board, want string
	}{
		{toggle.Rules{}, "11/10",
			`{"status":"optimal","rows":2,"cols":2,"colors":2,"goal":0,"presses":1,"cost":1,"bound":1,` +
				`"moves":[{"row":0,"col":0,"stamp":0,"times":1}],"stamps":[[[-1,0,1],[0,-1,1],[0,0,1],[0,1,` +
				`1],[1,0,1]]]}`},
		{toggle.Rules{}, "10",
			`{"status":"impossible","rows":1,"cols":2,"colors":2,"certificates":[{"goal":0,"cells":[[0,0,1],` +
				`[0,1,1]]}]}`},
		{wired, "01", `{"status":"optimal","rows":1,"cols":2,"colors":3,"goal":null,"presses":2,"cost":2,"bound":2,` +
			`"moves":[{"button":0,"name":"\"A\"","times":2}]}`},
	} {
		board := parseBoard(c.board)
		result := must(must(toggle.Compile(c.rules, board)).Solve(t.Context(), board, toggle.Options{}))
		if got := string(must(json.Marshal(result))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.board, got, c.want)
		}
		if summary := string(must(json.Marshal(result.Summary()))); strings.Contains(summary, "[") {
			t.Errorf("%s: the summary %s holds a list", c.board, summary)
		}
	}
}

func TestAPlanOutlivesAFailedPreparation(t *testing.T) {
	board := filled(100, 100, 1)
	plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("knight")}, board))
	if _, err := plan.Solve(t.Context(), board, toggle.Options{Memory: 1 << 10}); err == nil ||
		!strings.Contains(err.Error(), "memory limit") {
		t.Errorf("with 1 KiB: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plan.Solve(ended, board, toggle.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("with an ended context: %v", err)
	}
	if result := must(plan.Solve(t.Context(), board,
		toggle.Options{Any: true})); !plan.Solved(must(plan.Apply(board, result.Moves()))) {
		t.Error("the plan no longer solves")
	}
}
