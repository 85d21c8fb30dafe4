package gridio

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The files in shapeFolder come from the script beside them, which has GDAL convert the GeoJSON there.
const shapeFolder = "testdata/shapes"

func shapeFiles(t testing.TB) map[string]string {
	files := map[string]string{}
	entries, err := os.ReadDir(shapeFolder)
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(shapeFolder, entry.Name()))
		files[entry.Name()] = string(content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func zipped(files map[string]string, names ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range names {
		w, _ := archive.Create(name)
		_, _ = w.Write([]byte(files[strings.ToLower(filepath.Base(name))]))
	}
	_ = archive.Close()
	return out.String()
}

func readShapes(files map[string]string, name string) (*Layer, error) {
	in, err := OpenInput(name, CostOptions{Open: openAmong(files)})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return in.Shapes()
}

// describeShapes doesn't depend on the way that rings wind, or on the order of polygons.
func describeShapes(layer *Layer) (text string) {
	for _, feature := range layer.Features {
		var polygons []string
		for _, polygon := range feature.Polygons {
			var rings []string
			for _, ring := range polygon {
				points := slices.Clone(ring[1:])
				slices.SortFunc(points, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
				rings = append(rings, fmt.Sprint(points))
			}
			polygons = append(polygons, fmt.Sprint(rings))
		}
		slices.Sort(polygons)
		text += fmt.Sprintf("%s %v %s\n", polygons, feature.Lines, feature.Properties)
	}
	return text
}

func TestShapefilesReadAsTheGeoJSONThatTheyCameFrom(t *testing.T) {
	files := shapeFiles(t)
	files["one.zip"] = zipped(files, "data/LOTS.SHP", "data/lots.dbf", "data/lots.prj", "data/lots.cpg",
		"__MACOSX/data/._lots.shp", "readme.txt")
	files["two.zip"] = zipped(files, "lots.shp", "roads.shp", "roads.dbf", "roads.shx", "roads.prj")
	for name, source := range map[string]string{
		"lots.shp": "lots", "lots-zm.shp": "lots", "roads.shp": "roads", "wells.shp": "wells", "fields.shp": "fields",
		"one.zip": "lots", "one.zip:LOTS": "lots", "two.zip:roads": "roads", "two.zip:2": "roads",
	} {
		want, _ := readShapes(files, source+".geojson")
		got, err := readShapes(files, name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if describeShapes(got) != describeShapes(want) || !strings.Contains(got.CRS, "13") {
			t.Errorf("%s: got, in %s,\n%swant\n%s", name, got.CRS, describeShapes(got), describeShapes(want))
		}
	}
	_, err := readShapes(files, "two.zip")
	wantError(t, "two.zip", err, `"lots" "roads"|FILE:lots`)
}

func TestEditedAndDamagedShapefiles(t *testing.T) {
	clean := shapeFiles(t)
	put := func(text string, at int, value uint32) string {
		return text[:at] + string(binary.LittleEndian.AppendUint32(nil, value)) + text[at+4:]
	}
	shp, shx, dbf := clean["roads.shp"], clean["roads.shx"], clean["roads.dbf"]
	firstRecord := int(binary.LittleEndian.Uint16([]byte(dbf[8:])))
	for _, c := range []struct{ file, content, want string }{
		{"roads.shx", shx[:100] + shx[108:] + shx[100:108], `[] [[[7 7] [8 9]]] {"name":"Main"}`},
		{"roads.dbf", dbf[:firstRecord] + "*" + dbf[firstRecord+1:], `<nil>[] [[[7 7] [8 9]]] {"name":"Süd"}`},
		{"roads.cpg", "ANSI 1251", `"Sьd"`},
		{"roads.cpg", "932", `code page "932"; that takes GDAL`},
		{"roads.prj", "what?", "GDAL"},
		{"roads.dbf", clean["lots.dbf"], "don't belong together"},
		{"roads.dbf", dbf[:len(dbf)-9], ".dbf file beside it: it is cut short"},
		{"roads.shx", clean["lots.shx"], "another's"},
		{"roads.shp", shp[:len(shp)-1], "cut short"},
		{"roads.shp", shp[:24] + "\x7f" + shp[25:], "limit of 256 MiB"},
		{"roads.shp", put(shp, 108, 31), "MultiPatch"},
		{"roads.shp", put(shp, 108, 4), "type 4"},
		{"roads.shp", put(shp, 148, 1<<31), "too short"},
		{"roads.shp", put(shp, 152, 9), "out of order"},
		{"roads.shp", put(shp, 164, 0x7ff80000), "no finite number"},
	} {
		files := maps.Clone(clean)
		files[c.file] = c.content
		layer, err := readShapes(files, "roads.shp")
		got := fmt.Sprint(err)
		if err == nil {
			got += describeShapes(layer)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("a changed %s: got %s, want %s", c.file, got, c.want)
		}
	}
}

func FuzzShapefile(f *testing.F) {
	files := shapeFiles(f)
	for _, stem := range []string{"lots", "lots-zm", "roads", "wells", "fields"} {
		f.Add(files[stem+".shp"][4:], files[stem+".shx"], files[stem+".dbf"])
		f.Add(files[stem+".shp"][4:], "", "")
	}
	f.Fuzz(func(t *testing.T, shp, shx, dbf string) {
		files := map[string]string{"a.shp": "\x00\x00\x27\x0a" + shp, "a.shx": shx, "a.dbf": dbf}
		maps.DeleteFunc(files, func(_, content string) bool { return content == "" })
		layer, err := readShapes(files, "a.shp")
		for i := 0; err == nil && i < len(layer.Features); i++ {
			if _, err := json.Marshal(layer.Features[i]); err != nil {
				t.Errorf("feature %d has a number or a property that is no JSON: %v", i, err)
			}
		}
	})
}
