package blocks

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Question says how sites are ranked, and which sites count.
type Question struct {
	Score      Score
	Shares     bool    // the weights are those of outlines
	Sign       float64 // -1 when maximizing, else 1
	Conditions []Condition
	Admit      func(shape *tiles.Shape, anchors image.Rectangle) Verdict // may be nil
}

// A Worker scans one tile at a time, and keeps its buffers from one tile to the next.
type Worker struct {
	*tiles.Collector
	ranking *gauge
	gates   []*gate
	// leader is the gate that left nothing of the last tile, or nil. It goes before the ranking, since it likely
	// will again.
	leader *gate
	// gauges has the ranking's and the gates'. The one that last ruled out a patch is first, as it likely will again.
	gauges []*gauge
	admit  func(*tiles.Shape, image.Rectangle) Verdict

	lots        []lot
	tileSize    image.Point
	frame       frame
	stencils    map[*tiles.Shape]*stencil
	stencilRuns int // of the shapes of those stencils
}

// A block is the sites of one lot in a block of positions, or in two blocks if they share a patch.
type block struct {
	bound float64
	*lot
	at image.Point
}

// NewWorker returns a Worker.
func NewWorker(q Question, collector *tiles.Collector) *Worker {
	w := &Worker{Collector: collector, admit: q.Admit}
	w.ranking, w.gates = newGauge(q.Score, q.Shares, q.Sign), newGates(q.Conditions, q.Shares)
	w.gauges = []*gauge{w.ranking}
	for _, g := range w.gates {
		w.gauges = append(w.gauges, g.gauge)
	}
	return w
}

// Scan hands the collector the sites of its tile that meet the conditions and pass the cutoff.
func (w *Worker) Scan() {
	if !w.boundLots() {
		return
	}
	seeds, before := w.bestBlocks(), w.Cutoff.Cost.Near
	for _, seed := range seeds {
		w.search(seed)
	}
	if math.IsInf(before, 1) { // the tables can now leave out what is far too dear
		w.ranking.dropTables()
	}
	w.ranking.cutoff = w.cutoffCost()
	for i := 0; i < len(w.lots) && !w.Stopped(); i++ {
		w.ranking.refineBlocks(w.lots[i].stencil, w.lots[i].blocks, &w.lots[i].bounds)
	}
	w.eachBlock(w.cutoffCost, func(b block) {
		if !slices.ContainsFunc(seeds, func(seed block) bool { return seed.lot == b.lot && seed.at == b.at }) {
			w.search(b)
		}
	})
}

// boundLots lists the tile's lots and bounds their blocks. It reports whether a block is left to search.
// A gauge loads its cells only if the gauges before it leave a block.
func (w *Worker) boundLots() bool {
	g, leader, cutoff := w.ranking, w.leader, w.cutoffCost()
	if leader == nil && !g.load(w.Band, w.Cells) || !w.listLots() {
		return false
	}
	if leader != nil {
		if !w.open(leader) || !w.keepLots(leader.mayAdmit) {
			return false
		}
		w.leader = nil
		if !g.load(w.Band, w.Cells) {
			return false
		}
	}
	g.cutoff, g.bracketing = cutoff, w.Surface != nil
	g.prepare(&w.frame)
	if !w.keepLots(w.boundLot) {
		return false
	}
	for _, gate := range w.gates {
		if gate != leader && !w.open(gate) || !w.keepLots(func(l *lot) bool { return gate.narrow(l, cutoff) }) {
			w.leader = gate
			return false
		}
	}
	return true
}

// open has a gate take its layer of the tile, and reports whether that has data.
func (w *Worker) open(g *gate) bool {
	hasData := g.load(w.Layers[g.layer], w.Cells)
	if hasData {
		g.prepare(&w.frame)
	}
	return hasData
}

