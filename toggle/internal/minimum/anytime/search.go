// Package anytime lowers the cost of a solution for as long as it is given, and proves nothing.
//
// Adding a quiet pattern to a solution gives another solution. The search takes a window
// of moves that lie close together, sweeps it alone for its quiet patterns, and walks
// among the solutions that they reach (walk.go). Small windows are quick, and do most of
// the work where moves outnumber cells. The largest is the whole board. A fresh start
// from no presses at all (anneal.go) finds the few presses that scrambled a level of any size.
// Each of these strategies gets work according to how it has fared.
//
// Work is counted in operations, each at about the nanoseconds that it takes, and never by
// the clock. The attempts of a round are seeded and adopted in a fixed order. So the result
// is the same on any CPU and thread count.
package anytime

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A Search improves the solution for one change. It is not safe for concurrent use.
type Search struct {
	sys     *linear.System
	sweep   *linear.Sweep
	ring    *zmod.Ring
	costs   cost.Table
	change  []uint8
	memory  int64 // for one attempt
	movesAt func() linear.Incidence

	presses    []uint8
	strategies []*strategy
	credit     int64          // work that was granted and is not yet done
	attempts   uint64         // how many were made, which seeds the next
	running    sync.WaitGroup // a round that outlived its context may still be reading presses
}

// A strategy is one way to look for a cheaper solution.
type strategy struct {
	attempt  func(ctx context.Context, rng *rand.Rand, round int) outcome
	perRound int
	nextWork int64 // what the next round is expected to take

	rounds  int
	penalty int64 // doubles, up to a limit, with each round that gains nothing
	charged int64 // the work so far, each round's multiplied by the penalty after it
}

// An outcome is what one attempt found: other presses for some moves, with the same effect.
type outcome struct {
	moves []int32
	quiet []uint8 // by index into moves, what to add to the presses; nil if there was nothing to try
	work  int64
}

const (
	minPerRound, maxPerRound = 2, 16
	// The most that a strategy is penalised where it had something to try, and where it had not.
	maxPenalty, idlePenalty = 8, 64
	// A walk through more bytes of patterns than this is too slow to gain anything.
	maxMemory = 256 << 20
)

// New returns a search that starts from presses, which make the change. A memory of 0 is no limit.
func New(sys *linear.System, sweep *linear.Sweep, costs cost.Table, change, presses []uint8, memory int64) *Search {
	s := &Search{
		sys: sys, sweep: sweep, ring: zmod.New(sys.Colors), costs: costs, change: change,
		memory:  min(cmp.Or(memory, maxMemory), maxMemory)/minPerRound + 1,
		movesAt: sync.OnceValue(sys.MovesByCell),
		presses: slices.Clone(presses),
	}
	for moves := smallestWindow; moves <= min(sys.Moves()/2, largestWindow); moves *= 4 {
		s.strategies = append(s.strategies, s.windowStrategy(moves))
	}
	s.strategies = append(s.strategies, s.windowStrategy(sys.Moves()))
	if len(sys.Groups) == 0 {
		s.strategies = append(s.strategies, s.annealStrategy())
	}
	return s
}

// Run goes on for about as long as one core takes for work nanoseconds, or until ctx ends.
// It returns the cheapest presses so far, which the next call overwrites.
func (s *Search) Run(ctx context.Context, work int64, threads int) []uint8 {
	for s.credit += work; s.credit > 0 && s.sweep.QuietCount() > 0 && ctx.Err() == nil; {
		chosen := slices.MinFunc(s.strategies, func(a, b *strategy) int {
			return cmp.Compare(a.charged+a.nextWork, b.charged+b.nextWork)
		})
		if outcomes := s.round(ctx, chosen, threads); outcomes != nil {
			s.adoptRound(chosen, outcomes)
		}
	}
	return s.presses
}

// round makes a strategy's next attempts side by side. Once ctx ends it returns nil
// without waiting for them, since on a huge board one step can be long.
func (s *Search) round(ctx context.Context, chosen *strategy, threads int) []outcome {
	s.running.Wait()
	outcomes, seed, round := make([]outcome, chosen.perRound), s.attempts, chosen.rounds
	s.attempts += uint64(len(outcomes))
	done := make(chan struct{})
	s.running.Go(func() {
		defer close(done)
		parallel.Each(threads, len(outcomes), func(_, i int) bool {
			outcomes[i] = chosen.attempt(ctx, rand.New(rand.NewPCG(seed+uint64(i), 0)), round)
			return true
		})
	})
	select {
	case <-done:
		return outcomes
	case <-ctx.Done():
		return nil
	}
}

// adoptRound adopts what a round found, and charges its strategy.
func (s *Search) adoptRound(chosen *strategy, outcomes []outcome) {
	gained, idle, work := false, true, int64(0)
	for _, o := range outcomes {
		gained, idle, work = s.adopt(o) || gained, idle && o.quiet == nil, work+o.work
	}
	switch {
	case gained:
		chosen.penalty = 1
	case idle:
		chosen.penalty = idlePenalty
	default:
		chosen.penalty = min(max(2*chosen.penalty, 2), maxPenalty)
	}
	chosen.rounds, chosen.nextWork = chosen.rounds+1, work
	chosen.charged += work * chosen.penalty
	s.credit -= work
}

// adopt adds an outcome's pattern to the presses unless that costs more, and reports whether
// it costs less. An equal solution is taken since it leads on to others. The pattern is
// quiet, so the presses stay a solution whatever else was adopted in the meantime.
func (s *Search) adopt(o outcome) bool {
	var rise int64
	for i, times := range o.quiet {
		move := o.moves[i]
		rise += s.rise(move, s.presses[move], s.ring.MulAdd(s.presses[move], times, 1))
	}
	if rise > 0 {
		return false
	}
	for i, times := range o.quiet {
		s.presses[o.moves[i]] = s.ring.MulAdd(s.presses[o.moves[i]], times, 1)
	}
	return rise < 0
}

// propose returns the outcome that leads to presses(i) for each moves[i].
func (s *Search) propose(moves []int32, presses func(i int) uint8, work int64) outcome {
	quiet := make([]uint8, len(moves))
	for i, move := range moves {
		quiet[i] = s.ring.MulAdd(presses(i), s.presses[move], s.ring.Neg(1))
	}
	return outcome{moves, quiet, work}
}

// cost returns the cost of one press.
func (s *Search) cost(move int32) int64 { return s.costs.Of(int(move), 1) }

// rise returns how much more a move costs after its presses change.
func (s *Search) rise(move int32, before, after uint8) int64 {
	return s.costs.Of(int(move), after) - s.costs.Of(int(move), before)
}

// typicalCost returns the mean cost of some moves, or 1 if that is less.
func (s *Search) typicalCost(moves []int32) int64 {
	var total int64
	for _, move := range moves {
		total += s.cost(move)
	}
	return max(total/int64(len(moves)), 1)
}
