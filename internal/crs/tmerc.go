package crs

import (
	"math"
	"math/cmplx"
)

// A kruger is a transverse Mercator projection, right to a millimetre within 3,000 km of its central meridian.
type kruger struct {
	ellipsoid
	radius, originY float64
	there, back     [4]float64 // coefficients of the series between the sphere's projection and the ellipsoid's
}

func newKruger(d description, shape ellipsoid) projection {
	n := shape.flattening / (2 - shape.flattening)
	n2, n3, n4 := n*n, n*n*n, n*n*n*n
	k := &kruger{
		ellipsoid: shape,
		radius:    d.scale() * shape.major / (1 + n) * (1 + n2/4 + n4/64),
		there: [4]float64{n/2 - 2*n2/3 + 5*n3/16 + 41*n4/180, 13*n2/48 - 3*n3/5 + 557*n4/1440,
			61*n3/240 - 103*n4/140, 49561 * n4 / 161280},
		back: [4]float64{n/2 - 2*n2/3 + 37*n3/96 - n4/360, n2/48 + n3/15 - 437*n4/1440,
			17*n3/480 - 37*n4/840, 4397 * n4 / 161280},
	}
	_, k.originY = k.forward(0, d.radians("lat_0"))
	return k
}

// sineSeries adds up coefficients[j] * sin((2j+2) z), by Clenshaw's recurrence.
func sineSeries(coefficients [4]float64, z complex128) complex128 {
	var sum, last complex128
	twiceCos := 2 * cmplx.Cos(2*z)
	for j := len(coefficients) - 1; j >= 0; j-- {
		sum, last = complex(coefficients[j], 0)+twiceCos*sum-last, sum
	}
	return sum * cmplx.Sin(2*z)
}

// maxEasting, in radii, is about where the series starts to diverge.
const maxEasting = 2.5

func (k *kruger) forward(longitude, latitude float64) (x, y float64) {
	tan := math.Sinh(k.isometric(latitude)) // of the conformal latitude
	sin, cos := math.Sincos(longitude)
	z := complex(math.Atan2(tan, cos), math.Asinh(sin/math.Hypot(tan, cos)))
	if math.Abs(imag(z)) > maxEasting {
		return math.NaN(), math.NaN()
	}
	z += sineSeries(k.there, z)
	return k.radius * imag(z), k.radius*real(z) - k.originY
}

func (k *kruger) inverse(x, y float64) (longitude, latitude float64) {
	z := complex((y+k.originY)/k.radius, x/k.radius)
	if math.Abs(imag(z)) > maxEasting {
		return math.NaN(), math.NaN()
	}
	z -= sineSeries(k.back, z)
	sin, cos := math.Sincos(real(z))
	sinh := math.Sinh(imag(z))
	return math.Atan2(sinh, cos), k.fromIsometric(math.Asinh(sin / math.Hypot(sinh, cos)))
}
