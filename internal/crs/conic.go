package crs

import "math"

// A cone is a projection whose parallels are arcs round an apex, and whose meridians are rays from it.
type cone struct {
	// n is the angle on the map per angle of longitude. It is negative if the apex lies to the south.
	n float64
	// radius returns the distance of a parallel from the apex, and latitude is its inverse.
	radius, latitude func(float64) float64
	originRadius     float64
}

func (c cone) forward(longitude, latitude float64) (x, y float64) {
	sin, cos := math.Sincos(c.n * longitude)
	radius, sign := c.radius(latitude), math.Copysign(1, c.n)
	return sign * radius * sin, sign * (c.originRadius - radius*cos)
}

func (c cone) inverse(x, y float64) (longitude, latitude float64) {
	sign := math.Copysign(1, c.n)
	x, y = sign*x, c.originRadius-sign*y
	return math.Atan2(x, y) / c.n, c.latitude(math.Hypot(x, y))
}

// standardParallels returns a cone's two latitudes where the scale is true, and the radii of those parallels.
func standardParallels(d description, shape ellipsoid) (latitudes, radii [2]float64) {
	latitudes[0], latitudes[1] = d.parallels()
	for i := range latitudes {
		latitudes[i] *= radiansPerDegree
		_, radii[i] = shape.radii(latitudes[i])
	}
	return latitudes, radii
}

// newConformalCone is Lambert's conformal conic projection.
func newConformalCone(d description, shape ellipsoid) projection {
	latitudes, radii := standardParallels(d, shape)
	first, n := shape.isometric(latitudes[0]), math.Sin(latitudes[0])
	if math.Abs(latitudes[0]-latitudes[1]) > 1e-10 {
		n = math.Log(radii[0]/radii[1]) / (shape.isometric(latitudes[1]) - first)
	}
	c := conformalCone(shape, n, d.scale()*radii[0]/math.Abs(n)*math.Exp(n*first))
	if math.Abs(d.parameters["lat_0"]) != 90 {
		c.originRadius = c.radius(d.radians("lat_0"))
	}
	return c
}

// newPolarStereographic is the conformal cone that lies flat on a pole.
func newPolarStereographic(d description, shape ellipsoid) projection {
	n, ecc := math.Copysign(1, d.parameters["lat_0"]), shape.eccentricity()
	if _, isGiven := d.parameters["lat_ts"]; isGiven {
		trueAt := math.Abs(d.radians("lat_ts"))
		_, parallel := shape.radii(trueAt)
		return conformalCone(shape, n, parallel*math.Exp(shape.isometric(trueAt)))
	}
	return conformalCone(shape, n, 2*d.scale()*shape.major/math.Sqrt(math.Pow(1+ecc, 1+ecc)*math.Pow(1-ecc, 1-ecc)))
}

// conformalCone takes the distance of the equator from the apex.
func conformalCone(shape ellipsoid, n, equator float64) cone {
	return cone{
		n:        n,
		radius:   func(latitude float64) float64 { return equator * math.Exp(-n*shape.isometric(latitude)) },
		latitude: func(radius float64) float64 { return shape.fromIsometric(-math.Log(radius/equator) / n) },
	}
}

// newAlbers is the conic projection that keeps areas.
func newAlbers(d description, shape ellipsoid) projection {
	latitudes, radii := standardParallels(d, shape)
	// Twice the area between the equator and a parallel, per radian, is total times its authalic sine.
	total := 2 * shape.major * shape.major * shape.zoneArea(1)
	first, n := total*shape.authalic(latitudes[0]), math.Sin(latitudes[0])
	if math.Abs(latitudes[0]-latitudes[1]) > 1e-10 {
		n = (radii[0]*radii[0] - radii[1]*radii[1]) / (total*shape.authalic(latitudes[1]) - first)
	}
	equator := radii[0]*radii[0] + n*first
	c := cone{
		n: n,
		radius: func(latitude float64) float64 {
			return math.Sqrt(max(equator-n*total*shape.authalic(latitude), 0)) / math.Abs(n)
		},
		latitude: func(radius float64) float64 { return shape.fromAuthalic((equator - radius*radius*n*n) / n / total) },
	}
	c.originRadius = c.radius(d.radians("lat_0"))
	return c
}
