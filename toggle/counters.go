package toggle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/toggle/internal/counters"
)

const (
	// MaxCount is the largest start or goal of a counter.
	MaxCount = 1_000_000_000_000_000
	// AnyCount is the goal of a counter whose value doesn't matter.
	AnyCount = -1
)

// Counters is a puzzle whose cells count up and never cycle. A press of a button adds 1 to each
// counter that it names, and 2 to one that it names twice.
type Counters struct {
	// Start and Goal have a value for each counter, from 0 to MaxCount. A goal may also be AnyCount.
	Start, Goal []int64
	Buttons     []grid.Button
	// Costs prices one press of each button, from 0 to grid.MaxPressCost. Nil is all 1.
	Costs []int64
}

// Validate reports values out of range, and lists that don't fit each other.
func (c *Counters) Validate() error {
	switch {
	case len(c.Start) == 0:
		return errors.New("the puzzle has no counters")
	case len(c.Goal) != len(c.Start):
		return fmt.Errorf("the start has %d counters, and the goal has %d", len(c.Start), len(c.Goal))
	case c.Costs != nil && len(c.Costs) != len(c.Buttons):
		return fmt.Errorf("there are %d costs for %d buttons", len(c.Costs), len(c.Buttons))
	}
	for i, start := range c.Start {
		if start < 0 || start > MaxCount {
			return fmt.Errorf("counter %d starts at %d, and counters go from 0 to %d", i, start, MaxCount)
		}
		if goal := c.Goal[i]; goal < AnyCount || goal > MaxCount {
			return fmt.Errorf("counter %d has the goal %d, and counters go from 0 to %d", i, goal, MaxCount)
		}
	}
	for b, button := range c.Buttons {
		for _, cell := range button.Cells {
			if cell < 0 || cell >= len(c.Start) {
				return fmt.Errorf("button %d names counter %d, and they go from 0 to %d", b, cell, len(c.Start)-1)
			}
		}
		if cost := c.cost(b); cost < 0 || cost > grid.MaxPressCost {
			return fmt.Errorf("a press costs 0 to %d, not %d", grid.MaxPressCost, cost)
		}
	}
	return nil
}

func (c *Counters) cost(button int) int64 {
	if c.Costs == nil {
		return 1
	}
	return c.Costs[button]
}

// Apply returns the counters after some moves from the start, or says why one is no move of the puzzle.
func (c *Counters) Apply(moves iter.Seq[Move]) ([]int64, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	const ceiling = 1 << 62
	values := slices.Clone(c.Start)
	for m := range orEmpty(moves) {
		switch {
		case m.Kind == CellMove || m.Row != 0 || m.Col != 0 || m.Stamp != 0:
			return nil, fmt.Errorf("this puzzle has buttons, which have no row or column such as %d,%d", m.Row, m.Col)
		case m.Button < 0 || m.Button >= len(c.Buttons):
			return nil, fmt.Errorf("there is no button %d: the puzzle has %d, counted from 0", m.Button, len(c.Buttons))
		case m.Times < 1:
			return nil, fmt.Errorf("a move is pressed at least once, not %d times", m.Times)
		}
		for _, cell := range c.Buttons[m.Button].Cells {
			if int64(m.Times) > ceiling-values[cell] {
				return nil, fmt.Errorf("the presses take counter %d past 2^62", cell)
			}
			values[cell] += int64(m.Times)
		}
	}
	return values, nil
}

// Solved reports whether values, one for each counter, are at the goal.
func (c *Counters) Solved(values []int64) bool {
	return slices.EqualFunc(values, c.Goal, func(value, goal int64) bool { return goal == AnyCount || value == goal })
}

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
		moves := make([]Move, 0, len(found.Times))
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
