package crs

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Keys are the GeoKeys of a GeoTIFF, by number, as OGC 19-008r4 defines them.
type Keys map[uint16]Key

// A Key holds one of its three kinds of value.
type Key struct {
	Shorts  []uint16
	Doubles []float64
	Text    string
}

func short(value int) Key { return Key{Shorts: []uint16{uint16(value)}} }

const (
	keyModel              = 1024
	keyCitation           = 1026
	keyGeographic         = 2048
	keyGeographicCitation = 2049
	keyDatum              = 2050
	keyMeridianCode       = 2051
	keyAngularUnit        = 2054
	keyEllipsoid          = 2056
	keySemiMajor          = 2057
	keySemiMinor          = 2058
	keyInverseFlattening  = 2059
	keyPrimeMeridian      = 2061
	keyToWGS84            = 2062
	keyProjected          = 3072
	keyProjectedCitation  = 3073
	keyProjection         = 3074
	keyMethod             = 3075
	keyLinearUnit         = 3076
	keyLinearUnitSize     = 3077
	keyParallel1          = 3078
	keyParallel2          = 3079

	modelProjected  = 1
	modelGeographic = 2
	userDefined     = 32767

	// wktCitation starts a citation that holds the whole system, as ArcGIS and GDAL write it.
	wktCitation = "ESRI PE String = "
)

// Short returns the value of a key that holds a code, or 0.
func (k Keys) Short(key uint16) int {
	if values := k[key].Shorts; len(values) > 0 {
		return int(values[0])
	}
	return 0
}

// code returns the value of a key if it is an EPSG code, or 0.
func (k Keys) code(key uint16) int {
	if value := k.Short(key); value < userDefined {
		return value
	}
	return 0
}

// double returns the value of the first of some keys that is present.
func (k Keys) double(keys ...uint16) (value float64, present bool) {
	for _, key := range keys {
		if values := k[key].Doubles; len(values) > 0 {
			return values[0], true
		}
	}
	return 0, false
}

// FromKeys returns the system that a GeoTIFF describes.
func FromKeys(k Keys) System {
	var s System
	_, wkt, hasWKT := strings.Cut(k[keyProjectedCitation].Text+k[keyCitation].Text, wktCitation)
	geographic := k.Short(keyModel) == modelGeographic
	switch code := k.code(keyProjected); {
	case geographic && k.code(keyGeographic) != 0:
		s = FromEPSG(k.code(keyGeographic))
	case geographic && k.hasDegrees():
		s = System{Unit: Degree, Definition: k.withDatum("+proj=longlat")}
	case geographic:
	case code != 0:
		s = FromEPSG(code)
		// The keys may set another unit than the code's own, which no code then names.
		if unit := k.linearUnit(); k.Short(keyLinearUnit) != 0 && s.Unit != "" && unit != s.Unit {
			s = System{Unit: unit}
		}
		s.Unit = cmp.Or(s.Unit, k.linearUnit())
	case hasWKT:
		s = fromWKT(wkt[:strings.LastIndex(wkt, "]")+1])
	default:
		s = System{Unit: k.linearUnit(), Definition: k.withDatum(k.projection())}
	}
	s.Keys = k
	s.Unsupported = s.Definition == "" && (geographic || k.Short(keyProjected) != 0 || k.Short(keyMethod) != 0)
	return s
}

func (k Keys) hasDegrees() bool {
	unit := k.Short(keyAngularUnit)
	return unit == 0 || unit == 9102 || unit == 9122
}

func (k Keys) linearUnit() string {
	if size, present := k.double(keyLinearUnitSize); present {
		return unitOfSize(size)
	}
	return map[int]string{9001: Metre, 9002: Foot, 9003: SurveyFoot}[k.Short(keyLinearUnit)]
}

