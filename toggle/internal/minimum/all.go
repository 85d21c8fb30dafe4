package minimum

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// All returns the solutions to the goals, cheapest first: every one, or the first limit
// of them if that is above 0. Each result's Bound is the cost of the first.
func (s *Space) All(ctx context.Context, goals []Goal, limit int, opts Options) ([]Result, error) {
	res := opts.resources(ctx)
	wanted := 1.0
	for i := range s.Sweep.QuietCount() {
		wanted *= float64(s.Sweep.QuietRadix(i))
	}
	if limit > 0 {
		wanted = min(wanted, float64(limit))
	}
	const listedBytes = 512 // beside its presses: its candidate, its Result and the caller's
	if !res.Fits(wanted * float64(len(goals)) * float64(listedBytes+s.System.Moves())) {
		return nil, fmt.Errorf("%w: a list of so many solutions doesn't fit in %v",
			ErrTooLarge, memory.Size(res.Memory))
	}
	list := s.lister(res, int(wanted))
	if list == nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %d quiet patterns make too many solutions to put in order",
			ErrTooLarge, s.Sweep.QuietCount()))
	}
	var results []Result
	for i, goal := range goals {
		for _, presses := range list(goal) {
			results = append(results, Result{Goal: i, Presses: presses, Cost: s.Cost(presses)})
		}
		if res.Stopped() {
			return nil, ctx.Err()
		}
	}
	smallsort.Stable(results, func(a, b Result) int { return cmp.Compare(a.Cost, b.Cost) })
	for i := range results {
		results[i].Bound = results[0].Cost
	}
	if limit > 0 {
		results = results[:min(limit, len(results))]
	}
	return results, nil
}

// lister returns the quickest way to list the cheapest solutions to a goal, or nil if none is in reach.
func (s *Space) lister(res compute.Resources, wanted int) (list func(Goal) [][]uint8) {
	if s.Sweep.QuietCount() == 0 {
		return func(goal Goal) [][]uint8 { return [][]uint8{slices.Clone(goal.Presses)} }
	}
	least := float64(1 << 44) // about five hours
	if whole := s.OneComponent(res); whole != nil {
		if plans := plansFor(res, whole, true); len(plans) > 0 && plans[0].Work < least {
			least = plans[0].Work
			list = func(goal Goal) [][]uint8 { return plans[0].Scan.List(res, whole.NewProblem(goal.Presses), wanted) }
		}
	}
	if p := s.planWhole(res); p != nil && p.Work+p.ListBytes(wanted) < least && res.Fits(p.ListBytes(wanted)) {
		list = func(goal Goal) [][]uint8 { return p.List(res, goal.Change, wanted) }
	}
	return list
}
