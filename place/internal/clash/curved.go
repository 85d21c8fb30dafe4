package clash

import (
	"image"
	"math"
)

// Where the cells' size varies, no one metric holds. The grid is cut into tiles, each with the metric of its
// middle and with limits on how far the ground departs from that metric. Those decide most pairs of sites,
// and the few in doubt are measured on the ground itself.

const (
	// tolerance is the share by which a metric may be off and still be taken as true.
	tolerance = 0.005
	// leastStretch is where a metric is given up, as it is near a pole.
	leastStretch = 0.75

	mostTilesAcross, mostTilesDown = 16, 64
)

// A lens is how one rule sees the ground of one tile.
type lens struct {
	metric
	// A true distance is from least to most times the metric's. Least is 0 where nothing is known.
	least, most float64
}

// countTiles returns how many tiles the grid needs across and down.
func countTiles(metres ruler, size image.Point) image.Point {
	const samples = 4
	mostTiles := vector{mostTilesAcross, mostTilesDown}
	at := func(x, y int) metric {
		share := func(i int) float64 { return (float64(i) + 0.5) / (samples + 1) }
		return metricAt(metres, vector{share(x) * float64(size.X), share(y) * float64(size.Y)})
	}
	var tiles vector
	for i := range samples * (samples + 1) {
		along, line := i%samples, i/samples
		for axis, pair := range [][2]metric{
			{at(along, line), at(along+1, line)}, {at(line, along), at(line, along+1)},
		} {
			a, b := pair[0], pair[1]
			change := max(math.Abs(a.xx/b.xx-1), math.Abs(a.yy/b.yy-1), math.Abs(a.xy-b.xy)/math.Sqrt(a.xx*a.yy)) / 2
			if wanted := change * (samples + 1) / tolerance; wanted < mostTiles[axis] {
				tiles[axis] = max(tiles[axis], wanted)
			} else { // or off the world
				tiles[axis] = mostTiles[axis]
			}
		}
	}
	return image.Pt(min(int(tiles[0])+1, size.X), min(int(tiles[1])+1, size.Y))
}

// newLens samples the ground at distances up to a little more than length from some cells.
func newLens(metres ruler, cells image.Rectangle, length float64) lens {
	left, top := float64(cells.Min.X)+0.5, float64(cells.Min.Y)+0.5
	right, bottom := float64(cells.Max.X)-0.5, float64(cells.Max.Y)-0.5
	middle := vector{(left + right) / 2, (top + bottom) / 2}
	l := lens{metricAt(metres, middle), 1, 1}
	if !l.isValid() {
		return lens{}
	}
	sides := l.extent(1)
	for _, from := range []vector{middle, {left, top}, {right, top}, {left, bottom}, {right, bottom}} {
		for _, way := range []vector{{1, 0}, {2, 1}, {1, 2}, {0, 1}, {-1, 2}, {-2, 1}} {
			way = vector{way[0] * sides[0], way[1] * sides[1]}
			for _, radius := range []float64{length / 8, length / leastStretch, -length / leastStretch} {
				scale := radius / math.Sqrt(l.squared(way))
				to := vector{from[0] + float64(scale*way[0]), from[1] + float64(scale*way[1])}
				if stretch := metres(from, to) / math.Abs(radius); stretch >= 0 {
					l.least, l.most = min(l.least, stretch), max(l.most, stretch)
				} else {
					l.least = 0
				}
			}
		}
	}
	if l.least >= 1-tolerance && l.most <= 1+tolerance {
		return lens{l.metric, 1, 1}
	}
	const margin = 1.25 // for what lies between the samples
	l.least, l.most = 1-float64(margin*(1-l.least)), 1+float64(margin*(l.most-1))
	if l.least < leastStretch {
		l.least = 0
	}
	return l
}

// boxes calls visit with the corners of each span of a part whose anchor is a cell. With a margin of 0 a
// part is the centres of its cells, and with 0.5 their squares.
func boxes(part *Region, anchor image.Point, margin float64, visit func(low, high vector)) {
	for i, spans := range part.Rows {
		x, y := float64(anchor.X)+0.5, float64(anchor.Y+part.Box.Min.Y+i)+0.5
		for _, s := range spans {
			visit(vector{x + float64(s.From) - margin, y - margin}, vector{x + float64(s.To-1) + margin, y + margin})
		}
	}
}

// breaks reports whether the nearest points of two parts are closer on the ground than a rule allows.
func (l lens) breaks(r *rule, metres ruler, parts [2]*Region, anchors [2]image.Point) bool {
	m, margin := l.metric, r.margin()
	if !m.isValid() {
		m = inCells
	}
	// Parts that lie side by side have many nearest points by the metric. On the ground the first or the last wins.
	var first, last [2]vector
	least := math.Inf(1)
	boxes(parts[0], anchors[0], margin, func(aLow, aHigh vector) {
		boxes(parts[1], anchors[1], margin, func(bLow, bHigh vector) {
			low, high := vector{bLow[0] - aHigh[0], bLow[1] - aHigh[1]}, vector{bHigh[0] - aLow[0], bHigh[1] - aLow[1]}
			step := m.shortest(low, high)
			ends := func(x, y float64) [2]vector { return [2]vector{{x, y}, {x + step[0], y + step[1]}} }
			squared := m.squared(step)
			if squared < least*(1-tolerance) {
				first = ends(max(aLow[0], bLow[0]-step[0]), max(aLow[1], bLow[1]-step[1]))
			}
			if squared <= least {
				least, last = squared, ends(min(aHigh[0], bHigh[0]-step[0]), min(aHigh[1], bHigh[1]-step[1]))
			}
		})
	})
	distance := math.Inf(1)
	try := func(ends [2]vector) {
		if d := metres(ends[0], ends[1]); d < distance {
			distance, first = d, ends
		}
	}
	try(first)
	if margin == 0 {
		return distance < r.length
	}
	try(last)
	// The metric may have chosen the wrong points where the parts are large, and it says nothing across a pole.
	// Then each end in turn moves to the nearest corner of its part.
	size := parts[0].Box.Size().Add(parts[1].Box.Size())
	width := math.Sqrt(m.squared(vector{float64(size.X), 0})) + math.Sqrt(m.squared(vector{0, float64(size.Y)}))
	isInDoubt := l.least == 0 || distance-float64(width*(l.most-l.least)) < r.length*(1-tolerance)
	for turn := 0; turn < 4 && isInDoubt && distance >= r.length; turn++ {
		boxes(parts[turn%2], anchors[turn%2], margin, func(low, high vector) {
			for _, corner := range []vector{low, high, {low[0], high[1]}, {high[0], low[1]}} {
				ends := first
				ends[turn%2] = corner
				try(ends)
			}
		})
	}
	return distance < r.length
}
