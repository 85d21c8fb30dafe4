package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// A model is a puzzle as the methods read it.
type model struct {
	sys   *linear.System
	sweep *linear.Sweep
	costs cost.Table
	// quarters, if not nil, puts each move in one of four sets, 0 to 3.
	quarters []uint8
}

// Cost returns the total cost of some presses.
func (s *model) Cost(presses []uint8) int64 { return s.costs.Total(presses) }

// price returns the cost of one press, which with two colours is all that a move can cost.
func (s *model) price(move int) int64 { return s.costs.Of(move, 1) }

// An effect is what one press adds to each cell that it changes.
type effect []touch

type touch struct {
	cell   int32
	amount uint8
}

// touches returns how many cells the moves name in all, with groups written out.
func (s *model) touches() float64 { return float64(s.sys.FlatEntries()) }

// effects returns each move's effect on the cells that aren't marked in skip, which may be nil.
func (s *model) effects(skip []bool) []effect {
	flat := s.sys.Flat()
	effects, pool := make([]effect, flat.Moves()), make(effect, 0, len(flat.Cell))
	for move := range effects {
		start := len(pool)
		for i := flat.Start[move]; i < flat.Start[move+1]; i++ {
			if cell := flat.Cell[i]; skip == nil || !skip[cell] {
				pool = append(pool, touch{cell, flat.Amount[i]})
			}
		}
		effects[move] = pool[start:]
	}
	return effects
}

// impliedCells marks the cells whose part in a solvable change follows from the others'.
func (s *model) impliedCells() []bool {
	implied := make([]bool, s.sys.Cells)
	cells, radix := s.sweep.ClassCells()
	for i, cell := range cells {
		if int(cell) < len(implied) {
			implied[cell] = radix[i] == s.sys.Colors
		}
	}
	return implied
}

// selectMoves returns the system of some moves, which it numbers from 0.
func selectMoves(sys *linear.System, moves []int32) *linear.System {
	part := &linear.System{Colors: sys.Colors, Cells: sys.Cells, Groups: sys.Groups}
	part.Start = make([]int32, 1, len(moves)+1)
	for _, move := range moves {
		effect := sys.Effect(move)
		part.Cell = append(part.Cell, effect.Index...)
		part.Amount = append(part.Amount, effect.Value...)
		part.Start = append(part.Start, int32(len(part.Cell)))
	}
	return part
}

// compact is selectMoves on only the cells that the moves touch. It numbers those from 0, and returns their
// old numbers. A group counts as one more cell, which can hide a quiet pattern but never invents one.
func compact(sys *linear.System, moves []int32) (part *linear.System, cells []int32) {
	part = selectMoves(sys, moves)
	seen := make([]uint8, (sys.Cells+len(sys.Groups))/8+1)
	for _, cell := range part.Cell {
		if bit := uint8(1) << (cell % 8); seen[cell/8]&bit == 0 {
			seen[cell/8] |= bit
			cells = append(cells, cell)
		}
	}
	slices.Sort(cells)
	for i, cell := range part.Cell {
		at, _ := slices.BinarySearch(cells, cell)
		part.Cell[i] = int32(at)
	}
	part.Cells, part.Groups = len(cells), nil
	return part, cells
}

// upTo returns 0, 1... n-1.
func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
