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
	if root == nil {
		return System{Unsupported: true}
	}
	s := System{Definition: text, Keys: wktKeys(text)}
	if code := root.code(); code != 0 && root == root.horizontal() && !strings.Contains(text, "VERTCS[") {
		s = FromEPSG(code)
	}
	s.Unit = describeWKT(root).unit()
	return s
}

func wktKeys(text string) Keys {
	return Keys{keyModel: short(userDefined), keyProjectedCitation: {Text: wktCitation + text}}
}

func describeWKT(root *node) description {
	n := root.horizontal()
	d := description{code: n.code(), parameters: map[string]float64{}}
	base := cmp.Or(n.child("GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"), n)
	frame := base.child("DATUM", "ENSEMBLE")
	shape := frame.child("SPHEROID", "ELLIPSOID")
	d.ellipsoid = flattened(number(shape.value(1))*cmp.Or(shape.unit(), 1), number(shape.value(2)))
	d.datum = datumOf(frame.value(0), d.ellipsoid, shiftInWKT(root, frame))
	if g, _ := findGeodetic(0, int(d.datum)); (g.primeMeridian == 0) != (number(base.child("PRIMEM").value(1)) == 0) {
		d.datum = otherDatum
	}
	switch {
	case n.is("GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS"):
		if n.child("DERIVINGCONVERSION") != nil { // as with a rotated pole
			d.method = otherMethod
		} else if math.Abs(n.unit()/radiansPerDegree-1) < 1e-6 {
			d.method = lonLat
		}
	case n.is("PROJCS", "PROJCRS", "PROJECTEDCRS"):
		d.metres = n.unit()
		d.readConversion(cmp.Or(n.child("CONVERSION"), n), cmp.Or(base.unit(), radiansPerDegree))
		// GDAL adds a PROJ string for what version 1 has no name for.
		if added := describePROJ(n.child("EXTENSION").value(1)); added.method == webMercator {
			d.method, d.datum = webMercator, wgs84
		} else if added.onSphere {
			d.onSphere = true
		}
		runsWest := func(axis *node) bool { return strings.EqualFold(axis.value(1), "west") }
		if slices.ContainsFunc(n.all("AXIS"), runsWest) {
			d.method, d.isRegional = otherMethod, true
		}
	case n.is("LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"):
		d.metres = n.unit()
	}
	return d
}

// shiftInWKT returns the shift of a datum to WGS 84, or nil if the text gives none.
func shiftInWKT(root, frame *node) (shift []float64) {
	for i := 0; i < 3 && frame.child("TOWGS84") != nil; i++ {
		shift = append(shift, number(frame.child("TOWGS84").value(i)))
	}
	for _, parameter := range root.child("ABRIDGEDTRANSFORMATION").all("PARAMETER") {
		shift = append(shift, number(parameter.value(1)))
	}
	return shift
}

func (d *description) readConversion(conversion *node, radians float64) {
	name := squeeze(conversion.child("PROJECTION", "METHOD").value(0))
	d.method, d.isRegional = methodNamed(name)
	for _, parameter := range conversion.all("PARAMETER") {
		key, value := parameterNamed(parameter.value(0)), number(parameter.value(1))
		switch key {
		case "":
			continue
		case "x_0", "y_0":
			value *= cmp.Or(parameter.unit(), d.metres)
		case "k_0":
		default:
			// Rounding keeps whole degrees whole, however the unit was printed.
			value *= math.Round(cmp.Or(parameter.unit(), radians)/radiansPerDegree*1e9) / 1e9
		}
		d.parameters[key] = value
	}
	p := d.parameters
	if parallel, isGiven := p["lat_1"]; isGiven && (d.isCylindrical() || d.method == stereographic) {
		p["lat_ts"] = parallel
		delete(p, "lat_1")
	}
	switch {
	case name == "behrmann":
		p["lat_ts"] = 30
	case d.method == mercator && d.ellipsoid == (ellipsoid{major: earthRadius}) && p["lat_ts"] == 0:
		d.method, d.datum = webMercator, wgs84
	case d.method == stereographic && name != "stereographic":
		// Where the scale is true is given as the latitude of origin, or in its place.
		parallel := cmp.Or(p["lat_ts"], p["lat_0"])
		p["lat_0"], p["lat_ts"] = math.Copysign(90, parallel), parallel
	case d.method == miller, strings.HasSuffix(name, "spherical") && d.method != equidistant:
		d.onSphere = true
	}
	d.normalize()
}

