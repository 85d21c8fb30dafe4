package place

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A stack reads some rasters of one size in step.
type stack struct {
	// rasters starts with the grid, or with the first raster that is measured. A slope comes after its heights.
	rasters []*raster
	named   map[rasterName]*raster // all but the masks
}

// A raster gives out the rows of a source from top to bottom. It passes over rows that aren't asked for,
// and can go back a few.
type raster struct {
	label  string // in messages
	source grid.CostSource
	band   grid.Costs // the source's latest
	top    int        // the first row of band
	// kept holds copies of the rows just above band, each at its number modulo the length.
	kept              []grid.Costs
	cannotSkip, ended bool
	// piece holds the rows that the stack has read last.
	piece grid.Costs
}

func newStack() *stack { return &stack{named: map[rasterName]*raster{}} }

func (s *stack) add(label string, source grid.CostSource) *raster {
	s.rasters = append(s.rasters, &raster{label: label, source: source})
	return s.rasters[len(s.rasters)-1]
}

// open returns the raster of a name, which it adds to a stack along with those that it is made from.
func (s *search) open(ctx context.Context, in *stack, name rasterName) *raster {
	if in.named[name] != nil {
		return in.named[name]
	}
	layer := s.layers[name.layer]
	label, source := "the layer "+name.layer, layer.Raster
	if name.layer == gridName {
		label = "the grid"
	}
	if name.slopes > 0 {
		heights, unit := s.open(ctx, in, rasterName{name.layer, name.slopes - 1}), 1.0
		heights.keep(maxSlopes)
		if name.slopes == 1 {
			unit = cmp.Or(layer.HeightUnit, 1)
		}
		source = &slopeSource{
			ctx: ctx, heights: heights, unit: unit, ground: s.ground, workers: make([]slopeWorker, s.opts.Threads),
		}
	}
	in.named[name] = in.add(label, source)
	return in.named[name]
}

// read sets the piece of every raster to the same rows: from one row on, as many as are at hand, up to a limit.
func (s *stack) read(ctx context.Context, row, maxRows int) error {
	// A slope reads its heights a row ahead, so it goes first.
	for _, r := range slices.Backward(s.rasters) {
		var err error
		r.piece, err = r.rowsFrom(ctx, row)
		if err != nil && err != io.EOF {
			return err
		}
		maxRows = min(maxRows, r.piece.Rows)
	}
	first := s.rasters[0].piece
	for _, r := range s.rasters {
		switch {
		case r.piece.Rows == 0 && first.Rows > 0:
			return fmt.Errorf("%s has only %d rows, and the grid has more", r.label, r.top)
		case r.piece.Rows > 0 && first.Rows == 0:
			return fmt.Errorf("%s has more rows than the %d of the grid", r.label, s.rasters[0].top)
		case r.piece.Cols != first.Cols:
			return fmt.Errorf("%s has %d columns, and the grid has %d", r.label, r.piece.Cols, first.Cols)
		}
		r.piece = tiles.RowsOf(&r.piece, 0, maxRows)
	}
	if maxRows == 0 {
		return io.EOF
	}
	return nil
}

// crop returns a window of some of the rasters. Its columns count modulo a period, unless that is 0.
func (s *stack) crop(
	ctx context.Context, names []rasterName, window image.Rectangle, period int,
) ([]*grid.Costs, error) {
	pieces := make([]bandList, len(names))
	for row := window.Min.Y; row < window.Max.Y && len(names) > 0; row += s.rasters[0].piece.Rows {
		err := s.read(ctx, row, window.Max.Y-row)
		if err == io.EOF || err == nil && s.rasters[0].piece.Cols < cmp.Or(period, window.Max.X) {
			err = fmt.Errorf("%s has become smaller since it was first read", s.rasters[0].label)
		}
		if err != nil {
			return nil, err
		}
		for i, name := range names {
			pieces[i].add(&s.named[name].piece, window.Min.X, window.Max.X, period)
		}
	}
	crops := make([]*grid.Costs, len(pieces))
	for i := range pieces {
		crops[i], _ = grid.Collect(&pieces[i]) // the pieces are valid, and of one width
	}
	return crops, nil
}

// keep lets the raster go back so many rows above the last that it has read. It comes before the first row.
func (r *raster) keep(rows int) { r.kept = make([]grid.Costs, max(rows, len(r.kept))) }

