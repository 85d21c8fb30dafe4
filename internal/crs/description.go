package crs

import (
	"cmp"
	"math"
	"strings"
	"unicode"
)

// A datum is the code of one that is in the table, or one of these.
type datum int

const (
	unknownDatum datum = 0
	// wgs84 includes every datum that lies within two metres of it, such as ETRS89 and NAD83. It also includes
	// the spheres of the earth's size, whose latitudes PROJ takes for those of WGS 84.
	wgs84 datum = 6326
	// otherDatum is any that is neither near WGS 84 nor in the table.
	otherDatum datum = -1
)

// A description is what a definition says, however it is spelled. What is unknown is zero.
type description struct {
	code   int
	method string // as PROJ names it
	// parameters are by PROJ's names, in degrees and metres.
	parameters map[string]float64
	ellipsoid
	// onSphere says that the method is applied to the sphere with the ellipsoid's area.
	onSphere bool
	// isRegional says that a method that is not computed is that of a national or regional grid.
	isRegional bool
	datum      datum
	metres     float64 // in the unit of a projection
}

func describe(definition string) description {
	text := strings.TrimSpace(definition)
	switch _, code := parseCode(text); {
	case code != 0:
		return describeCode(code)
	case strings.HasSuffix(text, "]"):
		return describeWKT(parseWKT(text))
	}
	return describePROJ(text)
}

func describeCode(code int) description {
	code = horizontalCode(code)
	if g, ok := findGeodetic(code, 0); ok {
		return description{code: code, method: lonLat, ellipsoid: g.ellipsoid(), datum: g.datum()}
	}
	projection, g := findProjection(code)
	d := describePROJ(projection)
	d.code, d.ellipsoid, d.datum = code, g.ellipsoid(), g.datum()
	d.normalize()
	d.isRegional = strings.HasSuffix(projection, "regional")
	return d
}

// datumOf identifies a datum by its name, its ellipsoid and its shift to WGS 84 in metres, each of which may be
// missing.
func datumOf(name string, shape ellipsoid, shift []float64) datum {
	const mostShift = 2.5 // between the centres; NAD83's is 2.2, and less on the ground
	shift = append(shift[:len(shift):len(shift)], 0, 0, 0)
	hasShift, isShifted := len(shift) > 3, math.Hypot(math.Hypot(shift[0], shift[1]), shift[2]) > mostShift
	g, isListed := geodeticNamed(name)
	switch {
	case isListed && !(g.isNearWGS84 && isShifted):
		return g.datum()
	case isShifted:
		return otherDatum
	case shape.resembles(earth()) && (isNameless(name) || hasShift), shape.standsInForEarth() && !hasShift:
		return wgs84
	case isNameless(name) && shape.major == 0:
		return unknownDatum
	}
	return otherDatum
}

// isNameless reports whether the name of a datum says only that it has none.
func isNameless(name string) bool {
	name = squeeze(name)
	return name == "" || strings.Contains(name, "unknown") || strings.Contains(name, "unnamed") ||
		strings.Contains(name, "notspecified")
}

// normalize gives one form to parameters that have several.
func (d *description) normalize() {
	if d.isPolarStereographic() && math.Abs(d.parameters["lat_ts"]) == 90 {
		delete(d.parameters, "lat_ts")
	}
	d.onSphere = d.onSphere && (d.flattening != 0 || d.major == 0)
}

// squeeze keeps the letters, in lower case, the digits, and the plus that tells CH1903+ from CH1903.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '+' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (d description) unit() string {
	if d.method == lonLat {
		return Degree
	}
	return unitOfSize(d.metres)
}

func (d description) scale() float64 { return cmp.Or(d.parameters["k_0"], 1) }

// radians returns an angle among the parameters.
func (d description) radians(name string) float64 { return d.parameters[name] * radiansPerDegree }

func (d description) isUTM() bool {
	return d.method == transverseMercator && d.scale() == 0.9996 && d.parameters["x_0"] == 500e3 &&
		d.parameters["lat_0"] == 0 && math.Mod(d.parameters["lon_0"]+183, 6) == 0 && d.metres == 1 &&
		(d.parameters["y_0"] == 0 || d.parameters["y_0"] == 10000e3)
}

// agrees reports whether two systems are known to give every place the same coordinates.
func (d description) agrees(other description) bool {
	bothCoded := d.code != 0 && other.code != 0
	switch {
	case bothCoded && d.code == other.code:
		return true
	case d.unit() != "" && other.unit() != "" && d.unit() != other.unit(), d.method == "", other.method == "":
		return false
	case d.family() != other.family() || d.onSphere != other.onSphere || !sameParameters(d, other):
		return false
	}
	// A method that is not computed has more parameters, but no two grids differ in those alone.
	sameMethod := d.isComputed() || !bothCoded && d.method != otherMethod
	sameShape := d.method == lonLat || d.method == webMercator || d.major == 0 || other.major == 0 ||
		d.resembles(other.ellipsoid)
	return d.datum == other.datum && d.datum > 0 && sameMethod && sameShape && math.Abs(d.metres-other.metres) < 1e-9
}

// family is the method, but for one that WKT has no name of its own for.
func (d description) family() string {
	if d.method == "somerc" {
		return "omerc"
	}
	return d.method
}

func sameParameters(a, b description) bool {
	normal := func(d description) []float64 {
		p := d.parameters
		first, second := d.parallels()
		// A false origin may be off by a centimetre, from its conversion to feet.
		return []float64{
			p["lat_0"], min(first, second), max(first, second), math.Abs(p["lat_ts"]), p["lon_0"], d.scale(),
			p["x_0"] / 1e4, p["y_0"] / 1e4,
		}
	}
	others := normal(b)
	for i, value := range normal(a) {
		if math.Abs(value-others[i]) > 1e-6 {
			return false
		}
	}
	return true
}

// parallels returns a cone's standard parallels in degrees. A conformal cone may have only one, or only its origin.
func (d description) parallels() (first, second float64) {
	first, hasFirst := d.parameters["lat_1"]
	second, hasSecond := d.parameters["lat_2"]
	if d.method != conformalConic || hasSecond {
		return first, second
	}
	if !hasFirst {
		first = d.parameters["lat_0"]
	}
	return first, first
}
