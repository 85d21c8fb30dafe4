package blocks

import (
	"math"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// pooled holds a tile by blocks of side² cells.
type pooled struct {
	*frame
	// Of each block: minus its least cell and its greatest, or -Inf if it has no data.
	negatedLows, highs plane
	// Of each block: the sums of its cells less sample, and of their squares. Both are NaN if a cell has no data.
	sums, squares plane
	columns       pooledColumns

	low, high float64 // of the whole tile
	sample    float64 // one of its cells
	anyGap    bool
}

// pooledColumns holds the same figures for each column of cells in one row of blocks.
type pooledColumns struct{ lows, highs, sums, squares []float64 }

// pool takes a window, whose sample has been taken.
func (p *pooled) pool(w *tiles.Window, f *frame) {
	p.frame = f
	blocks, width := p.blocksIn(w.Cells.Size()), w.Cells.Dx()
	for _, plane := range []*plane{&p.negatedLows, &p.highs, &p.sums, &p.squares} {
		plane.resizeTo(blocks.Y+2, p.blockStride)
	}
	for _, column := range []*[]float64{&p.columns.lows, &p.columns.highs, &p.columns.sums, &p.columns.squares} {
		*column = tiles.Resized(*column, width)
	}
	p.negatedLows.fill(math.Inf(-1))
	p.highs.fill(math.Inf(-1))
	p.low, p.high, p.anyGap = math.Inf(1), math.Inf(-1), false
	for y := range blocks.Y {
		rows := min(p.side, w.Cells.Dy()-y*p.side)
		poolColumns(&p.columns, w.Values[y*p.side*width:], width, rows, width, p.sample)
		p.poolRow(y, width)
	}
}

// takeSample picks a cell with data near the middle of a window, and reports whether there is one.
func (p *pooled) takeSample(w *tiles.Window) bool {
	middle := w.Cells.Dy()/2*w.Cells.Dx() + w.Cells.Dx()/2
	for _, half := range [][]float64{w.Values[middle:], w.Values[:middle]} {
		if i := firstAtMost(half, math.MaxFloat64); i < len(half) {
			p.sample = half[i]
			return true
		}
	}
	return false
}

func (p *pooled) poolRow(y, width int) {
	c, blocks := &p.columns, ceilDiv(width, p.side)
	negatedLows, highs := p.negatedLows.row(y)[:blocks], p.highs.row(y)[:blocks]
	sums, squares := p.sums.row(y)[:blocks], p.squares.row(y)[:blocks]
	for side := p.side; side > 1; side /= 2 {
		width = poolPairs(c, width)
	}
	copy(highs, c.highs)
	copy(sums, c.sums)
	copy(squares, c.squares)
	low, high, total := p.low, p.high, 0.0
	for x, least := range c.lows[:blocks] {
		negatedLows[x] = -least
		if least < low {
			low = least
		}
		if highs[x] > high {
			high = highs[x]
		}
		total += sums[x]
	}
	p.low, p.high, p.anyGap = low, high, p.anyGap || total != total
}
