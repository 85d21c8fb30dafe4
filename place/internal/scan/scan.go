// Package scan finds the cheapest sites of some shapes on a streamed grid of costs.
//
// The rows are gathered into bands, and each band is cut into tiles that the threads share (pass.go).
// A worker rules out most sites of a tile by bounds, and works out the cost of the few that are left.
// There are two kinds. One is for sums with whole amounts, which it adds with no rounding (sums.go).
// The other takes any score and any weights (blocks.go).
// Sites have a total order, so the result doesn't depend on which thread finds what when.
package scan

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
)

const (
	// maxSide is the most rows, and the most columns, of a grid.
	maxSide = 1 << 30
	// beyond is a row or a column past those of all anchors.
	beyond = math.MaxInt32
)

// A Score says what is measured of the cells below a shape.
type Score int

// The scores.
const (
	Sum Score = iota
	Mean
	Min
	Max
	Range
	Std
)

// A Job says what to look for.
type Job struct {
	Shapes []*Shape
	// Zones, if set, takes the place of Shapes.
	Zones *Zones
	// Shares says that the weights are those of outlines, even where they happen to be whole.
	Shares   bool
	Score    Score
	Maximize bool
	Quota    Quota
	// FirstRow is the number of the first row that is added.
	FirstRow int
	// Anchors, if set, holds the first row of the anchors to try, and the row after their last.
	Anchors *[2]int

	Threads  int
	Memory   int64
	Surface  func(*grid.Costs) error // if set, takes the best cost at every anchor on the grid
	Progress func(rows int)

	tileCells int // tests make tiles small
}

// Zones give shapes that change with the row of the anchor. A site's Shape indexes the list of its own zone.
type Zones struct {
	// At returns the shapes for the anchors from a row up to but not including end, on a grid of some columns.
	At func(row, cols int) (shapes []*Shape, end int, err error)
	// Reach lies around every shape and the anchor.
	Reach image.Rectangle
}

func (j *Job) sumsExactly() bool { return j.Score == Sum && !j.Shares }

// An Outcome is what a scan found.
type Outcome struct {
	Rows, Cols int
	Whole      bool   // the costs are whole numbers, as the cells of every band were
	Best       []Site // in order
	// Thinned is set if Quota.Room ran out. Then only the first Room of Best are the best
	// of the grid, and the others are the best of their blocks or lie on a lattice.
	Thinned bool
	// Extreme is the least cell, or when maximizing the greatest. It is infinite where there is no data.
	Extreme float64
}

// A Scanner takes the rows of a grid, and makes a pass over those of each zone.
type Scanner struct {
	Job
	ctx  context.Context
	fail context.CancelCauseFunc
	best *topK

	rows, cols int
	whole      bool
	from, to   int   // the anchors that are left
	pass       *pass // of the zone with from, once a row has come
	// recent holds the rows that the next zone needs too.
	recent []numberedBand
}

type numberedBand struct {
	top int
	*grid.Costs
}

// New returns a Scanner, which the caller closes.
func New(ctx context.Context, job Job) *Scanner {
	s := &Scanner{Job: job, best: newTopK(job.Quota), rows: job.FirstRow, whole: true, from: -beyond, to: beyond}
	s.ctx, s.fail = deadline.WithCause(ctx)
	if job.Anchors != nil {
		s.from, s.to = job.Anchors[0], job.Anchors[1]
	}
	if job.Zones == nil {
		s.Zones = &Zones{At: func(int, int) ([]*Shape, int, error) { return job.Shapes, beyond, nil }}
	}
	return s
}

// Scan reads the source as far as the job's anchors reach.
func Scan(ctx context.Context, source grid.CostSource, job Job) (*Outcome, error) {
	s := New(ctx, job)
	defer s.Close()
	for s.from < s.to {
		costs, err := source.NextBand()
		if err == io.EOF {
			break
		}
		if err == nil {
			err = s.Add(costs)
		}
		if err != nil {
			return nil, err
		}
	}
	return s.Finish()
}

