package blocks

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/cpu"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A gauge measures one score on the tiles of one grid. It does for every scorer what is the same for all:
// it minds cells without data, and numbers so tiny or huge that they would underflow or overflow.
type gauge struct {
	tiles.Window
	pooled
	sign float64 // -1 where greater scores are better, else 1
	// cutoff is the greatest cost that is of use. It is finite.
	cutoff float64
	// bracketing asks for estimates from above too, which must then hold for costs beyond the cutoff as well.
	bracketing bool
	exact      bool
	// sumsFit is the answer of sumsFitFloats for the tile, and false until that is known.
	sumsFit, sumsFitIsKnown bool

	scorer scorer
	// bounding is the scorer, or nil if it has no bounds or the tile's numbers are too large for them.
	bounding  boundingScorer
	estimates estimates
	gaps      gapTable
	spare     plane // for one call of bound
}

// underflow is more than all the products in a bound can lose by underflow, and so is taken off the bound.
const underflow = 0x1p-1000

func newGauge(score Score, shares bool, sign float64) *gauge {
	g := &gauge{sign: sign, cutoff: math.MaxFloat64, exact: score.IsExact(shares)}
	g.scorer = score.entry().newScorer(g)
	return g
}

// load takes some cells of a band, and reports whether they have any data.
func (g *gauge) load(band *tiles.Band, cells image.Rectangle) bool {
	g.Load(band, cells, g.sign)
	return g.takeSample(&g.Window)
}

// prepare pools the cells for the shapes of a frame.
func (g *gauge) prepare(f *frame) {
	const largest = 1e140 // so that no sum of squares overflows
	g.pool(&g.Window, f)
	g.gaps.filled, g.sumsFit, g.sumsFitIsKnown = false, false, false
	g.bounding, _ = g.scorer.(boundingScorer)
	// A bound is one float, which can't tell apart whole costs beyond 2^53.
	size := max(-g.low, g.high)
	if _, adds := g.scorer.(*totals); adds && g.exact {
		size *= f.heaviest
	}
	if size > largest || g.Whole && g.exact && size >= 1<<52 {
		g.bounding = nil
	}
	g.dropTables()
}

func (g *gauge) dropTables() {
	if g.bounding != nil {
		g.bounding.reset()
	}
}

func (g *gauge) floorOf(shape *stencil) float64 {
	if g.bounding == nil {
		return math.Inf(-1)
	}
	return g.bounding.floor(shape)
}

// boundBlocks takes the scorer's bounds, and also rules out a block whose sites all cover one cell without data.
func (g *gauge) boundBlocks(shape *stencil, blocks image.Rectangle, bounds *plane) {
	bounds.resize(blocks.Size())
	if g.bounding == nil {
		bounds.fill(math.Inf(-1))
		return
	}
	g.bounding.bound(shape, blocks, bounds)
	if g.anyGap && len(shape.coreTaps()) > 0 {
		g.spare.gather(weighPatches, blocks, &g.sums, shape.coreTaps())
		bounds.dropAbove(&g.spare, math.MaxFloat64, blocks.Size())
	}
}

func (g *gauge) refineBlocks(shape *stencil, blocks image.Rectangle, bounds *plane) {
	if scorer, canRefine := g.bounding.(refiningScorer); canRefine {
		scorer.refine(shape, blocks, bounds)
	}
}

// sift narrows some sites in the patch at a position to those that may lie on data and be within the cutoff.
func (g *gauge) sift(shape *stencil, at image.Point, sites siteSet) siteSet {
	g.estimates.settled = 0
	if g.bounding != nil {
		sites &= g.bounding.estimate(shape, at, &g.estimates)
	} else {
		g.estimates.exact = false
		for i := range patchSites {
			g.estimates.least[i], g.estimates.most[i] = math.Inf(-1), math.Inf(1)
		}
	}
	if sites != 0 && g.anyGap && !g.estimates.exact {
		sites &= g.gaps.sitesOnData(g, shape, at)
	}
	return sites
}

// fewestSettled is the number of sites in a patch from which it pays to work out the costs of all at once.
const fewestSettled = 4

// settle replaces the last estimates, of the patch at a position, by the costs, where the scorer can do that quickly.
func (g *gauge) settle(shape *stencil, at image.Point) {
	scorer, canSettle := g.scorer.(patchScorer)
	if !canSettle || g.bounding == nil || g.exact && !g.sumsFitFloats() || !cpu.AVX2 {
		return
	}
	var costs [patchSites]float64
	// The sites beyond the tile's edge read what lies after the values, and are never used.
	g.Values = slices.Grow(g.Values, patchRows*g.Cells.Dx()+patchCols)
	cells := g.Around(at.Add(g.Cells.Min).Sub(shape.Box.Min))
	cells.Values = g.Values[:cap(g.Values)]
	scorer.costs(shape.Shape, cells, &costs)
	for i, cost := range &costs {
		if g.exact || isSafe(cost) {
			g.estimates.least[i] = cost + 0 // never a negative zero
			g.estimates.settled |= 1 << i
		}
	}
}

