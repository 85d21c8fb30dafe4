package blocks

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// extremes scores by the least cell, the greatest cell, or the range between them. Cells are negated when
// maximizing, which turns the least into the greatest. Nothing rounds but one subtraction, so an
// estimate is the cost itself.
type extremes struct {
	*gauge
	// The cost is lowFactor times the least cell plus highFactor times the greatest. Each is -1, 0 or 1.
	lowFactor, highFactor float64

	// An entry of level k is the greatest of 4^k cells along a row, or of their negatives, and +Inf
	// if one of the cells has no data. The levels stand one below another in a plane.
	maxima, negatedMinima plane
	levels                int // how many are filled
}

const levelRatio = 4

func newMinima(g *gauge) scorer {
	return &extremes{gauge: g, lowFactor: max(g.sign, 0), highFactor: max(-g.sign, 0)}
}
func newMaxima(g *gauge) scorer {
	return &extremes{gauge: g, lowFactor: max(-g.sign, 0), highFactor: max(g.sign, 0)}
}
func newRanges(g *gauge) scorer { return &extremes{gauge: g, lowFactor: -g.sign, highFactor: g.sign} }

func (e *extremes) reset() { e.levels = 0 }

func (e *extremes) cost(shape *tiles.Shape, cells tiles.SiteCells) exact.Sum {
	low, high := exact.Sum{Near: math.Inf(1)}, exact.Sum{Near: math.Inf(-1)}
	for _, run := range shape.Runs {
		for i, value := range cells.Below(run) {
			cell := exact.Sum{Near: value + 0}
			if value != value {
				return cell
			}
			if len(cells.Excess) > 0 {
				cell = cell.Plus(exact.Sum{Near: cells.Excess[cells.Index(run)+i]})
			}
			if cell.Compare(low) < 0 {
				low = cell
			}
			if cell.Compare(high) > 0 {
				high = cell
			}
		}
	}
	switch {
	case e.highFactor == 0:
		return low
	case e.lowFactor == 0:
		return high
	case e.sign < 0:
		low, high = high, low
	}
	if e.Whole {
		return high.Plus(low.Negated())
	}
	return exact.Sum{Near: high.Near - low.Near}
}

func (e *extremes) floor(*stencil) float64 {
	if e.lowFactor == 0 || e.highFactor == 0 {
		return e.low
	}
	return min((e.high-e.low)*e.sign, 0) + 0
}

func (e *extremes) bound(shape *stencil, blocks image.Rectangle, bounds *plane) {
	switch {
	case e.highFactor < 0:
		e.negatedRanges(shape, blocks, bounds, 1, 0)
	case e.highFactor == 0 || e.lowFactor == 0 && len(shape.coreTaps()) == 0:
		bounds.gather(maxPatches, blocks, &e.negatedLows, shape.reachTaps())
		for i, negated := range bounds.upTo(blocks.Dy()) {
			bounds.values[i] = -negated
		}
	case len(shape.coreTaps()) == 0:
		bounds.fill(0)
	default:
		bounds.gather(maxPatches, blocks, &e.highs, shape.coreTaps())
		if e.lowFactor != 0 {
			e.spare.gather(maxPatches, blocks, &e.negatedLows, shape.coreTaps())
			for i, negated := range e.spare.upTo(blocks.Dy()) {
				bounds.values[i] += negated
			}
		}
	}
}

// negatedRanges bounds each block by minus the range of the cells in reach, times a factor and less a slack.
func (g *gauge) negatedRanges(shape *stencil, blocks image.Rectangle, bounds *plane, factor, slack float64) {
	bounds.gather(maxPatches, blocks, &g.highs, shape.reachTaps())
	g.spare.gather(maxPatches, blocks, &g.negatedLows, shape.reachTaps())
	for i, negatedLow := range g.spare.upTo(blocks.Dy()) {
		bounds.values[i] = -float64((bounds.values[i]+negatedLow)*factor) - slack
	}
}

// levelSize is the number of entries in a level.
func (f *frame) levelSize() int { return (f.tileRows + patchRows) * f.tableStride }

// levelTaps cover each span with entries of the highest level that fits the span. The entries may overlap.
func (s *stencil) levelTaps() []tap {
	const mostLevels = 5
	if s.levels != nil {
		return s.levels
	}
	for _, span := range s.Spans() {
		level, width := 0, 1
		for level+1 < mostLevels && width*levelRatio <= span.To-span.From {
			level, width = level+1, width*levelRatio
		}
		start := level*s.levelSize() + (span.Row-s.Box.Min.Y)*s.tableStride - s.Box.Min.X
		for col := span.From; col < span.To; col += width {
			s.levels = append(s.levels, tap{offset: start + min(col, span.To-width)})
		}
	}
	slices.SortFunc(s.levels, byOffset)
	return s.levels
}

// fillLevels fills the first so many levels with the maxima of the cells times a sign.
func (e *extremes) fillLevels(levels *plane, count int, sign float64) {
	levels.resizeTo(count*(e.tileRows+patchRows), e.tableStride)
	for y := range e.Cells.Dy() {
		copyOrInfinity(levels.row(y), e.tileRow(y), sign)
	}
	for level, width := 1, 1; level < count; level, width = level+1, width*levelRatio {
		below := plane{levels.values[(level-1)*e.levelSize():], levels.stride}
		above := plane{levels.values[level*e.levelSize():], levels.stride}
		taps := []tap{{offset: 0}, {offset: width}, {offset: 2 * width}, {offset: 3 * width}}
		above.apply(maxPatches, e.Cells.Size().Sub(image.Pt(3*width, 0)), below, taps)
	}
}

func (e *extremes) estimate(shape *stencil, at image.Point, costs *estimates) siteSet {
	taps := shape.levelTaps()
	if last := taps[len(taps)-1].offset; last >= e.levels*e.levelSize() {
		e.levels = last/e.levelSize() + 1
		if e.highFactor != 0 {
			e.fillLevels(&e.maxima, e.levels, 1)
		}
		if e.lowFactor != 0 {
			e.fillLevels(&e.negatedMinima, e.levels, -1)
		}
	}
	*costs = estimates{exact: true}
	if e.highFactor != 0 {
		e.maxima.patch(maxPatches, &costs.least, at, taps)
	}
	if e.lowFactor != 0 {
		e.negatedMinima.patch(maxPatches, &costs.most, at, taps)
	}
	for i, high := range &costs.least {
		cost := high*e.highFactor - costs.most[i]*e.lowFactor
		costs.least[i] = cost + (cost - cost) // an infinity of either sign becomes NaN, and -0 becomes 0
	}
	return atMost(&costs.least, e.cutoff)
}
