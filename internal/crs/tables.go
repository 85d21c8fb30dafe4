package crs

// The tables are searched as text, so that they cost nothing until they are needed.

import (
	"cmp"
	_ "embed"
	"strconv"
	"strings"
)

//go:generate ./tables.py
var (
	// Each line is a projection as a PROJ string, a colon, and #CODE@DATUM for each system that uses it.
	//go:embed projections.txt
	projectionTable string

	// Each line is @CODE of a datum, its name, its semi-major axis, inverse flattening and prime meridian, and whether
	// it lies "near" WGS 84. Then come #CODE for each of its systems in degrees, and =NAME for each squeezed name.
	//go:embed datums.txt
	datumTable string

	// Each line is the code of a horizontal system, and #CODE for each compound system that has it.
	//go:embed compounds.txt
	compoundTable string
)

// lineWith returns the first line of a table in which a word starts with key, and has no more or else an @ after it.
func lineWith(table, key string) (line string) {
	for from := 0; ; {
		at := strings.Index(table[from:], key)
		if at < 0 {
			return ""
		}
		from += at + len(key)
		if strings.IndexByte(" \n@", table[from]) >= 0 {
			return table[strings.LastIndexByte(table[:from], '\n')+1 : from+strings.IndexByte(table[from:], '\n')]
		}
	}
}

func codeKey(code int) string { return "#" + strconv.Itoa(code) }

// horizontalCode returns the code of a compound system's horizontal part, and any other code as it is.
func horizontalCode(code int) int {
	horizontal, _, _ := strings.Cut(lineWith(compoundTable, codeKey(code)), " ")
	return cmp.Or(whole(horizontal), code)
}

// findProjection returns the PROJ string and the datum of a projected system, or "" if the code names none.
func findProjection(code int) (projection string, g geodetic) {
	projection, systems, _ := strings.Cut(lineWith(projectionTable, codeKey(code)), ":")
	_, rest, _ := strings.Cut(systems, codeKey(code)+"@")
	datumCode, _, _ := strings.Cut(rest, " ")
	g, _ = findGeodetic(0, whole(datumCode))
	return projection, g
}

// A geodetic is a system of longitude and latitude, in degrees. Its codes are 0 where it has none.
type geodetic struct {
	code, datumCode          int
	datumName                string
	major, inverseFlattening float64
	primeMeridian            float64
	isNearWGS84              bool
}

// findGeodetic looks a system up by its own code or, failing that, by its datum's. 0 matches nothing.
func findGeodetic(code, datumCode int) (geodetic, bool) {
	if g, ok := readGeodetic(lineWith(datumTable, codeKey(code))); ok {
		g.code = code
		return g, true
	}
	return readGeodetic(lineWith(datumTable, "@"+strconv.Itoa(datumCode)))
}

// geodeticNamed looks a system up by the name of its datum, as EPSG, ESRI or PROJ spell it.
func geodeticNamed(name string) (geodetic, bool) {
	name = strings.TrimSuffix(squeeze(strings.TrimPrefix(name, "D_")), "ensemble")
	return readGeodetic(lineWith(datumTable, "="+name))
}

func readGeodetic(line string) (g geodetic, ok bool) {
	f := strings.Fields(line)
	if len(f) == 0 {
		return g, false
	}
	g = geodetic{
		datumCode: whole(f[0][1:]), datumName: f[1], isNearWGS84: f[5] == "near",
		major: number(f[2]), inverseFlattening: number(f[3]), primeMeridian: number(f[4]),
	}
	if len(f) > 6 {
		g.code = whole(strings.TrimPrefix(f[6], "#"))
	}
	return g, true
}

func (g geodetic) ellipsoid() ellipsoid { return flattened(g.major, g.inverseFlattening) }

func (g geodetic) datum() datum {
	if g.isNearWGS84 {
		return wgs84
	}
	return datum(g.datumCode)
}

// whole returns 0 for a text that is no whole number.
func whole(text string) int {
	value, _ := strconv.Atoi(text)
	return value
}

// number returns 0 for a text that is no number.
func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0
	}
	return value
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }
