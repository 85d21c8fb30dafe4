package scan

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// measuredSites returns every site that a job counts, in order, by measuring each one.
func measuredSites(costs *grid.Costs, layers []*grid.Costs, job Job, shapesAt func(image.Point) []*Shape) []Site {
	const margin = 3 // for anchors off the grid
	anchors, shift := image.Rect(0, 0, costs.Cols, costs.Rows).Inset(-margin), 0
	if job.Period > 0 {
		anchors.Min.X, anchors.Max.X, shift = 0, job.Period, 2*job.Period
		costs, layers = unrolled(costs, job.Period), slices.Clone(layers)
		for i, layer := range layers {
			layers[i] = unrolled(layer, job.Period)
		}
	}
	if job.Anchors != nil {
		anchors.Min.Y, anchors.Max.Y = job.Anchors[0], job.Anchors[1]
	}
	var sites []Site
	for i := range anchors.Dx() * anchors.Dy() {
		at := anchors.Min.Add(image.Pt(i%anchors.Dx(), i/anchors.Dx()))
		for index, shape := range shapesAt(at) {
			cost, _, counts := measure(job.Score, job.Shares, shape, costs, at.Y, at.X+shift)
			for _, c := range job.Conditions {
				value, _, onData := measure(c.Score, job.Shares, shape, layers[c.Layer], at.Y, at.X+shift)
				counts = counts && onData && c.Least <= value.Near && value.Near <= c.Most
			}
			if job.Maximize {
				cost = cost.Negated()
			}
			anchor := image.Rectangle{at, at.Add(image.Pt(1, 1))}
			if counts && (job.Admit == nil || job.Admit(shape, anchor) == Everywhere) {
				sites = append(sites, Site{Cost: cost, Row: int32(at.Y), Col: int32(at.X), Shape: int32(index)})
			}
		}
	}
	slices.SortFunc(sites, Site.Compare)
	return sites
}

// unrolled returns five turns round the world, side by side.
func unrolled(costs *grid.Costs, period int) *grid.Costs {
	wide := &grid.Costs{Rows: costs.Rows, Cols: 5 * period}
	for i := range wide.Rows * wide.Cols {
		wide.Float64 = append(wide.Float64, costs.At(i/wide.Cols, i%period))
	}
	return wide
}

// addConditions draws limits that some site just meets, so that many sites pass or few.
func addConditions(rng *rand.Rand, job *Job, costs *grid.Costs) (layers []*grid.Costs) {
	for i := range rng.IntN(3) {
		layers = append(layers, Terrain(rng, costs.Rows, costs.Cols))
		c := Condition{Layer: i, Score: Score(OneOf(rng, Scores()...)), Least: math.Inf(-1), Most: math.Inf(1)}
		var values []float64
		for range 20 {
			row, col := rng.IntN(costs.Rows), rng.IntN(costs.Cols)
			value, _, onData := measure(c.Score, job.Shares, job.Shapes[0], layers[i], row, col)
			if onData {
				values = append(values, value.Near)
			}
		}
		values = append(values, 0)
		c.Least, c.Most = OneOf(rng, c.Least, OneOf(rng, values...)), OneOf(rng, c.Most, OneOf(rng, values...))
		if math.IsInf(c.Least, 0) {
			c.Most = OneOf(rng, values...)
		}
		job.Conditions = append(job.Conditions, c)
	}
	return layers
}

// addZones cuts the grid into rectangles that take some lists of shapes in turn.
func addZones(rng *rand.Rand, job *Job, lists [][]*Shape) (shapesAt func(image.Point) []*Shape) {
	const across = 4
	size := image.Pt(1+rng.IntN(20), 1+rng.IntN(20))
	shapesAt = func(at image.Point) []*Shape {
		return lists[(max(at.Y, 0)/size.Y+min(max(at.X, 0)/size.X, across-1))%len(lists)]
	}
	job.Zones = &Zones{Reach: tiles.Reach(slices.Concat(lists...)), At: func(row int) ZoneRow {
		made := ZoneRow{End: (max(row, 0)/size.Y + 1) * size.Y}
		for i := range across {
			shapes := shapesAt(image.Pt(i*size.X, row))
			made.Reach = made.Reach.Union(tiles.Reach(shapes))
			made.Zones = append(made.Zones, tiles.Zone{
				Anchors: image.Rect(i*size.X, row, (i+1)*size.X, made.End),
				Shapes:  func() ([]*Shape, error) { return shapes, nil },
			})
		}
		made.Zones[0].Anchors.Min.X, made.Zones[across-1].Anchors.Max.X = math.MinInt32, math.MaxInt32
		return made
	}}
	return shapesAt
}

