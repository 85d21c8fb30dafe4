package minimum

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// Every shard starts with the same short search, and so comes to the same division of what is left.
//
// Where an exact method has numbered tasks, shard I of N takes every Nth of them, in each component
// that is still open. The cheapest presses of each component among all the shards are then its minimum.
// Otherwise a few moves have their presses fixed in every way, and a shard searches every Nth setting.

// A Shard is one of Count parts of a search, from 0.
type ShardAlias = Shard

// A Part is what one shard found.
type Part struct {
	// Division says how the work was divided. Parts make a proof only if they agree on it.
	Division string
	// Presses holds a solution for each goal. Bound holds for the whole search.
	Presses [][]uint8
	Bound   int64
	// Stopped is set where the shard didn't get to its end.
	Stopped grid.Stop
}

// sharedBudget ends the rounds that all the shards repeat.
const sharedBudget = firstBudget

const byTasks = "tasks"

// SearchShard does one shard of Search.
func (s *Space) SearchShard(ctx context.Context, goals []Goal, shard Shard, opts Options) Part {
	res := opts.resources(ctx)
	// The division must not depend on when the search stops.
	planning := opts.resources(context.WithoutCancel(ctx))
	space := s.withoutMultiples(planning)
	r := space.newSearch(planning, space.contract(goals), nil)
	for i := range r.goals {
		r.goals[i].advance(sharedBudget)
	}
	part := Part{Division: "none", Bound: r.result().Bound}
	var open []*goalSearch
	for i := range r.goals {
		if r.goals[i].needed() {
			open = append(open, &r.goals[i])
		}
	}
	if len(open) > 0 {
		division, run := r.divide(open, shard)
		r.resources, r.progress = res, opts.Progress
		part.Division = division
		part.Stopped = run()
	}
	for i := range r.goals {
		part.Presses = append(part.Presses, space.expand(r.goals[i].presses))
	}
	return part
}

// divide names the way to divide the open goals' work, and returns the function that does one shard of it.
func (r *search) divide(open []*goalSearch, shard Shard) (division string, run func() grid.Stop) {
	if names, ok := r.taskMethods(open, shard.Count); ok {
		// The tasks number the solutions from the presses in hand.
		start := fnv.New64a()
		for _, a := range open {
			start.Write(a.presses)
		}
		division = fmt.Sprintf("%s %s from %x", byTasks, strings.Join(names, ", "), start.Sum64())
		return division, func() grid.Stop { return r.runTasks(open, shard) }
	}
	fixed := r.independentFewMoves(shard.Count)
	return fmt.Sprint("moves ", fixed), func() grid.Stop { return r.runSettings(open, fixed, shard) }
}

// taskMethods names the method of each open component, if they are the quickest way and share out evenly.
func (r *search) taskMethods(open []*goalSearch, shards int) (names []string, ok bool) {
	var shared, repeated float64
	for _, a := range open {
		if a.components == nil {
			a.takeComponents(exactFactor * exactFactor * sharedBudget)
		}
		if a.components == nil {
			return nil, false
		}
		for i, p := range a.components {
			if p.done {
				continue
			}
			m := p.quickest(r.resources)
			names = append(names, fmt.Sprintf("%d:%s:%.0f", i, m.name, m.work))
			if m.divisible {
				shared += m.work
			} else {
				repeated += m.work
			}
		}
	}
	if b := r.planWhole(r.resources); b != nil && r.fits(b.bytes) && b.work < shared/float64(shards) {
		return nil, false
	}
	return names, repeated*float64(shards) <= shared
}

func (r *search) runTasks(open []*goalSearch, shard Shard) grid.Stop {
	for _, a := range open {
		for i := range a.components {
			p := &a.components[i]
			if p.done {
				continue
			}
			m, res, problem := p.quickest(r.resources), r.resources, p.problem(a.presses)
			if m.divisible {
				res.shard = shard
			}
			if r.progress != nil {
				problem.report = a.report // and not its bound, which holds only for the shard
			}
			m.run(res, problem)
			a.adoptShifts(problem)
		}
	}
	return deadline.Stop(r.ctx)
}

