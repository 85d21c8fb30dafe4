package coverage

import (
	"iter"
	"math"
)

// An Ellipse is the points Center + s*U + t*V with s² + t² at most 1.
type Ellipse struct{ Center, U, V Point }

// Reach returns half the width and half the height of the bounding box.
func (e Ellipse) Reach() Point {
	return Point{length(Point{e.U[0], e.V[0]}), length(Point{e.U[1], e.V[1]})}
}

// Shares is like the function Shares, with no window. Each cell on the ellipse's edge is mapped to the plane
// of s and t, where it is a parallelogram that meets a circle in triangles and sectors.
func (e Ellipse) Shares() iter.Seq2[int, []Run] {
	return func(yield func(int, []Run) bool) {
		reach := e.Reach()
		rightmost := (float64(e.U[0]*e.U[1]) + float64(e.V[0]*e.V[1])) / reach[0] // its y, from the centre
		var runs []Run
		chord := e.chords()
		for row := math.Floor(e.Center[1] - reach[1]); row < e.Center[1]+reach[1]; row++ {
			top, bottom := row-e.Center[1], row+1-e.Center[1]
			from, _ := chord(max(top, min(-rightmost, bottom)))
			_, to := chord(max(top, min(rightmost, bottom)))
			topFrom, topTo := chord(top)
			bottomFrom, bottomTo := chord(bottom)
			wholeFrom, wholeTo := math.Ceil(max(topFrom, bottomFrom)), math.Floor(min(topTo, bottomTo))

			runs = runs[:0]
			for col := math.Floor(from); col < to; col++ {
				if col == wholeFrom && wholeFrom < wholeTo {
					runs = append(runs, Run{From: int(wholeFrom), To: int(wholeTo), Share: 1})
					col = wholeTo - 1
				} else if share := e.share(col, row); share > 0 {
					runs = append(runs, Run{From: int(col), To: int(col) + 1, Share: min(share, 1)})
				}
			}
			if len(runs) > 0 && !yield(int(row), runs) {
				return
			}
		}
	}
}

// chords returns the function that tells where the line at y from the centre enters and leaves.
// If it misses, they are one point.
func (e Ellipse) chords() func(y float64) (from, to float64) {
	height := e.Reach()[1]
	slant := (float64(e.U[0]*e.U[1]) + float64(e.V[0]*e.V[1])) / (height * height)
	width := math.Abs(cross(e.U, e.V)) / (height * height)
	return func(y float64) (from, to float64) {
		half := width * math.Sqrt(max(0, (height-y)*(height+y)))
		middle := e.Center[0] + float64(slant*y)
		return middle - float64(half), middle + float64(half)
	}
}

func (e Ellipse) share(col, row float64) float64 {
	scale := cross(e.U, e.V)
	toCircle := func(p Point) Point { return Point{cross(p, e.V) / scale, cross(e.U, p) / scale} }
	corner := Point{col - e.Center[0], row - e.Center[1]}
	area := 0.0
	for _, side := range [4]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		area += triangleInCircle(toCircle(corner), toCircle(side))
		corner = along(corner, side, 1)
	}
	return area * scale
}

// triangleInCircle returns the signed area that the unit circle shares with the triangle of the origin, p and
// p+step. Every cross product is a multiple of one, which keeps the digits where the step is short.
func triangleInCircle(p, step Point) float64 {
	twiceArea, squared := cross(p, step), dot(step, step)
	nearest := -dot(p, step) / squared
	half := math.Sqrt(max(0, squared-float64(twiceArea*twiceArea))) / squared
	enter, leave := max(0, min(nearest-half, 1)), max(0, min(nearest+half, 1))
	sector := func(from, to float64) float64 {
		if from == to {
			return 0
		}
		return math.Atan2(twiceArea*(to-from), dot(along(p, step, from), along(p, step, to)))
	}
	return (sector(0, enter) + float64(twiceArea*(leave-enter)) + sector(leave, 1)) / 2
}

func along(p, step Point, times float64) Point {
	return Point{p[0] + float64(step[0]*times), p[1] + float64(step[1]*times)}
}

func cross(a, b Point) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }

func dot(a, b Point) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) }

func length(p Point) float64 { return math.Sqrt(dot(p, p)) }
