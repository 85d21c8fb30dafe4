package scan

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// A sumWorker is the worker for sums with whole amounts.
//
// A tile is first rounded down to 32-bit whole numbers, whose sums bound the costs from below and take a few
// vector instructions for eight sites (filter.go). For small shapes on 32-bit costs, a coarser test has spared
// most bands even that (prefilter.go).
//
// It adds up the few sites that pass the filter cell by cell. If they turn out to be
// many, it builds the tile's limbs, and takes whole lines from those. It then looks for walls
// that may have been the cause, for the filters of later tiles to count apart (walls.go).
type sumWorker struct {
	collector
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

func newSumWorker(p *pass, memory int64) *sumWorker {
	return &sumWorker{
		collector: collector{pass: p}, limbs: limbs{layout: p.layout, memory: memory},
		sums: make([]int32, p.tileSize.X), deadCounts: make([]int32, p.tileSize.X),
	}
}

func (w *sumWorker) scan(t tile) {
	// Building and summing the limbs takes about as long as adding up half of the cells.
	// Where the tile before needed them, this one likely does too.
	w.credit = t.cells.Dx() * t.cells.Dy() / 2
	if w.hasLimbs && !w.wallsAreNew {
		w.credit /= 16
	}
	w.tile, w.hasLimbs = t, false
	w.lines = w.appendLines(w.lines[:0], t)
	w.offer()
	if w.Surface != nil {
		w.sumAll(w.lines)
		return
	}
	for lines := w.lines; len(lines) > 0 && w.ctx.Err() == nil; {
		lines = w.sift(lines)
	}
	w.reviseWalls()
}

// setFilter reports whether the tile has a live cell.
func (w *sumWorker) setFilter(cutoff Site) bool {
	w.filter, w.deadMarked = newFilter(w.layout, w.tile, cutoff), false
	w.best.noteCell(w.filter.low)
	return w.filter.low <= w.filter.high
}

// sumAll sums every site, for the surface.
func (w *sumWorker) sumAll(lines []line) {
	if !w.setFilter(noCutoff) {
		return
	}
	w.hasLimbs = w.limbs.build(w.tile, &w.filter)
	for _, l := range lines {
		if w.ctx.Err() != nil || !w.countDead(l) {
			continue
		}
		if w.hasLimbs {
			w.limbs.sum(l)
		}
		for i, dead := range w.deadCounts[:l.to-l.from] {
			if dead == 0 {
				w.paint(l.row, l.from+i, w.try(l, i))
			}
		}
	}
	w.offer()
}

// sift searches the lines, the most promising first. It stops early if the cutoff falls so far
// that a new filter would be much finer, and returns the lines that are left.
func (w *sumWorker) sift(lines []line) []line {
	if !w.setFilter(w.cutoff) || !slices.ContainsFunc(lines, func(l line) bool { return w.promising(l, 0) }) {
		return nil
	}
	f := &w.filter
	if w.countWalls() {
		lines = w.linesWithFewWalls(lines)
	}
	kept := w.promisingLines(lines)
	slices.SortStableFunc(kept, func(a, b line) int {
		return cmp.Or(cmp.Compare(a.leastCodes, b.leastCodes), cmp.Compare(a.least, b.least))
	})
	for i, l := range kept {
		if w.ctx.Err() == nil && w.promising(l, l.least) {
			w.search(l)
			if ceiling := w.ceiling(f.low, w.cutoff); ceiling-f.low < (f.high-f.low)/64 {
				return kept[i+1:]
			}
		}
	}
	return nil
}

// promisingLines returns the lines that may hold a site to pass the cutoff, each with its least rough sum.
func (w *sumWorker) promisingLines(lines []line) []line {
	if len(lines) == 0 {
		return nil
	}
	f := &w.filter
	w.rough.fill(w.layout, w.tile.cells, func(row int, numbers []int32) {
		values := w.tile.row(w.values, row, w.tile.cells)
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
func (w *sumWorker) passes(l line, cost exact.Sum) bool { return l.site(0, cost).before(w.cutoff) }

// promising is passes for a rough sum.
func (w *sumWorker) promising(l line, rough int32) bool {
	return w.passes(l, w.filter.bound(w.shapes[l.shape], l.leastCodes, rough))
}

// limit returns the greatest promising rough sum, or 0 if there is none.
func (w *sumWorker) limit(l line) int32 {
	return greatest(func(rough int32) bool { return w.promising(l, rough) })
}

// greatest returns the last number for which a condition holds that holds for all lower ones, or else 0.
func greatest(holds func(int32) bool) int32 {
	return int32(sort.Search(math.MaxInt32, func(n int) bool { return !holds(int32(n + 1)) }))
}

// countDead counts the dead cells under each site of a line, and reports whether some site has none.
func (w *sumWorker) countDead(l line) bool {
	if !w.filter.anyDead {
		clear(w.deadCounts)
		return true
	}
	if !w.deadMarked {
		w.dead.fill(w.layout, w.tile.cells, func(row int, numbers []int32) {
			markDead(numbers, w.tile.row(w.values, row, w.tile.cells), w.filter.high)
		})
		w.deadMarked = true
	}
	return w.dead.sum(w.deadCounts, l) == 0
}

// search offers all the sites of a line that pass the cutoff.
func (w *sumWorker) search(l line) {
	if w.hasLimbs || w.turnToLimbs() {
		if w.passes(l, w.limbs.bound(w.limbs.sum(l))) && w.countDead(l) {
			w.searchLimbs(l)
		}
	} else if w.countDead(l) {
		w.searchCells(l)
	}
	w.offer()
}

// searchCells tries the promising sites, the most promising first, as long as the credit lasts.
func (w *sumWorker) searchCells(l line) {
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
		w.credit -= w.shapes[l.shape].cells + overhead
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
func (w *sumWorker) listCandidates(l line) {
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
func (w *sumWorker) turnToLimbs() bool {
	if w.credit >= 0 {
		return false
	}
	w.credit, w.hasLimbs = math.MaxInt, w.limbs.build(w.tile, &w.filter)
	return w.hasLimbs
}

func (w *sumWorker) searchLimbs(l line) {
	for i, floor := range w.limbs.floors {
		if floor <= w.cutoff.Cost.Near && w.deadCounts[i] == 0 {
			w.try(l, i)
		}
	}
}

// try returns the rounded cost of the site at place i of a line, and keeps the site if it passes the cutoff.
func (w *sumWorker) try(l line, i int) float64 {
	var cost exact.Sum
	if w.hasLimbs {
		cost = w.limbs.cost(i)
	} else {
		cost = w.addCells(w.shapes[l.shape], l.row, l.from+i)
	}
	w.keep(l.site(i, cost))
	return cost.Near
}

func (w *sumWorker) addCells(shape *Shape, row, col int) exact.Sum {
	for _, plane := range [][]float64{w.values, w.excess} {
		for i := 0; i < len(shape.Runs) && len(plane) > 0; i++ {
			run := shape.Runs[i]
			for _, value := range plane[w.index(row+run.Row, col+run.From):][:run.To-run.From] {
				w.adder.Add(value, run.Weight)
			}
		}
	}
	return w.adder.Take(w.tile.whole)
}
