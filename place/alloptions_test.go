package place_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestAllOptionsTogether")
	seedCount = flag.Uint64("seeds", 150, "how many questions TestAllOptionsTogether draws")
)

// A trial is one random question, small enough for the model to search exhaustively.
type trial struct {
	*testing.T
	terrain
	random *rand.Rand
	opts   place.Options

	fields map[string]field // by the names that measures give them
	raw    field            // the grid before Fill
	fill   *float64
	mask   field
	lot    figure // of Within
	road   figure // the layer of that name
	// figures holds the true outline of each footprint, in metres or in cells, or nil for a picture.
	figures []trueFigure

	spots      []*spot // every placement on a level grid
	rules      []rule  // but for the conditions
	conditions map[string]rule
	score      gauge
	measures   []gauge

	surface, watched []float64
}

// A rule says whether a placement counts.
type rule func(*spot) bool

// A gauge is a measure of the model. Its value is NaN where a cell has no data.
type gauge struct {
	text  string
	value func(*spot) float64
	slack float64 // how far the package's value may be off
}

type trueFigure struct {
	points   ring // round the origin, with y to the south
	inMetres bool
}

// drawers has an entry for every field of Options. Each is drawn with a chance in 100, and may read those before it.
// A drawer that returns nil leaves its field alone.
var drawers = []struct {
	field  string
	chance int
	draw   func(*trial) any
}{
	{"Georef", 80, (*trial).drawGeoref},
	{"Rows", 100, func(t *trial) any { return t.rows * bit(t.opts.Georef != nil || t.random.IntN(2) == 0) }},
	{"Cols", 50, func(t *trial) any { return t.cols }},
	{"CellSize", 50, func(t *trial) any {
		if t.opts.Georef != nil {
			return nil
		}
		t.cell = func(float64) (float64, float64) { return 25, 25 }
		return 25.0
	}},
	{"HeightUnit", 30, func(*trial) any { return 0.3048 }},
	{"Angles", 40, func(t *trial) any {
		if t.wraps { // its cells are far too long to turn anything on
			return []float64{0}
		}
		return []float64{pick(t, 0, 45, 90.0), 180 * t.random.Float64()}[t.random.IntN(2):]
	}},
	{"Turn", 70, func(t *trial) any {
		return onlyIf(t.opts.Angles == nil, pick(t, grid.TurnNone, grid.TurnRotate, grid.TurnAll))
	}},
	{"Stamps", 50, func(t *trial) any {
		t.figures = append(t.figures, trueFigure{})
		specs := []string{"12/30", "#", "##", "L", "T", "..#", "#.#", "plus"}
		return stamps(t.T, pick(t, specs[bit(t.opts.Angles != nil):]...)) // amounts have no outline
	}},
	{"Footprints", 100, (*trial).drawFootprints},
	{"Layers", 100, (*trial).drawLayers},
	{"Within", 25, func(t *trial) any {
		if t.wraps {
			return nil
		}
		t.lot = t.somePolygon(0.8)
		depth := remembered(func(s *spot) float64 { return t.sure(t.depth(s, t.lot)) })
		t.rules = append(t.rules, func(s *spot) bool { return depth(s) > t.opts.Setback })
		return []place.Area{t.areaOf(t.lot)}
	}},
	{"Setback", 50, func(t *trial) any {
		if t.opts.Within == nil || t.cell == nil {
			return nil
		}
		return t.someLimit(gauge{value: func(s *spot) float64 { return t.depth(s, t.lot) }, slack: t.metresSlack()})
	}},
	{"Exclude", 30, (*trial).drawExclusions},
	{"Score", 80, func(t *trial) any {
		t.score = t.someStatistic()
		t.listSpots() // since a sum keeps a size from being rounded unevenly
		return place.Score(strings.TrimSuffix(t.score.text, pick(t, "", "(grid)")))
	}},
	{"Maximize", 40, func(*trial) any { return true }},
	{"Report", 30, func(t *trial) any {
		report := t.someMeasure()
		t.measures = append(t.measures, report)
		t.rules = append(t.rules, func(s *spot) bool { return !math.IsNaN(report.value(s)) })
		return []string{report.text}
	}},
	{"Require", 65, (*trial).drawConditions},
	{"Top", 40, func(t *trial) any { return pick(t, 1, 3, 7, 40) }},
	{"Distinct", 40, func(t *trial) any { return t.opts.Top > 0 }},
	{"CountMax", 40, func(t *trial) any { return t.opts.Top == 0 && len(t.allowed(t.opts.Require)) <= 24 }},
	{"Count", 50, func(t *trial) any { return onlyIf(t.opts.Top == 0 && !t.opts.CountMax, pick(t, 1, 2, 2, 3)) }},
	{"Gap", 25, func(t *trial) any { return onlyIf(t.keepsApart(), pick(t, 1, 2)) }},
	{"GroundGap", 50, func(t *trial) any { return onlyIf(t.keepsApart() && t.opts.Gap == 0, t.someLength()) }},
	{"Spacing", 25, func(t *trial) any { return onlyIf(t.keepsApart(), pick(t, 2, 2.5, 3, 5)) }},
	{"GroundSpacing", 40, func(t *trial) any { return onlyIf(t.keepsApart() && t.opts.Spacing == 0, t.someLength()) }},
	{"TimeLimit", 50, func(*trial) any { return time.Hour }},
	{"Anchors", 15, func(t *trial) any {
		from := t.random.IntN(t.rows) - 1
		anchors := &place.RowRange{From: from, To: from + 1 + t.random.IntN(t.rows)}
		t.rules = append(t.rules, func(s *spot) bool {
			return t.opts.Anchors == nil || from <= s.Row && s.Row < anchors.To
		})
		return onlyIf(!t.keepsApart(), anchors)
	}},
	{"Surface", 30, func(t *trial) any { return onlyIf(t.opts.Anchors == nil, recordIn(&t.surface)) }},
	{"Watch", 30, func(t *trial) any { return onlyIf(t.opts.Anchors == nil, recordIn(&t.watched)) }},
	{"Threads", 100, func(t *trial) any { return pick(t, 1, 1, 3) }},
	{"Memory", 30, func(*trial) any { return int64(64 << 20) }},
	{"Progress", 30, func(t *trial) any {
		return func(p place.Progress) {
			if p.Rows > t.rows {
				t.Errorf("progress tells of %d rows", p.Rows)
			}
		}
	}},
	{"Notice", 30, func(t *trial) any { return func(remark error) { t.Log(remark) } }},
}

