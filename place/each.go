package place

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// searchEach returns a result for each area, from one pass over the rasters.
func (whole *search) searchEach(ctx context.Context, areas []Area) ([]*Result, error) {
	s := &eachSearch{plan: whole.shapePlan, feed: whole.newFeed(ctx, 0), cols: whole.opts.Cols}
	defer s.close()
	if err := s.start(areas); err != nil {
		return nil, err
	}
	s.job = admitting(s.job, whole.fences...)
	for {
		piece, err := s.feed.next(ctx, maskRows)
		if err == io.EOF || ctx.Err() != nil {
			return s.finish(ctx, err == io.EOF)
		}
		if err == nil {
			err = s.add(ctx, piece)
		}
		if err != nil {
			return nil, err
		}
	}
}

// An eachSearch hands the rows of a grid to the areas that they pass through.
type eachSearch struct {
	plan       *shapePlan
	feed       *feed
	job        scan.Job
	rows, cols int
	// all is in the order of the areas, and waiting in that of their first rows.
	all, waiting, active []*areaSearch
	// open has the choices that may yet improve, and openBytes is their memory.
	open      []*choice
	openBytes int64
}

// An areaSearch is the scan of one area's bounding box.
type areaSearch struct {
	Area
	fence   *fence
	window  image.Rectangle
	scanner *scan.Scanner
	mask    mask // from its next row on
	piece   grid.Costs
	tested  []*grid.Costs // the same cells of the rasters that conditions test
	chosen  *choice
	err     error
}

func (s *eachSearch) start(areas []Area) (err error) {
	for i, area := range areas {
		region, err := newRegion(s.plan.opts.Georef, area)
		if err != nil {
			return fmt.Errorf("feature %d: %w", i, err)
		}
		a := &areaSearch{Area: area, fence: s.plan.fenceInside(region), window: region.bounds(s.cols)}
		s.all = append(s.all, a)
		if !a.window.Empty() {
			s.waiting = append(s.waiting, a)
		}
	}
	smallsort.Stable(s.waiting, func(a, b *areaSearch) int { return a.window.Min.Y - b.window.Min.Y })
	s.job, err = s.plan.scanJob(s.cols)
	s.job.Conditions = s.feed.conditions
	if len(s.waiting) >= s.job.Threads {
		s.job.Threads = 1 // the areas go side by side instead
	}
	return err
}

func (s *eachSearch) add(ctx context.Context, piece *grid.Costs) error {
	rows := image.Rect(0, s.rows, s.cols, s.rows+piece.Rows)
	s.rows = rows.Max.Y
	for len(s.waiting) > 0 && s.waiting[0].window.Min.Y < s.rows {
		a := s.waiting[0]
		a.scanner = scan.New(ctx, jobOnWindow(admitting(s.job, a.fence), a.window))
		s.waiting, s.active = s.waiting[1:], append(s.active, a)
	}
	if err := s.checkMemory(); err != nil {
		return err
	}
	if progress := s.plan.opts.Progress; progress != nil {
		progress(Progress{Rows: s.rows})
	}
	return s.advance(ctx, func(a *areaSearch) (isLast bool) {
		a.add(piece, s.feed.tested, rows)
		return a.window.Max.Y <= rows.Max.Y
	})
}

func (s *eachSearch) checkMemory() error {
	const bytesPerCell, spareRows = 16, 64
	var cells float64
	for _, a := range s.active {
		cells += float64(a.window.Dx()) * float64(min(a.window.Dy(), 4*s.job.Reach().Dy()+spareRows))
	}
	what := fmt.Sprintf("the %d areas that reach row %d", len(s.active), s.rows-1)
	return memory.Check(what, bytesPerCell*cells*float64(1+len(s.feed.tested)), s.job.Memory)
}