// methodNamed returns PROJ's name for a method that WKT spells in some way, and whether it is one that is not
// computed here but serves only national and regional grids.
func methodNamed(squeezed string) (method string, isRegional bool) {
	const spellings = `
		tmerc transversemercator gausskruger transversemercatorcomplex
		webmerc popularvisualisationpseudomercator mercatorauxiliarysphere
		merc mercator mercator1sp mercator2sp mercatorvarianta mercatorvariantb mercator1spspherical mercatorspherical
		eqc equirectangular equidistantcylindrical equidistantcylindricalspherical platecarree
		eqc equidistantcylindricalellipsoidal
		cea cylindricalequalarea lambertcylindricalequalarea lambertcylindricalequalareaspherical behrmann
		mill millercylindrical
		gall gallstereographic
		aea albers albersconicequalarea albersequalarea
		lcc lambertconformalconic lambertconformalconic1sp lambertconformalconic2sp
		lcc lambertconicconformal1sp lambertconicconformal2sp
		laea lambertazimuthalequalarea lambertazimuthalequalareaspherical
		stere stereographic polarstereographic stereographicnorthpole stereographicsouthpole
		stere polarstereographicvarianta polarstereographicvariantb
		sinu sinusoidal
		moll mollweide
		eqearth equalearth
		sterea obliquestereographic doublestereographic
		cass cassini cassinisoldner
		poly polyconic americanpolyconic
		aeqd azimuthalequidistant modifiedazimuthalequidistant
		ortho orthographic local
		nzmg newzealandmapgrid
		krovak krovak krovaknorthorientated`
	for line := range strings.Lines(spellings) {
		if words := strings.Fields(line); len(words) > 0 && slices.Contains(words[1:], squeezed) {
			return words[0], isRegionalMethod(words[0])
		}
	}
	if squeezed == "" {
		return "", false
	}
	has := func(part string) bool { return strings.Contains(squeezed, part) }
	if has("obliquemercator") && !has("space") || has("rectifiedskew") || has("swiss") {
		return "omerc", true
	}
	// These are the variants that single countries have of the common methods.
	variants := []string{"transversemercator", "lambertcon", "laborde", "krovak", "cassini", "urban", "igac", "tunisia"}
	return otherMethod, slices.ContainsFunc(variants, has)
}

// parameterNamed returns PROJ's name for a parameter, or "".
func parameterNamed(name string) string {
	name = squeeze(name)
	for _, p := range [][2]string{
		{"easting", "x_0"}, {"northing", "y_0"}, {"scalefactor", "k_0"}, {"pseudostandard", ""},
		{"parallel2", "lat_2"}, {"2ndstandard", "lat_2"}, {"standardparallel", "lat_1"},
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
	case d.method == conformalConic && hasSecondParallel:
		method = "Lambert_Conformal_Conic_2SP"
	case d.isPolarStereographic():
		method = "Polar_Stereographic"
	default:
		method = map[string]string{
			transverseMercator: "Transverse_Mercator", mercator: "Mercator_1SP", equidistant: "Equirectangular",
			equalArea: "Cylindrical_Equal_Area", gall: "Gall_Stereographic", "lcc": "Lambert_Conformal_Conic_1SP",
			"stere": "Stereographic", "sterea": "Oblique_Stereographic", "cass": "Cassini_Soldner",
			"ortho": "Orthographic", "poly": "Polyconic", "moll": "Mollweide", "eqearth": "Equal_Earth",
			"vandg": "VanDerGrinten",
		}[d.method]
	}
	return method, "latitude_of_origin", "central_meridian"
}

// wkt writes the projection on a datum, or returns "" for a method whose name isn't known here.
func (d description) wkt(g geodetic) string {
	method, latitude, longitude := d.wktMethod()
	if method == "" || d.metres == 0 || d.onSphere && d.method != miller && d.method != "vandg" {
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
	authority := func(code int) string {
		if code == 0 || code >= userDefined {
			return ""
		}
		return fmt.Sprintf(`,AUTHORITY["EPSG","%d"]`, code)
	}
	return fmt.Sprintf(`GEOGCS["%s",DATUM["%[1]s",SPHEROID["unnamed",%.15g,%.15g]%s],`+
		`PRIMEM["%s",%.15g],UNIT["degree",0.0174532925199433]%s]`,
		g.datumName, g.major, g.inverseFlattening, authority(g.datumCode), meridian, g.primeMeridian, authority(g.code))
}

// keys describes in a GeoTIFF a system that came without keys. It returns nil where that could mislead.
func (d description) keys() Keys {
	g, isListed := findGeodetic(0, int(d.datum))
	if d.datum == wgs84 && d.major != 0 && !d.resembles(earth()) && d.method != webMercator {
		g, isListed = geodetic{datumName: "unknown", major: d.major}, d.flattening == 0
	}
	switch {
	case !isListed || d.method == miller && !d.onSphere && d.flattening != 0:
	case d.method == lonLat && g.code != 0 && g.code < userDefined:
		return FromEPSG(g.code).Keys
	case d.method == webMercator && d.metres == 1 && sameParameters(d, description{}):
		return FromEPSG(3857).Keys
	case d.wkt(g) != "":
		return wktKeys(d.wkt(g))
	}
	return nil
}
