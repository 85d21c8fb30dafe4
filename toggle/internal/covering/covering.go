// Package covering finds the worst case of a puzzle: the solvable board whose cheapest solution costs most.
//
// In the terms of coding theory that is the covering radius of the quiet patterns. Presses are a cheapest
// solution of the board that they make if no quiet pattern makes them cheaper, so no board is ever looked at.
//
//	classes.go  takes the classes and components from package coset, and bounds the worst case by a mean
//	tabu.go     raises the low end of the range, by a local search for hard presses
//	branch.go   lowers the high end, by branch and bound over the linear programs of simplex.go
//	count.go    counts the boards by their fewest presses, where the classes are few
//
// docs/worst-case.md describes the methods.
package covering

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// A Problem is a set of moves with their quiet patterns. All moves have the same curve.
type Problem struct {
	System *linear.System
	Sweep  *linear.Sweep
	Curve  cost.Curve
	// Prices holds the cost of one press of each move, or is nil for all 1.
	Prices []int64
	// Symmetries, if not nil, suggests permutations of the moves that take quiet patterns to quiet patterns.
	// Any permutations give right answers, and good ones give harder boards.
	Symmetries func() [][]int32
	// Threads is at least 1. It changes no result.
	Threads int
	// Memory caps the tables, in bytes.
	Memory int64
}

// A Search narrows the range of the worst case, round by round. The same seed gives the same rounds.
type Search struct {
	code   *Code
	random *rand.Rand
	// searches has one for each of the code's components.
	searches []*componentSearch
	rounds   int
}

// A componentSearch holds the range of one component.
type componentSearch struct {
	*component
	// No board's cheapest solution costs more than high.
	hardest solution
	high    int64
	tabu    []*tabuSearch
	// proof is nil while no target is being tried.
	proof *proof
}

// NewSearch returns a search that has done no round yet.
func (c *Code) NewSearch(seed uint64) *Search {
	s := &Search{code: c, random: rand.New(rand.NewPCG(seed, 0))}
	for _, part := range c.components {
		s.searches = append(s.searches, &componentSearch{component: part, hardest: part.even(), high: part.mean()})
	}
	return s
}

// Range returns the cost of Hardest, and a cost that no board's cheapest solution passes.
func (s *Search) Range() (low, high int64) {
	low = s.code.lonePrice * slices.Max(s.code.Curve)
	high = low
	for _, part := range s.searches {
		low, high = low+part.hardest.cost, high+part.high
	}
	if !s.code.whole { // the patterns that weren't read might make any presses cheaper
		low = 0
	}
	return low, high
}

// Round works on every open component, twice as long as the round before up to a limit.
// It is false where ctx has ended, or no round can narrow the range.
func (s *Search) Round(ctx context.Context) (more bool) {
	const (
		firstWork, mostDoublings = 1 << 16, 10 // in about nanoseconds
		proofShare               = 8           // as much as the tabu searches together
		symmetricRound           = 3           // the easy cases have ended by then
	)
	work := firstWork << min(s.rounds, mostDoublings)
	for _, part := range s.searches {
		if !part.listed || !part.open() || ctx.Err() != nil {
			continue
		}
		if s.rounds == 0 {
			part.addTabuSearch(nil, s.random.Uint64())
		}
		if s.rounds == symmetricRound && s.code.Symmetries != nil {
			for _, image := range s.code.Symmetries() {
				part.addTabuSearch(image, s.random.Uint64())
			}
		}
		part.searchLocally(ctx, work)
		part.prove(ctx, proofShare*work)
		more = more || part.open()
	}
	s.rounds++
	return more && ctx.Err() == nil
}

// Rounds counts the rounds so far.
func (s *Search) Rounds() int { return s.rounds }

func (s *componentSearch) open() bool { return s.hardest.cost < s.high }

func (s *componentSearch) offer(found solution) {
	if found.cost > s.hardest.cost {
		s.hardest = found
	}
}

// Hardest returns presses that are a cheapest solution, and cost the low end of the range.
// Each call deals the presses of a class anew among its moves.
func (s *Search) Hardest() []uint8 {
	if !s.code.whole {
		return make([]uint8, s.code.System.Moves())
	}
	return s.deal(func(part *componentSearch) tally { return part.hardest.presses })
}

// Guess is Hardest, with presses that are likely to be hard on the components that are too large for Round.
// It is nil where there is no such component.
func (s *Search) Guess() []uint8 {
	if s.code.whole && !slices.ContainsFunc(s.searches, func(part *componentSearch) bool { return !part.listed }) {
		return nil
	}
	return s.deal(func(part *componentSearch) tally {
		if part.listed {
			return part.hardest.presses
		}
		return part.spread(s.random)
	})
}

func (s *Search) deal(tallyOf func(*componentSearch) tally) []uint8 {
	dearest := uint8(slices.Index(s.code.Curve, slices.Max(s.code.Curve))) // which the lone moves keep
	presses := slices.Repeat([]uint8{dearest}, s.code.System.Moves())
	for _, part := range s.searches {
		for c, counts := range tallyOf(part) {
			moves := part.classes[c].moves
			order := s.random.Perm(len(moves))
			for times, count := range counts {
				for _, i := range order[:count] {
					presses[moves[i]] = uint8(times)
				}
				order = order[count:]
			}
		}
	}
	return presses
}
