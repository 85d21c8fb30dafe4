package place

import (
	"context"
	"errors"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/exact"
	"github.com/gridstamp/gridstamp/internal/packing"
	"github.com/gridstamp/gridstamp/internal/scan"
)

// Find reads costs to the end and returns the best placements.
//
// That nothing fits is a status, not an error. A context that ends while the grid is read
// is an error; one that ends during the search for Count placements acts as the time limit does.
func Find(ctx context.Context, costs grid.CostSource, opts Options) (*Result, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	if costs == nil {
		return nil, errors.New("there is no grid of costs")
	}
	pictures := grid.Orient(opts.Stamps, opts.Turn, 0, 0)
	job := scan.Job{Maximize: opts.Maximize, Keep: max(opts.Top, 1), Threads: opts.Threads, Memory: opts.Memory, Surface: opts.Surface}
	for _, picture := range pictures {
		job.Shapes = append(job.Shapes, scan.NewShape(picture))
	}
	if opts.Progress != nil {
		job.Progress = func(rows int) { opts.Progress(Progress{Rows: rows}) }
	}
	problem := packing.Problem{Shapes: job.Shapes, Count: opts.Count, Gap: opts.Gap}
	if opts.Count > 1 {
		job.Keep = problem.Needed()
	}
	found, err := scan.Scan(ctx, costs, job)
	if err != nil {
		return nil, err
	}
	answer := packing.Answer{Sites: found.Best, Proved: true}
	var cost exact.Sum
	if opts.Count > 1 {
		if opts.TimeLimit > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, opts.TimeLimit)
			defer cancel()
		}
		answer = problem.Solve(ctx, found)
		cost = packing.Total(answer.Sites, found.Whole)
	} else if len(found.Best) > 0 {
		cost = found.Best[0].Cost
	}
	result := &Result{Rows: found.Rows, Cols: found.Cols, Stamps: pictures}
	if err := result.fill(answer, cost, found.Whole, opts.Maximize); err != nil {
		return nil, err
	}
	return result, nil
}

// fill sets the status, the costs and the placements. The engines always minimize, so negated costs are turned back here.
func (r *Result) fill(answer packing.Answer, cost exact.Sum, whole, negated bool) (err error) {
	convert := func(sum exact.Sum) Cost {
		if negated {
			sum = sum.Negated()
		}
		cost, tooLarge := newCost(sum, whole)
		if tooLarge != nil {
			err = tooLarge
		}
		return cost
	}
	switch found := len(answer.Sites) > 0; {
	case found && answer.Proved:
		r.Status, r.Cost, r.Bound = Optimal, convert(cost), convert(cost)
	case found:
		r.Status, r.Cost, r.Bound = Feasible, convert(cost), convert(answer.Bound)
	case answer.Proved:
		r.Status = Impossible
	default:
		r.Status, r.Bound = Unknown, convert(answer.Bound)
	}
	for _, site := range answer.Sites {
		r.Placements = append(r.Placements, Placement{Row: int(site.Row), Col: int(site.Col), Stamp: int(site.Shape), Cost: convert(site.Cost)})
	}
	return err
}