func scanLayers(t *testing.T, job Job, costs *grid.Costs, layers []*grid.Costs, rows int) *Outcome {
	s := New(t.Context(), job)
	defer s.Close()
	for top := 0; top < costs.Rows && !s.Done(); top += rows {
		var pieces []*grid.Costs
		for _, whole := range append([]*grid.Costs{costs}, layers...) {
			pieces = append(pieces, new(tiles.RowsOf(whole, top, min(top+rows, costs.Rows))))
		}
		if err := s.Add(pieces[0], pieces[1:]...); err != nil {
			t.Fatal(err)
		}
	}
	out, err := s.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestAllFieldsOfAJobTogether(t *testing.T) {
	sometimes := func(rng *rand.Rand) bool { return rng.IntN(3) == 0 }
	EachSeed(t, 300, func(rng *rand.Rand) {
		costs, job := Terrain(rng, 5+rng.IntN(30), 12+rng.IntN(25)), randomScoreJob(rng)
		if job.Shapes[0].Cells > 100 || sometimes(rng) {
			job.Shapes, job.Shares = ShapesOf(t, grid.TurnRotate, OneOf(rng, RandomPicture(rng), "disc:9")), false
			job.Score = OneOf(rng, job.Score, "sum")
		}
		job.Shapes = slices.DeleteFunc(job.Shapes, func(shape *Shape) bool { return shape.Cells > 100 })
		others := ShapesOf(t, grid.TurnNone, "disc:5", "../../##")
		if len(job.Shapes) == 0 || rng.IntN(16) == 0 { // large shapes take larger blocks
			costs, job.Shares = Terrain(rng, 50+rng.IntN(15), 50+rng.IntN(15)), true
			job.Shapes, others = []*Shape{roughDisc(rng, 22)}, []*Shape{roughDisc(rng, 23)}
		}
		layers, shapesAt := addConditions(rng, &job, costs), func(image.Point) []*Shape { return job.Shapes }
		if sometimes(rng) {
			shapesAt = addZones(rng, &job, [][]*Shape{job.Shapes, others, nil})
		}
		if sometimes(rng) {
			job.Period = costs.Cols - rng.IntN(2)
		}
		if sometimes(rng) {
			job.Anchors = &[2]int{rng.IntN(5), 5 + rng.IntN(costs.Rows-4)}
		}
		if allowed := image.Rect(rng.IntN(20), rng.IntN(20), rng.IntN(40), rng.IntN(40)); sometimes(rng) {
			job.Admit = func(shape *Shape, anchors image.Rectangle) Verdict {
				isOne, hasGaps := anchors.Dx()*anchors.Dy() == 1, shape.Cells%2 == 0
				switch {
				case !anchors.Overlaps(allowed), isOne && hasGaps && anchors.Min.X%3 == 0:
					return Nowhere
				case anchors.In(allowed) && (isOne || !hasGaps):
					return Everywhere
				}
				return InDoubt
			}
		}
		var surface []float64
		if job.Anchors == nil && sometimes(rng) {
			job.Surface = func(band *grid.Costs) error { surface = append(surface, band.Float64...); return nil }
		}
		want := measuredSites(costs, layers, job, shapesAt)
		wantSites(t, scanLayers(t, job, costs, layers, 1+rng.IntN(40)).Best, want[:min(len(want), job.Quota.Sites)])
		if job.Surface != nil {
			wantSurface(t, surface, want, costs, job)
		}
	})
}

func wantSurface(t *testing.T, surface []float64, sites []Site, costs *grid.Costs, job Job) {
	best, largest := map[image.Point]float64{}, 0.0
	for _, site := range slices.Backward(sites) {
		best[image.Pt(int(site.Col), int(site.Row))] = site.Cost.Near * job.sign()
	}
	for _, cell := range costs.Float64 {
		if math.Abs(cell) > largest {
			largest = math.Abs(cell)
		}
	}
	for i := range costs.Rows * costs.Cols {
		at := image.Pt(i%costs.Cols, i/costs.Cols)
		if job.Period > 0 {
			at.X %= job.Period
		}
		want, isSite := best[at]
		if got := surface[i]; isSite == math.IsNaN(got) || math.Abs(got-want) > 1e-9*max(math.Abs(want), largest) {
			t.Errorf("the surface at %v is %v, want %v (%v)", at, got, want, isSite)
			return
		}
	}
}

func TestAnEndedContextLeavesTheBestOfTheRowsAdded(t *testing.T) {
	EachSeed(t, 60, func(rng *rand.Rand) {
		costs, job := randomJob(t, rng)
		ctx, stop := context.WithCancel(t.Context())
		s := New(ctx, job)
		defer s.Close()
		err := s.Add(costs)
		stop()
		isDone := s.Done()
		got, finishErr := s.Finish()
		if err != nil || finishErr != nil || !isDone || got.Stopped != grid.StopInterrupt {
			t.Fatalf("got %+v, done %v, and the errors %v and %v", got, isDone, err, finishErr)
		}
		want := obviousSites(costs, job)
		wantSites(t, got.Best, want[:min(len(want), job.Quota.Sites)])
	})
}

func TestAHurriedScanMissesNothingBelowUnseen(t *testing.T) {
	EachSeed(t, 12, func(rng *rand.Rand) {
		costs, job := Terrain(rng, 120, 100), randomScoreJob(rng)
		job.Shapes, job.Quota = ShapesOf(t, grid.TurnNone, "T"), Quota{Sites: 1 << 20}
		all := mustScan(t, inBands(costs, 9), job).Best
		hurry, start := context.WithCancel(t.Context())
		defer start()
		job.Hurry, job.Progress, job.Threads, job.tileCells = hurry, func(int) { start() }, 1, 500
		job.Quota = Quota{Sites: 1 << 14, Blocks: 1 << 10, BlockSide: 8, Room: OneOf(rng, 0, 8000)}
		got := mustScan(t, inBands(costs, 9), job)
		below := slices.IndexFunc(all, func(site Site) bool { return site.Cost.Compare(got.Unseen) >= 0 })
		if !got.Thinned || len(got.Best) > len(all)/2 {
			t.Fatalf("%d sites of %d, and Thinned is %v", len(got.Best), len(all), got.Thinned)
		}
		wantSites(t, got.Best[:below], all[:below])
	})
}

func TestAZoneMayFail(t *testing.T) {
	fault := errors.New("no shapes")
	zone := tiles.Zone{Anchors: image.Rect(0, 0, 9, 9), Shapes: func() ([]*Shape, error) { return nil, fault }}
	at := func(int) ZoneRow { return ZoneRow{End: 9, Zones: []tiles.Zone{zone}} }
	job := Job{Zones: &Zones{At: at}, Quota: Quota{Sites: 1}, Threads: 2, Memory: 1 << 20}
	if _, err := scanSource(t.Context(), &bands{{Rows: 1, Cols: 1, Int32: []int32{1}}}, job); err != fault {
		t.Errorf("got the error %v", err)
	}
}

// measure is Measure on a whole grid. A shape that passes its edge is not on data.
func measure(score Score, shares bool, shape *Shape, costs *grid.Costs, row, col int) (_ exact.Sum, _, onData bool) {
	anchor := image.Pt(col, row)
	if !shape.Box.Add(anchor).In(image.Rect(0, 0, costs.Cols, costs.Rows)) {
		return exact.Sum{}, false, false
	}
	band := tiles.Band{Rows: costs.Rows, Pieces: []grid.Costs{*costs}, Whole: tiles.IsWhole(costs)}
	return Measure(score, shares, shape, &band, anchor)
}
