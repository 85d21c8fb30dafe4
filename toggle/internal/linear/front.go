package linear

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A front is a matrix modulo a prime power, with a row for each cell ahead of the sweep
// and a column for each unknown. A column stands for a set of presses that changes no
// cell behind the sweep. Rows and columns are reused, and a spare row or column is zero.
//
// Columns stay triangular: only a newer column is ever added to an older one. Modulo p^e
// that is what keeps the count of quiet patterns right (the Howell form). The order also keeps
// the work small, since a new unknown has not spread far.
type front struct {
	zmod.Matrix
	budget *budget
	prime  bool

	cellOf       []int32 // by row
	spareRows    []int32
	unknowns     []unknown // oldest first
	columns      int       // in use or spare
	spareColumns []int32
	compactedTo  int // how many unknowns the last compaction left

	// The last pivot's column and weights, until the next pivot.
	column  zmod.Sparse
	weights zmod.Vector
}

// An unknown is the number of presses of a move that no cell decided.
type unknown struct {
	move, column int32
	radix        uint8 // how many values the equations so far leave the unknown
	// The unknown's entry in a row is row[offset]&mask.
	mask   uint8
	offset int32
}

// addRows adds so many spare rows, or none for a count below 1.
func (f *front) addRows(count int) error {
	for range count {
		f.spareRows = append(f.spareRows, int32(f.Rows))
		f.cellOf = append(f.cellOf, -1)
		f.Rows++
	}
	return f.reserve()
}

// takeRow gives the cell a spare row.
func (f *front) takeRow(cell int32) int32 {
	last := len(f.spareRows) - 1
	row := f.spareRows[last]
	f.spareRows, f.cellOf[row] = f.spareRows[:last], cell
	return row
}

// sparse reports whether so few of a front's rows are in use that packRows is due.
func sparse(rows, used int) bool { return rows > 4*used+1024 }

// packRows gives up the spare rows, which every pivot would scan and every new column widen.
// It records each cell's new row, plus 1, in rowOf.
func (f *front) packRows(rowOf []int32) {
	for _, row := range f.spareRows {
		f.cellOf[row] = -1
	}
	used := 0
	for row, cell := range f.cellOf {
		if cell >= 0 {
			copy(f.Row(used), f.Row(row))
			f.cellOf[used], rowOf[cell] = cell, int32(used+1)
			used++
		}
	}
	f.budget.refund(len(f.Data) - used*f.Stride)
	f.Rows, f.cellOf, f.spareRows = used, f.cellOf[:used], f.spareRows[:0]
	f.Matrix = f.Clone()
}

// addUnknown returns a column of zeros for the move.
func (f *front) addUnknown(move int32) (int32, error) {
	column := int32(f.columns)
	if n := len(f.spareColumns); n > 0 {
		column, f.spareColumns = f.spareColumns[n-1], f.spareColumns[:n-1]
	} else {
		f.columns++
	}
	offset, mask, _ := f.Ring.Locate(int(column))
	f.unknowns = append(f.unknowns, unknown{move, column, uint8(f.Ring.N), mask, int32(offset)})
	return column, f.reserve()
}

// reserve makes room for the rows and columns that were added.
func (f *front) reserve() error {
	if size := f.Ring.Size(f.columns); size > f.Size || f.Rows*f.Stride > len(f.Data) {
		return f.grow(size)
	}
	return nil
}

func (f *front) grow(size int) error {
	stride := f.Stride
	if size > stride {
		// An odd number of blocks spreads a column over all the sets of the cache.
		stride = (size+size/2)/zmod.Block*zmod.Block | zmod.Block
	}
	if stride > f.Stride || f.Rows*stride > len(f.Data) {
		bytes := (f.Rows + f.Rows/4) * stride
		if err := f.budget.spend(bytes); err != nil {
			return err
		}
		f.budget.refund(len(f.Data))
		data := make([]byte, bytes)
		for from, to := 0, 0; from < len(f.Data) && to < bytes; from, to = from+f.Stride, to+stride {
			copy(data[to:], f.Data[from:from+f.Size])
		}
		f.Data, f.Stride = data, stride
	}
	f.Size = size
	return nil
}

