package minimum

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// The first of the cheapest solutions is found by self-reduction. Fix the moves one by one,
// each at the earliest number of presses with which the others can still reach the minimum.
// A move that already has the earliest needs no search, and one that no quiet pattern
// presses has no choice. Every other has fewer patterns left than the last, so all the
// searches together take about as long as the one for the minimum.
//
// Where the patterns are very many and the board is narrow, the trellis fixes all moves at once.

// An Order is a dictionary order of solutions.
type Order struct {
	// Moves lists the moves from 0 to len(Moves)-1, the most significant first. Any other moves follow in turn.
	Moves []int32
	// Times lists every number of presses, the earliest first.
	Times []uint8
}

// Before reports whether the presses a come before the presses b.
func (o Order) Before(a, b []uint8) bool {
	for _, move := range o.Moves {
		if a[move] != b[move] {
			return slices.Index(o.Times, a[move]) < slices.Index(o.Times, b[move])
		}
	}
	return false
}

// First is like Search, and returns the cheapest solution that comes first in an order.
// If Stopped is set, that isn't proved, even where the cost is.
func (s *Space) First(ctx context.Context, goals []Goal, order Order, opts Options) Result {
	best := s.Search(ctx, goals, opts)
	if best.Stopped != "" {
		return best
	}
	l := &lexSearch{Resources: opts.resources(ctx), times: order.Times}
	moves := indexes.UpTo[int32](s.System.Moves())
	copy(moves, order.Moves)
	found := best
	for i, goal := range goals {
		presses := slices.Clone(found.Presses)
		if i != found.Goal {
			presses = l.reach(s, goal, best.Cost)
		}
		if presses == nil {
			continue
		}
		l.lower(s, presses, moves)
		if order.Before(presses, best.Presses) {
			best.Goal, best.Presses = i, presses
		}
	}
	best.Stopped = l.stop
	return best
}

type lexSearch struct {
	compute.Resources
	times []uint8
	stop  grid.Stop
}

// reach returns a solution of some cost, than which none is cheaper, or nil if there is none.
func (l *lexSearch) reach(s *Space, goal Goal, cost int64) []uint8 {
	if cost < 0 || l.stop != "" {
		return nil
	}
	r := s.newSearch(l.Resources, []Goal{goal}, nil)
	r.ceiling, r.goals[0].bound = cost, max(cost, r.goals[0].bound)
	result := r.run()
	l.stop = result.Stopped
	if result.Cost != cost {
		return nil
	}
	return result.Presses
}

// lower turns a cheapest solution into the first, for an order of all the moves.
func (l *lexSearch) lower(s *Space, presses []uint8, order []int32) {
	if s.Sweep.QuietCount() == 0 || l.stop != "" || l.lowerWhole(s, presses, order) {
		return
	}
	place := indexes.Inverse(order)
	for _, moves := range s.independentMoves(l.Resources) {
		smallsort.Stable(moves, func(a, b int32) int { return cmp.Compare(place[a], place[b]) })
		first := slices.IndexFunc(moves, func(move int32) bool { return presses[move] != l.times[0] })
		if first >= 0 && l.stop == "" {
			l.fix(s, presses, moves[first], moves[first+1:])
		}
	}
}

// lowerWhole is lower by the plan for the whole system. It declines where self-reduction is likely to be quicker.
func (l *lexSearch) lowerWhole(s *Space, presses []uint8, order []int32) bool {
	const workPerEntry, mostWork = 200, 1 << 33
	// Self-reduction sweeps the system about once for each quiet pattern.
	sweeps := workPerEntry * float64(len(s.System.Cell)) * float64(s.Sweep.QuietCount())
	if sweeps < firstBudget {
		return false
	}
	whole := s.planWhole(l.Resources)
	if whole == nil || 2*whole.Work > min(sweeps, mostWork) || !l.Fits(whole.FirstBytes()) {
		return false
	}
	return copy(presses, whole.First(l.Resources, s.System.Change(presses), order, l.times)) > 0
}

// fix gives a move its earliest presses, and then the later ones theirs. No other move changes.
func (l *lexSearch) fix(s *Space, presses []uint8, move int32, later []int32) {
	moves := append(slices.Sorted(slices.Values(later)), move)
	whole := restrict(s.System, moves)
	last := len(later)
	sys := whole.Select(indexes.UpTo[int32](last))
	rest, ok := sweepSpace(l.Resources, sys, s.Costs.Select(moves[:last]), indexes.Pick(s.Quarters, moves[:last]))
	if !ok {
		l.stop = cmp.Or(deadline.Stop(l.Context), grid.StopMemory)
		return
	}
	own := indexes.Pick(presses, moves)
	total := rest.Cost(own[:last]) + s.Costs.Of(int(move), own[last])
	for _, times := range l.times[:slices.Index(l.times, own[last])] {
		change := whole.Change(own)
		whole.Press(change, last, (sys.Colors-int(times))%sys.Colors)
		start, certificate := rest.Sweep.Solve(change)
		if certificate != nil {
			continue
		}
		if found := l.reach(rest, Goal{change, start}, total-s.Costs.Of(int(move), times)); found != nil {
			copy(own, found)
			own[last] = times
			break
		}
	}
	order := make([]int32, last)
	for i, other := range later {
		at, _ := slices.BinarySearch(moves[:last], other)
		order[i] = int32(at)
	}
	l.lower(rest, own[:last], order)
	for i, other := range moves {
		presses[other] = own[i]
	}
}

// independentMoves returns the moves of each component, or all as one if those are too much work to find.
func (s *Space) independentMoves(res compute.Resources) (sets [][]int32) {
	if s.ClassifyWork() <= negligibleWork*float64(s.System.Moves())+firstBudget*exactFactor {
		if components, ok := s.planComponents(res); ok {
			for _, c := range components {
				sets = append(sets, c.Moves())
			}
			return sets
		}
	}
	return [][]int32{indexes.UpTo[int32](s.System.Moves())}
}

// restrict returns the system of some moves, and may drop the cells that the moves don't touch.
func restrict(sys *linear.System, moves []int32) *linear.System {
	if len(sys.Groups) > 0 || 2*len(moves) > sys.Moves() {
		return sys.Select(moves)
	}
	part, _ := sys.Compact(moves)
	return part
}
