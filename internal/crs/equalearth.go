package crs

import "math"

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