// Close ends the threads.
func (s *Scanner) Close() {
	s.fail(nil)
	if s.pass != nil {
		s.pass.close()
		s.pass = nil
	}
}

// Add takes the next rows of the grid.
func (s *Scanner) Add(costs *grid.Costs) error {
	if err := s.check(costs); err != nil || costs.Rows == 0 || costs.Cols == 0 {
		return cmp.Or(err, context.Cause(s.ctx))
	}
	s.recent = append(s.recent, numberedBand{s.rows, costs})
	s.rows, s.cols = s.rows+costs.Rows, costs.Cols
	s.whole = s.whole && costs.Float32 == nil && costs.Float64 == nil
	if err := s.advance(false); err != nil {
		return err
	}
	s.keepRecent()
	return nil
}

func (s *Scanner) check(costs *grid.Costs) error {
	if err := costs.Validate(); err != nil {
		return err
	}
	switch {
	case s.rows+costs.Rows > maxSide || costs.Cols > maxSide:
		return fmt.Errorf("the grid passes the limit of %d cells a side", maxSide)
	case s.cols > 0 && costs.Rows > 0 && costs.Cols != s.cols:
		return fmt.Errorf("a band of %d columns follows one of %d", costs.Cols, s.cols)
	}
	return nil
}

// advance hands the recent rows to one pass after another, until one needs more, or with last set to the end.
func (s *Scanner) advance(last bool) error {
	for s.from < s.to && s.ctx.Err() == nil {
		if s.pass == nil {
			if last && s.from+s.Zones.Reach.Min.Y >= s.rows {
				break
			}
			shapes, end, err := s.Zones.At(max(s.from, s.FirstRow-s.Zones.Reach.Max.Y, 0), s.cols)
			if err != nil {
				return err
			}
			s.pass = newPass(s, shapes, s.from, min(end, s.to))
		}
		for _, band := range s.recent {
			if err := s.pass.add(band); err != nil {
				return err
			}
		}
		if !last && s.rows < s.pass.endRow() {
			break
		}
		s.pass.finish()
		s.from, s.pass = s.pass.to, nil
	}
	return context.Cause(s.ctx)
}

// keepRecent drops the rows that no later zone needs, and copies those of the newest band, which are only lent.
func (s *Scanner) keepRecent() {
	first := math.MaxInt
	if s.pass != nil && s.pass.to < s.to {
		first = s.pass.to + s.Zones.Reach.Min.Y
	}
	s.recent = slices.DeleteFunc(s.recent, func(band numberedBand) bool { return band.top+band.Rows <= first })
	if len(s.recent) == 0 {
		return
	}
	newest := &s.recent[len(s.recent)-1]
	skipped := max(first-newest.top, 0)
	start := skipped * s.cols
	*newest = numberedBand{newest.top + skipped, &grid.Costs{
		Rows: newest.Rows - skipped, Cols: s.cols,
		Int32: slices.Clone(tail(newest.Int32, start)), Int64: slices.Clone(tail(newest.Int64, start)),
		Float32: slices.Clone(tail(newest.Float32, start)), Float64: slices.Clone(tail(newest.Float64, start)),
	}}
}

// Finish returns what was found in the rows that were added.
func (s *Scanner) Finish() (*Outcome, error) {
	if s.cols > 0 {
		if err := s.advance(true); err != nil {
			return nil, err
		}
	}
	keepsWhole := s.sumsExactly() || s.Score == Min || s.Score == Max || s.Score == Range
	out := &Outcome{Rows: s.rows, Cols: s.cols, Whole: s.whole && keepsWhole}
	out.Extreme = s.best.leastCell
	if s.Maximize {
		out.Extreme = -out.Extreme
	}
	out.Best, out.Thinned = s.best.result(out.Whole)
	return out, context.Cause(s.ctx)
}
