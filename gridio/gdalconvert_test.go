package gridio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/place"
)

// askWithGDAL runs a search for one cell on the files of the working folder, and returns its results and notices.
func askWithGDAL(ctx context.Context, inputs PlaceInputs, opts place.Options) (
	_ []*place.Result, notices string, _ error,
) {
	gdal := NewGDAL(ctx)
	defer gdal.Close()
	inputs.Stamps, inputs.Reading.GDAL = []string{"#"}, gdal
	inputs.Reading.Open = func(name string) (io.ReadCloser, error) { return os.Open(name) }
	opts.Notice = func(remark error) { notices += remark.Error() }
	question, err := OpenQuestion(inputs, opts)
	if err != nil {
		return nil, notices, err
	}
	defer question.Close()
	results, err := question.Find(ctx)
	return results, notices, err
}

// inEmptyFolders moves a test to a folder of its own, and checks at its end that it left no temporary file.
func inEmptyFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%s was left behind", left[0].Name())
		}
	})
}

// A lot round the cells from row 5, column 7 on, of a grid of 30 m whose corner is at 500000, 4400000.
const lotInUTM = `{"type":"Feature","id":"lot-70","properties":{"id":7,"FID":7,"crops":["rye"]},
	"crs":{"type":"name","properties":{"name":"EPSG:32613"}},"geometry":{"type":"Polygon",
	"coordinates":[[[500195,4399865],[500465,4399865],[500465,4399595],[500195,4399595],[500195,4399865]]]}}`

func TestGDALConvertsWhatIsNotReadHere(t *testing.T) {
	inEmptyFolders(t)
	writeFile(t, "seed.asc", numberedGrid(t, 20, 20, 500000, 4399400, 30, true))
	writeFile(t, "lot.geojson", lotInUTM)
	writeFile(t, "dash.vrt", `<OGRVRTDataSource><OGRVRTLayer name="-sql"><SrcDataSource>lot.geojson</SrcDataSource>
		<SrcLayer>lot</SrcLayer></OGRVRTLayer></OGRVRTDataSource>`)
	for _, line := range []string{
		"gdal_translate -a_srs EPSG:32613 -ot Int16 seed.asc g.tif",
		"gdal_translate -a_nodata 0 -a_scale 0.5 -of HFA g.tif ./--help",
		"gdal_translate -b 1 -b 1 g.tif two.nc",
		"gdal_translate -b 1 -b 1 -scale_2 0 1 -1 0 -mo NODATA_VALUES=0\t-1 g.tif colours.tif",
		"gdal_translate -mask 1 -co COMPRESS=LZMA g.tif masked.tif",
		"gdal_translate -srcwin 0 0 20 3 -scale 0 1 1 1 g.tif top.tif",
		"gdalwarp -t_srs EPSG:4326 -tr 0.00005 0.00005 top.tif top4326.tif",
		"gdal_translate -a_srs EPSG:32620 g.tif far.tif",
		"gdal_translate -a_srs EPSG:32613+6360 g.tif feet.tif",
		"ogr2ogr -select crops -nln lots -t_srs EPSG:26713 two.gpkg lot.geojson",
		"ogr2ogr -select crops -nln more -update two.gpkg lot.geojson",
	} {
		runGDAL(t, "", "", strings.Split(strings.ReplaceAll(strings.ReplaceAll(line, " ", "\n"), "\t", " "), "\n")...)
	}
	for _, c := range []struct {
		inputs PlaceInputs
		want   string
	}{
		{PlaceInputs{Grid: "@--help"}, "0.5 --help: it is an ERDAS Imagine file, so GDAL converted it"},
		{PlaceInputs{Grid: "@two.nc"}, `["Band1" "Band2"]`},
		{PlaceInputs{Grid: "@two.nc:Band2"}, "0 two.nc:Band2"},
		{PlaceInputs{Grid: "@colours.tif:1"}, "1 "},
		{PlaceInputs{Grid: "@masked.tif"}, "1 masked.tif: it is a GeoTIFF with LZMA"},
		{PlaceInputs{Grid: "@lot.geojson"}, "it holds shapes"},
		{PlaceInputs{Grid: "@g.tif", Exclude: []string{"@top4326.tif"}}, "60 top4326.tif: it is in EPSG:4326"},
		{PlaceInputs{Grid: "@g.tif", Exclude: []string{"@far.tif"}}, "it misses the grid"},
		{PlaceInputs{Grid: "@g.tif", Within: "two.gpkg:lots"}, "107 two.gpkg:lots: it is a GeoPackage"},
		{PlaceInputs{Grid: "@g.tif", Within: "dash.vrt"}, "for an option"},
		{PlaceInputs{Grid: "@g.tif", Within: "seed.asc"}, "it holds no shapes"},
	} {
		results, notices, err := askWithGDAL(t.Context(), c.inputs, place.Options{})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(results[0].Cost, " ", notices)
		}
		if !strings.Contains(got, c.want) || err == nil && !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %s, want %s", c.inputs, got, c.want)
		}
	}
	file, _ := os.Open("feet.tif")
	defer file.Close()
	if feet, err := OpenCosts(file, CostOptions{}); err != nil || feet.HeightUnit != 1200.0/3937 {
		t.Errorf("heights in survey feet: got %+v, %v", feet, err)
	}
}

