package toggle_test

// The questions of TestAllRulesTogether.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle"
)

// same compares two values by how they print.
func (t *trial) same(what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// refused reports whether a question was refused, which it must be if and only if it has no answer.
func (t *trial) refused(err error, unanswerable bool) bool {
	t.Helper()
	if _, named := errors.AsType[*grid.OptionError](err); named != unanswerable || err != nil && !named {
		t.Fatalf("got the error %v, and a refusal is due: %v", err, unanswerable)
	}
	return unanswerable
}

// limits returns the options without those that change the question.
func (t *trial) limits() toggle.Options {
	opts := t.opts
	opts.Any, opts.Closest, opts.Lex = false, false, false
	return opts
}

// someBoard returns a random board, which is solvable more often than not.
func (t *trial) someBoard() *grid.Board {
	board := pick(t.random, t.boards...)
	for tries := 200 * t.random.IntN(3); tries > 0 && t.model.par(board) < 0; tries-- {
		board = pick(t.random, t.boards...)
	}
	return board
}

// askRules checks that the rules survive JSON, and that a plan shares no memory with its caller.
func (t *trial) askRules() {
	var reread toggle.Rules
	text := must(json.Marshal(t.plan.Rules()))
	t.refused(json.Unmarshal(text, &reread), false)
	reread = must(toggle.Compile(reread, t.outline)).Rules()
	t.same("rules after JSON", string(must(json.Marshal(reread))), string(text))
	given, kept := reflect.ValueOf(t.rules), reflect.ValueOf(t.plan.Rules())
	for i := range given.NumField() {
		field := given.Field(i)
		refers := field.Kind() == reflect.Slice || field.Kind() == reflect.Pointer || field.Kind() == reflect.Map
		if refers && !field.IsNil() && field.Pointer() == kept.Field(i).Pointer() {
			t.Errorf("Rules.clone doesn't copy %s", given.Type().Field(i).Name)
		}
	}
}

func (t *trial) askMoves() {
	var want []toggle.Move
	for _, move := range t.model.moves {
		want = append(want, move.Move)
	}
	t.same("moves", slices.Collect(t.plan.Moves()), want)
	for _, move := range slices.Concat(t.model.moves, t.model.repeats) {
		var reread toggle.Move
		t.refused(json.Unmarshal(must(json.Marshal(move.Move)), &reread), false)
		t.same("a move after JSON", reread, move.Move)
		effect := make([]uint8, len(t.outline.Cells))
		for _, cell := range must(t.plan.Effect(move.Move)) {
			effect[cell.Row*t.outline.Cols+cell.Col] = uint8(cell.Value)
		}
		t.same(fmt.Sprint("the effect of ", move.Move), effect, move.effect)
		board := pick(t.random, t.boards...)
		after := must(t.plan.Apply(board, slices.Values([]toggle.Move{move.Move})))
		t.same("a board after a move", []byte(t.model.sum(after.Cells, -1, board.Cells)),
			[]byte(t.model.sum(effect, 0, effect)))
	}
}

// verify replays a solution, or checks that the certificates prove what they claim. It returns the presses.
func (t *trial) verify(board *grid.Board, result *toggle.Result) way {
	t.Helper()
	checkRoundTrip(t.T, result)
	goals := t.model.goals()
	if result.Status != toggle.Impossible {
		after, presses := t.model.replay(board, slices.Collect(result.Moves()))
		t.same("Apply", must(t.plan.Apply(board, result.Moves())), after)
		t.same("presses, cost, wrong cells and Solved",
			[]any{result.Presses, result.Cost, result.Wrong, len(result.WrongCells), t.plan.Solved(after)},
			[]any{presses.fewest, presses.cost, t.model.wrong(after.Cells, goals[result.Goal]), result.Wrong,
				t.model.par(after) == 0 || t.rules.Pieces != nil})
		return presses
	}
	if t.rules.Pieces == nil {
		t.same("certificates", len(result.Certificates), len(goals))
	}
	for _, certificate := range result.Certificates {
		weigh := func(colors []uint8) (sum int) {
			for cell := range certificate.Cells() {
				sum += cell.Value * int(colors[cell.Row*board.Cols+cell.Col])
			}
			return sum % t.model.rules.Colors
		}
		changesSum := func(move modelMove) bool { return weigh(move.effect) != 0 }
		if weigh(board.Cells) == weigh(goals[certificate.Goal]) || slices.ContainsFunc(t.model.moves, changesSum) {
			t.Fatalf("the certificate %v proves nothing about %v", slices.Collect(certificate.Cells()), board)
		}
	}
	return way{}
}

// checkAnswer compares a result of Solve with the best that the model finds.
func (t *trial) checkAnswer(board *grid.Board, result *toggle.Result, opts toggle.Options) {
	t.Helper()
	got := t.verify(board, result)
	wrong, best := t.model.closest(board)
	what := fmt.Sprintf("%v, solved as %+v", board, result.Summary())
	t.same(what+", is impossible", result.Status == toggle.Impossible, wrong > 0 && !opts.Closest)
	if result.Status == toggle.Impossible {
		return
	}
	t.same(what+", leaves wrong", []int64{result.Wrong, result.WrongBound}, []int64{wrong, wrong})
	if result.Bound > best.cost || (result.Bound == result.Cost) != (result.Status == toggle.Optimal) {
		t.Fatalf("%s, where the least cost is %d", what, best.cost)
	}
	if !opts.Any {
		t.same(what+", is the cheapest", []any{result.Status, result.Cost}, []any{toggle.Optimal, best.cost})
	}
	if opts.Lex {
		t.same(what+", is the first", got.times, best.times)
	}
}

func (t *trial) solveIsRefused() bool {
	return t.opts.Any && t.opts.Lex || t.rules.Pieces != nil && (t.opts.Closest || t.opts.Lex)
}

func (t *trial) askSolve() {
	for range 3 {
		board := t.someBoard()
		t.checkAnswer(board, must(t.plan.Solve(t.Context(), board, t.limits())), t.limits())
		if result, err := t.plan.Solve(t.Context(), board, t.opts); !t.refused(err, t.solveIsRefused()) {
			t.checkAnswer(board, result, t.opts)
		}
	}
}

func (t *trial) askBatch() {
	var puzzles []toggle.Puzzle
	for line := range 5 {
		board := t.someBoard()
		if line > 1 { // the same colours in other places, which may be an image
			board = puzzles[line%2].Board.Clone()
			for range 3 {
				a, b := &board.Cells[t.random.IntN(len(board.Cells))], &board.Cells[t.random.IntN(len(board.Cells))]
				if *a != grid.None && *b != grid.None {
					*a, *b = *b, *a
				}
			}
		}
		puzzles = append(puzzles, toggle.Puzzle{Plan: must(toggle.Compile(t.rules, board)), Board: board, Line: line})
	}
	listed := func(yield func(toggle.Puzzle, error) bool) {
		slices.Values(puzzles)(func(puzzle toggle.Puzzle) bool { return yield(puzzle, nil) })
	}
	answers := 0
	err := toggle.SolveBatch(t.Context(), listed, t.opts, func(puzzle toggle.Puzzle, result *toggle.Result) error {
		t.same("the order of a batch", puzzle.Line, answers)
		t.checkAnswer(puzzle.Board, result, t.opts)
		first := slices.IndexFunc(puzzles, func(other toggle.Puzzle) bool {
			return standardImage(other.Board, t.repeats) == standardImage(puzzle.Board, t.repeats)
		})
		if t.same("a repeat", result.SameAs != nil, t.opts.Distinct && first < answers); result.SameAs != nil {
			t.same("SameAs", *result.SameAs, first)
		}
		answers++
		return nil
	})
	if !t.refused(err, t.solveIsRefused()) {
		t.same("the answers of a batch", answers, len(puzzles))
	}
}

func (t *trial) askSolutions() {
	const most = 40
	board, count := t.someBoard(), 0.0
	for _, w := range t.model.solutions(board) {
		count += w.count
	}
	if count > 1<<16 {
		return
	}
	all, err := t.plan.Solutions(t.Context(), board, most, t.opts)
	if t.refused(err, t.opts.Closest || t.opts.Lex) {
		return
	}
	t.checkAnswer(board, all[0], toggle.Options{})
	distinct := map[string]bool{}
	for _, result := range all {
		distinct[fmt.Sprint(t.verify(board, result).times)] = true
	}
	t.same("distinct solutions", len(distinct), min(max(count, 1), most))
	if !slices.IsSortedFunc(all, func(a, b *toggle.Result) int { return cmp.Compare(a.Cost, b.Cost) }) {
		t.Errorf("the solutions of %v aren't listed cheapest first", board)
	}
}

func (t *trial) askShards() {
	board, parts := t.someBoard(), make([]*toggle.Part, 1+t.random.IntN(3))
	for index := range parts {
		part, err := t.plan.SolveShard(t.Context(), board, index, len(parts), t.opts)
		if t.refused(err, t.opts.Any || t.opts.Closest || t.opts.Lex) {
			return
		}
		t.refused(json.Unmarshal(must(json.Marshal(part)), &parts[index]), false)
	}
	t.checkAnswer(board, must(t.plan.Merge(t.Context(), board, parts, t.opts)), t.opts)
}

func (t *trial) askRepairs() {
	board := pick(t.random, t.boards...)
	var want []toggle.Cell
	for cell := range board.Cells {
		for color := range t.model.rules.Colors {
			changed := board.Clone()
			changed.Cells[cell] = uint8(color)
			if t.model.par(board) < 0 && t.model.par(changed) >= 0 {
				want = append(want, toggle.Cell{Row: cell / board.Cols, Col: cell % board.Cols, Value: color})
			}
		}
	}
	t.same(fmt.Sprint("the repairs of ", board), must(t.plan.Repairs(t.Context(), board, t.limits())), want)
}

func (t *trial) askFewest() {
	boards := t.boards[len(t.boards)-min(len(t.boards), 20):]
	table := must(t.plan.PressTable(t.Context(), t.limits()))
	for i := 0; i < len(boards) && table != nil; i++ {
		got := must(table.AppendFewest(nil, boards[i].Cells))
		t.same(fmt.Sprint("the table's presses of ", boards[i]), got[0], t.model.par(boards[i]))
	}
	if t.model.rules.Colors != 2 {
		return
	}
	for n, got := range must(t.plan.FewestPresses(t.Context(), nil, packed(boards), t.limits())) {
		t.same(fmt.Sprint("the fewest presses of ", boards[n]), got, t.model.par(boards[n]))
	}
}

func (t *trial) askClassify() {
	joined := func(a, b *grid.Board) bool {
		_, ok := t.model.ways[t.model.sum(a.Cells, -1, b.Cells)]
		return ok
	}
	classifier := must(t.plan.NewClassifier(t.Context(), t.limits()))
	var firsts []*grid.Board
	sizes, pairs := map[int]uint64{}, uint64(0)
	for range 12 {
		board := t.someBoard()
		class := slices.IndexFunc(firsts, func(first *grid.Board) bool { return joined(first, board) })
		if class < 0 {
			class, firsts = len(firsts), append(firsts, board)
		}
		pairs += sizes[class]
		sizes[class]++
		t.same(fmt.Sprint("the class of ", board), must(classifier.Add(nil, board))[0], class)
		alone := must(t.plan.NewClassifier(t.Context(), t.limits()))
		must(alone.Add(nil, board))
		t.same("the canonical form", classifier.Canonical(class), alone.Canonical(0))
		t.same("the canonical form lies in its class", joined(alone.Canonical(0), board), true)
	}
	t.same("the summary", classifier.Summary(), toggle.Classification{Boards: 12, Classes: len(firsts), Pairs: pairs})
}

// tally adds 1 to counts[n].
func tally(counts []int, n int64) []int {
	for int(n) >= len(counts) {
		counts = append(counts, 0)
	}
	counts[n]++
	return counts
}

func (t *trial) askAnalyze() {
	m := t.model
	a := must(t.plan.Analyze(t.Context(), toggle.Questions{Worst: true, QuietPatterns: 5}, t.limits()))
	var byPresses, toGoal []int
	for _, w := range m.ways {
		byPresses = tally(byPresses, w.fewest)
	}
	t.checkWorstCases(a, true)
	// With next to no time, what little is known must still be true.
	t.checkWorstCases(must(must(toggle.Compile(t.rules, t.outline)).Analyze(t.Context(),
		toggle.Questions{Worst: true}, toggle.Options{TimeLimit: 1 << t.random.IntN(19)})), false)
	mattering, solvable, reachable := map[string]bool{}, 0, 0
	for _, board := range t.boards {
		key := m.sum(board.Cells, 0, board.Cells)
		if par := m.par(board); par >= 0 && !mattering[key] {
			toGoal, solvable, reachable = tally(toGoal, par), solvable+1, len(m.solutions(board))
		}
		mattering[key] = true
	}
	if m.rules.Goal == toggle.GoalOff {
		toGoal = nil
	}
	solutions := new(big.Int).Exp(big.NewInt(int64(m.rules.Colors)), big.NewInt(int64(len(m.moves))), nil)
	t.same("the analysis",
		[]any{
			math.Pow(float64(a.Colors), float64(a.Cells)), a.MoveCount, a.SolutionCount, a.ClassCount, a.WinningClasses,
			a.ReachableGoals, a.ByPresses, a.ByPressesToGoal,
		},
		[]any{
			len(mattering), len(m.moves), solutions.Quo(solutions, big.NewInt(int64(len(m.ways)))),
			len(mattering) / len(m.ways), solvable / len(m.ways), reachable, byPresses, toGoal,
		})
	for _, pattern := range a.QuietPatterns {
		if after, _ := m.replay(t.outline, pattern); len(pattern) == 0 || m.wrong(after.Cells, t.outline.Cells) > 0 {
			t.Errorf("%v isn't quiet", pattern)
		}
	}
}

// checkWorstCases checks each range, and its hardest level by a model of the level's own rules.
func (t *trial) checkWorstCases(a *toggle.Analysis, proved bool) {
	var off, toGoal, dearest int64
	for _, w := range t.model.ways {
		off = max(off, w.fewest)
	}
	leastCost := func(m *model, board *grid.Board) int64 {
		if ways := m.solutions(board); ways != nil {
			return slices.MinFunc(ways, way.compare).cost
		}
		return -1
	}
	for _, board := range t.boards {
		toGoal, dearest = max(toGoal, t.model.par(board)), max(dearest, leastCost(t.model, board))
	}
	t.same("the worst cases given", []bool{a.Hardest != nil, a.HardestToGoal != nil, a.Dearest != nil},
		[]bool{true, t.model.rules.Goal != toggle.GoalOff, t.rules.Costs != nil})
	for found, want := range map[*toggle.WorstCase]int64{a.Hardest: off, a.HardestToGoal: toGoal, a.Dearest: dearest} {
		if found == nil {
			continue
		}
		if found.Low > want || found.High < want || proved && found.Low < found.High {
			t.Fatalf("a worst case is from %d to %d, want %d", found.Low, found.High, want)
		}
		level := *t.model // which has the level's moves
		level.rules = found.Level.Plan.Rules()
		if found == a.Dearest {
			t.same("the cost of the dearest level", leastCost(&level, found.Level.Board), found.Low)
		} else {
			t.same("the par of the hardest level", []int64{level.par(found.Level.Board), int64(*found.Level.Par)},
				[]int64{found.Low, found.Low})
		}
	}
}

func (t *trial) askGenerate() {
	const most = 60
	par := max(t.model.par(t.someBoard()), 0) + int64(t.random.IntN(2))
	if t.rules.Pieces != nil {
		par = int64(len(t.rules.Pieces))
	}
	var group [][]int
	if t.opts.Symmetry != "" {
		group = t.model.group(t.opts.Symmetry)
	}
	want := map[string]bool{}
	for _, board := range t.boards {
		moves := func(image []int) bool { return !slices.Equal(permute(board.Cells, image), board.Cells) }
		if t.model.par(board) == par && !slices.ContainsFunc(group, moves) {
			want[standardImage(board, t.repeats)] = true
		}
	}
	made := 0
	for board, err := range t.plan.Generate(t.Context(), int(par), t.random.Uint64(), t.limits()) {
		switch {
		case t.opts.Symmetry != "" && group == nil, t.rules.Costs != nil:
			t.refused(err, true)
			return
		case err != nil && strings.Contains(err.Error(), "the moves lack the symmetry"):
			kept := t.model.movesUnder(group[0])
			changes := func(image []int) bool { return t.model.movesUnder(image) != kept }
			t.same("the moves lack the symmetry", len(t.model.moves) == 0 || slices.ContainsFunc(group, changes) ||
				t.rules.BothWays, true)
			return
		case err == toggle.ErrExhausted, err == toggle.ErrNoSymmetric, err != nil && len(t.model.ways) == 0:
			t.same(fmt.Sprintf("after %d boards of par %d, those left", made, par), len(want), 0)
			return
		}
		t.refused(err, false)
		image := standardImage(board, t.repeats)
		if !want[image] || standardImage(board, group) != string(board.Cells) {
			t.Fatalf("%v is no new board of par %d", board, par)
		}
		delete(want, image)
		made++
		if made == most {
			return
		}
	}
}

// askStreamed takes the path of large boards wherever the rules say that they are plain enough for it.
func (t *trial) askStreamed() {
	if slices.Contains(t.outline.Cells, grid.None) {
		return
	}
	rows, cols := t.outline.Rows, t.outline.Cols
	if bySize, err := toggle.AnalyzeSize(t.Context(), t.rules, rows, cols); err == nil {
		t.same("the analysis of a size", string(must(json.Marshal(bySize))),
			string(must(json.Marshal(must(t.plan.Analyze(t.Context(), toggle.Questions{}, t.limits()))))))
	}
	if !t.rules.Plain() {
		return
	}
	var presses bytes.Buffer
	board := t.someBoard()
	result, err := toggle.SolveBits(t.Context(), t.rules, bitrows.PackBoard(board), &presses, t.opts)
	if t.refused(err, t.opts.Closest || t.opts.Lex) {
		return
	}
	t.checkAnswer(board, result, t.opts)
	if result.Status != toggle.Impossible {
		pressMap := bitrows.PackBoard(must(result.PressMap()))
		t.same("the packed press map", presses.Bytes(), pressMap.Bits)
		t.same("the streamed replay",
			must(toggle.ApplyBits(t.Context(), t.rules, bitrows.PackBoard(board), pressMap, nil)),
			toggle.Replay{Presses: result.Presses, Lit: int64(result.Goal * rows * cols), Solved: true})
	}
}
