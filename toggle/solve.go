package toggle

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// ErrTooLarge is wrapped by the errors that refuse a list or a table of solutions before work on it starts.
var ErrTooLarge = minimum.ErrTooLarge

// Solve finds the cheapest presses that bring a board to the goal, or proves that none do.
//
// An impossible board is a result and not an error, and so is a search that the time limit
// or ctx cuts short. Only where ctx ends before the first solution is its error returned.
func (p *Plan) Solve(ctx context.Context, board *grid.Board, opts Options) (*Result, error) {
	if err := cmp.Or(p.checkBoard(board), opts.check()); err != nil {
		return nil, err
	}
	if p.moves.kind == PieceMove {
		if err := opts.refuseQuestions("pieces are each set exactly once"); err != nil {
			return nil, err
		}
		return p.solvePieces(ctx, board, opts)
	}
	searching, cancel := opts.limited(ctx)
	defer cancel()
	result, err := p.solveExactly(ctx, searching, board, opts)
	if err != nil || !opts.Closest {
		return result, err
	}
	if result.Status != Impossible {
		result.WrongCells = [][2]int{}
		return result, nil
	}
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	return e.solveClosest(searching, board, opts)
}

// solveExactly is Solve without Options.Closest. Its search ends with searching.
func (p *Plan) solveExactly(ctx, searching context.Context, board *grid.Board, opts Options) (*Result, error) {
	if p.chased != nil && !opts.Lex {
		// The result gets a packed copy of the board, since the caller may change it.
		return p.chased.solve(ctx, searching, bitrows.PackBoard(board), nil, opts)
	}
	e, s, err := p.firstSolutions(ctx, board, opts)
	if err != nil {
		return nil, err
	}
	if len(s.goals) == 0 {
		return e.impossible(s), nil
	}
	best := e.search(searching, e.space, s.goals, opts)
	return e.solution(s.colors[best.Goal], best), nil
}

// search finds the solution that the options ask for, in a space whose first moves are the engine's.
func (e *engine) search(ctx context.Context, space *minimum.Space, goals []minimum.Goal, opts Options) minimum.Result {
	switch {
	case opts.Any:
		return e.firstFound(goals)
	case opts.Lex:
		return space.First(ctx, goals, e.lexOrder(), opts.search())
	}
	return space.Search(ctx, goals, opts.search())
}

// goalSolutions has some solution for each goal within reach, and a certificate for each other.
type goalSolutions struct {
	goals        []minimum.Goal
	colors       []int // of the goals
	certificates []Certificate
}

// firstSolutions returns the plan's engine, and its solveGoals for a board that fits the plan.
func (p *Plan) firstSolutions(ctx context.Context, board *grid.Board, opts Options) (*engine, goalSolutions, error) {
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, goalSolutions{}, err
	}
	s, err := e.solveGoals(ctx, board)
	return e, s, err
}

func (e *engine) solveGoals(ctx context.Context, board *grid.Board) (goalSolutions, error) {
	var s goalSolutions
	for i, color := range e.plan.goals {
		if i > 0 && ctx.Err() != nil {
			return s, ctx.Err()
		}
		change := e.change(board, color)
		if presses, weights := e.sweep.Solve(change); weights != nil {
			s.certificates = append(s.certificates, Certificate{color, e.cells(weights)})
		} else {
			s.goals, s.colors = append(s.goals, e.goalOf(change, presses)), append(s.colors, color)
		}
	}
	return s, nil
}

// firstFound takes the cheapest of the solutions at hand, with a bound that needs no search.
func (e *engine) firstFound(goals []minimum.Goal) minimum.Result {
	best := minimum.Result{Cost: math.MaxInt64, Bound: math.MaxInt64}
	for i, goal := range goals {
		cost := e.space.Cost(goal.Presses)
		if cost < best.Cost {
			best.Goal, best.Presses, best.Cost = i, goal.Presses, cost
		}
		if e.sweep.QuietCount() > 0 { // or else this is the goal's only solution
			cost = e.space.Floor(goal.Change)
		}
		best.Bound = min(best.Bound, cost)
	}
	return best
}

func (p *Plan) newResult() *Result {
	rows, cols := p.outline.Rows, p.outline.Cols
	return &Result{Rows: rows, Cols: cols, Colors: p.rules.Colors, Goal: NoGoal, kind: p.moves.kind}
}

func (e *engine) impossible(s goalSolutions) *Result {
	result := e.plan.newResult()
	result.Status, result.Certificates = Impossible, s.certificates
	return result
}

func (e *engine) solution(goal int, found minimum.Result) *Result {
	result := e.plan.newResult()
	result.Goal, result.Stamps, result.moves = goal, e.plan.Stamps(), e.moves(found.Presses)
	result.Presses, result.Cost = e.plain.Cost(found.Presses), e.space.Cost(found.Presses)
	result.setBound(found.Bound)
	if found.Stopped != "" { // the cost may be proved, and the order of Options.Lex not
		result.Status, result.Stopped = Feasible, found.Stopped
		result.CoreHours = coreHours(found.Work)
	}
	return result
}

// coreHours converts nanoseconds, and keeps the two digits that an estimate is worth.
func coreHours(work float64) float64 {
	hours, _ := strconv.ParseFloat(strconv.FormatFloat(work/float64(time.Hour), 'e', 1, 64), 64)
	return hours
}

// Repairs lists the cells whose change alone would make an impossible board solvable,
// each with the colour that it would need. A solvable board has none. No time limit applies, but ctx does.
func (p *Plan) Repairs(ctx context.Context, board *grid.Board, opts Options) ([]Cell, error) {
	if err := p.checkBoard(board); err != nil {
		return nil, err
	}
	e, s, err := p.firstSolutions(ctx, board, opts)
	if err != nil || len(s.goals) > 0 {
		return nil, err
	}
	var repairs []Cell
	for _, goal := range p.goals {
		for _, repair := range e.sweep.Repairs(ctx, e.change(board, goal)) {
			cell, colors := e.cellOf[repair.Cell], p.rules.Colors
			color := modulo(int(board.Cells[cell])-int(repair.Amount), colors)
			repairs = append(repairs, p.cell(cell, uint8(color)))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	smallsort.Stable(repairs, func(a, b Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col, a.Value-b.Value) })
	return slices.Compact(repairs), nil
}

// Solutions lists a board's solutions, cheapest first, up to limit or all of them if that is 0.
// An impossible board has one result, which says so. A list that would pass the memory limit
// is refused, and one that the time limit cuts short is an error.
func (p *Plan) Solutions(ctx context.Context, board *grid.Board, limit int, opts Options) ([]*Result, error) {
	if limit < 0 {
		return nil, option.Limit.Errorf("a limit on solutions is 0 or more, not %d", limit)
	}
	const reason = "the list of all solutions holds every exact one"
	if err := cmp.Or(opts.refuseQuestions(reason), p.checkBoard(board)); err != nil {
		return nil, err
	}
	searching, cancel := opts.limited(ctx)
	defer cancel()
	e, s, err := p.firstSolutions(ctx, board, opts)
	if err != nil {
		return nil, err
	}
	if len(s.goals) == 0 {
		return []*Result{e.impossible(s)}, nil
	}
	all, err := e.space.All(searching, s.goals, limit, opts.search())
	if err != nil {
		return nil, err
	}
	results := make([]*Result, len(all))
	for i, found := range all {
		results[i] = e.solution(s.colors[found.Goal], found)
	}
	return results, nil
}
