package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// A board that repeats, or is symmetric, often has a cheap solution that does too. Pressing all the
// moves of an orbit alike leaves a far smaller system, the quotient, with a move for each orbit
// and a cell for each set of cells that no orbit tells apart. Its solutions are the board's as well,
// but its bounds are not.

// An OrbitsFunc lists partitions of the moves that might suit a change, the coarsest first.
// A partition names each move's orbit, by any number from 0 that is small enough to index a slice.
type OrbitsFunc func(change []uint8) []func() []int32

// A quotient is the search among the solutions that are constant on some orbits.
type quotient struct {
	space   mergedSpace
	search  *search
	orbitOf []int32
}

// searchSymmetric spends a budget on new quotients, and as much on searching those that are open.
func (a *goalSearch) searchSymmetric(budget int64) {
	if a.orbits == nil {
		return
	}
	if !a.listedOrbits {
		// The coarsest are tried at once: on a huge board there may be no time for a second round.
		const firstTries = 4
		a.partitions, a.listedOrbits = a.orbits(a.change), true
		a.orbitCredit = firstTries * a.quotientWork()
	}
	a.orbitCredit += budget
	for len(a.partitions) > 0 && a.orbitCredit >= a.quotientWork() && a.open() {
		a.orbitCredit -= a.quotientWork()
		q := a.newQuotient(a.partitions[0]())
		a.partitions = a.partitions[1:]
		if q != nil && a.advanceQuotient(q, firstBudget/16) {
			a.quotients = append(a.quotients, q)
		}
	}
	// An exact method may take exactFactor times its budget.
	share := budget / int64(16*len(a.quotients)+1)
	a.quotients = slices.DeleteFunc(a.quotients, func(q *quotient) bool { return !a.advanceQuotient(q, share) })
}

func (s *Space) quotientWork() int64 { return 4*int64(len(s.sys.Cell)) + 10*int64(s.sys.Cells) }

// advanceQuotient adopts what a round finds, and reports whether the quotient may hold something cheaper still.
func (a *goalSearch) advanceQuotient(q *quotient, budget int64) bool {
	if !a.open() {
		return false
	}
	inner := &q.search.goals[0]
	q.search.ceiling = a.result().Cost - 1
	inner.advance(budget)
	if inner.cost < a.cost {
		presses := pickOut(q.space.expand(inner.presses), q.orbitOf)
		// Cells were told apart by a hash.
		if slices.Equal(changeOf(a.sys, presses), a.change) {
			a.adopt(presses)
			a.heuristic = nil // to start again from here
			a.report(0)
		}
	}
	return inner.needed()
}

// newQuotient returns nil where no solution is constant on the orbits, or they hardly shrink the system.
func (a *goalSearch) newQuotient(orbitOf []int32) *quotient {
	orbits := groupByOrbit(orbitOf)
	cells, ok := a.distinctCells(orbitOf)
	if !ok || 3*len(cells) > 2*a.sys.Cells {
		return nil
	}
	sys, ok := a.sumOrbits(orbits, cells)
	if !ok {
		return nil
	}
	firsts := make([]int32, len(orbits))
	for i, moves := range orbits {
		firsts[i] = moves[0]
	}
	costs := a.costs.Select(firsts)
	costs.Prices = make([]int64, len(orbits))
	for move, orbit := range orbitOf {
		if a.costs.Curve(move) != costs.Curve(int(orbit)) {
			return nil
		}
		costs.Prices[orbit] += a.costs.Price(move)
	}
	space, ok := newMergedSpace(a.resources, sys, costs, pickOut(a.quarters, firsts), mergeMultiples(sys, costs))
	if !ok {
		return nil
	}
	change := pickOut(a.change, cells)
	presses, certificate := space.sweep.Solve(change)
	if certificate != nil {
		return nil
	}
	return &quotient{space, space.newSearch(a.resources, []Goal{{change, presses}}, nil), orbitOf}
}

// groupByOrbit lists the moves of each orbit, and renumbers the orbits in order of appearance.
func groupByOrbit(orbitOf []int32) (orbits [][]int32) {
	numbers := make([]int32, slices.Max(orbitOf)+1) // counted from 1
	for move, orbit := range orbitOf {
		if numbers[orbit] == 0 {
			orbits = append(orbits, nil)
			numbers[orbit] = int32(len(orbits))
		}
		orbitOf[move] = numbers[orbit] - 1
		orbits[orbitOf[move]] = append(orbits[orbitOf[move]], int32(move))
	}
	return orbits
}

// distinctCells returns the first of each set of cells to which every orbit adds the same.
// It fails where two of a set must change differently.
func (a *goalSearch) distinctCells(orbitOf []int32) (cells []int32, ok bool) {
	firstWith := map[uint64]int32{}
	for cell, hash := range sumsOf(a.sys, func(move int32) uint64 { return scatterBits(uint64(orbitOf[move])) }) {
		first, known := firstWith[hash]
		if !known {
			firstWith[hash] = int32(cell)
			cells = append(cells, int32(cell))
		} else if a.change[first] != a.change[cell] {
			return nil, false
		}
	}
	return cells, true
}

// sumOrbits returns the system of the orbits on some cells, unless it is larger than the space's own.
func (s *Space) sumOrbits(orbits [][]int32, cells []int32) (*linear.System, bool) {
	const smallSystem = 1 << 16
	// kept lists the new numbers of the cells that an entry of the system stands for.
	kept := make([][]int32, s.sys.Cells+len(s.sys.Groups))
	numbers := upTo(len(cells))
	for i, cell := range cells {
		kept[cell] = numbers[i : i+1]
	}
	for g, group := range s.sys.Groups {
		for _, cell := range group {
			kept[s.sys.Cells+g] = append(kept[s.sys.Cells+g], kept[cell]...)
		}
	}
	sys := &linear.System{Colors: s.sys.Colors, Cells: len(cells), Start: []int32{0}}
	sums := make([]int, len(cells))
	var touched []int32
	work := 4*len(s.sys.Cell) + smallSystem
	for _, moves := range orbits {
		for _, move := range moves {
			effect := s.sys.Effect(move)
			for i, entry := range effect.Index {
				work -= len(kept[entry])
				for _, cell := range kept[entry] {
					if sums[cell] == 0 {
						touched = append(touched, cell)
					}
					sums[cell] += int(effect.Value[i])
				}
			}
			if work < 0 {
				return nil, false
			}
		}
		for _, cell := range touched {
			if amount := sums[cell] % sys.Colors; amount > 0 {
				sys.Cell, sys.Amount = append(sys.Cell, cell), append(sys.Amount, uint8(amount))
			}
			sums[cell] = 0
		}
		touched = touched[:0]
		sys.Start = append(sys.Start, int32(len(sys.Cell)))
	}
	return sys, true
}
