package nearest

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
)

// rectangle goes anticlockwise where y runs down.
func rectangle(left, top, right, bottom float64) []Point {
	return []Point{{left, top}, {left, bottom}, {right, bottom}, {right, top}}
}

// walk returns points at short steps along a path.
func walk(path []Point, steps int) (points []Point) {
	for i := range path {
		for step := range steps {
			points = append(points, segment{path[max(i-1, 0)], path[i]}.at(float64(step+1)/float64(steps)))
		}
	}
	return points
}

func TestDistancesAreTheLeastBetweenAnyTwoPoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		system          string
		left, top, step float64
	}{
		{"EPSG:32613", 400e3, 4400e3, 30}, {"EPSG:4326", 10, 70, 0.01}, {"ESRI:54009", 11e6, 5e6, 10e3},
		{"EPSG:4326", -180, 90, 1},
	} {
		georef := &grid.Georef{Definition: c.system, Transform: [6]float64{c.left, c.step, 0, c.top, 0, -c.step}}
		g := ground.Of(georef, 180, 360)
		var lines [][]Point
		var positions [][3]float64
		for range 12 {
			line := []Point{{360 * rng.Float64(), 20 + 140*rng.Float64()}}
			for range rng.IntN(12) {
				last := line[len(line)-1]
				line = append(line, Point{last[0] + 3*rng.Float64() - 1.5, last[1] + 3*rng.Float64() - 1.5})
			}
			lines = append(lines, line)
			for _, p := range walk(line, 12) {
				positions = append(positions, g.Position(p))
			}
		}
		set, ring := New[[][]Point](g, nil, lines), rectangle(-1, 0, 2, 1)
		figure := Outline([][][]Point{{ring}}, g.Middle())
		for range 40 {
			anchor := image.Pt(rng.IntN(360), 5+rng.IntN(170))
			chord := math.Inf(1)
			for _, p := range walk(append(ring, ring[0]), 12) {
				from := g.Position(Point{p[0] + float64(anchor.X), p[1] + float64(anchor.Y)})
				for _, to := range positions {
					chord = min(chord, ground.Chord(from, to))
				}
			}
			want, got := g.Arc(chord), set.Distance(figure, anchor)
			_, cell := g.At(float64(anchor.X), float64(anchor.Y)).Stretch()
			if want > cell && math.Abs(got-want) > 0.004*want+0.02*cell {
				t.Errorf("%s at %v: got %v m, want %v", c.system, anchor, got, want)
			}
			if !set.HasEdgeWithin(figure, anchor, got*1.001) ||
				got > 0 && set.HasEdgeWithin(figure, anchor, got*0.999) {
				t.Errorf("%s at %v: the edges within %v m disagree with that distance", c.system, anchor, got)
			}
		}
	}
}

// Rectangles on whole cells share edges, overlap and meet at corners, and the cells tell what their union is.
func TestPolygonsCountAsTheirUnion(t *testing.T) {
	const side = 14
	rng := rand.New(rand.NewPCG(9, 10))
	g := ground.Of(nil, side, side)
	figure := Outline([][][]Point{{rectangle(0, 0, 2, 2)}}, g.Middle())
	for range 60 {
		var polygons [][][]Point
		covered := map[image.Point]bool{}
		for range 9 {
			r := image.Rect(0, 0, 1+rng.IntN(6), 1+rng.IntN(6)).Add(image.Pt(rng.IntN(side-5), rng.IntN(side-5)))
			ring := rectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y))
			polygons = append(polygons, [][]Point{ring})
			for i := range r.Dx() * r.Dy() {
				covered[r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))] = true
			}
		}
		set := New(g, polygons, nil)
		for i := range side * side {
			anchor, count := image.Pt(i%side, i/side), 0
			nearest := map[bool]float64{false: math.Inf(1), true: math.Inf(1)} // of the cells outside, and inside
			for j := range (side + 4) * (side + 4) {
				cell := image.Pt(j%(side+4)-2, j/(side+4)-2)
				d := cell.Sub(anchor)
				gap := math.Hypot(float64(max(-d.X-1, d.X-2, 0)), float64(max(-d.Y-1, d.Y-2, 0)))
				nearest[covered[cell]] = min(nearest[covered[cell]], gap)
				if covered[cell] && d.In(image.Rect(0, 0, 2, 2)) {
					count++
				}
			}
			cuts, isInside := set.Cuts(figure, anchor), set.SurroundsAll(figure, anchor)
			if cuts != (count%4 != 0) || !cuts && isInside != (count == 4) {
				t.Fatalf("%v at %v, over %d cells: cuts is %v, and inside %v", polygons, anchor, count, cuts, isInside)
			}
			if got := set.Distance(figure, anchor); math.Abs(got-nearest[true]) > 1e-9 {
				t.Fatalf("%v at %v: the distance is %v, want %v", polygons, anchor, got, nearest[true])
			}
			depth := nearest[false]
			if count == 4 && (!set.HasEdgeWithin(figure, anchor, depth+0.01) ||
				depth > 0 && set.HasEdgeWithin(figure, anchor, depth-0.01)) {
				t.Fatalf("%v at %v: the border is not %v away", polygons, anchor, depth)
			}
		}
	}
}
