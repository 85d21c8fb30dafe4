package grid

import (
	"fmt"
	"strconv"

	"github.com/gridstamp/gridstamp/internal/crs"
)

// A Georef ties a grid to a map.
type Georef struct {
	// Transform is an affine map in GDAL's order, with row 0 at the northern edge:
	//
	//	x = Transform[0] + col*Transform[1] + row*Transform[2]
	//	y = Transform[3] + col*Transform[4] + row*Transform[5]
	Transform [6]float64
	// EPSG is the code of the coordinate reference system, or 0 if it has none.
	EPSG int
	// Unit names the unit of x and y, such as "metre" or "degree", or is empty if unknown.
	Unit string
	// Definition describes a system that has no EPSG code, as WKT or a PROJ string. It may be empty.
	Definition string
}

// Point returns the map position of a point of the grid. Whole arguments give
// a cell's top left corner, so its centre is at (row+0.5, col+0.5).
func (g *Georef) Point(row, col float64) (x, y float64) {
	// The conversions forbid fused multiply-adds, which would round differently on arm64.
	t := &g.Transform
	return t[0] + float64(col*t[1]) + float64(row*t[2]), t[3] + float64(col*t[4]) + float64(row*t[5])
}

// CRS returns the coordinate reference system in a form that GDAL and PROJ take: a code such as
// "EPSG:32613", WKT or a PROJ string. It is empty if the system is unknown or g is nil.
func (g *Georef) CRS() string {
	switch {
	case g == nil:
		return ""
	case g.EPSG != 0:
		return "EPSG:" + strconv.Itoa(g.EPSG)
	}
	return g.Definition
}

// Reprojection returns the function that takes a point from one coordinate reference system to another.
// Each is a code such as "EPSG:4326", a URN, WKT or a PROJ string, and x is the longitude or the easting.
// The function returns NaN for a point that has no place in one of them.
//
// It knows longitude and latitude and the projections that docs/ground.md lists, where both systems have one datum.
// All datums within 2 m of WGS 84 count as one. Any system maps to itself. Another pair is an error.
func Reprojection(from, to string) (func(x, y float64) (float64, float64), error) {
	if transform := crs.Transform(from, to); transform != nil {
		return transform, nil
	}
	return nil, fmt.Errorf("coordinates in %s can't be converted to %s: %w",
		crs.Name(from), crs.Name(to), crs.ErrNotComputed)
}
