package minimum

import (
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// infiniteWork is the work of what can't be done.
var infiniteWork = math.Inf(1)

// A scanner offers every solution of a problem to a topK, numbered by its digits and
// with its saving as its gain. It reports whether it got to the end.
type scanner func(resources, *problem, *rank.TopK[entry]) bool

// scanner returns the quickest way to see every solution, if they can be numbered.
func (p *component) scanner() (scan scanner, name string, work float64) {
	if p.colors == 2 && len(p.radix) > 3 && len(p.radix) <= 64 {
		return scanByHadamard, "hadamard", p.hadamardWork()
	}
	if count(p.radix) > math.MaxInt64 {
		return nil, "", infiniteWork
	}
	_, work = p.walkBlock()
	walk := sync.OnceValue(p.planWalk)
	return func(res resources, p *problem, r *rank.TopK[entry]) bool { return walk().scan(res, p, r) }, "walk", work
}

// planScan prepares the method that always applies: to try every solution.
func (p *component) planScan(resources, float64) (method, bool) {
	scan, name, work := p.scanner()
	// It has no table to shrink, so it is allowed whatever the memory.
	return method{name: name, work: work, divisible: true, run: scan.solve}, scan != nil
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
