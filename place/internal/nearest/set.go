// Package nearest measures from a footprint to the nearest of many shapes, in metres on the ground.
//
// Points are a column and a row. A Set holds the shapes' edges in a tree (tree.go), and a search descends it for
// one Figure at one place (search.go). Polygons count as their union, so an edge matters only where exactly one of
// its sides is inside. That is worked out for an edge when a search first comes to it (set.go).
package nearest

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/internal/ground"
)

// A Point is a column and a row, counted from the top left corner of the grid or of an anchor.
type Point = [2]float64

// hair is the width, in cells, below which shapes that touch don't overlap and leave no gap.
const hair = 1e-6

// A Set is some polygons and lines on a grid's ground. It is safe for concurrent use.
type Set struct {
	ground *ground.Ground
	// cellSize is the length of a cell in the middle of the grid.
	cellSize float64
	edges    []edge
	nodes    []node // the root is last
	// lefts has the least x of each polygon.
	lefts []float64
	// borders has, for each edge that a search has come to, its parts that bound the union.
	borders []atomic.Pointer[[]segment]
}

type segment struct{ a, b Point }

func (s segment) at(share float64) Point {
	return Point{s.a[0] + float64(share*(s.b[0]-s.a[0])), s.a[1] + float64(share*(s.b[1]-s.a[1]))}
}

func (s segment) shifted(columns float64) segment {
	return segment{Point{s.a[0] + columns, s.a[1]}, Point{s.b[0] + columns, s.b[1]}}
}

type edge struct {
	segment
	polygon int // or -1 in a line
}

// New indexes some shapes. A point is inside a polygon if an odd number of its rings surround it.
// A line of one point is that point.
func New[Polygon ~[][]Point](g *ground.Ground, polygons []Polygon, lines [][]Point) *Set {
	s := &Set{ground: g, lefts: make([]float64, len(polygons))}
	_, s.cellSize = g.Middle().Stretch()
	var starts []int // of the paths, among the edges
	for i, polygon := range polygons {
		s.lefts[i] = math.Inf(1)
		for _, ring := range polygon {
			starts = append(starts, len(s.edges))
			for j, p := range ring {
				s.lefts[i] = min(s.lefts[i], p[0])
				if q := ring[(j+1)%len(ring)]; p != q {
					s.add(segment{p, q}, i)
				}
			}
		}
	}
	for _, line := range lines {
		starts = append(starts, len(s.edges))
		for j := min(1, len(line)-1); 0 <= j && j < len(line); j++ {
			s.add(segment{line[max(j-1, 0)], line[j]}, -1)
		}
	}
	s.borders = make([]atomic.Pointer[[]segment], len(s.edges))
	s.plant(append(starts, len(s.edges)))
	return s
}

// add cuts an edge on a curved ground into pieces that are about straight there too.
func (s *Set) add(whole segment, polygon int) {
	const longest, mostPieces = 25e3, 4096 // metres
	pieces := 1
	if !s.ground.Uniform() {
		cells := math.Hypot(whole.b[0]-whole.a[0], whole.b[1]-whole.a[1])
		pieces = int(max(1, min(math.Ceil(cells*s.cellSize/longest), mostPieces)))
	}
	from := whole.a
	for i := 1; i < pieces; i++ {
		to := whole.at(float64(i) / float64(pieces))
		s.edges, from = append(s.edges, edge{segment{from, to}, polygon}), to
	}
	s.edges = append(s.edges, edge{segment{from, whole.b}, polygon})
}

// turns returns the shifts in columns that give the same place.
func (s *Set) turns() []float64 {
	if period := float64(s.ground.Period); period > 0 {
		return []float64{0, -period, period}
	}
	return []float64{0}
}

