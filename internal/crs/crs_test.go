package crs

import (
	"strings"
	"testing"
)

func TestUnitsOfCodes(t *testing.T) {
	for code, want := range map[int]string{32613: Metre, 3857: Metre, 27700: Metre,
		4326: Degree, 4269: Degree, 2263: SurveyFoot, 2222: Foot, 1: "", 31000000: ""} {
		if got := FromEPSG(code).Unit; got != want {
			t.Errorf("EPSG:%d is in %q, want %q", code, got, want)
		}
	}
}

func TestProjectionFiles(t *testing.T) {
	const geographic = `GEOGCS["WGS 84",DATUM["WGS_1984"],UNIT["Degree",0.0174532925199433,AUTHORITY["EPSG","9122"]]`
	const projected = `PROJCS["p",` + geographic + `,AUTHORITY["EPSG","4326"]],PROJECTION["Transverse_Mercator"],`
	for _, c := range []struct {
		text, unit string
		code       int
	}{
		{geographic + "]\r\n", Degree, 0},
		{geographic + `,AUTHORITY["EPSG","4326"]]`, Degree, 4326},
		{projected + `UNIT["Meter",1.0]]`, Metre, 0},
		{projected + `UNIT["metre",1,AUTHORITY["EPSG","9001"]]]`, Metre, 0},
		{projected + `UNIT["metre",1],AUTHORITY["EPSG","32613"]]`, Metre, 32613},
		{projected + `UNIT["Foot_US",0.3048006096012192]],VERTCS["h",UNIT["Meter",1.0]]`, SurveyFoot, 0},
		{projected + `UNIT["Kilometer",1000.0]]`, "", 0},
		{`PROJCRS["p",BASEGEOGCRS["g",ANGLEUNIT["degree",0.0174532925199433]],CS[Cartesian,2],AXIS["x",east,` +
			`LENGTHUNIT["metre",1]],ID["EPSG",3035]]`, Metre, 3035},
		{"Projection UTM\nZone 13\nUnits METERS\n", Metre, 32613},
		{"Projection GEOGRAPHIC\nUnits DD\n", Degree, 4326},
		{"", "", 0},
	} {
		if got := Parse(c.text); got.Unit != c.unit || got.EPSG != c.code {
			t.Errorf("%s: got %q and code %d, want %q and %d", c.text, got.Unit, got.EPSG, c.unit, c.code)
		}
	}
}

func TestUserDefinedKeys(t *testing.T) {
	double := func(value float64) Key { return Key{Doubles: []float64{value}} }
	for want, keys := range map[string]Keys{
		"+proj=utm +zone=52 +south +to_meter=1 +ellps=WGS84": {keyProjection: short(16152),
			keyLinearUnit: short(9001), keyEllipsoid: short(7030)},
		"+proj=lcc +lat_0=40 +lat_1=20 +lat_2=60 +lon_0=-96 +x_0=3048 +to_meter=0.3048 +datum=NAD83": {
			keyMethod: short(8), keyLinearUnit: short(9002), keyGeographic: short(4269),
			keyParallel1: double(20), keyParallel2: double(60),
			3084: double(-96), 3085: double(40), 3086: double(10000),
		},
		"+proj=longlat +a=6.378388e+06 +rf=297": {keyModel: short(modelGeographic),
			keySemiMajor: double(6378388), keyInverseFlattening: double(297)},
		`PROJCS["p",UNIT["Meter",1]]`: {keyProjectedCitation: {Text: wktCitation + `PROJCS["p",UNIT["Meter",1]]|`}},
		"":                            {keyMethod: short(3), keyLinearUnit: short(9001), keyGeographic: short(4326)},
	} {
		if got := FromKeys(keys).Definition; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADatumThatOnlyTheCitationNames(t *testing.T) {
	keys := Keys{
		keyMethod: short(1), keyLinearUnit: short(9001), keyGeographicCitation: {Text: "GCS Name = D48|Datum = D48|"},
		keySemiMajor: {Doubles: []float64{6377397.155}}, keyInverseFlattening: {Doubles: []float64{299.1528128}},
	}
	if got := FromKeys(keys).Definition; !strings.Contains(got, `D48",SPHEROID`) || Converts(LonLat, got) {
		t.Errorf("got %s", got)
	}
}

func TestWhichSystemsAreConverted(t *testing.T) {
	const swiss = `PROJCS["CH1903+_LV95",GEOGCS["GCS_CH1903+",DATUM["D_CH1903+",SPHEROID["Bessel_1841",6377397.155,` +
		`299.1528128]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],` +
		`PROJECTION["Hotine_Oblique_Mercator_Azimuth_Center"],PARAMETER["False_Easting",2600000.0],` +
		`PARAMETER["False_Northing",1200000.0],PARAMETER["Scale_Factor",1.0],PARAMETER["Azimuth",90.0],` +
		`PARAMETER["Longitude_Of_Center",7.43958333333333],` +
		`PARAMETER["Latitude_Of_Center",46.9524055555556],UNIT["Meter",1.0]]`
	for _, c := range []struct {
		from, to string
		want     bool
	}{
		{LonLat, "EPSG:28355", true}, {LonLat, "EPSG:5498", true}, {LonLat, "EPSG:5972", true},
		{LonLat, "EPSG:27700", false}, {LonLat, "EPSG:7415", false}, {LonLat, "ESRI:54030", false},
		{LonLat, "+proj=tmerc +lon_0=9d30 +datum=WGS84", false}, {LonLat, "+proj=utm +zone=32 +ellps=intl", false},
		{"EPSG:4277", "EPSG:27700", true}, {"EPSG:7415", "EPSG:28992", true},
		{swiss, "EPSG:2056", true}, {swiss, "EPSG:21781", false},
	} {
		if got := Converts(c.from, c.to); got != c.want {
			t.Errorf("from %.30s to %s: got %v", c.from, c.to, got)
		}
	}
}

func FuzzDefinitions(f *testing.F) {
	f.Add("+proj=lcc +lat_1=20 +lat_2=60 +datum=NAD83")
	f.Add(`PROJCS["p",GEOGCS["g",DATUM["WGS_1984",TOWGS84[0]]],PROJECTION["Albers"],UNIT["Meter",1]]`)
	f.Add("Projection UTM\nZone 13\nUnits METERS\n")
	f.Add("ESRI:54009")
	f.Fuzz(func(t *testing.T, text string) {
		s := Parse(text)
		if !Agree(s.Definition, s.Definition) || !Agree(text, text) {
			t.Errorf("%q differs from itself", text)
		}
		if convert := Transform(LonLat, s.Definition); convert != nil {
			convert(10, 50)
		}
		ground, _ := GroundOf(s.Definition, s.Unit)
		ground.Scale(1, 2)
	})
}
