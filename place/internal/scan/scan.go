package scan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/scan/blocks"
	"github.com/gridstamp/gridstamp/place/internal/scan/sums"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

const (
	// maxSide is the most rows, and the most columns, of a grid.
	maxSide = 1 << 30
	// beyond is a row or a column past those of all anchors.
	beyond = math.MaxInt32
	// grace is how long the workers may go on with the rows that were added, once the caller's context has ended.
	grace = time.Second
)

// A Scanner takes the rows of a grid.
type Scanner struct {
	layout
	caller    context.Context
	ctx       context.Context // of the workers: it ends with an error, or after the grace
	fail      func(error)     // ends ctx
	dropTimer func() bool
	list      *tiles.Shortlist

	rows   int
	whole  bool
	stacks []*stack // the last is being filled, and the others scanned
	depth  int      // how many stacks there may be
	isTop  bool     // the stack that is being filled is the first
	crew   *crew

	prefilter *sums.Prefilter // or nil
}

// errCutShort ends the workers' context after the grace.
type errCutShort struct{ error }

// New returns a Scanner, which the caller closes.
func New(ctx context.Context, job Job) *Scanner {
	job.Score = cmp.Or(job.Score, blocks.Sum)
	s := &Scanner{caller: ctx, list: tiles.NewShortlist(job.Quota), rows: job.Origin.Y, whole: true, isTop: true}
	s.layout = layout{Job: &job, reach: job.Reach(), area: cmp.Or(job.tileCells, tileCells), from: -beyond, to: beyond}
	if job.Anchors != nil {
		s.from, s.to = job.Anchors[0], job.Anchors[1]
	}
	s.ctx, s.fail = deadline.WithCause(context.WithoutCancel(ctx))
	s.dropTimer = context.AfterFunc(ctx, func() {
		time.AfterFunc(grace, func() { s.fail(errCutShort{context.Cause(ctx)}) })
	})
	return s
}

// Close ends the threads.
func (s *Scanner) Close() {
	s.dropTimer()
	s.fail(nil)
	if s.crew != nil {
		s.crew.close()
		s.crew = nil
	}
}

// endRow returns the row after the last that the anchors need.
func (s *Scanner) endRow() int { return s.to - 1 + s.reach.Max.Y }

func (s *Scanner) hasAllRows() bool { return s.from >= s.to || s.rows >= s.endRow() }

// Done reports whether the Scanner wants no more rows: it has all that the anchors need, or its context has ended.
func (s *Scanner) Done() bool { return s.hasAllRows() || s.caller.Err() != nil }

// Found reports whether a site has been kept so far. The workers may be some bands behind the rows that were added.
func (s *Scanner) Found() bool { return !s.list.IsEmpty() }

// Add takes the next rows of the grid, one or more, and the same cells of each layer. All are only lent.
func (s *Scanner) Add(costs *grid.Costs, layers ...*grid.Costs) error {
	if s.rows+costs.Rows > maxSide || costs.Cols > maxSide {
		return fmt.Errorf("the grid passes the limit of %d cells a side", maxSide)
	}
	if s.crew == nil {
		s.start(costs.Cols, len(layers))
	}
	top := s.rows
	s.rows, s.whole = top+costs.Rows, s.whole && tiles.IsWhole(costs)
	for end := min(s.rows, s.endRow()); s.filling().Bottom() < end && s.ctx.Err() == nil; {
		held := s.filling()
		if held.Rows == s.bandRows() {
			if s.caller.Err() != nil {
				s.rows = held.Bottom()
				break
			}
			s.dispatch(held, false)
			s.nextStack(held)
			continue
		}
		first, count := held.Bottom()-top, min(end-held.Bottom(), s.bandRows()-held.Rows)
		if s.stackBytes(held.Rows+count, len(layers))+s.tileBytes(held.Rows+count) > s.Memory {
			return option.Memory.Errorf("a stamp of %d rows on a grid of %d columns needs more than "+
				"the memory limit of %v", s.reach.Dy(), s.cols, memory.Size(s.Memory))
		}
		held.Append(tiles.RowsOf(costs, first, first+count))
		for i, layer := range layers {
			held.layers[i].Append(tiles.RowsOf(layer, first, first+count))
		}
	}
	return s.err()
}

// err returns what has made the scan fail. A surface is of no use in part, so there the context's end is a failure.
func (s *Scanner) err() error {
	if s.Surface != nil && s.caller.Err() != nil {
		return context.Cause(s.caller)
	}
	err := context.Cause(s.ctx)
	if _, isCutShort := err.(errCutShort); isCutShort {
		return nil
	}
	return err
}

// Finish returns what was found in the rows that were added.
func (s *Scanner) Finish() (*Outcome, error) {
	out := &Outcome{Rows: s.rows, Cols: s.cols, Whole: s.whole && s.Score.IsExact(s.Shares), Lattices: s.Quota.Lattices}
	if !s.hasAllRows() {
		out.Stopped = deadline.Stop(s.caller)
	}
	if s.crew != nil {
		s.dispatch(s.filling(), true)
		for _, done := range s.stacks {
			s.retire(done)
		}
	}
	if s.ctx.Err() != nil {
		out.Stopped = deadline.Stop(s.caller)
	}
	out.Best, out.Thinned, out.Unseen = s.list.Sites(out.Whole)
	return out, s.err()
}
