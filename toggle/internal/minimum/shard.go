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
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// Every shard starts with the same short search, and so all shards come to the same division of the work left.
//
// Where an exact method has numbered tasks, shard I of N takes every Nth task, in each component that is still
// open. A component's minimum is then its cheapest presses among all the shards. Otherwise a few moves are
// chosen, each setting of their presses leaves a smaller puzzle, and a shard searches every Nth setting.
//
// The quarters are divided in their first half only: the shards return lists, and Merge finishes the method on those.

// A Shard is one of Count parts of a search, from 0.
type Shard = compute.Shard

// A Part is what one shard found.
type Part struct {
	// Division says how the work was divided. Parts make a proof only if they agree on it.
	Division string
	// Presses holds a solution for each goal. Bound holds for the whole search.
	Presses [][]uint8
	Bound   int64
	// Lists holds what a plan's ListShard returned, under the name of the plan in Division.
	Lists map[string][][]byte
	// Stopped is set where the shard didn't get to its end.
	Stopped grid.Stop
}

// sharedBudget ends the rounds that all the shards repeat.
const sharedBudget = firstBudget

// A Division starts with byTasks where it names plans, and the name of a plan that has lists ends in withLists.
const byTasks, withLists = "tasks", "+lists"

// SearchShard does one shard of Search.
func (s *Space) SearchShard(ctx context.Context, goals []Goal, shard compute.Shard, opts Options) Part {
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
		r.Resources, r.progress = res, opts.Progress
		part.Division = division
		part.Stopped = run()
		part.Lists = r.shardLists
	}
	for i := range r.goals {
		part.Presses = append(part.Presses, space.expand(r.goals[i].presses))
	}
	return part
}

// divide names the way to divide the open goals' work, and returns the function that does one shard of it.
func (s *search) divide(open []*goalSearch, shard compute.Shard) (division string, run func() grid.Stop) {
	if names, ok := s.taskMethods(open, shard.Count); ok {
		// The tasks number the solutions from the presses in hand.
		start := fnv.New64a()
		for _, g := range open {
			start.Write(g.presses)
		}
		division = fmt.Sprintf("%s %s from %x", byTasks, strings.Join(names, ", "), start.Sum64())
		return division, func() grid.Stop { return s.runTasks(open, shard) }
	}
	fixed := s.independentFewMoves(shard.Count)
	return fmt.Sprint("moves ", fixed), func() grid.Stop { return s.runSettings(open, fixed, shard) }
}

// taskMethods names the method of each open component, if they are the quickest way and share out evenly.
func (s *search) taskMethods(open []*goalSearch, shards int) (names []string, ok bool) {
	var shared, repeated float64
	for _, g := range open {
		if g.components == nil {
			g.takeComponents(exactFactor * exactFactor * sharedBudget)
		}
		if g.components == nil {
			return nil, false
		}
		for i, p := range g.components {
			if p.done {
				continue
			}
			m := p.quickest(s.Resources)
			names = append(names, g.nameOf(i, m))
			if m.Divisible {
				shared += m.Work
			} else {
				repeated += m.Work
			}
		}
	}
	if p := s.planWhole(s.Resources); p != nil && s.Fits(p.Bytes) && p.Work < shared/float64(shards) {
		return nil, false
	}
	return names, repeated*float64(shards) <= shared
}

// nameOf names a plan for one of the goal's components.
func (g *goalSearch) nameOf(component int, p namedPlan) string {
	name := fmt.Sprintf("(%d:%d:%s:%.0f)", g.number, component, p.name, p.Work)
	if p.ListShard != nil {
		name += withLists
	}
	return name
}

func (s *search) runTasks(open []*goalSearch, shard compute.Shard) grid.Stop {
	s.shardLists = map[string][][]byte{}
	for _, g := range open {
		for i := range g.components {
			p := &g.components[i]
			if p.done {
				continue
			}
			m, res, problem := p.quickest(s.Resources), s.Resources, p.NewProblem(g.presses)
			if m.Divisible {
				res.Shard = shard
			}
			if m.ListShard != nil {
				s.shardLists[g.nameOf(i, m)] = m.ListShard(res, problem)
				continue
			}
			if s.progress != nil {
				problem.Report = g.report // and not its bound, which holds only for the shard
			}
			m.Solve(res, problem)
			g.adoptShifts(problem)
		}
	}
	return deadline.Stop(s.Context)
}

