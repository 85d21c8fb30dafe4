package linear

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/gridstamp/gridstamp/internal/zmod"
)

// A builder runs the sweep for one prime power and writes its log.
type builder struct {
	*echelon
	front front
	rowOf []int32 // by cell: its row of the front plus 1, or 0
}

// newEchelon sweeps a system that has no groups, and a prime power of colours.
func newEchelon(ctx context.Context, sys *System, budget *budget) (*echelon, error) {
	const bytesPerCell, bytesPerMove = 9, 28
	if err := budget.spend(bytesPerCell*sys.Cells + bytesPerMove*sys.Moves()); err != nil {
		return nil, err
	}
	ring := zmod.New(sys.Colors)
	b := builder{
		echelon: &echelon{sys: sys, ring: ring, chased: make([]int32, sys.Cells), inverse: make([]uint8, sys.Cells)},
		front:   front{ring: ring, budget: budget, prime: isField(ring)},
		rowOf:   make([]int32, sys.Cells),
	}
	next := b.listMovesByFirstCell()
	for cell := range int32(sys.Cells) {
		if cell%64 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := b.take(cell, next); err != nil {
			return nil, err
		}
	}
	b.free = append(b.free, b.front.unknowns...)
	slices.SortFunc(b.free, func(x, y unknown) int { return cmp.Compare(x.move, y.move) })
	b.columns = b.front.columns
	budget.refund(len(b.front.data))
	return b.echelon, nil
}

func isField(ring *zmod.Ring) bool {
	for a := 1; a < ring.N; a++ {
		if ring.Inverse(uint8(a)) == 0 {
			return false
		}
	}
	return true
}

// listMovesByFirstCell links the moves that start at each cell into a list, which begins
// at chased[cell], goes on through next and ends at -1. A move with no cell is free.
func (b *builder) listMovesByFirstCell() (next []int32) {
	for cell := range b.chased {
		b.chased[cell] = -1
	}
	next = make([]int32, b.sys.Moves())
	for move := int32(len(next)) - 1; move >= 0; move-- {
		cells := b.sys.effect(move).cells
		if len(cells) == 0 {
			b.free = append(b.free, unknown{move: move, radix: uint8(b.ring.N)})
			continue
		}
		first := slices.Min(cells)
		next[move], b.chased[first] = b.chased[first], move
	}
	return next
}

// take moves the sweep past a cell.
func (b *builder) take(cell int32, next []int32) error {
	first := b.chased[cell]
	b.chased[cell] = -1
	for move := first; move >= 0; move = next[move] {
		if err := b.start(move, cell); err != nil {
			return err
		}
	}
	if b.rowOf[cell] == 0 {
		b.digits = append(b.digits, digit{cell, uint8(b.ring.N)})
		return nil
	}
	if b.chased[cell] >= 0 {
		b.chase(cell)
	} else if err := b.spendEquation(cell); err != nil {
		return err
	}
	b.front.dropRow(b.rowOf[cell] - 1)
	if !b.front.crowded() {
		return nil
	}
	surplus, err := b.front.compact()
	b.free = append(b.free, surplus...)
	return err
}

func (b *builder) row(cell int32) zmod.Vector { return b.front.row(b.rowOf[cell] - 1) }

// start brings a move's cells into the front. The move is then either the one that
// its first cell decides, or an unknown.
func (b *builder) start(move, first int32) error {
	effect := b.sys.effect(move)
	var inverse uint8
	for i, cell := range effect.cells {
		if b.rowOf[cell] == 0 {
			b.rowOf[cell] = b.front.addRow(cell) + 1
		}
		if cell == first {
			inverse = b.ring.Inverse(effect.amounts[i])
		}
	}
	if inverse != 0 && b.chased[first] < 0 {
		b.chased[first], b.inverse[first] = move, inverse
		return b.front.reserve()
	}
	column := b.front.addUnknown(move)
	if err := b.front.reserve(); err != nil {
		return err
	}
	b.births = append(b.births, birth{move, column})
	for i, cell := range effect.cells {
		b.ring.Set(b.row(cell), int(column), effect.amounts[i])
	}
	return nil
}

// chase presses the move that the cell decides, so as to undo what the unknowns add to the cell.
func (b *builder) chase(cell int32) {
	row, times := b.row(cell), b.ring.Neg(b.inverse[cell])
	effect := b.sys.effect(b.chased[cell])
	for i, other := range effect.cells {
		if other != cell {
			b.ring.AddScaled(b.row(other), row, b.ring.Mul(times, effect.amounts[i]))
		}
	}
}

// spendEquation removes from the unknowns whatever would change the cell.
func (b *builder) spendEquation(cell int32) error {
	f, radix := &b.front, uint8(b.ring.N)
	for equation := b.row(cell); !equation.IsZero(); {
		p := f.eliminate(equation)
		radix = min(radix, p.divisor)
		if err := f.budget.spend(int(unsafe.Sizeof(step{})) + 5*len(f.column.cells) + len(f.weights)); err != nil {
			return err
		}
		b.steps = append(b.steps, step{
			pivot: p, cell: cell, births: int32(len(b.births)),
			effect:  sparse{slices.Clone(f.column.cells), slices.Clone(f.column.amounts)},
			weights: slices.Clone(f.weights),
		})
	}
	if radix > 1 {
		b.digits = append(b.digits, digit{cell, radix})
	}
	return nil
}
