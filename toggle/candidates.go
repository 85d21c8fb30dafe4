package toggle

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

const (
	// mostCandidates is the most that are listed.
	mostCandidates = 1 << 28
	// One failed climb costs about as much as this many proofs, or entries of the table.
	proofsPerClimb, entriesPerClimb = stepsWithoutGain, 1 << 17
	// leastPatience is how many climbs may fail before even a short list takes over.
	leastPatience = 32
)

// candidates returns a function that offers every board at the par, or nil where that is out of reach.
// Patience is how many failed climbs cost about as much as that list.
func (g *generator) candidates() (list func() error, patience float64) {
	solvable, moves, presses := math.Exp2(g.sweep.SolvableBits()), g.system.Moves(), g.par
	if g.onlyOrbits {
		moves, presses = len(g.orbits), g.par/len(g.orbits[0])
	}
	ways := pressWays(moves, g.system.Colors, presses)
	if g.plan.turnsBothWays() {
		ways = choices(2*moves, presses, true)
	}
	symmetric := math.Inf(1)
	if g.group != nil {
		symmetric = math.Pow(float64(g.system.Colors), float64(len(g.leaders())))
	}
	tabulates := solvable <= float64(min(mostCandidates, g.opts.memory())) && !g.onlyOrbits &&
		solvable/entriesPerClimb < ways/proofsPerClimb
	switch {
	case symmetric <= min(ways, solvable, mostCandidates):
		return g.offerSymmetric, leastPatience + min(symmetric/proofsPerClimb/16, 1000)
	case tabulates && float64(g.sweep.QuietCount()) >= g.sweep.SolvableBits():
		// A board has more solutions than there are boards, so each proof is a long search.
		return g.offerTabulated, 2 + solvable/entriesPerClimb/64
	case tabulates:
		return g.offerTabulated, leastPatience + solvable/entriesPerClimb
	case ways <= mostCandidates:
		return g.offerEveryWay, leastPatience + min(ways/proofsPerClimb, 1000)
	}
	return nil, 0
}

// pressWays is at least the number of ways to make so many presses, and at most mostCandidates+1.
func pressWays(moves, colors, presses int) float64 {
	presses = min(presses, moves*(colors-1)-presses) // leaving out is as free as pressing
	return choices(moves, presses, colors > 2)
}

// choices counts the ways to take k of n things, with or without repeats, up to mostCandidates+1.
func choices(n, k int, repeats bool) float64 {
	ways := 1.0
	for i := 0; i < k && ways <= mostCandidates; i++ {
		left := n - i
		if repeats {
			left = n + i
		}
		ways *= float64(left) / float64(i+1)
	}
	return min(ways, mostCandidates+1)
}

// offerTabulated takes the boards at the par from the table of all solvable ones.
func (g *generator) offerTabulated() error {
	toGoal, err := g.toGoal(g.parent, g.opts)
	if err != nil {
		return err
	}
	table, err := toGoal.fewestTable(g.ctx, g.opts)
	if err != nil {
		return cmp.Or(g.stopped(), err)
	}
	for presses := range table.Solutions(g.par, g.random.Uint64()) {
		if err := g.offerSolvedBy(presses, true); err != nil {
			return err
		}
	}
	return nil
}

// offerEveryWay tries every way to make par presses, by whole orbits where those are enough.
func (g *generator) offerEveryWay() error {
	presses, full, units := make([]uint8, g.system.Moves()), int(slices.Max(g.curve)), g.orbits
	if !g.onlyOrbits {
		units = slices.Collect(slices.Chunk(indexes.UpTo[int32](len(presses)), 1))
	}
	// So many moves are in the units from the first on.
	var from func(first, moves, left int) error
	from = func(first, moves, left int) error {
		if left == 0 {
			return g.offerSolvedBy(presses, false)
		}
		for unit := first; moves*full >= left; unit++ {
			moves -= len(units[unit])
			for amount := 1; amount < len(g.curve); amount++ {
				count := len(units[unit]) * int(g.curve[amount])
				if count > left {
					continue
				}
				pressAll(presses, units[unit], uint8(amount))
				if err := cmp.Or(from(unit+1, moves, left-count), g.stopped()); err != nil {
					return err
				}
			}
			pressAll(presses, units[unit], 0)
		}
		return nil
	}
	return from(0, len(presses), g.par)
}

// offerSolvedBy offers each board at the par that some presses bring to a goal.
// Unless the presses are known to be the fewest, it proves each board's par.
func (g *generator) offerSolvedBy(presses []uint8, areFewest bool) (err error) {
	for _, goal := range g.plan.goals {
		board, more := g.boardBefore(g.plan, presses, goal), true
		if !g.symmetric(board) {
			return g.stopped()
		}
		if !areFewest {
			var best *proof
			best, err = g.prove(board, goal, nil)
			more = best != nil && best.count == g.par
		}
		for ; more && err == nil; more = g.recolor(board, g.free) {
			err = g.offer(board)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leaders lists the cells whose colours decide a symmetric board.
func (g *generator) leaders() (cells []int) {
	for cell, color := range g.plan.outline.Cells {
		if color != grid.None && g.leader(cell) == cell {
			cells = append(cells, cell)
		}
	}
	return cells
}

// offerSymmetric solves every symmetric board.
func (g *generator) offerSymmetric() error {
	board, leaders := g.plan.Outline(), g.leaders()
	for more := true; more; more = g.recolor(board, leaders) {
		best, err := g.prove(board, NoGoal, nil)
		if best != nil && best.count == g.par {
			err = g.offer(board)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// recolor steps some cells like the digits of a counter, and keeps the board's symmetry.
// It is false once the cells are back at 0.
func (g *generator) recolor(board *grid.Board, cells []int) bool {
	for _, cell := range cells {
		if g.leader(cell) != cell {
			continue
		}
		color := uint8((int(board.Cells[cell]) + 1) % g.system.Colors)
		board.Cells[cell] = color
		for _, isometry := range g.group {
			board.Cells[isometry.image[cell]] = color
		}
		if color > 0 {
			return true
		}
	}
	return false
}
