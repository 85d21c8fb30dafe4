package toggle

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/toggle/internal/counters"
)

// Solve finds the cheapest presses that bring the counters to their goals, or proves that none do.
// The result has one row, a column for each counter, and 0 colours.
//
// Even the first solution takes a search, so the time limit may leave the status Unknown.
// Only where ctx ends before the first solution is its error returned.
func (c *Counters) Solve(ctx context.Context, opts Options) (*Result, error) {
	if err := cmp.Or(c.Validate(), opts.check()); err != nil {
		return nil, err
	}
	if err := opts.refuseQuestions("counters don't cycle through colours"); err != nil {
		return nil, err
	}
	searching, cancel := opts.limited(ctx)
	defer cancel()
	search := counters.Options{Any: opts.Any, Memory: opts.memory(), Progress: opts.search().Progress}
	found, err := counters.Solve(searching, c.problem(), search)
	if err != nil {
		return nil, err
	}
	result := &Result{Rows: 1, Cols: len(c.Start), Goal: NoGoal, kind: ButtonMove}
	switch {
	case found.Impossible:
		result.Status, result.Proof = Impossible, ProofSearch
	case found.Times == nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case found.Times == nil:
		result.Status, result.Bound, result.Stopped = Unknown, found.Bound, deadline.Stop(searching)
	default:
		var moves []Move
		for b, times := range found.Times {
			if times > 0 {
				moves = append(moves, Move{Kind: ButtonMove, Button: b, Name: c.Buttons[b].Name, Times: int(times)})
				result.Presses += times
			}
		}
		result.Cost, result.moves = found.Cost, slices.Values(moves)
		result.setBound(found.Bound)
		if result.Status == Feasible {
			result.Stopped = deadline.Stop(searching)
		}
	}
	return result, nil
}

// problem leaves out the counters whose value doesn't matter: they need nothing, and no button adds to them.
func (c *Counters) problem() counters.Problem {
	p := counters.Problem{Need: make([]int64, len(c.Start)), Buttons: make([]counters.Button, len(c.Buttons))}
	for i, goal := range c.Goal {
		if goal != AnyCount {
			p.Need[i] = goal - c.Start[i]
		}
	}
	var sorted []int
	for b, button := range c.Buttons {
		sorted = append(sorted[:0], button.Cells...)
		slices.Sort(sorted)
		terms := make([]counters.Term, 0, len(sorted))
		for i, cell := range sorted {
			switch {
			case c.Goal[cell] == AnyCount:
			case i > 0 && cell == sorted[i-1]:
				terms[len(terms)-1].Amount++
			default:
				terms = append(terms, counters.Term{Counter: int32(cell), Amount: 1})
			}
		}
		p.Buttons[b] = counters.Button{Terms: terms, Cost: c.cost(b)}
	}
	return p
}
