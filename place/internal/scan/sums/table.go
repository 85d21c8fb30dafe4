package sums

import (
	"image"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A format says what the tables of a scan hold, and how to sum each shape from them.
//
// A row of a table holds a row of each layer. The first layer has a whole number for each
// cell of a tile: the cell's own or, if summed, the sum of all above and to the left of it.
// Sums may wrap around, as long as the one under a shape fits. The cell (row, col) is at
//
//	(row+headroom)*stride + layer*width + margin + col
//
// so there are zeros above it and to its left.
type format struct {
	summed        bool
	width, stride int
	folds         []recipe // for each layer after the first; see foldOrigin
	recipes       []recipe // for each shape
	cores         []recipe // for the core of each shape; nil unless it is worth summing
}

const (
	margin   = 16 // keeps the rows aligned with cache lines
	headroom = foldReach + 1

	// integrationCost is the time to make a summed-area table, in terms of a recipe.
	integrationCost = 4
	// With fewer terms than this, summing a core first saves less than it costs.
	fewestCoredTerms = 32
	// These keep the search for folds quick, and their layers small.
	mostFolds, mostFoldedTerms, mostFoldedCells = 6, 1 << 14, 1 << 22
)

// newFormat returns the format with the shortest recipes for tiles of a size.
func newFormat(shapes []*tiles.Shape, size image.Point) format {
	f := format{width: (size.X + 2*margin - 1) / margin * margin}
	sums, count := shapeSums(shapes, false)
	if corners, fewer := shapeSums(shapes, true); fewer+integrationCost < count {
		f.summed, sums, count = true, corners, fewer
	}
	var folds []fold
	cores := make([][]term, len(shapes))
	for i, shape := range shapes {
		if core := coreOf(shape); len(sums[i]) >= fewestCoredTerms && 16*core.Weight >= 15*shape.Weight {
			cores[i] = termsOf(core, f.summed)
		}
	}
	for len(folds) < mostFolds && 2*foldCost < count && count <= mostFoldedTerms && size.X*size.Y <= mostFoldedCells {
		layers := uint8(len(folds) + 1)
		next, saved := bestFold(sums, layers)
		if saved <= foldCost {
			break
		}
		folds = append(folds, next)
		for i := range sums {
			sums[i], cores[i] = next.apply(sums[i], layers), next.apply(cores[i], layers)
		}
	}
	// An odd number of cache lines in a row spreads a column over all of the cache's sets.
	f.stride = ((len(folds)+1)*f.width/margin | 1) * margin
	offset := func(t term) int { return int(t.row)*f.stride + int(t.layer)*f.width + int(t.col) }
	for i := range shapes {
		f.recipes, f.cores = append(f.recipes, newRecipe(sums[i], offset)), append(f.cores, newRecipe(cores[i], offset))
	}
	for _, fold := range folds {
		here := term{foldReach, foldReach, fold.layer, 1}
		back := term{int16(foldReach - fold.back.Y), int16(foldReach - fold.back.X), fold.layer, fold.sign}
		f.folds = append(f.folds, newRecipe([]term{here, back}, offset))
	}
	return f
}

// coreOf returns the core of a shape:
// what the shape shares with itself one row lower, in the same box.
func coreOf(s *tiles.Shape) *tiles.Shape {
	core, above := &tiles.Shape{Box: s.Box}, s.Runs
	for _, run := range s.Runs {
		for above[0].Row < run.Row-1 || above[0].Row == run.Row-1 && above[0].To <= run.From {
			above = above[1:]
		}
		for i := 0; above[i].Row < run.Row && above[i].From < run.To; i++ {
			other := above[i]
			shared := tiles.Run{Row: run.Row, From: max(run.From, other.From), To: min(run.To, other.To)}
			shared.Weight = min(run.Weight, other.Weight)
			core.Runs = append(core.Runs, shared)
			core.Weight += float64(shared.To-shared.From) * shared.Weight
		}
	}
	return core
}

// shapeSums returns the terms of each shape, and how many there are in all.
func shapeSums(shapes []*tiles.Shape, summed bool) (sums [][]term, count int) {
	for i, shape := range shapes {
		sums = append(sums, termsOf(shape, summed))
		count += len(sums[i])
	}
	return sums, count
}

// foldOrigin returns the entry that the recipe for an entry of the first layer counts from.
func (f *format) foldOrigin(entry int) int { return entry - foldReach*f.stride - foldReach }

// A table holds the cells of a tile as whole numbers, in the format of a plan.
type table[T int32 | int64] struct {
	*Plan
	cells   image.Rectangle
	entries []T
}

// fill sets the table to what number writes for each row of the cells.
func (t *table[T]) fill(l *Plan, cells image.Rectangle, number func(row int, numbers []T)) {
	t.Plan, t.cells = l, cells
	if size := (cells.Dy()+headroom)*l.stride + margin; len(t.entries) < size {
		t.entries = make([]T, size)
	}
	for y := range cells.Dy() {
		start := (y + headroom) * l.stride
		row := t.entries[start+margin:][:cells.Dx()]
		number(cells.Min.Y+y, row)
		if l.summed {
			integrate(row, t.entries[start+margin-l.stride:])
		}
		for i, fold := range l.folds {
			sum(t.entries[start+(i+1)*l.width:][:margin+len(row)], t.entries[l.foldOrigin(start):], fold)
		}
	}
}

// sum sets the sum under each site of a line. For int32 it returns the least sum.
func (t *table[T]) sum(sums []T, l line) T { return t.sumBy(t.recipes[l.shape], sums, l) }

func (t *table[T]) sumBy(r recipe, sums []T, l line) T {
	corner := image.Pt(l.from, l.row).Add(t.shapes[l.shape].Box.Min).Sub(t.cells.Min)
	return sum(sums[:l.to-l.from], t.entries[(corner.Y+headroom-1)*t.stride+margin+corner.X-1:], r)
}