func TestEveryOptionIsDrawn(t *testing.T) {
	known := map[string]bool{}
	for _, drawer := range drawers {
		known[drawer.field] = true
	}
	for field := range reflect.TypeFor[place.Options]().Fields() {
		if !known[field.Name] {
			t.Errorf("Options.%s needs an entry in drawers, and its meaning in the model", field.Name)
		}
	}
}

func TestAllOptionsTogether(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(test *testing.T) {
			t := &trial{T: test, random: rand.New(rand.NewPCG(seed, 26)), conditions: map[string]rule{}}
			t.rows, t.cols = 4+t.random.IntN(8), 4+t.random.IntN(9)
			if t.random.IntN(12) == 0 { // so that rows are skipped
				t.rows, t.cols = 150, 4
			}
			for _, drawer := range drawers {
				if t.random.IntN(100) >= drawer.chance {
					continue
				}
				if value := drawer.draw(t); value != nil {
					reflect.ValueOf(&t.opts).Elem().FieldByName(drawer.field).Set(reflect.ValueOf(value))
				}
			}
			t.Logf("%dx%d: %+v", t.rows, t.cols, t.opts)
			t.checkShapes()
			t.askFind()
			t.askShards()
			t.askEach()
		})
	}
}

func pick[T any](t *trial, values ...T) T { return values[t.random.IntN(len(values))] }

func onlyIf(holds bool, value any) any {
	if holds {
		return value
	}
	return nil
}

func bit(set bool) int { return map[bool]int{true: 1}[set] }

func remembered[T any](value func(*spot) T) func(*spot) T {
	known := map[*spot]T{}
	return func(s *spot) T {
		if _, isKnown := known[s]; !isKnown {
			known[s] = value(s)
		}
		return known[s]
	}
}

func recordIn(cells *[]float64) func(*grid.Costs) error {
	return func(band *grid.Costs) error {
		for i := range band.Rows * band.Cols {
			*cells = append(*cells, band.At(i/band.Cols, i%band.Cols))
		}
		return nil
	}
}

func (t *trial) keepsApart() bool { return t.opts.Count > 0 || t.opts.CountMax || t.opts.Distinct }

