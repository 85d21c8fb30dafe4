package sums

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A line is the sites of one shape on a row of anchors, in the columns from up to but not including to.
type line struct {
	shape, row, from, to int
	least                int32 // the least of the sites' rough sums
	leastCodes           int32 // the least of the sites' sums of wall codes, where the filter has walls
}

func (l line) site(i int, cost exact.Sum) tiles.Site {
	return tiles.Site{Cost: cost, Row: int32(l.row), Col: int32(l.from + i), Shape: int32(l.shape)}
}

func (l line) withCodes(sum int32) line {
	l.leastCodes = sum
	return l
}

// appendLines appends all the sites of a tile, row by row.
func (p *Plan) appendLines(lines []line, t *tiles.Tile) []line {
	for row := t.Cells.Min.Y - p.reach.Max.Y; row < t.Cells.Max.Y-p.reach.Min.Y; row++ {
		for i, shape := range p.shapes {
			if fits := t.AnchorsOf(shape); fits.Min.Y <= row && row < fits.Max.Y {
				lines = append(lines, line{shape: i, row: row, from: fits.Min.X, to: fits.Max.X})
			}
		}
	}
	return lines
}

// topLine returns a line of a shape above the whole tile. It wins every tie that a line of the tile can win.
func (w *Worker) topLine(shape int) line {
	return line{shape: shape, row: w.Cells.Min.Y - w.reach.Max.Y}
}

// linesWithin sets the least sum of each line on a table, and returns the lines where it is within their shape's limit.
func (w *Worker) linesWithin(limits []int32, t *table[int32], lines []line) []line {
	saved := 256 // blocks that the cores have spared, and some to try them with
	for i := range lines {
		lines[i].least = unsummed
	}
	for i := 0; i < len(lines) && !w.Stopped(); i++ {
		l, below := &lines[i], i+len(w.shapes)
		switch {
		case l.least != unsummed:
		case w.cores[l.shape] != nil && saved > 0 && l.to-l.from >= blockSites &&
			below < len(lines) && lines[below].shape == l.shape && lines[below].row == l.row+1:
			saved += w.sumPair(t, l, &lines[below], limits[l.shape])
		default:
			l.least = t.sum(w.sums, *l)
		}
	}
	return slices.DeleteFunc(lines, func(l line) bool { return l.least > limits[l.shape] })
}

const unsummed = -1

// sumPair finds the least sums of a line and the one below it, as far as they are within limit.
// No number is negative, so the sum of the core that two sites share is a bound on both, and
// often rules both out. It returns how many blocks that has spared.
func (w *Worker) sumPair(t *table[int32], upper, lower *line, limit int32) (saved int) {
	upper.least, lower.least = math.MaxInt32, math.MaxInt32
	for from := upper.from; from < upper.to; from += blockSites {
		block := line{shape: upper.shape, row: upper.row, to: min(from+blockSites, upper.to)}
		block.from = block.to - blockSites
		saved++
		if t.sumBy(w.cores[block.shape], w.sums, block) <= limit {
			upper.least = min(upper.least, t.sum(w.sums, block))
			block.row++
			lower.least = min(lower.least, t.sum(w.sums, block))
			saved -= 2
		}
	}
	return saved
}
