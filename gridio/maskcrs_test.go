package gridio

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// A lattice is the square cells of a raster in a CRS.
type lattice struct {
	system            string
	rows, cols        int
	west, south, cell float64
}

func (l lattice) esri(cells []string) string {
	return fmt.Sprintf("ncols %d nrows %d xllcorner %f yllcorner %f cellsize %f\n%s",
		l.cols, l.rows, l.west, l.south, l.cell, strings.Join(cells, " "))
}

// The marks are 1 and -1 once they are scaled, so a sum would lose some.
func TestAMaskInAnotherCRSMarksJustTheCellsThatItOverlaps(t *testing.T) {
	inEmptyFolders(t)
	for name, c := range map[string]struct{ grid, mask lattice }{
		"degrees across 180": {
			lattice{"EPSG:4326", 8, 12, 179.4, 1, 0.1}, lattice{"EPSG:32660", 30, 40, 760e3, 100e3, 4e3}},
		"a mask that ends at 180": {
			lattice{"EPSG:32660", 10, 10, 600e3, 100e3, 50e3}, lattice{"EPSG:4326", 12, 720, -180, 0, 0.5}},
		"a mask from 0 to 360": {
			lattice{"EPSG:3857", 10, 10, -1e6, -1e6, 2e5}, lattice{"EPSG:4326", 20, 360, 0, -10, 1}},
		"a grid on the pole": {
			lattice{"EPSG:3413", 9, 9, -1.4e6, -1.3e6, 3e5}, lattice{"EPSG:4326", 6, 90, -180, 66, 4}},
		"a mask on the pole": {
			lattice{"EPSG:4326", 4, 72, -180, 70, 5}, lattice{"EPSG:3413", 20, 20, -2e6, -2.1e6, 2e5}},
		"an oval mask": {
			lattice{"EPSG:4326", 12, 24, -180, -90, 15}, lattice{"ESRI:54009", 19, 37, -18.5e6, -9.5e6, 1e6}},
	} {
		rng := rand.New(rand.NewPCG(25, uint64(len(name))))
		values := make([]string, c.mask.rows*c.mask.cols)
		for i := range values {
			values[i] = "3"
			if rng.IntN(12) == 0 {
				values[i] = pick(rng, "2", "4")
			}
		}
		writeFile(t, "mask.asc", c.mask.esri(values))
		runGDAL(t, ".", "", "gdal_translate", "-a_srs", c.mask.system, "-a_offset", "-3", "mask.asc", "mask.tif")
		got := maskOn(t, "mask.tif", c.grid)
		convert, turn := crs.Transform(c.grid.system, c.mask.system), crs.CutOf(c.mask.system).Period
		// hasMark tries points all over a cell that is grown by a margin.
		hasMark := func(row, col int, margin float64, side int) bool {
			for i := range side * side {
				across, down := float64(i%side)/float64(side-1), float64(i/side)/float64(side-1)
				x, y := convert(c.grid.west+(float64(col)-margin+across*(1+2*margin))*c.grid.cell,
					c.grid.south+(float64(c.grid.rows-row)+margin-down*(1+2*margin))*c.grid.cell)
				x, y = x-c.mask.west, float64(c.mask.rows)-(y-c.mask.south)/c.mask.cell
				if turn > 0 {
					x = math.Mod(x+turn, turn)
				}
				x /= c.mask.cell
				if x >= 0 && y >= 0 && x < float64(c.mask.cols) && y < float64(c.mask.rows) &&
					values[int(y)*c.mask.cols+int(x)] != "3" {
					return true
				}
			}
			return false
		}
		for i := range c.grid.rows * c.grid.cols {
			row, col := i/c.grid.cols, i%c.grid.cols
			switch isMarked := got.At(row, col) != 0; {
			case !isMarked && hasMark(row, col, -0.015, 20):
				t.Errorf("%s: the mark in row %d, column %d is lost", name, row, col)
			case isMarked && !hasMark(row, col, 0, 8) && !hasMark(row, col, 0.04, 109):
				t.Errorf("%s: row %d, column %d has no mark", name, row, col)
			}
		}
	}
}

