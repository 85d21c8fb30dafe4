package place_test

// A brute-force model of place, for TestAllOptionsTogether. It shares no code with the package.
// It takes from Find only the list of all placements on a level grid, whose shapes checkShapes tests.

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place"
)

// A field is a raster of the model: NaN marks a cell without data.
type field [][]float64

func newField(rows, cols int, value func(row, col int) float64) field {
	f := make(field, rows)
	for row := range f {
		for col := range cols {
			f[row] = append(f[row], value(row, col))
		}
	}
	return f
}

// A terrain is the size of a grid, and of its cells on the ground.
type terrain struct {
	rows, cols int
	// cell returns the width and the height in metres of the cells at some depth in rows. It is nil off the map.
	cell func(row float64) (width, height float64)
	// slack is the share by which a length on the ground may be off.
	slack float64
	wraps bool // the last column borders the first
}

func (g terrain) at(f field, row, col int) float64 {
	if g.wraps {
		col = (col + 4*g.cols) % g.cols
	}
	if row < 0 || row >= g.rows || col < 0 || col >= g.cols {
		return math.NaN()
	}
	return f[row][col]
}

func (g terrain) slope(heights field, unit float64) field {
	return newField(g.rows, g.cols, func(row, col int) float64 {
		var across, down float64
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			height := unit * g.at(heights, row+dy, col+dx)
			across, down = across+height*float64(dx*(2-dy*dy)), down+height*float64(dy*(2-dx*dx))
		}
		width, height := g.cell(float64(row) + 0.5)
		return math.Atan(math.Hypot(across/width, down/height)/8) * 180 / math.Pi
	})
}

// metres returns the length on the ground of a step from a point, both in columns and rows.
func (g terrain) metres(from, step [2]float64) float64 {
	if g.cell == nil {
		return math.Hypot(step[0], step[1])
	}
	width, height := g.cell(from[1] + step[1]/2)
	return math.Hypot(step[0]*width, step[1]*height)
}

// A spot is a placement of the model.
type spot struct {
	place.Placement
	cells   []image.Point
	weights []float64
	outline []ring // closed, in columns and rows
}

func newSpot(p place.Placement) *spot {
	s := &spot{Placement: p}
	for _, run := range p.Shape().Runs {
		for col := run.From; col < run.To; col++ {
			s.cells, s.weights = append(s.cells, image.Pt(p.Col+col, p.Row+run.Row)), append(s.weights, run.Weight)
		}
	}
	for _, polygon := range p.Shape().Outline() {
		for _, points := range polygon {
			var moved ring
			for _, point := range append(slices.Clone(points), points[0]) {
				moved = append(moved, [2]float64{point[0] + float64(p.Col), point[1] + float64(p.Row)})
			}
			s.outline = append(s.outline, moved)
		}
	}
	return s
}

func (g terrain) below(s *spot, f field) (values []float64) {
	for _, cell := range s.cells {
		values = append(values, g.at(f, cell.Y, cell.X))
	}
	return values
}

// statistic is NaN where a cell has no data.
func statistic(name place.Score, values, weights []float64) float64 {
	var sum, weight, squares float64
	for i, value := range values {
		sum, weight = sum+weights[i]*value, weight+weights[i]
	}
	for i, value := range values {
		squares += weights[i] * (value - sum/weight) * (value - sum/weight)
	}
	low, high := slices.Min(values), slices.Max(values)
	all := []float64{sum, sum / weight, low, high, high - low, math.Sqrt(squares / weight)}
	return all[slices.Index(statistics, name)]
}

var statistics = []place.Score{"sum", "mean", "min", "max", "range", "std"}

// encloses reports whether a point lies within some closed rings, by the parity of their crossings.
func encloses(rings []ring, point [2]float64) (inside bool) {
	for _, points := range rings {
		for i, q := range points[1:] {
			p := points[i]
			if p[1] < point[1] != (q[1] < point[1]) && p[0]+(point[1]-p[1])/(q[1]-p[1])*(q[0]-p[0]) < point[0] {
				inside = !inside
			}
		}
	}
	return inside
}

