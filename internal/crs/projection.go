package crs

// The formulas of the projections are those of Snyder, "Map Projections: A Working Manual" (1987). The transverse
// Mercator has Krüger's series, as in Karney, "Transverse Mercator with an accuracy of a few nanometers" (2011), and
// Equal Earth the polynomial of Šavrič, Patterson and Jenny (2018).

import (
	"cmp"
	"math"
	"slices"
)

// The methods, by their names in PROJ.
const (
	lonLat             = "longlat"
	transverseMercator = "tmerc"
	mercator           = "merc"
	webMercator        = "webmerc"
	equidistant        = "eqc"
	equalArea          = "cea"
	miller             = "mill"
	gall               = "gall"
	conformalConic     = "lcc"
	stereographic      = "stere"
	// otherMethod is one that has no name here.
	otherMethod = "other"
)

// slack lets a number pass its limit by rounding.
const slack = 1 + 1e-9

// A projection maps between the ellipsoid and metres from its origin. Angles are in radians, and longitudes count
// from the central meridian. Where a map has a rim at 180°, the inverse goes on beyond it, to longitudes past π.
type projection interface {
	forward(longitude, latitude float64) (x, y float64)
	inverse(x, y float64) (longitude, latitude float64)
}

// An outline says how a map shows the globe.
type outline int

const (
	centred     outline = iota // round a centre or a meridian, with its cut far from where it is used
	oval                       // the world, with a rim at the meridian opposite the central one
	rectangular                // the world, which repeats to the east and the west
)

// computed is the table of the methods that are computed here. It returns nil for another.
func (d description) computed() (func(description, ellipsoid) projection, outline) {
	switch d.method {
	case lonLat, mercator, webMercator, equidistant, equalArea, miller, gall:
		return newCylinder, rectangular
	case "sinu":
		return newSinusoidal, oval
	case "moll":
		return newMollweide, oval
	case "eqearth":
		return newEqualEarth, oval
	case transverseMercator:
		return newKruger, centred
	case conformalConic:
		return newConformalCone, centred
	case "aea":
		return newAlbers, centred
	case "laea":
		return newAzimuthal, centred
	}
	if d.isPolarStereographic() {
		return newPolarStereographic, centred
	}
	if d.isRegional || d.method == "" || isTrueNearOrigin(d.method) {
		return nil, centred
	}
	return nil, oval
}

func (d description) isComputed() bool {
	build, _ := d.computed()
	return build != nil
}

func (d description) isCylindrical() bool {
	_, outline := d.computed()
	return outline == rectangular
}

func (d description) isPolarStereographic() bool {
	return d.method == stereographic && math.Abs(d.parameters["lat_0"]) == 90
}

// isRegionalMethod reports whether a method that is not computed serves only national and regional grids.
func isRegionalMethod(method string) bool {
	methods := []string{"omerc", "somerc", "sterea", "cass", "krovak", "nzmg", "labrd", "col_urban"}
	return slices.Contains(methods, method)
}

// isTrueNearOrigin reports whether a method that is not computed is true to scale round its origin, though it may
// show a continent or the world.
func isTrueNearOrigin(method string) bool {
	return slices.Contains([]string{"aeqd", stereographic, "ortho", "gnom", "poly"}, method)
}

// A frame converts between a system's coordinates, and longitude and latitude in radians.
type frame struct {
	projection
	outline        outline
	meridian       float64
	x0, y0, metres float64
}

func (d description) frame() frame {
	build, outline := d.computed()
	shape := cmp.Or(d.ellipsoid, earth())
	if d.onSphere {
		shape = ellipsoid{major: shape.authalicRadius()}
	}
	return frame{
		projection: build(d, shape), outline: outline, meridian: d.radians("lon_0"),
		x0: d.parameters["x_0"], y0: d.parameters["y_0"], metres: cmp.Or(d.metres, 1),
	}
}

// unproject returns the longitude from the central meridian, and the latitude. They may be off the globe.
func (f frame) unproject(x, y float64) (longitude, latitude float64) {
	return f.inverse(x*f.metres-f.x0, y*f.metres-f.y0)
}

// toGlobe returns NaN for a point that is off the map.
func (f frame) toGlobe(x, y float64) (longitude, latitude float64) {
	longitude, latitude = f.unproject(x, y)
	if !(math.Abs(latitude) <= math.Pi/2*slack) || f.outline != rectangular && !(math.Abs(longitude) <= math.Pi*slack) {
		return math.NaN(), math.NaN()
	}
	return longitude + f.meridian, max(-math.Pi/2, min(latitude, math.Pi/2))
}

func (f frame) fromGlobe(longitude, latitude float64) (x, y float64) {
	longitude -= f.meridian
	if math.Abs(longitude) > math.Pi*slack { // a point on the rim stays on its own side
		longitude = math.Remainder(longitude, 2*math.Pi)
	}
	x, y = f.forward(longitude, latitude)
	return (x + f.x0) / f.metres, (y + f.y0) / f.metres
}
