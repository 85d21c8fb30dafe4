package toggle

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

// A climb starts afresh after so many steps that gain nothing.
const stepsWithoutGain = 24

// climb offers a board at the par, unless it gets stuck. It adds as many presses to
// a cheapest solution as that is short of the par, solves again, and keeps what is no easier.
func (g *generator) climb() error {
	presses, height := make([]uint8, g.system.Moves()), 0
	goal := g.randomGoal()
	for failures := 0; failures < stepsWithoutGain; failures++ {
		trial := slices.Clone(presses)
		g.scramble(g.ctx, trial, g.par-height)
		board := g.boardBefore(g.plan, trial, goal)
		best, err := g.prove(board, goal, trial)
		if err != nil || best == nil {
			return err
		}
		if best.count == g.par {
			return g.offerRecolored(board)
		}
		if best.count > height {
			failures = 0
		}
		if best.count >= height {
			presses, height, goal = best.presses, best.count, best.goal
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
