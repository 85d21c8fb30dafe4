package place

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/packing"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// Find reads costs to the end and returns the best placements.
//
// That nothing fits is a status, not an error. A context that ends while the grid is read
// is an error; one that ends during the search for Count placements acts as the time limit does.
func Find(ctx context.Context, costs grid.CostSource, opts Options) (*Result, error) {
	plan, err := planSearch(costs, opts)
	if err != nil {
		return nil, err
	}
	firstRow := 0
	if rows := opts.Anchors; rows != nil {
		reach := plan.bounds(0)
		if first := min(rows.From, plan.opts.Rows-1) + reach.Min.Y; first > 0 && skipTo(costs, first) {
			firstRow = first
		}
	}
	costs, cols, err := peekCols(ctx, costs)
	if err != nil {
		return nil, err
	}
	job, err := plan.scanJob(cols)
	if err != nil {
		return nil, err
	}
	job.FirstRow = firstRow
	if opts.Progress != nil {
		job.Progress = func(rows int) { opts.Progress(Progress{Rows: rows}) }
	}
	found, err := scan.Scan(ctx, costs, job)
	if err != nil {
		return nil, err
	}
	result, err := plan.choose(ctx, found, cols, plan.opts)
	if err != nil {
		return nil, err
	}
	result.Rows, result.Cols = found.Rows, cols
	if opts.Anchors != nil {
		result.Rows = max(result.Rows, opts.Rows)
	}
	plan.describe(result, found.Extreme)
	return result, nil
}

func planSearch(costs grid.CostSource, opts Options) (*shapePlan, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	plan, err := newShapePlan(opts)
	if err == nil && costs == nil {
		err = errors.New("there is no grid of costs")
	}
	return plan, err
}

// peekCols returns the width of a grid, 0 if it is empty, and a source that starts where costs did.
func peekCols(ctx context.Context, costs grid.CostSource) (grid.CostSource, int, error) {
	for ctx.Err() == nil {
		band, err := costs.NextBand()
		if err == io.EOF {
			return &peekedSource{}, 0, nil
		}
		if err == nil {
			err = band.Validate()
		}
		if err != nil {
			return nil, 0, err
		}
		if band.Rows > 0 && band.Cols > 0 {
			return &peekedSource{band, costs}, band.Cols, nil
		}
	}
	return nil, 0, context.Cause(ctx)
}

type peekedSource struct {
	first *grid.Costs
	rest  grid.CostSource
}

func (s *peekedSource) NextBand() (*grid.Costs, error) {
	band := s.first
	s.first = nil
	switch {
	case band != nil:
		return band, nil
	case s.rest == nil:
		return nil, io.EOF
	}
	return s.rest.NextBand()
}

// scanJob says what to look for on a grid of some columns.
func (p *shapePlan) scanJob(cols int) (scan.Job, error) {
	opts := &p.opts
	job := scan.Job{
		Shares: p.outlines(), Score: scan.Score(slices.Index(scores, opts.Score)), Maximize: opts.Maximize,
		Quota: scan.Quota{Sites: max(opts.Top, 1)}, Threads: opts.Threads, Memory: opts.Memory, Surface: opts.Surface,
	}
	if rows := opts.Anchors; rows != nil {
		job.Anchors = &[2]int{max(rows.From, -math.MaxInt32), min(rows.To, math.MaxInt32)}
	}
	reach := p.bounds(cols)
	job.Zones = &scan.Zones{Reach: reach.Union(image.Rect(0, 0, 1, 1))}
	job.Zones.At = func(row, _ int) ([]*scan.Shape, int, error) {
		shapes, end, err := p.zone(row, cols)
		return scanShapes(shapes), end, err
	}
	shapes, _, err := p.zone(opts.Rows/2, cols)
	if err != nil || !opts.keepsApart() {
		return job, err
	}
	job.Quota = p.planApart(shapes, reach, cols)
	return job, nil
}

