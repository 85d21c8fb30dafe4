package crs

// Before WKT, ESRI wrote a .prj file as keywords and then parameters, whose order the projection decides:
//
//	Projection    ALBERS
//	Datum         NAD83
//	Units         METERS
//	Parameters
//	 29 30  0.0 /* 1st standard parallel

import (
	"cmp"
	"math"
	"strings"
)

type arcInfo struct {
	words      map[string]string
	parameters []float64
}

func readArcInfo(text string) arcInfo {
	a := arcInfo{words: map[string]string{}}
	inParameters := false
	for line := range strings.Lines(strings.ToUpper(text)) {
		line, _, _ = strings.Cut(line, "/*")
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case strings.HasPrefix(fields[0], "PARAMET"):
			inParameters = true
		case inParameters && len(fields) == 3:
			degrees := math.Abs(number(fields[0])) + number(fields[1])/60 + number(fields[2])/3600
			a.parameters = append(a.parameters, math.Copysign(degrees, number(fields[0])))
		case inParameters:
			a.parameters = append(a.parameters, number(fields[0]))
		case len(fields) > 1:
			a.words[fields[0]] = fields[1]
		}
	}
	return a
}

func fromArcInfo(text string) System {
	a := readArcInfo(text)
	g, hasDatum := findGeodetic(a.geodeticCode(), 0)
	if a.words["PROJECTION"] == "GEOGRAPHIC" {
		switch {
		case cmp.Or(a.words["UNITS"], "DD") != "DD":
			return System{Unsupported: true}
		case !hasDatum:
			return System{Unit: Degree, Unsupported: true}
		}
		return FromEPSG(g.code)
	}
	d := a.describe()
	if code := utmCode(d, g.code); code != 0 {
		return FromEPSG(code)
	}
	if wkt := d.wkt(g); wkt != "" && hasDatum {
		return fromWKT(wkt)
	}
	return System{Unit: d.unit(), Unsupported: a.words["PROJECTION"] != ""}
}

// geodeticCode returns the EPSG code for the datum or else the spheroid, or 0 for one that isn't known here.
// Where the file names neither, GDAL takes WGS 84.
func (a arcInfo) geodeticCode() int {
	if datum := a.words["DATUM"]; datum != "" && datum != "NONE" {
		return map[string]int{
			"NAD27": 4267, "NAD83": 4269, "WGS84": 4326, "WGS72": 4322, "EUR": 4230, "ED50": 4230, "GDA94": 4283,
		}[datum]
	}
	return map[string]int{
		"": 4326, "WGS84": 4326, "GRS80": 4019, "INT1909": 4022, "INTERNATIONAL1909": 4022, "AIRY": 4001,
		"CLARKE1866": 4008, "BESSEL": 4004, "KRASOVSKY": 4024, "KRASSOVSKY": 4024, "KRASSOWSKY": 4024,
	}[a.words["SPHEROID"]]
}

func (a arcInfo) describe() description {
	d := description{metres: map[string]float64{"METERS": 1, "FEET": MetresPer(SurveyFoot)}[a.words["UNITS"]]}
	if perMetre := number(a.words["UNITS"]); perMetre > 0 {
		d.metres = 1 / perMetre
	}
	shiftX, shiftY := number(a.words["XSHIFT"]), number(a.words["YSHIFT"])
	zone := int(number(a.words["ZONE"]))
	if a.words["PROJECTION"] == "UTM" && zone != 0 && max(zone, -zone) <= 60 && shiftX == 0 {
		// The southern zones are negative, or shifted north by their false northing.
		if shiftY == 0 || math.Abs(shiftY) == 10000e3 {
			d.method, d.parameters = transverseMercator, utmParameters(max(zone, -zone), zone < 0 || shiftY != 0)
		}
		return d
	}
	method, order, _ := strings.Cut(map[string]string{
		"ALBERS":            "aea lat_1 lat_2 lon_0 lat_0 x_0 y_0",
		"LAMBERT":           "lcc lat_1 lat_2 lon_0 lat_0 x_0 y_0",
		"TRANSVERSE":        "tmerc k_0 lon_0 lat_0 x_0 y_0",
		"MERCATOR":          "merc lon_0 lat_ts x_0 y_0",
		"POLYCONIC":         "poly lon_0 lat_0 x_0 y_0",
		"LAMBERT_AZIMUTHAL": "laea radius lon_0 lat_0 x_0 y_0",
	}[a.words["PROJECTION"]], " ")
	names := strings.Fields(order)
	if len(names) != len(a.parameters) || shiftX != 0 || shiftY != 0 {
		return d
	}
	d.parameters = map[string]float64{}
	for i, name := range names {
		d.parameters[name] = a.parameters[i]
	}
	if d.parameters["radius"] == 0 {
		d.method = method
	}
	return d
}

// utmCode returns the EPSG code of a UTM zone on a common datum, or 0.
func utmCode(d description, geodeticCode int) int {
	zone, south := int(d.parameters["lon_0"]+183)/6, d.parameters["y_0"] != 0
	switch {
	case !d.isUTM() || zone < 1 || zone > 60:
	case geodeticCode == 4326 && south:
		return 32700 + zone
	case geodeticCode == 4326:
		return 32600 + zone
	case geodeticCode == 4269 && !south && zone <= 23:
		return 26900 + zone
	case geodeticCode == 4267 && !south && zone <= 22:
		return 26700 + zone
	}
	return 0
}
