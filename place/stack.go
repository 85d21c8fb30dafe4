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
		heights.kept = make([]grid.Costs, maxSlopes)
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

// hold makes some bands hold the rows from top up to end of the rasters with some names. The rows of one call
// may overlap those of the call before, and start no higher.
func (s *stack) hold(ctx context.Context, names []rasterName, bands []tiles.Band, top, end, cols int) error {
	for i := range bands {
		bands[i].Follow(bands[i], max(bands[i].Bottom()-top, 0))
		bands[i].Top = top
	}
	for len(bands) > 0 && bands[0].Bottom() < end {
		err := s.read(ctx, bands[0].Bottom(), end-bands[0].Bottom())
		if err == io.EOF || err == nil && s.rasters[0].piece.Cols < cols {
			err = fmt.Errorf("%s has become smaller since it was first read", s.rasters[0].label)
		}
		if err != nil {
			return err
		}
		for i, name := range names {
			bands[i].Append(s.named[name].piece)
		}
	}
	return nil
}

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
		tiles.CopyWindow(&r.kept[(r.top+i)%len(r.kept)], &r.band, image.Rect(0, i, r.band.Cols, i+1))
	}
	r.top, r.band.Rows = r.top+r.band.Rows, 0
	band, err := nextRows(r.source)
	if err != nil {
		r.ended = err == io.EOF
		return err
	}
	if r.band.Cols > 0 && band.Cols != r.band.Cols {
		return fmt.Errorf("a band of %d columns follows one of %d", band.Cols, r.band.Cols)
	}
	r.band = *band
	return nil
}

var errReadOnce = errors.New("a raster can't be read a second time")

// allRows is no limit on the rows of a piece.
const allRows = math.MaxInt
