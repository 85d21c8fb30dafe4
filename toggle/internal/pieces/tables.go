package pieces

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// A cost is minus the logarithm of a chance, in steps of 1/costsPerBit.
const (
	costsPerBit = 16
	maxCost     = 40 * costsPerBit
)

// A price is a cost as the tables hold it: raised by model.baseCost so that it isn't negative, or else unreachable.
type price int16

const (
	// unreachable is the price of a code that the pieces left can't add, wherever they lie.
	unreachable price = -1
	// mostTotal is the most that the prices of a board come to, unless one of them is unreachable.
	mostTotal = math.MaxInt32
)

// widened takes unreachable to a number above mostTotal, with no branch.
func (p price) widened() int64 { return int64(uint32(p)) }

// baseCost is the largest size of a cost. It is less than maxCost where a board could otherwise pass mostTotal.
func (m *model) baseCost() int32 { return int32(min(maxCost, mostTotal/2/m.cells)) }

// tables rank the partial boards of one run of the beam.
type tables struct {
	// order lists the pieces as they are set.
	order []int
	// prices[(depth*cells+cell)*codes+code] is the price of a cell's regions once order[depth] is set.
	prices []price
}

// fill orders the pieces, and prices every code at every depth.
func (t *tables) fill(ctx context.Context, b *beliefs) {
	count := len(b.pieces)
	if t.prices == nil {
		t.prices = make([]price, count*b.cells*b.codes)
	}
	t.order = indexes.UpTo[int](count)
	// Large pieces, and pieces whose place is nearly certain, tell the most about a partial board.
	priority := func(i int) float64 { return b.entropy[i] - float64(len(b.Pieces[i][0])) }
	smallsort.Stable(t.order, func(i, j int) int { return cmp.Compare(priority(i), priority(j)) })
	projections := b.projections()
	parallel.Each(b.threads, b.groups(), func(_, group int) bool {
		t.fillGroup(b, group, projections)
		return ctx.Err() == nil
	})
}

// projections maps, for each shape, a code of the first shape to the code of that shape's corners.
func (m *model) projections() [][]uint16 {
	projections := make([][]uint16, len(m.shapes))
	for i, s := range m.shapes {
		for code := range m.codes {
			var digits [corners]int
			for _, corner := range m.shapes[0].corners {
				digits[corner] = code % m.Colors
				code /= m.Colors
			}
			for _, corner := range slices.Backward(s.corners) {
				code = code*m.Colors + digits[corner]
			}
			projections[i] = append(projections[i], uint16(code))
		}
	}
	return projections
}

func (t *tables) fillGroup(b *beliefs, group int, projections [][]uint16) {
	// chances has, for each shape, the chances of the codes that the pieces after the current depth add.
	chances := make([][]vector, len(b.shapes))
	for i, s := range b.shapes {
		chances[i] = make([]vector, s.codes(b.Colors))
		chances[i][0] = splat(1)
	}
	spare, sums, base := make([]vector, b.codes), make([]vector, b.codes), b.baseCost()
	for depth, piece := range slices.Backward(t.order) {
		clear(sums)
		for i, s := range b.shapes {
			for code := range chances[i] {
				for lane, chance := range &chances[i][code] {
					spare[code][lane] = log2(chance)
				}
			}
			weight := splat(-s.counting * costsPerBit)
			addScaled(sums, spare, projections[i], &weight)
		}
		for lane := range min(lanes, b.cells-group*lanes) {
			prices := t.prices[(depth*b.cells+group*lanes+lane)*b.codes:][:b.codes]
			for code := range prices {
				prices[code] = price(base + max(-base, min(int32(sums[code][lane]), base)))
				if chances[0][code][lane] == 0 {
					prices[code] = unreachable
				}
			}
		}
		for i, before := range chances {
			after := spare[:len(before)]
			clear(after)
			b.convolve(after, before, piece, group*len(b.shapes)+i, b.minus)
			copyAboveUnderflow(before, after)
		}
	}
}

// copyAboveUnderflow raises tiny chances. A proof rests on each chance of 0, so no 0 may come from rounding.
func copyAboveUnderflow(dst, src []vector) {
	least := math.Float32bits(1e-20)
	for i := range src {
		for lane, chance := range &src[i] {
			// Subtracting 1 wraps the bits of 0 round to the largest number, so max leaves a chance of 0 alone.
			dst[i][lane] = math.Float32frombits(max(math.Float32bits(chance)-1, least) + 1)
		}
	}
}

// log2 is within 0.01 of the logarithm, and finite at 0.
func log2(x float32) float32 {
	bits := int32(math.Float32bits(x))
	fraction := float32(bits&(1<<23-1)) / (1 << 23)
	return float32(bits)/(1<<23) - 127 + 0.3466*fraction*(1-fraction)
}

func splat(x float32) vector { return vector{x, x, x, x, x, x, x, x} }