// projection returns the PROJ string of a user-defined projection, or "" for one that is rarely met.
func (k Keys) projection() string {
	metres := MetresPer(k.linearUnit())
	if metres == 0 || !k.hasDegrees() {
		return ""
	}
	unit := " +to_meter=" + decimal(metres)
	switch code := k.code(keyProjection); {
	case 16001 <= code && code <= 16060:
		return fmt.Sprintf("+proj=utm +zone=%d%s", code-16000, unit)
	case 16101 <= code && code <= 16160:
		return fmt.Sprintf("+proj=utm +zone=%d +south%s", code-16100, unit)
	}
	// A parameter has a key for each kind of origin: natural, false, and the centre.
	parameter := func(name string, factor float64, keys ...uint16) string {
		if value, present := k.double(keys...); present {
			return " +" + name + "=" + decimal(value*factor)
		}
		return ""
	}
	latitude, scale := parameter("lat_0", 1, 3081, 3085, 3089), parameter("k_0", 1, 3092, 3093)
	origin := parameter("lon_0", 1, 3080, 3084, 3088, 3095) +
		parameter("x_0", metres, 3082, 3086, 3090) + parameter("y_0", metres, 3083, 3087, 3091)
	parallels := parameter("lat_1", 1, keyParallel1) + parameter("lat_2", 1, keyParallel2)
	trueScale := parameter("lat_ts", 1, keyParallel1)
	// Without a scale of its own, a Mercator projection is true at its latitude of origin.
	if origin, _ := k.double(3081); origin != 0 && k.Short(keyMethod) == 7 && cmp.Or(scale, " +k_0=1") == " +k_0=1" {
		trueScale = cmp.Or(trueScale, parameter("lat_ts", 1, 3081))
	}
	pole := " +lat_0=90"
	if strings.Contains(latitude, "-") {
		pole = " +lat_0=-90"
	}
	method := map[int]string{
		1:  "tmerc" + latitude + scale,
		7:  "merc" + cmp.Or(trueScale, scale),
		8:  "lcc" + latitude + parallels,
		9:  "lcc" + latitude + parameter("lat_1", 1, 3081) + scale,
		10: "laea" + latitude,
		11: "aea" + latitude + parallels,
		12: "aeqd" + latitude,
		13: "eqdc" + latitude + parallels,
		14: "stere" + latitude + scale,
		15: "stere" + pole + parameter("lat_ts", 1, 3081) + scale,
		16: "sterea" + latitude + scale,
		17: "eqc" + latitude + trueScale,
		18: "cass" + latitude,
		20: "mill +R_A",
		21: "ortho" + latitude,
		22: "poly" + latitude,
		23: "robin",
		24: "sinu",
		25: "vandg +R_A",
		28: "cea" + trueScale,
	}[k.Short(keyMethod)]
	if method == "" {
		return ""
	}
	return "+proj=" + method + origin + unit
}

// withDatum completes a PROJ string with its datum, or returns "" if either is unknown.
// PROJ strings can name only three datums, so on another that has a code the result is WKT.
func (k Keys) withDatum(projection string) string {
	if projection == "" {
		return ""
	}
	g, isCoded := findGeodetic(k.code(keyGeographic), k.code(keyDatum))
	if !isCoded && k[keyToWGS84].Doubles == nil {
		g, isCoded = k.citedGeodetic()
	}
	meridian, meridianKnown := k.primeMeridian(g)
	datum := map[int]string{4326: "WGS84", 4269: "NAD83", 4267: "NAD27"}[g.code]
	switch {
	case !meridianKnown:
		return ""
	case !isCoded && (k.code(keyGeographic) != 0 || k.code(keyDatum) != 0) && k[keyToWGS84].Doubles == nil:
		return "" // without its datum the map may lie hundreds of metres off
	case !isCoded || meridian != g.primeMeridian:
		return k.withEllipsoid(projection, meridian)
	case datum != "" && !strings.Contains(projection, "+R_A"): // with which PROJ would shift the datum
		return projection + " +datum=" + datum
	case projection == "+proj="+lonLat:
		return g.wkt()
	}
	return describePROJ(projection).wkt(g)
}

