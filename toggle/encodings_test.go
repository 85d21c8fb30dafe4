package toggle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// asButtons returns a plan with the same moves and costs, each wired by hand.
func asButtons(plan *toggle.Plan) *toggle.Plan {
	given, outline := plan.Rules(), plan.Outline()
	rules := toggle.Rules{Colors: given.Colors, Goal: given.Goal, Target: given.Target, BothWays: given.BothWays}
	for move := range plan.Moves() {
		var button grid.Button
		for _, cell := range must(plan.Effect(move)) {
			button.Cells = append(button.Cells, slices.Repeat([]int{cell.Row*outline.Cols + cell.Col}, cell.Value)...)
		}
		rules.Buttons = append(rules.Buttons, button)
		if given.Costs != nil {
			rules.Costs = append(rules.Costs, given.Costs[move.Row*outline.Cols+move.Col])
		}
	}
	return must(toggle.Compile(rules, outline))
}

// largePlan draws rules whose moves are written as runs on a line, as chained groups or by stencils.
// The boards of TestAllRulesTogether are too small for those.
func largePlan(random *rand.Rand) *toggle.Plan {
	rules := toggle.Rules{Colors: pick(random, 2, 2, 3, 4, 6), BothWays: random.IntN(2) == 0}
	rules.Edge = pick(random, toggle.EdgeClip, toggle.EdgeInside, toggle.EdgeWrap, toggle.EdgeCylinder)
	rows, cols := 1, 100+random.IntN(30)
	switch random.IntN(4) {
	case 0:
		rules.Stamps = stamps(strings.Repeat("1", 40+random.IntN(9)) + strings.Repeat(pick(random, "1", "2", "01"), 30))
	case 1:
		rows, cols, rules.Stamps = cols, 1, stamps(fmt.Sprintf("rect:%dx1", 64+random.IntN(20)))
	case 2:
		rows, cols, rules.Edge = 32, 33+random.IntN(3), toggle.EdgeClip
		rules.Stamps = stamps("rowcol")
	default:
		rows, cols, rules.Stamps = 17, 16+random.IntN(3), stamps(pick(random, "plus", "knight", "12/30"))
	}
	switch random.IntN(3) {
	case 0:
		rules.Goal = toggle.GoalUniform
	case 1:
		rules.Target = sprinkled(random, rows, cols, rules.Colors, 200)
	}
	if random.IntN(3) == 0 {
		rules.Locked = sprinkled(random, rows, cols, 1, 1000)
		rules.Locked.Cells[random.IntN(rows*cols)] = 1
	}
	for i := 0; i < rows*cols && rules.BothWays; i++ {
		rules.Costs = append(rules.Costs, random.Int64N(4))
	}
	return must(toggle.Compile(rules, sprinkled(random, rows, cols, 1, pick(random, 150, 1<<20))))
}

// facts lists what doesn't depend on how a plan's moves are written.
func facts(t *testing.T, plan *toggle.Plan, boards []*grid.Board) (list []any) {
	a := must(plan.Analyze(t.Context(), toggle.Questions{}, toggle.Options{}))
	classifier := must(plan.NewClassifier(t.Context(), toggle.Options{}))
	classes := must(classifier.Add(nil, boards...))
	standard := must(classifier.Add(nil, classifier.Canonical(0)))
	list = append(list, a.SolutionCount, a.ClassCount, a.WinningClasses, classes, standard)
	for i, board := range boards {
		opts := toggle.Options{Any: a.SolutionCount.BitLen() > 12}
		result := must(plan.Solve(t.Context(), board, opts))
		list = append(list, result.Status == toggle.Impossible, must(plan.Repairs(t.Context(), board, opts)))
		if result.Status != toggle.Impossible && !plan.Solved(must(plan.Apply(board, result.Moves()))) {
			t.Errorf("the moves don't solve %v", board)
		}
		if opts.Any {
			continue
		}
		list = append(list, result.Status, result.Cost)
		if i < 2 { // the third board may be far from any solvable one
			nearest := must(plan.Solve(t.Context(), board, toggle.Options{Closest: true, Lex: true}))
			list = append(list, nearest.Status, nearest.Wrong, nearest.Cost, must(plan.Apply(board, nearest.Moves())))
		}
	}
	return list
}

func TestLargeEncodingsAgreeWithButtons(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount/16; seed++ {
		random := rand.New(rand.NewPCG(seed, 2))
		plan := largePlan(random)
		moves := slices.DeleteFunc(slices.Collect(plan.Moves()), func(toggle.Move) bool { return random.IntN(2) == 0 })
		if len(moves) == 0 {
			continue
		}
		start := plan.Outline()
		if target := plan.Rules().Target; target != nil {
			for i, color := range target.Cells {
				if color != grid.None && start.Cells[i] != grid.None {
					start.Cells[i] = color
				}
			}
		}
		solvable := must(plan.Apply(start, slices.Values(moves)))
		mistyped := solvable.Clone()
		if cell := &mistyped.Cells[random.IntN(len(start.Cells))]; *cell != grid.None {
			*cell = 1 - min(*cell, 1)
		}
		boards := []*grid.Board{mistyped, solvable, start}
		got, want := fmt.Sprint(facts(t, plan, boards)), fmt.Sprint(facts(t, asButtons(plan), boards))
		if got != want {
			t.Fatalf("-seed %d: got %.400s, and the buttons give %.400s", seed, got, want)
		}
	}
}
