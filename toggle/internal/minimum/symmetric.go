package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// A board that repeats, or is symmetric, often has a cheap solution that does too. An orbit is a set of moves
// that the symmetry takes to one another. Pressing all moves of an orbit alike leaves a far smaller system, the
// quotient: it has a move for each orbit, and a cell for each set of cells that no orbit tells apart.
// The quotient's solutions are the board's as well, but its bounds are not.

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
func (g *goalSearch) searchSymmetric(budget int64) {
	if g.orbits == nil {
		return
	}
	if !g.listedOrbits {
		// The coarsest are tried at once: on a huge board there may be no time for a second round.
		const firstTries = 4
		g.partitions, g.listedOrbits = g.orbits(g.change), true
		g.orbitCredit = firstTries * g.quotientWork()
	}
	g.orbitCredit += budget
	for len(g.partitions) > 0 && g.orbitCredit >= g.quotientWork() && g.open() {
		g.orbitCredit -= g.quotientWork()
		q := g.newQuotient(g.partitions[0]())
		g.partitions = g.partitions[1:]
		if q != nil && g.advanceQuotient(q, firstBudget/16) {
			g.quotients = append(g.quotients, q)
		}
	}
	// An exact method may take exactFactor times its budget.
	share := budget / int64(16*len(g.quotients)+1)
	g.quotients = slices.DeleteFunc(g.quotients, func(q *quotient) bool { return !g.advanceQuotient(q, share) })
}

func (s *Space) quotientWork() int64 { return 4*int64(len(s.System.Cell)) + 10*int64(s.System.Cells) }

// advanceQuotient adopts what a round finds, and reports whether the quotient may hold something cheaper still.
func (g *goalSearch) advanceQuotient(q *quotient, budget int64) bool {
	if !g.open() {
		return false
	}
	inner := &q.search.goals[0]
	q.search.ceiling = g.result().Cost - 1
	inner.advance(budget)
	if inner.cost < g.cost {
		presses := indexes.Pick(q.space.expand(inner.presses), q.orbitOf)
		// Cells were told apart by a hash.
		if slices.Equal(g.System.Change(presses), g.change) {
			g.adopt(presses)
			g.heuristic = nil // to start again from here
			g.report(0)
		}
	}
	return inner.needed()
}

// newQuotient returns nil where no solution is constant on the orbits, or they hardly shrink the system.
func (g *goalSearch) newQuotient(orbitOf []int32) *quotient {
	orbits := groupByOrbit(orbitOf)
	cells, ok := g.distinctCells(orbitOf)
	if !ok || 3*len(cells) > 2*g.System.Cells {
		return nil
	}
	sys, ok := g.sumOrbits(orbits, cells)
	if !ok {
		return nil
	}
	firsts := make([]int32, len(orbits))
	for i, moves := range orbits {
		firsts[i] = moves[0]
	}
	costs := g.Costs.Select(firsts)
	costs.Prices = make([]int64, len(orbits))
	for move, orbit := range orbitOf {
		if g.Costs.Curve(move) != costs.Curve(int(orbit)) {
			return nil
		}
		costs.Prices[orbit] += g.Costs.Price(move)
	}
	space, ok := newMergedSpace(g.Resources, sys, costs, indexes.Pick(g.Quarters, firsts), mergeMultiples(sys, costs))
	if !ok {
		return nil
	}
	change := indexes.Pick(g.change, cells)
	presses, certificate := space.Sweep.Solve(change)
	if certificate != nil {
		return nil
	}
	return &quotient{space, space.newSearch(g.Resources, []Goal{{change, presses}}, nil), orbitOf}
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
func (g *goalSearch) distinctCells(orbitOf []int32) (cells []int32, ok bool) {
	firstWith := map[uint64]int32{}
	for cell, hash := range hashCells(g.System, orbitOf) {
		first, known := firstWith[hash]
		if !known {
			firstWith[hash] = int32(cell)
			cells = append(cells, int32(cell))
		} else if g.change[first] != g.change[cell] {
			return nil, false
		}
	}
	return cells, true
}

// hashCells returns what each cell gets, modulo 2^64, if every move is pressed as often as a hash of its orbit says.
func hashCells(sys *linear.System, orbitOf []int32) []uint64 {
	sums := make([]uint64, sys.Cells+len(sys.Groups))
	for move, orbit := range orbitOf {
		effect, times := sys.Effect(int32(move)), scatterBits(uint64(orbit))
		for i, cell := range effect.Index {
			sums[cell] += times * uint64(effect.Value[i])
		}
	}
	for g, group := range sys.Groups {
		for _, cell := range group {
			sums[cell] += sums[sys.Cells+g]
		}
	}
	return sums[:sys.Cells]
}

// sumOrbits returns the system of the orbits on some cells, unless it is larger than the space's own.
func (s *Space) sumOrbits(orbits [][]int32, cells []int32) (*linear.System, bool) {
	const smallSystem = 1 << 16
	// kept lists the new numbers of the cells that an entry of the system stands for.
	kept := make([][]int32, s.System.Cells+len(s.System.Groups))
	numbers := indexes.UpTo[int32](len(cells))
	for i, cell := range cells {
		kept[cell] = numbers[i : i+1]
	}
	for g, group := range s.System.Groups {
		for _, cell := range group {
			kept[s.System.Cells+g] = append(kept[s.System.Cells+g], kept[cell]...)
		}
	}
	sys := &linear.System{Colors: s.System.Colors, Cells: len(cells), Start: []int32{0}}
	sums := make([]int, len(cells))
	var touched []int32
	work := 4*len(s.System.Cell) + smallSystem
	for _, moves := range orbits {
		for _, move := range moves {
			effect := s.System.Effect(move)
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
			sys.Add(cell, uint8(sums[cell]%sys.Colors))
			sums[cell] = 0
		}
		touched = touched[:0]
		sys.EndMove()
	}
	return sys, true
}
