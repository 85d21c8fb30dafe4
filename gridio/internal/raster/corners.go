package raster

import (
	"io"

	"github.com/gridstamp/gridstamp/grid"
)

// corners tells whether zeros fill just the corners that a warp leaves empty: the other cells make one convex patch,
// which reaches every side and few corners. An ordinary raster shows otherwise in its first row.
type corners struct {
	ruledOut, confirmed bool

	margins     [][2]int // the zeros at the left and at the right end of each row so far
	emptyRows   int      // since the last row with another value
	sides       [2]side
	zeroCorners int
	// The zeros in the margins, and the zeros between them, which are data.
	outer, inner int
}

// A side follows the margins at one end of the rows, which shrink and then grow again.
type side struct {
	last, least int
	growing     bool
}

// marginSlack is how many cells of a margin may be due to rounding.
const marginSlack = 2

func (c *corners) isSettled() bool { return c.ruledOut || c.confirmed }

// hold reports whether a cell lies in the corners.
func (c *corners) hold(row, col, cols int) bool {
	return c.confirmed && (col < c.margins[row][0] || col >= cols-c.margins[row][1])
}

// add takes what NextBand returned at a row. It heeds only the rows that follow on those it has seen.
func (c *corners) add(band *grid.Costs, top int, err error) {
	switch {
	case c.isSettled() || top > len(c.margins):
	case err == io.EOF:
		c.conclude()
	case err != nil:
		c.ruledOut = true
	default:
		for row := len(c.margins) - top; row < band.Rows && !c.ruledOut; row++ {
			c.addRow(band, row)
		}
	}
}

func (c *corners) addRow(band *grid.Costs, row int) {
	from, to := 0, band.Cols
	for from < to && band.At(row, from) == 0 {
		from++
	}
	for from < to && band.At(row, to-1) == 0 {
		to--
	}
	margins := [2]int{from, band.Cols - to}
	c.margins = append(c.margins, margins)
	if from == to {
		c.emptyRows++
		c.ruledOut = c.emptyRows > marginSlack
		return
	}
	isFirst := len(c.margins) == c.emptyRows+1
	c.emptyRows = 0
	for i, zeros := range margins {
		s := &c.sides[i]
		if isFirst {
			*s = side{last: zeros, least: zeros}
			c.zeroCorners += min(zeros, 1)
		}
		c.ruledOut = c.ruledOut || s.growing && zeros < s.last-marginSlack
		s.last, s.least = zeros, min(s.least, zeros)
		s.growing = s.growing || zeros > s.least+marginSlack
		c.outer += zeros
	}
	c.ruledOut = c.ruledOut || c.zeroCorners == 0
	for col := from; col < to && !c.ruledOut; col++ {
		if band.At(row, col) == 0 {
			c.inner++
		}
	}
	// Zeros that are common among the data are no sign of a warp, and this ends the counting early.
	c.ruledOut = c.ruledOut || c.inner > c.outer+band.Cols
}

func (c *corners) conclude() {
	const fewestRows = 16 // in fewer, such a pattern may well be chance
	for _, s := range c.sides {
		c.zeroCorners += min(s.last, 1)
	}
	c.confirmed = len(c.margins) >= fewestRows && c.zeroCorners >= 3 && 4*c.inner <= c.outer &&
		max(c.sides[0].least, c.sides[1].least) <= marginSlack
	c.ruledOut = !c.confirmed
}
