package place

import (
	"math"
	"slices"
)

// A Polygon is an outer ring and then the ring of each hole. A ring lists points as x and y, may wind either
// way, and need not repeat its first point.
type Polygon [][][2]float64

// mapPolygons returns a copy with each point converted.
func mapPolygons(polygons []Polygon, convert func([2]float64) [2]float64) []Polygon {
	var converted []Polygon
	for _, polygon := range polygons {
		converted = append(converted, mapPaths(polygon, convert))
	}
	return converted
}

func mapPaths(paths [][][2]float64, convert func([2]float64) [2]float64) [][][2]float64 {
	converted := slices.Clone(paths)
	for i, path := range paths {
		converted[i] = make([][2]float64, len(path))
		for j, point := range path {
			converted[i][j] = convert(point)
		}
	}
	return converted
}

// signedArea is positive for a ring that goes clockwise where y runs down.
func signedArea(ring [][2]float64) float64 {
	twice := 0.0
	for i := 2; i < len(ring); i++ {
		first, p, q := ring[0], ring[i-1], ring[i]
		twice += float64((p[0]-first[0])*(q[1]-first[1])) - float64((q[0]-first[0])*(p[1]-first[1]))
	}
	return twice / 2
}

// orient makes, in place, outer rings go anticlockwise where y runs down, and holes clockwise.
func orient(polygons []Polygon) {
	for _, polygon := range polygons {
		for i, ring := range polygon {
			if isHole := i > 0; (signedArea(ring) > 0) != isHole {
				slices.Reverse(ring)
			}
		}
	}
}

// polygonsArea adds up the areas of polygons, less their holes.
func polygonsArea(polygons []Polygon) (area float64) {
	for _, polygon := range polygons {
		for i, ring := range polygon {
			if i == 0 {
				area += math.Abs(signedArea(ring))
			} else {
				area -= math.Abs(signedArea(ring))
			}
		}
	}
	return area
}

// radiusOf returns the distance of the farthest vertex from the origin.
func radiusOf(polygons []Polygon) (radius float64) {
	for _, ring := range slices.Concat(polygons...) {
		for _, p := range ring {
			radius = max(radius, math.Hypot(p[0], p[1]))
		}
	}
	return radius
}

func countVertices(polygons []Polygon) (count int) {
	for _, ring := range slices.Concat(polygons...) {
		count += len(ring)
	}
	return count
}
