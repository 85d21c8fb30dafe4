package minimum

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/internal/memory"
)

// All returns the solutions to the goals, cheapest first: every one, or the first limit
// of them if that is above 0. Each result's Bound is the cost of the first.
func (s *Space) All(ctx context.Context, goals []Goal, limit int, opts Options) ([]Result, error) {
	res := opts.resources(ctx)
	wanted := 1.0
	for i := range s.sweep.QuietCount() {
		wanted *= float64(s.sweep.QuietRadix(i))
	}
	if limit > 0 {
		wanted = min(wanted, float64(limit))
	}
	const listedBytes = 512 // beside its presses: the topK, its Result and the caller's
	if !res.fits(wanted * float64(len(goals)) * float64(listedBytes+s.sys.Moves())) {
		return nil, fmt.Errorf("%w: a list of so many solutions doesn't fit in %v",
			ErrTooLarge, memory.Size(res.memory))
	}
	list := s.lister(res, int(wanted))
	if list == nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %d quiet patterns make too many solutions to put in order",
			ErrTooLarge, s.sweep.QuietCount()))
	}
	var results []Result
	for i, goal := range goals {
		for _, presses := range list(goal) {
			results = append(results, Result{Goal: i, Presses: presses, Cost: s.Cost(presses)})
		}
		if res.stopped() {
			return nil, ctx.Err()
		}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Compare(a.Cost, b.Cost) })
	for i := range results {
		results[i].Bound = results[0].Cost
	}
	if limit > 0 {
		results = results[:min(limit, len(results))]
	}
	return results, nil
}

// lister returns the quickest way to list the cheapest solutions to a goal, or nil if none is in reach.
func (s *Space) lister(res resources, wanted int) (list func(Goal) [][]uint8) {
	if s.sweep.QuietCount() == 0 {
		return func(goal Goal) [][]uint8 { return [][]uint8{slices.Clone(goal.Presses)} }
	}
	least := float64(1 << 44) // about five hours
	if whole := s.oneComponent(res); whole != nil {
		if plans := plansFor(res, whole, true); len(plans) > 0 && plans[0].work < least {
			least = plans[0].work
			list = func(goal Goal) [][]uint8 { return plans[0].scan.list(res, whole.problem(goal.Presses), wanted) }
		}
	}
	if b := s.planWhole(res); b != nil && b.work+b.listBytes(wanted) < least && res.fits(b.listBytes(wanted)) {
		list = func(goal Goal) [][]uint8 { return b.list(res, goal.Change, wanted) }
	}
	return list
}