// rowsFrom returns one row or more, which are valid until a later row is asked for.
func (r *raster) rowsFrom(ctx context.Context, row int) (grid.Costs, error) {
	if row < r.top {
		return r.kept[row%len(r.kept)], nil
	}
	r.skipTowards(row)
	for row >= r.top+r.band.Rows {
		if r.ended {
			return grid.Costs{}, io.EOF
		}
		if ctx.Err() != nil {
			return grid.Costs{}, context.Cause(ctx)
		}
		if err := r.nextBand(); err != nil {
			return grid.Costs{}, err
		}
	}
	return tiles.RowsOf(&r.band, row-r.top, r.band.Rows), nil
}

// skipTowards spares the reading of the rows above one, where they are many and the source allows it.
func (r *raster) skipTowards(row int) {
	const worthSkipping = 64 // rows, since a skip may decode a row of tiles again
	end := r.top + r.band.Rows
	if r.cannotSkip || r.ended || row <= end || end > 0 && (row < end+worthSkipping || !rewind(r.source)) {
		return
	}
	r.top, r.band.Rows = row, 0
	if !skipTo(r.source, row) {
		r.top, r.cannotSkip = 0, true
	}
}

func (r *raster) nextBand() error {
	for i := max(r.band.Rows-len(r.kept), 0); i < r.band.Rows; i++ {
		copyWindow(&r.kept[(r.top+i)%len(r.kept)], &r.band, image.Rect(0, i, r.band.Cols, i+1))
	}
	r.top, r.band.Rows = r.top+r.band.Rows, 0
	band, err := r.source.NextBand()
	if err != nil {
		r.ended = err == io.EOF
		return err
	}
	if err := band.Validate(); err != nil || band.Rows == 0 || band.Cols == 0 {
		return err
	}
	if r.band.Cols > 0 && band.Cols != r.band.Cols {
		return fmt.Errorf("a band of %d columns follows one of %d", band.Cols, r.band.Cols)
	}
	r.band = *band
	return nil
}

var errReadOnce = errors.New("a raster can't be read a second time")

// rewind takes a source back to its first row, and reports whether it could.
func rewind(source grid.CostSource) bool {
	rewinder, ok := source.(interface{ Rewind() bool })
	return ok && rewinder.Rewind()
}

// skipTo makes row the first of a source's next band, and reports whether it could.
func skipTo(source grid.CostSource, row int) bool {
	skipper, ok := source.(interface{ SkipTo(row int) bool })
	return ok && skipper.SkipTo(row)
}

// A bandList is a source over copies of some bands.
type bandList struct {
	bands []*grid.Costs
	next  int
}

// add appends the columns of a band from left up to but not including right, modulo a period unless that is 0.
func (l *bandList) add(band *grid.Costs, left, right, period int) {
	period = cmp.Or(period, band.Cols)
	l.bands = append(l.bands, &grid.Costs{
		Rows: band.Rows, Cols: right - left,
		Int32:   columnsOf(band.Int32, band.Cols, left, right, period),
		Int64:   columnsOf(band.Int64, band.Cols, left, right, period),
		Float32: columnsOf(band.Float32, band.Cols, left, right, period),
		Float64: columnsOf(band.Float64, band.Cols, left, right, period),
	})
}

func columnsOf[T any](cells []T, cols, left, right, period int) (taken []T) {
	for start := 0; start < len(cells); start += cols {
		for col := left; col < right; {
			from := (col%period + period) % period
			count := min(right-col, period-from)
			taken, col = append(taken, cells[start+from:][:count]...), col+count
		}
	}
	return taken
}

func (l *bandList) NextBand() (*grid.Costs, error) {
	if l.next == len(l.bands) {
		return nil, io.EOF
	}
	l.next++
	return l.bands[l.next-1], nil
}

// A heldSource keeps in memory what it reads of a source that can't be rewound, so that it can be.
type heldSource struct {
	bandList
	source        grid.CostSource
	bytes, memory int64
}

func (s *heldSource) Rewind() bool {
	s.next = 0
	return true
}

func (s *heldSource) NextBand() (*grid.Costs, error) {
	if s.next == len(s.bands) {
		band, err := s.source.NextBand()
		if err != nil {
			return nil, err
		}
		if err := band.Validate(); err != nil {
			return nil, err
		}
		s.bytes += 4*int64(len(band.Int32)+len(band.Float32)) + 8*int64(len(band.Int64)+len(band.Float64))
		const what = "a measured raster that can be read only once, unlike a file,"
		if err := memory.Check(what, float64(s.bytes), s.memory); err != nil {
			return nil, err
		}
		s.add(band, 0, band.Cols, 0)
	}
	return s.bandList.NextBand()
}

// allRows is no limit on the rows of a piece.
const allRows = math.MaxInt
