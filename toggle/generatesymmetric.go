package toggle

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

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

// climbSymmetric is climb by whole orbits. It keeps its own presses, since a cheapest solution may lack the symmetry.
func (g *generator) climbSymmetric() error {
	presses, height, goal := make([]uint8, g.system.Moves()), 0, g.randomGoal()
	for failures := 0; failures < stepsWithoutGain; failures++ {
		trial, room := slices.Clone(presses), g.par-height
		if failures > 0 { // what is left of the par may fit no orbit
			orbit := g.orbits[g.random.IntN(len(g.orbits))]
			room += len(orbit) * int(g.curve[trial[orbit[0]]])
			pressAll(trial, orbit, 0)
		}
		for tries := 4 * len(g.orbits) * len(g.curve); tries > 0 && room > 0; tries-- {
			orbit := g.orbits[g.random.IntN(len(g.orbits))]
			now := trial[orbit[0]]
			if next := g.pressAgain(now); len(orbit) <= room && g.curve[next] > g.curve[now] {
				pressAll(trial, orbit, next)
				room -= len(orbit)
			}
		}
		board := g.boardBefore(g.plan, trial, goal)
		best, err := g.prove(board, goal, trial)
		if err != nil || best == nil {
			return err
		}
		if best.count == g.par {
			return g.offerRecolored(board)
		}
		if best.count > height && best.count < g.par {
			failures = 0
		}
		if best.count >= height && best.count < g.par {
			presses, height = trial, best.count
		}
	}
	return nil
}

func pressAll(presses []uint8, moves []int32, times uint8) {
	for _, move := range moves {
		presses[move] = times
	}
}
