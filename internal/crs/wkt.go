package crs

// This file reads well-known text, in version 1 as GDAL and ESRI spell it and in version 2, and writes version 1.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A node is a keyword and what its brackets hold: UNIT["metre",1,AUTHORITY["EPSG","9001"]].
// The methods take nil for a node that isn't there.
type node struct {
	keyword  string
	values   []string
	children []*node
}

// maxDepth is more than any real system nests.
const maxDepth = 32

// parseWKT returns the first node of a text, or nil if its brackets don't close.
func parseWKT(text string) *node {
	var open []*node
	start, quoted := 0, false
	for at := range len(text) {
		c := text[at]
		quoted = quoted != (c == '"')
		if quoted || c != '[' && c != ',' && c != ']' {
			continue
		}
		word := strings.TrimSpace(text[start:at])
		start = at + 1
		if c == '[' && len(open) < maxDepth {
			open = append(open, &node{keyword: strings.ToUpper(word)})
			continue
		} else if c == '[' || len(open) == 0 {
			return nil
		}
		last := open[len(open)-1]
		if word != "" {
			last.values = append(last.values, strings.Trim(word, `"`))
		}
		if c == ']' {
			open = open[:len(open)-1]
			if len(open) == 0 {
				return last
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, last)
		}
	}
	return nil
}

func (n *node) is(keywords ...string) bool { return n != nil && slices.Contains(keywords, n.keyword) }

func (n *node) all(keywords ...string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, child := range n.children {
		if child.is(keywords...) {
			found = append(found, child)
		}
	}
	return found
}

func (n *node) child(keywords ...string) *node { return append(n.all(keywords...), nil)[0] }

func (n *node) value(i int) string {
	if n == nil || i >= len(n.values) {
		return ""
	}
	return n.values[i]
}

// horizontal returns the system without its heights and without its way to another datum.
func (n *node) horizontal() *node {
	for n.is("COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS") && len(n.children) > 0 {
		n = n.children[0]
	}
	return n
}

// unit returns the metres or radians in the node's unit, which version 2 may give on the axes.
func (n *node) unit() float64 {
	units := []string{"UNIT", "LENGTHUNIT", "ANGLEUNIT"}
	return number(cmp.Or(n.child(units...), n.child("AXIS").child(units...)).value(1))
}

func (n *node) code() int {
	if id := n.child("AUTHORITY", "ID"); strings.EqualFold(id.value(0), "EPSG") {
		return max(0, whole(id.value(1)))
	}
	return 0
}

func fromWKT(text string) System {
	root := parseWKT(text)
	horizontal := root.horizontal()
	if root == nil {
		return System{Unsupported: true}
	}
	s := System{Definition: text, Keys: wktKeys(text)}
	if code := root.code(); code != 0 && root == horizontal && !strings.Contains(text, "VERTCS[") {
		s = FromEPSG(code)
	}
	s.Unit = describeWKT(horizontal).unit()
	return s
}

func wktKeys(text string) Keys {
	return Keys{keyModel: short(userDefined), keyProjectedCitation: {Text: wktCitation + text}}
}

const radiansPerDegree = math.Pi / 180

func describeWKT(n *node) description {
	d := description{code: n.code(), parameters: map[string]float64{}}
	base := cmp.Or(n.child("GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"), n)
	frame := base.child("DATUM", "ENSEMBLE")
	shape := frame.child("SPHEROID", "ELLIPSOID")
	d.ellipsoid = flattened(number(shape.value(1))*cmp.Or(shape.unit(), 1), number(shape.value(2)))
	d.datum = datumNamed(frame.value(0))
	if number(base.child("PRIMEM").value(1)) != 0 {
		d.datum = otherDatum
	}
	switch {
	case n.is("GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS"):
		if math.Abs(n.unit()/radiansPerDegree-1) < 1e-6 {
			d.method = lonLat
		}
	case n.is("PROJCS", "PROJCRS", "PROJECTEDCRS"):
		d.metres = n.unit()
		d.readConversion(cmp.Or(n.child("CONVERSION"), n), cmp.Or(base.unit(), radiansPerDegree))
		// Before it had a method for Web Mercator, GDAL added the PROJ string.
		if describePROJ(n.child("EXTENSION").value(1)).method == webMercator {
			d.method, d.datum = webMercator, wgs84
		}
	case n.is("LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"):
		d.metres = n.unit()
	}
	return d
}

func (d *description) readConversion(conversion *node, radians float64) {
	method := conversion.child("PROJECTION", "METHOD").value(0)
	d.method = methodNamed(method)
	if strings.EqualFold(method, "Behrmann") {
		d.parameters["lat_ts"] = 30
	}
	if d.method == mercator && d.ellipsoid == (ellipsoid{major: earthRadius}) {
		d.method, d.datum = webMercator, wgs84
	}
	for _, parameter := range conversion.all("PARAMETER") {
		name, value := parameterNamed(parameter.value(0)), number(parameter.value(1))
		switch name {
		case "":
			continue
		case "x_0", "y_0":
			value *= cmp.Or(parameter.unit(), d.metres)
		case "k_0":
		default:
			// Rounding keeps whole degrees whole, however the unit was printed.
			value *= math.Round(cmp.Or(parameter.unit(), radians)/radiansPerDegree*1e9) / 1e9
		}
		if name == "lat_1" && d.isCylindrical() {
			name = "lat_ts"
		}
		d.parameters[name] = value
	}
}