// drawGeoref puts the grid in UTM, in degrees whose cells hardly or plainly change with the row, or round the equator.
func (t *trial) drawGeoref() any {
	if t.random.IntN(2) == 0 {
		width, height := 30.0, pick(t, 30, 20.0)
		t.cell = func(float64) (float64, float64) { return width, height }
		return &grid.Georef{Transform: [6]float64{500000, width, 0, 4400000, 0, -height}, EPSG: 32613, Unit: "metre"}
	}
	north, down := 55.0, pick(t, 0.001, 0.001, 0.5/float64(t.rows))
	across := down
	t.slack, t.wraps = 0.002+0.01*float64(bit(down > 0.001)), t.random.IntN(4) == 0
	if t.wraps {
		north, down, across = 0.01, 0.001, 360/float64(t.cols)
	}
	t.cell = func(row float64) (width, height float64) {
		const radius, squaredEccentricity = 6378137 * math.Pi / 180, 0.00669438
		sin, cos := math.Sincos((north - row*down) * math.Pi / 180)
		w := math.Sqrt(1 - squaredEccentricity*sin*sin)
		return across * radius * cos / w, down * radius * (1 - squaredEccentricity) / (w * w * w)
	}
	return &grid.Georef{Transform: [6]float64{10, across, 0, north, 0, -down}, EPSG: 4326, Unit: "degree"}
}

func (t *trial) drawFootprints() any {
	if t.opts.Stamps != nil && t.random.IntN(3) > 0 {
		return nil
	}
	height, width, unit := float64(1+t.random.IntN(3)), float64(1+t.random.IntN(3)), ""
	if t.cell != nil && !t.wraps && t.random.IntN(2) == 0 {
		side := max(t.metres([2]float64{}, [2]float64{0, 1}), t.metres([2]float64{}, [2]float64{1, 0}))
		height, width, unit = math.Round(side*(1+t.random.Float64())), math.Round(side*(1+t.random.Float64())), "m"
	}
	spec, points := fmt.Sprintf("rect:%gx%g%s", height, width, unit), turnedRectangle(0, 0, width, height, 0)
	if t.random.IntN(3) == 0 {
		spec, points = fmt.Sprintf("disc:%g%s", width, unit), nil
		for i := range 200 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 100)
			points = append(points, [2]float64{cos * width / 2, sin * width / 2})
		}
	}
	footprint, err := place.ParseFootprint(spec)
	if err != nil {
		t.Fatal(err)
	}
	t.figures = append(t.figures, trueFigure{points, unit != ""})
	return []place.Footprint{footprint}
}

// someField is whole or not, with a few gaps. A float32 holds each value.
func (t *trial) someField(most int, isWhole bool) field {
	gaps := pick(t, 0, 0, 1, 4)
	return newField(t.rows, t.cols, func(int, int) float64 {
		if t.random.IntN(100) < gaps {
			return math.NaN()
		}
		return float64(t.random.IntN(most)) + float64(t.random.IntN(1024)*bit(!isWhole))/1024
	})
}

// drawLayers makes the grid too. The sources are added for each search.
func (t *trial) drawLayers() any {
	t.raw = t.someField(pick(t, 3, 60), t.random.IntN(2) == 0)
	t.fields = map[string]field{
		"grid": t.raw, "wind": t.someField(20, t.random.IntN(2) == 0), "land": t.someField(12, true),
	}
	if t.random.IntN(4) == 0 {
		t.fill = new(pick(t, 0, -2.5, 0.1, 1<<31))
		t.fields["grid"] = newField(t.rows, t.cols, func(row, col int) float64 {
			return map[bool]float64{true: *t.fill, false: t.raw[row][col]}[math.IsNaN(t.raw[row][col])]
		})
	}
	layers := []place.Layer{{Name: "wind", HeightUnit: pick(t, 0, 2.0)}, {Name: "land"}}
	if t.cell != nil {
		t.fields["slope(grid)"] = t.slope(t.fields["grid"], cmp.Or(t.opts.HeightUnit, 1))
		t.fields["slope(wind)"] = t.slope(t.fields["wind"], cmp.Or(layers[0].HeightUnit, 1))
		t.fields["slope(slope(grid))"] = t.slope(t.fields["slope(grid)"], 1)
		t.road = pick(t, t.someLine(), t.somePolygon(0.15))
		layers = append(layers, place.Layer{Name: "road", Shapes: []place.Area{t.areaOf(t.road)}})
	}
	t.score = t.statisticOf(place.ScoreSum, "grid")
	t.listSpots()
	return layers
}

// listSpots asks for every placement on a level grid.
func (t *trial) listSpots() {
	opts := t.opts
	opts.Top, opts.Score, t.spots = 100_000, place.Score(t.score.text).Statistic(), nil
	opts.Within, opts.Setback, opts.Exclude, opts.Layers = nil, 0, nil, nil
	level := &grid.Costs{Rows: t.rows, Cols: t.cols, Int32: make([]int32, t.rows*t.cols)}
	for _, p := range find(t.T, level, opts).Placements {
		t.spots = append(t.spots, newSpot(p))
	}
}

