package web

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

// What the command hands to GDAL, the server refuses, though GDAL's programs are on its PATH.
func TestTheServerRunsNoProgram(t *testing.T) {
	bin := t.TempDir()
	mark := filepath.Join(bin, "ran")
	for _, name := range []string{"gdalinfo", "gdal_translate", "gdalwarp", "gdaltransform", "ogrinfo", "ogr2ogr"} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n: > '"+mark+"'\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	const grid = "ncols 2 nrows 1 xllcorner 400000 yllcorner 300000 cellsize 30 1 2"
	files := []string{
		"a.img", "EHFA_HEADER_TAG", "a.gpkg", "SQLite format 3\x00", "grid.asc", grid,
		"mask.asc", grid, "mask.prj", "EPSG:32631",
		"lot.geojson", `{"type":"Polygon","coordinates":[[[-2,52],[-1,52],[-1,53]]]}`,
	}
	const onGrid = `{"stamp":["#"],"file":"grid.asc","crs":"EPSG:27700"`
	s := newSite(t, nil)
	for _, spec := range []string{
		`{"stamp":["#"],"file":"a.img"}`, onGrid + `,"within":"a.gpkg"}`, onGrid + `,"exclude":["@a.gpkg"]}`,
		onGrid + `,"exclude":["@mask.asc"]}`, onGrid + `,"within":"lot.geojson"}`,
	} {
		s.post("place", spec, files...).want(t, http.StatusBadRequest, "GDAL")
	}
	s.post("place", onGrid+"}", files...).want(t, http.StatusOK, `"cost":1`)
	if _, err := os.Stat(mark); err == nil {
		t.Error("the server ran a program")
	}
}

func TestAShapefileIsUploadedAsItsFiles(t *testing.T) {
	files := []string{"grid.asc", "ncols 2 nrows 1 xllcorner 2 yllcorner 0 cellsize 1 1 2"}
	for _, name := range []string{"lots.shp", "lots.dbf", "lots.cpg"} {
		content, err := os.ReadFile(filepath.Join("../../../gridio/testdata/shapes", name))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, name, string(content))
	}
	const spec = `{"stamp":["#"],"file":"grid.asc","within":"lots.shp","each":true}`
	newSite(t, nil).post("place", spec, files...).want(t, http.StatusOK, `"name":"Łąka"`, `"cost":1`)
}
