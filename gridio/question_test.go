package gridio

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/place"
)

// planeText is an ESRI grid, from (500000, 4400000) to the north-east, of a plane that rises 3 in 10 and 4 in 10.
func planeText(side int, cell float64) string {
	text := fmt.Sprintf("ncols %d\nnrows %[1]d\nxllcorner 500000\nyllcorner 4400000\ncellsize %v\n", side, cell)
	for i := range side * side {
		text += fmt.Sprintln(cell * (0.3*(float64(i%side)+0.5) + 0.4*(float64(i/side)+0.5)))
	}
	return text
}

// slopesOfLayer returns the least and the greatest slope of a layer on a grid of 30 m.
func slopesOfLayer(t *testing.T, folder, layer string, gdal *GDAL) (least, most float64) {
	open := func(name string) (io.ReadCloser, error) { return os.Open(name) }
	question, err := OpenQuestion(PlaceInputs{
		Grid: planeText(12, 30), Stamps: []string{"#"}, Layers: []string{"dem=" + filepath.Join(folder, layer)},
		Reading: CostOptions{Open: open, CRS: "EPSG:32613", GDAL: gdal},
	}, place.Options{Score: "max(slope(dem))", Top: 1000, Report: []string{"mean(slope(dem))"}})
	if err != nil {
		t.Fatal(err)
	}
	defer question.Close()
	results, err := question.Find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sites := results[0].Placements
	if len(sites) != 10*10 {
		t.Fatalf("%d cells have a slope", len(sites))
	}
	return sites[0].Cost.Float64(), sites[len(sites)-1].Measures.Values[0].Float64()
}

func TestSlopeOfALayerOnOtherCellsHasNoTerraces(t *testing.T) {
	folder, want := t.TempDir(), math.Atan(0.5)*180/math.Pi
	for _, cell := range []float64{7, 10, 45, 90, 180} {
		writeFile(t, filepath.Join(folder, "dem.asc"), planeText(int(math.Ceil(360/cell)), cell))
		if least, most := slopesOfLayer(t, folder, "dem.asc", nil); most-want > 1e-4 || want-least > 1e-4 {
			t.Errorf("on cells of %v m the slopes are from %v to %v, want %v", cell, least, most, want)
		}
	}
	shift := strings.NewReplacer("500000", "499100", "4400000", "4399100")
	writeFile(t, filepath.Join(folder, "dem.asc"), shift.Replace(planeText(24, 90)))
	runGDAL(t, folder, "", strings.Fields(
		"gdalwarp -q -s_srs EPSG:32613 -t_srs EPSG:4326 -r bilinear -ot Float64 dem.asc degrees.tif")...)
	gdal := NewGDAL(t.Context())
	defer gdal.Close()
	if least, most := slopesOfLayer(t, folder, "degrees.tif", gdal); most-want > 0.5 || want-least > 0.5 {
		t.Errorf("after a warp the slopes are from %v to %v, want %v", least, most, want)
	}
}

func TestALayerWithoutACRSHasHeightsInTheGridsUnit(t *testing.T) {
	results, _, err := askWithGDAL(t.Context(), PlaceInputs{
		Grid: planeText(4, 30), Layers: []string{"dem=" + planeText(4, 30)}, Reading: CostOptions{CRS: "EPSG:2232"},
	}, place.Options{Score: "max(slope(grid))", Report: []string{"max(slope(dem))"}})
	if err != nil {
		t.Fatal(err)
	}
	if site := results[0].Placements[0]; site.Cost != site.Measures.Values[0] {
		t.Errorf("the grid has a slope of %v, and the same layer one of %v", site.Cost, site.Measures.Values[0])
	}
}

func TestALimitIsRoundedForAFloat32LayerThatStartsBelowTheGridsTop(t *testing.T) {
	inEmptyFolders(t)
	writeFile(t, "risk.asc", "ncols 1 nrows 1 xllcorner 500000 yllcorner 4400000 cellsize 30\n0.1")
	runGDAL(t, ".", "", strings.Fields("gdal_translate -q -ot Float32 risk.asc risk.tif")...)
	results, _, err := askWithGDAL(t.Context(), PlaceInputs{Grid: planeText(4, 30), Layers: []string{"risk=risk.tif"}},
		place.Options{Require: []string{"max(risk) <= 0.1"}})
	if err != nil || results[0].Status != place.Optimal {
		t.Errorf("got %+v, %v", results, err)
	}
}
