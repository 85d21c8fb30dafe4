package place_test

// The questions that TestAllOptionsTogether asks, and what the model expects of their answers.

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// checkShapes compares the shares of each outline with those of its true figure, turned on the ground.
func (t *trial) checkShapes() {
	seen := map[*place.Shape]bool{}
	for _, s := range t.spots {
		figure := t.figures[s.Shape().Footprint]
		if seen[s.Shape()] || s.Angle == nil || figure.points == nil {
			continue
		}
		seen[s.Shape()] = true
		width, height := 1.0, 1.0
		if t.cell != nil {
			width, height = t.cell(float64(s.Row) + 0.5)
		}
		sin, cos := math.Sincos(*s.Angle * math.Pi / 180)
		var outline ring
		for _, p := range figure.points {
			if !figure.inMetres {
				p = [2]float64{p[0] * width, p[1] * height}
			}
			x, y := (p[0]*cos-p[1]*sin)/width, (p[0]*sin+p[1]*cos)/height
			outline = append(outline, [2]float64{float64(s.Col) + 0.5 + x, float64(s.Row) + 0.5 + y})
		}
		missing := 0.0
		for i := range 15 * 15 {
			missing += shareOfCell(outline, s.Row+i/15-7, s.Col+i%15-7)
		}
		for i, cell := range s.cells {
			share := shareOfCell(outline, cell.Y, cell.X)
			missing -= share
			if math.Abs(share-s.weights[i]) > 1e-3+3*t.slack {
				t.Fatalf("%v has a share of %v at %v, want %v", s.Placement, s.weights[i], cell, share)
			}
		}
		if missing > 1e-6+3*t.slack {
			t.Fatalf("%v leaves out %v cells of its outline", s.Placement, missing)
		}
	}
}

// cost is what the search makes least.
func (t *trial) cost(s *spot) float64 { return t.score.value(s) * float64(1-2*bit(t.opts.Maximize)) }

// allowed returns the placements that count under some of the conditions, the best first.
func (t *trial) allowed(conditions []string, more ...rule) (spots []*spot) {
	rules, costs := slices.Concat(t.rules, more), map[*spot]float64{}
	for _, text := range conditions {
		rules = append(rules, t.conditions[text])
	}
	for _, s := range t.spots {
		costs[s] = t.cost(s)
		if !math.IsNaN(costs[s]+slices.Max(t.below(s, t.fields["grid"]))) &&
			!slices.ContainsFunc(rules, func(holds rule) bool { return !holds(s) }) {
			spots = append(spots, s)
		}
	}
	slices.SortStableFunc(spots, func(a, b *spot) int { return cmp.Compare(costs[a], costs[b]) })
	return spots
}

// inputs returns fresh sources, and whether all can be rewound.
func (t *trial) inputs() (costs grid.CostSource, opts place.Options, canBack bool) {
	opts, canBack = t.opts, true
	open := func(f field) grid.CostSource {
		source := t.sourceOf(f)
		canBack = canBack && source.canBack
		return source
	}
	costs = open(t.raw)
	if t.fill != nil {
		costs, _ = place.Fill(costs, *t.fill)
	}
	opts.Layers, opts.Exclude = slices.Clone(opts.Layers), slices.Clone(opts.Exclude)
	for i, layer := range opts.Layers[:2] {
		opts.Layers[i].Raster = open(t.fields[layer.Name])
	}
	if t.mask != nil {
		opts.Exclude[0].Raster = open(t.mask)
	}
	return costs, opts, canBack
}

func (t *trial) askFind() {
	costs, opts, canBack := t.inputs()
	result, err := place.Find(t.Context(), costs, opts)
	if err != nil {
		t.Fatal(err)
	}
	allowed := t.allowed(opts.Require)
	t.checkResult(result, allowed)
	if canBack {
		t.checkUnmet(result.Unmet, func(conditions []string) bool { return t.allowed(conditions) != nil })
	}
	best := slices.Repeat([]float64{math.NaN()}, t.rows*t.cols)
	watched := field(slices.Collect(slices.Chunk(t.watched, t.cols)))
	for _, s := range slices.Backward(allowed) {
		if 0 <= min(s.Row, s.Col) && s.Row < t.rows && s.Col < t.cols {
			best[s.Row*t.cols+s.Col] = t.score.value(s)
		}
		if opts.Watch != nil {
			got := statistic(result.Score.Statistic(), t.below(s, watched), s.weights)
			t.expectNear("the score of the watched cells", got, t.score.value(s), t.score.slack)
		}
	}
	for i := 0; opts.Surface != nil && i < len(best); i++ {
		t.expectNear("the surface", t.surface[i], best[i], 1000*t.score.slack)
	}
}

