package ground_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
)

func georef(definition string, left, top, step float64) *grid.Georef {
	return &grid.Georef{Definition: definition, Transform: [6]float64{left, step, 0, top, 0, -step}}
}

func TestTilesAreTrueInEveryDirection(t *testing.T) {
	const side = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	turned := &grid.Georef{EPSG: 4326, Transform: [6]float64{10, 0.004, 0.003, 60, 0.003, -0.004}}
	for _, at := range []*grid.Georef{
		georef("ESRI:54009", 10e6, 5e6, 500), georef("+proj=sinu +R=6371007.181", -9e6, 5e6, 500),
		georef("EPSG:8857", -12e6, -3e6, 500), georef("EPSG:6931", -5e6, 5e6, 1000),
		georef("EPSG:3413", -1e6, 1e6, 2000), georef("EPSG:4326", 170, 90, 0.02),
		georef("EPSG:3857", 0, 9e6, 2000), georef("EPSG:32613", 0, 5e6, 1500), turned,
	} {
		g := ground.Of(at, side, side)
		if g.Unknown != nil || g.Uniform() {
			t.Fatalf("%s: uniform is %v, with the error %v", at.CRS(), g.Uniform(), g.Unknown)
		}
		row, next := rng.IntN(side), 0
		g.AlongRow(row, func(from, to int, m ground.Matrix) {
			if off := m.Deviation(g.At(float64(from)+0.5, float64(row)+0.5)); from != next || !(off < 0.003) {
				t.Fatalf("%s: column %d of row %d follows %d, and is off by %v", at.CRS(), from, row, next, off)
			}
			next = to
		})
		for range 500 {
			cell := image.Pt(rng.IntN(side), rng.IntN(side))
			tile := g.TileAt(cell)
			sin, cos := math.Sincos(rng.Float64() * math.Pi)
			x, y, dx, dy := float64(cell.X)+0.5, float64(cell.Y)+0.5, cos/100, sin/100
			want := g.Distance([2]float64{x - dx, y - dy}, [2]float64{x + dx, y + dy})
			if got := tile.ToGround.Length(2*dx, 2*dy); !cell.In(tile.Cells) || !(math.Abs(got/want-1) < 0.008) {
				t.Fatalf("%s at %v: the tile %v measures %v m for %v", at.CRS(), cell, tile.Cells, got, want)
			}
		}
	}
}

func TestWhichMapsAreTakenAsTrue(t *testing.T) {
	for _, c := range []struct {
		at               *grid.Georef
		uniform, refused bool
	}{
		{georef("EPSG:32613", 400e3, 4400e3, 300), true, false},
		{georef("EPSG:3857", 0, 100e3, 30), true, false},
		{georef("EPSG:3857", 0, 2000e3, 30), false, false},
		{georef("EPSG:2056", 2600e3, 1200e3, 30), true, false},
		{georef("+proj=aeqd +lat_0=40 +datum=WGS84", 0, 0, 30), true, false},
		{georef("+proj=aeqd +lat_0=40 +datum=WGS84", 4000e3, 0, 30), true, true},
		{georef("ESRI:54030", 0, 0, 30), true, true},
		{georef("", 0, 0, 30), true, true},
		{nil, true, true},
	} {
		if g := ground.Of(c.at, 1000, 1000); g.Uniform() != c.uniform || (g.Unknown != nil) != c.refused {
			t.Errorf("%v: uniform is %v, with the error %v", c.at, g.Uniform(), g.Unknown)
		}
	}
}

func TestGridsThatGoRoundTheWorld(t *testing.T) {
	for _, c := range []struct {
		at           *grid.Georef
		cols, period int
	}{
		{georef("EPSG:4326", -180, 90, 0.00833333333), 43200, 43200},
		{georef("EPSG:4326", -0.5, 90.5, 1), 361, 360},
		{georef("EPSG:4326", -180, 90, 1), 359, 0},
		{georef("EPSG:3857", -20037508.34, 1e6, 156543.034), 256, 256},
		{georef("EPSG:6933", -17367530.45, 7314540.83, 36032.22), 964, 964},
	} {
		if got := ground.Of(c.at, 10, c.cols).Period; got != c.period {
			t.Errorf("%v: the period is %d, want %d", c.at, got, c.period)
		}
	}
	// From Honolulu to Tokyo is 6,211 km on WGS 84.
	g := ground.Of(georef("EPSG:4326", -180, 90, 1), 180, 360)
	if got := g.Distance([2]float64{22.14, 68.69}, [2]float64{319.69, 54.31}); math.Abs(got/6211e3-1) > 0.003 {
		t.Errorf("the way across 180° is %v m", got)
	}
}
