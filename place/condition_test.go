package place

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
)

func someLayers() map[string]*Layer {
	raster := &Layer{Raster: (&grid.Costs{}).Source()}
	return map[string]*Layer{"land": raster, "höhe": raster, "road": {}}
}

func TestConditionsAsPeopleTypeThem(t *testing.T) {
	inf := math.Inf(1)
	bounded := func(text string, statistic Score, of rasterName, least, most float64) condition {
		return condition{measure: measure{text, statistic, of}, Interval: sieve.Interval{Least: least, Most: most}}
	}
	for text, want := range map[string]condition{
		" MAX( Slope(GRID) )≤7° ": bounded("MAX(Slope(GRID))", ScoreMax, rasterName{"grid", 1}, -inf, 7),
		"mean>=-1.5e2":            bounded("mean(grid)", ScoreMean, rasterName{"grid", 0}, -150, inf),
		"std(höhe)\u00a0< 0":      bounded("std(höhe)", ScoreStd, rasterName{"höhe", 0}, -inf, -5e-324),
		"distance(road) >= .5 KM": bounded("distance(road)", "", rasterName{"road", 0}, 500, inf),
		"distance(road) <= 0":     bounded("distance(road)", "", rasterName{"road", 0}, -inf, 0),
		"land IN 5, -6.0":         {measure: measure{of: rasterName{"land", 0}}, classes: sieve.OneOf(5, -6)},
		"grid not in 0":           {measure: measure{of: rasterName{"grid", 0}}, classes: sieve.NoneOf(0)},
	} {
		want.text, want.isStrict = strings.TrimSpace(text), strings.Contains(text, "< ")
		if got, err := parseCondition(text, someLayers()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

var badConditions = map[string]string{
	"":                                   "column 1: expected a measure",
	"slope(grid) <= 7":                   "column 13: slope(grid) is a raster; compare a statistic",
	"max(slope) <= 7":                    "column 10: say what the slope is of",
	"max(slope(slope(slope(grid)))) < 1": "the limit is 2 slopes",
	"max(land <= 7":                      `column 10: expected ")"`,
	"max(höhe) = 7":                      "column 11: expected <=, <, >= or >",
	"max(land) <= nan":                   "column 14: expected a finite number",
	"max(land) <= 1e999":                 "column 14: expected a finite number",
	"max(land) <= 1,5":                   "column 15: write a number with a point",
	"max(land) <= 5m":                    "column 15: max(land) is in the raster's own unit",
	"max(slope(grid)) <= 10%":            "for 10% write 5.711",
	"max(land) < 5 and min(land) > 1":    `column 15: give each condition its own "require"`,
	"max(land) < 5 or min(land) > 1":     "column 15: expected nothing more",
	"median(land) < 5":                   "column 1: median is not one of sum,",
	"mean(Land) < 5":                     `(there are: höhe, land, road); add it with "layer": "Land=FILE"`,
	"mean(road) < 5":                     "write distance(road)",
	"distance(land) > 5m":                "column 10: land is a raster",
	"distance(road) > 100":               "column 21: a distance needs its unit: m, km or ft, as in 100m",
	"distance(road) > -1m":               "can't be negative",
	"land == 5":                          `column 6: expected "in" or "not in", as in land in 5,6`,
	"land in 5,":                         "column 11: expected a finite number",
	"land in 5 6":                        "column 11: expected nothing more",
	"land in 2.5":                        "column 9: a class is a whole number",
}

func TestBadConditionsGetTheirColumnAndCure(t *testing.T) {
	for text, want := range badConditions {
		if _, err := parseCondition(text, someLayers()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzCondition(f *testing.F) {
	for text := range badConditions {
		f.Add(text)
	}
	f.Add("mean(slope(land)) >= 1e-3")
	f.Add("land not in 1,2")
	column := regexp.MustCompile(`^column (\d+): `)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parseCondition(text, someLayers())
		_, scoreErr := parseScore(text, nil)
		if err != nil {
			at, _ := strconv.Atoi(column.FindStringSubmatch(err.Error())[1])
			if at < 1 || at > utf8.RuneCountInString(text)+1 {
				t.Fatalf("%v lies off the text", err)
			}
			return
		}
		if scoreErr == nil || !(c.Least <= c.Most) {
			t.Fatalf("got %+v, and as a score %v", c, scoreErr)
		}
		again, err := parseMeasure(c.measure.text, someLayers())
		if c.classes == nil && (err != nil || again != c.measure) {
			t.Fatalf("the name of %+v reads as %+v, %v", c.measure, again, err)
		}
	})
}

func TestAFloat32CellEqualsTheNumberThatItShows(t *testing.T) {
	dot, _ := ParseFootprint("#")
	cells := &grid.Costs{Rows: 1, Cols: 3, Float32: []float32{0.1, 6.1, 7}} // above 0.1, and below 6.1
	for text, want := range map[string]int{
		"max <= 0.1": 1, "min <= 0.1": 1, "max < 6.1": 1,
		"min >= 6.1": 2, "max >= 6.1": 2, "min > 0.1": 2, "max < 1e300": 3,
	} {
		opts := Options{Footprints: []Footprint{dot}, Top: 3, Require: []string{text}}
		result, err := Find(t.Context(), cells.Source(), opts)
		if err != nil || len(result.Placements) != want {
			t.Errorf("%s: got %+v, %v; want %d placements", text, result, err, want)
		}
	}
}

func TestTurnsThatRoundToUnequalAreasAreOutlines(t *testing.T) {
	plot, _ := ParseFootprint("rect:60x90m") // 3x3 cells, or turned 5x2
	ones := &grid.Costs{Rows: 9, Cols: 9, Int32: slices.Repeat([]int32{1}, 81)}
	result, err := Find(t.Context(), ones.Source(), Options{
		Footprints: []Footprint{plot}, Rows: 9, Maximize: true,
		Georef: &grid.Georef{Transform: [6]float64{1: 30, 5: -20}, Unit: "metre"},
	})
	if err != nil || math.Abs(result.Cost.Float64()-9) > 1e-9 {
		t.Errorf("got %+v, %v; want the 9 cells that 5,400 m² are", result, err)
	}
}

func TestRefusedQuestions(t *testing.T) {
	dot, _ := ParseFootprint("#")
	ones := func(rows, cols int) grid.CostSource {
		return (&grid.Costs{Rows: rows, Cols: cols, Int32: slices.Repeat([]int32{1}, rows*cols)}).Source()
	}
	onA := []string{"a in 1"}
	for want, opts := range map[string]Options{
		"a has only 1 rows":           {Layers: []Layer{{Name: "a", Raster: ones(1, 3)}}, Require: onA},
		"a has more rows than the 2":  {Layers: []Layer{{Name: "a", Raster: ones(3, 3)}}, Require: onA},
		"a has 4 columns":             {Layers: []Layer{{Name: "a", Raster: ones(2, 4)}}, Require: onA},
		"two layers are named a":      {Layers: []Layer{{Name: "a"}, {Name: "a"}}},
		"can't name a layer":          {Layers: []Layer{{Name: "a-b"}}},
		"has its own meaning":         {Layers: []Layer{{Name: "Slope"}}},
		`"layer" is given 17 times`:   {Layers: make([]Layer, MaxLayers+1)},
		`"require" is given 17 times`: {Require: make([]string, MaxConditions+1)},
		`"report" is given 17 times`:  {Report: make([]string, MaxReports+1)},
		"limit is 256 classes":        {Require: []string{"grid in " + strings.Repeat("1,", maxClasses) + "1"}},
		"measured on the ground":      {Score: "max(slope(grid))"},
		"a statistic of a raster":     {Layers: []Layer{{Name: "a"}}, Score: "distance(a)"},
		`goes to "require"`:           {Report: []string{"max(grid) < 3"}},
		"Options.Cols says 5":         {Cols: 5},
		"can be read only once": {
			Layers: []Layer{{Name: "a", Raster: struct{ grid.CostSource }{ones(1000, 3)}}}, Report: []string{"max(a)"},
			Memory: 8 << 10,
		},
	} {
		opts.Footprints = []Footprint{dot}
		if _, err := Find(t.Context(), ones(2, 3), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A rampSource has one column, whose cells hold their rows' numbers. It counts the rows that it delivers.
type rampSource struct {
	row, rows, delivered int
	atRow                func(row int)
}

func (s *rampSource) NextBand() (*grid.Costs, error) {
	if s.row == s.rows {
		return nil, io.EOF
	}
	s.atRow(s.row)
	s.row, s.delivered = s.row+1, s.delivered+1
	return &grid.Costs{Rows: 1, Cols: 1, Int32: []int32{int32(s.row - 1)}}, nil
}

func (s *rampSource) Rewind() bool { return s.SkipTo(0) }

func (s *rampSource) SkipTo(row int) bool {
	s.row = row
	return true
}

func TestMeasuresReadOnlyTheRowsOfThePlacements(t *testing.T) {
	bar, _ := ParseFootprint("rect:3x1")
	source := &rampSource{rows: 5000, atRow: func(int) {}}
	result, err := Find(t.Context(), source, Options{
		Footprints: []Footprint{bar}, Top: 2, Distinct: true, Gap: 2000, Maximize: true,
		Report: []string{"min", "mean(grid)"},
	})
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(result.Placements[1])
	want := `{"row":2995,"col":0,"stamp":0,"cost":8985,"measures":{"min(grid)":2994,"mean(grid)":2995}}`
	if string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if source.delivered != 5000+2*3 {
		t.Errorf("%d rows were read", source.delivered)
	}
}

func TestInterruptedScanGivesTheBestSoFar(t *testing.T) {
	dot, _ := ParseFootprint("#")
	for _, count := range []int{0, 2} {
		ctx, cancel := context.WithCancel(t.Context())
		source := &rampSource{rows: 1000, atRow: func(row int) {
			if row == 500 {
				cancel()
			}
		}}
		result, err := Find(ctx, source, Options{
			Footprints: []Footprint{dot}, Rows: 1000, Count: count, Maximize: true, Require: []string{"mean > 3"},
		})
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(result)
		if result.Status != Feasible || result.Stopped != grid.StopInterrupt || result.IsBounded() ||
			!strings.Contains(string(text), `"cost":500,"measures":{"mean(grid)":500}`) {
			t.Errorf("got %s", text)
		}
	}
}

func TestADistanceBeyondTheReachOfAMapIsRefused(t *testing.T) {
	find := func(epsg int, cell, north float64, require string) error {
		costs := &grid.Costs{Rows: 1, Cols: 1, Int32: []int32{1}}
		_, err := Find(t.Context(), costs.Source(), Options{
			Footprints: []Footprint{{kind: kindRect, height: 1, width: 1}}, Rows: 1, Require: []string{require},
			Georef: &grid.Georef{EPSG: epsg, Transform: [6]float64{5e3 * cell, cell, 0, 0, 0, -cell}},
			Layers: []Layer{{Name: "x", Shapes: []Area{{Lines: [][][2]float64{{{5e3 * cell, north}}}}}}},
		})
		return err
	}
	for _, err := range []error{
		find(32613, 100, 1e3, "distance(x) <= 4000km"), find(32613, 100, 1e3, "distance(x) >= 4000km"),
		find(32613, 100, 4e6, "distance(x) >= 1km"),
	} {
		if err == nil || !strings.Contains(err.Error(), "3000 km") {
			t.Errorf("got %v", err)
		}
	}
	if err := find(4326, 0.001, 50, "distance(x) >= 4000km"); err != nil {
		t.Error(err)
	}
}
