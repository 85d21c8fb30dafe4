package crs

import "math"

// A mollweide projection shows a sphere of that radius as an ellipse, and keeps areas.
// On an ellipsoid, PROJ and ESRI take the semi-major axis for the radius.
type mollweide float64

func newMollweide(_ description, shape ellipsoid) projection { return mollweide(shape.major) }

func (m mollweide) forward(longitude, latitude float64) (x, y float64) {
	// A parallel cuts off the same share of the ellipse as of the sphere. On a circle that segment spans an
	// angle with angle - sin(angle) = area, and Newton's method starts from the first term of that series.
	half := math.Sin(math.Pi/4 - math.Abs(latitude)/2)
	area := 2 * math.Pi * half * half
	angle := math.Cbrt(6 * area)
	for i := 0; i < 4 && angle > 1e-4; i++ {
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
