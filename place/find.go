package place

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/packing"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// Find reads costs to the end and returns the best placements.
//
// That nothing fits is a status, not an error. If the context ends, the result is the best of the rows that were
// read or of the sets that were tried, and says that it is Stopped. With a Surface, an early end is an error.
//
// To give the placements their Measures, and to tell which conditions leave nothing, Find reads parts of its sources
// again. For that a source should have a method Rewind() bool, which takes it back to its first row or else returns
// false. A measured raster without that method is held in memory.
func Find(ctx context.Context, costs grid.CostSource, opts Options) (*Result, error) {
	if opts.Setback > 0 && opts.Within == nil {
		return nil, option.Setback.Errorf("%v is measured from the border of %v, so it needs that too",
			option.Setback, option.Within)
	}
	s, err := newSearch(ctx, costs, opts)
	if err != nil {
		return nil, err
	}
	defer s.startClock(ctx)()
	found, err := s.scan(ctx, (*scan.Scanner).Done)
	if err != nil {
		return nil, err
	}
	chosen, err := s.choose(ctx, found, s.opts.Threads)
	if err == nil {
		err = s.improve(ctx, []*choice{chosen}, found.Rows, 1)
	}
	if err != nil {
		return nil, err
	}
	result := chosen.result
	result.Rows, result.Cols = found.Rows, s.opts.Cols
	if opts.Anchors != nil || found.Stopped != "" {
		result.Rows = max(result.Rows, opts.Rows)
	}
	s.describe(result)
	s.explain(ctx, probeWhole, result)
	if err := s.measure(ctx, result); err != nil {
		return nil, err
	}
	return result, nil
}

// FindEach is Find within each of some areas, in one pass over the costs. It returns a result for each, in order.
// Areas may overlap. They share the time limit: each gets a quick set first, and then those that are not proved
// take turns. There is no Surface and no range of Anchors.
func FindEach(ctx context.Context, costs grid.CostSource, areas []Area, opts Options) ([]*Result, error) {
	if opts.Surface != nil || opts.Anchors != nil {
		return nil, errors.New("a search within each area has no surface and no range of anchors")
	}
	s, err := newSearch(ctx, costs, opts)
	if err != nil {
		return nil, err
	}
	defer s.startClock(ctx)()
	results, err := s.searchEach(ctx, areas)
	if err != nil {
		return nil, err
	}
	s.explain(ctx, probeEach(areas), results...)
	if err := s.measure(ctx, results...); err != nil {
		return nil, err
	}
	return results, nil
}

// scan reads the rows that the anchors reach, until it has enough.
func (s *search) scan(ctx context.Context, enough func(*scan.Scanner) bool) (*scan.Outcome, error) {
	job, err := s.scanJob()
	if err != nil {
		return nil, err
	}
	if rows := s.opts.Anchors; rows != nil && s.opts.Rows > 0 {
		job.Origin.Y = max(min(max(rows.From, -math.MaxInt32), s.opts.Rows-1)+job.Reach().Min.Y, 0)
	}
	if progress := s.opts.Progress; progress != nil {
		job.Progress = func(rows int) { progress(Progress{Rows: rows}) }
	}
	feed := s.newFeed(ctx, job.Origin.Y)
	job.Conditions = feed.conditions
	scanner := scan.New(ctx, admitting(job, s.fences...))
	defer scanner.Close()
	for !enough(scanner) {
		piece, err := feed.next(ctx, allRows)
		if err == io.EOF || err != nil && ctx.Err() != nil {
			break
		}
		if err == nil {
			err = scanner.Add(piece, feed.tested...)
		}
		if err != nil {
			return nil, err
		}
	}
	return scanner.Finish()
}

// scanJob says what to look for.
func (p *shapePlan) scanJob() (scan.Job, error) {
	opts := &p.opts
	job := scan.Job{
		Score: scan.Score(opts.Score.Statistic()), Maximize: opts.Maximize,
		Quota: scan.Quota{Sites: max(opts.Top, 1)}, Threads: opts.Threads, Memory: opts.Memory, Surface: opts.Surface,
	}
	if rows := opts.Anchors; rows != nil {
		job.Anchors = &[2]int{max(rows.From, -math.MaxInt32), min(rows.To, math.MaxInt32)}
	}
	shapes, err := p.giveShapes(&job)
	if err != nil || !opts.keepsApart() {
		return job, err
	}
	job.Quota, job.Hurry = p.planApart(shapes, job.Reach()), p.clock.hurry
	return job, nil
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

// dropProof marks a result that is from only some of the rows.
func (r *Result) dropProof() {
	r.Status, r.Bound, r.CountBound, r.unbounded = Feasible, Cost{}, 0, true
	if len(r.Placements) == 0 {
		r.Status = Unknown
	}
}
