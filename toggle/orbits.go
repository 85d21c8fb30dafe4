package toggle

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
)

// An orbitFunc stands for a symmetry of a rectangle, and an orbit is a set of places that the symmetry maps
// onto each other. The function names the orbit of each place, by the index of one of the orbit's places.
type orbitFunc func(row, col int) int

// rectangleOrbits lists the periodic shifts, mirrors and turns of a rectangle, those with the fewest orbits first.
func rectangleOrbits(rows, cols int) []orbitFunc {
	const longestPeriod = 12
	// A side's own length is the period of what doesn't repeat along it.
	periods := [][2]int{{1, 1}, {rows, 1}, {1, cols}}
	for down := 1; down <= min(longestPeriod, rows/2); down++ {
		for across := 1; across <= min(longestPeriod, cols/2); across++ {
			periods = append(periods, [2]int{down, across})
		}
	}
	smallsort.Stable(periods[3:], func(a, b [2]int) int { return cmp.Compare(a[0]*a[1], b[0]*b[1]) })
	var list []orbitFunc
	for i, period := range periods {
		if slices.Index(periods, period) == i {
			list = append(list, func(row, col int) int { return row%period[0]*cols + col%period[1] })
		}
	}
	mirrored := func(row, col int) int { return min(row, rows-1-row)*cols + min(col, cols-1-col) }
	halfTurned := func(row, col int) int { return min(row*cols+col, (rows-row)*cols-1-col) }
	if rows == cols {
		transposed := func(s orbitFunc) orbitFunc {
			return func(row, col int) int { return min(s(row, col), s(col, row)) }
		}
		turned := func(row, col int) int { return min(halfTurned(row, col), halfTurned(col, rows-1-row)) }
		inPlace := func(row, col int) int { return row*cols + col }
		list = append(list, transposed(mirrored), turned, transposed(halfTurned), transposed(inPlace))
	}
	sideways := func(row, col int) int { return row*cols + min(col, cols-1-col) }
	return append(list, mirrored, halfTurned, sideways)
}

// orbits is minimum.Hints.Orbits. It offers the symmetries that leave the change as it is.
func (e *engine) orbits(change []uint8) (partitions []func() []int32) {
	const sampledCells = 1 << 10 // enough to rule out nearly every symmetry that the change lacks
	set := &e.plan.moves
	cols := set.outline.Cols
	for _, orbitOf := range rectangleOrbits(set.outline.Rows, cols) {
		symmetric := true
		for i := 0; i < len(change) && symmetric; i += len(change)/sampledCells + 1 {
			cell := int(e.cellOf[i])
			twin := e.numberOf[orbitOf(cell/cols, cell%cols)]
			symmetric = twin < 0 || change[twin] == change[i]
		}
		if symmetric {
			partitions = append(partitions, func() []int32 { return e.partition(orbitOf) })
		}
	}
	return partitions
}

// partition puts two moves in one orbit if their anchors are, and they have the same picture.
func (e *engine) partition(orbitOf orbitFunc) []int32 {
	set := &e.plan.moves
	orbits := make([]int32, e.system.Moves())
	for row := range set.outline.Rows {
		for col := range set.outline.Cols {
			orbit := orbitOf(row, col)
			for picture := range set.perAnchor {
				if move := e.moveIn[set.slot(row*set.outline.Cols+col, picture)]; move >= 0 {
					orbits[move] = int32(set.slot(orbit, picture))
				}
			}
		}
	}
	return orbits
}