func TestGDALWritesSites(t *testing.T) {
	inEmptyFolders(t)
	runGDAL(t, "", "", "ogr2ogr", "--version")
	writeFile(t, "g.asc", numberedGrid(t, 20, 20, 500000, 4399400, 30, true))
	inputs := PlaceInputs{Grid: "@g.asc", Within: lotInUTM + `{"type":"Feature","id":8,"geometry":null}`, Each: true}
	inputs.Reading.EPSG = 32613
	results, _, err := askWithGDAL(t.Context(), inputs, place.Options{Count: 3})
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	_ = WriteSitesCSV(&table, results...)
	lines := strings.Split(table.String(), "\n")
	if lines[0] != "feature,id,rank,row,col,stamp,cells,sum,mean,x,y,area,lon,lat,square_metres,feature_id,FID,crops" ||
		!strings.HasPrefix(lines[1], "0,lot-70,1,5,7,") || strings.TrimRight(lines[4], ",") != "1,8" {
		t.Errorf("the table is\n%s", &table)
	}
	gdal := NewGDAL(t.Context())
	defer gdal.Close()
	writeFile(t, "sites.qix", "an index of older sites")
	for _, format := range []string{"gpkg", "shp"} {
		if err := gdal.WriteSites("sites."+format, format, results...); err != nil {
			t.Fatal(err)
		}
		listing := runGDAL(t, "", "", "ogrinfo", "-al", "sites."+format)
		if strings.Count(listing, "id (String) = lot-70") != 3 || !strings.Contains(listing, "UTM zone 13N") {
			t.Errorf("ogrinfo says %s", listing)
		}
	}
	if _, err := os.Stat("sites.qix"); err == nil {
		t.Error("the older index is still there")
	}
	// One of the files can't be replaced, so none is.
	writeFile(t, "sites.dbf", "old")
	if err := errors.Join(os.Remove("sites.shx"), os.Mkdir("sites.shx", 0o700)); err != nil {
		t.Fatal(err)
	}
	err = gdal.WriteSites("sites.shp", "shp", results...)
	if old, _ := os.ReadFile("sites.dbf"); err == nil || string(old) != "old" {
		t.Errorf("got %v, and a .dbf of %d bytes", err, len(old))
	}
}

func TestGDALsProgramsFailOrAreEnded(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the programs are played by shell scripts")
	}
	inEmptyFolders(t)
	writeFile(t, "g.img", "EHFA_HEADER_TAG")
	described := `echo '{"size":[2,2],"bands":[{"type":"Byte"}]}'`
	for want, scripts := range map[string]map[string]string{
		"gdal_translate isn't on the PATH|apt install": {},
		"gdal_translate failed: ERROR 1: no room":      {"gdal_translate": "echo 'ERROR 1: no room' >&2; exit 1"},
		"gdal_translate failed: ERROR 3: bad block":    {"gdal_translate": "echo 'ERROR 3: bad block' >&2"},
		"canceled": {"gdal_translate": ": > started; exec /bin/sleep 60"},
	} {
		bin := t.TempDir()
		maps.Copy(scripts, map[string]string{"gdalinfo": described})
		for name, script := range scripts {
			if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		t.Setenv("PATH", bin)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for ctx.Err() == nil && os.Remove("started") != nil {
				time.Sleep(time.Millisecond)
			}
			cancel()
		}()
		_, _, err := askWithGDAL(ctx, PlaceInputs{Grid: "@g.img"}, place.Options{})
		cancel()
		wantError(t, want, err, want)
	}
}

func TestANarrowMarkOfAMaskInAnyFormatOrCRSExcludesItsCell(t *testing.T) {
	inEmptyFolders(t)
	writeFile(t, "seed.asc", numberedGrid(t, 20, 20, 500000, 4399400, 30, true))
	// The cheapest cell has a mark of 5 m, off its centre.
	writeFile(t, "mark.asc", "ncols 6 nrows 6 xllcorner 500000 yllcorner 4399970 cellsize 5\n"+
		strings.Repeat("0 ", 7)+"1"+strings.Repeat(" 0", 28))
	for _, line := range []string{
		"gdal_translate -a_srs EPSG:32613 seed.asc g.tif",
		"gdal_translate -a_srs EPSG:32613 -of HFA mark.asc mark.img",
		"gdalwarp -t_srs EPSG:4326 -tr 0.00002 0.00002 mark.img degrees.tif",
		"gdalwarp -t_srs EPSG:3413 -tr 2 2 mark.img turned.tif",
	} {
		runGDAL(t, ".", "", strings.Fields(line)...)
	}
	for _, mask := range []string{"@mark.asc", "@mark.img", "@degrees.tif", "@turned.tif"} {
		inputs := PlaceInputs{Grid: "@g.tif", Exclude: []string{mask}}
		results, _, err := askWithGDAL(t.Context(), inputs, place.Options{})
		if err != nil || results[0].Cost.Float64() != 1 {
			t.Errorf("%s: got %v, %v", mask, results, err)
		}
	}
}

