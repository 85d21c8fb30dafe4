// Package minimum finds the cheapest solution of a system of moves, with a proved bound.
package minimum

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/linear"
)

// A Space holds the solutions of one system.
type Space struct {
	sys   *linear.System
	sweep *linear.Sweep
	costs []int64
}

// A Goal is a solvable change, with any one solution.
type Goal struct{ Change, Presses []uint8 }

// Options limit a search.
type Options struct {
	Threads  int
	Memory   int64
	Progress func(cost, bound int64)
}

// A Result is a solution of one of the goals.
type Result struct {
	Goal        int
	Presses     []uint8
	Cost, Bound int64
}

// New prices the moves of a system.
func New(sys *linear.System, sweep *linear.Sweep, costs []int64, _ []uint8) *Space {
	if costs == nil {
		costs = slices.Repeat([]int64{1}, sys.Moves())
	}
	return &Space{sys, sweep, costs}
}

// walk visits every solution, and is false if ctx ended first.
func (s *Space) walk(ctx context.Context, goals []Goal, visit func(Result)) bool {
	for g, goal := range goals {
		presses, digits := slices.Clone(goal.Presses), make([]int, s.sweep.QuietCount())
		add := func(pattern, times int) {
			for m, v := range s.sweep.QuietPattern(pattern) {
				presses[m] = uint8((int(presses[m]) + (s.sys.Colors+times)*int(v)) % s.sys.Colors)
			}
			digits[pattern] += times
		}
		for i := -1; i < len(digits); {
			found := Result{Goal: g, Presses: slices.Clone(presses)}
			for m, times := range presses {
				found.Cost += int64(times) * s.costs[m]
			}
			if visit(found); ctx.Err() != nil {
				return false
			}
			for i = 0; i < len(digits) && digits[i] == s.sweep.QuietRadix(i)-1; i++ {
				add(i, -digits[i])
			}
			if i < len(digits) {
				add(i, 1)
			}
		}
	}
	return true
}

// Search returns the cheapest solution, or the best so far if ctx ends.
func (s *Space) Search(ctx context.Context, goals []Goal, _ Options) Result {
	best := Result{Cost: math.MaxInt64}
	done := s.walk(ctx, goals, func(found Result) {
		if found.Cost < best.Cost {
			best = found
		}
	})
	best.Bound = best.Cost
	for _, goal := range goals {
		if !done {
			best.Bound = min(best.Bound, s.Floor(goal.Change))
		}
	}
	return best
}

// Floor is a cost that no solution beats.
func (s *Space) Floor(change []uint8) int64 {
	if !slices.ContainsFunc(change, func(v uint8) bool { return v > 0 }) {
		return 0
	}
	return slices.Min(s.costs)
}

// All lists the solutions, cheapest first.
func (s *Space) All(ctx context.Context, goals []Goal, limit int, _ Options) (all []Result, err error) {
	s.walk(ctx, goals, func(found Result) { all = append(all, found) })
	slices.SortStableFunc(all, func(a, b Result) int { return cmp.Compare(a.Cost, b.Cost) })
	return all[:min(len(all), cmp.Or(limit, len(all)))], ctx.Err()
}

// A Table holds the solvable changes by their fewest presses.
type Table struct{ levels [][]string }

// Table searches all changes, breadth first.
func (s *Space) Table(ctx context.Context, _ Options) (*Table, error) {
	t, level := &Table{}, []string{string(make([]uint8, s.sys.Cells))}
	seen := map[string]bool{level[0]: true}
	for len(level) > 0 && ctx.Err() == nil {
		t.levels, level = append(t.levels, level), nil
		for _, change := range t.levels[len(t.levels)-1] {
			for move := range s.sys.Moves() {
				next := []uint8(change)
				if s.sys.Press(next, move, 1); !seen[string(next)] {
					seen[string(next)], level = true, append(level, string(next))
				}
			}
		}
	}
	return t, ctx.Err()
}

// Histogram counts the changes that need 0, 1, 2… presses.
func (t *Table) Histogram() (counts []uint64) {
	for _, level := range t.levels {
		counts = append(counts, uint64(len(level)))
	}
	return counts
}

// Changes lists those that need exactly so many presses, from a place that start chooses.
func (t *Table) Changes(presses int, start uint64) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		for i := 0; presses < len(t.levels) && i < len(t.levels[presses]); i++ {
			level := t.levels[presses]
			if !yield([]uint8(level[(start%uint64(len(level))+uint64(i))%uint64(len(level))])) {
				return
			}
		}
	}
}
