package blocks

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// deviations scores by the weighted standard deviation. Two facts bound it. A part's sum of squared
// deviations is no more than the whole's. And no standard deviation is more than half the range.
type deviations struct {
	*gauge
	// These are the prefixes of each row's cells less the sample, and of their squares. A cell is cut off at ±span.
	firsts, seconds plane
	span, greatest  float64 // the greatest size of those cells, and the greatest entry of seconds
	rows            lazyRows
}

func newDeviations(g *gauge) scorer { return &deviations{gauge: g} }

func (d *deviations) reset() { d.rows.drop() }

func (d *deviations) cost(shape *tiles.Shape, cells tiles.SiteCells) exact.Sum {
	return exact.Sum{Near: d.costOf(squaredDeviations(shape, cells), shape)}
}

func (d *deviations) costs(shape *tiles.Shape, cells tiles.SiteCells, costs *[patchSites]float64) {
	squaredDeviationsOfPatch(costs, shape, cells)
	for i, squares := range costs {
		costs[i] = d.costOf(squares, shape)
	}
}

func (d *deviations) costOf(squares float64, shape *tiles.Shape) float64 {
	return float64(math.Sqrt(squares/shape.Weight)*d.sign) + 0 // never a negative zero
}

// costError bounds the rounding of cost, as a share of the cost, with room to spare.
const costError = 1e-10

func (d *deviations) floor(*stencil) float64 {
	if d.sign > 0 || d.low == d.high {
		return 0
	}
	return float64((d.low-d.high)/2*(1+costError)) - underflow
}

func (d *deviations) bound(shape *stencil, blocks image.Rectangle, bounds *plane) {
	if d.sign < 0 {
		d.negatedRanges(shape, blocks, bounds, (1+costError)/2, underflow)
		return
	}
	taps := shape.solidCoreTaps()
	if len(taps) == 0 {
		bounds.fill(0)
		return
	}
	bounds.gather(weighPatches, blocks, &d.squares, taps)
	d.spare.gather(weighPatches, blocks, &d.sums, taps)
	kept, share := 1-4*epsilon*float64(len(taps)+2*d.side+4), (1-2*costError)/shape.Weight
	ofSquares, ofSums := kept*share, share/float64(len(taps)*d.side*d.side)
	for y := range blocks.Dy() {
		rootsOfVariances(bounds.row(y)[:blocks.Dx()], d.spare.row(y), ofSquares, ofSums, underflow)
	}
}

// startPrefixes cuts off walls and pits, which can only lower a deviation.
func (d *deviations) startPrefixes() {
	const steepest = 1e5
	d.span = max(d.high-d.sample, d.sample-d.low)
	if d.sign > 0 && d.cutoff > 0 && !d.bracketing {
		d.span = min(d.span, steepest*d.cutoff)
	}
	d.firsts.resizeTo(d.Cells.Dy(), d.tableStride)
	d.seconds.resizeTo(d.Cells.Dy(), d.tableStride)
	d.rows.start(d.Cells.Dy())
	d.greatest = 0
}

func (d *deviations) fillPrefixes(y int) {
	cells, sample, span := d.tileRow(y), d.sample, d.span
	firsts, seconds := d.firsts.row(y)[:len(cells)+1], d.seconds.row(y)[:len(cells)+1]
	var first, second float64
	for x, value := range cells {
		firsts[x], seconds[x] = first, second
		value -= sample
		if !(value <= span) {
			value = span
		} else if value < -span {
			value = -span
		}
		first, second = first+value, second+float64(value*value)
	}
	firsts[len(cells)], seconds[len(cells)] = first, second
	d.greatest = max(d.greatest, second)
}

// sumPatch sums the cells of a patch's sites, and their squares. It returns a bound on the error of their variances.
func (d *deviations) sumPatch(by *prefixSum, at image.Point, sums, squares *[patchSites]float64) float64 {
	d.firsts.patch(weighPatches, sums, at, by.taps)
	d.seconds.patch(weighPatches, squares, at, by.taps)
	if d.span == 0 {
		return 0
	}
	greatestFirst := math.Sqrt(d.greatest) * math.Sqrt(float64(d.Cells.Dx())) // by Cauchy and Schwarz
	return float64(by.rounding/by.weight*(d.greatest+float64(3*d.span*greatestFirst))) +
		float64(16*epsilon*d.span*d.span) + underflow
}

func (d *deviations) estimate(shape *stencil, at image.Point, costs *estimates) siteSet {
	if !d.rows.isStarted() {
		d.startPrefixes()
	}
	d.rows.fill(at.Y, patchRows-1+shape.Box.Dy(), d.fillPrefixes)
	var sums [patchSites]float64
	share := 1 / shape.Weight
	// Where the edge has shares, a shape without them takes far fewer taps, and mostly rules the patch out.
	if plain, weight := d.plainShape(shape); 0 < len(plain.taps) && 2*len(plain.taps) < len(shape.runTaps().taps) {
		factor := weight * share
		slack := d.sumPatch(plain, at, &sums, &costs.least) * plain.weight * factor
		d.deviate(&costs.least, &sums, factor, plain.weight, slack, 1)
		if atMost(&costs.least, d.cutoff) == 0 {
			return 0
		}
	}
	slack := d.sumPatch(shape.runTaps(), at, &sums, &costs.least)
	if d.bracketing {
		costs.most = costs.least
		d.deviate(&costs.most, &sums, share, shape.Weight, slack, -1)
	}
	d.deviate(&costs.least, &sums, share, shape.Weight, slack, 1)
	return atMost(&costs.least, d.cutoff)
}

// plainShape returns cells of equal weight, whose squared deviations bound the shape's, and that weight.
func (d *deviations) plainShape(shape *stencil) (*prefixSum, float64) {
	if d.sign > 0 {
		return shape.solidTaps(), 1
	}
	return shape.spanTaps(), shape.greatestWeight
}

// deviate turns the sums of squares of cells of some total weight into costs: from below for a side of 1, and from
// above for -1. The variance is their squared deviations times a factor, give or take a slack.
func (d *deviations) deviate(squares, sums *[patchSites]float64, factor, weight, slack, side float64) {
	factor *= 1 - float64(2*costError*side*d.sign)
	rootsOfVariances(squares[:], sums[:], factor, factor/weight, slack*side*d.sign)
	for i := 0; d.sign < 0 && i < patchSites; i++ {
		squares[i] = 0 - squares[i]
	}
}