// clearance returns the distance on the ground from a spot to a path, or 0 where the path enters the spot.
func (g terrain) clearance(s *spot, path ring) float64 {
	if encloses(s.outline, path[0]) {
		return 0
	}
	width, height := 1.0, 1.0
	if g.cell != nil {
		width, height = g.cell(float64(s.Row) + 0.5)
	}
	onGround := func(p [2]float64) complex128 { return complex(p[0]*width, p[1]*height) }
	least := math.Inf(1)
	for _, points := range s.outline {
		for i := range points[1:] {
			for j := range path[1:] {
				least = min(least,
					segmentGap(onGround(points[i]), onGround(points[i+1]), onGround(path[j]), onGround(path[j+1])))
			}
		}
	}
	return math.Sqrt(least)
}

// segmentGap returns the square of the distance between the segments ab and cd.
func segmentGap(a, b, c, d complex128) float64 {
	dot := func(u, v complex128) float64 { return real(u)*real(v) + imag(u)*imag(v) }
	side := func(p, from, to complex128) float64 { return dot(p-from, (to-from)*1i) }
	if side(a, c, d)*side(b, c, d) < 0 && side(c, a, b)*side(d, a, b) < 0 {
		return 0
	}
	toSegment := func(p, from, to complex128) float64 {
		along := max(0, min(1, dot(p-from, to-from)/max(dot(to-from, to-from), 1e-300)))
		rest := p - from - complex(along, 0)*(to-from)
		return dot(rest, rest)
	}
	return min(toSegment(a, c, d), toSegment(b, c, d), toSegment(c, a, b), toSegment(d, a, b))
}

// A figure is a closed ring with its inside, or else a line.
type figure struct {
	path   ring
	isLine bool
}

func (g terrain) distance(s *spot, f figure) float64 {
	if !f.isLine && encloses([]ring{f.path}, s.outline[0][0]) {
		return 0
	}
	return g.clearance(s, f.path)
}

// depth returns how far a spot keeps inside a polygon, or 0 if it doesn't.
func (g terrain) depth(s *spot, f figure) float64 {
	if slices.ContainsFunc(s.outline, func(points ring) bool { return !encloses([]ring{f.path}, points[0]) }) {
		return 0
	}
	return g.clearance(s, f.path)
}

// step returns the way from one cell to another, in columns and rows.
func (g terrain) step(a, b image.Point) [2]float64 {
	across := math.Abs(float64(b.X - a.X))
	if g.wraps {
		across = math.Abs(math.Remainder(across, float64(g.cols)))
	}
	return [2]float64{across, float64(b.Y - a.Y)}
}

// clash reports whether two spots may not both stand.
func (g terrain) clash(a, b *spot, opts *place.Options) bool {
	centre := func(cell image.Point) [2]float64 { return [2]float64{float64(cell.X) + 0.5, float64(cell.Y) + 0.5} }
	from := image.Pt(a.Col, a.Row)
	if step := g.step(from, image.Pt(b.Col, b.Row)); math.Hypot(step[0], step[1]) < opts.Spacing ||
		g.metres(centre(from), step) < opts.GroundSpacing {
		return true
	}
	for _, here := range a.cells {
		for _, there := range b.cells {
			step := g.step(here, there)
			clear := [2]float64{max(step[0]-1, 0), math.Copysign(max(math.Abs(step[1])-1, 0), step[1])}
			if max(step[0], math.Abs(step[1])) <= float64(opts.Gap) ||
				opts.GroundGap > 0 && g.metres(centre(here), clear) < opts.GroundGap {
				return true
			}
		}
	}
	return false
}

// bestSet returns the size and the least total of the largest sets of up to limit items of which no two clash.
// The costs rise.
func bestSet(costs []float64, limit int, clash func(i, j int) bool) (size int, total float64) {
	var extend func(free []int, count int, sum float64)
	extend = func(free []int, count int, sum float64) {
		if count > size || count == size && sum < total {
			size, total = count, sum
		}
		for at, i := range free {
			reach := min(count+len(free)-at, limit)
			if count == limit || reach < size || reach == size && sum+float64(size-count)*costs[i] >= total {
				return
			}
			rest := slices.DeleteFunc(slices.Clone(free[at+1:]), func(j int) bool { return clash(i, j) })
			extend(rest, count+1, sum+costs[i])
		}
	}
	all := make([]int, len(costs))
	for i := range all {
		all[i] = i
	}
	extend(all, 0, 0)
	return size, total
}
