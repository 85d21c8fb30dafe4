package coverage

import (
	"image"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var window = image.Rect(-3, -2, 6, 7)

func cells(t *testing.T, rows iter.Seq2[int, []Run]) map[image.Point]float64 {
	t.Helper()
	shares := map[image.Point]float64{}
	for row, runs := range rows {
		done := window.Min.X
		for _, run := range runs {
			if run.From < done || run.To <= run.From || !image.Pt(run.To-1, row).In(window) {
				t.Fatalf("row %d has the runs %v", row, runs)
			}
			done = run.To
			for col := run.From; col < run.To; col++ {
				shares[image.Pt(col, row)] = run.Share
			}
		}
	}
	return shares
}

// side is twice the signed area of a triangle.
func side(a, b, p Point) float64 { return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0]) }

// intersect clips a ring to a convex one of positive area, by Sutherland and Hodgman's method.
func intersect(ring, convex []Point) []Point {
	for i, a := range convex {
		b := convex[(i+1)%len(convex)]
		var kept []Point
		for j, p := range ring {
			q := ring[(j+1)%len(ring)]
			sp, sq := side(a, b, p), side(a, b, q)
			if sp >= 0 {
				kept = append(kept, p)
			}
			if sp*sq < 0 {
				f := sp / (sp - sq)
				kept = append(kept, Point{p[0] + f*(q[0]-p[0]), p[1] + f*(q[1]-p[1])})
			}
		}
		ring = kept
	}
	return ring
}

func area(ring []Point) float64 {
	sum := 0.0
	for i := 2; i < len(ring); i++ {
		sum += side(ring[0], ring[i-1], ring[i]) / 2
	}
	return sum
}

func square(col, row int) []Point {
	x, y := float64(col), float64(row)
	return []Point{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}
}

// randomPoint lies on a lattice of half cells if snap is set, where edges coincide and run along borders.
func randomPoint(rng *rand.Rand, snap bool) Point {
	if snap {
		return Point{float64(rng.IntN(26)-10) / 2, float64(rng.IntN(26)-8) / 2}
	}
	return Point{rng.Float64()*16 - 6, rng.Float64()*16 - 6}
}

// combined is the area within a ring of the triangles' union (weight -1) or symmetric difference (weight -2),
// by inclusion and exclusion.
func combined(ring []Point, triangles [][]Point, weight float64) float64 {
	sum := 0.0
	for i, triangle := range triangles {
		common := intersect(ring, triangle)
		sum += area(common) + weight*combined(common, triangles[i+1:], weight)
	}
	return sum
}

func TestSharesMatchClipping(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 1200 {
		var triangles, rings [][]Point
		var apart []Polygon
		for len(triangles) <= trial%4 {
			snap := trial%3 > 0
			ring := []Point{randomPoint(rng, snap), randomPoint(rng, snap), randomPoint(rng, snap)}
			if area(ring) == 0 {
				continue
			}
			rings = append(rings, slices.Clone(ring))
			apart = append(apart, Polygon{slices.Clone(ring)})
			if area(ring) < 0 {
				slices.Reverse(ring)
			}
			triangles = append(triangles, ring)
		}
		for weight, polygons := range map[float64][]Polygon{-1: apart, -2: {rings}} {
			got := cells(t, Shares(polygons, window))
			for row := window.Min.Y; row < window.Max.Y; row++ {
				for col := window.Min.X; col < window.Max.X; col++ {
					want := combined(square(col, row), triangles, weight)
					if share := got[image.Pt(col, row)]; math.Abs(share-want) > 1e-11 {
						t.Fatalf("%v: row %d, col %d has %v, want %v", polygons, row, col, share, want)
					}
				}
			}
		}
	}
}

func TestSharesOfAVastPolygon(t *testing.T) {
	got := cells(t, Shares([]Polygon{{{{-1e15, -1e15}, {1e15, -1e15}, {1e15, 2.25}, {-1e15, 2.25}}}}, window))
	if len(got) != 5*window.Dx() || got[image.Pt(0, 1)] != 1 || got[image.Pt(5, 2)] != 0.25 {
		t.Errorf("got %v", got)
	}
}

func TestTouchedMatchesSeparatingAxes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for trial := range 2000 {
		p, q := randomPoint(rng, trial%2 == 0), randomPoint(rng, trial%2 == 0)
		path := []Point{p, q}
		if trial%5 == 0 {
			q, path = p, path[:1]
		}
		got := cells(t, Touched([][]Point{path}, window))
		for row := window.Min.Y; row < window.Max.Y; row++ {
			for col := window.Min.X; col < window.Max.X; col++ {
				corners := square(col, row)
				var sides []float64
				for _, corner := range corners {
					sides = append(sides, side(p, q, corner))
				}
				want := slices.Min(sides) <= 0 && slices.Max(sides) >= 0
				for axis := range 2 {
					want = want && min(p[axis], q[axis]) <= corners[2][axis]
					want = want && max(p[axis], q[axis]) >= corners[0][axis]
				}
				if touched := got[image.Pt(col, row)] == 1; touched != want {
					t.Fatalf("%v: row %d, col %d is touched: %v", path, row, col, touched)
				}
			}
		}
	}
}

type Polygon = [][]Point