func scanShapes(shapes []*Shape) []*scan.Shape {
	scanned := make([]*scan.Shape, len(shapes))
	for i, shape := range shapes {
		scanned[i] = shape.scanned
	}
	return scanned
}

// choose makes a result of the sites of a scan. Its size and description are left to the caller.
func (p *shapePlan) choose(ctx context.Context, found *scan.Outcome, cols int, opts Options) (*Result, error) {
	shapes, err := p.numberShapes(found.Best, cols)
	if err != nil {
		return nil, err
	}
	result := &Result{Score: opts.Score}
	answer := packing.Answer{Sites: found.Best, Proved: true}
	if len(found.Best) > 0 {
		answer.Cost = found.Best[0].Cost
	}
	if opts.keepsApart() {
		answer, result.Stopped, err = p.keepApart(ctx, shapes, found, opts)
		if err != nil {
			return nil, err
		}
	}
	if err := result.fill(answer, shapes, found.Whole, opts); err != nil {
		return nil, err
	}
	switch {
	case p.outlines():
	case p.varies():
		result.StampsVary = true
		result.listStamps()
	default:
		for _, shape := range shapes {
			result.Stamps = append(result.Stamps, shape.Stamp)
		}
	}
	return result, nil
}

// numberShapes returns the shapes of the zones that have sites, and makes each site's Shape an index into them.
func (p *shapePlan) numberShapes(sites []scan.Site, cols int) (all []*Shape, err error) {
	if !p.varies() {
		all, _, err = p.zone(0, cols)
		return all, err
	}
	firsts := map[int]int32{} // by the first row of a zone
	for i, site := range sites {
		row := p.zoneWith(int(site.Row)).from
		if _, known := firsts[row]; !known {
			shapes, _, err := p.zone(row, cols)
			if err != nil {
				return nil, err
			}
			firsts[row] = int32(len(all))
			all = append(all, shapes...)
		}
		sites[i].Shape += firsts[row]
	}
	return all, nil
}

// fill sets the status, the costs and the placements.
// The engines always minimize, so negated costs are turned back here.
func (r *Result) fill(answer packing.Answer, shapes []*Shape, whole bool, opts Options) (err error) {
	convert := func(sum exact.Sum) Cost {
		if opts.Maximize {
			sum = sum.Negated()
		}
		cost, tooLarge := newCost(sum, whole)
		err = cmp.Or(err, tooLarge)
		return cost
	}
	switch found := len(answer.Sites) > 0; {
	case found && answer.Proved:
		r.Status, r.Cost, r.Bound = Optimal, convert(answer.Cost), convert(answer.Cost)
	case found:
		r.Status, r.Cost, r.Bound = Feasible, convert(answer.Cost), convert(answer.Bound)
	case answer.Proved:
		r.Status = Impossible
	default:
		r.Status, r.Bound = Unknown, convert(answer.Bound)
	}
	if opts.CountMax {
		r.Count, r.CountBound = len(answer.Sites), answer.CountBound
	}
	if r.Count < r.CountBound {
		r.Status = Feasible
	}
	for _, site := range answer.Sites {
		shape := shapes[site.Shape]
		r.Placements = append(r.Placements, Placement{
			Row: int(site.Row), Col: int(site.Col), Stamp: shape.number, Angle: shape.Angle,
			Cost: convert(site.Cost), shape: shape,
		})
	}
	return err
}

// listStamps lists the pictures of the placements, in their order, and numbers the placements' to match.
func (r *Result) listStamps() {
	r.Stamps = nil
	numbers := map[*Shape]int{}
	var listed []*Shape
	for i, p := range r.Placements {
		number, known := numbers[p.shape]
		if !known {
			number = slices.IndexFunc(listed, func(other *Shape) bool { return slices.Equal(other.Runs, p.shape.Runs) })
		}
		if number < 0 {
			number = len(listed)
			listed, r.Stamps = append(listed, p.shape), append(r.Stamps, p.shape.Stamp)
		}
		numbers[p.shape], r.Placements[i].Stamp = number, number
	}
}
