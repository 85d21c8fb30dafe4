package place_test

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

func stamps(t *testing.T, spec string) []grid.Stamp {
	stamp, err := grid.ParseStamp(spec)
	if err != nil {
		t.Fatal(err)
	}
	return []grid.Stamp{stamp}
}

func wholes(cells ...int64) *grid.Costs { return &grid.Costs{Rows: 1, Cols: len(cells), Int64: cells} }
func floats(cells ...float64) *grid.Costs {
	return &grid.Costs{Rows: 1, Cols: len(cells), Float64: cells}
}

// bowl is smooth, so that the best placements crowd together.
func bowl(side int) *grid.Costs {
	rng := rand.New(rand.NewPCG(1, 0))
	c := &grid.Costs{Rows: side, Cols: side}
	for i := range side * side {
		c.Float64 = append(c.Float64, math.Hypot(float64(i/side-side/2), float64(i%side-side/2))+rng.Float64())
	}
	return c
}

func find(t *testing.T, costs *grid.Costs, opts place.Options) *place.Result {
	t.Helper()
	result, err := place.Find(t.Context(), costs.Source(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestResultsAsJSON(t *testing.T) {
	for _, test := range []struct {
		name, stamp string
		costs       *grid.Costs
		opts        place.Options
		want        string
	}{
		{"beyond 2^53", "##", wholes(1<<61+3, 1<<61, 1<<61+1), place.Options{},
			`{"status":"optimal","rows":1,"cols":3,"cost":4611686018427387905,"bound":4611686018427387905,` +
				`"placements":[{"row":0,"col":1,"stamp":0,"cost":4611686018427387905}],"stamps":[[[0,0,1],[0,1,1]]]}`},
		{"walls that cancel", "###", floats(1e18, 0.5, -1e18), place.Options{},
			`{"status":"optimal","rows":1,"cols":3,"cost":0.5,"bound":0.5,"placements":[{"row":0,"col":1,"stamp":0,` +
				`"cost":0.5}],"stamps":[[[0,-1,1],[0,0,1],[0,1,1]]]}`},
		{"an anchor off the grid", "../../.2", wholes(0, -3), place.Options{Maximize: true},
			`{"status":"optimal","rows":1,"cols":2,"cost":0,"bound":0,"placements":[{"row":-1,"col":-1,"stamp":0,` +
				`"cost":0}],"stamps":[[[1,1,2]]]}`},
		{"a gap", "#", wholes(8, 9, 7, 1), place.Options{Count: 2, Gap: 1, Maximize: true},
			`{"status":"optimal","rows":1,"cols":4,"cost":15,"bound":15,"placements":[{"row":0,"col":0,"stamp":0,` +
				`"cost":8},{"row":0,"col":2,"stamp":0,"cost":7}],"stamps":[[[0,0,1]]]}`},
		{"no data", "#", floats(math.NaN(), math.Inf(-1)), place.Options{},
			`{"status":"impossible","rows":1,"cols":2,"stamps":[[[0,0,1]]]}`},
		{"no room", "##", wholes(1, 2, 3), place.Options{Count: 2},
			`{"status":"impossible","rows":1,"cols":3,"stamps":[[[0,0,1],[0,1,1]]]}`},
		{"no cells", "#", &grid.Costs{}, place.Options{Count: 2},
			`{"status":"impossible","rows":0,"cols":0,"stamps":[[[0,0,1]]]}`},
	} {
		test.opts.Stamps, test.opts.Turn = stamps(t, test.stamp), grid.TurnNone
		if got, err := json.Marshal(find(t, test.costs, test.opts)); string(got) != test.want {
			t.Errorf("%s: got %s, %v\nwant %s", test.name, got, err, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	domino, small := stamps(t, "##"), wholes(1, 2)
	for _, test := range []struct {
		want  string
		costs *grid.Costs
		opts  place.Options
	}{
		{"no stamp", small, place.Options{}},
		{"empty", small, place.Options{Stamps: []grid.Stamp{{}}}},
		{"rowcol", small, place.Options{Stamps: stamps(t, "rowcol")}},
		{"rotate", small, place.Options{Stamps: domino, Turn: "twist"}},
		{"takes 1 to", small, place.Options{Stamps: domino, Top: place.MaxTop + 1}},
		{"takes 1 to", small, place.Options{Stamps: domino, Count: -1}},
		{"limits", small, place.Options{Stamps: domino, Count: 2, Gap: place.MaxGap + 1}},
		{"combined", small, place.Options{Stamps: domino, Top: 2, Count: 2}},
		{"keep apart", small, place.Options{Stamps: domino, Gap: 1}},
		{"negative", small, place.Options{Stamps: domino, Threads: -1}},
		{"2^63", wholes(1<<62, 1<<62), place.Options{Stamps: domino}},
		{"2^63", wholes(1<<61, 1<<61, 1<<61, 1<<61), place.Options{Stamps: domino, Count: 2}},
		{"1.8e+308", floats(1e308, 1e308), place.Options{Stamps: domino}},
		{"1e+300", floats(1e305, 1, 1, 1), place.Options{Stamps: domino, Count: 2}},
	} {
		if _, err := place.Find(t.Context(), test.costs.Source(), test.opts); err == nil ||
			!strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want an error with %q", err, test.want)
		}
	}
}

// bands is a source that delivers the bands it holds.
type bands []*grid.Costs

func (b *bands) NextBand() (*grid.Costs, error) {
	if len(*b) == 0 {
		return nil, io.EOF
	}
	next := (*b)[0]
	*b = (*b)[1:]
	return next, nil
}

func TestFaultyBandsAreRefused(t *testing.T) {
	for want, source := range map[string]bands{
		"no costs":                   {nil},
		"must hold that many cells":  {wholes(1, 2), {Rows: 2, Cols: 2, Int32: []int32{1}}},
		"just one of its slices":     {{Rows: 1, Cols: 2, Int32: []int32{1}, Int64: []int64{1}}},
		"1 columns follows one of 2": {wholes(1, 2), {Cols: 2}, wholes(1)},
	} {
		_, err := place.Find(t.Context(), &source, place.Options{Stamps: stamps(t, "#")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestThreadsDontChangeTheResult(t *testing.T) {
	costs := bowl(400)
	for _, opts := range []place.Options{{Top: 500}, {Count: 4, Gap: 3}} {
		opts.Stamps, opts.Threads = stamps(t, "L"), 1
		want := find(t, costs, opts)
		opts.Threads = 4
		if got := find(t, costs, opts); got.Status != place.Optimal || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestTimeLimitLeavesTheBestSoFar(t *testing.T) {
	result := find(t, bowl(60), place.Options{Stamps: stamps(t, "T"), Count: 200, TimeLimit: time.Nanosecond})
	if result.Status != place.Feasible || len(result.Placements) != 200 ||
		result.Bound.Float64() >= result.Cost.Float64() {
		t.Errorf("got %s with %d placements, cost %v and bound %v",
			result.Status, len(result.Placements), result.Cost, result.Bound)
	}
	result = find(t, bowl(10), place.Options{Stamps: stamps(t, "T"), Count: 25, TimeLimit: time.Nanosecond})
	if result.Status != place.Unknown || result.Placements != nil {
		t.Errorf("got %s with %d placements, want none and unknown", result.Status, len(result.Placements))
	}
}

func TestEveryAreaHasASetWhenTheSearchIsCut(t *testing.T) {
	var areas []place.Area
	for i := range 9 {
		x, y := float64(i%3*20), float64(i/3*20)
		square := place.Polygon{{{x, -y}, {x + 19, -y}, {x + 19, -y - 19}, {x, -y - 19}}}
		areas = append(areas, place.Area{Polygons: []place.Polygon{square}})
	}
	for _, want := range []grid.Stop{grid.StopTime, grid.StopInterrupt} {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		opts := place.Options{Stamps: stamps(t, "rect:3x3"), CountMax: true, TimeLimit: time.Nanosecond}
		if want == grid.StopInterrupt {
			opts.TimeLimit, opts.Progress = 0, func(p place.Progress) {
				if p.Searching {
					interrupt()
				}
			}
		}
		results, err := place.FindEach(ctx, bowl(60).Source(), areas, opts)
		if err != nil || len(results) != len(areas) {
			t.Fatal(results, err)
		}
		for i, r := range results {
			if r.Count != 36 || r.CountBound != 36 || r.Status != place.Optimal && r.Stopped != want {
				t.Errorf("area %d: %s with %d of %d, stopped by %q", i, r.Status, r.Count, r.CountBound, r.Stopped)
			}
		}
	}
}

func TestProgressOnlyImproves(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	last, reports := place.Progress{Cost: math.Inf(-1), Bound: math.Inf(1)}, 0
	watch := func(p place.Progress) {
		if !p.Searching {
			return
		}
		if p.Rows != 60 || p.Cost < last.Cost || p.Bound > last.Bound || p.Cost > p.Bound {
			t.Errorf("%+v follows %+v", p, last)
		}
		last, reports = p, reports+1
		if reports == 8 {
			stop()
		}
	}
	result, err := place.Find(ctx, bowl(60).Source(),
		place.Options{Stamps: stamps(t, "T"), Count: 200, Maximize: true, Progress: watch})
	if err != nil || result.Cost.Float64() != last.Cost || result.Bound.Float64() != last.Bound {
		t.Errorf("got %+v, %v after %+v", result, err, last)
	}
}

func TestCostAsNumbers(t *testing.T) {
	opts := place.Options{Stamps: stamps(t, "#")}
	if got, isWhole := find(t, wholes(1<<60+1), opts).Cost.Int64(); got != 1<<60+1 || !isWhole {
		t.Errorf("got %d, %v; want 2^60+1, whole", got, isWhole)
	}
	cost := find(t, floats(1e18), opts).Cost
	if _, isWhole := cost.Int64(); isWhole || cost.String() != "1e+18" {
		t.Errorf("got %v, whole %v; want the float 1e+18", cost, isWhole)
	}
}
