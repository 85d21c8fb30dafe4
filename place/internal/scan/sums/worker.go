package sums

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sort"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Worker scans one tile at a time, and keeps its buffers from one tile to the next.
type Worker struct {
	*Plan
	*tiles.Collector
	window tiles.Window
	filter filter

	rough, dead table[int32]
	deadMarked  bool // dead is filled for this filter
	limbs       limbs
	hasLimbs    bool
	credit      int // how many more cells may be added one by one
	adder       exact.Adder
	wallCounter

	lines            []line
	sums, deadCounts []int32 // for each site of a line
	candidates       []int64 // rough sum << 32 | place in the line
}

// NewWorker returns a Worker whose limbs may take so many bytes.
func NewWorker(p *Plan, collector *tiles.Collector, memory int64) *Worker {
	return &Worker{
		Plan: p, Collector: collector, limbs: limbs{Plan: p, memory: memory},
		sums: make([]int32, p.tileSize.X), deadCounts: make([]int32, p.tileSize.X),
	}
}

// Scan hands the collector the sites of its tile that pass the cutoff.
func (w *Worker) Scan() {
	w.window.Load(w.Band, w.Cells, w.sign)
	// Building and summing the limbs takes about as long as adding up half of the cells.
	// Where the tile before needed limbs, this tile likely does too.
	w.credit = w.Cells.Dx() * w.Cells.Dy() / 2
	if w.hasLimbs && !w.wallsAreNew {
		w.credit /= 16
	}
	w.lines, w.hasLimbs = w.appendLines(w.lines[:0], w.Tile), false
	if w.Surface != nil {
		w.sumAll(w.lines)
		return
	}
	for lines := w.lines; len(lines) > 0 && !w.Stopped(); {
		lines = w.sift(lines)
	}
	w.reviseWalls()
}

// setFilter reports whether the tile has a live cell.
func (w *Worker) setFilter(cutoff tiles.Site) bool {
	w.filter, w.deadMarked = newFilter(w.Plan, &w.window, cutoff), false
	return w.filter.low <= w.filter.high
}

// sumAll sums every site, for the surface.
func (w *Worker) sumAll(lines []line) {
	if !w.setFilter(tiles.NoCutoff) {
		return
	}
	w.hasLimbs = w.limbs.build(&w.window, &w.filter)
	for _, l := range lines {
		if w.Stopped() || !w.countDead(l) {
			continue
		}
		if w.hasLimbs {
			w.limbs.sum(l)
		}
		for i, dead := range w.deadCounts[:l.to-l.from] {
			if dead == 0 {
				w.Surface.Paint(l.row, l.from+i, w.try(l, i))
			}
		}
	}
}

// sift searches the lines, the most promising first. It stops early if the cutoff falls so far
// that a new filter would be much finer, and returns the lines that are left.
func (w *Worker) sift(lines []line) []line {
	if !w.setFilter(w.Cutoff) || !slices.ContainsFunc(lines, func(l line) bool { return w.promising(l, 0) }) {
		return nil
	}
	f := &w.filter
	if w.countWalls() {
		lines = w.linesWithFewWalls(lines)
	}
	kept := w.promisingLines(lines)
	smallsort.Stable(kept, func(a, b line) int {
		return cmp.Or(cmp.Compare(a.leastCodes, b.leastCodes), cmp.Compare(a.least, b.least))
	})
	for i, l := range kept {
		if !w.Stopped() && w.promising(l, l.least) {
			w.search(l)
			if ceiling := w.ceiling(f.low, w.Cutoff); ceiling-f.low < (f.high-f.low)/64 {
				return kept[i+1:]
			}
		}
	}
	return nil
}

// promisingLines returns the lines that may hold a site to pass the cutoff, each with its least rough sum.
func (w *Worker) promisingLines(lines []line) []line {
	if len(lines) == 0 {
		return nil
	}
	f := &w.filter
	w.rough.fill(w.Plan, w.window.Cells, func(row int, numbers []int32) {
		values := w.window.Row(row)
		if f.walls != nil {
			values = w.splitRow(numbers, row)
		}
		roundDown(numbers, values, 1/f.unit, f.base, float64(f.top))
	})
	limits := make([]int32, len(w.shapes))
	for shape := range limits {
		top := w.topLine(shape)
		if f.walls != nil {
			top.leastCodes = w.fewestWalls[shape]
		}
		limits[shape] = w.limit(top)
	}
	return w.linesWithin(limits, &w.rough, lines)
}

