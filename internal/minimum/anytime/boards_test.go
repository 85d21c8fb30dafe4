package anytime

import (
	"math/rand/v2"

	"github.com/gridstamp/gridstamp/internal/linear"
)

type offset struct{ row, col int }

var (
	plus     = []offset{{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}}
	diagonal = []offset{{-1, -1}, {-1, 1}, {0, 0}, {1, -1}, {1, 1}}
	square   = append(plus[:5:5], offset{-1, -1}, offset{-1, 1}, offset{1, -1}, offset{1, 1})
	turnedT  = [][]offset{
		{{0, -1}, {0, 0}, {0, 1}, {1, 0}}, {{-1, 1}, {0, 0}, {0, 1}, {1, 1}},
		{{0, 0}, {1, -1}, {1, 0}, {1, 1}}, {{-1, 0}, {0, 0}, {0, 1}, {1, 0}},
	}
)

// A board is a square with stamps anchored on every cell.
type board struct {
	side, colors int
	stamps       [][]offset
	wrap         bool
}

func (b board) system() *linear.System {
	sys := &linear.System{Colors: b.colors, Cells: b.side * b.side, Start: []int32{0}}
	for anchor := range sys.Cells {
		for _, stamp := range b.stamps {
			for _, o := range stamp {
				row, col := anchor/b.side+o.row, anchor%b.side+o.col
				if b.wrap {
					row, col = (row+b.side)%b.side, (col+b.side)%b.side
				}
				if min(row, col) >= 0 && max(row, col) < b.side {
					sys.Cell, sys.Amount = append(sys.Cell, int32(row*b.side+col)), append(sys.Amount, 1)
				}
			}
			sys.Start = append(sys.Start, int32(len(sys.Cell)))
		}
	}
	return sys
}

// scramble returns the change that pressing count different moves once makes.
func scramble(rng *rand.Rand, sys *linear.System, count int) []uint8 {
	change := make([]uint8, sys.Cells)
	for _, move := range rng.Perm(sys.Moves())[:count] {
		sys.Press(change, move, 1)
	}
	return change
}

func apply(sys *linear.System, presses []uint8) []uint8 {
	change := make([]uint8, sys.Cells)
	for move, times := range presses {
		sys.Press(change, move, int(times))
	}
	return change
}

func costOf(presses []uint8, costs []int64) (cost int64) {
	for move, times := range presses {
		if costs == nil {
			cost += int64(times)
		} else {
			cost += int64(times) * costs[move]
		}
	}
	return cost
}
