package blocks

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// On noise the least cell of every block is about the same, so blocks bound no sum. Rough sums do, at a tenth of
// the cost of estimates. They round each weight of the shape to 0 or 1, which leaves two taps for each span,
// and work in 16-bit whole numbers, 16 to a vector.
//
// Cells count from the tile's least, so none is negative. A weight that was rounded down can then only have
// lowered the sum, and a weight that was rounded up has raised it by no more than the change times the greatest cell.

// A roughTable has the prefixes of a tile's rows in units, rounded down, and modulo 2^16.
// A sum that passes 2^16 units comes out too low, and so is still a bound.
type roughTable struct {
	entries []uint16
	filled  bool
	unit    float64
	// rounding picks the least weight that is rounded up: the more cells lie near the greatest, the less that is.
	rounding int
	least    []uint16 // of each patch in a row of patches
	// If rough sums rule out little, so many lots go without them. The pause grows each time.
	lotsWithout, pause int
}

// roundings is the number of ways to round the weights.
const roundings = 5

// A roughShape is a shape with weights of 0 and 1.
type roughShape struct {
	ends    []int32 // the offsets of the two prefixes of each span
	surplus float64 // what rounding up has added to the weights
}

func (s *stencil) roughShape(rounding int) *roughShape {
	rough := &s.roughShapes[rounding]
	if rough.ends != nil {
		return rough
	}
	rough.ends = []int32{}
	for _, run := range s.Runs {
		if run.Weight*(roundings-1) < float64(rounding) {
			continue
		}
		rough.surplus += float64(max(1-run.Weight, 0) * float64(run.To-run.From))
		start := int32((run.Row-s.Box.Min.Y)*s.tableStride + run.From - s.Box.Min.X)
		if last := len(rough.ends) - 1; last > 0 && rough.ends[last] == start {
			rough.ends[last] += int32(run.To - run.From)
		} else {
			rough.ends = append(rough.ends, start, start+int32(run.To-run.From))
		}
	}
	return rough
}

// fillRough makes the rough table from the prefixes.
func (t *totals) fillRough() {
	r, width := &t.rough, t.Cells.Dx()+1
	t.fillPrefixes(0, t.Cells.Dy())
	var mean float64
	for y := range t.Cells.Dy() {
		mean += t.prefixes.row(y)[width-1] / float64(len(t.Values))
	}
	// Few sums are above four times the mean. The limits keep a number of units from overflowing.
	r.unit = max(min(t.span, 4*mean)*t.heaviest*0x1.1p-16, t.greatest*0x1p-40, 0x1p-900)
	r.rounding = int((1-mean/max(t.span, r.unit))*(roundings-1) + 0.5)
	r.entries = tiles.Resized(r.entries, len(t.prefixes.values))
	scale := 1 / r.unit
	for y := range t.Cells.Dy() {
		entries := r.entries[y*t.tableStride:][:width]
		for x, prefix := range t.prefixes.row(y)[:width] {
			entries[x] = uint16(int64(prefix * scale))
		}
	}
	r.filled = true
}

// refine raises the bounds of a lot's blocks by rough sums, if many blocks are within the cutoff.
func (t *totals) refine(shape *stencil, blocks image.Rectangle, bounds *plane) {
	const longestPause, mostCells = 256, 1 << 16 // 16 bits are too coarse for a larger shape
	r, hasCutoff := &t.rough, t.cutoff < math.MaxFloat64
	if shape.Cells > mostCells || t.bracketing && !hasCutoff || t.tileRows*t.tableStride > math.MaxInt32 {
		return
	}
	before := bounds.countAtMost(blocks.Size(), t.cutoff)
	if 4*before < blocks.Dx()*blocks.Dy() {
		return
	}
	if r.lotsWithout > 0 {
		r.lotsWithout--
		return
	}
	t.raiseBounds(shape, blocks, bounds)
	if hasCutoff && 4*bounds.countAtMost(blocks.Size(), t.cutoff) > 3*before {
		r.lotsWithout, r.pause = r.pause, min(2*r.pause+1, longestPause)
	} else {
		r.pause /= 2
	}
}

func (t *totals) raiseBounds(shape *stencil, blocks image.Rectangle, bounds *plane) {
	r := &t.rough
	if !r.filled {
		t.fillRough()
	}
	rough := shape.roughShape(r.rounding)
	if len(rough.ends) == 0 {
		return
	}
	// Rounding the prefixes down changes each span by less than a unit. The kernel adds one unit for each span,
	// so that no sum is negative. A third unit for each span is far more than all the rounding of floats.
	spans, divisor := len(rough.ends)/2, t.divisor(shape.Weight)
	loss := float64(float64(3*spans)*r.unit) + float64(rough.surplus*t.span*(1+1e-9))
	start, scale := t.lowest(shape, addError(shape))-loss/divisor, r.unit/divisor*(1-1e-9)
	positions := image.Rectangle{blocks.Min.Mul(t.side), blocks.Max.Mul(t.side)}
	patches := 2 * ceilDiv(min(positions.Max.X, t.Cells.Dx()-shape.Box.Dx()+1)-positions.Min.X, 2*patchCols)
	r.least = tiles.Resized(r.least, patches)
	for y := range blocks.Dy() {
		for i := range r.least {
			r.least[i] = math.MaxUint16
		}
		top := positions.Min.Y + y*t.side
		for row := top; row < min(top+t.side, t.Cells.Dy()-shape.Box.Dy()+1); row += patchRows {
			lowerToRoughSums(r.least, r.entries[row*t.tableStride+positions.Min.X:], t.tableStride, rough.ends)
		}
		row := bounds.row(y)[:blocks.Dx()]
		for x := range row {
			first := x * t.side / patchCols
			least := slices.Min(r.least[first:min(first+ceilDiv(t.side, patchCols), patches)])
			if bound := start + float64(float64(least)*scale); bound > row[x] {
				row[x] = bound
			}
		}
	}
}
