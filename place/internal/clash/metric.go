package clash

import (
	"image"
	"math"
	"slices"
	"sort"
)

// A vector is a point or a step on the grid, as columns and rows. Cell (0, 0) lies between (0, 0) and (1, 1).
type vector = [2]float64

// A ruler returns the metres between two points on the ground, or NaN off the world.
type ruler = func(a, b vector) float64

// A metric gives the length of a step (x, y) as the root of xx·x² + 2·xy·x·y + yy·y².
// Products are converted to float64 before they are added, so that no CPU fuses them.
type metric struct{ xx, xy, yy float64 }

var inCells = metric{xx: 1, yy: 1}

// metricAt measures the metric at a point. It is not valid off the world.
func metricAt(metres ruler, at vector) metric {
	const half = 0.25 // of a step
	squared := func(x, y float64) float64 {
		length := metres(vector{at[0] - x, at[1] - y}, vector{at[0] + x, at[1] + y}) / (2 * half)
		return float64(length * length)
	}
	return metric{squared(half, 0), (squared(half, half) - squared(half, -half)) / 4, squared(0, half)}
}

func (m metric) determinant() float64 { return float64(m.xx*m.yy) - float64(m.xy*m.xy) }

func (m metric) isValid() bool { return m.determinant() > 0 }

func (m metric) squared(step vector) float64 {
	x, y := step[0], step[1]
	return float64(m.xx*x*x) + float64(2*m.xy*x*y) + float64(m.yy*y*y)
}

// extent returns the most columns and the most rows that a step of some length can cross.
func (m metric) extent(length float64) vector {
	return vector{length * math.Sqrt(m.yy/m.determinant()), length * math.Sqrt(m.xx/m.determinant())}
}

// shortest returns the shortest step within the box from low to high.
func (m metric) shortest(low, high vector) vector {
	clamp := func(value float64, axis int) float64 { return max(low[axis], min(value, high[axis])) }
	// Unless the box holds the origin, the step ends on a side that faces the origin.
	x, y := clamp(0, 0), clamp(0, 1)
	onSide, onTop := vector{x, clamp(-m.xy*x/m.yy, 1)}, vector{clamp(-m.xy*y/m.xx, 0), y}
	if m.squared(onSide) < m.squared(onTop) {
		return onSide
	}
	return onTop
}

// ball returns the offsets within a window that come nearer than radius to a centre.
// Each offset stands for the square that reaches margin to every side of it.
func (m metric) ball(centre vector, margin, radius float64, window image.Rectangle) *Region {
	const slack = 1 - 1e-9 // so that ten cells of 99.9999999999 m make a kilometre
	height := int(min(m.extent(radius)[1]+margin+2, math.MaxInt32))
	top := max(-height, window.Min.Y)
	rows := make([][]Span, min(height+1, window.Max.Y)-top)
	for i := range rows {
		y := float64(top+i) - centre[1]
		isNear := func(col int) bool {
			x := float64(col) - centre[0]
			step := m.shortest(vector{x - margin, y - margin}, vector{x + margin, y + margin})
			return m.squared(step) < radius*radius*slack
		}
		// The ball is convex, so a row has one span, which holds a column beside the nearest point of the row.
		nearest := centre[0] + m.shortest(vector{math.Inf(-1), y - margin}, vector{math.Inf(1), y + margin})[0]
		col := int(max(float64(window.Min.X), min(math.Floor(nearest), float64(window.Max.X-1))))
		if !isNear(col) {
			col++
		}
		if col < window.Max.X && isNear(col) {
			from := col - sort.Search(col-window.Min.X, func(steps int) bool { return !isNear(col - 1 - steps) })
			to := col + sort.Search(window.Max.X-col, func(steps int) bool { return !isNear(col + steps) })
			rows[i] = []Span{{int32(from), int32(to)}}
		}
	}
	return newRegion(top, rows)
}

// widened lengthens the rows of a clique, a convex set of offsets whose differences all lie in clashing,
// as far as it stays one. On small balls that regains much of what the rounding to cells has lost.
func widened(clique, clashing *Region) *Region {
	const mostRows = 64
	if len(clique.Rows) == 0 || len(clique.Rows) > mostRows {
		return clique
	}
	rows := make([][]Span, len(clique.Rows)+2)
	for i, spans := range clique.Rows {
		rows[i+1] = slices.Clone(spans)
	}
	fits := func(row int, col int32) bool {
		for i, spans := range rows {
			if len(spans) == 0 {
				continue
			}
			if i-row < clashing.Box.Min.Y || i-row >= clashing.Box.Max.Y {
				return false
			}
			allowed := clashing.Row(int32(i - row))
			if len(allowed) == 0 || spans[0].From-col < allowed[0].From || spans[0].To-col > allowed[0].To {
				return false
			}
		}
		return true
	}
	for row := range rows {
		for col := int32(clique.Box.Min.X - 1); col <= int32(clique.Box.Max.X); col++ {
			if longer := withSpan(slices.Clone(rows[row]), Span{col, col + 1}); len(longer) == 1 && fits(row, col) {
				rows[row] = longer
			}
		}
	}
	return newRegion(clique.Box.Min.Y-1, rows)
}
