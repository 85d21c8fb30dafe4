// Package counters solves the integer program min c·x, Ax = b, x ≥ 0, where A and c hold no negative number:
// x counts the presses of buttons, and b is what the counters lack.
//
// The problem is split into connected components (split.go). For each, the linear relaxation turns the costs into
// reduced costs (simplex.go), and a branch and bound fixes x one binary digit at a time (search.go).
// All arithmetic is exact.
package counters

import (
	"context"
	"errors"
	"math/big"

	"github.com/gridstamp/gridstamp/internal/memory"
)

// A Term is what one press adds to one counter.
type Term struct{ Counter, Amount int32 }

// A Button names each counter at most once, in rising order, with an amount above 0.
type Button struct {
	Terms []Term
	Cost  int64
}

// A Problem asks for presses that add just Need to the counters.
type Problem struct {
	Need    []int32
	Buttons []Button
}

// Options limit the search.
type Options struct {
	// Any ends the search at the first solution.
	Any bool
	// Memory caps the tables, in bytes.
	Memory int64
	// Progress may be nil. It is called only once there is a solution.
	Progress func(cost, bound int64)
}

// A Result is what a search has found and proved.
type Result struct {
	// Times has the presses of each button, and is nil where no solution was found.
	Times []int64
	// No solution costs less than Bound.
	Cost, Bound int64
	Impossible  bool
}

var errCostOverflow = errors.New("the costs of so many presses are too large for 64 bits; scale the costs down")

// Solve searches until it has a proof or ctx ends.
func Solve(ctx context.Context, p Problem, opts Options) (Result, error) {
	components, ok := split(p)
	if !ok {
		return Result{Impossible: true}, nil
	}
	var tables float64
	for _, c := range components {
		tables += c.tableBytes()
	}
	if err := memory.Check("the tables of these counters and buttons", tables, opts.Memory); err != nil {
		return Result{}, err
	}
	searches := make([]*search, len(components))
	for i, c := range components {
		relaxed, ok := relax(ctx, c.Problem)
		if !ok {
			return Result{Impossible: true}, nil
		}
		searches[i] = newSearch(ctx, c, relaxed, (opts.Memory-int64(tables))/int64(len(components)))
		searches[i].any = opts.Any
	}
	var reported Result
	for {
		// The components take turns, so that a hard one leaves none of the others without a solution.
		finished := true
		for _, s := range searches {
			if !s.finished() {
				s.round()
			}
			if s.bound == infinite {
				return Result{Impossible: true}, nil
			}
			finished = finished && s.finished()
		}
		finished = finished || ctx.Err() != nil
		if !finished && opts.Progress == nil {
			continue
		}
		result, err := combine(searches, len(p.Buttons))
		improved := reported.Times == nil || result.Cost < reported.Cost || result.Bound > reported.Bound
		if opts.Progress != nil && result.Times != nil && improved {
			opts.Progress(result.Cost, result.Bound)
			reported = result
		}
		if finished {
			return result, err
		}
	}
}

// combine adds up the components' solutions and bounds.
func combine(searches []*search, buttons int) (Result, error) {
	result := Result{Times: make([]int64, buttons)}
	var cost, bound big.Int
	solved := true
	for _, s := range searches {
		if s.bound == saturated {
			return Result{}, errCostOverflow
		}
		bound.Add(&bound, s.relaxed.cost(s.bound))
		solved = solved && s.best != nil
		for j, times := range s.best {
			result.Times[s.buttons[j].origin] = times
			cost.Add(&cost, big.NewInt(times*s.buttons[j].Cost))
		}
	}
	switch {
	case !bound.IsInt64() || solved && !cost.IsInt64():
		return Result{}, errCostOverflow
	case !solved:
		return Result{Bound: bound.Int64()}, nil
	}
	result.Cost, result.Bound = cost.Int64(), bound.Int64()
	return result, nil
}
