package place_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

func footprints(t *testing.T, spec string) []place.Footprint {
	footprint, err := place.ParseFootprint(spec)
	if err != nil {
		t.Fatal(err)
	}
	return []place.Footprint{footprint}
}

func northUp(system string, left, top, step float64) *grid.Georef {
	return &grid.Georef{Definition: system, Transform: [6]float64{left, step, 0, top, 0, -step}}
}

func level(rows, cols int, value float64) *grid.Costs {
	return &grid.Costs{Rows: rows, Cols: cols, Float64: slices.Repeat([]float64{value}, rows*cols)}
}

// metresApart is the straight line between two points of a grid, each a column and a row, on WGS 84.
func metresApart(t *testing.T, georef *grid.Georef, a, b [2]float64) float64 {
	toLonLat, err := grid.Reprojection(georef.CRS(), "EPSG:4326")
	if err != nil {
		t.Fatal(err)
	}
	inSpace := func(p [2]float64) (x, y, z float64) {
		const squaredEccentricity = 0.00669438
		lon, lat := toLonLat(georef.Point(p[1], p[0]))
		sin, cos := math.Sincos(lat * math.Pi / 180)
		radius := 6378137 / math.Sqrt(1-squaredEccentricity*sin*sin)
		return radius * cos * math.Cos(lon*math.Pi/180), radius * cos * math.Sin(lon*math.Pi/180),
			radius * (1 - squaredEccentricity) * sin
	}
	x, y, z := inSpace(a)
	u, v, w := inSpace(b)
	return math.Hypot(math.Hypot(x-u, y-v), z-w)
}

func TestADiscIsRoundOnTheGround(t *testing.T) {
	const side = 60
	rng := rand.New(rand.NewPCG(1, 25))
	for _, georef := range []*grid.Georef{
		northUp("+proj=sinu +R=6371007.181", -9e6, 4.5e6, 2000), northUp("ESRI:54009", 12e6, 4.5e6, 2000),
		northUp("EPSG:8857", -11e6, -4e6, 2000), northUp("EPSG:6931", 1e6, -5e6, 2000),
		northUp("EPSG:3413", 0, -3.5e6, 2000), northUp("EPSG:3857", 1e6, 8e6, 3000),
		northUp("EPSG:4326", 10, 60, 0.02), northUp("EPSG:32613", 2e6, 4e6, 2000),
	} {
		costs := level(side, side, 0)
		tipRow, tipCol := 15+rng.IntN(30), 15+rng.IntN(30)
		for i := range costs.Float64 {
			costs.Float64[i] = math.Hypot(float64(i/side-tipRow), float64(i%side-tipCol))
		}
		opts := place.Options{Footprints: footprints(t, "disc:12km"), Angles: []float64{0}, Georef: georef, Rows: side}
		opts.Score = place.ScoreMean
		site := find(t, costs, opts).Placements[0]
		if site.Row != tipRow || site.Col != tipCol || math.Abs(site.SquareMetres/(math.Pi*36e6)-1) > 0.016 {
			t.Errorf("%s: the site is %+v, want it at %d, %d", georef.CRS(), site, tipRow, tipCol)
		}
		col, row := float64(site.Col), float64(site.Row)
		for _, p := range site.Shape().Outline()[0][0] {
			radius := metresApart(t, georef, [2]float64{col + 0.5, row + 0.5}, [2]float64{col + p[0], row + p[1]})
			if math.Abs(radius/6000-1) > 0.01 {
				t.Fatalf("%s: a radius is %v m", georef.CRS(), radius)
			}
		}
	}
}

// Across such a disc the map's scale changes by far more than 1%.
func TestALargeDiscIsRoundOnTheGround(t *testing.T) {
	const side = 40
	for _, georef := range []*grid.Georef{
		northUp("EPSG:4326", 10, 82, 0.5), northUp("EPSG:4326", 10, -50, 0.5), northUp("ESRI:54009", 8e6, 7e6, 30e3),
		northUp("EPSG:3413", -3e6, -3e6, 30e3), northUp("EPSG:6931", 5e6, 6e6, 30e3),
	} {
		opts := place.Options{Footprints: footprints(t, "disc:400km"), Georef: georef, Rows: side, Top: side * side}
		sites := find(t, level(side, side, 1), opts).Placements
		if len(sites) < 100 {
			t.Errorf("%s: only %d sites", georef.CRS(), len(sites))
		}
		for i := 0; i < len(sites); i += 37 {
			col, row := float64(sites[i].Col), float64(sites[i].Row)
			for _, p := range sites[i].Shape().Outline()[0][0] {
				radius := metresApart(t, georef, [2]float64{col + 0.5, row + 0.5}, [2]float64{col + p[0], row + p[1]})
				if math.Abs(radius/200e3-1) > 0.01 {
					t.Fatalf("%s at %v, %v: a radius is %v m", georef.CRS(), row, col, radius)
				}
			}
		}
	}
}

