package gridio

// GDAL is the reference for rasters and their coordinates, so these tests ask its programs.

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// runGDAL runs a program of GDAL's in a folder, and returns what it prints.
func runGDAL(t *testing.T, folder, input string, words ...string) string {
	t.Helper()
	if _, err := exec.LookPath(words[0]); err != nil && os.Getenv("GRIDSTAMP_REQUIRE_TOOLS") == "" {
		t.Skipf("GDAL's %s is not installed", words[0])
	}
	var complaints strings.Builder
	program := exec.Command(words[0], words[1:]...)
	program.Dir, program.Stdin, program.Stderr = folder, strings.NewReader(input), &complaints
	output, err := program.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, &complaints)
	}
	return string(output)
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeRandomRaster has GDAL write a raster that varies in type, no-data value, layout, sidecars and CRS.
func writeRandomRaster(t *testing.T, rng *rand.Rand, folder string) (name string, options []string) {
	const rows, cols = 37, 45
	crs := pick(rng,
		"EPSG:32613 480000 4400000 30", "EPSG:4326 10 60 0.001",
		"EPSG:2263 980000 200000 50", "EPSG:3857 900000 8000000 20",
		"+proj=tmerc,+lat_0=39,+lon_0=1,+datum=WGS84 1000 1000 10",
		"+proj=aea,+lat_1=20,+lat_2=60,+datum=NAD83 0 4000000 25")
	var system string
	var x, y, cell float64
	_, _ = fmt.Sscan(crs, &system, &x, &y, &cell)
	seed := fmt.Sprintf("ncols %d\nnrows %d\nxllcorner %v\nyllcorner %v\ncellsize %v\n", cols, rows, x, y, cell)
	for range rows * cols {
		seed += fmt.Sprint(pick(rng, 0, 7, rng.IntN(120), rng.IntN(120)), pick(rng, " ", ".1 "))
	}
	writeFile(t, filepath.Join(folder, "seed.asc"), seed)
	name = pick(rng, "raster.tif", "raster.tif", "raster.tif", "raster.asc")
	choices := []string{
		"-ot " + pick(rng, "Byte", "Int16", "UInt16", "Int32", "UInt32", "Float32", "Float64"),
		pick(rng, "", "-a_nodata 7", "-a_nodata 0", "-mask 1"),
		pick(rng, "", "", "-a_scale 0.25 -a_offset -3"),
	}
	if strings.Contains(choices[0], "Float") && rng.IntN(2) == 0 {
		choices[1] = "-a_nodata 7.1"
	}
	if name == "raster.tif" {
		choices = append(choices,
			pick(rng, "", "-co COMPRESS=LZW", "-co COMPRESS=DEFLATE -co PREDICTOR=2",
				"-co COMPRESS=ZSTD", "-co COMPRESS=PACKBITS"),
			pick(rng, "", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32", "-co BLOCKYSIZE=5"),
			pick(rng, "", "-co ENDIANNESS=BIG", "-co BIGTIFF=YES",
				"-co PROFILE=BASELINE -co TFW=YES", "-co PROFILE=GeoTIFF"),
			pick(rng, "", "-mo AREA_OR_POINT=Point"),
			"--config GDAL_TIFF_INTERNAL_MASK "+pick(rng, "YES", "NO"),
		)
	}
	options = append(strings.Fields(strings.Join(choices, " ")), "-a_srs", strings.ReplaceAll(system, ",", " "))
	runGDAL(t, folder, "", slices.Concat([]string{"gdal_translate", "-q"}, options, []string{"seed.asc", name})...)
	return name, options
}

// cellsByGDAL returns a raster's values, with NaN where its mask says that there is no data.
func cellsByGDAL(t *testing.T, folder, name string) []float64 {
	plane := func(options string) []float64 {
		runGDAL(t, folder, "",
			strings.Fields("gdal_translate -q -of ENVI -ot Float64 -a_nodata none "+options+" "+name+" raw")...)
		raw, _ := os.ReadFile(filepath.Join(folder, "raw"))
		values := make([]float64, len(raw)/8)
		_, _ = binary.Decode(raw, binary.NativeEndian, values)
		return values
	}
	values := plane("-unscale")
	for i, valid := range plane("-b mask") {
		if valid == 0 {
			values[i] = math.NaN()
		}
	}
	return values
}

func pointByGDAL(t *testing.T, folder string, x, y float64, words ...string) (float64, float64) {
	printed := runGDAL(t, folder, fmt.Sprintln(x, y), append([]string{"gdaltransform"}, words...)...)
	if _, err := fmt.Sscan(printed, &x, &y); err != nil {
		t.Fatalf("gdaltransform %q printed %q", words, printed)
	}
	return x, y
}

func TestRandomRastersReadAsInGDAL(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			name, options := writeRandomRaster(t, rand.New(rand.NewPCG(seed, 5)), folder)
			open := func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(folder, name)) }
			read := func() *CostReader {
				file, _ := open(name)
				t.Cleanup(func() { file.Close() })
				costs, err := OpenCosts(file, CostOptions{Name: name, Open: open})
				if err != nil {
					t.Fatalf("%s %q: %v", name, options, err)
				}
				return costs
			}
			file, _ := open(name)
			defer file.Close()
			got, err := readWholeGrid(file, CostOptions{Name: name, Open: open})
			same := func(a, b float64) bool { return math.Abs(a-b) < 1e-5 || math.IsNaN(a) && math.IsNaN(b) }
			if want := cellsByGDAL(t, folder, name); err != nil || !slices.EqualFunc(got.cells, want, same) {
				t.Fatalf("%s %q: got %.99v, %v; want %.99v", name,
					options, fmt.Sprint(got.cells), err, fmt.Sprint(want))
			}
			checkSiteLiesWhereGDALPutsIt(t, folder, name, read())
		})
	}
}