func TestAStandInIsNotLostInASlopeOrABlend(t *testing.T) {
	inEmptyFolders(t)
	heights := func(west int, isHole func(row, col int) bool) string {
		text := fmt.Sprintf("ncols 20 nrows 20 xllcorner %d yllcorner 4399400 cellsize 30\n", west)
		for i := range 400 {
			if isHole(i/20, i%20) {
				text += "-9999 "
			} else {
				text += fmt.Sprint(1000+i*i%7, " ")
			}
		}
		return text
	}
	isOne := func(row, col int) bool { return row == 9 && col == 9 }
	writeFile(t, "pit.asc", heights(500000, isOne))
	writeFile(t, "shifted.asc", heights(500010, isOne))
	writeFile(t, "lake.asc", heights(500000, func(row, col int) bool { return row/8 == 1 && col/8 == 1 }))
	ask := func(layer string, opts place.Options, noData ...string) ([]*place.Result, error) {
		results, _, err := askWithGDAL(t.Context(), PlaceInputs{
			Grid: numberedGrid(t, 20, 20, 500000, 4399400, 30, true), Layers: []string{"dem=" + layer},
			Reading: CostOptions{CRS: "EPSG:32613", NoData: noData},
		}, opts)
		return results, err
	}
	steepest := place.Options{Score: "max(slope(dem))", Maximize: true}
	for _, layer := range []string{"pit.asc", "shifted.asc"} {
		_, err := ask(layer, steepest)
		wantError(t, layer, err, "dem=-9999")
	}
	runGDAL(t, ".", "", strings.Fields("gdalwarp -s_srs EPSG:32613 -t_srs EPSG:4326 -te -104.9995 39.745 "+
		"-104.9935 39.7495 -ot Float32 lake.asc lake.tif")...)
	_, err := ask("lake.tif", place.Options{Score: "max(slope(dem))"})
	wantError(t, "a warped lake", err, "dem=-9999")
	if results, err := ask("lake.tif", steepest, "dem=-9999"); err != nil || results[0].Cost.Float64() > 20 {
		t.Errorf("the shore counts as a cliff: %v, %v", results, err)
	}
}

func TestShapesWithoutACRSMustMeetTheGrid(t *testing.T) {
	inEmptyFolders(t)
	writeFile(t, "lot.geojson", lotInUTM)
	inputs := PlaceInputs{
		Grid: numberedGrid(t, 20, 20, 500000, 4399400, 30, true), Reading: CostOptions{CRS: "EPSG:32613"},
	}
	for code, isRight := range map[string]bool{"32613": true, "4326": true, "32612": false} {
		runGDAL(t, ".", "", "ogr2ogr", "-select", "id", "-t_srs", "EPSG:"+code, code+".shp", "lot.geojson")
		if err := os.Remove(code + ".prj"); err != nil {
			t.Fatal(err)
		}
		inputs.Exclude = []string{"@" + code + ".shp"}
		_, _, err := askWithGDAL(t.Context(), inputs, place.Options{})
		if isRight != (err == nil) || !isRight && !strings.Contains(err.Error(), ".prj") {
			t.Errorf("shapes in EPSG:%s: %v", code, err)
		}
	}
}

func TestAMaskInAnotherCRSHoldsAcross180DegreesAndOnTheWholeWorld(t *testing.T) {
	inEmptyFolders(t)
	marked := func(west, south, cell float64) string {
		return fmt.Sprintf("ncols 8 nrows 4 xllcorner %f yllcorner %f cellsize %f\n%s",
			west, south, cell, strings.Repeat("1 ", 32))
	}
	for _, c := range []struct{ grid, mask, system string }{
		{numberedGrid(t, 2, 6, 179.7, 1, 0.1, true), marked(750e3, 80e3, 20e3), "EPSG:32660"},
		{numberedGrid(t, 12, 36, -180, -60, 10, true), marked(-18.1e6, -9.05e6, 4.525e6), "ESRI:54009"},
	} {
		writeFile(t, "mask.asc", c.mask)
		runGDAL(t, ".", "", "gdal_translate", "-a_srs", c.system, "-outsize", "800", "400", "mask.asc", "mask.tif")
		results, _, err := askWithGDAL(t.Context(), PlaceInputs{
			Grid: c.grid, Exclude: []string{"@mask.tif"}, Reading: CostOptions{CRS: "EPSG:4326"},
		}, place.Options{})
		if err != nil || results[0].Status != place.Impossible {
			t.Errorf("%s: got %v, %v", c.system, results, err)
		}
	}
}
