package toggle

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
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
