package gridio

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

const (
	unitSquare  = `[[[0,0],[1,0],[1,1],[0,1],[0,0]]]`
	unitPolygon = `{"type":"Polygon","coordinates":` + unitSquare + `}`
)

// layerShapes holds the polygons, rings and lines of each feature.
var layerShapes = map[string]string{
	unitPolygon:                          "1 1 0;",
	"\ufeff\r\n " + unitPolygon + "\r\n": "1 1 0;",
	`{"coordinates":` + unitSquare + `,"type":"Polygon"}`:                                                   "1 1 0;",
	`{"type":"Feature","properties":null,"geometry":` + unitPolygon + `}`:                                   "1 1 0;",
	`{"type":"MultiPolygon","coordinates":[` + unitSquare + `,` + unitSquare + `]}`:                         "2 2 0;",
	`{"type":"Polygon","coordinates":[[[0,0,9],[9,0,9],[9,9,9],[0,0,9]],[[5,1],[8,1],[8,4],[5,1]]]}`:        "1 2 0;",
	`{"type":"MultiLineString","coordinates":[[[0,0],[1,1]],[[2,2],[3,3]]]}`:                                "0 0 2;",
	`{"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[1,2]},` + unitPolygon + `]}`: "1 1 1;",
	`{"type":"FeatureCollection","features":[{"type":"Feature","geometry":null},` +
		`{"type":"Feature","id":7,"geometry":` + unitPolygon + `}]}`: "0 0 0;1 1 0;",
}

