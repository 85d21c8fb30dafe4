package crs

import (
	"errors"
	"math"
)

// LonLat is the system of longitude and latitude on WGS 84.
const LonLat = "EPSG:4326"

// ErrNotComputed is the cause where a projection or a datum needs GDAL.
var ErrNotComputed = errors.New("that projection or datum needs GDAL")

// Transform returns the function from one system's coordinates to another's, or nil if it isn't known here.
// The function gives NaN for a point that is on either map nowhere. x is the longitude, whatever EPSG's order.
func Transform(from, to string) func(x, y float64) (float64, float64) {
	a, b := describe(from), describe(to)
	if a.agrees(b) || from == to {
		return func(x, y float64) (float64, float64) { return x, y }
	}
	for _, d := range []description{a, b} {
		if !d.isComputed() || d.datum <= 0 || d.datum != a.datum || d.metres == 0 && d.method != lonLat {
			return nil
		}
	}
	source, target := a.frame(), b.frame()
	return func(x, y float64) (float64, float64) { return target.fromGlobe(source.toGlobe(x, y)) }
}

// Converts reports whether Transform knows the way between two systems.
func Converts(from, to string) bool { return Transform(from, to) != nil }

// Agree reports whether two definitions are known to give every place the same coordinates.
func Agree(a, b string) bool { return a == b || describe(a).agrees(describe(b)) }

// A Cut says where a map parts the globe.
type Cut struct {
	// ShowsWorld is set for a map of the whole world, whose cut runs where there may be data.
	ShowsWorld bool
	// Meridian is the central one, in degrees. The cut lies opposite.
	Meridian float64
	// Period is how far x goes once round the world, or 0 if the map doesn't repeat.
	Period float64
	// Greenwich is the x of that meridian, on a map that repeats.
	Greenwich float64
}

// CutOf returns the cut of a system's map.
func CutOf(definition string) Cut { return describe(definition).cut() }

func (d description) cut() Cut {
	_, outline := d.computed()
	c := Cut{ShowsWorld: outline != centred, Meridian: d.parameters["lon_0"]}
	switch {
	case d.method == lonLat:
		c.Period = 360
	case outline == rectangular:
		f := d.frame()
		c.Period = 2 * math.Pi * f.projection.(cylinder).radius / f.metres
		c.Greenwich = f.x0/f.metres - c.Meridian/360*c.Period
	}
	return c
}
