package blocks

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A lot is the sites of one shape in one zone of a tile.
type lot struct {
	*stencil
	shape     *tiles.Shape
	index     int32 // of the shape in its zone
	positions image.Rectangle
	blocks    image.Rectangle // that hold the positions
	verdict   Verdict         // of the caller, on all the positions
	floor     float64
	bounds    plane // of those blocks
}

// listLots sets the lots of the tile, and the frame that suits their shapes. It reports whether there is a lot.
func (w *Worker) listLots() bool {
	w.lots = w.lots[:0]
	for _, zone := range w.Zones {
		if !zone.Anchors.Overlaps(w.Anchors) {
			continue
		}
		shapes, err := zone.Shapes()
		if err != nil {
			w.Fail(err)
		}
		for i, shape := range shapes {
			anchors := w.AnchorsOf(shape).Intersect(zone.Anchors)
			if verdict := w.verdictOn(shape, anchors, InDoubt); verdict != Nowhere {
				w.lots = slices.Grow(w.lots, 1)[:len(w.lots)+1] // with the plane of an earlier lot
				l := &w.lots[len(w.lots)-1]
				l.shape, l.index, l.verdict = shape, int32(i), verdict
				l.positions = anchors.Add(shape.Box.Min).Sub(w.Cells.Min)
			}
		}
	}
	if len(w.lots) == 0 {
		return false
	}
	w.setFrame()
	for i := range w.lots {
		l := &w.lots[i]
		l.stencil = w.stencilOf(l.shape)
		l.blocks = image.Rectangle{l.positions.Min.Div(w.frame.side), w.frame.blocksIn(l.positions.Max)}
		l.blocks.Min.X &^= 1 // two small blocks share a patch
	}
	return true
}

// setFrame drops the stencils if they don't fit the new frame, or if most are for zones that have gone by.
func (w *Worker) setFrame() {
	const spareRuns = 1 << 14
	side, runs, lightest, heaviest := math.MaxInt, 0, math.Inf(1), 0.0
	for i := range w.lots {
		shape := w.lots[i].shape
		side, runs = min(side, w.blockSide(shape)), runs+len(shape.Runs)
		lightest, heaviest = min(lightest, shape.Weight), max(heaviest, shape.Weight)
	}
	if w.Size != w.tileSize || side != w.frame.side || w.stencilRuns > 2*runs+spareRuns {
		w.tileSize, w.frame = w.Size, newFrame(w.Size, side)
		w.stencils, w.stencilRuns = map[*tiles.Shape]*stencil{}, 0
	}
	w.frame.lightest, w.frame.heaviest = lightest, heaviest
}

// blockSide returns the side of the blocks for a shape. Larger blocks are fewer, and bound less tightly.
func (w *Worker) blockSide(shape *tiles.Shape) int {
	const blocksAcross = 4 // the quickest on hilly ground
	across := int(math.Sqrt(float64(shape.Cells)))
	if _, adds := w.ranking.scorer.(*totals); !adds { // the others bound by a core, and a thin shape has little core
		across = shape.Cells / max(shape.Box.Dx(), shape.Box.Dy())
	}
	side := patchRows
	for 2*side*blocksAcross <= across {
		side *= 2
	}
	return side
}

func (w *Worker) stencilOf(shape *tiles.Shape) *stencil {
	s := w.stencils[shape]
	if s == nil {
		s = &stencil{Shape: shape, frame: &w.frame}
		for _, run := range shape.Runs {
			s.greatestWeight = max(s.greatestWeight, run.Weight)
		}
		w.stencils[shape] = s
		w.stencilRuns += len(shape.Runs)
	}
	return s
}

// keepLots drops the lots for which keep returns false, but not their planes. It reports whether a lot is left.
func (w *Worker) keepLots(keep func(*lot) bool) bool {
	kept := 0
	for i := range w.lots {
		if !w.Stopped() && keep(&w.lots[i]) {
			w.lots[kept], w.lots[i] = w.lots[i], w.lots[kept]
			kept++
		}
	}
	w.lots = w.lots[:kept]
	return kept > 0
}
