package crs

import "math"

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

// newCylinder treats degrees as a projection too.
func newCylinder(d description, shape ellipsoid) projection {
	if d.method == webMercator || d.method == equidistant {
		shape.flattening = 0
	}
	// The radius is that of the parallel where the scale is true.
	_, radius := shape.radii(d.radians("lat_ts"))
	if d.parameters["lat_ts"] == 0 {
		radius *= d.scale()
	}
	major, origin, sphere := shape.major, d.radians("lat_0"), ellipsoid{major: 1}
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
