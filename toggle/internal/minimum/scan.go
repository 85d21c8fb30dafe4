package minimum

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// infiniteWork is the work of what can't be done.
var infiniteWork = math.Inf(1)

// A plan is an exact method, prepared for one component.
type plan struct {
	work, bytes float64
	// divisible says that run keeps to the shard of its resources.
	divisible bool
	// run records the cheapest solution in a problem, with its proof, unless the search stops.
	run func(resources, *problem)
	// scan is nil unless the method meets every solution.
	scan scanner
}

// A scanner offers every solution of a problem to a list, with the number that its digits write as its index
// and its saving as its gain. It reports whether it got to the end.
type scanner func(resources, *problem, *rank.TopK[entry]) bool

// scanPlan returns the plan of a scanner. A scan has no table to shrink, so it is allowed whatever the memory.
func scanPlan(scan scanner, work float64) plan {
	return plan{work: work, divisible: true, run: scan.solve, scan: scan}
}

func (scan scanner) solve(res resources, p *problem) {
	best := newTopK(1, p.saving)
	finished := scan(p.watching(res, best), p, best)
	for _, e := range sorted(res, best) {
		p.found(digitsOf(e.index, p.radix), e.gain)
	}
	if finished {
		p.proved(0)
	}
}

// list returns the cheapest solutions, up to limit, unless the search stops.
func (scan scanner) list(res resources, p *problem, limit int) (solutions [][]uint8) {
	cheapest := newTopK(limit, noGain)
	scan(res, p, cheapest)
	for _, e := range sorted(res, cheapest) {
		if res.stopped() {
			return nil
		}
		presses := slices.Clone(p.presses)
		p.add(presses, digitsOf(e.index, p.radix))
		solutions = append(solutions, presses)
	}
	return solutions
}