// independentFewMoves returns moves that the quiet patterns press independently, with enough
// settings for about as many in each shard. It takes them from the quarters in turn.
func (s *search) independentFewMoves(shards int) (moves []int32) {
	const mostUneven = 1.25
	colors, ring := s.System.Colors, zmod.New(s.System.Colors)
	var patterns [][]uint8
	settings := 1.0
	for i := range s.Sweep.QuietCount() {
		if each := settings / float64(shards); math.Ceil(each) <= each*mostUneven && each >= 1 {
			break
		}
		pattern := s.Sweep.QuietPattern(i)
		for j, earlier := range patterns {
			times := ring.Neg(ring.Mul(pattern[moves[j]], ring.Inverse(earlier[moves[j]])))
			for move, amount := range earlier {
				pattern[move] = ring.MulAdd(pattern[move], amount, times)
			}
		}
		if move, ok := s.pressedMove(pattern, ring, len(moves)); ok && !slices.Contains(moves, move) {
			moves, patterns = append(moves, move), append(patterns, pattern)
			settings *= float64(colors)
		}
	}
	return moves
}

// pressedMove picks the nth move to fix among those of a pattern. It prefers one whose presses
// are a unit, and then one of the nth quarter.
func (s *search) pressedMove(pattern []uint8, ring *zmod.Ring, nth int) (best int32, ok bool) {
	var bestRank uint64
	for move, times := range pattern {
		if times == 0 {
			continue
		}
		rank := scatterBits(uint64(move))>>2 | 1
		if ring.Inverse(times) != 0 {
			rank |= 1 << 63
		}
		if s.Quarters != nil && int(s.Quarters[move]) == nth%4 {
			rank |= 1 << 62
		}
		if rank > bestRank {
			best, bestRank = int32(move), rank
		}
	}
	return best, bestRank > 0
}

func (s *search) runSettings(open []*goalSearch, fixed []int32, shard compute.Shard) grid.Stop {
	isFixed := func(move int32) bool { return slices.Contains(fixed, move) }
	others := slices.DeleteFunc(indexes.UpTo[int32](s.System.Moves()), isFixed)
	quarters := indexes.Pick(s.Quarters, others)
	rest, ok := newMergedSpace(s.Resources, coset.SelectMoves(s.System, others), s.Costs.Select(others), quarters, nil)
	if !ok {
		return cmp.Or(deadline.Stop(s.Context), grid.StopMemory)
	}
	radix := slices.Repeat([]int{s.System.Colors}, len(fixed))
	for setting := uint64(shard.Index); setting < mixed.ExactCount(radix); setting += uint64(shard.Count) {
		for _, g := range open {
			presses, change := make([]uint8, s.System.Moves()), slices.Clone(g.change)
			for i, times := range mixed.Digits(setting, radix) {
				presses[fixed[i]] = times
				s.System.Press(change, int(fixed[i]), s.System.Colors-int(times))
			}
			start, certificate := rest.Sweep.Solve(change)
			if certificate != nil {
				continue
			}
			inner := rest.newSearch(s.Resources, []Goal{{change, start}}, nil)
			inner.ceiling = s.result().Cost - 1 - s.Cost(presses)
			found := inner.run()
			for i, move := range others {
				presses[move] = found.Presses[i]
			}
			g.adopt(presses)
			g.report(0)
			if found.Stopped != "" {
				return found.Stopped
			}
		}
	}
	return ""
}

// Merge returns the cheapest solution that some parts, which agree on their Division, make together.
// That solution is proved if the parts are complete: all there, and none stopped. It fails if ctx ends.
func (s *Space) Merge(
	ctx context.Context, changes [][]uint8, parts []Part, complete bool, opts Options,
) (Result, error) {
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
	finished := 0
	for i := range r.goals {
		if g := &r.goals[i]; strings.HasPrefix(parts[0].Division, byTasks) {
			g.takeComponents(coset.InfiniteWork)
			if g.components == nil {
				return Result{}, cmp.Or(ctx.Err(), errMergeMemory())
			}
			if complete {
				finished += g.finishLists(parts)
			}
		}
	}
	if complete && finished != strings.Count(parts[0].Division, withLists) {
		return Result{}, cmp.Or(ctx.Err(), errMergeMemory())
	}
	for _, part := range parts[1:] {
		for i, goal := range goalsOf(part) {
			r.goals[i].adopt(goal.Presses)
		}
	}
	best := r.result()
	best.Presses, best.Bound = space.expand(best.Presses), min(parts[0].Bound, best.Cost)
	if complete {
		best.Bound = best.Cost
	}
	return best, ctx.Err()
}

func errMergeMemory() error {
	return option.Memory.Errorf("merging takes at least as much memory as a shard")
}

// finishLists runs the second half of each plan whose lists the shards made. It counts the plans
// that it finds again, and that don't run out of memory.
func (g *goalSearch) finishLists(parts []Part) (finished int) {
	for i, c := range g.components {
		for _, p := range c.plans {
			name := g.nameOf(i, p)
			if p.ListShard == nil || !strings.Contains(parts[0].Division, name) {
				continue
			}
			problem := c.NewProblem(g.presses)
			for _, part := range parts {
				problem.ShardLists = append(problem.ShardLists, part.Lists[name])
			}
			p.Solve(g.Resources, problem)
			g.adoptShifts(problem)
			if !problem.OutOfMemory {
				finished++
			}
		}
	}
	return finished
}
