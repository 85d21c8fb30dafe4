package blocks

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// totals scores by the weighted sum or mean. No weight is negative, so lowering a cell can only lower
// the sum and the mean, and rounding keeps that order. All the bounds rest on that.
type totals struct {
	*gauge
	isMean bool
	adder  exact.Adder
	level  []float64 // a row of cells at the tile's least

	// leastNear holds the least cell of each 2x2 blocks, less the tile's least.
	leastNear plane
	hasLeast  bool
	// prefixes add up each row's cells less the tile's least, each cut off at span.
	prefixes       plane
	span, greatest float64 // the greatest of those cells, and the greatest prefix
	rows           lazyRows
	rough          roughTable
}

func newSums(g *gauge) scorer  { return &totals{gauge: g} }
func newMeans(g *gauge) scorer { return &totals{gauge: g, isMean: true} }

func (t *totals) reset() {
	t.hasLeast, t.rough.filled = false, false
	t.rows.drop()
}

func (t *totals) divisor(weight float64) float64 {
	if t.isMean {
		return weight
	}
	return 1
}

func (t *totals) cost(shape *tiles.Shape, cells tiles.SiteCells) exact.Sum {
	if t.exact && !t.sumsFit {
		return cells.ExactSum(shape, &t.adder, t.Whole)
	}
	return exact.Sum{Near: weighRuns(shape, cells)/t.divisor(shape.Weight) + 0} // never a negative zero
}

func (t *totals) costs(shape *tiles.Shape, cells tiles.SiteCells, costs *[patchSites]float64) {
	weighRunsOfPatch(costs, shape, cells)
	for i := 0; t.isMean && i < patchSites; i++ {
		costs[i] /= shape.Weight
	}
}

// addError bounds the rounding of cost, as a share of the sum of its terms' sizes.
func addError(shape *stencil) float64 { return epsilon * float64(shape.Box.Dx()+len(shape.Runs)+4) }

// lowest returns a little less than the cost of a shape on level ground at the tile's least cell.
func (t *totals) lowest(shape *stencil, share float64) float64 {
	product := float64(t.low * shape.Weight)
	return (product - float64(2*share*math.Abs(product)) - underflow) / t.divisor(shape.Weight)
}

// floor is the very cost on level ground, so that there all the sites but the first lose a tie.
func (t *totals) floor(shape *stencil) float64 {
	if rough := t.lowest(shape, addError(shape)); rough > t.cutoff {
		return rough
	}
	t.level = t.level[:0]
	for range shape.Box.Dx() {
		t.level = append(t.level, t.low)
	}
	return t.safeCost(shape.Shape, tiles.SiteCells{Values: t.level, Anchor: -shape.Box.Min.X}).Near
}

func (t *totals) bound(shape *stencil, blocks image.Rectangle, bounds *plane) {
	if !t.hasLeast {
		t.findLeastNear()
	}
	taps := shape.weightTaps()
	bounds.gather(weighPatches, blocks, &t.leastNear, taps)
	share := addError(shape) + float64(epsilon*float64(len(taps)+shape.Cells))
	start, scale := t.lowest(shape, share), (1-4*epsilon)/t.divisor(shape.Weight)*(1-share)
	for y := range blocks.Dy() {
		row := bounds.row(y)[:blocks.Dx()]
		for x, above := range row {
			row[x] = start + float64(above*scale)
		}
	}
}

// findLeastNear counts from the tile's least, so that nothing cancels in a bound.
func (t *totals) findLeastNear() {
	blocks := t.blocksIn(t.Cells.Size())
	t.leastNear.resizeTo(blocks.Y+2, t.blockStride)
	t.leastNear.apply(maxPatches, blocks, t.negatedLows, t.squareTaps())
	for y := range blocks.Y {
		row := t.leastNear.row(y)[:blocks.X]
		for x, negated := range row {
			row[x] = -negated - t.low
		}
	}
	t.hasLeast = true
}

// startPrefixes cuts off walls, whose rounding would blur the rest. They stay dear enough to rule out most sites.
func (t *totals) startPrefixes() {
	const steepest = 1e4
	t.span = t.high - t.low
	if !t.bracketing {
		var room float64
		for _, weight := range []float64{t.lightest, t.heaviest} {
			room = max(room, float64(t.cutoff*t.divisor(weight))-float64(t.low*weight))
		}
		t.span = min(t.span, steepest*(room+float64(epsilon*math.Abs(t.low)*t.heaviest)))
	}
	t.prefixes.resizeTo(t.Cells.Dy(), t.tableStride)
	t.rows.start(t.Cells.Dy())
	t.greatest = 0
}

// fillPrefixes fills so many rows from the top.
func (t *totals) fillPrefixes(top, rows int) {
	if !t.rows.isStarted() {
		t.startPrefixes()
	}
	t.rows.fill(top, rows, func(y int) {
		t.greatest = max(t.greatest, addUpCutOff(t.prefixes.row(y), t.tileRow(y), t.low, t.span))
	})
}

func (t *totals) estimate(shape *stencil, at image.Point, costs *estimates) siteSet {
	t.fillPrefixes(at.Y, patchRows-1+shape.Box.Dy())
	t.prefixes.patch(weighPatches, &costs.least, at, shape.runTaps().taps)
	lowest, divisor := float64(t.low*shape.Weight), t.divisor(shape.Weight)
	size := float64((math.Abs(t.low) + t.span) * shape.Weight)
	slack := float64(shape.runTaps().rounding*t.greatest) + float64(2*addError(shape)*size)
	if t.low != 0 || t.span != 0 {
		slack += underflow
	}
	// The second slack covers the rounding of this limit.
	sites := atMost(&costs.least, float64(t.cutoff*divisor)-lowest+2*slack)
	if sites == 0 {
		return 0
	}
	scale := 1 / divisor
	for i, above := range &costs.least {
		costs.least[i], costs.most[i] = (above+lowest-slack)*scale, (above+lowest+slack)*scale
	}
	return sites
}
