package crs

// The formulas are those of Snyder, "Map Projections: A Working Manual" (1987), and for the transverse Mercator
// Krüger's series, as in Karney, "Transverse Mercator with an accuracy of a few nanometers" (2011).
// Angles are in radians, and longitudes count from the central meridian.

import (
	"cmp"
	"math"
	"math/cmplx"
)

// earthRadius is the semi-major axis of WGS 84.
const earthRadius = 6378137

type ellipsoid struct{ major, flattening float64 }

func earth() ellipsoid { return flattened(earthRadius, 298.257223563) }

// flattened takes an inverse flattening of 0 for a sphere.
func flattened(major, inverseFlattening float64) ellipsoid {
	if inverseFlattening == 0 {
		return ellipsoid{major: major}
	}
	return ellipsoid{major, 1 / inverseFlattening}
}

// resembles is true of WGS 84 and GRS 80.
func (e ellipsoid) resembles(other ellipsoid) bool {
	return math.Abs(e.major-other.major) < 0.01 && math.Abs(e.flattening-other.flattening) < 1e-9
}

func (e ellipsoid) eccentricity() float64 { return math.Sqrt(e.flattening * (2 - e.flattening)) }

// radii returns the metres in a radian of latitude and in one of longitude.
func (e ellipsoid) radii(latitude float64) (meridian, parallel float64) {
	ecc := e.eccentricity()
	sin, cos := math.Sincos(latitude)
	w := math.Sqrt(1 - ecc*ecc*sin*sin)
	return e.major * (1 - ecc*ecc) / (w * w * w), e.major * cos / w
}

// isometric returns the northing of a Mercator map of radius 1.
func (e ellipsoid) isometric(latitude float64) float64 {
	ecc := e.eccentricity()
	return math.Asinh(math.Tan(latitude)) - ecc*math.Atanh(ecc*math.Sin(latitude))
}

// fixedPointSteps gain two digits each on an ellipsoid as round as a planet.
const fixedPointSteps = 8

func (e ellipsoid) fromIsometric(northing float64) (latitude float64) {
	ecc, onSphere := e.eccentricity(), northing
	for range fixedPointSteps {
		onSphere = northing + ecc*math.Atanh(ecc*math.Tanh(onSphere))
	}
	return math.Atan(math.Sinh(onSphere))
}

// zoneArea returns the area between the equator and a latitude of that sine, per radian and for a radius of 1.
func (e ellipsoid) zoneArea(sin float64) float64 {
	ecc := e.eccentricity()
	if ecc == 0 {
		return sin
	}
	return (1 - ecc*ecc) / 2 * (sin/(1-ecc*ecc*sin*sin) + math.Atanh(ecc*sin)/ecc)
}

func (e ellipsoid) fromZoneArea(area float64) (latitude float64) {
	sin := area
	for range fixedPointSteps {
		sin += area - e.zoneArea(sin)
	}
	return math.Asin(max(-1, min(sin, 1)))
}

// A projection maps between the ellipsoid and metres from its origin.
type projection interface {
	forward(longitude, latitude float64) (x, y float64)
	inverse(x, y float64) (longitude, latitude float64)
}

// A cylinder is a projection whose x depends only on the longitude, and whose y only on the latitude:
//
//	x = radius * longitude,  y = height * northing(latitude)
type cylinder struct {
	radius, height     float64
	northing, latitude func(float64) float64
}

func (c cylinder) forward(longitude, latitude float64) (x, y float64) {
	return c.radius * longitude, c.height * c.northing(latitude)
}

func (c cylinder) inverse(x, y float64) (longitude, latitude float64) {
	return x / c.radius, c.latitude(y / c.height)
}

func (d description) isCylindrical() bool {
	switch d.method {
	case lonLat, mercator, webMercator, equidistant, equalArea, miller, gall:
		return true
	}
	return false
}

func (d description) isComputed() bool { return d.isCylindrical() || d.method == transverseMercator }

// cylinder treats degrees as a projection too.
func (d description) cylinder() cylinder {
	shape := cmp.Or(d.ellipsoid, earth())
	if d.method == webMercator || d.method == equidistant {
		shape.flattening = 0
	}
	// The radius is that of the parallel where the scale is true.
	_, radius := shape.radii(d.parameters["lat_ts"] * radiansPerDegree)
	if d.parameters["lat_ts"] == 0 {
		radius *= d.scale()
	}
	major, origin, sphere := shape.major, d.parameters["lat_0"]*radiansPerDegree, ellipsoid{major: 1}
	switch d.method {
	case mercator, webMercator:
		return cylinder{radius, radius, shape.isometric, shape.fromIsometric}
	case equalArea:
		northing := func(latitude float64) float64 { return shape.zoneArea(math.Sin(latitude)) }
		return cylinder{radius, major * major / radius, northing, shape.fromZoneArea}
	case miller:
		return cylinder{major, major / 0.8,
			func(latitude float64) float64 { return sphere.isometric(0.8 * latitude) },
			func(northing float64) float64 { return sphere.fromIsometric(northing) / 0.8 }}
	case gall:
		return cylinder{major / math.Sqrt2, major * (1 + 1/math.Sqrt2),
			func(latitude float64) float64 { return math.Tan(latitude / 2) },
			func(northing float64) float64 { return 2 * math.Atan(northing) }}
	case lonLat:
		radius, major = 1/radiansPerDegree, 1/radiansPerDegree
	}
	return cylinder{radius, major,
		func(latitude float64) float64 { return latitude - origin },
		func(northing float64) float64 { return northing + origin }}
}

// A kruger is a transverse Mercator projection, right to a millimetre within 3,000 km of its central meridian.
type kruger struct {
	ellipsoid
	radius, originY float64
	there, back     [4]float64 // coefficients of the series between the sphere's projection and the ellipsoid's
}

func (d description) kruger() *kruger {
	shape := cmp.Or(d.ellipsoid, earth())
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
	_, k.originY = k.forward(0, d.parameters["lat_0"]*radiansPerDegree)
	return k
}

func sineSeries(coefficients [4]float64, z complex128) (sum complex128) {
	for j, c := range coefficients {
		sum += complex(c, 0) * cmplx.Sin(complex(float64(2*j+2), 0)*z)
	}
	return sum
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
	if math.Abs(imag(z)) > maxEasting || math.Abs(real(z)) > math.Pi {
		return math.NaN(), math.NaN()
	}
	z -= sineSeries(k.back, z)
	sin, cos := math.Sincos(real(z))
	sinh := math.Sinh(imag(z))
	return math.Atan2(sinh, cos), k.fromIsometric(math.Asinh(sin / math.Hypot(sinh, cos)))
}
