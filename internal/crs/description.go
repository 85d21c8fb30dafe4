package crs

import (
	"cmp"
	"math"
	"strings"
	"sync/atomic"
	"unicode"
)

// The methods that are computed here, by their names in PROJ.
const (
	lonLat             = "longlat"
	transverseMercator = "tmerc"
	mercator           = "merc"
	webMercator        = "webmerc"
	equidistant        = "eqc"
	equalArea          = "cea"
	miller             = "mill"
	gall               = "gall"
)

// A datum is all that is told apart among datums.
type datum uint8

const (
	unknownDatum datum = iota
	// wgs84 includes ETRS89 and NAD83, which lie within two metres of it.
	wgs84
	otherDatum
)

// A description is what a definition says, however it is spelled. What is unknown is zero.
type description struct {
	code   int
	method string // as PROJ names it
	// parameters are by PROJ's names, in degrees and metres.
	parameters map[string]float64
	ellipsoid
	datum  datum
	metres float64 // in the unit of a projection
}

type memo struct {
	definition string
	description
}

// lastDescribed saves parsing a raster's definition again for each of its rows.
var lastDescribed atomic.Pointer[memo]

func describe(definition string) description {
	if last := lastDescribed.Load(); last != nil && last.definition == definition {
		return last.description
	}
	var d description
	text := strings.TrimSpace(definition)
	switch _, code := parseCode(text); {
	case code != 0:
		d = describeCode(code)
	case strings.HasSuffix(text, "]"):
		d = describeWKT(parseWKT(text).horizontal())
	default:
		d = describePROJ(text)
	}
	lastDescribed.Store(&memo{definition, d})
	return d
}

func describeCode(code int) description {
	unit := labelOf(unitsOfCodes, code)
	if unit == Degree {
		g, _ := findGeodetic(code, 0)
		shape := flattened(g.major, g.inverseFlattening)
		return description{code: code, method: lonLat, ellipsoid: shape, datum: datumNamed(g.datum)}
	}
	d := describePROJ(labelOf(projectionsOfCodes, code))
	d.code, d.metres = code, cmp.Or(d.metres, MetresPer(unit))
	return d
}

func describePROJ(text string) description {
	terms := map[string]string{}
	for term := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(strings.TrimPrefix(term, "+"), "=")
		terms[key] = cmp.Or(value, "yes")
	}
	d := description{method: terms["proj"], parameters: map[string]float64{}}
	if d.method == "" {
		return d
	}
	terms["k_0"] = cmp.Or(terms["k_0"], terms["k"])
	for _, name := range []string{"lat_0", "lat_1", "lat_2", "lat_ts", "lon_0", "k_0", "x_0", "y_0"} {
		if terms[name] != "" {
			d.parameters[name] = number(terms[name])
		}
	}
	d.ellipsoid, d.datum = earthInPROJ(terms)
	units := map[string]float64{"": 1, "m": 1, "km": 1000, "ft": MetresPer(Foot), "us-ft": MetresPer(SurveyFoot)}
	d.metres = cmp.Or(number(terms["to_meter"]), units[terms["units"]])
	switch {
	case d.method == "utm":
		d.method, d.parameters = transverseMercator, utmParameters(whole(terms["zone"]), terms["south"] != "")
	case d.method == "latlong" || d.method == lonLat:
		d.method, d.metres = lonLat, 0
	case d.method == mercator && d.ellipsoid == (ellipsoid{major: earthRadius}):
		d.method, d.datum = webMercator, wgs84
	}
	return d
}

func utmParameters(zone int, south bool) map[string]float64 {
	parameters := map[string]float64{"lon_0": float64(6*zone - 183), "k_0": 0.9996, "x_0": 500e3}
	if south {
		parameters["y_0"] = 10000e3
	}
	return parameters
}

func earthInPROJ(terms map[string]string) (ellipsoid, datum) {
	shape := flattened(number(cmp.Or(terms["a"], terms["R"])), number(terms["rf"]))
	if minor := number(terms["b"]); minor != 0 && shape.major != 0 {
		shape.flattening = 1 - minor/shape.major
	}
	kind := datumNamed(terms["datum"])
	if kind == wgs84 || terms["ellps"] == "WGS84" || terms["ellps"] == "GRS80" {
		shape = earth()
	}
	shifted := strings.Trim(terms["towgs84"]+terms["pm"], "0.,") != ""
	switch {
	case shifted:
		kind = otherDatum
	case kind != unknownDatum:
	case shape.resembles(earth()):
		kind = wgs84 // as PROJ takes it
	case shape.major != 0 || terms["ellps"] != "":
		kind = otherDatum
	}
	return shape, kind
}

// datumNamed knows the spellings of EPSG, ESRI and PROJ.
func datumNamed(name string) datum {
	name = squeeze(name)
	for _, part := range []string{
		"wgs84", "wgs1984", "worldgeodeticsystem1984", "etrs", "europeanterrestrial",
		"nad83", "nad1983", "northamerican1983", "northamericandatum1983",
	} {
		if strings.Contains(name, part) {
			return wgs84
		}
	}
	if name == "" || strings.Contains(name, "unknown") {
		return unknownDatum
	}
	return otherDatum
}

// squeeze keeps the letters, in lower case, and the digits.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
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

func (d description) isUTM() bool {
	return d.method == transverseMercator && d.scale() == 0.9996 && d.parameters["x_0"] == 500e3 &&
		d.parameters["lat_0"] == 0 && math.Mod(d.parameters["lon_0"]+183, 6) == 0 && d.metres == 1 &&
		(d.parameters["y_0"] == 0 || d.parameters["y_0"] == 10000e3)
}

// Differ reports whether two definitions are known to give one place different coordinates.
func Differ(a, b string) bool {
	differ, _ := compare(describe(a), describe(b))
	return differ
}

// compare reports whether two systems are known to differ, or known to agree. It may be neither.
func compare(a, b description) (differ, agree bool) {
	bothCoded := a.code != 0 && b.code != 0
	switch {
	case bothCoded && a.code == b.code:
		return false, true
	case a.unit() != "" && b.unit() != "" && a.unit() != b.unit():
		return true, false
	case a.method == "" || b.method == "":
		// The table lists every UTM zone.
		return a.unit() != "" && b.unit() != "" && (bothCoded || a.isUTM() || b.isUTM()), false
	case a.method != b.method || !sameParameters(a, b):
		return true, false
	case a.datum == wgs84 && b.datum == wgs84:
		return false, a.isComputed() && a.metres == b.metres
	}
	datumsDiffer := a.datum != b.datum && a.datum != unknownDatum && b.datum != unknownDatum
	shapesDiffer := a.major != 0 && b.major != 0 && !a.resembles(b.ellipsoid)
	return bothCoded || datumsDiffer || shapesDiffer, false
}

func sameParameters(a, b description) bool {
	normal := func(d description) []float64 {
		p := d.parameters
		low, high := min(p["lat_1"], p["lat_2"]), max(p["lat_1"], p["lat_2"])
		if _, hasSecond := p["lat_2"]; !hasSecond {
			low = cmp.Or(p["lat_1"], p["lat_0"])
			high = low
		}
		// A false origin may be off by a centimetre, from its conversion to feet.
		return []float64{
			p["lat_0"], low, high, math.Abs(p["lat_ts"]), p["lon_0"], d.scale(), p["x_0"] / 1e4, p["y_0"] / 1e4,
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
