package gridio

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// surrounds reports whether a point is inside any of some polygons.
func surrounds(polygons []place.Polygon, x, y float64) bool {
	for _, polygon := range polygons {
		inside := false
		for _, ring := range polygon {
			for i, p := range ring {
				q := ring[(i+1)%len(ring)]
				if (p[1] > y) != (q[1] > y) && x < p[0]+(y-p[1])/(q[1]-p[1])*(q[0]-p[0]) {
					inside = !inside
				}
			}
		}
		if inside {
			return true
		}
	}
	return false
}

func starRing(rng *rand.Rand, x, y, radius float64) (ring [][2]float64) {
	for i := range 7 {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 7)
		reach := radius * (0.6 + 0.4*rng.Float64())
		ring = append(ring, [2]float64{x + reach*cos, y + reach*sin})
	}
	return ring
}

// A point of the raster is in a converted polygon exactly if it is in the file's own, where the edges are straight.
func TestPolygonsKeepTheirPlaceOnAnyMap(t *testing.T) {
	const side = 100
	type window struct {
		system          string
		left, top, step float64
	}
	rasters := []window{
		{"EPSG:32650", 300e3, 300e3, 5000}, {"EPSG:32660", 600e3, -1800e3, 5000}, {"EPSG:4326", 0, 90, 3.6},
		{"EPSG:4326", 170, -10, 0.2}, {"EPSG:3413", -2e6, 2e6, 40e3}, {"EPSG:3857", -20037508.34, 15e6, 400750.1668},
		{"ESRI:54009", -18e6, 9e6, 360e3}, {"ESRI:54009", 15e6, -1e6, 25e3}, {"EPSG:3035", 1e6, 6e6, 50e3},
		{"EPSG:5070", -2e6, 3e6, 30e3},
	}
	// Each layer has a star with a hole round a point of its own map.
	layers := []window{
		{"EPSG:4326", 117, 0, 3}, {"EPSG:4326", 180, -18, 6}, {"EPSG:4326", -63, 0, 30}, {"EPSG:4326", 0, 50, 39},
		{"EPSG:4326", -100, 45, 44}, {"EPSG:3857", 0, 0, 19e6}, {"EPSG:32760", 800e3, 8000e3, 400e3},
		{"EPSG:32720", 500e3, 10000e3, 400e3}, {"EPSG:3995", 300e3, 0, 1500e3}, {"EPSG:3031", 0, 0, 2500e3},
		{"ESRI:54009", 11e6, 0, 4e6}, {"EPSG:32632", 500e3, 5500e3, 400e3},
	}
	rng := rand.New(rand.NewPCG(3, 4))
	inside := 0
	for _, r := range rasters {
		georef := &grid.Georef{Definition: r.system, Transform: [6]float64{r.left, r.step, 0, r.top, 0, -r.step}}
		for _, l := range layers {
			given := []place.Polygon{{starRing(rng, l.left, l.top, l.step), starRing(rng, l.left, l.top, l.step/3)}}
			areas, err := (&Layer{Features: []place.Area{{Polygons: given}}, CRS: l.system}).Near(georef, side, side, 0)
			if err != nil {
				t.Fatalf("%v on %v: %v", l, r, err)
			}
			toLonLat, _ := grid.Reprojection(r.system, "EPSG:4326")
			toLayer, _ := grid.Reprojection("EPSG:4326", l.system)
			isGiven := func(row, col float64) bool {
				x, y := toLayer(toLonLat(georef.Point(row, col)))
				turn := map[string]float64{"EPSG:4326": 360}[l.system]
				return surrounds(given, x, y) || surrounds(given, x-turn, y) || surrounds(given, x+turn, y)
			}
			for range 300 {
				const near = 0.03
				row, col := side*rng.Float64(), side*rng.Float64()
				x, y := georef.Point(row, col)
				got, want := surrounds(areas[0].Polygons, x, y), isGiven(row, col)
				if _, lat := toLonLat(x, y); !(math.Abs(lat) < 90) {
					continue
				}
				isClear := isGiven(row+near, col) == want && isGiven(row-near, col) == want &&
					isGiven(row, col+near) == want && isGiven(row, col-near) == want
				if got != want && isClear {
					t.Errorf("%v on %v: row %.2f, column %.2f is inside: %v", l, r, row, col, got)
					break
				}
				if got {
					inside++
				}
			}
		}
	}
	if inside < 1000 {
		t.Errorf("only %d points were inside", inside)
	}
}

func TestLinesAreCutAtTheSurroundings(t *testing.T) {
	georef := &grid.Georef{EPSG: 32631, Unit: "metre", Transform: [6]float64{500e3, 100, 0, 5000e3, 0, -100}}
	road := &Layer{Features: []place.Area{{Lines: [][][2]float64{{{-170, 45.5}, {170, 45.5}}, {{-60, -10}}}}}}
	for metres, lines := range map[float64]int{0: 0, 50e3: 1, math.Inf(1): 1} {
		areas, err := road.Near(georef, 10, 10, metres)
		if err != nil || len(areas[0].Lines) != lines {
			t.Errorf("within %v m: got %d lines, %v; want %d", metres, len(areas[0].Lines), err, lines)
		}
	}
}
