package linear

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A builder runs the sweep for one prime power and writes its log.
type builder struct {
	*echelon
	front front
	rowOf []int32 // by cell: its row of the front plus 1, or 0

	// decided lists the front's rows for the move that the current cell decides, with that cell's row last.
	// born lists the rows for the move that last became an unknown.
	decided, born zmod.Sparse

	// The arenas hold the vectors of the log's steps.
	cellArena arena[int32]
	byteArena arena[uint8]
}

// newEchelon sweeps a system that has no groups, and a prime power of colours.
func newEchelon(ctx context.Context, sys *System, budget *budget) (*echelon, error) {
	if err := budget.spend(LeastBytes(sys.Cells, sys.Moves())); err != nil {
		return nil, err
	}
	ring := zmod.New(sys.Colors)
	b := builder{
		echelon: &echelon{sys: sys, ring: ring, inverse: make([]uint8, sys.Cells)},
		front:   front{Matrix: zmod.Matrix{Ring: ring}, budget: budget, prime: zmod.IsPrime(ring.N)},
		rowOf:   make([]int32, sys.Cells),
	}
	// Reserving steps that go unused is cheaper than growing a short log into fresh pages.
	const cellsPerStep, mostStepsAtFirst = 8, 4096
	b.steps = make([]step, 0, min(sys.Cells/cellsPerStep, mostStepsAtFirst))
	next := b.listMovesByFirstCell()
	if budget.check(sys.Cells*ring.Size(sys.Moves())) != nil { // else the largest front would fit
		if err := budget.check(b.leastFront(next)); err != nil {
			return nil, err
		}
	}
	for cell := range int32(sys.Cells) {
		if err := b.take(ctx, cell, next); err != nil {
			return nil, err
		}
	}
	b.free = append(b.free, b.front.unknowns...)
	smallsort.Stable(b.free, func(x, y unknown) int { return cmp.Compare(x.move, y.move) })
	b.columns = b.front.columns
	budget.refund(len(b.front.Data))
	return b.echelon, nil
}

// listMovesByFirstCell links the moves that start at each cell into a list, which begins
// at chased[cell], goes on through next and ends at -1. A move with no cell is a quiet pattern by itself.
func (b *builder) listMovesByFirstCell() (next []int32) {
	b.chased, next = slices.Repeat([]int32{-1}, b.sys.Cells), make([]int32, b.sys.Moves())
	sys, heads, empty := b.sys, b.chased, int32(-1)
	for move := int32(len(next)) - 1; move >= 0; move-- {
		head := &empty
		if cells := sys.Cell[sys.Start[move]:sys.Start[move+1]]; len(cells) > 0 {
			head = &heads[slices.Min(cells)]
		}
		next[move], *head = *head, move
	}
	for move := empty; move >= 0; move = next[move] {
		b.free = append(b.free, unknown{move: move, radix: uint8(b.ring.N)})
	}
	return next
}

// leastFront returns a size in bytes that the front is sure to reach, by counting
// instead of sweeping: a cell removes one move from the unknowns at most.
func (b *builder) leastFront(next []int32) int {
	inFront := make([]bool, b.sys.Cells)
	var rows, unknowns, mostRows, mostUnknowns, least int
	for cell, first := range b.chased {
		for move := first; move >= 0; move = next[move] {
			unknowns++
			cells, _ := b.sys.Entries(move)
			for _, touched := range cells {
				if !inFront[touched] {
					inFront[touched] = true
					rows++
				}
			}
		}
		mostRows = max(mostRows, rows)
		if inFront[cell] {
			rows--
		}
		unknowns = max(unknowns-1, 0)
		if unknowns > 2*rows {
			unknowns = 0 // a compaction may remove any number
		}
		if sparse(mostRows, rows) {
			mostRows = rows
		}
		mostUnknowns = max(mostUnknowns, unknowns)
		least = max(least, mostRows*b.ring.Size(mostUnknowns))
	}
	return least
}

