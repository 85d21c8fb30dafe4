package anytime

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// The sweep's solution to a lightly scrambled board can be dense, and so far from the
// scramble that no window leads there. Annealing starts from no presses instead. It lets
// cells be wrong, for a penalty that rises as it goes. Few are wrong at the end, and sweeps of
// the moves around them put those right.
//
// Penalties are for one stamp's worth of wrong cells. They and the temperature are in units of a
// typical cost, and were tuned on 100x100 with a turned T and 250 presses.
const (
	firstPenalty, lastPenalty = 200, 680
	temperature               = 24
	// Each round makes twice the passes of the last, so many times at most.
	firstPasses, maxDoublings = 8, 8
)

func (s *Search) annealStrategy() *strategy {
	return &strategy{attempt: s.anneal, perRound: minPerRound, nextWork: minPerRound * s.annealWork(firstPasses)}
}

func (s *Search) annealWork(passes int) int64 {
	return workPerAttempt + int64(passes)*int64(10*s.sys.Moves()+min(s.ring.N, 3)*len(s.sys.Cell))
}

func (s *Search) anneal(ctx context.Context, rng *rand.Rand, round int) outcome {
	moves, passes := indexes.UpTo[int32](s.sys.Moves()), firstPasses<<min(round, maxDoublings)
	a := annealer{Search: s, rng: rng, presses: make([]uint8, len(moves)),
		rest: slices.Clone(s.change), work: s.annealWork(passes)}
	typical := s.typicalCost(moves)
	stampSize := int64(max(len(s.sys.Cell)/len(moves), 1))
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		penalty := typical * int64(firstPenalty+(lastPenalty-firstPenalty)*pass/passes) / stampSize
		a.pass(max(penalty, 1), typical*temperature)
	}
	if !a.repair(ctx) {
		return outcome{work: a.work}
	}
	return s.propose(moves, func(i int) uint8 { return a.presses[i] }, a.work)
}

// An annealer holds presses that need not be a solution yet.
type annealer struct {
	*Search
	rng     *rand.Rand
	presses []uint8
	rest    []uint8 // the part of the change that the presses don't make
	work    int64
}

// pass offers each move some more presses, and takes them if the cost and the penalties fall,
// or with a chance that halves for each temperature that they rise.
func (a *annealer) pass(penalty, temperature int64) {
	random := a.rng.Uint64()
	for move := range int32(len(a.presses)) {
		random = random*6364136223846793005 + 1442695040888963407 // far quicker than rng
		times := uint8(1 + (random>>16&0xffff)*uint64(a.ring.N-1)>>16)
		effect, undo, after := a.sys.Effect(move), a.ring.Neg(times), a.ring.MulAdd(a.presses[move], times, 1)
		rise := unit*a.rise(move, a.presses[move], after) + penalty*a.moreWrong(effect, undo)
		if rise < noise(random, temperature) {
			a.presses[move] = after
			a.sys.Press(a.rest, int(move), int(undo))
		}
	}
}

// moreWrong returns how many more cells are wrong once times·effect is added to the rest.
func (a *annealer) moreWrong(effect zmod.Sparse, times uint8) (more int64) {
	if a.ring.N == 2 {
		for _, cell := range effect.Index {
			more += 1 - 2*int64(a.rest[cell])
		}
		return more
	}
	for i, cell := range effect.Index {
		before, after := a.rest[cell], a.ring.MulAdd(a.rest[cell], times, effect.Value[i])
		more += (int64(after)+255)>>8 - (int64(before)+255)>>8
	}
	return more
}

// repair makes the annealer a solution. It clears what it can of the rest with the moves near
// the wrong cells, and looks further around those that remain. It gives up, and returns false,
// where so many are wrong that the board can't be a lightly scrambled one.
func (a *annealer) repair(ctx context.Context) bool {
	for perCell := 16; ; perCell *= 2 {
		var wrong []int32
		for cell, color := range a.rest {
			if color != 0 {
				wrong = append(wrong, int32(cell))
			}
		}
		if len(wrong) == 0 {
			return true
		}
		if len(wrong) > 2+len(a.rest)/50 {
			return false
		}
		if a.clearWith(ctx, a.movesNear(a.rng, wrong, perCell*len(wrong))) != nil {
			return false
		}
	}
}

// clearWith presses some moves so as to clear the rest on their cells, but for the part that those moves can't clear.
func (a *annealer) clearWith(ctx context.Context, moves []int32) error {
	sys, cells := a.sys.Compact(moves)
	a.work += workPerAttempt + int64(len(a.rest)) + workPerEntry*int64(len(sys.Cell))
	sweep, err := linear.New(ctx, sys, a.memory)
	if err != nil {
		return err
	}
	presses, left := sweep.Clear(indexes.Pick(a.rest, cells))
	for i, cell := range cells {
		a.rest[cell] = left[i]
	}
	for i, move := range moves {
		a.presses[move] = a.ring.MulAdd(a.presses[move], presses[i], 1)
	}
	return nil
}