// maskOn reads a mask through GDAL, on some cells.
func maskOn(t *testing.T, name string, cells lattice) *grid.Costs {
	gdal := NewGDAL(t.Context())
	defer gdal.Close()
	like, _ := OpenCosts(strings.NewReader(cells.esri([]string{"0"})), CostOptions{CRS: cells.system})
	open := func(name string) (io.ReadCloser, error) { return os.Open(name) }
	in, err := OpenInput(name, CostOptions{GDAL: gdal, Open: open})
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	mask, err := in.MaskOn(like)
	if err != nil {
		t.Fatal(err)
	}
	marks, err := grid.Collect(mask)
	if err != nil {
		t.Fatal(err)
	}
	return marks
}

func TestAWarpForASlopeLeavesOutAllMissingData(t *testing.T) {
	inEmptyFolders(t)
	heights := make([]string, 400)
	for i := range heights {
		heights[i] = map[int]string{0: "-9999", 50: "-32768"}[i%97]
		if heights[i] == "" {
			heights[i] = "1000"
		}
	}
	writeFile(t, "dem.asc", lattice{"", 20, 20, -105.001, 39.743, 0.0004}.esri(heights))
	runGDAL(t, ".", "", strings.Fields("gdal_translate -a_srs EPSG:4326 -ot Int16 -a_nodata -32768 dem.asc dem.tif")...)
	ask := func(noData ...string) ([]*place.Result, error) {
		results, _, err := askWithGDAL(t.Context(), PlaceInputs{
			Grid: numberedGrid(t, 20, 20, 500000, 4399400, 30, true), Layers: []string{"dem=dem.tif"},
			Reading: CostOptions{CRS: "EPSG:32613", NoData: noData},
		}, place.Options{Score: "max(slope(dem))", Maximize: true})
		return results, err
	}
	if results, err := ask("dem=7", "dem=-9999"); err != nil || results[0].Cost.Float64() > 1e-6 {
		t.Errorf("a plain with holes has a slope: %v, %v", results, err)
	}
}

func TestAWarpLevelsNoSlopeBesideAHoleOrAnEdge(t *testing.T) {
	inEmptyFolders(t)
	heights := make([]string, 64)
	for i := range heights {
		heights[i] = fmt.Sprint(1000 + 50*(i/8))
	}
	heights[27] = "-32768"
	writeFile(t, "dem.asc", lattice{"", 8, 8, -104.999, 39.7445, 0.0008}.esri(heights))
	runGDAL(t, ".", "", strings.Fields("gdal_translate -a_srs EPSG:4326 -ot Int16 -a_nodata -32768 dem.asc holed.tif")...)
	for _, marking := range []string{
		"gdal_translate",
		"gdal_translate -mask mask -a_nodata none",
		"gdal_translate -mask mask -a_nodata 7 --config GDAL_TIFF_INTERNAL_MASK YES",
		"gdal_translate -mask mask -a_nodata none -of VRT",
		"gdalwarp -dstalpha -dstnodata None -ot UInt16",
	} {
		dem := filepath.Join(t.TempDir(), "dem.tif")
		runGDAL(t, ".", "", append(strings.Fields(marking), "holed.tif", dem)...)
		results, _, err := askWithGDAL(t.Context(), PlaceInputs{
			Grid: numberedGrid(t, 100, 100, 500000, 4399200, 10, true), Layers: []string{"dem=" + dem},
			Reading: CostOptions{CRS: "EPSG:32613"},
		}, place.Options{Score: "max(slope(dem))"})
		want := math.Atan(50/(0.0008*111e3)) * 180 / math.Pi
		if err != nil || math.Abs(results[0].Cost.Float64()-want) > 0.1 {
			t.Errorf("%s: got %v, %v; want a least slope of %v", marking, results, err, want)
		}
	}
}

func TestConvertedHeightsAreInTheUnitOfAGivenCRS(t *testing.T) {
	inEmptyFolders(t)
	writeFile(t, "dem.asc", numberedGrid(t, 2, 2, 3e6, 1.7e6, 30, true))
	runGDAL(t, ".", "", "gdal_translate", "-of", "HFA", "dem.asc", "dem.img")
	gdal := NewGDAL(t.Context())
	defer gdal.Close()
	for _, name := range []string{"dem.asc", "dem.img"} {
		content, _ := os.ReadFile(name)
		dem, err := OpenCosts(strings.NewReader(string(content)), CostOptions{EPSG: 2232, GDAL: gdal})
		if err != nil || dem.HeightUnit != 1200.0/3937 {
			t.Errorf("%s: got %+v, %v", name, dem, err)
		}
	}
}
