package toggle

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

// A climb starts afresh after so many steps that gain nothing.
const stepsWithoutGain = 24

// climb offers a board at the par, unless it gets stuck. It adds as many presses to
// a solution as its board is short of the par, solves again, and keeps what is no easier.
func (g *generator) climb() error {
	presses, height, goal := make([]uint8, g.system.Moves()), 0, g.randomGoal()
	for failures := 0; failures < stepsWithoutGain; failures++ {
		trial := slices.Clone(presses)
		if g.group == nil {
			g.scramble(g.ctx, trial, g.par-height)
		} else {
			g.scrambleOrbits(trial, g.par-height, failures > 0)
		}
		board := g.boardBefore(g.plan, trial, goal)
		best, err := g.prove(board, goal, trial)
		switch {
		case err != nil || best == nil:
			return err
		case best.count == g.par:
			return g.offerRecolored(board)
		case best.count < height || best.count > g.par:
			continue
		case best.count > height:
			failures = 0
		}
		presses, height = trial, best.count
		if g.group == nil { // or else the cheapest solution may lack the symmetry
			presses, goal = best.presses, best.goal
		}
	}
	return nil
}

// A scrambler draws presses of an engine's moves.
type scrambler struct {
	source *engine
	curve  cost.Curve
	random *rand.Rand
	// hard is set once a proof has run out of time.
	hard bool
}

func (e *engine) newScrambler(random *rand.Rand) scrambler {
	return scrambler{source: e, curve: e.plan.pressCurve(), random: random}
}

// scramble adds presses at random. Once proofs are hard, it prefers those that share
// no cell with another, since then counting the changed cells is often proof enough.
func (s *scrambler) scramble(ctx context.Context, presses []uint8, count int) {
	if s.hard {
		change, changed := s.source.system.Change(presses), 0
		for tries := 20 * count; tries > 0 && count > 0 && ctx.Err() == nil; tries-- {
			move := s.random.IntN(len(presses))
			if size := s.untouched(change, move); presses[move] == 0 && size > 0 && size >= changed {
				s.source.system.Press(change, move, 1)
				presses[move], count, changed = 1, count-1, size
			}
		}
	}
	for count > 0 {
		move := s.random.IntN(len(presses))
		next := s.pressAgain(presses[move])
		if s.curve[next] > s.curve[presses[move]] {
			presses[move] = next
			count--
		}
	}
}

// disjointPresses presses as many of the largest moves as it finds room for, no two on one cell.
// Counting the changed cells proves that no fewer presses do the same.
func (s *scrambler) disjointPresses() []uint8 {
	system := s.source.system
	presses, change, largest := make([]uint8, system.Moves()), make([]uint8, system.Cells), 1
	for move := range presses {
		largest = max(largest, s.untouched(change, move))
	}
	for move := range presses {
		if s.untouched(change, move) == largest {
			system.Press(change, move, 1)
			presses[move] = 1
		}
	}
	return presses
}

// pressAgain returns a move's amount after one more press the way that it has gone, or either way at first.
func (s *scrambler) pressAgain(amount uint8) uint8 {
	step := 1
	if s.source.plan.times(amount) < 0 || amount == 0 && s.source.plan.turnsBothWays() && s.random.IntN(2) == 0 {
		step = -1
	}
	return uint8(modulo(int(amount)+step, s.source.system.Colors))
}

// untouched returns how many cells a move changes, or 0 if a change has reached one of them.
func (s *scrambler) untouched(change []uint8, move int) int {
	cells := s.source.system.Cell[s.source.system.Start[move]:s.source.system.Start[move+1]]
	if slices.ContainsFunc(cells, func(cell int32) bool { return int(cell) >= len(change) || change[cell] > 0 }) {
		return 0
	}
	return len(cells)
}

// findOrbits gathers each move with its images, where all of those are moves too. The largest orbits come first.
// It returns ErrNoSymmetric where the orbits' sizes rule the par out.
func (g *generator) findOrbits() error {
	images, gathered := g.moveImages(g.group), 0
	for move := range int32(g.system.Moves()) {
		var orbit []int32
		for _, image := range images {
			orbit = append(orbit, image[move])
		}
		slices.Sort(orbit)
		if orbit[0] == move {
			g.orbits = append(g.orbits, slices.Compact(orbit))
			gathered += len(g.orbits[len(g.orbits)-1])
		}
	}
	if gathered == 0 {
		return option.Symmetry.Errorf("the moves lack the symmetry of %v: no move has all its images among them",
			option.Symmetry.Set(g.opts.Symmetry))
	}
	smallsort.Stable(g.orbits, func(a, b []int32) int { return len(b) - len(a) })
	// A symmetric board's solution and its image differ by a quiet pattern, of at most twice as many moves.
	// So they are the same if every quiet pattern has more.
	g.onlyOrbits = gathered == g.system.Moves() &&
		g.toColor.code(g.ctx, cost.Flat(len(g.curve)), nil, g.opts).Lightest(g.ctx) > 2*int64(g.par)
	left := g.par // each size of an orbit divides the larger ones, so the greedy choice is the best
	for _, orbit := range g.orbits {
		left -= len(orbit) * min(left/len(orbit), int(slices.Max(g.curve)))
	}
	if err := g.stopped(); err != nil || !g.onlyOrbits || left == 0 {
		return err
	}
	return ErrNoSymmetric
}

// scrambleOrbits adds up to so many presses by whole orbits. With undo it first takes one orbit's presses back,
// since what is left of the par may fit no orbit.
func (g *generator) scrambleOrbits(presses []uint8, room int, undo bool) {
	if undo {
		orbit := g.orbits[g.random.IntN(len(g.orbits))]
		room += len(orbit) * int(g.curve[presses[orbit[0]]])
		pressAll(presses, orbit, 0)
	}
	for tries := 4 * len(g.orbits) * len(g.curve); tries > 0 && room > 0; tries-- {
		orbit := g.orbits[g.random.IntN(len(g.orbits))]
		now := presses[orbit[0]]
		if next := g.pressAgain(now); len(orbit) <= room && g.curve[next] > g.curve[now] {
			pressAll(presses, orbit, next)
			room -= len(orbit)
		}
	}
}

func pressAll(presses []uint8, moves []int32, times uint8) {
	for _, move := range moves {
		presses[move] = times
	}
}
