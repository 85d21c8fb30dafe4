package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func answersTo(t *testing.T, job Solve, env Env) (answers []*Answer) {
	t.Helper()
	err := Run(t.Context(), env, &job, func(answer *Answer) error {
		answers = append(answers, answer)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

// randomLevels mixes more rules and outlines than a loader keeps.
func randomLevels(count int) (lines []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		colors := 2 + random.IntN(2)
		board, _ := grid.NewBoard(2+random.IntN(3), 2+random.IntN(3), 0)
		for i := range board.Cells {
			board.Cells[i] = uint8(random.IntN(colors))
		}
		if random.IntN(2) == 0 {
			board.Cells[random.IntN(2)] = grid.None
		}
		rows, _ := json.Marshal(board)
		lines = append(lines, fmt.Sprintf(`{"rules":{"colors":%d},"board":%s}`, colors, rows))
	}
	return lines
}

func TestBatchAgreesWithSingleBoards(t *testing.T) {
	levels := randomLevels(1031)
	for _, threads := range []int{1, 5} {
		answers := answersTo(t, Solve{Source: puzzle.Source{Board: strings.Join(levels, "\n")}, Batch: true},
			Env{Threads: threads})
		if len(answers) != len(levels) {
			t.Fatalf("%d answers to %d boards", len(answers), len(levels))
		}
		for i, level := range levels {
			alone, _ := json.Marshal(answersTo(t, Solve{Source: puzzle.Source{Board: level}}, Env{})[0])
			got, _ := json.Marshal(answers[i])
			if want := fmt.Sprintf(`{"index":%d,%s`, i, alone[1:]); string(got) != want {
				t.Fatalf("on %d threads, %s\ngot  %s\nwant %s", threads, level, got, want)
			}
		}
	}
}

func TestBatchReusesPlans(t *testing.T) {
	answers := answersTo(t, Solve{Source: puzzle.Source{Board: "10/01\n\n1_/01\n\n11/00"}, Batch: true}, Env{})
	if first := answers[0].Puzzle.(*puzzle.Held).Plan; answers[1].Puzzle.(*puzzle.Held).Plan == first ||
		answers[2].Puzzle.(*puzzle.Held).Plan != first {
		t.Error("only the boards of one outline should share a plan")
	}
}

func TestBatchStopsWhenOutputFails(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	job := Solve{Source: puzzle.Source{Board: strings.Repeat("11/10\n\n", 5000)}, Batch: true}
	err := Run(t.Context(), Env{Threads: 3}, &job, func(*Answer) error {
		calls++
		return full
	})
	if err != full || calls != 1 {
		t.Errorf("got %v after %d answers", err, calls)
	}
}

func TestCancelledSearchGivesItsBest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var result *toggle.Result
	job := Solve{Source: puzzle.Source{Size: "159"}, TimeLimit: new(Duration(0))}
	err := Run(ctx, Env{Progress: func(Progress) { cancel() }}, &job, func(answer *Answer) error {
		result = answer.Result
		return nil
	})
	if err != nil || result.Status != toggle.Feasible || result.Bound < 1 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestEnvLimits(t *testing.T) {
	ctx, env := t.Context(), Env{Gate: intake.Gate{MaxCells: 3}, MaxResults: 2, MaxTime: time.Second}
	solve := func(job Solve) error { return Run(ctx, env, &job, func(*Answer) error { return nil }) }
	one := puzzle.Source{Size: "1"}
	_, analyzeErr := runOne[any](ctx, env, &Analyze{Source: one, QuietPatterns: true})
	_, classifyErr := runOne[any](ctx, env, &Classify{Board: "11/11"})
	for name, err := range map[string]error{
		"size":     solve(Solve{Source: puzzle.Source{Size: "2000000000"}}),
		"tatham":   solve(Solve{Source: puzzle.Source{Tatham: "2x2:edb7,e"}}),
		"batch":    solve(Solve{Source: puzzle.Source{Board: "[[1]]\n[[1,1,1,1]]"}, Batch: true}),
		"time":     solve(Solve{Source: one, TimeLimit: new(Duration(0))}),
		"all":      solve(Solve{Source: one, All: true, Limit: 3}),
		"levels":   (&Generate{Source: one, Presses: "0..2"}).run(ctx, env, nil),
		"patterns": analyzeErr,
		"classify": classifyErr,
	} {
		if _, ok := errors.AsType[*intake.LimitError](err); !ok {
			t.Errorf("%s: got %v, want a limit", name, err)
		}
	}
}

func TestNoFileWithoutOpen(t *testing.T) {
	one := puzzle.Source{Size: "1"}
	for _, job := range []Apply{
		{Source: puzzle.Source{File: "a"}}, {Source: puzzle.Source{Board: "@a"}},
		{Source: puzzle.Source{Puzzle: "a"}}, {Source: one, Answer: "a"},
		{Source: one, Rules: puzzle.Rules{Stamps: []string{"@a"}}}, {Source: one,
			Rules: puzzle.Rules{Buttons: []string{"@a"}}},
		{Source: one, Rules: puzzle.Rules{Target: "@a"}}, {
			Source: one, Rules: puzzle.Rules{Locked: "@a"},
		}, {Source: one, Rules: puzzle.Rules{Costs: "@a"}},
	} {
		if _, err := runOne[any](t.Context(), Env{}, &job); err == nil ||
			!strings.Contains(err.Error(), "no file can be read") {
			t.Errorf("%s: got %v", CommandLine("apply", job), err)
		}
	}
}

func TestLimitsOnTotals(t *testing.T) {
	const maxButtonAmounts = 1 << 24
	heavy := strings.Repeat("254 ", maxButtonAmounts/254+1)
	row := puzzle.Source{Size: fmt.Sprint("1x", maxButtonAmounts/254+1)}
	for _, rules := range []puzzle.Rules{{Stamps: slices.Repeat([]string{"T"}, 257)}, {Buttons: []string{heavy}}} {
		if _, err := runOne[any](t.Context(), Env{}, &Read{Source: row, Rules: rules}); err == nil ||
			!strings.Contains(err.Error(), "pass the limit") {
			t.Errorf("got %v, want a limit", err)
		}
	}
}

// runOne is Run for a job with a single result.
func runOne[Result any](ctx context.Context, env Env, job Job) (only Result, err error) {
	err = Run(ctx, env, job, func(result Result) error {
		only = result
		return nil
	})
	return only, err
}