// A pivot is the unknown that an equation is solved for.
type pivot struct {
	unknown
	// The pivot's entry in the equation is divisor/inverse, where divisor is a power of p.
	divisor, inverse uint8
	// The pivot's multiples from 0 to span-1 each change the equation's cell in a way that no newer unknown can.
	span uint8
}

// choosePivot returns the newest of the unknowns whose entries in a nonzero equation have
// the fewest factors of p, and that unknown's index.
func (f *front) choosePivot(equation zmod.Vector) (best pivot, index int) {
	divisor := f.Ring.N
	for i := f.newestIn(equation, len(f.unknowns)); i >= 0; i = f.newestIn(equation, i) {
		if entry := f.Ring.At(equation, int(f.unknowns[i].column)); entry%uint8(divisor) != 0 {
			smaller := intmath.GCD(int(entry), f.Ring.N)
			inverse := f.Ring.Inverse(entry / uint8(smaller))
			best = pivot{f.unknowns[i], uint8(smaller), inverse, uint8(divisor / smaller)}
			index, divisor = i, smaller
			if divisor == 1 {
				break
			}
		}
	}
	return best, index
}

// newestIn returns the last index below end of an unknown that is in the equation, or -1.
func (f *front) newestIn(equation zmod.Vector, end int) int {
	for i, u := range slices.Backward(f.unknowns[:end]) {
		if equation[u.offset]&u.mask != 0 {
			return i
		}
	}
	return -1
}

// eliminate takes one step towards making a nonzero equation zero; modulo a prime one step is enough.
// It subtracts the pivot's column from the older columns so as to clear their entries in the equation.
// Then it multiplies the pivot's column by the span, or drops the pivot if that has only one value left:
//
//	row -= row[pivot] · weights
func (f *front) eliminate(equation zmod.Vector) pivot {
	p, index := f.choosePivot(equation)
	f.weigh(equation, p, index)
	f.unknowns[index].radix /= p.span
	if f.unknowns[index].radix > 1 {
		f.Ring.Set(f.weights, int(p.column), f.Ring.Neg(p.span-1))
	} else {
		f.unknowns = slices.Delete(f.unknowns, index, index+1)
		f.spareColumns = append(f.spareColumns, p.column)
	}

	f.Column(&f.column, int(p.column))
	f.AddToRows(f.column, f.weights, f.Ring.Neg(1))
	return p
}

// weigh sets the weights to the equation divided by the pivot's entry, without the newer unknowns.
func (f *front) weigh(equation zmod.Vector, p pivot, index int) {
	f.weights = append(f.weights[:0], make([]byte, f.Size)...)
	if f.prime {
		f.Ring.AddScaled(f.weights, equation, p.inverse)
		return
	}
	for _, u := range f.unknowns[:index+1] {
		f.weights[u.column] = f.Ring.Mul(equation[u.column]/p.divisor, p.inverse)
	}
}

// crowded reports whether compact is due. The margin spares tiny fronts the trouble.
func (f *front) crowded() bool {
	const margin = 32
	return len(f.unknowns) > 2*max(f.Rows-len(f.spareRows), f.compactedTo)+margin
}

// compact removes and returns the unknowns whose columns are sums of newer columns.
// No solution needs such an unknown, and each gives a quiet pattern. They are the unknowns
// that would never be a pivot if every row were an equation now.
func (f *front) compact(ctx context.Context) (surplus []unknown, err error) {
	if err := f.budget.spend(len(f.Data)); err != nil {
		return nil, err
	}
	defer f.budget.refund(len(f.Data))
	trial := *f
	trial.Matrix, trial.unknowns, trial.spareColumns = f.Clone(), slices.Clone(f.unknowns), nil
	keep := make(zmod.Vector, f.Size)
	for ; trial.Rows > 0; trial.Rows-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for equation := trial.Row(trial.Rows - 1); !equation.IsZero(); {
			p := trial.eliminate(equation)
			keep[p.offset] |= p.mask
		}
	}
	for i := range f.Rows {
		f.Row(i).Keep(keep)
	}
	f.unknowns = slices.DeleteFunc(f.unknowns, func(u unknown) bool {
		if keep[u.offset]&u.mask != 0 {
			return false
		}
		surplus, f.spareColumns = append(surplus, u), append(f.spareColumns, u.column)
		return true
	})
	f.compactedTo = len(f.unknowns)
	return surplus, nil
}
