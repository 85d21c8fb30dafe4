package scan

import (
	"image"
	"math/bits"
	"slices"
)

// A recipe sums one shape from a table with no multiplication, by Horner's rule on the
// binary digits of the factors. It is a list of stages, each of which doubles the total and
// then adds and subtracts some entries:
//
//	number of pairs, number added, number subtracted, their offsets...
//
// A pair is an entry to add and one to subtract. They tend to share cache lines.
type recipe []int32

// newRecipe returns the recipe for tables whose rows are stride entries apart.
// Offsets count from the entry above and to the left of the shape's box.
func newRecipe(shape *Shape, summed bool, stride int) recipe {
	factors, width := shape.factors(summed), shape.Box.Dx()+1
	offsets := func(sign int16, digit int) (offsets []int32) {
		for i, factor := range factors {
			if size := factor * sign; size > 0 && size>>digit&1 == 1 {
				offsets = append(offsets, int32(i/width*stride+i%width))
			}
		}
		return offsets
	}
	var r recipe
	for digit := bits.Len(uint(max(slices.Max(factors), -slices.Min(factors)))) - 1; digit >= 0; digit-- {
		added, subtracted := offsets(1, digit), offsets(-1, digit)
		pairs := min(len(added), len(subtracted))
		r = append(r, int32(pairs), int32(len(added)-pairs), int32(len(subtracted)-pairs))
		for i := range pairs {
			r = append(r, added[i], subtracted[i])
		}
		r = append(append(r, added[pairs:]...), subtracted[pairs:]...)
	}
	return r
}

// A table holds a whole number for each cell of a tile: either the cell's own, or the
// sum of all above and to the left of it. Those sums may wrap around, as long as the sum
// under a shape fits. The cell (row, col) of the tile is at (row+1)*stride + margin + col,
// so there are zeros above and to the left.
type table[T int32 | int64] struct {
	*layout
	cells   image.Rectangle
	entries []T
}

// margin keeps the rows of a table aligned with cache lines.
const margin = 16

// fill sets the table to what number writes for each row of the cells.
func (t *table[T]) fill(l *layout, cells image.Rectangle, number func(row int, numbers []T)) {
	t.layout, t.cells = l, cells
	if size := (cells.Dy()+1)*l.stride + margin; len(t.entries) < size {
		t.entries = make([]T, size)
	}
	for y := range cells.Dy() {
		above := t.entries[y*l.stride+margin:]
		row := above[l.stride:][:cells.Dx()]
		number(cells.Min.Y+y, row)
		if l.summed {
			integrate(row, above)
		}
	}
}

// under returns the entries from the one where the recipe of a line's first site starts.
func (t *table[T]) under(l line) []T {
	corner := image.Pt(l.from, l.row).Add(t.shapes[l.shape].Box.Min).Sub(t.cells.Min)
	return t.entries[corner.Y*t.stride+margin+corner.X-1:]
}