// take moves the sweep past a cell.
func (b *builder) take(ctx context.Context, cell int32, next []int32) error {
	first := b.chased[cell]
	b.chased[cell] = -1
	for move, started := first, 1; move >= 0; move, started = next[move], started+1 {
		if err := b.start(move, cell); err != nil {
			return err
		}
		if started%startsPerCompaction == 0 {
			if err := b.compactIfCrowded(ctx); err != nil {
				return err
			}
		}
	}
	if b.rowOf[cell] == 0 {
		b.digits = append(b.digits, digit{cell, uint8(b.ring.N)})
		return nil
	}
	if b.chased[cell] >= 0 {
		// The move undoes what the unknowns add to this cell, and so passes that amount on to the move's other cells.
		b.front.AddToRows(b.decided, b.row(cell), b.ring.Neg(b.inverse[cell]))
	} else if err := b.applyEquation(cell); err != nil {
		return err
	}
	b.front.spareRows = append(b.front.spareRows, b.rowOf[cell]-1) // the cell's row is zero now
	if sparse(b.front.Rows, b.front.Rows-len(b.front.spareRows)) {
		b.front.packRows(b.rowOf)
	}
	return b.compactIfCrowded(ctx)
}

// A cell at which very many moves start, such as the centre of a star, compacts the front
// before all those moves have started.
const startsPerCompaction = 256

func (b *builder) compactIfCrowded(ctx context.Context) error {
	if !b.front.crowded() {
		return ctx.Err()
	}
	surplus, err := b.front.compact(ctx)
	b.free = append(b.free, surplus...)
	return err
}

func (b *builder) row(cell int32) zmod.Vector { return b.front.Row(int(b.rowOf[cell]) - 1) }

// start brings a move's cells into the front. The move's first cell then decides the move,
// or else the move becomes an unknown.
func (b *builder) start(move, first int32) error {
	cells, amounts := b.sys.Entries(move)
	if len(b.front.spareRows) < len(cells) {
		if err := b.front.addRows(b.countMissing(cells) - len(b.front.spareRows)); err != nil {
			return err
		}
	}
	own := slices.Index(cells, first)
	if b.chased[first] < 0 && b.ring.Inverse(amounts[own]) != 0 {
		b.chased[first], b.inverse[first] = move, b.ring.Inverse(amounts[own])
		b.admit(&b.decided, cells, amounts)
		b.decided.MoveLast(own)
		return nil
	}
	column, err := b.front.addUnknown(move)
	if err != nil {
		return err
	}
	b.births = append(b.births, birth{move, column})
	b.admit(&b.born, cells, amounts)
	for i, row := range b.born.Index {
		b.ring.Set(b.front.Row(int(row)), int(column), amounts[i])
	}
	return nil
}

func (b *builder) countMissing(cells []int32) (count int) {
	for _, cell := range cells {
		if b.rowOf[cell] == 0 {
			count++
		}
	}
	return count
}

// admit gives a spare row of the front to each of a move's cells that has no row yet.
// It writes the move to byRow, with rows in place of cells.
func (b *builder) admit(byRow *zmod.Sparse, cells []int32, amounts []uint8) {
	byRow.Resize(len(cells))
	rows, values, amounts := byRow.Index[:len(cells)], byRow.Value[:len(cells)], amounts[:len(cells)]
	rowOf := b.rowOf
	for i, cell := range cells {
		row := rowOf[cell] - 1
		if row < 0 {
			row = b.front.takeRow(cell)
			rowOf[cell] = row + 1
		}
		rows[i], values[i] = row, amounts[i]
	}
}

// applyEquation eliminates unknowns until no unknown changes the cell, and logs each step.
// What the pivots can't clear on the cell is a digit.
func (b *builder) applyEquation(cell int32) error {
	f, radix := &b.front, uint8(b.ring.N)
	for equation := b.row(cell); !equation.IsZero(); {
		p := f.eliminate(equation)
		radix = min(radix, p.divisor)
		stepBytes := int(unsafe.Sizeof(step{})) + 5*len(f.column.Index) + len(f.weights)
		if err := f.budget.spend(stepBytes); err != nil {
			return err
		}
		effect := zmod.Sparse{Index: b.cellArena.clone(f.column.Index), Value: b.byteArena.clone(f.column.Value)}
		for i, row := range effect.Index {
			effect.Index[i] = f.cellOf[row]
		}
		b.steps = append(b.steps, step{p, cell, int32(len(b.births)), effect, b.byteArena.clone(f.weights)})
	}
	if radix > 1 {
		b.digits = append(b.digits, digit{cell, radix})
	}
	return nil
}
