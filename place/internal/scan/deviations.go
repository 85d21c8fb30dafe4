package scan

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// deviations scores by the weighted standard deviation. Two facts bound it. A part's sum of squared
// deviations is no more than the whole's. And no deviation is more than half the range.
type deviations struct {
	*blockWorker
	coreTaps, reachTaps, siteTaps [][]tap // of each shape
	siteErrors                    []float64
	spare                         plane

	// These add up each row's cells less the sample, and their squares. A cell is cut off at ±span.
	firsts, seconds plane
	span, greatest  float64 // of those cells, and of the entries of seconds
	hasRow          []bool  // a row is filled when a patch first needs it
	gaps            gapTable
	hasPrefixes     bool
}

func newDeviations(w *blockWorker) *deviations {
	s := &deviations{blockWorker: w}
	for _, shape := range w.shapes {
		taps := prefixTaps(shape.Runs, shape.Box, w.tableStride())
		whole := &Shape{Runs: slices.DeleteFunc(slices.Clone(shape.Runs), func(run Run) bool { return run.Weight < 1 })}
		s.coreTaps = append(s.coreTaps, w.coreTaps(whole.spans(), shape.Box))
		s.reachTaps = append(s.reachTaps, w.reachTaps(shape))
		s.siteTaps, s.siteErrors = append(s.siteTaps, taps), append(s.siteErrors, prefixError(shape, taps))
	}
	return s
}

func (s *deviations) reset() { s.hasPrefixes, s.gaps.filled = false, false }

// cost counts from one of the cells and then from their mean, so that high ground loses no digits.
func (s *deviations) cost(shape *Shape, row, col int) (exact.Sum, bool) {
	scale := 1.0
	if s.unbounded {
		scale = s.safeScale(shape, row, col)
	}
	origin := s.cellsOf(shape.Runs[len(shape.Runs)/2], row, col)[0] * scale
	var mean, squares float64
	for _, run := range shape.Runs {
		var sum float64
		for _, value := range s.cellsOf(run, row, col) {
			sum += float64(value*scale) - origin
		}
		mean += float64(sum * run.Weight)
	}
	mean /= shape.total
	if mean != mean {
		return exact.Sum{}, false
	}
	for _, run := range shape.Runs {
		var sum float64
		for _, value := range s.cellsOf(run, row, col) {
			deviation := float64(value*scale) - origin - mean
			sum += float64(deviation * deviation)
		}
		squares += float64(sum * run.Weight)
	}
	return exact.Sum{Near: math.Sqrt(squares/shape.total)/scale*s.sign + 0}, true
}

// safeScale returns a power of two that keeps the squares of a site's cells from overflowing.
func (s *deviations) safeScale(shape *Shape, row, col int) float64 {
	for _, run := range shape.Runs {
		if slices.ContainsFunc(s.cellsOf(run, row, col), func(value float64) bool {
			return math.Abs(value) > 0x1p470
		}) {
			return 0x1p-560
		}
	}
	return 1
}

// costError bounds the rounding of cost, as a share of it, with room to spare.
const costError = 1e-10

func (s *deviations) floor(int) float64 {
	if s.Maximize {
		return (s.low - s.high) / 2 * (1 + costError)
	}
	return 0
}

func (s *deviations) bound(index int, blocks image.Point, bounds *plane) {
	s.spare.resize(blocks)
	if s.Maximize {
		s.negatedRanges(s.reachTaps[index], blocks, bounds, &s.spare, (1+costError)/2)
		return
	}
	taps := s.coreTaps[index]
	if len(taps) == 0 {
		bounds.fill(0)
		return
	}
	bounds.apply(weighPatches, blocks, &s.squares, taps)
	s.spare.apply(weighPatches, blocks, &s.sums, taps)
	cells := float64(len(taps) * s.side * s.side)
	kept, share := 1-4*epsilon*float64(len(taps)+2*s.side+4), (1-2*costError)/s.shapes[index].total
	for y := range blocks.Y {
		row, sums := bounds.row(y)[:blocks.X], s.spare.row(y)[:blocks.X]
		for x, squares := range row {
			row[x] = math.Sqrt(max(float64(squares*kept)-sums[x]*sums[x]/cells, 0) * share)
		}
	}
}

// startPrefixes cuts off walls and pits, which can only lower a deviation.
func (s *deviations) startPrefixes() {
	const steepest = 1e5
	s.span = max(s.high-s.sample, s.sample-s.low)
	if cutoff := s.cutoffCost(); !s.Maximize && cutoff > 0 {
		s.span = min(s.span, steepest*cutoff)
	}
	s.firsts.resizeTo(s.cells.Dy(), s.tableStride())
	s.seconds.resizeTo(s.cells.Dy(), s.tableStride())
	s.hasRow = append(s.hasRow[:0], make([]bool, s.cells.Dy())...)
	s.greatest, s.hasPrefixes = 0, true
}

func (s *deviations) fillPrefixes(y int) {
	cells, sample, span := s.tileRow(y), s.sample, s.span
	firsts, seconds := s.firsts.row(y)[:len(cells)+1], s.seconds.row(y)[:len(cells)+1]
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
	s.greatest, s.hasRow[y] = max(s.greatest, second), true
}

func (s *deviations) estimate(index int, at image.Point, costs *estimates) {
	if !s.hasPrefixes {
		s.startPrefixes()
	}
	for y, has := range s.hasRow[at.Y:min(at.Y+patchRows-1+s.shapes[index].Box.Dy(), len(s.hasRow))] {
		if !has {
			s.fillPrefixes(at.Y + y)
		}
	}
	means, variances := &costs.most, &costs.least
	s.firsts.patch(weighPatches, means, at, s.siteTaps[index])
	s.seconds.patch(weighPatches, variances, at, s.siteTaps[index])
	share := 1 / s.shapes[index].total
	greatestFirst := math.Sqrt(s.greatest * float64(s.cells.Dx())) // by Cauchy and Schwarz
	slack := float64(s.siteErrors[index]*share*(s.greatest+float64(3*s.span*greatestFirst))) +
		float64(16*epsilon*s.span*s.span)
	widening := 1 - costError*s.sign
	for i := range variances {
		mean := means[i] * share
		variance := float64(variances[i]*share) - float64(mean*mean)
		costs.least[i] = math.Sqrt(max(variance-slack*s.sign, 0)) * s.sign * widening
		if s.Surface != nil {
			costs.most[i] = math.Sqrt(max(variance+slack*s.sign, 0)) * s.sign * (2 - widening)
		}
	}
	s.gaps.blank(s.blockWorker, index, at, &costs.least)
}
