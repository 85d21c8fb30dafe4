package linear

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/zmod"
)

// A front is a matrix modulo a prime power, with a row for each cell ahead of the sweep
// and a column for each unknown. A column stands for a set of presses that changes no
// cell behind the sweep. Rows and columns are reused, and those not in use are zero.
//
// Columns stay triangular: only newer ones are ever added to an older one. Modulo p^e
// that is what keeps the count of quiet patterns right (the Howell form). It also keeps
// the work small, since a new unknown has not spread far.
type front struct {
	ring   *zmod.Ring
	budget *budget
	prime  bool

	data        []byte // row i starts at i*stride and has size bytes in use
	stride      int
	size        int
	cellOf      []int32 // by row
	spareRows   []int32
	unknowns    []unknown // oldest first
	columns     int       // in use or spare
	spareCols   []int32
	compactedTo int // how many unknowns the last compaction left

	// The last pivot's column and weights, until the next one.
	column  sparse
	weights zmod.Vector
}

// An unknown is the number of presses of a move that no cell decided.
type unknown struct {
	move, column int32
	radix        uint8 // how many values the equations so far leave it
}

// A sparse vector lists its cells and their amounts.
type sparse struct {
	cells   []int32
	amounts []uint8
}

func (f *front) row(i int32) zmod.Vector { return f.data[int(i)*f.stride:][:f.size] }

// addRow returns a row of zeros for the cell.
func (f *front) addRow(cell int32) int32 {
	if n := len(f.spareRows); n > 0 {
		i := f.spareRows[n-1]
		f.spareRows, f.cellOf[i] = f.spareRows[:n-1], cell
		return i
	}
	f.cellOf = append(f.cellOf, cell)
	return int32(len(f.cellOf) - 1)
}

func (f *front) dropRow(i int32) {
	clear(f.row(i))
	f.spareRows = append(f.spareRows, i)
}

// addUnknown returns a column of zeros for the move.
func (f *front) addUnknown(move int32) int32 {
	column := int32(f.columns)
	if n := len(f.spareCols); n > 0 {
		column, f.spareCols = f.spareCols[n-1], f.spareCols[:n-1]
	} else {
		f.columns++
	}
	f.unknowns = append(f.unknowns, unknown{move, column, uint8(f.ring.N)})
	return column
}

// reserve makes room for the rows and columns that were added.
func (f *front) reserve() error {
	if size := f.ring.Size(f.columns); size > f.size || len(f.cellOf)*f.stride > len(f.data) {
		return f.grow(size)
	}
	return nil
}

func (f *front) grow(size int) error {
	stride := f.stride
	if size > stride {
		// An odd number of blocks spreads a column over all the sets of the cache.
		stride = (size+size/4)/zmod.Block*zmod.Block | zmod.Block
	}
	if rows := len(f.cellOf); stride > f.stride || rows*stride > len(f.data) {
		bytes := (rows + rows/2) * stride
		if err := f.budget.spend(bytes - len(f.data)); err != nil {
			return err
		}
		data := make([]byte, bytes)
		for from, to := 0, 0; from < len(f.data) && to < bytes; from, to = from+f.stride, to+stride {
			copy(data[to:], f.data[from:from+f.size])
		}
		f.data, f.stride = data, stride
	}
	f.size = size
	return nil
}

// A pivot is the unknown that an equation is solved for.
type pivot struct {
	unknown
	// Its entry in the equation is divisor/inverse, where divisor is a power of p.
	divisor, inverse uint8
	// Taking it from 0 to span-1 times does what no newer unknown can do.
	span uint8
}

// choosePivot returns the newest of the unknowns whose entries in a nonzero equation have
// the fewest factors of p, and its index.
func (f *front) choosePivot(equation zmod.Vector) (best pivot, index int) {
	divisor := f.ring.N
	for i := len(f.unknowns) - 1; i >= 0 && divisor > 1; i-- {
		u := f.unknowns[i]
		if entry := f.ring.At(equation, int(u.column)); entry != 0 && entry%uint8(divisor) != 0 {
			smaller := zmod.GCD(int(entry), f.ring.N)
			best = pivot{u, uint8(smaller), f.ring.Inverse(entry / uint8(smaller)), uint8(divisor / smaller)}
			index, divisor = i, smaller
		}
	}
	return best, index
}

