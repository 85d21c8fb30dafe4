package place

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
)

// A feed reads the rasters of a search for the scan. It settles every rule that a single cell can break, by dropping
// such cells from the raster that is scored. The scan tests the other conditions, on rasters of their own.
type feed struct {
	*stack
	scored *raster
	// A cell must pass all of keeps, and none of drops.
	keeps, drops []cellTest
	masks        []*maskReader
	sieve        sieve.Sieve
	watch        func(*grid.Costs) error

	conditions []scan.Condition
	tested     []*grid.Costs // the pieces that the conditions index
	row, cols  int           // the next row, and the width
	failure    error         // of the first reading, which next reports
}

type cellTest struct {
	*raster
	sieve.Test
}

// newFeed starts at a row of sources that have not been read.
func (s *search) newFeed(ctx context.Context, row int) *feed {
	f := &feed{stack: newStack(), watch: s.opts.Watch, row: row, cols: s.opts.Cols}
	for _, fence := range s.fences {
		if fence.dropped != nil {
			f.masks = append(f.masks, &maskReader{fence: fence, window: image.Rect(0, 0, f.cols, allRows)})
		}
	}
	s.open(ctx, f.stack, rasterName{layer: gridName})
	f.scored = s.open(ctx, f.stack, s.score.of)
	for _, m := range s.allMeasures() {
		if !m.isDistance() {
			s.open(ctx, f.stack, m.of)
		}
	}
	if slices.ContainsFunc(s.conditions, condition.limitsACell) {
		f.failure = f.read(ctx, row, 1) // for the types of the cells
	}
	for _, c := range s.conditions {
		if !c.isDistance() {
			f.addCondition(c)
		}
	}
	for _, r := range f.rasters {
		if r != f.scored && !slices.ContainsFunc(f.keeps, func(t cellTest) bool { return t.raster == r }) {
			f.keeps = append(f.keeps, cellTest{r, sieve.HasData()})
		}
	}
	for _, layer := range s.opts.Exclude {
		if layer.Raster != nil {
			f.drops = append(f.drops, cellTest{f.add("the mask "+layer.Name, layer.Raster), sieve.NoneOf(0)})
		}
	}
	return f
}

func (f *feed) addCondition(c condition) {
	r := f.named[c.of]
	if c.limitsACell() && r.piece.Float32 != nil {
		c = c.inFloat32()
	}
	if test := c.cellTest(); test != nil {
		f.keeps = append(f.keeps, cellTest{r, test})
		return
	}
	if !slices.Contains(f.tested, &r.piece) {
		f.tested = append(f.tested, &r.piece)
	}
	f.conditions = append(f.conditions, scan.Condition{
		Layer: slices.Index(f.tested, &r.piece), Score: scan.Score(c.statistic), Least: c.Least, Most: c.Most,
	})
}

// next returns up to so many rows of the scored raster, and sets tested to the same rows.
// All are valid until the next call.
func (f *feed) next(ctx context.Context, maxRows int) (*grid.Costs, error) {
	const siftedCells = 1 << 17 // which stay in the cache from one test to the next
	if f.failure != nil {
		return nil, f.failure
	}
	sifts := len(f.keeps)+len(f.drops)+len(f.masks) > 0
	if sifts {
		maxRows = min(maxRows, siftedCells/max(f.cols, 1)+1)
	}
	if err := f.read(ctx, f.row, maxRows); err != nil {
		return nil, err
	}
	piece := &f.scored.piece
	if piece.Cols != f.cols {
		return nil, fmt.Errorf("the grid has %d columns, and Options.Cols says %d", piece.Cols, f.cols)
	}
	if sifts {
		piece = f.sift(piece)
	}
	f.row += piece.Rows
	if f.watch != nil {
		return piece, f.watch(piece)
	}
	return piece, nil
}

func (f *feed) sift(piece *grid.Costs) *grid.Costs {
	f.sieve.Reset(piece.Rows * piece.Cols)
	for _, t := range f.keeps {
		f.sieve.Keep(&t.piece, t.Test)
	}
	for _, t := range f.drops {
		f.sieve.Drop(&t.piece, t.Test)
	}
	for _, mask := range f.masks {
		mask.dropRows(&f.sieve, f.row, piece.Rows)
	}
	return f.sieve.Sift(piece)
}

// Scored returns the raster that Find would score, from a row on, without data in the cells that no placement
// may cover. The options need no footprint.
func Scored(ctx context.Context, costs grid.CostSource, opts Options, firstRow int) (grid.CostSource, error) {
	if len(opts.Stamps)+len(opts.Footprints) == 0 {
		opts.Footprints = []Footprint{{kind: kindRect, height: 1, width: 1}}
	}
	s, err := newSearch(ctx, costs, opts)
	if err != nil {
		return nil, err
	}
	return &feedSource{ctx, s.newFeed(ctx, max(firstRow, 0))}, nil
}

type feedSource struct {
	ctx  context.Context
	feed *feed
}

func (s *feedSource) NextBand() (*grid.Costs, error) { return s.feed.next(s.ctx, allRows) }

// SkipTo makes row the first of the next band, unless that row has gone by.
func (s *feedSource) SkipTo(row int) bool {
	s.feed.row = max(s.feed.row, row)
	return s.feed.row == row
}
