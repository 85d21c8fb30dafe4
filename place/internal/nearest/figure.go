package nearest

import (
	"math"

	"github.com/gridstamp/gridstamp/internal/ground"
)

// A Figure is the true shape of a footprint, round the centre of its anchor.
type Figure struct {
	// rings are in cells, and nil for a circle. inner are the same, drawn in by a hair.
	rings, inner [][]Point
	// inside has a point of each part.
	inside []Point
	box    box
	// radius reaches round the figure, on the ground of toGround.
	radius   float64
	toGround ground.Matrix
}

// Circle returns the figure that is a circle on the ground of a matrix.
func Circle(radius float64, toGround ground.Matrix) *Figure {
	m := toGround.Inverse()
	reach := Point{radius * math.Hypot(m.XX, m.XY), radius * math.Hypot(m.YX, m.YY)}
	around := box{Point{-reach[0], -reach[1]}, reach}
	return &Figure{inside: []Point{{}}, box: around, radius: radius, toGround: toGround}
}

// Outline returns the figure of some polygons, whose points count from the top left corner of the anchor.
// Where y runs down, outer rings go anticlockwise and holes clockwise. The matrix is any near the figure's places.
func Outline[Polygon ~[][]Point](polygons []Polygon, toGround ground.Matrix) *Figure {
	f := &Figure{toGround: toGround}
	for _, polygon := range polygons {
		for i, given := range polygon {
			var ring []Point
			for j, p := range given {
				if p != given[(j+1)%len(given)] {
					p = Point{p[0] - 0.5, p[1] - 0.5}
					ring, f.box = append(ring, p), f.box.union(box{p, p})
					f.radius = max(f.radius, toGround.Length(p[0], p[1]))
				}
			}
			if len(ring) < 3 {
				continue
			}
			f.rings, f.inner = append(f.rings, ring), append(f.inner, drawnIn(ring))
			if i == 0 {
				f.inside = append(f.inside, f.inner[len(f.inner)-1][0])
			}
		}
	}
	return f
}

// drawnIn moves each edge of a ring to its left by a few hairs.
func drawnIn(ring []Point) []Point {
	leftOf := func(p, q Point) Point {
		length := math.Sqrt(squared(p, q))
		return Point{(q[1] - p[1]) / length, (p[0] - q[0]) / length}
	}
	inner := make([]Point, len(ring))
	for i, p := range ring {
		a, b := leftOf(ring[(i+len(ring)-1)%len(ring)], p), leftOf(p, ring[(i+1)%len(ring)])
		mitre := inset / max(1+a[0]*b[0]+a[1]*b[1], 1e-6)
		inner[i] = Point{p[0] + mitre*(a[0]+b[0]), p[1] + mitre*(a[1]+b[1])}
	}
	return inner
}

// inset is how far, in cells, a figure may reach into a polygon and still count as only touching it.
const inset = 4 * hair

// A pair is a point of a figure and one of an edge, on the ground round the figure's centre.
type pair struct {
	onFigure, onEdge Point
	squared          float64
}

func (p *pair) offer(onFigure, onEdge Point) {
	if d := squared(onFigure, onEdge); d < p.squared {
		*p = pair{onFigure, onEdge, d}
	}
}

// nearestOnCircle returns the nearest points of a disc and an edge, which are one where they meet.
func nearestOnCircle(radius float64, e segment) pair {
	p := e.at(e.shareNearest(Point{}))
	distance := math.Sqrt(squared(p, Point{}))
	if distance <= radius {
		return pair{}
	}
	return pair{segment{b: p}.at(radius / distance), p, (distance - radius) * (distance - radius)}
}

// nearestOnRings is nearestOnCircle for what some rings of cells surround.
// Where the two are more than a limit apart, it may return any pair that is.
func nearestOnRings(rings [][]Point, toGround ground.Matrix, e segment, limit float64) pair {
	best, surrounds, near := pair{squared: math.Inf(1)}, false, boxOf(e).grown(limit)
	for _, ring := range rings {
		side := segment{b: toGround.Apply(ring[len(ring)-1])}
		for _, p := range ring {
			side = segment{side.b, toGround.Apply(p)}
			surrounds = surrounds != side.passesRightOf(e.a)
			if side.staysOutside(&near, 0) || side.staysOutside(&near, 1) {
				continue
			}
			if side.crosses(e) {
				return pair{}
			}
			best.offer(side.b, e.at(e.shareNearest(side.b)))
			best.offer(side.at(side.shareNearest(e.a)), e.a)
			best.offer(side.at(side.shareNearest(e.b)), e.b)
		}
	}
	if surrounds {
		return pair{}
	}
	return best
}

// staysOutside reports whether both ends of a segment lie on one side of a box, along an axis.
func (s *segment) staysOutside(b *box, axis int) bool {
	return s.a[axis] < b.lo[axis] && s.b[axis] < b.lo[axis] || s.a[axis] > b.hi[axis] && s.b[axis] > b.hi[axis]
}
