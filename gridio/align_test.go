package gridio

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

// numberedGrid returns a file whose cell i holds i, as an ESRI grid or else as a GeoTIFF.
func numberedGrid(t *testing.T, rows, cols int, west, south, cell float64, asText bool) string {
	cells := make([]string, rows*cols)
	for i := range cells {
		cells[i] = fmt.Sprint(i)
	}
	text := fmt.Sprintf("ncols %d nrows %d xllcorner %v yllcorner %v cellsize %v\n%s",
		cols, rows, west, south, cell, strings.Join(cells, " "))
	if asText {
		return text
	}
	reader, err := OpenCosts(strings.NewReader(text), CostOptions{})
	if err != nil {
		t.Fatal(err)
	}
	costs, _ := grid.Collect(reader)
	file, _ := os.Create(filepath.Join(t.TempDir(), "numbered.tif"))
	defer file.Close()
	writer := NewGeoTIFFWriter(file, reader)
	if err := writer.WriteBand(costs); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file.Name())
	return string(data)
}

func costsOn(content string, opts CostOptions, like *CostReader, firstRow int) (*grid.Costs, error) {
	in, err := NewInput(strings.NewReader(content), opts)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	reader, err := in.CostsOn(like)
	if err != nil {
		return nil, err
	}
	if firstRow > 0 && !reader.SkipTo(firstRow) {
		return nil, fmt.Errorf("row %d can't be skipped to", firstRow)
	}
	return grid.Collect(reader)
}

func TestLayersAreReadAtTheGridsCellCentres(t *testing.T) {
	rng := rand.New(rand.NewPCG(25, 1))
	for round := range 100 {
		like, _ := OpenCosts(strings.NewReader(numberedGrid(t, 30, 20, 0, 0, 4, true)), CostOptions{})
		rows, cols, cell := 1+rng.IntN(40), 1+rng.IntN(40), pick(rng, 1, 2, 4, 4, 7.25, 50)
		if round%20 == 0 {
			rows, cols, cell = 300, 200, 0.5 // several bands
		}
		west, south, first := float64(rng.IntN(120)-50), float64(rng.IntN(160)-50), rng.IntN(2)*rng.IntN(30)
		layer := numberedGrid(t, rows, cols, west, south, cell, rng.IntN(2) == 0)
		got, err := costsOn(layer, CostOptions{}, like, first)
		meets := false
		for i := range like.Rows * like.Cols {
			x, y := like.Georef.Point(float64(i/like.Cols)+0.5, float64(i%like.Cols)+0.5)
			col, row := math.Floor((x-west)/cell), math.Floor(float64(rows)-(y-south)/cell)
			want := math.NaN()
			if row >= 0 && row < float64(rows) && col >= 0 && col < float64(cols) {
				want, meets = row*float64(cols)+col, true
			}
			if err == nil && i/like.Cols >= first &&
				fmt.Sprint(got.At(i/like.Cols-first, i%like.Cols)) != fmt.Sprint(want) {
				t.Fatalf("round %d: cell %d holds %v, want %v", round, i, got.At(i/like.Cols-first, i%like.Cols), want)
			}
		}
		if meets && (err != nil || got.Rows != like.Rows-first) ||
			!meets && !strings.Contains(fmt.Sprint(err), "misses") {
			t.Fatalf("round %d: it meets the grid: %v; got %v", round, meets, err)
		}
	}
}

func TestALayerFrom0To360DegreesCoversTheWest(t *testing.T) {
	degrees := CostOptions{EPSG: 4326}
	like, _ := OpenCosts(strings.NewReader(numberedGrid(t, 1, 4, -180, 0, 90, true)), degrees)
	for _, opts := range []CostOptions{degrees, {}} { // without a CRS it is in the grid's
		got, err := costsOn(numberedGrid(t, 1, 4, 0, 0, 90, true), opts, like, 0)
		if err != nil || fmt.Sprint(got.Int32) != "[2 3 0 1]" {
			t.Errorf("got %v, %v", got, err)
		}
	}
	_, err := costsOn(numberedGrid(t, 1, 4, 0, 0, 90, true), CostOptions{EPSG: 32613}, like, 0)
	wantError(t, "another CRS", err, "EPSG:32613|GDAL")
}

func TestAMercatorLayerGoesOnPast180Degrees(t *testing.T) {
	const quarter = 20037508.342789244 / 2
	mercator := CostOptions{EPSG: 3857}
	like, _ := OpenCosts(strings.NewReader(numberedGrid(t, 1, 2, quarter, 0, quarter, true)), mercator)
	got, err := costsOn(numberedGrid(t, 1, 4, -2*quarter, 0, quarter, true), mercator, like, 0)
	if err != nil || fmt.Sprint(got.Int32) != "[3 0]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAMaskOnOtherCellsMarksEveryCellThatItOverlaps(t *testing.T) {
	rng := rand.New(rand.NewPCG(25, 2))
	for round := range 200 {
		like, _ := OpenCosts(strings.NewReader(numberedGrid(t, 12, 10, 0, 0, 4, true)), CostOptions{})
		rows, cols, cell := 12+rng.IntN(40), 12+rng.IntN(40), pick(rng, 0.5, 1, 2, 4, 7.25)
		west, south, first := float64(rng.IntN(20)-5), float64(rng.IntN(20)-5), rng.IntN(2)*rng.IntN(12)
		text := fmt.Sprintf("ncols %d nrows %d xllcorner %v yllcorner %v cellsize %v nodata_value 9\n",
			cols, rows, west, south, cell)
		var want [12][10]bool
		for i := range rows * cols {
			value := pick(rng, 0, 9)
			if rng.IntN(40) == 0 {
				value = pick(rng, -1, 1)
				x, y := west+float64(i%cols)*cell, 48-south-float64(rows-i/cols)*cell
				for j := range 120 {
					left, top := float64(j%10*4), float64(j/10*4)
					want[j/10][j%10] = want[j/10][j%10] || x < left+4 && x+cell > left && y < top+4 && y+cell > top
				}
			}
			text += fmt.Sprintln(value)
		}
		mask, _ := OpenMask(strings.NewReader(text), CostOptions{})
		left, err := like.Exclude(like, mask)
		if err != nil {
			t.Fatal(err)
		}
		if !left.(interface{ SkipTo(int) bool }).SkipTo(first) {
			first = 0
		}
		got, err := grid.Collect(left)
		for j := first * 10; j < 120; j++ {
			if err != nil || math.IsNaN(got.At(j/10-first, j%10)) != want[j/10][j%10] {
				t.Fatalf("round %d: cell %d should be excluded: %v; error %v", round, j, want[j/10][j%10], err)
			}
		}
	}
}

func TestABandOfStandardInput(t *testing.T) {
	open := func(name string) (io.ReadCloser, error) {
		if name != "-" {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader("1 2")), nil
	}
	in, err := OpenInput("-:2", CostOptions{Open: open})
	if err == nil {
		_, err = in.Costs()
	}
	wantError(t, "band 2 of a text", err, "no band 2")
}
