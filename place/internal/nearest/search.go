package nearest

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/internal/ground"
)

// Distance returns the metres from a figure at an anchor to the nearest shape: 0 where they meet,
// and infinity if there is none.
func (s *Set) Distance(f *Figure, anchor image.Point) float64 {
	if s.Surrounds(f, anchor) {
		return 0
	}
	q := s.newSearch(f, anchor, math.Inf(1), 0)
	return q.run()
}

// Surrounds reports whether a chosen point of any part of a figure is inside a polygon.
func (s *Set) Surrounds(f *Figure, anchor image.Point) bool { return s.partsInside(f, anchor) > 0 }

// SurroundsAll is Surrounds for every part. Unless an edge cuts the figure, it then lies inside the polygons.
func (s *Set) SurroundsAll(f *Figure, anchor image.Point) bool {
	return s.partsInside(f, anchor) == len(f.inside)
}

func (s *Set) partsInside(f *Figure, anchor image.Point) (count int) {
	for _, p := range f.inside {
		if s.Contains(Point{float64(anchor.X) + 0.5 + p[0], float64(anchor.Y) + 0.5 + p[1]}) {
			count++
		}
	}
	return count
}

// HasEdgeWithin reports whether a line, or the border of the polygons, comes within some metres of a figure.
func (s *Set) HasEdgeWithin(f *Figure, anchor image.Point, metres float64) bool {
	q := s.newSearch(f, anchor, math.Nextafter(metres, math.Inf(1)), metres)
	return q.run() <= metres
}

// Cuts reports whether a line touches a figure, or the border of the polygons passes through its inside.
func (s *Set) Cuts(f *Figure, anchor image.Point) bool {
	q := search{Set: s, figure: f, onlyCuts: true, toGround: f.toGround, radius: f.radius}
	q.moveTo(anchor)
	least, _ := f.toGround.Stretch()
	q.enough = least * hair / 1000
	q.best = 2 * q.enough
	return q.run() <= q.enough
}

// A search lowers best to the distance of the nearest edge, and may stop once that is no more than enough.
type search struct {
	*Set
	best, enough float64
	// onlyCuts says that edges count only where they meet the figure, which the ground has no bearing on.
	onlyCuts bool

	figure   *Figure
	centre   Point
	box      box
	toGround ground.Matrix
	position [3]float64
	radius   float64 // of the figure round the position
	// axes are the positions a metre along each axis of the plane, once they are needed.
	axes [2][3]float64
}

func (s *Set) newSearch(f *Figure, anchor image.Point, best, enough float64) search {
	q := search{Set: s, figure: f, best: best, enough: enough, toGround: f.toGround, radius: f.radius}
	q.moveTo(anchor)
	q.position = s.ground.Position(q.centre)
	if s.ground.Uniform() {
		return q
	}
	// The ground changes below the figure too.
	const spare = 1.05
	here := s.ground.At(q.centre[0], q.centre[1])
	_, stretch := here.After(f.toGround.Inverse()).Stretch()
	q.radius *= spare * stretch
	if f.rings != nil {
		q.toGround = here
	}
	return q
}

func (q *search) moveTo(anchor image.Point) {
	c, b := Point{float64(anchor.X) + 0.5, float64(anchor.Y) + 0.5}, q.figure.box.grown(hair)
	q.centre, q.box = c, box{Point{c[0] + b.lo[0], c[1] + b.lo[1]}, Point{c[0] + b.hi[0], c[1] + b.hi[1]}}
}

// shiftToFigure returns the columns by which a box comes nearest to the figure, round the world.
func (q *search) shiftToFigure(b box) float64 {
	period := float64(q.ground.Period)
	if period == 0 {
		return 0
	}
	return period * math.Round((q.centre[0]-b.middle()[0])/period)
}

// bound is no more than the distance of any edge of a node. It is NaN for one that is off the map.
func (q *search) bound(n *node) float64 {
	shift := q.shiftToFigure(n.box)
	meets := q.box.meets(box{Point{n.lo[0] + shift, n.lo[1]}, Point{n.hi[0] + shift, n.hi[1]}})
	switch {
	case q.onlyCuts && meets:
		return 0
	case q.onlyCuts:
		return math.Inf(1)
	}
	bound := ground.Chord(q.position, n.centre) - n.radius - q.radius
	if meets {
		return min(bound, 0)
	}
	return bound
}

// run searches the whole tree, and returns best.
func (q *search) run() float64 {
	if root := len(q.nodes) - 1; root >= 0 {
		q.descend(&q.nodes[root], q.bound(&q.nodes[root]))
	}
	return q.best
}

