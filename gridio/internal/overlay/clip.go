package overlay

import (
	"iter"
	"math"

	"github.com/gridstamp/gridstamp/place"
)

// A box is empty if lo is above hi.
type box struct{ lo, hi point }

func everywhere() box { return box{point{math.Inf(-1), math.Inf(-1)}, point{math.Inf(1), math.Inf(1)}} }

// boxRound leaves out the points that are NaN.
func boxRound(paths ...[]point) box {
	b := box{everywhere().hi, everywhere().lo}
	for _, path := range paths {
		for _, p := range path {
			if !isNaN(p) {
				b = box{point{min(b.lo[0], p[0]), min(b.lo[1], p[1])}, point{max(b.hi[0], p[0]), max(b.hi[1], p[1])}}
			}
		}
	}
	return b
}

func (b box) size() float64 { return max(b.hi[0]-b.lo[0], b.hi[1]-b.lo[1]) }

func (b box) grown(by point) box {
	return box{point{b.lo[0] - by[0], b.lo[1] - by[1]}, point{b.hi[0] + by[0], b.hi[1] + by[1]}}
}

// lattice yields side by side points all over the box, row by row.
func (b box) lattice(side int) iter.Seq[point] {
	return func(yield func(point) bool) {
		for i := range side * side {
			across, down := float64(i%side)/float64(side-1), float64(i/side)/float64(side-1)
			if !yield(point{b.lo[0] + across*(b.hi[0]-b.lo[0]), b.lo[1] + down*(b.hi[1]-b.lo[1])}) {
				return
			}
		}
	}
}

// shifts yields what to add to the x of another box, in whole periods, to make it meet this one.
func (b box) shifts(other box, period float64) iter.Seq[float64] {
	const mostTurns = 4 // more are no longitudes
	return func(yield func(float64) bool) {
		for turns := -mostTurns; turns <= mostTurns; turns++ {
			shift := float64(turns) * period
			meets := other.lo[0]+shift <= b.hi[0] && b.lo[0] <= other.hi[0]+shift &&
				other.lo[1] <= b.hi[1] && b.lo[1] <= other.hi[1]
			if meets && (period > 0 || turns == 0) && !yield(shift) {
				return
			}
		}
	}
}

// clip returns what each area has within the box, on a map that repeats with a period or, for 0, does not.
// Unwrapped rings come from a conversion, and each may lie in any turn. Their copies stay in one polygon, whose
// inside is where an odd number of them surround a point.
func (b box) clip(areas []place.Area, period float64, isUnwrapped bool) []place.Area {
	clipped := make([]place.Area, len(areas))
	for i, area := range areas {
		kept := area
		kept.Polygons, kept.Lines = nil, nil
		for _, polygon := range area.Polygons {
			kept.Polygons = append(kept.Polygons, b.clipPolygon(polygon, period, isUnwrapped)...)
		}
		for _, line := range area.Lines {
			for shift := range b.shifts(boxRound(line), period) {
				kept.Lines = append(kept.Lines, b.clipLine(shifted(line, shift))...)
			}
		}
		clipped[i] = kept
	}
	return clipped
}

func (b box) clipPolygon(polygon place.Polygon, period float64, isUnwrapped bool) (parts []place.Polygon) {
	partOf := map[float64]int{} // by the shift
	for _, ring := range polygon {
		for shift := range b.shifts(boxRound(ring), period) {
			kept := b.clipRing(shifted(ring, shift))
			if len(kept) < 3 {
				continue
			}
			if isUnwrapped {
				shift = 0
			}
			if _, isStarted := partOf[shift]; !isStarted {
				partOf[shift], parts = len(parts), append(parts, nil)
			}
			parts[partOf[shift]] = append(parts[partOf[shift]], kept)
		}
	}
	return parts
}

func shifted(path []point, shift float64) []point {
	if shift == 0 {
		return path
	}
	moved := make([]point, len(path))
	for i, p := range path {
		moved[i] = point{p[0] + shift, p[1]}
	}
	return moved
}

// A side is the half of the plane where a coordinate, times sign, is at most that of the limit.
type side struct {
	axis        int
	sign, limit float64
}

func (b box) sides() [4]side {
	return [4]side{{0, -1, b.lo[0]}, {0, 1, b.hi[0]}, {1, -1, b.lo[1]}, {1, 1, b.hi[1]}}
}

func (s side) has(p point) bool { return s.sign*p[s.axis] <= s.sign*s.limit }

// crossing returns where an edge meets the limit. It is the same whichever way the edge runs, so that
// neighbours still share their border.
func (s side) crossing(p, q point) (at point) {
	if q[s.axis] < p[s.axis] {
		p, q = q, p
	}
	share, other := (s.limit-p[s.axis])/(q[s.axis]-p[s.axis]), 1-s.axis
	at[s.axis], at[other] = s.limit, p[other]+float64(share*(q[other]-p[other]))
	return at
}

// clipRing is Sutherland and Hodgman's method. It may join the parts by edges that run to and fro along the box.
func (b box) clipRing(ring []point) []point {
	for _, s := range b.sides() {
		var kept []point
		for i, p := range ring {
			if s.has(p) {
				kept = append(kept, p)
			}
			if q := ring[(i+1)%len(ring)]; s.has(p) != s.has(q) {
				kept = append(kept, s.crossing(p, q))
			}
		}
		ring = kept
	}
	return ring
}

func (b box) clipLine(line []point) [][]point {
	parts := [][]point{line}
	for _, s := range b.sides() {
		var kept [][]point
		for _, part := range parts {
			for i, p := range part {
				wasIn := i > 0 && s.has(part[i-1])
				if s.has(p) && !wasIn {
					kept = append(kept, nil)
				}
				if i > 0 && s.has(p) != wasIn {
					kept[len(kept)-1] = append(kept[len(kept)-1], s.crossing(part[i-1], p))
				}
				if s.has(p) {
					kept[len(kept)-1] = append(kept[len(kept)-1], p)
				}
			}
		}
		parts = kept
	}
	return parts
}