func TestGeoJSONAsPeopleHaveIt(t *testing.T) {
	for text, want := range layerShapes {
		layer, err := ReadGeoJSON(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got := ""
		for _, feature := range layer.Features {
			rings := 0
			for _, polygon := range feature.Polygons {
				rings += len(polygon)
			}
			got += fmt.Sprintf("%d %d %d;", len(feature.Polygons), rings, len(feature.Lines))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestBadGeoJSONNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		unitPolygon[:30]:                                   "cut short",
		`{"type":"Topology","arcs":[]}`:                    "GDAL",
		`{"type":"Feature","geometry":{"type":"Polgon"}}`:  "no type of geometry",
		`{"type":"Polygon","coordinates":[[0,0],[1]]}`:     "Polygon",
		"SQLite format 3\x00" + strings.Repeat("\x00", 99): "GDAL",
	} {
		_, err := ReadGeoJSON(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}

// ogr2ogr writes no crs member for a system that has no code.
func TestProjectedCoordinatesOnAGridWithoutACode(t *testing.T) {
	georef := &grid.Georef{Unit: "metre", Definition: "+proj=aea +lat_1=38 +lat_2=41 +lon_0=-105 +datum=WGS84"}
	for point, wantX := range map[string]float64{"[-1500,20000]": -1500, "[-105,39]": 0} {
		layer, _ := ReadGeoJSON(strings.NewReader(`{"type":"Point","coordinates":` + point + `}`))
		if areas, err := layer.On(georef); err != nil || math.Round(areas[0].Lines[0][0][0]) != wantX {
			t.Errorf("%s: got %v, %v", point, areas, err)
		}
	}
}

func FuzzGeoJSON(f *testing.F) {
	for text := range layerShapes {
		f.Add(text)
	}
	georef := &grid.Georef{Transform: [6]float64{0, 30, 0, 0, 0, -30}, EPSG: 32631, Unit: "metre"}
	f.Fuzz(func(t *testing.T, text string) {
		layer, err := ReadGeoJSON(strings.NewReader(text))
		if err != nil {
			return
		}
		_, _ = layer.Footprint(georef)
		if areas, err := layer.On(georef); err == nil && len(areas) != len(layer.Features) {
			t.Errorf("%d features became %d", len(layer.Features), len(areas))
		}
	})
}

func TestListsOfRowsAndColumns(t *testing.T) {
	isList := true
	for text, opts := range map[string]CostOptions{
		"row\tcol\tyield\n1\t1\t1\n1\t2\t2\n1\t3\t3\n2\t1\t4\n2\t3\t6\n": {XYZ: &isList},
		"Crop yield,Column,Row\n6,2,1\n1,0,0\n2,1,0\n3,2,0\n4,0,1\n":     {},
		"n,row,col,v\n0,0,0,1\n1,0,1,2\n2,0,2,3\n3,1,0,4\n4,1,2,6\n":     {RowLabels: true},
	} {
		got, err := readWholeGrid(strings.NewReader(text), opts)
		if err != nil || fmt.Sprint(got.Rows, got.cells, got.Georef) != "2 [1 2 3 4 NaN 6] <nil>" {
			t.Errorf("%q: got %v on %v, %v", text, got.cells, got.Georef, err)
		}
	}
}

func TestListsOfPoints(t *testing.T) {
	for _, text := range []string{
		"x,y,z\n105,215,1\n115,215,2\n125,215,3\n105,205,4\n125,205,6\n",
		"105 205 4\n125 205 6\n105 215 1\n115 215 2\n125 215 3\n",
		"height,lat,lon\n1,215,105\n2,215,115\n3,215,125\n4,205,105\n6,205,125\n",
		"# POINT_Y POINT_X grid_code\n215 105 1\n215 115 2\n215 125 3\n205 105 4\n205 125 6\n",
		"X;Y;Z\r\n105;215;1\r\n105;205;4\r\n115;215;2\r\n125;215;3\r\n125;205;6\r\n",
	} {
		isList := true
		got, err := readWholeGrid(strings.NewReader(text), CostOptions{XYZ: &isList})
		if err != nil || fmt.Sprint(got.cells, got.Georef.Transform) != "[1 2 3 4 NaN 6] [100 10 0 220 0 -10]" {
			t.Errorf("%q: got %v on %v, %v", text, got.cells, got.Georef, err)
		}
	}
}

func TestShapesThatCannotBeWhereTheySayAreAskedAbout(t *testing.T) {
	const box = `"type":"Polygon","coordinates":[[[0,0],[2,0],[2,-2],[0,-2]]]}`
	inSystem := func(name string) string { return `{"crs":{"type":"name","properties":{"name":"` + name + `"}},` + box }
	onMap, utm := numberedGrid(t, 9, 9, 500000, 4399400, 30, true), CostOptions{EPSG: 32613}
	for _, c := range []struct {
		inputs PlaceInputs
		want   string
	}{
		{PlaceInputs{Grid: "1 2/3 4", Within: inSystem("EPSG:4326")}, "on no map"},
		{PlaceInputs{Grid: "1 2/3 4", Within: inSystem(`LOCAL_CS[\"unknown\"]`)}, "<nil>"},
		{PlaceInputs{Grid: onMap, Reading: utm, Stamps: []string{"{" + box}}, "larger than the grid"},
		{PlaceInputs{Grid: onMap, Reading: utm, Stamps: []string{inSystem("EPSG:32613")}}, "<nil>"},
	} {
		if _, err := OpenQuestion(c.inputs, place.Options{}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v, want %s", c.inputs, err, c.want)
		}
	}
}

func TestAnArrayHeedsItsAuxiliaryFile(t *testing.T) {
	const header = "{'descr':'|u1','fortran_order':False,'shape':(2,1)}"
	const notes = `<PAMDataset><SRS>EPSG:32613</SRS><GeoTransform>100,10,0,200,0,10</GeoTransform>
		<PAMRasterBand band="1"><NoDataValue>7</NoDataValue><Scale>2</Scale></PAMRasterBand></PAMDataset>`
	array := "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + "\x07\x03"
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(notes)), nil }
	got, err := readWholeGrid(strings.NewReader(array), CostOptions{Name: "a.npy", Open: open})
	if err != nil || fmt.Sprint(got.cells, *got.Georef) != "[6 NaN] {[100 10 0 220 0 -10] 32613 metre }" {
		t.Errorf("got %v on %v, %v", got.cells, got.Georef, err)
	}
}
