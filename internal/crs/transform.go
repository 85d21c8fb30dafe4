package crs

import (
	"cmp"
	"math"
)

// A frame is a system whose coordinates can be computed.
type frame struct {
	projection
	meridian       float64 // in radians
	x0, y0, metres float64
}

func (d description) frame() frame {
	p := d.parameters
	f := frame{meridian: p["lon_0"] * radiansPerDegree, x0: p["x_0"], y0: p["y_0"], metres: cmp.Or(d.metres, 1)}
	if d.method == transverseMercator {
		f.projection = d.kruger()
	} else {
		f.projection = d.cylinder()
	}
	return f
}

func (f frame) toGlobe(x, y float64) (longitude, latitude float64) {
	longitude, latitude = f.inverse(x*f.metres-f.x0, y*f.metres-f.y0)
	return longitude + f.meridian, latitude
}

func (f frame) fromGlobe(longitude, latitude float64) (x, y float64) {
	x, y = f.forward(math.Remainder(longitude-f.meridian, 2*math.Pi), latitude)
	return (x + f.x0) / f.metres, (y + f.y0) / f.metres
}

// Transform returns the function from one system's coordinates to another's, or nil if it isn't known here.
// The function gives NaN for a point that is on either map nowhere. x is the longitude, whatever EPSG's order.
func Transform(from, to string) func(x, y float64) (float64, float64) {
	a, b := describe(from), describe(to)
	if _, agree := compare(a, b); agree || from == to {
		return func(x, y float64) (float64, float64) { return x, y }
	}
	for _, d := range []description{a, b} {
		if !d.isComputed() || d.datum != wgs84 || d.metres == 0 && d.method != lonLat {
			return nil
		}
	}
	source, target := a.frame(), b.frame()
	return func(x, y float64) (float64, float64) {
		longitude, latitude := source.toGlobe(x, y)
		const slack = 1 + 1e-12
		if math.Abs(latitude) > math.Pi/2*slack || math.Abs(longitude) > 2*math.Pi*slack {
			return math.NaN(), math.NaN()
		}
		return target.fromGlobe(longitude, max(-math.Pi/2, min(latitude, math.Pi/2)))
	}
}

// A Ground measures a map on the ground.
type Ground struct {
	// metres is the length of the unit, where that is taken to be the same everywhere.
	metres float64
	frame  frame
	shape  ellipsoid
}

// GroundOf returns false if neither the definition nor the name of the unit says how long the unit is.
func GroundOf(definition, unit string) (Ground, bool) {
	d := describe(definition)
	if d.method == "" && unit == Degree {
		d.method = lonLat
	}
	d.metres = cmp.Or(d.metres, MetresPer(unit))
	if !d.isCylindrical() {
		return Ground{metres: d.metres}, d.metres > 0
	}
	g := Ground{frame: d.frame(), shape: d.ellipsoid}
	// A sphere of about the earth's size only stands in for it.
	if g.shape.major == 0 || math.Abs(g.shape.major/earthRadius-1) < 0.01 {
		g.shape = earth()
	}
	return g, d.metres > 0 || d.method == lonLat
}

// Varies reports whether the length of the unit depends on y.
func (g Ground) Varies() bool { return g.frame.projection != nil }

// Metres returns the lengths of one unit of x and of one of y, at y. Past a pole they are as at the pole.
func (g Ground) Metres(y float64) (alongX, alongY float64) {
	if !g.Varies() {
		return g.metres, g.metres
	}
	c := g.frame.projection.(cylinder)
	const step, farthest = 1e-6, math.Pi/2 - 2e-6 // radians, for a central difference
	_, latitude := g.frame.toGlobe(0, y)
	latitude = max(-farthest, min(latitude, farthest))
	stretch := c.height * (c.northing(latitude+step) - c.northing(latitude-step)) / (2 * step)
	meridian, parallel := g.shape.radii(latitude)
	return parallel / c.radius * g.frame.metres, meridian / stretch * g.frame.metres
}
