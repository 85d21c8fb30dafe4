package minimum

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// Every shard starts with the same short search, and so all shards come to the same division of the work left.
//
// Where an exact method has numbered tasks, shard I of N takes every Nth task, in each component that is still
// open. A component whose method has no such tasks goes to one shard. A component's minimum is then its cheapest
// presses among all the shards.
//
// The quarters are divided in their first half only: the shards return lists, and Merge finishes the method on those.
//
// The trellis, the heuristics and the bounds don't divide: fixing a few moves in each shard leaves them all of their
// work. Where they are the quickest way, or the only one, shard 0 does the whole search.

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

const (
	// undivided is the Division of a search that shard 0 does alone.
	undivided = "none"
	// withLists ends the name of a plan whose shards return lists.
	withLists = "+lists"
)

// SearchShard does one shard of Search.
func (s *Space) SearchShard(ctx context.Context, goals []Goal, shard Shard, opts Options) Part {
	// The division must not depend on when the search stops.
	planning := opts.resources(context.WithoutCancel(ctx))
	space := s.withoutMultiples(planning)
	goals = space.contract(goals)
	r := space.newSearch(planning, goals, nil)
	r.round(firstBudget)
	division, open := r.divide(shard.Count)
	part := Part{Division: division}
	if division != undivided {
		r.Resources, r.progress = opts.resources(ctx), opts.Progress
		part.Lists = runShard(open, shard)
		part.Stopped = deadline.Stop(ctx)
	} else if shard.Index == 0 {
		r = space.newSearch(opts.resources(ctx), goals, opts.Progress)
		part.Stopped = r.run().Stopped
	}
	part.Bound = r.result().Bound
	for _, g := range r.goals {
		part.Presses = append(part.Presses, space.expand(g.presses))
	}
	return part
}

// An openComponent is a component that the search for a goal has yet to prove, with its quickest plan.
type openComponent struct {
	*coset.Component
	goal *goalSearch
	plan namedPlan
}

// divide lists the open components, and names that division of the work.
func (s *search) divide(shards int) (division string, open []openComponent) {
	var names []string
	var shardWork float64
	start := fnv.New64a() // the tasks number the solutions from the presses in hand
	for i := range s.goals {
		g := &s.goals[i]
		if !g.needed() {
			continue
		}
		g.takeComponents(exactFactor * exactFactor * firstBudget)
		if g.componentWork() == coset.InfiniteWork {
			return undivided, nil
		}
		start.Write(g.presses)
		for number, c := range g.components {
			if c.done {
				continue
			}
			plan := c.quickest(s.Resources)
			plan.name = g.nameOf(number, plan)
			open, names = append(open, openComponent{c.Component, g, plan}), append(names, plan.name)
			if plan.Divisible {
				plan.Work /= float64(shards)
			}
			shardWork += plan.Work
		}
	}
	if len(open) == 0 {
		return undivided, nil
	}
	if whole := s.planWhole(s.Resources); whole != nil && s.Fits(whole.Bytes) && whole.Work < shardWork {
		return undivided, nil
	}
	return fmt.Sprintf("tasks %s from %x", strings.Join(names, ", "), start.Sum64()), open
}

// nameOf names a plan for one of the goal's components.
func (g *goalSearch) nameOf(component int, p namedPlan) string {
	name := fmt.Sprintf("(%d:%d:%s:%.0f)", g.number, component, p.name, p.Work)
	if p.ListShard != nil {
		name += withLists
	}
	return name
}

// runShard does one shard's work on the open components, and returns the lists for Part.Lists.
func runShard(open []openComponent, shard Shard) map[string][][]byte {
	lists := map[string][][]byte{}
	for i, c := range open {
		g := c.goal
		res, problem := g.Resources, c.NewProblem(g.presses)
		if c.plan.Divisible {
			res.Shard = shard
		} else if i%shard.Count != shard.Index {
			continue
		}
		if c.plan.ListShard != nil {
			lists[c.plan.name] = c.plan.ListShard(res, problem)
			continue
		}
		if g.progress != nil {
			problem.Report = g.report // and not its bound, which holds only for the shard
		}
		c.plan.Solve(res, problem)
		g.adoptShifts(problem)
	}
	return lists
}

// Merge returns the cheapest solution that some parts, which agree on their Division, make together.
// That solution is proved if the parts are complete: all there, and none stopped. It fails if ctx ends.
func (s *Space) Merge(ctx context.Context, goals []Goal, parts []Part, complete bool, opts Options) (Result, error) {
	res := opts.resources(ctx)
	space := s.withoutMultiples(res)
	goalsOf := func(part Part) []Goal {
		reached := slices.Clone(goals)
		for i, presses := range part.Presses {
			reached[i].Presses = presses
		}
		return space.contract(reached)
	}
	r := space.newSearch(res, goalsOf(parts[0]), nil)
	if parts[0].Division != undivided && !r.prepareMerge(parts, complete) {
		return Result{}, cmp.Or(ctx.Err(), option.Memory.Errorf("merging takes at least as much memory as a shard"))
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

// prepareMerge finds each goal's components, and finishes the plans whose lists are complete.
// It reports whether the time and the memory were enough.
func (s *search) prepareMerge(parts []Part, complete bool) bool {
	finished := 0
	for i := range s.goals {
		g := &s.goals[i]
		g.takeComponents(coset.InfiniteWork)
		if g.components == nil {
			return false
		}
		if complete {
			finished += g.finishLists(parts)
		}
	}
	return !complete || finished == strings.Count(parts[0].Division, withLists)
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