// eliminate takes one step towards making a nonzero equation zero; modulo a prime, the only
// one. It subtracts the pivot's column from the older ones so as to clear their entries,
// and then multiplies it by its span, or drops it where that leaves it one value:
//
//	row -= row[pivot] · weights
func (f *front) eliminate(equation zmod.Vector) pivot {
	p, index := f.choosePivot(equation)
	f.weigh(equation, p, index)
	if f.unknowns[index].radix /= p.span; f.unknowns[index].radix > 1 {
		f.ring.Set(f.weights, int(p.column), f.ring.Neg(p.span-1))
	} else {
		f.unknowns = slices.Delete(f.unknowns, index, index+1)
		f.spareCols = append(f.spareCols, p.column)
	}

	f.column = sparse{f.column.cells[:0], f.column.amounts[:0]}
	offset, mask, shift := f.ring.Locate(int(p.column))
	entries := f.data[offset : len(f.cellOf)*f.stride]
	for at := nextNonzero(entries, 0, f.stride, mask); at < len(entries); at = nextNonzero(entries, at+f.stride, f.stride, mask) {
		row, entry := int32(at/f.stride), entries[at]&mask>>shift
		f.column = sparse{append(f.column.cells, f.cellOf[row]), append(f.column.amounts, entry)}
		f.ring.AddScaled(f.row(row), f.weights, f.ring.Neg(entry))
	}
	return p
}

// nextNonzero steps through data from at until a byte has a bit of mask, or data ends.
func nextNonzero(data []byte, at, stride int, mask uint8) int {
	for uint(at) < uint(len(data)) && data[at]&mask == 0 {
		at += stride
	}
	return at
}

// weigh sets the weights to the equation divided by the pivot's entry, without the newer unknowns.
func (f *front) weigh(equation zmod.Vector, p pivot, index int) {
	f.weights = append(f.weights[:0], make([]byte, f.size)...)
	if f.prime {
		f.ring.AddScaled(f.weights, equation, p.inverse)
		return
	}
	for _, u := range f.unknowns[:index+1] {
		f.weights[u.column] = f.ring.Mul(equation[u.column]/p.divisor, p.inverse)
	}
}

// crowded reports whether compact is due. The margin spares tiny fronts the trouble.
func (f *front) crowded() bool {
	const margin = 32
	return len(f.unknowns) > 2*max(len(f.cellOf)-len(f.spareRows), f.compactedTo)+margin
}

// compact removes and returns the unknowns whose columns the newer ones can make too.
// No solution needs them, and each is the mark of a quiet pattern. They are the ones
// that would never be a pivot if every row were an equation now.
func (f *front) compact() (surplus []unknown, err error) {
	if err := f.budget.spend(len(f.data)); err != nil {
		return nil, err
	}
	defer f.budget.refund(len(f.data))
	trial := *f
	trial.data, trial.unknowns, trial.spareCols = slices.Clone(f.data), slices.Clone(f.unknowns), nil
	keep := make(zmod.Vector, f.size)
	for ; len(trial.cellOf) > 0; trial.cellOf = trial.cellOf[:len(trial.cellOf)-1] {
		for equation := trial.row(int32(len(trial.cellOf) - 1)); !equation.IsZero(); {
			offset, mask, _ := f.ring.Locate(int(trial.eliminate(equation).column))
			keep[offset] |= mask
		}
	}
	for i := range f.cellOf {
		row := f.row(int32(i))
		for j, mask := range keep {
			row[j] &= mask
		}
	}
	f.unknowns = slices.DeleteFunc(f.unknowns, func(u unknown) bool {
		if f.ring.At(keep, int(u.column)) != 0 {
			return false
		}
		surplus, f.spareCols = append(surplus, u), append(f.spareCols, u.column)
		return true
	})
	f.compactedTo = len(f.unknowns)
	return surplus, nil
}
