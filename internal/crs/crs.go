// Package crs reads coordinate reference systems, and computes the common ones.
//
// A system is spelled as a code (tables.go), WKT (wkt.go), a PROJ string (proj.go), GeoTIFF keys (keys.go) or an
// Arc/Info file (arcinfo.go). Each spelling is read into one description. If its method is in the table of
// projection.go, the description gives a frame, which converts to and from longitude and latitude. Transform
// joins two frames, and a Ground measures one.
package crs

import (
	"math"
	"strconv"
	"strings"
)

// The units that have a name here.
const (
	Metre      = "metre"
	Degree     = "degree"
	Foot       = "foot"
	SurveyFoot = "US survey foot"
)

// A System is a coordinate reference system. What is unknown is zero.
type System struct {
	EPSG int
	Unit string
	// Definition is an authority's code such as "EPSG:32613", WKT, or a PROJ string.
	Definition string
	// Keys describe the system in a GeoTIFF.
	Keys Keys
	// Unsupported says that a file describes a system for which no Definition could be made.
	Unsupported bool
}

// FromEPSG returns the system that has a code, or the horizontal part of a compound one.
// Its Unit is empty if the code is unknown.
func FromEPSG(code int) System {
	d := describeCode(code)
	s := System{EPSG: d.code, Unit: d.unit(), Definition: "EPSG:" + strconv.Itoa(d.code)}
	switch {
	case d.code >= userDefined:
		s.Keys = d.keys()
	case s.Unit == Degree:
		s.Keys = Keys{keyModel: short(modelGeographic), keyGeographic: short(d.code)}
	default:
		s.Keys = Keys{keyModel: short(modelProjected), keyProjected: short(d.code)}
	}
	return s
}

// Parse reads a system from a .prj file, an .aux.xml or a GeoJSON file: a code, a URN or URL
// that ends in one, WKT, a PROJ string, or the lines of keywords that Arc/Info wrote.
func Parse(text string) System {
	text = strings.TrimSpace(text)
	switch authority, code := parseCode(text); {
	case text == "":
		return System{}
	case authority == "EPSG":
		return FromEPSG(code)
	case authority != "":
		s := FromEPSG(code)
		s.EPSG, s.Definition = 0, authority+":"+strconv.Itoa(code)
		return s
	case strings.HasSuffix(text, "]"):
		return fromWKT(text)
	case strings.Contains(text, "+proj="):
		d := describePROJ(text)
		return System{Unit: d.unit(), Definition: text, Keys: d.keys()}
	}
	return fromArcInfo(text)
}

// parseCode reads "EPSG:4326", "urn:ogc:def:crs:EPSG::4326", "http://www.opengis.net/def/crs/EPSG/0/4326" and the like.
func parseCode(text string) (authority string, code int) {
	text = strings.ToUpper(strings.TrimPrefix(text, "+init="))
	if strings.ContainsAny(text, " [,\n") {
		return "", 0
	}
	last := text[strings.LastIndexAny(text, ":/#")+1:]
	switch {
	case last == "CRS84" || last == "WGS84" || text == "CRS:84":
		return "EPSG", 4326
	case last == "CRS83" || last == "NAD83":
		return "EPSG", 4269
	case last == "CRS27" || last == "NAD27":
		return "EPSG", 4267
	}
	for _, authority := range []string{"EPSG", "ESRI"} {
		if code := whole(last); code > 0 && strings.Contains(text, authority) {
			return authority, code
		}
	}
	return "", 0
}

// Name returns a few words for a definition, for a message.
func Name(definition string) string {
	if _, rest, isWKT := strings.Cut(definition, `["`); isWKT {
		name, _, _ := strings.Cut(rest, `"`)
		return strconv.Quote(name[:min(len(name), 60)])
	}
	if authority, code := parseCode(definition); authority != "" {
		return authority + ":" + strconv.Itoa(code)
	}
	return strconv.Quote(definition[:min(len(definition), 60)])
}

// MetresPer returns the length of a named unit, or 0 if it is none of length.
func MetresPer(unit string) float64 {
	return map[string]float64{Metre: 1, Foot: 0.3048, SurveyFoot: 1200.0 / 3937}[unit]
}

func unitOfSize(metres float64) string {
	for _, unit := range []string{Metre, Foot, SurveyFoot} {
		if math.Abs(metres-MetresPer(unit)) < 1e-9 {
			return unit
		}
	}
	return ""
}
