package toggle_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func TestHexagonsTouchTheCellsAroundThem(t *testing.T) {
	board, indents, _ := toggle.Hexagon(4, 0)
	plan := must(toggle.Compile(toggle.Rules{Grid: toggle.GridHex, Indents: indents}, board))
	for move := range plan.Moves() {
		var want []toggle.Cell
		x, y := plan.Center(move.Row, move.Col)
		for other := range plan.Moves() {
			if u, v := plan.Center(other.Row, other.Col); (x-u)*(x-u)+(y-v)*(y-v) < 1.1 {
				want = append(want, toggle.Cell{Row: other.Row, Col: other.Col, Value: 1})
			}
		}
		got := must(plan.Effect(move))
		slices.SortFunc(got, func(a, b toggle.Cell) int { return 10*(a.Row-b.Row) + a.Col - b.Col })
		if !slices.Equal(got, want) {
			t.Fatalf("%+v touches %v, want %v", move, got, want)
		}
	}
}

func TestPiecesAndCountersThroughThePublicTypes(t *testing.T) {
	board := parseBoard("110/011/000")
	plan := must(toggle.Compile(toggle.Rules{Pieces: stamps("##", "##")}, board))
	result := must(plan.Solve(t.Context(), board, toggle.Options{}))
	checkRoundTrip(t, result)
	if result.Status != toggle.Optimal || !plan.Solved(must(plan.Apply(board, result.Moves()))) {
		t.Errorf("two dominoes give %+v", result)
	}
	if result := must(plan.Solve(t.Context(), parseBoard("100/000/001"), toggle.Options{})); result.Proof !=
		toggle.ProofSearch {
		t.Errorf("two far corners give %+v", result)
	}
	counters := &toggle.Counters{
		Start: []int64{0, 0}, Goal: []int64{1e9, 7}, Buttons: []grid.Button{{Cells: []int{0}}, {Cells: []int{0, 1}}},
	}
	result = must(counters.Solve(t.Context(), toggle.Options{}))
	checkRoundTrip(t, result)
	if result.Presses != 1e9 || !counters.Solved(must(counters.Apply(result.Moves()))) {
		t.Errorf("the counters give %+v", result)
	}
}

func TestRegularSolutionsAreFoundAndProved(t *testing.T) {
	for want, rules := range map[int64]toggle.Rules{
		500: {Edge: toggle.EdgeWrap, Colors: 5},
		81:  {Stamps: stamps("rect:3x3")},
	} {
		board := filled(25, 25, 1)
		result := must(must(toggle.Compile(rules, board)).Solve(t.Context(), board, toggle.Options{}))
		if result.Status != toggle.Optimal || result.Cost != want {
			t.Errorf("%+v: %s at %d, want %d", rules, result.Status, result.Cost, want)
		}
	}
}

func TestAStoppedSearchSaysWhy(t *testing.T) {
	plan := must(toggle.Compile(toggle.Rules{Colors: 3, Stamps: stamps("rowcol")}, filled(25, 25, 1)))
	board := must(plan.Apply(plan.Outline(), func(yield func(toggle.Move) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		for move := range plan.Moves() {
			move.Times = 1 + random.IntN(2)
			yield(move)
		}
	}))
	result := must(plan.Solve(t.Context(), board, toggle.Options{TimeLimit: time.Second}))
	checkRoundTrip(t, result)
	if result.Status != toggle.Feasible || result.Stopped != grid.StopTime {
		t.Errorf("after its time limit: %+v", result.Summary())
	}
	ctx, cancel := context.WithCancel(t.Context())
	result = must(plan.Solve(ctx, board, toggle.Options{Progress: func(toggle.Progress) { cancel() }}))
	if result.Stopped != grid.StopInterrupt {
		t.Errorf("after its context ended: %+v", result.Summary())
	}
}

func TestShardsMergeToTheWholeAnswer(t *testing.T) {
	const count = 3
	rules, board := toggle.Rules{Colors: 4}, filled(30, 30, 1)
	plan := must(toggle.Compile(rules, board))
	parts := make([]*toggle.Part, count)
	for index := range parts {
		text := must(json.Marshal(must(plan.SolveShard(t.Context(), board, index, count, toggle.Options{}))))
		if err := json.Unmarshal(text, &parts[index]); err != nil {
			t.Fatal(err)
		}
	}
	whole, merged := must(plan.Solve(t.Context(), board, toggle.Options{})),
		must(plan.Merge(t.Context(), board, parts, toggle.Options{}))
	if merged.Status != toggle.Optimal || merged.Cost != whole.Cost ||
		!plan.Solved(must(plan.Apply(board, merged.Moves()))) {
		t.Errorf("merged %+v, want %+v", merged.Summary(), whole.Summary())
	}
	if result := must(plan.Merge(t.Context(), board, []*toggle.Part{parts[0], nil, parts[2]},
		toggle.Options{})); result.Status != toggle.Feasible {
		t.Errorf("with a shard missing: %+v", result.Summary())
	}
	parts[1].Solutions[0][0] ^= 1
	wantError(t, errorOf(plan.Merge(t.Context(), board, parts, toggle.Options{})), "shard 1: its presses don't solve")
	if refusal, ok := errors.AsType[*grid.OptionError](
		errorOf(plan.SolveShard(t.Context(), board, 3, 3, toggle.Options{}))); !ok || refusal.Option != "shard" {
		t.Errorf("shard 3 of 3 gives %v", refusal)
	}
}

func TestAPieceWithBlankMarginsReachesEveryCell(t *testing.T) {
	for _, piece := range []string{"#../.../...", "...#", "../../.#"} {
		for _, turn := range []grid.Turn{grid.TurnNone, grid.TurnAll} {
			plan := must(toggle.Compile(toggle.Rules{Pieces: stamps(piece), Turn: turn}, filled(2, 3, 0)))
			for cell := range 6 {
				board := plan.Outline()
				board.Cells[cell] = 1
				result := must(plan.Solve(t.Context(), board, toggle.Options{}))
				moves := must(plan.ParseMoves(plan.MoveName(slices.Collect(result.Moves())[0])))
				if !plan.Solved(must(plan.Apply(board, slices.Values(moves)))) {
					t.Errorf("%s, turned %s, misses cell %d: %v", piece, turn, cell, moves)
				}
			}
		}
	}
}

func TestWholeLinesTurnIntoWholeLines(t *testing.T) {
	for spec, want := range map[string]int64{"row": 7 + 3, "col": 7 + 3, "rowcol": 7 * 3} {
		plan := must(toggle.Compile(toggle.Rules{Stamps: stamps(spec), Turn: grid.TurnAll}, filled(7, 3, 0)))
		if got := must(plan.Analyze(t.Context(), toggle.Questions{}, toggle.Options{})).MoveCount; got != want {
			t.Errorf("%s has %d moves, want %d", spec, got, want)
		}
	}
}
