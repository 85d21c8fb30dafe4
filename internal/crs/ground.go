package crs

import (
	"cmp"
	"math"
)

// A Ground measures a map on the ground. The datum plays no part in that.
type Ground struct {
	// Metres is the length of the map's unit. It is 0 for degrees, and for a unit that is unknown.
	Metres float64
	// Period is how far x goes once round the world, or 0 if the map doesn't repeat.
	Period float64

	description description
	frame       frame     // without a projection if that is not computed
	shape       ellipsoid // of the ground
}

// GroundOf returns false if neither the definition nor the name of the unit says how long the unit is.
func GroundOf(definition, unit string) (*Ground, bool) {
	d := describe(definition)
	if d.method == "" && unit == Degree {
		d.method = lonLat
	}
	d.metres = cmp.Or(d.metres, MetresPer(unit))
	g := &Ground{Metres: d.metres, Period: d.cut().Period, description: d, shape: d.ellipsoid}
	if d.isComputed() {
		g.frame = d.frame()
	}
	if g.shape.major == 0 || g.shape.standsInForEarth() {
		g.shape = earth()
	}
	return g, d.metres > 0 || d.method == lonLat
}

// IsComputed reports whether the projection is, so that Scale and Position know it.
func (g *Ground) IsComputed() bool { return g.frame.projection != nil }

// IsTakenAsTrue reports whether the unit of a projection that is not computed can be trusted at a point.
func (g *Ground) IsTakenAsTrue(x, y float64) bool {
	const reach = 600e3 // the gnomonic projection, which strays soonest, is 0.9% off here
	d := g.description
	fromOrigin := math.Hypot(x*d.metres-d.parameters["x_0"], y*d.metres-d.parameters["y_0"])
	isNearOrigin := fromOrigin < reach && math.Abs(d.scale()-1) < 1e-3
	return d.method == "" || d.isRegional || isTrueNearOrigin(d.method) && isNearOrigin
}

// nearestOnMap returns the longitude from the central meridian, and the latitude. A point beyond the rim or a pole
// is moved back onto it. That leaves NaN for a point beyond the rim of an azimuthal or a conic map.
func (g *Ground) nearestOnMap(x, y, farthest float64) (longitude, latitude float64) {
	longitude, latitude = g.frame.unproject(x, y)
	if g.frame.outline != rectangular {
		longitude = max(-math.Pi, min(longitude, math.Pi))
	}
	return longitude, max(-farthest, min(latitude, farthest))
}

// PastRim returns -1 for a point beyond the western rim of an oval map of the world, and 1 for a point beyond its
// eastern rim or a pole. It returns 0 for a point on that map, and on any other kind of map.
func (g *Ground) PastRim(x, y float64) float64 {
	if g.frame.outline != oval {
		return 0
	}
	switch longitude, latitude := g.frame.unproject(x, y); {
	case math.Abs(latitude) > math.Pi/2*slack:
		return 1
	case math.Abs(longitude) > math.Pi*slack:
		return math.Copysign(1, longitude)
	}
	return 0
}

// Scale returns what a small step (dx, dy) on the map comes to on the ground, in metres: xx*dx + xy*dy in the
// direction of the map's x, and yy*dy square to that.
func (g *Ground) Scale(x, y float64) (xx, xy, yy float64) {
	if !g.IsComputed() {
		return g.Metres, 0, g.Metres
	}
	eastX, eastY, northX, northY := g.steps(g.nearestOnMap(x, y, nextToPole))
	// The inverse of that matrix is turned so that x keeps its direction.
	area, along := math.Abs(eastX*northY-eastY*northX), math.Hypot(eastY, northY)
	return along / area, -(eastX*eastY + northX*northY) / (along * area), 1 / along
}

// nextToPole is the highest latitude at which a parallel is long enough to take differences along.
const nextToPole = math.Pi/2 - 1e-5

// steps returns the steps on the map for one metre east and for one metre north, by central differences.
func (g *Ground) steps(longitude, latitude float64) (eastX, eastY, northX, northY float64) {
	const step = 2e-6 // radians
	if g.frame.outline == rectangular {
		longitude = 0
	}
	onMap := func(east, north, radius float64) (dx, dy float64) {
		x1, y1 := g.frame.forward(longitude+east, latitude+north)
		x0, y0 := g.frame.forward(longitude-east, latitude-north)
		units := 2 * (east + north) * radius * g.frame.metres
		return (x1 - x0) / units, (y1 - y0) / units
	}
	meridian, parallel := g.shape.radii(latitude)
	eastX, eastY = onMap(100*step, 0, parallel)
	northX, northY = onMap(0, step, meridian)
	return eastX, eastY, northX, northY
}

// Around is the inverse of Scale for long steps from a point of a computed map: its function takes metres over
// the ground, in the direction of the map's x and square to that, to a step on the map. That holds up to reach metres,
// beyond which a map of the world comes to a pole.
func (g *Ground) Around(x, y float64) (step func(along, across float64) (dx, dy float64), reach float64) {
	longitude, latitude := g.nearestOnMap(x, y, nextToPole)
	_, eastY, _, northY := g.steps(longitude, latitude)
	sinTurn, cosTurn := -eastY/math.Hypot(eastY, northY), northY/math.Hypot(eastY, northY)
	meridian, parallel := g.shape.radii(latitude)
	sinLat, cosLat := math.Sincos(latitude)
	x0, y0 := g.frame.forward(longitude, latitude)
	reach = g.Radius() * math.Pi / 2
	if g.frame.outline != centred {
		reach = meridian * (math.Pi/2 - math.Abs(latitude))
	}
	return func(along, across float64) (dx, dy float64) {
		// These are angles on a sphere that curves as the ellipsoid does at the point.
		east, north := (along*cosTurn-across*sinTurn)*cosLat/parallel, (along*sinTurn+across*cosTurn)/meridian
		angle := max(math.Hypot(east, north), 1e-300)
		sin, cos := math.Sincos(angle)
		east, north = east*sin/angle, north*sin/angle
		outwards, up := cos*cosLat-north*sinLat, cos*sinLat+north*cosLat
		x, y := g.frame.forward(longitude+math.Atan2(east, outwards), math.Atan2(up, math.Hypot(east, outwards)))
		return (x - x0) / g.frame.metres, (y - y0) / g.frame.metres
	}, reach
}

// Position returns where a point of a computed map lies in space, in metres from the centre of the earth.
func (g *Ground) Position(x, y float64) [3]float64 {
	return g.shape.position(g.nearestOnMap(x, y, math.Pi/2))
}

// Radius is the mean radius of the earth, or of whatever body the map shows.
func (g *Ground) Radius() float64 { return g.shape.major * (1 - g.shape.flattening/3) }
