package scan

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// The search for any score works in three steps, of which the first two only spare work:
//
//  1. The tile is pooled into blocks (pooled.go), which bound the sites of a whole block of anchors.
//  2. Where that doesn't rule them out, tables estimate each site to within a known error.
//  3. A site that may still pass the cutoff is worked out from its own cells, in one fixed order.
//
// So a site's cost depends on nothing but those cells: not on the tile, the thread or the CPU.

// A scorer is one score, for the tile that its worker has. It counts a site's position by the top left
// corner of its shape's box within the tile, and negates costs when maximizing.
type scorer interface {
	// reset drops the tables, which are then made for the tile and the cutoff of their first use.
	reset()
	// floor returns a cost that no site of a shape beats.
	floor(shape int) float64
	// bound does so for each block of positions. It gives NaN or +Inf where no site lies on data.
	bound(shape int, blocks image.Point, bounds *plane)
	// estimate brackets the costs of the sites in the patch at a position.
	estimate(shape int, at image.Point, costs *estimates)
	// cost returns the cost of the site at an anchor, unless a cell has no data.
	cost(shape *Shape, row, col int) (exact.Sum, bool)
}

// estimates hold a patch of sites, row by row. Least is NaN or +Inf where a site doesn't lie on data.
type estimates struct {
	least, most [patchSites]float64
	// exact says that least is the cost itself. Otherwise most is set only for the surface.
	exact bool
}

// A blockWorker is the worker for any score.
type blockWorker struct {
	collector
	pooled
	scorer scorer
	// unbounded is set where the tile's numbers are too large for bounds, so that every site is worked out.
	unbounded bool

	positions []image.Rectangle // of each shape's sites
	floors    []float64
	bounds    []plane
	estimates estimates
}

// A shapeBlock is the sites of one shape in a block of positions that is a patch wide at least.
type shapeBlock struct {
	bound float64
	shape int
	at    image.Point
}

func newBlockWorker(p *pass) *blockWorker {
	n := len(p.shapes)
	w := &blockWorker{collector: collector{pass: p}, pooled: newPooled(p.layout)}
	w.positions, w.floors, w.bounds = make([]image.Rectangle, n), make([]float64, n), make([]plane, n)
	switch p.Score {
	case Sum, Mean:
		w.scorer = newTotals(w)
	case Std:
		w.scorer = newDeviations(w)
	default:
		w.scorer = newExtremes(w)
	}
	return w
}

func (w *blockWorker) scan(t tile) {
	const largest = 1e140 // so that no sum of squares overflows
	w.tile = t
	w.offer()
	if len(w.shapes) == 0 || !w.pool(t) {
		return
	}
	w.best.noteCell(w.low)
	size := max(-w.low, w.high)
	w.unbounded = size > largest || t.whole && size >= 1<<52
	w.scorer.reset()
	if !w.boundShapes() {
		return
	}
	seeds, before := w.bestBlocks(), w.cutoff.Cost.Near
	for _, block := range seeds {
		w.search(block)
	}
	if math.IsInf(before, 1) { // the tables can now leave out what is far too dear
		w.scorer.reset()
	}
	w.eachBlock(w.cutoffCost, func(block shapeBlock) {
		if !slices.Contains(seeds, block) {
			w.search(block)
		}
	})
	w.offer()
}

// cutoffCost returns the greatest cost that can still be of use. It is finite, unlike the bound of no site.
func (w *blockWorker) cutoffCost() float64 {
	if w.Surface != nil {
		return math.MaxFloat64
	}
	return min(w.cutoff.Cost.Near, math.MaxFloat64)
}

// mayPass reports whether a site at or after a position could be of use at some cost.
func (w *blockWorker) mayPass(shape int, at image.Point, cost float64) bool {
	limit := w.cutoffCost()
	if cost != limit || w.Surface != nil {
		return cost <= limit
	}
	return w.siteAt(shape, at, exact.Sum{Near: cost}).before(w.cutoff)
}

func (w *blockWorker) siteAt(shape int, at image.Point, cost exact.Sum) Site {
	anchor := at.Add(w.cells.Min).Sub(w.shapes[shape].Box.Min)
	return Site{Cost: cost, Row: int32(anchor.Y), Col: int32(anchor.X), Shape: int32(shape)}
}

// boundShapes finds where each shape may lie, and bounds its blocks. It reports whether any shape is left.
func (w *blockWorker) boundShapes() (isLeft bool) {
	for i, shape := range w.shapes {
		anchors := anchorsInside(w.cells, shape.Box).Intersect(w.anchors)
		w.positions[i] = anchors.Add(shape.Box.Min).Sub(w.cells.Min)
		w.floors[i] = math.Inf(-1)
		if !anchors.Empty() && !w.unbounded {
			w.floors[i] = w.scorer.floor(i)
		}
		if anchors.Empty() || !w.mayPass(i, w.positions[i].Min, w.floors[i]) {
			w.positions[i] = image.Rectangle{}
			continue
		}
		isLeft = true
		blocks := w.blocksIn(w.positions[i].Max)
		w.bounds[i].resize(blocks)
		if w.unbounded {
			w.bounds[i].fill(math.Inf(-1))
		} else {
			w.scorer.bound(i, blocks, &w.bounds[i])
		}
	}
	return isLeft
}