// citedGeodetic returns the system whose datum has no code, but is named in a citation, as GDAL writes it:
// "GCS Name = D48|Datum = D48|Ellipsoid = Bessel 1841|". PROJ finds the shift to WGS 84 by that name.
func (k Keys) citedGeodetic() (g geodetic, ok bool) {
	_, name, _ := strings.Cut(k[keyGeographicCitation].Text, "Datum = ")
	name, _, _ = strings.Cut(name, "|")
	g = geodetic{datumName: strings.ReplaceAll(name, `"`, "")}
	g.major, _ = k.double(keySemiMajor)
	g.inverseFlattening, _ = k.double(keyInverseFlattening)
	if minor, isGiven := k.double(keySemiMinor); isGiven && g.inverseFlattening == 0 && minor != g.major {
		g.inverseFlattening = g.major / (g.major - minor)
	}
	listed, isListed := geodeticNamed(name)
	if isListed && (g.major == 0 || g.ellipsoid().resembles(listed.ellipsoid())) {
		return listed, true
	}
	if g.major == 0 || isNameless(name) {
		return geodetic{}, false
	}
	return g, true
}

type meridian struct {
	name    string
	degrees float64 // east of Greenwich
}

// primeMeridians lists them in the order of their EPSG codes.
func primeMeridians() []meridian {
	return []meridian{
		{"Greenwich", 0}, {"Lisbon", -9.13190611111111}, {"Paris", 2.33722917}, {"Bogota", -74.0809166666667},
		{"Madrid", -3.687375}, {"Rome", 12.4523333333333}, {"Bern", 7.43958333333333}, {"Jakarta", 106.807719444444},
		{"Ferro", -17.6666666666667}, {"Brussels", 4.367975}, {"Stockholm", 18.0582777777778},
		{"Athens", 23.7163375}, {"Oslo", 10.7229166666667},
	}
}

// primeMeridian returns the degrees east of Greenwich.
func (k Keys) primeMeridian(g geodetic) (degrees float64, known bool) {
	const greenwich = 8901
	coded := primeMeridians()
	degrees, known = k.double(keyPrimeMeridian)
	switch code := k.code(keyMeridianCode); {
	case k.code(keyGeographic) != 0 && g.code != 0, !known && code == 0:
		return g.primeMeridian, true
	case !known && (code < greenwich || code >= greenwich+len(coded)):
		return 0, false
	case !known:
		degrees = coded[code-greenwich].degrees
	}
	if math.Abs(degrees-g.primeMeridian) < 1e-7 {
		return g.primeMeridian, true
	}
	return degrees, true
}

// withEllipsoid completes a PROJ string with a datum that the keys spell out, or returns "" if they don't.
func (k Keys) withEllipsoid(projection string, meridian float64) string {
	major, hasMajor := k.double(keySemiMajor)
	minor, hasMinor := k.double(keySemiMinor)
	flattening, _ := k.double(keyInverseFlattening)
	ellipsoid := map[int]string{7030: "WGS84", 7019: "GRS80"}[k.code(keyEllipsoid)]
	switch {
	case hasMajor && flattening != 0:
		projection += " +a=" + decimal(major) + " +rf=" + decimal(flattening)
	case hasMajor && hasMinor:
		projection += " +a=" + decimal(major) + " +b=" + decimal(minor)
	case hasMajor:
		projection += " +R=" + decimal(major)
	case ellipsoid != "":
		projection += " +ellps=" + ellipsoid
	default:
		return ""
	}
	if meridian != 0 {
		projection += " +pm=" + decimal(meridian)
	}
	separator := " +towgs84="
	for _, shift := range k[keyToWGS84].Doubles {
		projection += separator + decimal(shift)
		separator = ","
	}
	return projection
}