// checkSiteLiesWhereGDALPutsIt has ogr2ogr read our GeoJSON, and bring it to longitude and latitude.
func checkSiteLiesWhereGDALPutsIt(t *testing.T, folder, name string, costs *CostReader) {
	cell, _ := grid.ParseStamp("#")
	result, err := place.Find(t.Context(), costs, place.Options{Stamps: []grid.Stamp{cell}, Georef: costs.Georef})
	if err != nil {
		t.Fatal(err)
	}
	var sites strings.Builder
	if err := WriteSitesGeoJSON(&sites, result); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(folder, "sites.geojson"), sites.String())
	if summary := runGDAL(t, folder, "", "ogrinfo", "-al", "-so",
		"sites.geojson"); !strings.Contains(summary, "Feature Count: 1") {
		t.Fatalf("ogrinfo says %s", summary)
	}
	lonLats := runGDAL(t, folder, "",
		strings.Fields("ogr2ogr -f GeoJSON -t_srs EPSG:4326 /vsistdout/ sites.geojson")...)
	layer, err := ReadGeoJSON(strings.NewReader(lonLats))
	if err != nil {
		t.Fatal(err)
	}
	lo, hi := layer.Features[0].Bounds()
	site := result.Placements[0]
	x, y := pointByGDAL(t, folder, float64(site.Col)+0.5, float64(site.Row)+0.5, "-t_srs", "EPSG:4326", name)
	if math.Hypot((lo[0]+hi[0])/2-x, (lo[1]+hi[1])/2-y) > 1e-6 {
		t.Errorf("the site reaches from %v to %v, and GDAL has its cell at %v, %v", lo, hi, x, y)
	}
}

func TestReprojectionAsInGDAL(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 5))
	for code, centre := range map[string][2]float64{
		"EPSG:32613": {-105, 40}, "EPSG:32756": {153, -30}, "EPSG:32601": {-177, 75},
		"EPSG:25832": {9, 52}, "EPSG:26918": {-75, 41}, "EPSG:3857": {100, -60},
	} {
		lon, lat := centre[0]+5*rng.Float64()-2.5, centre[1]+5*rng.Float64()
		wantX, wantY := pointByGDAL(t, "", lon, lat, "-s_srs", "EPSG:4326", "-t_srs", code)
		forward, err := grid.Reprojection("EPSG:4326", code)
		if err != nil {
			t.Fatal(err)
		}
		// NAD83 is taken for WGS 84, from which it lies up to two metres.
		slack := map[bool]float64{true: 2, false: 0.002}[code == "EPSG:26918"]
		if x, y := forward(lon, lat); math.Hypot(x-wantX, y-wantY) > slack {
			t.Errorf("%v, %v in %s: got %v, %v; want %v, %v", lon, lat, code, x, y, wantX, wantY)
		}
		back, _ := grid.Reprojection(code, "EPSG:4326")
		if x, y := back(forward(lon, lat)); math.Hypot(x-lon, y-lat) > 1e-9 {
			t.Errorf("%v, %v comes back from %s as %v, %v", lon, lat, code, x, y)
		}
	}
}