func (t *trial) somePoint() [2]float64 {
	return [2]float64{float64(t.cols) * t.random.Float64(), float64(t.rows) * t.random.Float64()}
}

func (t *trial) someLine() figure {
	return figure{ring{t.somePoint(), t.somePoint(), t.somePoint()}, true}
}

// somePolygon is a star that reaches about some share of the grid's size from its middle.
func (t *trial) somePolygon(share float64) (star figure) {
	middle := t.somePoint()
	for i := range 6 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 3)
		reach := share * (0.5 + t.random.Float64()/2)
		star.path = append(star.path,
			[2]float64{middle[0] + reach*cos*float64(t.cols), middle[1] + reach*sin*float64(t.rows)})
	}
	star.path = append(star.path, star.path[0])
	return star
}

func (t *trial) areaOf(f figure) place.Area {
	area := place.Area{Polygons: []place.Polygon{{f.path}}}
	if f.isLine {
		area = place.Area{Lines: []ring{f.path}}
	}
	georef := cmp.Or(t.opts.Georef, &grid.Georef{Transform: [6]float64{1: 1, 5: -1}})
	return area.Map(func(col, row float64) (float64, float64) { return georef.Point(row, col) })
}

func (t *trial) drawExclusions() any {
	if t.wraps || t.random.IntN(2) == 0 {
		t.mask = newField(t.rows, t.cols, func(int, int) float64 {
			return pick(t, 0, 0, 0, 0, 0, 0, 0, 0, math.NaN(), -2)
		})
		t.rules = append(t.rules, func(s *spot) bool { return !slices.Contains(t.below(s, t.mask), -2) })
		return []place.Layer{{Name: "mask"}}
	}
	pond := pick(t, t.someLine(), t.somePolygon(0.2))
	t.rules = append(t.rules, remembered(func(s *spot) bool { return t.sure(t.distance(s, pond)) > 0 }))
	return []place.Layer{{Shapes: []place.Area{t.areaOf(pond)}}}
}

// sure ends a trial in which a shape all but touches a boundary, since the model draws a circle as a polygon.
func (t *trial) sure(distance float64) float64 {
	if 0 < distance && distance < 1e-4*t.metres([2]float64{}, [2]float64{1, 1}) {
		t.Skip("too near to call")
	}
	return distance
}

func (t *trial) metresSlack() float64 {
	return (1e-4 + t.slack*float64(max(t.rows, t.cols))) * t.metres([2]float64{}, [2]float64{0, 1})
}

func (t *trial) statisticOf(name place.Score, raster string) gauge {
	f, size := t.fields[raster], 1.0
	for _, value := range slices.Concat(f...) {
		if math.Abs(value) > size {
			size = math.Abs(value)
		}
	}
	slack := 1e-12
	if strings.HasPrefix(raster, "slope") {
		slack = 1e-5 + t.slack
	}
	if name == place.ScoreSum {
		slack *= 12 // cells
	}
	value := func(s *spot) float64 { return statistic(name, t.below(s, f), s.weights) }
	return gauge{fmt.Sprintf("%s(%s)", name, raster), value, slack * size}
}

func (t *trial) someStatistic() gauge {
	raster := pick(t, "grid", "grid", "grid", "wind", "wind", "land",
		"slope(grid)", "slope(wind)", "slope(slope(grid))")
	if t.fields[raster] == nil {
		raster = "wind"
	}
	return t.statisticOf(pick(t, statistics...), raster)
}

func (t *trial) someMeasure() gauge {
	if t.cell == nil || t.wraps || t.random.IntN(4) > 0 {
		return t.someStatistic()
	}
	return gauge{"distance(road)", remembered(func(s *spot) float64 { return t.distance(s, t.road) }), t.metresSlack()}
}

// someLimit returns a number that parts the placements' values, and that none of those is near.
func (t *trial) someLimit(g gauge) float64 {
	var values []float64
	for _, s := range t.spots {
		values = append(values, g.value(s))
	}
	return t.between(values, g.slack)
}

func (t *trial) between(values []float64, slack float64) float64 {
	values = slices.Compact(slices.Sorted(slices.Values(append(slices.DeleteFunc(values, math.IsNaN), 0))))
	slack = max(slack, 1e-6*values[len(values)-1]) // a limit may be rounded to a float32
	for i := t.random.IntN(len(values)); i+1 < len(values); i++ {
		if values[i+1]-values[i] > 2*slack {
			return (values[i] + values[i+1]) / 2
		}
	}
	return values[len(values)-1] + 2*slack
}

