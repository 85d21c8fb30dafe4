package crs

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
