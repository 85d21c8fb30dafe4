package overlay

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place"
)

const (
	// mostBend is how far, in cells, a converted edge may stray from the straight edges that stand for it.
	mostBend = 0.01
	// Each round cuts the edges that still bend into parts, with one call of the converter.
	parts, mostRounds = 4, 10
	mostAddedVertices = 1 << 23
)

// A conversion takes areas to another map, and adds the vertices that keep their edges in place there.
type conversion struct {
	convert Converter
	// period and cell are those of the other map.
	period, cell float64
}

// An edge has its ends on both maps.
type edge struct {
	from, to [2]point
	parts    *[parts]edge // nil if it is straight on the other map
}

// A path is a ring or a line of a feature.
type path struct {
	points  *[]point
	isRing  bool
	feature int
}

// apply changes the lists of the areas, and none of their points.
func (c conversion) apply(areas []place.Area) ([]place.Area, error) {
	paths := pathsOf(areas)
	var given []point
	for _, p := range paths {
		given = append(given, *p.points...)
	}
	if len(given) == 0 {
		return areas, nil
	}
	converted := slices.Clone(given)
	if err := c.convert(converted); err != nil {
		return nil, err
	}
	// edges has the one that starts at each vertex, unless it is too short to bend.
	edges, short, start := make([]*edge, len(given)), boxRound(given).size()/256, 0
	for _, p := range paths {
		count := len(*p.points)
		for i := range count {
			a, b := start+i, start+(i+1)%count
			isShort := distance(given[a], given[b]) <= short && distance(converted[a], converted[b]) <= c.cell
			if !isShort && (p.isRing || b > a) {
				edges[a] = &edge{from: [2]point{given[a], given[b]}, to: [2]point{converted[a], converted[b]}}
			}
		}
		start += count
	}
	if err := c.straighten(slices.DeleteFunc(slices.Clone(edges), func(e *edge) bool { return e == nil })); err != nil {
		return nil, err
	}
	for _, p := range paths {
		var points []point
		for i := range *p.points {
			points = edges[i].appendInner(append(points, converted[i]))
		}
		edges, converted = edges[len(*p.points):], converted[len(*p.points):]
		if slices.ContainsFunc(points, isNaN) {
			return nil, fmt.Errorf("feature %d has a vertex off the raster's map; check its CRS", p.feature)
		}
		*p.points = c.unwrap(points, p.isRing)
	}
	return areas, nil
}

func pathsOf(areas []place.Area) (paths []path) {
	for feature, area := range areas {
		for _, polygon := range area.Polygons {
			for i := range polygon {
				paths = append(paths, path{&polygon[i], true, feature})
			}
		}
		for i := range area.Lines {
			paths = append(paths, path{&area.Lines[i], false, feature})
		}
	}
	return paths
}

func distance(p, q point) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }

// straighten cuts edges into parts until those are straight on the other map.
func (c conversion) straighten(edges []*edge) error {
	added := 0
	for round := 0; round < mostRounds && len(edges) > 0; round++ {
		var inner []point
		for _, e := range edges {
			for i := 1; i < parts; i++ {
				inner = append(inner, e.at(i))
			}
		}
		if err := c.convert(inner); err != nil {
			return err
		}
		var bent []*edge
		for j, e := range edges {
			var ends [parts + 1]point
			ends[0], ends[parts] = e.to[0], e.to[1]
			copy(ends[1:parts], inner[j*(parts-1):])
			if c.isStraight(ends) {
				continue
			}
			e.parts = new([parts]edge)
			for i := range e.parts {
				e.parts[i] = edge{from: [2]point{e.at(i), e.at(i + 1)}, to: [2]point{ends[i], ends[i+1]}}
				bent = append(bent, &e.parts[i])
			}
		}
		edges, added = bent, added+len(bent)
		if added > mostAddedVertices {
			return errors.New("its edges bend too much on the raster's map; check its CRS")
		}
	}
	return nil
}

// at returns the end of so many parts. It is the same point whichever way the edge runs.
func (e *edge) at(part int) point {
	p, q, far, near := e.from[0], e.from[1], float64(part)/parts, float64(parts-part)/parts
	return point{float64(near*p[0]) + float64(far*q[0]), float64(near*p[1]) + float64(far*q[1])}
}

// isStraight is true of points with a NaN, which more vertices would not mend.
func (c conversion) isStraight(points [parts + 1]point) bool {
	for i := 1; i <= parts; i++ {
		points[i][0] = nearest(points[i][0], points[i-1][0], c.period)
	}
	first, last := points[0], points[parts]
	dx, dy := last[0]-first[0], last[1]-first[1]
	// Only along short edges can unwrap tell which way round the world they go.
	if c.period > 0 && math.Abs(dx) > c.period/4 {
		return false
	}
	for _, p := range points[1:parts] {
		share := max(0, min(((p[0]-first[0])*dx+(p[1]-first[1])*dy)/max(dx*dx+dy*dy, 1e-300), 1))
		if distance(p, point{first[0] + share*dx, first[1] + share*dy}) > mostBend*c.cell {
			return false
		}
	}
	return true
}

// appendInner appends the vertices that were added to an edge, which may be nil.
func (e *edge) appendInner(points []point) []point {
	if e == nil || e.parts == nil {
		return points
	}
	for i := range e.parts {
		if i > 0 {
			points = append(points, e.parts[i].to[0])
		}
		points = e.parts[i].appendInner(points)
	}
	return points
}

// unwrap shifts points by whole periods so that no edge leaps across the map. A ring round a pole then ends one
// turn from its start, and is closed by way of that pole.
func (c conversion) unwrap(points []point, isRing bool) []point {
	if c.period == 0 {
		return points
	}
	for i := 1; i < len(points); i++ {
		points[i][0] = nearest(points[i][0], points[i-1][0], c.period)
	}
	first := points[0]
	end := nearest(first[0], points[len(points)-1][0], c.period)
	if !isRing || end == first[0] {
		return points
	}
	// Ten periods pass the pole of every map, and the next clip cuts that back.
	around := boxRound(points)
	pole := math.Copysign(10*c.period, around.lo[1]+around.hi[1])
	return append(points, point{end, first[1]}, point{end, pole}, point{first[0], pole})
}
