package crs

// This file has the maps of the world that keep areas, and have a rim.

import "math"

// A sinusoidal projection keeps the lengths of all parallels and of the central meridian.
type sinusoidal struct {
	ellipsoid
	// meridian is a transverse Mercator projection, which measures its central meridian truly.
	meridian projection
}

func newSinusoidal(_ description, shape ellipsoid) projection {
	return sinusoidal{shape, newKruger(description{}, shape)}
}

func (s sinusoidal) forward(longitude, latitude float64) (x, y float64) {
	_, parallel := s.radii(latitude)
	y = s.major * latitude
	if s.flattening != 0 {
		_, y = s.meridian.forward(0, latitude)
	}
	return parallel * longitude, y
}

func (s sinusoidal) inverse(x, y float64) (longitude, latitude float64) {
	latitude = y / s.major
	if s.flattening != 0 {
		longitude, latitude = s.meridian.inverse(0, y)
	}
	if longitude != 0 { // beyond a pole
		latitude = math.Copysign(math.Pi, y) - latitude
	}
	_, parallel := s.radii(latitude)
	return x / parallel, latitude
}

// A mollweide projection shows a sphere of that radius as an ellipse, and keeps areas.
// On an ellipsoid, PROJ and ESRI take the semi-major axis for the radius.
type mollweide float64

func newMollweide(_ description, shape ellipsoid) projection { return mollweide(shape.major) }

func (m mollweide) forward(longitude, latitude float64) (x, y float64) {
	// A parallel cuts off the same share of the ellipse as of the sphere. On a circle that segment spans an
	// angle with angle - sin(angle) = area, and Newton's method starts from the series of its inverse.
	half := math.Sin(math.Pi/4 - math.Abs(latitude)/2)
	area := 2 * math.Pi * half * half
	angle := math.Cbrt(6 * area)
	square := angle * angle
	angle *= 1 + square*(1.0/60+square*(1.0/1400+square*(1.0/25200+square*43/17248000)))
	for i := 0; i < 2 && angle > 1e-4; i++ {
		sin, cos := math.Sincos(angle)
		angle -= (angle - sin - area) / (1 - cos)
	}
	sin, cos := math.Sincos(angle / 2)
	height := float64(m) * math.Sqrt2
	return 2 * height * longitude / math.Pi * sin, math.Copysign(height*cos, latitude)
}

func (m mollweide) inverse(x, y float64) (longitude, latitude float64) {
	height := float64(m) * math.Sqrt2
	sin := y / height
	if math.Abs(sin) > slack {
		return 0, math.Copysign(math.Pi, y)
	}
	sin = max(-1, min(sin, 1))
	cos := cosine(sin)
	share := 2 * (math.Asin(sin) + sin*cos) / math.Pi
	return x * math.Pi / (2 * height * max(cos, 1e-9)), math.Asin(max(-1, min(share, 1)))
}

// An equalEarth projection keeps areas. Its northing is a polynomial in an angle that grows with the latitude.
type equalEarth struct {
	ellipsoid
	radius float64
}

// equalEarthSine is the sine of the angle at a pole.
const equalEarthSine = 0.8660254037844386

func newEqualEarth(_ description, shape ellipsoid) projection {
	return equalEarth{shape, shape.authalicRadius()}
}

// at returns the northing, its derivative, and the easting per radian of longitude.
func (e equalEarth) at(angle float64) (y, slope, width float64) {
	const a1, a3, a7, a9 = 1.340264, -0.081106, 0.000893, 0.003796
	square := angle * angle
	sixth := square * square * square
	slope = a1 + 3*a3*square + sixth*(7*a7+9*a9*square)
	y = angle * (a1 + a3*square + sixth*(a7+a9*square))
	return e.radius * y, e.radius * slope, e.radius * math.Cos(angle) / (equalEarthSine * slope)
}

func (e equalEarth) forward(longitude, latitude float64) (x, y float64) {
	y, _, width := e.at(math.Asin(equalEarthSine * e.authalic(latitude)))
	return width * longitude, y
}

func (e equalEarth) inverse(x, y float64) (longitude, latitude float64) {
	if pole, _, _ := e.at(math.Pi / 3); math.Abs(y) > pole*slack {
		return 0, math.Copysign(math.Pi, y)
	}
	var angle, width float64
	for range 6 { // Newton's method
		var northing, slope float64
		northing, slope, width = e.at(angle)
		angle += (y - northing) / slope
	}
	return x / width, e.fromAuthalic(max(-1, min(math.Sin(angle)/equalEarthSine, 1)))
}
