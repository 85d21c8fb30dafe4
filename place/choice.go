package place

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/packing"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A clock shares the time limit between the scan and the search for a set. Once the scan has had its share it
// hurries, and what it then takes is a plain reading of the grid, which doesn't count.
type clock struct {
	hurry   context.Context // ends after the scan's share, or is nil
	started time.Time
	// searched is the time that the search has had.
	searched time.Duration
}

func scanShare(limit time.Duration) time.Duration { return limit - limit/4 }

// startClock returns the function that releases the clock.
func (p *shapePlan) startClock(ctx context.Context) (release func()) {
	p.clock, release = clock{started: time.Now()}, func() {}
	if p.opts.TimeLimit > 0 && p.opts.keepsApart() && !p.opts.Distinct {
		p.clock.hurry, release = deadline.After(ctx, scanShare(p.opts.TimeLimit))
	}
	return release
}

// left returns a share of the time that is left of a limit, or 0 for no limit.
func (c *clock) left(limit time.Duration, share float64) time.Duration {
	if limit == 0 {
		return 0
	}
	scanned := min(time.Since(c.started)-c.searched, scanShare(limit))
	return max(1, time.Duration(share*float64(limit-scanned-c.searched)))
}

// A choice makes a result of the sites of a scan. The result's size and description are left to the caller.
type choice struct {
	found  *scan.Outcome
	shapes []*Shape
	solver *packing.Solver // for placements that keep apart
	result *Result         // nil while the choice may yet improve
}

// choose makes a first choice, which is final unless it is of placements that keep apart.
func (p *shapePlan) choose(ctx context.Context, found *scan.Outcome, threads int) (*choice, error) {
	shapes, err := p.numberShapes(found)
	if err != nil {
		return nil, err
	}
	c := &choice{found: found, shapes: shapes}
	if !p.opts.keepsApart() {
		return c, p.settle(ctx, c)
	}
	if n := len(found.Best); n > 0 && max(-found.Best[0].Cost.Near, found.Best[n-1].Cost.Near) > packing.MaxCost {
		return nil, errFloatSum(packing.MaxCost)
	}
	problem := p.packingProblem(shapes)
	problem.Threads = threads
	c.solver = problem.Start(ctx, found)
	if c.solver.IsOpen() {
		return c, nil
	}
	return c, p.settle(ctx, c)
}

// improve lets the open choices take turns until all are proved, or a share of the time that is left has passed.
func (p *shapePlan) improve(ctx context.Context, choices []*choice, rows int, share float64) error {
	choices = slices.DeleteFunc(choices, func(c *choice) bool { return c.result != nil })
	if len(choices) == 0 {
		return nil
	}
	started := time.Now()
	defer func() { p.clock.searched += time.Since(started) }()
	ctx, cancel := deadline.After(ctx, p.clock.left(p.opts.TimeLimit, share))
	defer cancel()
	for open := slices.Clone(choices); len(open) > 0 && ctx.Err() == nil; {
		p.reportSearch(choices, rows)
		parallel.Each(p.opts.Threads, len(open), func(_, i int) bool {
			open[i].solver.Step(ctx)
			return ctx.Err() == nil
		})
		open = slices.DeleteFunc(open, func(c *choice) bool { return !c.solver.IsOpen() })
	}
	for _, c := range choices {
		if err := p.settle(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// reportSearch passes on the totals of some choices.
func (p *shapePlan) reportSearch(choices []*choice, rows int) {
	if p.opts.Progress == nil {
		return
	}
	progress := Progress{Rows: rows, Searching: true}
	for _, c := range choices {
		answer := c.solver.Answer()
		if p.opts.Maximize {
			answer.Cost, answer.Bound = answer.Cost.Negated(), answer.Bound.Negated()
		}
		if answer.Sites == nil && !answer.Proved {
			answer.Cost.Near = math.NaN()
		}
		progress.Cost, progress.Bound = progress.Cost+answer.Cost.Near, progress.Bound+answer.Bound.Near
		if p.opts.CountMax {
			progress.Count += len(answer.Sites)
			progress.CountBound += answer.CountBound
		}
	}
	p.opts.Progress(progress)
}

// settle gives a choice its result, and lets go of the sites. If a search is still open, its context has ended.
func (p *shapePlan) settle(ctx context.Context, c *choice) error {
	c.result = &Result{Score: p.opts.Score, Stamps: p.wholeCellStamps()}
	answer := packing.Answer{Sites: c.found.Best, Proved: true}
	if c.solver != nil {
		answer = c.solver.Answer()
	} else if len(answer.Sites) > 0 {
		answer.Cost = answer.Sites[0].Cost
	}
	if p.opts.CountMax && len(answer.Sites) > MaxFitted {
		return option.Count.Errorf("more than %d placements fit, which is the limit for %v; "+
			"narrow the ground with %v", MaxFitted, option.Count.Set("max"), option.Within)
	}
	if !answer.Proved || len(answer.Sites) < answer.CountBound {
		c.result.Stopped = grid.StopMemory
		if c.solver.IsOpen() {
			c.result.Stopped = deadline.Stop(ctx)
		}
	}
	err := c.result.fill(answer, c.shapes, c.found.Whole, p.opts)
	if c.found.Stopped != "" {
		c.result.Stopped = c.found.Stopped
		c.result.dropProof()
	}
	c.found.Best, c.solver = nil, nil
	return err
}
