package crs

import "math"

const radiansPerDegree = math.Pi / 180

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
	sin, squared := area/e.zoneArea(1), e.flattening*(2-e.flattening)
	for range 3 { // Newton's method
		w := 1 - squared*sin*sin
		sin = max(-1, min(sin+(area-e.zoneArea(sin))*w*w/(1-squared), 1))
	}
	return math.Asin(sin)
}

// standsInForEarth is true of a sphere of about the earth's size.
func (e ellipsoid) standsInForEarth() bool {
	return e.flattening == 0 && math.Abs(e.major/earthRadius-1) < 0.004
}

// authalic returns the sine of the latitude on a sphere that has the same share of its area below it.
func (e ellipsoid) authalic(latitude float64) float64 {
	return e.zoneArea(math.Sin(latitude)) / e.zoneArea(1)
}

// fromAuthalic returns NaN beyond a pole.
func (e ellipsoid) fromAuthalic(sin float64) (latitude float64) {
	if math.Abs(sin) > slack {
		return math.NaN()
	}
	return e.fromZoneArea(sin * e.zoneArea(1))
}

// authalicRadius is that of the sphere with the same area.
func (e ellipsoid) authalicRadius() float64 { return e.major * math.Sqrt(e.zoneArea(1)) }

// position returns a point's place in space, in metres from the centre.
func (e ellipsoid) position(longitude, latitude float64) [3]float64 {
	squared := e.flattening * (2 - e.flattening)
	sinLon, cosLon := math.Sincos(longitude)
	sin, cos := math.Sincos(latitude)
	normal := e.major / math.Sqrt(1-squared*sin*sin)
	return [3]float64{normal * cos * cosLon, normal * cos * sinLon, normal * (1 - squared) * sin}
}
