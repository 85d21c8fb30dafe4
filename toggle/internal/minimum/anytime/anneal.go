package anytime

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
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
	d := annealer{Search: s, rng: rng, presses: make([]uint8, len(moves)),
		rest: slices.Clone(s.change), work: s.annealWork(passes)}
	typical := s.typicalCost(moves)
	stampSize := int64(max(len(s.sys.Cell)/len(moves), 1))
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		penalty := typical * int64(firstPenalty+(lastPenalty-firstPenalty)*pass/passes) / stampSize
		d.pass(max(penalty, 1), typical*temperature)
	}
	if !d.repair(ctx) {
		return outcome{work: d.work}
	}
	return s.propose(moves, func(i int) uint8 { return d.presses[i] }, d.work)
}

// An annealer is presses that need not be a solution yet.
type annealer struct {
	*Search
	rng     *rand.Rand
	presses []uint8
	rest    []uint8 // what they leave of the change
	work    int64
}

// pass offers each move some more presses, and takes them if the cost and the penalties fall,
// or with a chance that halves for each temperature that they rise.
func (d *annealer) pass(penalty, temperature int64) {
	random := d.rng.Uint64()
	for move := range int32(len(d.presses)) {
		random = random*6364136223846793005 + 1442695040888963407 // far quicker than rng
		times := uint8(1 + (random>>16&0xffff)*uint64(d.ring.N-1)>>16)
		effect, undo, after := d.sys.Effect(move), d.ring.Neg(times), d.ring.MulAdd(d.presses[move], times, 1)
		rise := unit*d.rise(move, d.presses[move], after) + penalty*d.moreWrong(effect, undo)
		if rise < noise(random, temperature) {
			d.presses[move] = after
			d.sys.Press(d.rest, int(move), int(undo))
		}
	}
}

// moreWrong returns how many more cells are wrong once times·effect is added to the rest.
func (d *annealer) moreWrong(effect zmod.Sparse, times uint8) (more int64) {
	if d.ring.N == 2 {
		for _, cell := range effect.Index {
			more += 1 - 2*int64(d.rest[cell])
		}
		return more
	}
	for i, cell := range effect.Index {
		before, after := d.rest[cell], d.ring.MulAdd(d.rest[cell], times, effect.Value[i])
		more += (int64(after)+255)>>8 - (int64(before)+255)>>8
	}
	return more
}

// repair makes the annealer a solution. It clears what it can of the rest with the moves near
// the wrong cells, and looks further around those that remain. It gives up, and returns false,
// where so many are wrong that the board can't be a lightly scrambled one.
func (d *annealer) repair(ctx context.Context) bool {
	for perCell := 16; ; perCell *= 2 {
		var wrong []int32
		for cell, color := range d.rest {
			if color != 0 {
				wrong = append(wrong, int32(cell))
			}
		}
		if len(wrong) == 0 {
			return true
		}
		if len(wrong) > 2+len(d.rest)/50 {
			return false
		}
		if d.clearWith(ctx, d.movesNear(d.rng, wrong, perCell*len(wrong))) != nil {
			return false
		}
	}
}

// clearWith presses the moves so that only a class's standard member is left of the rest on their cells.
func (d *annealer) clearWith(ctx context.Context, moves []int32) error {
	sys, cells := coset.Compact(d.sys, moves)
	d.work += workPerAttempt + int64(len(d.rest)) + workPerEntry*int64(len(sys.Cell))
	sweep, err := linear.New(ctx, sys, d.memory)
	if err != nil {
		return err
	}
	change := make([]uint8, len(cells))
	for i, cell := range cells {
		change[i] = d.rest[cell]
	}
	for i, left := range sweep.Reduce(change) {
		d.rest[cells[i]], change[i] = left, d.ring.MulAdd(change[i], left, d.ring.Neg(1))
	}
	presses, _ := sweep.Solve(change)
	for i, move := range moves {
		d.presses[move] = d.ring.MulAdd(d.presses[move], presses[i], 1)
	}
	return nil
}
