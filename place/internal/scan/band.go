package scan

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
)

// A band holds some rows of the grid in the one form that the workers take:
// float64 times the sign, and NaN where there is no data.
type band struct {
	top, rows, cols int
	first           bool    // of its pass
	sign            float64 // -1 when maximizing, else 1
	// While the rows all have one of these narrow types, they are held as they came, since a
	// prefilter may spare the work of widening them. Then values is empty until widen is called.
	int32s   []int32
	float32s []float32
	values   []float64
	// excess is what the values miss of whole numbers beyond 2^53, which are rounded down.
	// It is empty until there is such a number.
	excess []float64
	whole  bool // all rows so far held whole numbers

	surface    []float64 // the least cost at each anchor, if that is wanted
	surfaceTop int
	pending    sync.WaitGroup // its tiles that are not done
}

// maxExcess has the low bits without which any int64 is a float64.
const maxExcess = 1<<10 - 1

func (b *band) bottom() int { return b.top + b.rows }

func (b *band) isNarrow() bool { return len(b.int32s)+len(b.float32s) > 0 }

func (b *band) index(row, col int) int { return (row-b.top)*b.cols + col }

// row returns the part of a row of values or excess that lies within cells.
func (b *band) row(plane []float64, row int, cells image.Rectangle) []float64 {
	return plane[b.index(row, cells.Min.X):][:cells.Dx()]
}

// follow starts the band with the last rows of another, or of itself.
func (b *band) follow(previous *band, rows int) {
	start := (previous.rows - rows) * b.cols
	b.top, b.rows, b.whole = previous.bottom()-rows, rows, previous.whole
	b.first = false
	b.int32s = append(b.int32s[:0], tail(previous.int32s, start)...)
	b.float32s = append(b.float32s[:0], tail(previous.float32s, start)...)
	b.excess = append(b.excess[:0], tail(previous.excess, start)...)
	b.values = append(b.values[:0], tail(previous.values, start)...)
	if b.isNarrow() {
		b.values = b.values[:0]
	}
}

func tail[T any](cells []T, start int) []T { return cells[min(start, len(cells)):] }

// narrowBelow returns the rows of costs from first up to but not including end as a band right below b,
// without a copy. It returns nil if b would not stay narrow with them.
func (b *band) narrowBelow(costs *grid.Costs, first, end int) *band {
	from, to := first*b.cols, end*b.cols
	below := &band{top: b.bottom(), rows: end - first, cols: b.cols, sign: b.sign}
	switch held := b.rows * b.cols; {
	case costs.Int32 != nil && len(b.int32s) == held && b.whole:
		below.int32s, below.whole = costs.Int32[from:to], true
	case costs.Float32 != nil && len(b.float32s) == held:
		below.float32s = costs.Float32[from:to]
	default:
		return nil
	}
	return below
}

// addNarrow appends the rows that narrowBelow returned.
func (b *band) addNarrow(below *band) {
	b.rows += below.rows
	b.whole = below.whole
	b.int32s = append(b.int32s, below.int32s...)
	b.float32s = append(b.float32s, below.float32s...)
}

// add appends the rows of costs from first up to but not including end, to the values.
func (b *band) add(costs *grid.Costs, first, end int) {
	from, to := first*b.cols, end*b.cols
	held := b.rows * b.cols
	b.rows, b.whole = b.rows+end-first, b.whole && costs.Float32 == nil && costs.Float64 == nil
	b.widen()
	b.int32s, b.float32s = b.int32s[:0], b.float32s[:0]
	b.values = slices.Grow(b.values, to-from)[:held+to-from]
	if len(b.excess) > 0 {
		b.padExcess()
	}
	switch values := b.values[held:]; {
	case costs.Int32 != nil:
		loadInt32(values, costs.Int32[from:to], b.sign)
	case costs.Int64 != nil:
		b.loadInt64(held, costs.Int64[from:to])
	case costs.Float32 != nil:
		loadFloat32(values, costs.Float32[from:to], b.sign)
	default:
		loadFloat64(values, costs.Float64[from:to], b.sign)
	}
}

// widen sets the values from the narrow rows, if there are any.
func (b *band) widen() {
	if cells := len(b.int32s) + len(b.float32s); cells > 0 {
		b.values = slices.Grow(b.values[:0], cells)[:cells]
		loadInt32(b.values, b.int32s, b.sign)
		loadFloat32(b.values, b.float32s, b.sign)
	}
}

func (b *band) padExcess() {
	b.excess = append(b.excess, make([]float64, len(b.values)-len(b.excess))...)
}

func (b *band) loadInt64(start int, costs []int64) {
	for i, cost := range costs {
		switch value := cost * int64(b.sign); {
		case cost == grid.NoData64:
			b.values[start+i] = math.NaN()
		case -1<<53 <= value && value <= 1<<53 || value&maxExcess == 0:
			b.values[start+i] = float64(value)
		default:
			b.padExcess()
			b.values[start+i], b.excess[start+i] = float64(value&^maxExcess), float64(value&maxExcess)
		}
	}
}

// clearSurface makes room for the least costs in those rows of anchors that lie on the grid.
func (b *band) clearSurface(anchors image.Rectangle) {
	b.surfaceTop = max(anchors.Min.Y, 0)
	size := max(min(anchors.Max.Y, b.bottom())-b.surfaceTop, 0) * b.cols
	b.surface = slices.Grow(b.surface[:0], size)[:size]
	for i := range b.surface {
		b.surface[i] = math.NaN()
	}
}

// surfaceRow returns a row of the surface, or nil for one off the grid.
func (b *band) surfaceRow(row int) []float64 {
	if start := (row - b.surfaceTop) * b.cols; 0 <= start && start < len(b.surface) {
		return b.surface[start:][:b.cols]
	}
	return nil
}
