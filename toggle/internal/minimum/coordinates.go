package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// coordinates numbers the solvable changes without gaps. It returns a radix, and each
// move's step in it: the changes are all the numbers, and a press adds its step digit by
// digit. That takes a diagonal form of the matrix of moves, which Euclid's algorithm
// reaches modulo any number: row operations change the coordinates, and column
// operations only change which changes generate the rest.
func (s *Space) coordinates() (radix []int, steps [][]uint8) {
	d := diagonalizer{colors: s.System.Colors}
	rowOf := map[int32]int{}
	sys := s.WithoutImplied()
	for move := range int32(sys.Moves()) {
		cells, amounts := sys.Entries(move)
		for i, cell := range cells {
			if _, known := rowOf[cell]; !known {
				rowOf[cell], d.moves = len(d.moves), append(d.moves, make([]uint8, sys.Moves()))
			}
			d.moves[rowOf[cell]][move] = amounts[i]
		}
	}
	for _, row := range d.moves {
		d.reduced = append(d.reduced, slices.Clone(row))
	}
	steps = make([][]uint8, s.System.Moves())
	for row := range d.moves {
		pivot := d.isolatePivot(row)
		if pivot == 0 {
			break
		}
		unit := intmath.GCD(pivot, d.colors)
		radix = append(radix, d.colors/unit)
		for move, amount := range d.moves[row] {
			steps[move] = append(steps[move], amount/uint8(unit))
		}
	}
	return radix, steps
}

// A diagonalizer applies row operations to both its matrices, and column operations to reduced.
type diagonalizer struct {
	colors         int
	moves, reduced [][]uint8
}

// isolatePivot leaves one entry in a row, alone in its column, and returns it.
// It returns 0 if this row and those below are empty.
func (d *diagonalizer) isolatePivot(row int) int {
	col := len(d.reduced[row])
	for _, below := range d.reduced[row:] {
		if first := slices.IndexFunc(below[:col], func(v uint8) bool { return v != 0 }); first >= 0 {
			col = first
		}
	}
	if col == len(d.reduced[row]) {
		return 0
	}
	for {
		d.clearColumn(row, col)
		// The pivot is alone in its column, so a column operation changes only its row.
		entries := d.reduced[row]
		pivot, smaller := entries[col], -1
		for other := range entries {
			if other != col {
				entries[other] %= pivot
				if entries[other] != 0 {
					smaller = other
				}
			}
		}
		if smaller < 0 {
			return int(pivot)
		}
		col = smaller
	}
}

// clearColumn gathers the common divisor of a column's entries from row down in that row.
func (d *diagonalizer) clearColumn(row, col int) {
	for other := row + 1; other < len(d.reduced); other++ {
		for d.reduced[other][col] != 0 {
			minus := d.colors - int(d.reduced[row][col]/d.reduced[other][col])
			for _, m := range [][][]uint8{d.moves, d.reduced} {
				for i, v := range m[other] {
					m[row][i] = uint8((int(m[row][i]) + minus*int(v)) % d.colors)
				}
				m[row], m[other] = m[other], m[row]
			}
		}
	}
}