// descend searches a node that has some bound. It visits the nearer of two nodes first.
func (q *search) descend(n *node, bound float64) {
	switch {
	case bound >= q.best || q.best <= q.enough:
	case n.isLeaf:
		for i := n.first; i < n.second && q.best > q.enough; i++ {
			q.try(int(i))
		}
	default:
		near, far := &q.nodes[n.first], &q.nodes[n.second]
		nearBound, farBound := q.bound(near), q.bound(far)
		if farBound < nearBound {
			near, far, nearBound, farBound = far, near, farBound, nearBound
		}
		q.descend(near, nearBound)
		q.descend(far, farBound)
	}
}

// try measures to an edge, and only if that is near asks which of its parts count.
func (q *search) try(index int) {
	e := &q.edges[index]
	distance := q.distanceTo(e.segment, e.polygon >= 0)
	switch {
	case !(distance < q.best):
	case e.polygon < 0:
		q.best = distance
	default:
		for _, part := range q.border(index) {
			if distance = q.distanceTo(part, true); distance < q.best {
				q.best = distance
			}
		}
	}
}

// distanceTo may return anything from best up for a segment that is no nearer than that.
func (q *search) distanceTo(s segment, isBorder bool) float64 {
	shift := q.shiftToFigure(boxOf(s))
	s = s.shifted(shift)
	if q.onlyCuts && !q.box.meets(boxOf(s)) {
		return q.best
	}
	e := segment{q.onGround(s.a), q.onGround(s.b)}
	rings, radius := q.figure.rings, q.figure.radius
	if q.onlyCuts && isBorder {
		least, _ := q.toGround.Stretch()
		rings, radius = q.figure.inner, radius-inset*least
	}
	nearestOn := func(e segment, limit float64) pair {
		if rings == nil {
			return nearestOnCircle(radius, e)
		}
		return nearestOnRings(rings, q.toGround, e, limit)
	}
	switch apart := math.Sqrt(nearestOnCircle(q.radius, e).squared); {
	case q.ground.Uniform() && !q.onlyCuts && apart >= q.best:
		return apart
	case q.ground.Uniform() || q.onlyCuts:
		return math.Sqrt(nearestOn(e, q.best).squared)
	case apart > q.radius: // so far away that the map may bend the way there
		e = segment{q.atTrueBearing(s.a), q.atTrueBearing(s.b)}
	}
	// The two points are chosen in the plane, and the globe measures between them.
	found := nearestOn(e, math.Inf(1))
	if found.squared == 0 {
		return 0
	}
	return q.ground.Distance(q.inCells(found.onFigure), s.at(e.shareNearest(found.onEdge)))
}

// onGround takes a point of the grid to the plane of metres round the figure's centre, and inCells takes it back.
func (q *search) onGround(p Point) Point {
	return q.toGround.Apply(Point{p[0] - q.centre[0], p[1] - q.centre[1]})
}

func (q *search) inCells(p Point) Point {
	p = q.toGround.Inverse().Apply(p)
	return Point{q.centre[0] + p[0], q.centre[1] + p[1]}
}

// atTrueBearing is onGround for a far point. It keeps the point's distance and bearing over the globe.
func (q *search) atTrueBearing(p Point) (mapped Point) {
	if q.axes == [2][3]float64{} {
		for i, metre := range [2]Point{{1, 0}, {0, 1}} {
			q.axes[i] = q.ground.Position(q.inCells(metre))
		}
	}
	there := q.ground.Position(p)
	for i, axis := range q.axes {
		for j, from := range q.position {
			mapped[i] += float64((there[j] - from) * (axis[j] - from))
		}
	}
	return segment{b: mapped}.at(q.ground.Arc(ground.Chord(there, q.position)) / math.Sqrt(squared(mapped, Point{})))
}

// Travel returns the middle one of some anchors, and the most metres that any point of a figure moves from there
// to another of them.
func (s *Set) Travel(f *Figure, anchors image.Rectangle) (middle image.Point, metres float64) {
	middle = anchors.Min.Add(anchors.Size().Div(2))
	dx, dy := float64(anchors.Dx()/2), float64(anchors.Dy()/2)
	if s.ground.Uniform() || dx+dy == 0 {
		return middle, max(f.toGround.Length(dx, dy), f.toGround.Length(dx, -dy))
	}
	const spare = 1.1
	b := f.box.grown(max(dx, dy))
	for _, p := range []Point{{}, b.lo, b.hi, {b.lo[0], b.hi[1]}, {b.hi[0], b.lo[1]}} {
		m := s.ground.At(float64(middle.X)+p[0], float64(middle.Y)+p[1])
		metres = max(metres, spare*m.Length(dx, dy), spare*m.Length(dx, -dy))
	}
	return middle, metres
}
