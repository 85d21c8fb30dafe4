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
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
)

// searchEach returns a result for each area, from one pass over the rasters.
func (s *search) searchEach(ctx context.Context, areas []Area) ([]*Result, error) {
	each := &eachSearch{shapePlan: s.shapePlan, feed: s.newFeed(ctx, 0), cutters: make([]cutter, s.opts.Threads)}
	defer each.close()
	if err := each.start(areas, s.fences); err != nil {
		return nil, err
	}
	for {
		piece, err := each.feed.next(ctx, maskRows)
		if err == io.EOF || ctx.Err() != nil {
			return each.finish(ctx, err == io.EOF)
		}
		if err == nil {
			err = each.add(ctx, piece)
		}
		if err != nil {
			return nil, err
		}
	}
}

// An eachSearch hands the rows of a grid to the areas that they pass through.
type eachSearch struct {
	*shapePlan
	feed    *feed
	job     scan.Job
	rows    int      // read so far
	cutters []cutter // one for each thread
	// all is in the order of the areas, and waiting in that of their first rows.
	all, waiting, active []*areaSearch
	// open has the choices that may yet improve, and openBytes is their memory.
	open      []*choice
	openBytes int64
}

// An areaSearch is the scan of one area's bounding box, which is the window of its mask.
type areaSearch struct {
	Area
	maskReader
	scanner *scan.Scanner
	chosen  *choice
	err     error
}

func (s *eachSearch) start(areas []Area, fences []*fence) error {
	for i, area := range areas {
		region, err := newRegion(s.opts.Georef, area)
		if err != nil {
			return fmt.Errorf("feature %d: %w", i, err)
		}
		a := &areaSearch{Area: area}
		a.fence, a.window = s.fenceInside(region), region.bounds(s.opts.Cols)
		s.all = append(s.all, a)
		if !a.window.Empty() {
			s.waiting = append(s.waiting, a)
		}
	}
	smallsort.Stable(s.waiting, func(a, b *areaSearch) int { return a.window.Min.Y - b.window.Min.Y })
	job, err := s.scanJob()
	s.job = admitting(job, fences...)
	s.job.Conditions = s.feed.conditions
	if len(s.waiting) >= s.job.Threads {
		s.job.Threads = 1 // the areas go side by side instead
	}
	return err
}

func (s *eachSearch) add(ctx context.Context, piece *grid.Costs) error {
	rows := image.Rect(0, s.rows, piece.Cols, s.rows+piece.Rows)
	s.rows = rows.Max.Y
	for len(s.waiting) > 0 && s.waiting[0].window.Min.Y < s.rows {
		a := s.waiting[0]
		job := admitting(s.job, a.fence)
		job.Origin, job.MostRows = a.window.Min, a.window.Dy()
		if a.window.Min.X > 0 || a.window.Max.X < job.Period { // the area doesn't go round the world
			job.Period = 0
		}
		a.scanner = scan.New(ctx, job)
		s.waiting, s.active = s.waiting[1:], append(s.active, a)
	}
	if err := s.checkMemory(); err != nil {
		return err
	}
	if s.opts.Progress != nil {
		s.opts.Progress(Progress{Rows: s.rows})
	}
	return s.advance(ctx, func(a *areaSearch, thread int) (isLast bool) {
		a.err = s.cutters[thread].feed(a, piece, s.feed.tested, rows)
		return a.window.Max.Y <= rows.Max.Y
	})
}

// A cutter cuts the cells of an area out of some rows. It keeps its buffers from one area to the next.
type cutter struct {
	sieve  sieve.Sieve
	scored grid.Costs
	tested []*grid.Costs
}

// feed gives an area's scanner the cells that its fence leaves, from some rows of the rasters.
func (c *cutter) feed(a *areaSearch, scored *grid.Costs, tested []*grid.Costs, rows image.Rectangle) error {
	cells := a.window.Intersect(rows)
	tiles.CopyWindow(&c.scored, scored, cells.Sub(rows.Min))
	for i, layer := range tested {
		if i == len(c.tested) {
			c.tested = append(c.tested, new(grid.Costs))
		}
		tiles.CopyWindow(c.tested[i], layer, cells.Sub(rows.Min))
	}
	c.sieve.Reset(cells.Dx() * cells.Dy())
	a.dropRows(&c.sieve, cells.Min.Y, cells.Dy())
	return a.scanner.Add(c.sieve.Sift(&c.scored), c.tested...)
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
func (s *eachSearch) advance(ctx context.Context, step func(a *areaSearch, thread int) (isLast bool)) error {
	parallel.Each(s.opts.Threads, len(s.active), func(thread, i int) bool {
		a := s.active[i]
		if step(a, thread) && a.err == nil {
			a.chosen, a.err = s.conclude(ctx, a)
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

// conclude ends an area's scan, lets go of its memory, and makes a first choice among its sites.
func (s *eachSearch) conclude(ctx context.Context, a *areaSearch) (*choice, error) {
	found, err := a.scanner.Finish()
	a.scanner.Close()
	a.scanner, a.maskReader = nil, maskReader{}
	if err != nil {
		return nil, err
	}
	return s.choose(ctx, found, s.job.Threads)
}

// improveOpen finishes the open choices, in their share of the time that is left.
func (s *eachSearch) improveOpen(ctx context.Context) error {
	open := s.open
	s.open, s.openBytes = nil, 0
	return s.improve(ctx, open, s.rows, float64(len(open))/float64(len(open)+len(s.active)+len(s.waiting)))
}

// finish concludes all areas. Unless the whole grid was read, nothing is known of those that no row has reached.
func (s *eachSearch) finish(ctx context.Context, isRead bool) (results []*Result, err error) {
	unreached := scan.Outcome{}
	if !isRead {
		unreached.Stopped, s.rows = deadline.Stop(ctx), max(s.rows, s.opts.Rows)
	}
	s.waiting = nil
	if err := s.advance(ctx, func(*areaSearch, int) bool { return true }); err != nil {
		return nil, err
	}
	if err := s.improveOpen(ctx); err != nil {
		return nil, err
	}
	for i, a := range s.all {
		if a.chosen == nil {
			a.chosen, err = s.choose(ctx, &unreached, 1)
		}
		if err != nil {
			return nil, err
		}
		result := a.chosen.result
		result.Rows, result.Cols = s.rows, s.opts.Cols
		result.Feature, result.ID, result.Properties = &i, a.ID, a.Properties
		s.describe(result)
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