// independentFewMoves returns moves that the quiet patterns press independently, with enough
// settings for about as many in each shard. It takes them from the quarters in turn.
func (r *search) independentFewMoves(shards int) (moves []int32) {
	const mostUneven = 1.25
	colors, ring := r.sys.Colors, zmod.New(r.sys.Colors)
	var patterns [][]uint8
	settings := 1.0
	for i := range r.sweep.QuietCount() {
		if each := settings / float64(shards); math.Ceil(each) <= each*mostUneven && each >= 1 {
			break
		}
		pattern := r.sweep.QuietPattern(i)
		for j, earlier := range patterns {
			times := ring.Neg(ring.Mul(pattern[moves[j]], ring.Inverse(earlier[moves[j]])))
			for move, amount := range earlier {
				pattern[move] = ring.MulAdd(pattern[move], amount, times)
			}
		}
		if move, ok := r.pressedMove(pattern, ring, len(moves)); ok && !slices.Contains(moves, move) {
			moves, patterns = append(moves, move), append(patterns, pattern)
			settings *= float64(colors)
		}
	}
	return moves
}

// pressedMove picks the nth move to fix among those of a pattern. It prefers one whose presses
// are a unit, and then one of the nth quarter.
func (r *search) pressedMove(pattern []uint8, ring *zmod.Ring, nth int) (best int32, ok bool) {
	var bestRank uint64
	for move, times := range pattern {
		if times == 0 {
			continue
		}
		rank := scatterBits(uint64(move))>>2 | 1
		if ring.Inverse(times) != 0 {
			rank |= 1 << 63
		}
		if r.quarters != nil && int(r.quarters[move]) == nth%4 {
			rank |= 1 << 62
		}
		if rank > bestRank {
			best, bestRank = int32(move), rank
		}
	}
	return best, bestRank > 0
}

func (r *search) runSettings(open []*goalSearch, fixed []int32, shard Shard) grid.Stop {
	others := slices.DeleteFunc(upTo(r.sys.Moves()), func(move int32) bool { return slices.Contains(fixed, move) })
	quarters := pickOut(r.quarters, others)
	rest, ok := newMergedSpace(r.resources, selectMoves(r.sys, others), r.costs.Select(others), quarters, nil)
	if !ok {
		return cmp.Or(deadline.Stop(r.ctx), grid.StopMemory)
	}
	radix := slices.Repeat([]int{r.sys.Colors}, len(fixed))
	for setting := uint64(shard.Index); setting < product(radix); setting += uint64(shard.Count) {
		for _, a := range open {
			presses, change := make([]uint8, r.sys.Moves()), slices.Clone(a.change)
			for i, times := range digitsOf(setting, radix) {
				presses[fixed[i]] = times
				r.sys.Press(change, int(fixed[i]), r.sys.Colors-int(times))
			}
			start, certificate := rest.sweep.Solve(change)
			if certificate != nil {
				continue
			}
			inner := rest.newSearch(r.resources, []Goal{{change, start}}, nil)
			inner.ceiling = r.result().Cost - 1 - r.Cost(presses)
			found := inner.run()
			for i, move := range others {
				presses[move] = found.Presses[i]
			}
			a.adopt(presses)
			a.report(0)
			if found.Stopped != "" {
				return found.Stopped
			}
		}
	}
	return ""
}

// Merge returns the cheapest solution that some parts, which agree on their Division, make together.
// Its Bound is theirs: only the caller knows whether they are all there. It fails if ctx ends.
func (s *Space) Merge(ctx context.Context, changes [][]uint8, parts []Part, opts Options) (Result, error) {
	res := opts.resources(ctx)
	space := s.withoutMultiples(res)
	goalsOf := func(part Part) []Goal {
		goals := make([]Goal, len(changes))
		for i, change := range changes {
			goals[i] = Goal{change, part.Presses[i]}
		}
		return space.contract(goals)
	}
	r := space.newSearch(res, goalsOf(parts[0]), nil)
	for i := range r.goals {
		if a := &r.goals[i]; strings.HasPrefix(parts[0].Division, byTasks) {
			a.takeComponents(infiniteWork)
			if a.components == nil {
				return Result{}, cmp.Or(ctx.Err(), option.Memory.Errorf("merging takes as much memory as a shard"))
			}
		}
	}
	for _, part := range parts[1:] {
		for i, goal := range goalsOf(part) {
			r.goals[i].adopt(goal.Presses)
		}
	}
	best := r.result()
	best.Presses, best.Bound = space.expand(best.Presses), min(parts[0].Bound, best.Cost)
	return best, ctx.Err()
}