// methodNamed returns PROJ's name for a method, or "" for one whose spellings aren't known here.
func methodNamed(name string) string {
	name = squeeze(name)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	switch {
	case name == "transversemercator" || name == "gausskruger":
		return transverseMercator
	case has("pseudomercator", "mercatorauxiliarysphere"):
		return webMercator
	case strings.HasPrefix(name, "mercator"):
		return mercator
	case has("equirectangular", "equidistantcylindrical", "platecarr"):
		return equidistant
	case has("cylindricalequalarea", "behrmann") && !has("transverse", "oblique"):
		return equalArea
	case has("millercylindrical"):
		return miller
	case has("gallstereographic"):
		return gall
	case has("albers"):
		return "aea"
	case has("lambertconformalconic", "lambertconicconformal"):
		return "lcc"
	case has("lambertazimuthalequalarea"):
		return "laea"
	}
	return ""
}

// parameterNamed returns PROJ's name for a parameter, or "".
func parameterNamed(name string) string {
	name = squeeze(name)
	for _, p := range [][2]string{
		{"easting", "x_0"}, {"northing", "y_0"}, {"scalefactor", "k_0"},
		{"parallel1", "lat_1"}, {"1ststandard", "lat_1"}, {"parallel2", "lat_2"}, {"2ndstandard", "lat_2"},
		{"latitudeof", "lat_0"}, {"longitudeof", "lon_0"}, {"centralmeridian", "lon_0"},
	} {
		if strings.Contains(name, p[0]) {
			return p[1]
		}
	}
	return ""
}

// wktMethod returns the names in version 1 of the method and of its latitude and longitude of origin.
func (d description) wktMethod() (method, latitude, longitude string) {
	_, hasTrueScale := d.parameters["lat_ts"]
	_, hasSecondParallel := d.parameters["lat_2"]
	centred := map[string]string{
		"aea": "Albers_Conic_Equal_Area", "aeqd": "Azimuthal_Equidistant", "eqdc": "Equidistant_Conic",
		"laea": "Lambert_Azimuthal_Equal_Area", miller: "Miller_Cylindrical", "robin": "Robinson", "sinu": "Sinusoidal",
	}
	switch {
	case centred[d.method] != "":
		return centred[d.method], "latitude_of_center", "longitude_of_center"
	case d.method == mercator && hasTrueScale:
		method = "Mercator_2SP"
	case d.method == "lcc" && hasSecondParallel:
		method = "Lambert_Conformal_Conic_2SP"
	case d.method == "stere" && math.Abs(d.parameters["lat_0"]) == 90:
		method = "Polar_Stereographic"
	default:
		method = map[string]string{
			transverseMercator: "Transverse_Mercator", mercator: "Mercator_1SP", equidistant: "Equirectangular",
			equalArea: "Cylindrical_Equal_Area", gall: "Gall_Stereographic", "lcc": "Lambert_Conformal_Conic_1SP",
			"stere": "Stereographic", "sterea": "Oblique_Stereographic", "cass": "Cassini_Soldner",
			"ortho": "Orthographic", "poly": "Polyconic", "moll": "Mollweide",
		}[d.method]
	}
	return method, "latitude_of_origin", "central_meridian"
}

// wkt writes the projection on a datum, or returns "" for a method whose name isn't known here.
func (d description) wkt(g geodetic) string {
	method, latitude, longitude := d.wktMethod()
	if method == "" || d.metres == 0 {
		return ""
	}
	names := map[string]string{
		"lat_0": latitude, "lon_0": longitude, "k_0": "scale_factor", "x_0": "false_easting", "y_0": "false_northing",
		"lat_ts": "standard_parallel_1", "lat_1": "standard_parallel_1", "lat_2": "standard_parallel_2",
	}
	if _, hasTrueScale := d.parameters["lat_ts"]; method == "Polar_Stereographic" && hasTrueScale {
		names["lat_0"], names["lat_ts"] = "", latitude
	} else if method == "Lambert_Conformal_Conic_1SP" {
		names["lat_1"] = ""
	}
	var parameters strings.Builder
	for _, name := range []string{"lat_0", "lat_ts", "lat_1", "lat_2", "lon_0", "k_0", "x_0", "y_0"} {
		value, present := d.parameters[name]
		if name == "x_0" || name == "y_0" {
			value /= d.metres
		}
		if present && names[name] != "" {
			fmt.Fprintf(&parameters, `PARAMETER["%s",%.15g],`, names[name], value)
		}
	}
	return fmt.Sprintf(`PROJCS["unnamed",%s,PROJECTION["%s"],%sUNIT["%s",%.15g]]`,
		g.wkt(), method, &parameters, cmp.Or(d.unit(), "unknown"), d.metres)
}

func (g geodetic) wkt() string {
	// PROJ finds the shift to another datum only if the meridian has its name.
	meridian := "unnamed"
	for _, known := range primeMeridians() {
		if math.Abs(known.degrees-g.primeMeridian) < 1e-6 {
			meridian = known.name
		}
	}
	return fmt.Sprintf(`GEOGCS["%s",DATUM["%[1]s",SPHEROID["unnamed",%.15g,%.15g],AUTHORITY["EPSG","%d"]],`+
		`PRIMEM["%s",%.15g],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","%d"]]`,
		g.datum, g.major, g.inverseFlattening, g.datumCode, meridian, g.primeMeridian, g.code)
}

// keys describes in a GeoTIFF a system that came without keys. It returns nil where that could mislead.
func (d description) keys() Keys {
	if d.datum != wgs84 {
		return nil
	}
	switch g, _ := findGeodetic(4326, 0); {
	case d.method == lonLat:
		return FromEPSG(4326).Keys
	case d.method == webMercator && d.metres == 1 && sameParameters(d, description{}):
		return FromEPSG(3857).Keys
	case d.wkt(g) != "":
		return wktKeys(d.wkt(g))
	}
	return nil
}