// boundLot bounds the costs in a lot's blocks, and reports whether some block may pass the cutoff.
func (w *Worker) boundLot(l *lot) bool {
	l.floor = w.ranking.floorOf(l.stencil)
	if !w.mayPass(l, l.positions.Min, l.floor) {
		return false
	}
	w.ranking.boundBlocks(l.stencil, l.blocks, &l.bounds)
	return l.bounds.hasAtMost(l.blocks.Size(), w.cutoffCost())
}

// verdictOn returns the caller's verdict on a shape at some anchors, given that on a larger set of anchors.
func (w *Worker) verdictOn(shape *tiles.Shape, anchors image.Rectangle, larger Verdict) Verdict {
	switch {
	case anchors.Empty():
		return Nowhere
	case w.admit == nil || larger == Everywhere:
		return Everywhere
	}
	return w.admit(shape, anchors)
}

// cutoffCost returns the greatest cost that can still be of use. It is finite, unlike the bound of no site.
func (w *Worker) cutoffCost() float64 {
	if w.Surface != nil {
		return math.MaxFloat64
	}
	return min(w.Cutoff.Cost.Near, math.MaxFloat64)
}

// mayPass reports whether a site at or after a position could be of use at some cost.
func (w *Worker) mayPass(l *lot, at image.Point, cost float64) bool {
	limit := w.cutoffCost()
	if cost != limit || w.Surface != nil {
		return cost <= limit
	}
	return l.site(w.anchorAt(l, at), cost).Before(w.Cutoff)
}

func (w *Worker) anchorAt(l *lot, position image.Point) image.Point {
	return position.Add(w.Cells.Min).Sub(l.Box.Min)
}

func (l *lot) site(anchor image.Point, cost float64) tiles.Site {
	return tiles.Site{Cost: exact.Sum{Near: cost}, Row: int32(anchor.Y), Col: int32(anchor.X), Shape: l.index}
}

// eachBlock visits the blocks whose bound is within a limit, a row of blocks at a time for the cache's sake.
func (w *Worker) eachBlock(limit func() float64, visit func(block)) {
	side := w.frame.side
	for y := 0; y*side < w.Cells.Dy() && !w.Stopped(); y++ {
		for i := range w.lots {
			l := &w.lots[i]
			if y < l.blocks.Min.Y || y >= l.blocks.Max.Y {
				continue
			}
			bounds := l.bounds.row(y - l.blocks.Min.Y)[:l.blocks.Dx()]
			for x := firstAtMost(bounds, limit()); x < len(bounds); x += firstAtMost(bounds[x:], limit()) {
				b := block{bounds[x], l, image.Pt((l.blocks.Min.X+x)*side&^(patchCols-1), y*side)}
				if side < patchCols { // two blocks share a patch
					x |= 1
					if x < len(bounds) && bounds[x] < b.bound {
						b.bound = bounds[x]
					}
				}
				visit(b)
				x = min(x+1, len(bounds))
			}
		}
	}
}

// bestBlocks returns a few blocks with the least bounds. Searching those first lowers the cutoff for the rest.
func (w *Worker) bestBlocks() []block {
	const seeds = 4
	if w.Surface != nil || w.ranking.bounding == nil {
		return nil
	}
	byBound := func(a, b block) int { return cmp.Compare(a.bound, b.bound) }
	best := rank.TopK[block]{Keep: seeds, Compare: byBound, Cutoff: block{bound: w.cutoffCost()}}
	belowCutoff := func() float64 { return math.Nextafter(best.Cutoff.bound, math.Inf(-1)) }
	w.eachBlock(belowCutoff, func(b block) { best.Offer(b) })
	best.Trim()
	slices.SortFunc(best.Items, byBound)
	return best.Items
}

// search tries the sites of a block, a patch at a time.
func (w *Worker) search(b block) {
	size := image.Pt(max(w.frame.side, patchCols), w.frame.side)
	positions := image.Rectangle{b.at, b.at.Add(size)}.Intersect(b.positions)
	for y := positions.Min.Y &^ (patchRows - 1); y < positions.Max.Y; y += patchRows {
		for x := positions.Min.X &^ (patchCols - 1); x < positions.Max.X; x += patchCols {
			if corner, bound := image.Pt(x, y), max(b.bound, b.floor); w.mayPass(b.lot, corner, bound) {
				w.searchPatch(b.lot, corner, bound)
			}
		}
	}
}

