// Package counters solves the integer program min c·x, Ax = b, x ≥ 0, where A and c hold no negative number:
// x counts the presses of buttons, and b is what the counters lack. Every bound comes from exact arithmetic.
//
//	Solve
//	  split       split.go       into components that share no counter
//	  relax       relaxation.go  solves each component's linear relaxation, on a tableau (tableau.go)
//	  halving     halving.go     fixes x one binary digit at a time, which settles small machines at once
//	  branching   branching.go   branches on the relaxation, along a reduced lattice basis (lattice.go)
//
// The two searches take turns, and share their best solution and their bound (standing.go).
package counters

import (
	"context"
	"errors"
	"iter"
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
	Need    []int64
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
		defer searches[i].close()
	}
	var reported Result
	for {
		// The components take turns, so that a hard one leaves none of the others without a solution.
		finished := true
		for _, s := range searches {
			if !s.finished() {
				s.halving.round()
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

// A search is the halving and the branching of one component.
type search struct {
	component
	standing
	relaxed relaxation
	halving *halving // nil where the relaxation's optimum is whole
	// nextTurn and stopTurns drive the branching. They are nil until its first turn, which few machines reach.
	nextTurn  func() (struct{}, bool)
	stopTurns func()
}

func newSearch(ctx context.Context, c component, relaxed relaxation, bytes int64) *search {
	s := &search{component: c, relaxed: relaxed}
	s.spacing, s.useful = relaxed.spacing(c.Buttons), saturated
	s.bound = relaxed.leastExcess(s.spacing)
	if relaxed.solved && relaxed.fractionalRow() < 0 { // as in most small machines
		s.record(relaxed.addPresses(make([]int64, len(c.Buttons))), 0)
		return s
	}
	s.halving = newHalving(ctx, c.Problem, relaxed, &s.standing, bytes/2)
	if relaxed.solved {
		s.halving.afterTurn = func() { s.branch(ctx, bytes/2) }
	}
	return s
}

// branch gives the branching one turn.
func (s *search) branch(ctx context.Context, bytes int64) {
	if s.nextTurn == nil {
		b := &branching{standing: &s.standing, ctx: ctx, relaxed: s.relaxed, buttons: len(s.Buttons), memory: bytes}
		s.nextTurn, s.stopTurns = iter.Pull(b.turns)
	}
	s.nextTurn()
}

func (s *search) close() {
	if s.stopTurns != nil {
		s.stopTurns()
	}
}

// combine adds up the components' solutions and bounds.
func combine(searches []*search, buttons int) (Result, error) {
	result := Result{Times: make([]int64, buttons)}
	var cost, bound, term big.Int
	var presses int64
	solved := true
	for _, s := range searches {
		if s.bound == saturated {
			return Result{}, errCostOverflow
		}
		bound.Add(&bound, s.relaxed.cost(s.bound))
		solved = solved && s.best != nil
		for j, times := range s.best {
			result.Times[s.origins[j]] = times
			presses = add(presses, times)
			cost.Add(&cost, term.Mul(term.SetInt64(times), big.NewInt(s.Buttons[j].Cost)))
		}
	}
	switch {
	case !bound.IsInt64() || solved && !cost.IsInt64():
		return Result{}, errCostOverflow
	case presses == saturated:
		return Result{}, errors.New("the presses are too many to count in 64 bits")
	case !solved:
		return Result{Bound: bound.Int64()}, nil
	}
	result.Cost, result.Bound = cost.Int64(), bound.Int64()
	return result, nil
}
