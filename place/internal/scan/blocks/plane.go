package blocks

import (
	"image"
	"math"
	"math/bits"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// The kernels work on a patch of sites, whose sums fill the vector registers.
const (
	patchRows, patchCols = 4, 8
	patchSites           = patchRows * patchCols
)

// A siteSet has a bit for each site of a patch, row by row.
type siteSet uint32

// sitesIn returns the sites in a part of a patch.
func sitesIn(part image.Rectangle) siteSet {
	const firstColumn = 0x01010101
	columns := siteSet(1<<part.Max.X-1<<part.Min.X) * firstColumn
	return columns & siteSet(uint64(1)<<(part.Max.Y*patchCols)-1<<(part.Min.Y*patchCols))
}

func (s siteSet) count() int { return bits.OnesCount32(uint32(s)) }

// least returns the site with the least of some values.
func (s siteSet) least(values *[patchSites]float64) int {
	best := bits.TrailingZeros32(uint32(s))
	for i := range s.all {
		if values[i] < values[best] {
			best = i
		}
	}
	return best
}

func (s siteSet) all(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros32(uint32(s))) {
		s &= s - 1
	}
}

// A plane is a table of floats with room for patches that reach over its edge. What they read there is unused.
type plane struct {
	values []float64
	stride int
}

func strideFor(cols int) int { return (cols + 2*patchCols) &^ (patchCols - 1) }

func (p *plane) resize(size image.Point) { p.resizeTo(size.Y, strideFor(size.X)) }

func (p *plane) resizeTo(rows, stride int) {
	length := (rows + patchRows + 1) * stride
	p.values, p.stride = tiles.Resized(p.values, length), stride
}

func (p *plane) row(y int) []float64 { return p.values[y*p.stride:][:p.stride] }

// upTo returns the entries of the first so many rows.
func (p *plane) upTo(rows int) []float64 { return p.values[:rows*p.stride] }

// hasAtMost reports whether an entry within a size is no more than a limit.
func (p *plane) hasAtMost(size image.Point, limit float64) bool {
	for y := range size.Y {
		if firstAtMost(p.row(y)[:size.X], limit) < size.X {
			return true
		}
	}
	return false
}

// countAtMost returns about how many entries within a size are no more than a limit. It samples the rows.
func (p *plane) countAtMost(size image.Point, limit float64) (count int) {
	const step = 4
	for y := 0; y < size.Y; y += step {
		for _, value := range p.row(y)[:size.X] {
			if value <= limit {
				count += min(step, size.Y-y)
			}
		}
	}
	return count
}

// dropAbove sets an entry to +Inf where that of another plane of the same size is above a limit, or NaN.
func (p *plane) dropAbove(other *plane, limit float64, size image.Point) {
	for y := range size.Y {
		row := p.row(y)[:size.X]
		for x, value := range other.row(y)[:size.X] {
			if !(value <= limit) {
				row[x] = math.Inf(1)
			}
		}
	}
}

func (p *plane) fill(value float64) {
	for i := range p.values {
		p.values[i] = value
	}
}

// lazyRows has the rows of some tables filled when a patch first needs them.
type lazyRows struct{ isFilled []bool }

func (l *lazyRows) drop()           { l.isFilled = l.isFilled[:0] }
func (l *lazyRows) isStarted() bool { return len(l.isFilled) > 0 }
func (l *lazyRows) start(rows int)  { l.isFilled = append(l.isFilled[:0], make([]bool, rows)...) }

// fill calls fillRow for those of so many rows from the top that have not been filled.
func (l *lazyRows) fill(top, rows int, fillRow func(y int)) {
	for y := top; y < min(top+rows, len(l.isFilled)); y++ {
		if !l.isFilled[y] {
			fillRow(y)
			l.isFilled[y] = true
		}
	}
}

// A tap is an entry of a plane, counted from a site's position, and its weight.
type tap struct {
	offset int
	weight float64
}

func byOffset(a, b tap) int { return a.offset - b.offset }

// A patchKernel sets so many patches side by side, each site from the taps of its own position.
// There is one tap at least, and their offsets rise from 0.
type patchKernel func(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap)

// apply fills the plane, as far as some size, from another.
func (p *plane) apply(kernel patchKernel, size image.Point, src plane, taps []tap) {
	for y := 0; y < size.Y; y += patchRows {
		kernel(p.values[y*p.stride:], p.stride, src.values[y*src.stride:], src.stride, ceilDiv(size.X, patchCols), taps)
	}
}

// gather makes the plane the result of a kernel at some positions of another plane.
func (p *plane) gather(kernel patchKernel, positions image.Rectangle, src *plane, taps []tap) {
	p.resize(positions.Size())
	p.apply(kernel, positions.Size(), plane{src.values[positions.Min.Y*src.stride+positions.Min.X:], src.stride}, taps)
}

// patch applies a kernel to the one patch at a position.
func (p *plane) patch(kernel patchKernel, dst *[patchSites]float64, at image.Point, taps []tap) {
	kernel(dst[:], patchCols, p.values[at.Y*p.stride+at.X:], p.stride, 1, taps)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// epsilon is twice the most that one operation rounds by, as a share of its result.
const epsilon = 0x1p-52