func TestACircleWeighsCellsByTheirTrueShares(t *testing.T) {
	opts := place.Options{Footprints: footprints(t, "disc:2"), Angles: []float64{0}}
	shares := map[[2]int]float64{}
	for _, run := range find(t, level(3, 3, 1), opts).Placements[0].Shape().Runs {
		for col := run.From; col < run.To; col++ {
			shares[[2]int{run.Row, col}] = run.Weight
		}
	}
	corner := math.Pi/12 - (math.Sqrt(3)-1)/4
	for cell, want := range map[[2]int]float64{{0, 0}: 1, {1, -1}: corner, {0, 1}: (math.Pi-1)/4 - corner} {
		if math.Abs(shares[cell]-want) > 1e-12 {
			t.Errorf("the share of cell %v is %v, want %v", cell, shares[cell], want)
		}
	}
}

func TestASizeIsRoundedOnlyWhereItRoundsAlike(t *testing.T) {
	for _, c := range []struct {
		georef    *grid.Georef
		rows      int
		isOutline bool
	}{
		{northUp("EPSG:4326", 10, 50, 1.0/3600), 100, false},
		{northUp("EPSG:4326", 10, 50, 1.0/3600), 3600, true},
		{northUp("+proj=sinu +R=6371007.181", -9e6, 4.5e6, 30), 20, true},
	} {
		opts := place.Options{Footprints: footprints(t, "rect:90x90m"), Stamps: stamps(t, "###/###"), Georef: c.georef}
		opts.Rows, opts.Maximize = c.rows, true
		result := find(t, level(c.rows, 12, 1), opts)
		site := result.Placements[0]
		if (site.Angle != nil) != c.isOutline || c.isOutline && math.Abs(site.SquareMetres/8100-1) > 0.01 {
			t.Errorf("%v: got %+v", c, site)
		}
		if c.isOutline && len(result.Stamps) != 2 {
			t.Errorf("%v: the picture beside the outline has become %v", c, result.Stamps)
		}
	}
}

func TestGapsInDegreesAreOnTheGround(t *testing.T) {
	// At 60° north a cell is 558 m wide and 1,114 m high, so a gap of 1.5 km is 3 columns or 2 rows.
	for _, c := range []struct{ rows, cols, want int }{{1, 13, 4}, {1, 12, 3}, {7, 1, 3}, {6, 1, 2}} {
		opts := place.Options{Stamps: stamps(t, "#"), CountMax: true, GroundGap: 1500, Rows: c.rows}
		opts.Georef = northUp("EPSG:4326", 10, 60, 0.01)
		if got := find(t, level(c.rows, c.cols, 1), opts).Count; got != c.want {
			t.Errorf("on %dx%d cells %d fit, want %d", c.rows, c.cols, got, c.want)
		}
	}
}

func TestAGridRoundTheWorldHasNoEdge(t *testing.T) {
	const rows, cols = 18, 36
	costs := level(rows, cols, 5)
	for _, col := range []int{cols - 1, 0, 1} {
		costs.Float64[8*cols+col] = 0
	}
	opts := place.Options{Stamps: stamps(t, "###"), Georef: northUp("EPSG:4326", -180, 90, 10), Rows: rows}
	result := find(t, costs, opts)
	site := result.Placements[0]
	if site.Cost.Float64() != 0 || *site.Lon != -175 || *site.Lat != 5 || len(result.Appearances(site)) != 2 {
		t.Errorf("the site across 180° is %+v", site)
	}

	parcel := place.Area{Polygons: []place.Polygon{
		{{{160, -10}, {180, -10}, {180, 20}, {160, 20}}}, {{{-180, -10}, {-150, -10}, {-150, 20}, {-180, 20}}},
	}}
	opts.Setback = 1000e3
	each, err := place.FindEach(t.Context(), costs.Source(), []place.Area{parcel}, opts)
	if err != nil || each[0].Status != place.Optimal || each[0].Cost.Float64() != 0 {
		t.Errorf("in a parcel across 180°: got %+v, %v", each, err)
	}

	opts.Stamps, opts.Count, opts.GroundGap, opts.Setback = stamps(t, "#"), 2, 1500e3, 0
	if got := find(t, costs, opts).Cost.Float64(); got != 5 {
		t.Errorf("two sites that keep apart cost %v, want 5", got)
	}
}

