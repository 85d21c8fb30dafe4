package coset

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// InfiniteWork is the work of what can't be done.
var InfiniteWork = math.Inf(1)

// A Plan is an exact method, prepared for one component.
type Plan struct {
	Work, Bytes float64
	// Divisible says that Solve, or else ListShard, keeps to the shard of its resources.
	Divisible bool
	// Solve records the cheapest solution in a problem, with its proof, unless the search stops.
	Solve func(compute.Resources, *Problem)
	// ListShard is set where shards divide only the first half of the method. A shard calls it in place of Solve.
	// The merge then calls Solve, on a problem that has the ShardLists of all shards.
	ListShard func(compute.Resources, *Problem) [][]byte
	// Scan is nil unless the method can rank solutions.
	Scan scanner
}

// A scanner offers a list every solution of a problem that the list may keep, once, with the number that its digits
// write as its index and its saving as its gain. It reports whether it got to the end.
type scanner func(compute.Resources, *Problem, *List) bool

// ScanPlan returns the plan of a scanner. A scan has no table to shrink, so it is allowed whatever the memory.
func ScanPlan(scan scanner, work float64) Plan {
	return Plan{Work: work, Divisible: true, Solve: scan.solve, Scan: scan}
}

func (scan scanner) solve(res compute.Resources, p *Problem) {
	best := NewList(1, p.Saving)
	finished := scan(p.Watching(res, best), p, best)
	for _, candidate := range Sorted(res, best) {
		p.Found(mixed.Digits(candidate.Index, p.Radix), candidate.Gain)
	}
	if finished {
		p.Proved(0)
	}
}

// List returns the cheapest solutions, up to limit, unless the search stops.
func (scan scanner) List(res compute.Resources, p *Problem, limit int) (solutions [][]uint8) {
	cheapest := NewList(limit, NoGain)
	scan(res, p, cheapest)
	for _, candidate := range Sorted(res, cheapest) {
		if res.Stopped() {
			return nil
		}
		presses := slices.Clone(p.presses)
		p.Shift(presses, shifts(p.Signatures, mixed.Digits(candidate.Index, p.Radix), p.Colors))
		solutions = append(solutions, presses)
	}
	return solutions
}
