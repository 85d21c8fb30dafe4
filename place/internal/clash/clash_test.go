package clash

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// A trial is some sites under some rules, with the shapes as they were before the table renumbered them.
type trial struct {
	*Table
	shapes []*scan.Shape
	sites  []scan.Site
}

func newTrial(t *testing.T, rng *rand.Rand, rules Rules, anchors image.Rectangle) trial {
	var c trial
	var box image.Rectangle
	for range 2 {
		stamp, err := grid.ParseStamp(oneOf(rng, "#", "T", "L", "O", "#.#", "..#/.../..."))
		if err != nil {
			t.Fatal(err)
		}
		shape := tiles.NewShape(tiles.StampRuns(stamp))
		c.shapes, box = append(c.shapes, shape), box.Union(shape.Box)
	}
	for range 16 {
		row, col := anchors.Min.Y+rng.IntN(anchors.Dy()), anchors.Min.X+rng.IntN(anchors.Dx())
		if rules.Period > 0 {
			col %= rules.Period
		}
		c.sites = append(c.sites, scan.Site{Row: int32(row), Col: int32(col), Shape: rng.Int32N(2)})
	}
	c.Table = NewKeeper(rules, box).Table(c.shapes, c.sites)
	return c
}

// cells lists the top left corners of a site's cells.
func (c trial) cells(site scan.Site) (cells []vector) {
	for _, run := range c.shapes[c.Restored(site).Shape].Runs {
		for col := run.From; col < run.To; col++ {
			cells = append(cells, vector{float64(int(site.Col) + col), float64(int(site.Row) + run.Row)})
		}
	}
	return cells
}

// nearest returns the least distance between the points that cut the sides of two cells into some parts.
func nearest(metres func(a, b vector) float64, a, b vector, parts int) float64 {
	rim := func(cell vector, i int) vector {
		along := float64(i%parts) / float64(parts)
		step := []vector{{along, 0}, {1, along}, {1 - along, 1}, {0, 1 - along}}[i/parts]
		return vector{cell[0] + step[0], cell[1] + step[1]}
	}
	least := math.Inf(1)
	for i := range 16 * parts * parts {
		least = min(least, metres(rim(a, i%(4*parts)), rim(b, i/(4*parts))))
	}
	return least
}

// tooClose is the definition of a clash, with the lengths on the ground multiplied by scale.
func (c trial) tooClose(a, b scan.Site, scale float64) bool {
	across := func(from, to float64) float64 {
		if c.Period > 0 {
			return math.Remainder(to-from, float64(c.Period))
		}
		return to - from
	}
	from, to := vector{float64(a.Col) + 0.5, float64(a.Row) + 0.5}, vector{float64(b.Col) + 0.5, float64(b.Row) + 0.5}
	if math.Hypot(across(from[0], to[0]), to[1]-from[1]) < c.Spacing || c.Metres(from, to) < scale*c.GroundSpacing {
		return true
	}
	for _, p := range c.cells(a) {
		for _, q := range c.cells(b) {
			if max(math.Abs(across(p[0], q[0])), math.Abs(p[1]-q[1])) <= float64(c.Gap) ||
				c.GroundGap > 0 && c.Metres(p, q) < 3*c.GroundGap && nearest(c.Metres, p, q, 2) < scale*c.GroundGap {
				return true
			}
		}
	}
	return false
}

func (c trial) shareAClique(a, b scan.Site) bool {
	return slices.ContainsFunc(c.Families, func(bodies []*Region) bool {
		return bodies[a.Shape].meets(bodies[b.Shape], image.Pt(int(b.Col-a.Col), int(b.Row-a.Row)))
	})
}

// check compares every pair with the definition, which may be off by a share of the lengths on the ground.
func (c trial) check(t *testing.T, share float64) {
	t.Helper()
	for i, a := range c.sites {
		for _, b := range c.sites[:i] {
			got := c.Clash(&a, &b)
			if got != c.Clash(&b, &a) || got && !c.tooClose(a, b, 1+share) || !got && c.tooClose(a, b, 1-share) {
				t.Fatalf("%+v: %v and %v clash: %v", c.Rules, a, b, got)
			}
			if shared := c.shareAClique(a, b); shared && !c.tooClose(a, b, 1+share) || got && !shared && c.isSquare() {
				t.Fatalf("%+v: %v and %v share a clique: %v", c.Rules, a, b, shared)
			}
		}
	}
}

// isSquare reports whether the cliques should cover every clash.
func (c trial) isSquare() bool { return !c.Varies && c.Period == 0 }

func randomRules(rng *rand.Rand, length float64) (rules Rules) {
	switch rng.IntN(3) {
	case 0:
		rules.Gap = rng.IntN(3)
	case 1:
		rules.GroundGap = length * (0.6 + 0.4*rng.Float64())
	}
	switch rng.IntN(3) {
	case 0:
		rules.Spacing = oneOf(rng, 0.5, 2, 5, 7.3)
	case 1:
		rules.GroundSpacing = length * (1 + rng.Float64())
	}
	return rules
}

func TestFlatGroundAgreesWithTheDefinition(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 0))
		rules, shear, height := randomRules(rng, 170), oneOf(rng, 0, 0.7), oneOf(rng, 30.0, 20)
		if shear == 0 {
			rules.Period = oneOf(rng, 0, 0, 9, 20)
		}
		rules.Metres = func(a, b vector) float64 {
			x, y := b[0]-a[0], b[1]-a[1]
			if rules.Period > 0 {
				x = math.Remainder(x, float64(rules.Period))
			}
			return math.Hypot(30*(x+shear*y), height*y)
		}
		newTrial(t, rng, rules, image.Rect(0, -2, 20, 16)).check(t, shear*0.01+1e-6)
	}
}

func TestASpacingIsMetExactly(t *testing.T) {
	cell := []*scan.Shape{tiles.NewShape([]tiles.Run{{To: 1, Weight: 1}})}
	sites := []scan.Site{{}, {Row: 6, Col: 8}, {Row: 6, Col: 7}, {Col: 10}}
	metres := func(a, b vector) float64 { return 99.99999999999 * math.Hypot(a[0]-b[0], a[1]-b[1]) }
	table := NewKeeper(Rules{GroundSpacing: 1000, Metres: metres}, cell[0].Box).Table(cell, sites)
	for i, want := range []bool{true, false, true, false} {
		if got := table.Clash(&sites[0], &sites[i]); got != want {
			t.Errorf("%v clashes with the origin: %v", sites[i], got)
		}
	}
}

func TestTheGlobeAgreesWithGreatCircles(t *testing.T) {
	const rows, cols = 90, 180
	metres := func(a, b vector) float64 {
		if min(a[1], b[1]) < 0 || max(a[1], b[1]) > rows {
			return math.NaN()
		}
		down, across := math.Sin((b[1]-a[1])*math.Pi/rows/2), math.Sin((b[0]-a[0])*math.Pi/cols)
		haversine := down*down + math.Sin(a[1]*math.Pi/rows)*math.Sin(b[1]*math.Pi/rows)*across*across
		return 2 * 6371e3 * math.Asin(math.Sqrt(min(haversine, 1)))
	}
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 1))
		rules := randomRules(rng, 2000e3)
		rules.Metres, rules.Varies, rules.Size, rules.Period = metres, true, image.Pt(cols, rows), cols
		anchors := oneOf(rng, image.Rect(0, 1, cols, 12), image.Rect(160, 10, 200, 30), image.Rect(165, 30, 195, 55))
		newTrial(t, rng, rules, anchors).check(t, 0.01)
	}
}
