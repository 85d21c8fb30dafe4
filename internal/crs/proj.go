package crs

// This file reads PROJ strings.

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

func describePROJ(text string) description {
	terms := map[string]string{}
	for term := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(strings.TrimPrefix(term, "+"), "=")
		terms[key] = cmp.Or(value, "yes")
	}
	d := description{method: terms["proj"], parameters: map[string]float64{}, onSphere: terms["R_A"] != ""}
	if d.method == "" {
		return d
	}
	d.isRegional = isRegionalMethod(d.method)
	terms["k_0"], terms["lon_0"] = cmp.Or(terms["k_0"], terms["k"]), cmp.Or(terms["lonc"], terms["lon_0"])
	for _, name := range []string{"lat_0", "lat_1", "lat_2", "lat_ts", "lon_0", "k_0", "x_0", "y_0"} {
		if value, err := strconv.ParseFloat(terms[name], 64); err == nil {
			d.parameters[name] = value
		} else if terms[name] != "" { // such as degrees with minutes
			d.method = otherMethod
		}
	}
	d.ellipsoid, d.datum = earthInPROJ(terms)
	units := map[string]float64{"": 1, "m": 1, "km": 1000, "ft": MetresPer(Foot), "us-ft": MetresPer(SurveyFoot)}
	d.metres = cmp.Or(number(terms["to_meter"]), units[terms["units"]])
	_, hasOrigin := d.parameters["lat_0"]
	_, hasSecondParallel := d.parameters["lat_2"]
	switch isSouth := terms["south"] != ""; {
	case !slices.Contains([]string{"", "enu", "neu"}, terms["axis"]):
		d.method, d.isRegional = otherMethod, true
	case d.method == "utm":
		d.method, d.parameters = transverseMercator, utmParameters(whole(terms["zone"]), isSouth)
	case d.method == "ups":
		d.method, d.parameters = stereographic, map[string]float64{"lat_0": 90, "k_0": 0.994, "x_0": 2e6, "y_0": 2e6}
		if isSouth {
			d.parameters["lat_0"] = -90
		}
	case d.method == "etmerc":
		d.method = transverseMercator
	case d.method == "latlong" || d.method == lonLat:
		d.method, d.metres = lonLat, 0
	case d.method == mercator && d.ellipsoid == (ellipsoid{major: earthRadius}) && d.parameters["lat_ts"] == 0:
		d.method, d.datum = webMercator, wgs84
	case d.method == conformalConic && !hasOrigin && !hasSecondParallel:
		d.parameters["lat_0"] = d.parameters["lat_1"]
	}
	d.normalize()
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
	shape := flattened(number(cmp.Or(terms["R"], terms["a"])), number(terms["rf"]))
	g, isListed := geodeticNamed(terms["datum"])
	switch minor := number(terms["b"]); {
	case shape.major != 0 && minor != 0:
		shape.flattening = 1 - minor/shape.major
	case shape.major != 0:
		shape.flattening = cmp.Or(shape.flattening, number(terms["f"]), 1-math.Sqrt(1-number(terms["es"])))
	case isListed:
		shape = g.ellipsoid()
	case terms["ellps"] == "WGS84" || terms["ellps"] == "GRS80":
		shape = earth()
	case terms["ellps"] == "sphere":
		shape.major = 6370997
	case terms["ellps"] != "":
		return shape, otherDatum
	}
	if strings.Trim(terms["pm"], "0.") != "" && terms["pm"] != "greenwich" ||
		terms["nadgrids"] != "" && terms["nadgrids"] != "@null" {
		return shape, otherDatum
	}
	if terms["R_A"] != "" && terms["datum"]+terms["towgs84"] != "" { // PROJ then shifts from the sphere, by up to 21 km
		return shape, otherDatum
	}
	var shift []float64
	for part := range strings.FieldsFuncSeq(terms["towgs84"], func(r rune) bool { return r == ',' }) {
		shift = append(shift, number(part))
	}
	return shape, datumOf(terms["datum"], shape, shift)
}
