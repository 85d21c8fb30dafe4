package minimum

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// All returns the solutions to the goals, cheapest first: every one, or the first limit
// of them if that is above 0. Each result's Bound is the cost of the first.
func (s *Space) All(ctx context.Context, goals []Goal, limit int, opts Options) ([]Result, error) {
	j := newJob(ctx, opts)
	whole, scan, keep, err := s.planListing(j, len(goals), limit)
	if err != nil {
		return nil, err
	}
	type listed struct {
		cost  int64
		goal  int
		index uint64
	}
	var list []listed
	for g, goal := range goals {
		r := newRanking(keep, noGain)
		if !scan(j, whole.problem(goal.Presses), r) {
			return nil, ctx.Err()
		}
		cost := s.Cost(goal.Presses)
		for _, e := range r.sorted() {
			list = append(list, listed{cost - e.gain, g, e.index})
		}
	}
	slices.SortStableFunc(list, func(a, b listed) int { return cmp.Compare(a.cost, b.cost) })
	if limit > 0 {
		list = list[:min(limit, len(list))]
	}
	results := make([]Result, len(list))
	for i, l := range list {
		if j.stopped() {
			return nil, ctx.Err()
		}
		results[i] = Result{l.goal, slices.Clone(goals[l.goal].Presses), l.cost, list[0].cost}
		whole.add(results[i].Presses, digitsOf(l.index, whole.radix))
	}
	return results, nil
}

// planListing returns the space as one piece, how to scan it, and how many to keep for each goal.
func (s *Space) planListing(j job, goals, limit int) (whole *piece, scan scanner, keep int, err error) {
	const listedBytes, mostWork = 8 * entryBytes, 1 << 44 // about five hours
	patterns := s.sweep.QuietCount()
	if patterns == 0 {
		return &piece{space: s}, func(_ job, _ *problem, r *ranking) bool { r.offer(entry{}); return true }, 1, nil
	}
	tooMany := fmt.Errorf("%w: %d quiet patterns make too many solutions to put in order", ErrTooLarge, patterns)
	if patterns > 64 {
		return nil, nil, 0, tooMany
	}
	signatures, classOf, ok := s.classify(j)
	if !ok {
		return nil, nil, 0, cmp.Or(j.ctx.Err(), tooMany)
	}
	whole = s.gather(signatures, classOf, make([]int32, patterns))[0]
	scan, work := whole.scanner()
	if work > mostWork {
		return nil, nil, 0, tooMany
	}
	wanted := count(whole.radix)
	if limit > 0 {
		wanted = min(wanted, float64(limit))
	}
	if wanted*float64(goals)*float64(listedBytes+s.sys.Moves()) > float64(j.memory) {
		return nil, nil, 0, fmt.Errorf("%w: a list of %.0f solutions doesn't fit in %d MiB", ErrTooLarge, wanted*float64(goals), j.memory>>20)
	}
	return whole, scan, int(wanted), nil
}