// eachBlock visits the blocks whose bound is within a limit, a row of them at a time for the cache's sake.
func (w *blockWorker) eachBlock(limit func() float64, visit func(shapeBlock)) {
	for y := 0; y*w.side < w.cells.Dy() && w.ctx.Err() == nil; y++ {
		for shape, positions := range w.positions {
			if y*w.side >= positions.Max.Y || (y+1)*w.side <= positions.Min.Y {
				continue
			}
			bounds, most := w.bounds[shape].row(y)[:w.blocksIn(positions.Max).X], limit()
			for x := 0; x < len(bounds); x++ {
				bound := bounds[x]
				if !(bound <= most) {
					continue
				}
				if w.side < patchCols { // two blocks share a patch
					x |= 1
					if x < len(bounds) && bounds[x] < bound {
						bound = bounds[x]
					}
				}
				visit(shapeBlock{bound, shape, image.Pt(x*w.side&^(patchCols-1), y*w.side)})
				most = limit()
			}
		}
	}
}

// bestBlocks returns a few blocks with the least bounds. Searching those first lowers the cutoff for the rest.
func (w *blockWorker) bestBlocks() []shapeBlock {
	const seeds = 4
	if w.Surface != nil || w.unbounded {
		return nil
	}
	byBound := func(a, b shapeBlock) int { return cmp.Compare(a.bound, b.bound) }
	best := rank.TopK[shapeBlock]{Keep: seeds, Compare: byBound, Cutoff: shapeBlock{bound: w.cutoffCost()}}
	w.eachBlock(func() float64 { return math.Nextafter(best.Cutoff.bound, math.Inf(-1)) }, func(b shapeBlock) { best.Offer(b) })
	best.Trim()
	slices.SortFunc(best.Items, byBound)
	return best.Items
}

// search tries the sites of a block, a patch at a time.
func (w *blockWorker) search(block shapeBlock) {
	size := image.Pt(max(w.side, patchCols), w.side)
	sites := image.Rectangle{block.at, block.at.Add(size)}.Intersect(w.positions[block.shape])
	for y := sites.Min.Y &^ (patchRows - 1); y < sites.Max.Y; y += patchRows {
		for x := sites.Min.X &^ (patchCols - 1); x < sites.Max.X; x += patchCols {
			if at := image.Pt(x, y); w.mayPass(block.shape, at, max(block.bound, w.floors[block.shape])) {
				w.searchPatch(block.shape, at)
			}
		}
	}
}

func (w *blockWorker) searchPatch(shape int, corner image.Point) {
	e := &w.estimates
	if w.unbounded {
		*e = estimates{}
		for i := range e.least {
			e.least[i], e.most[i] = math.Inf(-1), math.Inf(1)
		}
	} else {
		w.scorer.estimate(shape, corner, e)
	}
	limit := w.cutoffCost()
	for i, least := range &e.least {
		if !(least <= limit) {
			continue
		}
		at := corner.Add(image.Pt(i%patchCols, i/patchCols))
		if at.In(w.positions[shape]) && w.mayPass(shape, at, max(least, w.floors[shape])) {
			w.try(shape, at, i)
		}
	}
}

// try keeps the site at place i of the patch if it passes the cutoff, and paints it on the surface.
func (w *blockWorker) try(shape int, at image.Point, i int) {
	const tolerance = 1e-9 // of an estimate that stands for a cost on the surface
	e := &w.estimates
	site := w.siteAt(shape, at, exact.Sum{Near: max(e.least[i], w.floors[shape])})
	middle := (e.least[i] + e.most[i]) / 2
	isNear := w.Surface != nil && !e.exact && !w.unbounded &&
		e.most[i]-e.least[i] <= tolerance*max(math.Abs(middle), math.Abs(w.sample))
	if isNear { // whatever the cutoff, which depends on the threads
		w.paint(int(site.Row), int(site.Col), middle)
		if !site.before(w.cutoff) {
			return
		}
	}
	if !e.exact {
		var onData bool
		site.Cost, onData = w.scorer.cost(w.shapes[shape], int(site.Row), int(site.Col))
		if !onData {
			return
		}
	}
	w.keep(site)
	if w.Surface != nil && !isNear {
		w.paint(int(site.Row), int(site.Col), site.Cost.Near)
	}
}

// cellsOf returns the values below a run of the site at an anchor.
func (w *blockWorker) cellsOf(run Run, row, col int) []float64 {
	return w.values[w.index(row+run.Row, col+run.From):][:run.To-run.From]
}