// searchPatch tries the sites in the patch at a position, which cost no less than a bound.
func (w *Worker) searchPatch(l *lot, corner image.Point, bound float64) {
	positions := image.Rect(0, 0, patchCols, patchRows).Add(corner).Intersect(l.positions)
	anchors, sites := positions.Add(w.anchorAt(l, image.Point{})), sitesIn(positions.Sub(corner))
	limit := w.limitIn(l, anchors)
	if bound > limit {
		return
	}
	w.ranking.cutoff = w.cutoffCost()
	for i, g := range w.gauges {
		sites = g.sift(l.stencil, corner, sites)
		if sites == 0 {
			w.gauges[0], w.gauges[i] = g, w.gauges[0]
			return
		}
	}
	least := &w.ranking.estimates.least
	sites &= atMost(least, limit)
	if sites == 0 {
		return
	}
	verdict := w.verdictOn(l.shape, anchors, l.verdict)
	if verdict == Nowhere {
		return
	}
	// The site that looks best goes first, since it may lower the limit for the others.
	first, anchor := sites.least(least), w.anchorAt(l, corner)
	w.try(l, anchor, first, verdict)
	sites &= atMost(least, w.limitIn(l, anchors)) &^ (1 << first)
	if sites.count() >= fewestSettled && (w.Surface == nil || w.ranking.exact) { // else estimates paint it
		w.ranking.settle(l.stencil, corner)
	}
	for i := range sites.all {
		w.try(l, anchor, i, verdict)
	}
}

// limitIn returns the greatest cost that can be of use for a lot's sites at some anchors.
func (w *Worker) limitIn(l *lot, anchors image.Rectangle) float64 {
	if w.Surface != nil {
		return math.MaxFloat64
	}
	return w.LimitIn(anchors, l.index)
}

// try keeps the site at place i of a patch, whose first anchor is given, if the site counts and passes the cutoff.
// It also paints the site on the surface.
func (w *Worker) try(l *lot, firstAnchor image.Point, i int, ofPatch Verdict) {
	const tolerance = 1e-9 // of an estimate that stands for a cost on the surface
	g, e, anchor := w.ranking, &w.ranking.estimates, firstAnchor.Add(image.Pt(i%patchCols, i/patchCols))
	site := l.site(anchor, max(e.least[i], l.floor))
	isWanted := w.Wants(site)
	if !isWanted && w.Surface == nil || !w.counts(l, anchor, i, ofPatch) {
		return
	}
	middle := (e.least[i] + e.most[i]) / 2
	isNear := w.Surface != nil && !e.exact && !g.exact && g.bounding != nil &&
		e.most[i]-e.least[i] <= tolerance*max(math.Abs(middle), math.Abs(g.sample))
	if isNear { // whatever the cutoff, which depends on the threads
		w.Surface.Paint(anchor.Y, anchor.X, middle)
		if !isWanted {
			return
		}
	}
	if !e.exact && e.settled&(1<<i) == 0 {
		site.Cost = g.costAt(l.shape, anchor)
	}
	w.Keep(site)
	if w.Surface != nil && !isNear {
		w.Surface.Paint(anchor.Y, anchor.X, site.Cost.Near)
	}
}

// counts reports whether the site at place i of the patch meets the conditions, and the caller admits it.
func (w *Worker) counts(l *lot, anchor image.Point, i int, ofPatch Verdict) bool {
	for _, gate := range w.gates {
		if !gate.admits(l.shape, anchor, i) {
			return false
		}
	}
	return w.verdictOn(l.shape, image.Rectangle{anchor, anchor.Add(image.Pt(1, 1))}, ofPatch) == Everywhere
}