// askShards cuts the rows at random, and merges the parts as they come back from JSON.
func (t *trial) askShards() {
	if t.keepsApart() || t.opts.Anchors != nil {
		return
	}
	cuts := []int{math.MinInt, t.random.IntN(t.rows), t.random.IntN(t.rows), math.MaxInt}
	slices.Sort(cuts)
	var parts []*place.Result
	for i := range 3 {
		costs, opts, _ := t.inputs()
		opts.Anchors, opts.Surface, opts.Watch = &place.RowRange{From: cuts[i], To: cuts[i+1]}, nil, nil
		part, err := place.Find(t.Context(), costs, opts)
		text, _ := json.Marshal(part)
		if err := cmp.Or(err, json.Unmarshal(text, &part)); err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	merged, err := place.Merge(parts, true, t.opts)
	if err != nil {
		t.Fatal(err)
	}
	t.checkResult(merged, t.allowed(t.opts.Require))
	if merged.Unmet != nil && t.allowed(merged.Unmet) != nil {
		t.Errorf("the shards blame %q, which leave something", merged.Unmet)
	}
}

func (t *trial) askEach() {
	if t.opts.Anchors != nil || t.wraps {
		return
	}
	parcels := []figure{t.somePolygon(0.6), t.somePolygon(0.4)}
	costs, opts, canBack := t.inputs()
	opts.Surface, opts.Watch = nil, nil
	inside := func(parcel figure) rule {
		return remembered(func(s *spot) bool {
			depth := t.sure(t.depth(s, parcel))
			if t.opts.Setback > 0 && math.Abs(depth-t.opts.Setback) < t.metresSlack() {
				t.SkipNow()
			}
			return depth > t.opts.Setback
		})
	}
	insides := []rule{inside(parcels[0]), inside(parcels[1])}
	results, err := place.FindEach(t.Context(), costs, []place.Area{t.areaOf(parcels[0]), t.areaOf(parcels[1])}, opts)
	if err != nil {
		t.Fatal(err)
	}
	for i, result := range results {
		t.checkResult(result, t.allowed(opts.Require, insides[i]))
		if canBack {
			leaveAny := func(conditions []string) bool { return t.allowed(conditions, insides[i]) != nil }
			t.checkUnmet(result.Unmet, leaveAny)
		}
	}
}

// checkUnmet expects the fewest conditions that leave nothing, where the conditions are to blame.
func (t *trial) checkUnmet(unmet []string, leaveAny func(conditions []string) bool) {
	all, fewest := t.opts.Require, len(t.opts.Require)
	if leaveAny(all) || !leaveAny(nil) {
		fewest = 0
	}
	for i, first := range all {
		for j, second := range all {
			if size := 1 + bit(i != j); size < fewest && !leaveAny([]string{first, second}) {
				fewest = size
			}
		}
	}
	if len(unmet) != fewest || fewest > 0 && leaveAny(unmet) {
		t.Errorf("it blames %q, and %d conditions leave nothing", unmet, fewest)
	}
}

func (t *trial) expectNear(what string, got, want, slack float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > slack {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// identify returns the allowed spot that a placement is, and checks its cost and its measures.
func (t *trial) identify(p place.Placement, allowed []*spot) *spot {
	at := slices.IndexFunc(allowed, func(s *spot) bool {
		if s.Row != p.Row || s.Col != p.Col || !reflect.DeepEqual(s.Angle, p.Angle) {
			return false
		}
		return p.Angle != nil && s.Stamp == p.Stamp || p.Angle == nil && slices.Equal(s.Shape().Runs, p.Shape().Runs)
	})
	if at < 0 {
		t.Fatalf("%+v doesn't count", p)
	}
	t.expectNear("a cost", p.Cost.Float64(), t.score.value(allowed[at]), t.score.slack)
	for _, g := range t.measures {
		value, ok := p.Measures.Value(g.text)
		if !ok {
			t.Fatalf("%+v lacks %s", p.Measures, g.text)
		}
		t.expectNear(g.text, value.Float64(), g.value(allowed[at]), g.slack)
	}
	return allowed[at]
}

func (t *trial) checkResult(result *place.Result, allowed []*spot) {
	var chosen []*spot
	clashes := func(s *spot) bool {
		return slices.ContainsFunc(chosen, func(other *spot) bool {
			return other == s || t.keepsApart() && t.clash(other, s, &t.opts)
		})
	}
	isSet, total := t.opts.Count > 0 || t.opts.CountMax, 0.0
	for _, p := range result.Placements {
		s := t.identify(p, allowed)
		if clashes(s) {
			t.Fatalf("%+v clashes with one before it", p)
		}
		if best := allowed[slices.IndexFunc(allowed, func(s *spot) bool { return !clashes(s) })]; !isSet {
			t.expectNear("the next best cost", t.cost(s), t.cost(best), 2*t.score.slack)
			_, isWhole := p.Cost.Int64()
			if isWhole && slices.Contains([]place.Score{"sum", "min", "max", "range"}, result.Score) && s != best {
				t.Fatalf("%+v wins a tie against %+v", p, best.Placement)
			}
		}
		chosen, total = append(chosen, s), total+t.cost(s)
	}
	want := map[bool]place.Status{true: place.Impossible, false: place.Optimal}[chosen == nil]
	if result.Status != want {
		t.Fatalf("the status is %s, want %s", result.Status, want)
	}
	if !isSet {
		isLeft := slices.ContainsFunc(allowed, func(s *spot) bool { return !clashes(s) })
		if wanted := max(t.opts.Top, 1); len(chosen) > wanted || len(chosen) < wanted && isLeft {
			t.Fatalf("there are %d placements of %d", len(chosen), len(allowed))
		}
		return
	}
	var costs []float64
	for _, s := range allowed {
		costs = append(costs, t.cost(s))
	}
	size, best := bestSet(costs, cmp.Or(t.opts.Count, len(costs)), func(i, j int) bool {
		return t.clash(allowed[i], allowed[j], &t.opts)
	})
	if size < t.opts.Count {
		size, best = 0, 0
	}
	t.expectNear("the count", float64(len(chosen)), float64(size), 0)
	t.expectNear("the total", total, best, 2*float64(size)*t.score.slack)
	t.expectNear("its own total", math.Abs(result.Cost.Float64()), math.Abs(best), 2*float64(size)*t.score.slack)
}