// These grids span the world or nearly so, but not in a whole number of columns.
func TestLengthsReachAcrossTheEdgesOfAGridThatHasThem(t *testing.T) {
	const rows, cols = 3, 348
	costs := level(rows, cols, 9)
	costs.Float64[cols], costs.Float64[2*cols-1] = 1, 1
	for _, georef := range []*grid.Georef{
		northUp("EPSG:6933", -17367530, 2e6, 100e3), northUp("EPSG:4326", -179, 50, 1.03),
		northUp("EPSG:3857", -20e6, 150e3, 115e3),
	} {
		apart := metresApart(t, georef, [2]float64{0.5, 1.5}, [2]float64{cols - 0.5, 1.5})
		for _, c := range []struct{ spacing, gap, want float64 }{{0.9, 0, 2}, {1.1, 0, 10}, {0, 1.1, 10}} {
			opts := place.Options{Stamps: stamps(t, "#"), Count: 2, Georef: georef, Rows: rows}
			opts.GroundSpacing, opts.GroundGap = c.spacing*apart, c.gap*apart
			if got := find(t, costs, opts).Cost.Float64(); got != c.want {
				t.Errorf("%s, with %+v of %.0f m: the total is %v", georef.CRS(), c, apart, got)
			}
		}
	}
}

// The shortest way bends towards the pole, and so joins other corners than it does on the map.
func TestAGapBetweenLargeCellsIsBetweenTheirNearestCorners(t *testing.T) {
	const rows, cols = 12, 40
	costs, georef := level(rows, cols, 9), northUp("EPSG:4326", -100, 90, 4)
	costs.Float64[5*cols+20], costs.Float64[4*cols+31] = 1, 1
	apart := metresApart(t, georef, [2]float64{21, 5}, [2]float64{31, 4})
	for share, want := range map[float64]float64{0.98: 2, 1.02: 10} {
		opts := place.Options{Stamps: stamps(t, "#"), Count: 2, Georef: georef, Rows: rows, GroundGap: share * apart}
		if got := find(t, costs, opts).Cost.Float64(); got != want {
			t.Errorf("with a gap of %v times %.0f m, the total is %v", share, apart, got)
		}
	}
}

func TestNoSiteLiesBeyondTheRimOfTheWorld(t *testing.T) {
	const rows, cols = 12, 22
	for _, system := range []string{"ESRI:54009", "EPSG:8857", "+proj=sinu +datum=WGS84"} {
		georef := northUp(system, -22e6, 12e6, 2e6)
		toLonLat, err := grid.Reprojection(georef.CRS(), "EPSG:4326")
		if err != nil {
			t.Fatal(err)
		}
		onMap := 0
		for i := range rows * cols {
			if _, lat := toLonLat(georef.Point(float64(i/cols)+0.5, float64(i%cols)+0.5)); math.Abs(lat) <= 90 {
				onMap++
			}
		}
		opts := place.Options{Stamps: stamps(t, "#"), Georef: georef, Rows: rows, Top: rows * cols}
		opts.Distinct, opts.GroundSpacing = true, 1
		sites := find(t, level(rows, cols, 1), opts).Placements
		if len(sites) != onMap || slices.ContainsFunc(sites, func(p place.Placement) bool { return p.Lon == nil }) {
			t.Errorf("%s: %d sites for %d cells on the map", system, len(sites), onMap)
		}
	}
}

func TestAFootprintLargerThanTheGridTellsItsCells(t *testing.T) {
	for spec, cells := range map[string]int{"rect:3030x6030m": 101 * 201, "rect:3e7x3e8m": 1e13} {
		opts := place.Options{Footprints: footprints(t, spec), Angles: []float64{0}, Rows: 4}
		opts.Georef = northUp("EPSG:32613", 500e3, 4400e3, 30)
		result := find(t, level(4, 4, 1), opts)
		if got := result.Footprints[0].Cells; result.Status != place.Impossible || math.Abs(float64(got-cells)) > 1 {
			t.Errorf("%s: the status is %s, and it covers %d cells, want %d", spec, result.Status, got, cells)
		}
	}
}

func TestLengthsThatCannotBeTrueAreRefused(t *testing.T) {
	for name, opts := range map[string]place.Options{
		"Robinson":      {Georef: northUp("ESRI:54030", 0, 0, 1000), Rows: 3000},
		"no Rows":       {Georef: northUp("EPSG:3035", 4321e3, 3210e3, 1000)},
		"a second size": {Georef: northUp("EPSG:32613", 500e3, 4400e3, 30), CellSize: 10},
	} {
		opts.Footprints = footprints(t, "rect:3km")
		if result, err := place.Find(t.Context(), level(3000, 4, 1).Source(), opts); err == nil {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}