// sumsFitFloats reports whether floats add the tile's cells, times whole amounts, with no rounding. They do if
// each cell is a multiple of a power of two, and no sum reaches 2^53 of those. Most 32-bit cells are like that.
func (g *gauge) sumsFitFloats() bool {
	if !g.sumsFitIsKnown {
		_, exponent := math.Frexp(max(-g.low, g.high) * g.heaviest)
		shift := math.Ldexp(3, exponent) // adding this rounds a cell to a multiple of 2^(exponent-51)
		isFiner := func(value float64) bool { return value+shift-shift != value && value == value }
		g.sumsFit, g.sumsFitIsKnown = !slices.ContainsFunc(g.Values, isFiner), true
	}
	return g.sumsFit
}

// isSafe reports whether a cost is so far from 0 and from infinity that it has not underflowed or overflowed.
func isSafe(cost float64) bool { return 0x1p-400 < math.Abs(cost) && math.Abs(cost) <= math.MaxFloat64 }

// tileRow returns a row of values, counted from the top of the tile.
func (g *gauge) tileRow(y int) []float64 { return g.Row(g.Cells.Min.Y + y) }

// costAt returns the cost of a shape at an anchor, or NaN if a cell has no data.
func (g *gauge) costAt(shape *tiles.Shape, anchor image.Point) exact.Sum {
	return g.safeCost(shape, g.Around(anchor))
}

// safeCost is the scorer's cost. If that may have overflowed or underflowed, it is taken again of the cells
// times a power of two, which changes none of their digits.
func (g *gauge) safeCost(shape *tiles.Shape, cells tiles.SiteCells) exact.Sum {
	cost := g.scorer.cost(shape, cells)
	if g.exact || isSafe(cost.Near) {
		return cost
	}
	largest := 0.0
	for _, run := range shape.Runs {
		for _, value := range cells.Below(run) {
			largest = max(largest, math.Abs(value))
		}
	}
	switch {
	case 0 < largest && largest < 0x1p-300:
		return g.scaledCost(shape, cells, 0x1p700)
	case largest == largest && !(math.Abs(cost.Near) <= math.MaxFloat64):
		return g.scaledCost(shape, cells, 0x1p-600)
	}
	return cost
}

func (g *gauge) scaledCost(shape *tiles.Shape, cells tiles.SiteCells, scale float64) exact.Sum {
	box := shape.Box
	g.spare.resizeTo(box.Dy(), box.Dx())
	scaled := tiles.SiteCells{Values: g.spare.values, Anchor: -box.Min.Y*box.Dx() - box.Min.X, Stride: box.Dx()}
	for _, run := range shape.Runs {
		to := scaled.Below(run)
		for i, value := range cells.Below(run) {
			to[i] = value * scale
		}
	}
	return exact.Sum{Near: g.scorer.cost(shape, scaled).Near/scale + 0} // never a negative zero
}

// Measure returns the score of a shape at an anchor of a band, or NaN if a cell has no data.
func Measure(score Score, shares bool, shape *tiles.Shape, band *tiles.Band, anchor image.Point) exact.Sum {
	g := newGauge(score, shares, 1)
	g.Load(band, shape.Box.Add(anchor), 1)
	return g.costAt(shape, anchor)
}

// A gapTable counts the cells without data along each row of a tile.
type gapTable struct {
	plane
	filled bool
}

// sitesOnData returns the sites in the patch at a position that cover no cell without data.
func (t *gapTable) sitesOnData(g *gauge, shape *stencil, at image.Point) siteSet {
	if !t.filled {
		t.fillFrom(g)
	}
	var gaps [patchSites]float64
	t.patch(weighPatches, &gaps, at, shape.spanTaps().taps)
	return atMost(&gaps, 0)
}

func (t *gapTable) fillFrom(g *gauge) {
	t.resizeTo(g.Cells.Dy(), g.tableStride)
	for y := range g.Cells.Dy() {
		cells, count := g.tileRow(y), 0
		counts := t.row(y)[:len(cells)+1]
		for x, value := range cells {
			counts[x] = float64(count)
			if value != value {
				count++
			}
		}
		counts[len(cells)] = float64(count)
	}
	t.filled = true
}
