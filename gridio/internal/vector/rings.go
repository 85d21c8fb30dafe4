package vector

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/place"
)

// maxNestingSteps is how many boxes and edges are looked at to find the polygons that a file's holes lie in.
const maxNestingSteps = 1 << 30

// A nester makes polygons of a Shapefile's rings, which come in any order.
type nester struct{ steps int64 }

type ring struct {
	points [][2]float64
	lo, hi [2]float64
	area   float64 // above 0 if it goes anticlockwise
}

func measureRing(points [][2]float64) ring {
	r := ring{points: points}
	r.lo, r.hi = place.Area{Lines: [][][2]float64{points}}.Bounds()
	last := points[len(points)-1]
	for _, point := range points {
		r.area += (last[0] - point[0]) * (last[1] + point[1] - 2*r.lo[1]) / 2
		last = point
	}
	return r
}

// nest gives each hole to the smallest outer ring around it. Outer rings go clockwise and holes the other way, but some
// writers swap the two, so the largest ring says which way is outer. A hole that lies in no ring is an outer ring.
func (n *nester) nest(paths [][][2]float64) (polygons []place.Polygon, err error) {
	var rings, outers []ring
	for _, points := range paths {
		if len(points) >= 3 { // fewer enclose nothing
			rings = append(rings, measureRing(points))
		}
	}
	smallsort.Stable(rings, func(a, b ring) int { return cmp.Compare(math.Abs(b.area), math.Abs(a.area)) })
	for _, r := range rings {
		owner := -1
		if r.area*rings[0].area < 0 {
			owner = n.smallestAround(r, outers)
		}
		switch {
		case n.steps > maxNestingSteps:
			return nil, errors.New("its polygons have too many rings and holes; save them as single parts")
		case owner >= 0:
			polygons[owner] = append(polygons[owner], r.points)
		default:
			outers, polygons = append(outers, r), append(polygons, place.Polygon{r.points})
		}
	}
	return polygons, nil
}

// smallestAround returns the index of the last of some rings, largest first, that holds a hole, or -1.
func (n *nester) smallestAround(hole ring, outers []ring) int {
	var candidates []int
	for i, outer := range slices.Backward(outers) {
		if outer.lo[0] <= hole.lo[0] && outer.lo[1] <= hole.lo[1] &&
			outer.hi[0] >= hole.hi[0] && outer.hi[1] >= hole.hi[1] {
			candidates = append(candidates, i)
		}
	}
	n.steps += int64(len(outers))
	// A hole may touch its outer ring at a vertex, but not along an edge.
	x, y := (hole.points[0][0]+hole.points[1][0])/2, (hole.points[0][1]+hole.points[1][1])/2
	for rank, i := range candidates {
		if rank == len(candidates)-1 {
			return i // untested, which spares a walk round the mainland for each of its lakes
		}
		n.steps += int64(len(outers[i].points))
		if outers[i].holds(x, y) {
			return i
		}
	}
	return -1
}

// holds counts the edges that lie east of a point.
func (r ring) holds(x, y float64) (inside bool) {
	a := r.points[len(r.points)-1]
	for _, b := range r.points {
		if (a[1] > y) != (b[1] > y) && x < a[0]+(y-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
			inside = !inside
		}
		a = b
	}
	return inside
}
