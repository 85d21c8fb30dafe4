package crs

import "math"

// An azimuthal is Lambert's azimuthal projection, which keeps areas. It maps the ellipsoid to the sphere with
// the same area, projects that, and stretches the map so that its scale is true in all directions at the origin.
type azimuthal struct {
	ellipsoid
	radius, stretch float64
	sin, cos        float64 // of the origin's latitude on the sphere
}

func newAzimuthal(d description, shape ellipsoid) projection {
	origin := d.radians("lat_0")
	a := &azimuthal{ellipsoid: shape, radius: shape.authalicRadius(), stretch: 1, sin: math.Copysign(1, origin)}
	if math.Abs(d.parameters["lat_0"]) != 90 {
		_, parallel := shape.radii(origin)
		a.sin = shape.authalic(origin)
		a.cos = cosine(a.sin)
		a.stretch = parallel / (a.radius * a.cos)
	}
	return a
}

func cosine(sin float64) float64 { return math.Sqrt(max((1-sin)*(1+sin), 0)) }

func (a *azimuthal) forward(longitude, latitude float64) (x, y float64) {
	sinLon, cosLon := math.Sincos(longitude)
	sin := a.authalic(latitude)
	cos := cosine(sin)
	// A point lies as far from the origin as its chord is long. Only its bearing is taken from east and north.
	east, north := cos*sinLon, a.cos*sin-a.sin*cos*cosLon
	chord := math.Hypot(math.Hypot(cos*cosLon-a.cos, east), sin-a.sin)
	if a.cos == 0 { // the opposite pole is a circle
		east, north = sinLon, -a.sin*cosLon
	}
	if chord == 0 {
		return 0, 0
	}
	scale := a.radius * chord / math.Hypot(east, north)
	return scale * east * a.stretch, scale * north / a.stretch
}

func (a *azimuthal) inverse(x, y float64) (longitude, latitude float64) {
	x, y = x/a.stretch/a.radius, y*a.stretch/a.radius
	squared := x*x + y*y
	up, shrink := 1-squared/2, math.Sqrt(1-squared/4)
	east, north := x*shrink, y*shrink
	return math.Atan2(east, up*a.cos-north*a.sin), a.fromAuthalic(up*a.sin + north*a.cos)
}
