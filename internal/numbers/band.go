package numbers

import (
	"bytes"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
)

type width int

const (
	narrow width = iota // int32
	wide                // int64
	float
)

// A Band collects the numbers of one file, a few rows at a time. The zero value is ready to use.
type Band struct {
	// WholeOnly refuses every token but an integer literal that fits 64 bits.
	WholeOnly bool

	width    width
	int32s   []int32
	int64s   []int64
	float64s []float64
	costs    grid.Costs
	deferredErrors
}

// Reset empties the band for other rows of the same file.
func (b *Band) Reset() { b.drop(b.Len()) }

// Len returns the number of cells in the band.
func (b *Band) Len() int { return len(b.int32s) + len(b.int64s) + len(b.float64s) }

// drop removes the first n cells.
func (b *Band) drop(n int) {
	b.int32s, b.int64s, b.float64s = dropFirst(b.int32s, n), dropFirst(b.int64s, n), dropFirst(b.float64s, n)
	if b.Len() == 0 {
		b.width = narrow
	}
}

func dropFirst[T any](cells []T, n int) []T { return cells[:copy(cells, cells[min(n, len(cells)):])] }

// append adds the cells of another band, which it may widen.
func (b *Band) append(other *Band) {
	b.widen(other.width)
	other.widen(b.width)
	b.int32s = append(b.int32s, other.int32s...)
	b.int64s = append(b.int64s, other.int64s...)
	b.float64s = append(b.float64s, other.float64s...)
}

// Costs returns the band's whole rows of cols cells. They are valid until the band changes.
func (b *Band) Costs(cols int) *grid.Costs {
	b.costs = grid.Costs{Rows: b.Len() / cols, Cols: cols}
	switch cells := b.costs.Rows * cols; b.width {
	case narrow:
		b.costs.Int32 = b.int32s[:cells]
	case wide:
		b.costs.Int64 = b.int64s[:cells]
	default:
		b.costs.Float64 = b.float64s[:cells]
	}
	return &b.costs
}

func (b *Band) widen(to width) {
	if to <= b.width {
		return
	}
	if to == wide {
		b.int64s = appendAs(b.int64s, b.int32s, grid.NoData32, grid.NoData64)
	} else { // only one of the two has any cells
		b.float64s = appendAs(b.float64s, b.int32s, grid.NoData32, math.NaN())
		b.float64s, b.int64s = appendAs(b.float64s, b.int64s, grid.NoData64, math.NaN()), b.int64s[:0]
	}
	b.width, b.int32s = to, b.int32s[:0]
}

// appendAs appends some cells in a wider type, which has its own mark for no data.
func appendAs[To int64 | float64, From int32 | int64](wider []To, cells []From, noData From, mark To) []To {
	for _, cell := range cells {
		wider = append(wider, To(cell))
		if cell == noData {
			wider[len(wider)-1] = mark
		}
	}
	return wider
}

// addNoData adds a cell without data.
func (b *Band) addNoData() {
	switch b.width {
	case narrow:
		b.int32s = append(b.int32s, grid.NoData32)
	case wide:
		b.int64s = append(b.int64s, grid.NoData64)
	default:
		b.float64s = append(b.float64s, math.NaN())
	}
}

func (b *Band) add(n *number) {
	switch {
	case !n.isWhole:
		if b.width != float {
			b.widen(float)
		}
		b.float64s = append(b.float64s, n.real)
		b.sawReal = b.sawReal || !n.huge
		b.sawDecimalComma = b.sawDecimalComma || n.mark == ',' && !n.grouped
	case b.width == float:
		b.float64s = append(b.float64s, float64(n.whole))
	case b.width == narrow && n.whole > grid.NoData32 && n.whole <= math.MaxInt32:
		b.int32s = append(b.int32s, int32(n.whole))
	default:
		if b.width != wide {
			b.widen(wide)
		}
		b.int64s = append(b.int64s, n.whole)
	}
}

// Add adds one token: a number in any accepted form, or a word for "no data".
// The function fault turns a cause into an error that says where the token stands.
func (b *Band) Add(token []byte, fault func(cause string) error) error {
	n, ok := scanToken(token)
	switch {
	case b.WholeOnly && !(ok && (n.isWhole || n.huge)):
		return fault(textio.Complaint(token, "is not a whole number"))
	case !ok && isNoData(token):
		b.addNoData()
		return nil
	case !ok && len(bytes.Trim(token, "+-0123456789.,' \u00a0\u202f")) == 0 && bytes.ContainsAny(token, "0123456789"):
		return fault(textio.Complaint(token,
			"is not a number; write no thousands separators, and keep to one kind of separator between cells"))
	case !ok:
		return fault(textio.Complaint(token, "is not a number; write _ or NA for a cell without data"))
	case math.IsInf(n.real, 0):
		return fault(textio.Complaint(token, "is too large for a 64-bit number"))
	}
	if first, cause := b.slotFor(&n); first != nil && *first == nil {
		*first = fault(textio.Complaint(token, cause))
		if b.WholeOnly {
			return *first
		}
	}
	b.add(&n)
	return nil
}
