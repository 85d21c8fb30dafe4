package crs

// The tables are searched as text, so that they cost nothing until they are needed.

import (
	_ "embed"
	"strconv"
	"strings"
)

//go:generate ./tables.py
var (
	// Each line is a unit, a colon, and the codes and ranges of codes of the systems that use it.
	//go:embed units.txt
	unitsOfCodes string

	// The same with a PROJ string for a label, for the UTM zones and the cylindrical projections.
	//go:embed projections.txt
	projectionsOfCodes string

	// Each line has the fields of a geodetic.
	//go:embed datums.txt
	datumsOfCodes string
)

// labelOf returns the label of the table's line that lists a code, or "".
func labelOf(table string, code int) string {
	for line := range strings.Lines(table) {
		label, ranges, _ := strings.Cut(line, ":")
		for span := range strings.FieldsSeq(ranges) {
			from, to, isRange := strings.Cut(span, "-")
			first := whole(from)
			if code == first || isRange && first < code && code <= whole(to) {
				return label
			}
		}
	}
	return ""
}

// A geodetic is a system of longitude and latitude, in degrees, that has an EPSG code.
type geodetic struct {
	code, datumCode          int
	datum                    string
	major, inverseFlattening float64
	primeMeridian            float64
}

// findGeodetic looks a system up by its own code or, failing that, by its datum's. 0 matches nothing.
func findGeodetic(code, datumCode int) (found geodetic, ok bool) {
	for line := range strings.Lines(datumsOfCodes) {
		first, rest, _ := strings.Cut(line, " ")
		second, _, _ := strings.Cut(rest, " ")
		isOwn := whole(first) == code
		if isOwn || !ok && datumCode != 0 && whole(second) == datumCode {
			f := strings.Fields(line)
			found, ok = geodetic{whole(f[0]), whole(f[1]), f[2], number(f[3]), number(f[4]), number(f[5])}, true
		}
		if isOwn {
			break
		}
	}
	return found, ok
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