// someLength returns a length of a few cells, which no step from cell to cell is near.
func (t *trial) someLength() float64 {
	if t.cell == nil || t.wraps {
		return 0
	}
	var lengths []float64
	for i := range 64 {
		lengths = append(lengths,
			t.metres([2]float64{0, float64(t.rows) / 2}, [2]float64{float64(i % 8), float64(i / 8)}))
	}
	slices.Sort(lengths)
	at := t.random.IntN(12)
	for lengths[at+1] <= lengths[at]*(1.001+4*t.slack) {
		at--
	}
	return (lengths[at] + lengths[at+1]) / 2
}

func (t *trial) drawConditions() any {
	var texts []string
	for range 1 + t.random.IntN(3) {
		text, holds := t.someCondition()
		texts, t.conditions[text] = append(texts, text), holds
	}
	return texts
}

func (t *trial) someCondition() (string, rule) {
	if t.random.IntN(5) == 0 {
		listed, isOpen := pick(t, []float64{3}, []float64{0, 1, 2, 3, 4, 6, 7, 8, 10, 11}), t.random.IntN(2) == 0
		text := strings.ReplaceAll(strings.Trim(fmt.Sprint(listed), "[]"), " ", ",")
		return map[bool]string{true: "land in ", false: "land not in "}[isOpen] + text, func(s *spot) bool {
			return !slices.ContainsFunc(t.below(s, t.fields["land"]), func(class float64) bool {
				return math.IsNaN(class) || slices.Contains(listed, class) != isOpen
			})
		}
	}
	g, sign, unit := t.someMeasure(), pick(t, "<=", "<", ">=", ">"), ""
	t.measures = append(t.measures, g)
	limit := t.someLimit(g)
	if strings.HasPrefix(g.text, "distance") {
		unit = "m"
	}
	if slices.Contains([]string{"min(land)", "max(land)", "range(land)", "max(wind)", "min(grid)"}, g.text) {
		limit = math.Round(limit) // these are exact, so the limit itself may be met
	}
	return fmt.Sprint(g.text, " ", sign, " ", limit, unit), func(s *spot) bool {
		value := g.value(s)
		return map[string]bool{"<=": value <= limit, "<": value < limit, ">=": value >= limit, ">": value > limit}[sign]
	}
}

// A bandSource delivers a field in bands of any height and of any type that holds them, and spoils each afterwards.
type bandSource struct {
	field
	random           *rand.Rand
	row              int
	isWhole          bool
	canSkip, canBack bool
	band             grid.Costs
}

func (t *trial) sourceOf(f field) *bandSource {
	s := &bandSource{field: f, random: rand.New(rand.NewPCG(t.random.Uint64(), 0))}
	s.canSkip, s.canBack = t.random.IntN(2) == 0, t.random.IntN(8) > 0
	s.isWhole = !slices.ContainsFunc(slices.Concat(f...), func(value float64) bool { return value > math.Floor(value) })
	return s
}

func (s *bandSource) SkipTo(row int) bool {
	if s.canSkip {
		s.row = row
	}
	return s.canSkip
}

func (s *bandSource) Rewind() bool {
	if s.canBack {
		s.row = 0
	}
	return s.canBack
}

func (s *bandSource) NextBand() (*grid.Costs, error) {
	clear(s.band.Int32)
	clear(s.band.Int64)
	clear(s.band.Float32)
	clear(s.band.Float64)
	if s.row >= len(s.field) {
		return nil, io.EOF
	}
	rows, isWide := min(1+s.random.IntN(5), len(s.field)-s.row), s.random.IntN(3) == 0
	s.band = grid.Costs{Rows: rows, Cols: len(s.field[0])}
	for _, value := range slices.Concat(s.field[s.row : s.row+rows]...) {
		whole := int64(grid.NoData64)
		if value == value {
			whole = int64(value)
		}
		switch {
		case s.isWhole && isWide:
			s.band.Int64 = append(s.band.Int64, whole)
		case s.isWhole:
			s.band.Int32 = append(s.band.Int32, int32(max(whole, grid.NoData32)))
		case isWide:
			s.band.Float64 = append(s.band.Float64, value)
		default:
			s.band.Float32 = append(s.band.Float32, float32(value))
		}
	}
	s.row += rows
	return &s.band, nil
}