// advance does a step for each active area, and concludes those for which it was the last.
func (s *eachSearch) advance(ctx context.Context, step func(*areaSearch) (isLast bool)) error {
	parallel.Each(s.plan.opts.Threads, len(s.active), func(_, i int) bool {
		a := s.active[i]
		if step(a) && a.err == nil {
			a.conclude(ctx, s.plan, s.job.Threads)
		}
		return true
	})
	for _, a := range s.active {
		if a.err != nil {
			return a.err
		}
		if a.chosen != nil && a.chosen.result == nil {
			s.open, s.openBytes = append(s.open, a.chosen), s.openBytes+a.chosen.solver.Bytes()
		}
	}
	s.active = slices.DeleteFunc(s.active, func(a *areaSearch) bool { return a.chosen != nil })
	if s.openBytes > s.job.Memory/2 {
		return s.improveOpen(ctx)
	}
	return nil
}

// improveOpen finishes the open choices, in their share of the time that is left.
func (s *eachSearch) improveOpen(ctx context.Context) error {
	open := s.open
	s.open, s.openBytes = nil, 0
	return s.plan.improve(ctx, open, s.rows, float64(len(open))/float64(len(open)+len(s.active)+len(s.waiting)))
}

// add scans those cells of some rows that the area's fence leaves.
func (a *areaSearch) add(band *grid.Costs, tested []*grid.Costs, rows image.Rectangle) {
	for cells := a.window.Intersect(rows); !cells.Empty() && a.err == nil; {
		if len(a.mask) == 0 {
			ahead := a.window
			ahead.Min.Y, ahead.Max.Y = cells.Min.Y, min(cells.Min.Y+maskRows, a.window.Max.Y)
			a.mask = a.fence.dropped(ahead)
		}
		part := cells
		part.Max.Y = min(cells.Max.Y, cells.Min.Y+len(a.mask))
		copyWindow(&a.piece, band, part.Sub(rows.Min))
		a.mask = a.mask.apply(&a.piece, part.Min.X)
		for i, layer := range tested {
			if i == len(a.tested) {
				a.tested = append(a.tested, new(grid.Costs))
			}
			copyWindow(a.tested[i], layer, part.Sub(rows.Min))
		}
		a.err = a.scanner.Add(&a.piece, a.tested...)
		cells.Min.Y = part.Max.Y
	}
}

func (a *areaSearch) conclude(ctx context.Context, plan *shapePlan, threads int) {
	found, err := a.scanner.Finish()
	a.scanner.Close()
	a.scanner, a.piece, a.tested, a.fence, a.err = nil, grid.Costs{}, nil, nil, err
	if err != nil {
		return
	}
	for i := range found.Best {
		found.Best[i].Col += int32(a.window.Min.X)
	}
	a.chosen, a.err = plan.choose(ctx, found, threads)
}

// finish concludes all areas. Unless the whole grid was read, nothing is known of those that no row has reached.
func (s *eachSearch) finish(ctx context.Context, isRead bool) (results []*Result, err error) {
	unreached := scan.Outcome{}
	if !isRead {
		unreached.Stopped, s.rows = deadline.Stop(ctx), max(s.rows, s.plan.opts.Rows)
	}
	s.waiting = nil
	if err := s.advance(ctx, func(*areaSearch) bool { return true }); err != nil {
		return nil, err
	}
	if err := s.improveOpen(ctx); err != nil {
		return nil, err
	}
	for i, a := range s.all {
		if a.chosen == nil {
			a.chosen, err = s.plan.choose(ctx, &unreached, 1)
		}
		if err != nil {
			return nil, err
		}
		result := a.chosen.result
		result.Rows, result.Cols, result.Feature, result.Properties = s.rows, s.cols, &i, a.Properties
		result.ID = a.ID
		s.plan.describe(result)
		results = append(results, result)
	}
	return results, nil
}

func (s *eachSearch) close() {
	for _, a := range s.active {
		if a.scanner != nil {
			a.scanner.Close()
		}
	}
}