// Contains reports whether a point is inside any polygon.
func (s *Set) Contains(p Point) bool {
	for _, shift := range s.turns() {
		// A ray to the right crosses an odd number of the edges of a polygon that surrounds its start.
		x, y := p[0]+shift, p[1]
		odd := make([]int, 0, 8)
		meetsRay := func(n *node) bool { return n.left <= x && x <= n.hi[0] && n.lo[1] <= y && y < n.hi[1] }
		s.visit(meetsRay, func(e *edge) {
			if e.polygon < 0 || s.lefts[e.polygon] > x || !e.passesRightOf(Point{x, y}) {
				return
			}
			if i := slices.Index(odd, e.polygon); i >= 0 {
				odd = slices.Delete(odd, i, i+1)
			} else {
				odd = append(odd, e.polygon)
			}
		})
		if len(odd) > 0 {
			return true
		}
	}
	return false
}

func (s segment) passesRightOf(p Point) bool {
	return (s.a[1] > p[1]) != (s.b[1] > p[1]) && (s.side(p) > 0) == (s.b[1] > s.a[1])
}

// side is the segment's length times a point's distance from its line, with a sign for each side.
func (s segment) side(p Point) float64 {
	return float64((s.b[0]-s.a[0])*(p[1]-s.a[1])) - float64((s.b[1]-s.a[1])*(p[0]-s.a[0]))
}

// shareNearest returns how far along the segment its nearest point to another lies, from 0 to 1.
func (s segment) shareNearest(p Point) float64 {
	dx, dy := s.b[0]-s.a[0], s.b[1]-s.a[1]
	along := float64((p[0]-s.a[0])*dx) + float64((p[1]-s.a[1])*dy)
	if along <= 0 {
		return 0
	}
	return min(along/(float64(dx*dx)+float64(dy*dy)), 1)
}

// border returns the parts of a polygon's edge that bound the union.
func (s *Set) border(index int) []segment {
	if known := s.borders[index].Load(); known != nil {
		return *known
	}
	e := s.edges[index].segment
	length := math.Sqrt(squared(e.a, e.b))
	across := Point{(e.a[1] - e.b[1]) / length * hair, (e.b[0] - e.a[0]) / length * hair}
	var parts []segment
	cuts := s.cutsOf(e)
	for i, from := range cuts[:len(cuts)-1] {
		p := e.at((from + cuts[i+1]) / 2)
		left, right := Point{p[0] - across[0], p[1] - across[1]}, Point{p[0] + across[0], p[1] + across[1]}
		if s.Contains(left) != s.Contains(right) {
			parts = append(parts, segment{e.at(from), e.at(cuts[i+1])})
		}
	}
	s.borders[index].Store(&parts)
	return parts
}

// cutsOf returns in order, as shares from 0 to 1, a segment's ends and where the edges of polygons meet it.
func (s *Set) cutsOf(e segment) []float64 {
	cuts, least := []float64{0, 1}, 4*hair/math.Sqrt(squared(e.a, e.b))
	cut := func(share float64) {
		if least < share && share < 1-least {
			cuts = append(cuts, share)
		}
	}
	for _, shift := range s.turns() {
		e := e.shifted(shift)
		around := boxOf(e).grown(hair)
		s.visit(func(n *node) bool { return n.meets(around) }, func(other *edge) {
			if other.polygon < 0 {
				return
			}
			if e.crosses(other.segment) {
				cut(other.side(e.a) / (other.side(e.a) - other.side(e.b)))
			}
			for _, end := range []Point{other.a, other.b} {
				if share := e.shareNearest(end); squared(e.at(share), end) <= hair*hair {
					cut(share)
				}
			}
		})
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < least && a > 0 && b > 0 })
}

// crosses is false of segments that only touch.
func (s segment) crosses(other segment) bool {
	return s.side(other.a)*s.side(other.b) < 0 && other.side(s.a)*other.side(s.b) < 0
}

func squared(p, q Point) float64 {
	dx, dy := p[0]-q[0], p[1]-q[1]
	return float64(dx*dx) + float64(dy*dy)
}
