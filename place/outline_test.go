package place_test

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

type ring = [][2]float64

// shareOfCell clips a ring to a cell, side by side, and returns the area that is left. x counts columns and y rows.
func shareOfCell(points ring, row, col int) float64 {
	for side, edge := range []int{col, row, col + 1, row + 1} {
		depth := func(p [2]float64) float64 { return (p[side%2] - float64(edge)) * float64(1-side/2*2) }
		var kept ring
		for i, p := range points {
			q := points[(i+1)%len(points)]
			if depth(p) >= 0 {
				kept = append(kept, p)
			}
			if depth(p)*depth(q) < 0 {
				t := depth(p) / (depth(p) - depth(q))
				kept = append(kept, [2]float64{p[0] + t*(q[0]-p[0]), p[1] + t*(q[1]-p[1])})
			}
		}
		points = kept
	}
	twice := 0.0
	for i, p := range points {
		q := points[(i+1)%len(points)]
		twice += p[0]*q[1] - q[0]*p[1]
	}
	return math.Abs(twice) / 2
}

func turnedRectangle(x, y, width, height, degrees float64) (points ring) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for _, corner := range (ring{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
		across, down := corner[0]*width/2, corner[1]*height/2
		points = append(points, [2]float64{x + across*cos - down*sin, y + across*sin + down*cos})
	}
	return points
}

func areaOf(points ring) place.Area {
	area := place.Area{Polygons: []place.Polygon{{points}}}
	return area.Map(func(x, y float64) (float64, float64) { return x, -y })
}

func randomCosts(rng *rand.Rand) *grid.Costs {
	costs := &grid.Costs{Rows: 8 + rng.IntN(12), Cols: 8 + rng.IntN(12)}
	for range costs.Rows * costs.Cols {
		costs.Float64 = append(costs.Float64, 8000+rng.Float64())
	}
	costs.Float64[rng.IntN(len(costs.Float64))] = math.NaN()
	return costs
}

// slowScore is NaN where the outline lies off the grid or its data.
func slowScore(costs *grid.Costs, outline ring, score place.Score) float64 {
	var values, weights []float64
	var sum, weight, squares float64
	for row := -5; row < costs.Rows+5; row++ {
		for col := -5; col < costs.Cols+5; col++ {
			share := shareOfCell(outline, row, col)
			if share < 1e-9 {
				continue
			}
			if row < 0 || col < 0 || row >= costs.Rows || col >= costs.Cols {
				return math.NaN()
			}
			value := costs.Float64[row*costs.Cols+col]
			values, weights = append(values, value), append(weights, share)
			sum, weight = sum+share*value, weight+share
		}
	}
	for i, value := range values {
		squares += weights[i] * math.Pow(value-sum/weight, 2)
	}
	low, high := slices.Min(values), slices.Max(values)
	return map[place.Score]float64{
		"sum": sum, "mean": sum / weight, "min": low, "max": high,
		"range": high - low, "std": math.Sqrt(squares / weight),
	}[score]
}

func TestScoresOfTurnedOutlines(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 24 {
		costs, width, height := randomCosts(rng), 1+3*rng.Float64(), 1+4*rng.Float64()
		footprint, err := place.PolygonFootprint(areaOf(turnedRectangle(40, 7, width, height, 0)), nil)
		if err != nil {
			t.Fatal(err)
		}
		opts := place.Options{
			Footprints: []place.Footprint{footprint}, Angles: []float64{0, 180 * rng.Float64()}, Top: 5,
			Score: []place.Score{"sum", "mean", "min", "max", "range", "std"}[trial%6], Maximize: trial/6%2 == 1,
		}
		var want []float64
		for cell := range costs.Float64 {
			for _, angle := range opts.Angles {
				x, y := float64(cell%costs.Cols)+0.5, float64(cell/costs.Cols)+0.5
				want = append(want, slowScore(costs, turnedRectangle(x, y, width, height, angle), opts.Score))
			}
		}
		want = slices.DeleteFunc(want, math.IsNaN)
		slices.Sort(want)
		if opts.Maximize {
			slices.Reverse(want)
		}
		got := find(t, costs, opts).Placements
		isClose := func(p place.Placement, cost float64) bool { return math.Abs(p.Cost.Float64()-cost) < 1e-6 }
		if !slices.EqualFunc(got, want[:5], isClose) {
			t.Errorf("trial %d, %s: got %v, want %v", trial, opts.Score, got, want[:5])
		}
	}
}

func TestAreasKeepAndDropCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	for range 40 {
		costs := randomCosts(rng)
		outline := turnedRectangle(12*rng.Float64(), 12*rng.Float64(),
			9*rng.Float64(), 14*rng.Float64(), 90*rng.Float64())
		collect := func(source grid.CostSource, err error) []float64 {
			all, collectErr := grid.Collect(source)
			if err := cmp.Or(err, collectErr); err != nil {
				t.Fatal(err)
			}
			return all.Float64
		}
		within := collect(place.Within(costs.Source(), nil, areaOf(outline)))
		outside := collect(place.Outside(costs.Source(), nil, areaOf(outline)))
		for cell, cost := range costs.Float64 {
			share, hasData := shareOfCell(outline, cell/costs.Cols, cell%costs.Cols), !math.IsNaN(cost)
			if (within[cell] == cost) != (hasData && share > 1-1e-9) ||
				(outside[cell] == cost) != (hasData && share < 1e-9) {
				t.Fatalf("%v covers %v of cell %d, which is %v within and %v outside",
					outline, share, cell, within[cell], outside[cell])
			}
		}
	}
}

// At 10° and at 170° the strip stays within one row, and has the same share of each cell.
func TestFencesTellApartOutlinesWithEqualShares(t *testing.T) {
	costs := &grid.Costs{Rows: 3, Cols: 5, Int32: make([]int32, 15)}
	strip, err := place.ParseFootprint("rect:0.2x2")
	if err != nil {
		t.Fatal(err)
	}
	parcel := areaOf(turnedRectangle(2.5, 1.5, 2.1, 0.3, 170))
	frame := areaOf(turnedRectangle(2.5, 1.5, 20, 20, 0))
	frame.Polygons[0] = append(frame.Polygons[0], parcel.Polygons[0][0])
	around := []place.Area{frame}
	for name, opts := range map[string]place.Options{
		"within":   {Within: []place.Area{parcel}},
		"exclude":  {Exclude: []place.Layer{{Shapes: around}}},
		"distance": {Layers: []place.Layer{{Name: "f", Shapes: around}}, Require: []string{"distance(f)>0"}},
	} {
		opts.Footprints, opts.Angles, opts.Top, opts.CellSize = []place.Footprint{strip}, []float64{10, 170, 350}, 9, 1
		result, err := place.Find(t.Context(), costs.Source(), opts)
		if err != nil || len(result.Placements) != 1 || *result.Placements[0].Angle != 170 {
			t.Errorf("%s: got %+v, %v; want one placement, at 170°", name, result, err)
		}
	}
}

func sameAnswer(t *testing.T, got, want *place.Result) {
	t.Helper()
	texts := [2]string{}
	for i, result := range []*place.Result{got, want} {
		text, err := json.Marshal([]any{result.Status, result.Placements})
		if err != nil {
			t.Fatal(err)
		}
		texts[i] = string(text)
	}
	if texts[0] != texts[1] {
		t.Errorf("got %s, want %s", texts[0], texts[1])
	}
}

func TestEachIsASearchWithinEachArea(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for trial := range 12 {
		costs, areas := randomCosts(rng), make([]place.Area, 5)
		for i := range areas {
			areas[i] = areaOf(turnedRectangle(20*rng.Float64(), 20*rng.Float64(), 6, 9, 90*rng.Float64()))
		}
		opts := place.Options{Stamps: stamps(t, "L"), Score: []place.Score{"sum", "range"}[trial%2], Count: trial % 3}
		results, err := place.FindEach(t.Context(), costs.Source(), areas, opts)
		if err != nil || len(results) != len(areas) {
			t.Fatal(results, err)
		}
		for i, area := range areas {
			within, _ := place.Within(costs.Source(), nil, area)
			want, err := place.Find(t.Context(), within, opts)
			if err != nil {
				t.Fatal(err)
			}
			sameAnswer(t, results[i], want)
		}
	}
}

func TestMergedBandsAreTheWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for trial := range 12 {
		costs := randomCosts(rng)
		opts := place.Options{Stamps: stamps(t, "T"), Top: 7, Maximize: trial%2 == 0, Rows: costs.Rows}
		want := find(t, costs, opts)
		var parts []*place.Result
		for from := 0; from < costs.Rows; from += 3 {
			opts.Anchors = &place.RowRange{From: from, To: from + 3}
			parts = append(parts, find(t, costs, opts))
		}
		got, err := place.Merge(parts, true, opts)
		if err != nil {
			t.Fatal(err)
		}
		sameAnswer(t, got, want)
		if partial, _ := place.Merge(parts[1:], false, opts); partial.Status != place.Feasible {
			t.Errorf("with a band missing the status is %s", partial.Status)
		}
	}
}