// passes reports whether a site of a line could pass the cutoff at this cost.
func (w *Worker) passes(l line, cost exact.Sum) bool { return l.site(0, cost).Before(w.Cutoff) }

// promising reports whether a site of a line could pass the cutoff with this rough sum.
func (w *Worker) promising(l line, rough int32) bool {
	return w.passes(l, w.filter.bound(w.shapes[l.shape], l.leastCodes, rough))
}

// limit returns the greatest promising rough sum, or 0 if there is none.
func (w *Worker) limit(l line) int32 {
	return greatest(func(rough int32) bool { return w.promising(l, rough) })
}

// greatest returns the last number for which a condition holds that holds for all lower ones, or else 0.
func greatest(holds func(int32) bool) int32 {
	return int32(sort.Search(math.MaxInt32, func(n int) bool { return !holds(int32(n + 1)) }))
}

// countDead counts the dead cells under each site of a line, and reports whether some site has none.
func (w *Worker) countDead(l line) bool {
	if !w.filter.anyDead {
		clear(w.deadCounts)
		return true
	}
	if !w.deadMarked {
		w.dead.fill(w.Plan, w.window.Cells, func(row int, numbers []int32) {
			markDead(numbers, w.window.Row(row), w.filter.high)
		})
		w.deadMarked = true
	}
	return w.dead.sum(w.deadCounts, l) == 0
}

// search offers all the sites of a line that pass the cutoff.
func (w *Worker) search(l line) {
	if w.hasLimbs || w.turnToLimbs() {
		if w.passes(l, w.limbs.bound(w.limbs.sum(l))) && w.countDead(l) {
			w.searchLimbs(l)
		}
	} else if w.countDead(l) {
		w.searchCells(l)
	}
	w.Offer()
}

// searchCells tries the promising sites, the most promising first, as long as the credit lasts.
func (w *Worker) searchCells(l line) {
	const overhead = 16 // of a site, in cells
	w.listCandidates(l)
	for _, candidate := range w.candidates {
		rough, i := int32(candidate>>32), int(int32(candidate))
		if !w.promising(l, rough) {
			return
		}
		if w.filter.walls != nil && !w.promising(l.withCodes(w.codeSums[i]), rough) {
			w.credit -= overhead
			continue
		}
		w.credit -= w.shapes[l.shape].Cells + overhead
		if w.turnToLimbs() {
			w.limbs.sum(l)
			w.searchLimbs(l)
			return
		}
		w.try(l, i)
		w.deadCounts[i] = 1 // so that searchLimbs doesn't offer it again
	}
}

// listCandidates lists the promising sites of a line by their rough sums, and sums their wall codes.
func (w *Worker) listCandidates(l line) {
	w.rough.sum(w.sums, l)
	limit := w.limit(l)
	w.candidates = w.candidates[:0]
	for i, rough := range w.sums[:l.to-l.from] {
		if rough <= limit && w.deadCounts[i] == 0 {
			w.candidates = append(w.candidates, int64(rough)<<32|int64(i))
		}
	}
	slices.Sort(w.candidates)
	if w.filter.walls != nil {
		w.codes.sum(w.codeSums, l)
		w.credit -= len(w.sums) // or else walls that rule out no line would never be given up
	}
}

// turnToLimbs builds the limbs once the credit is spent, and reports whether it has.
func (w *Worker) turnToLimbs() bool {
	if w.credit >= 0 {
		return false
	}
	w.credit, w.hasLimbs = math.MaxInt, w.limbs.build(&w.window, &w.filter)
	return w.hasLimbs
}

func (w *Worker) searchLimbs(l line) {
	for i, floor := range w.limbs.floors {
		if floor <= w.Cutoff.Cost.Near && w.deadCounts[i] == 0 {
			w.try(l, i)
		}
	}
}

// try returns the rounded cost of the site at place i of a line, and keeps the site if it passes the cutoff.
func (w *Worker) try(l line, i int) float64 {
	var cost exact.Sum
	if w.hasLimbs {
		cost = w.limbs.cost(i)
	} else {
		cost = w.window.Around(image.Pt(l.from+i, l.row)).ExactSum(w.shapes[l.shape], &w.adder, w.window.Whole)
	}
	w.Keep(l.site(i, cost))
	return cost.Near
}
