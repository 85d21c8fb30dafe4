package place

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place/internal/coverage"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

const (
	// negligibleShare is the share of a cell below which a polygon doesn't overlap it, or leave it uncovered.
	negligibleShare = 1e-9
	// shareRounding is more than rounding can do to a share.
	shareRounding = 1e-11
	circleSides   = 360
)

// An outline is a figure, and the map that turns it and lays it on the cells. The figure's origin goes to the
// centre of the anchor.
type outline struct {
	figure  []Polygon // nil for the circle of radius 1
	toCells ground.Matrix
}

// polygons returns the outline in cells, from the top left corner of the anchor.
func (o outline) polygons() []Polygon {
	figure := o.figure
	if figure == nil {
		figure = regularPolygon(circleSides, 1)
	}
	return mapPolygons(figure, func(point [2]float64) [2]float64 {
		point = o.toCells.Apply(point)
		return [2]float64{point[0] + 0.5, point[1] + 0.5}
	})
}

// sameAs reports whether two outlines are both round, or have the same vertices in any order.
func (o outline) sameAs(other outline) bool {
	if o.figure == nil || other.figure == nil {
		return o.figure == nil && other.figure == nil
	}
	// The vertices are compared along a slant that is no angle of a usual figure.
	alongSlant := func(o outline) (positions []float64) {
		for _, p := range slices.Concat(slices.Concat(o.polygons()...)...) {
			positions = append(positions, p[0]+float64(math.E*p[1]))
		}
		slices.Sort(positions)
		return positions
	}
	isNear := func(a, b float64) bool { return math.Abs(a-b) < snapDistance }
	return slices.EqualFunc(alongSlant(o), alongSlant(other), isNear)
}

func regularPolygon(sides int, radius float64) []Polygon {
	ring := make([][2]float64, sides)
	for i := range ring {
		ring[i] = ground.Rotation(float64(i) * 360 / float64(sides)).Apply([2]float64{radius, 0})
	}
	return []Polygon{{ring}}
}

// finelyCut returns a figure of some radius with edges that are short enough to be bent by their ends.
// The circle becomes a polygon of the same area.
func finelyCut(figure []Polygon, radius float64) (cut []Polygon) {
	const sides, sideAngle = 48, 2 * math.Pi / 48
	if figure == nil {
		return regularPolygon(sides, math.Sqrt(sideAngle/math.Sin(sideAngle)))
	}
	for _, polygon := range figure {
		rings := make(Polygon, len(polygon))
		for i, ring := range polygon {
			for j, p := range ring {
				q := ring[(j+1)%len(ring)]
				dx, dy := q[0]-p[0], q[1]-p[1]
				parts := math.Ceil(math.Hypot(dx, dy) / (2 * sideAngle * radius))
				for part := 0.0; part < parts; part++ {
					x, y := p[0]+float64(dx*part)/parts, p[1]+float64(dy*part)/parts
					rings[i] = append(rings[i], [2]float64{x, y})
				}
			}
		}
		cut = append(cut, rings)
	}
	return cut
}

func (o outline) ellipse() coverage.Ellipse {
	m := o.toCells
	return coverage.Ellipse{
		Center: coverage.Point{0.5, 0.5}, U: coverage.Point{m.XX, m.YX}, V: coverage.Point{m.XY, m.YY},
	}
}

// An extent is the bounding box of a shape that is yet to be made, in cells from the anchor's top left corner.
type extent struct{ lo, hi [2]float64 }

func (e extent) rows() float64 { return e.hi[1] - e.lo[1] }

func (e extent) cols() float64 { return e.hi[0] - e.lo[0] }

func (e extent) cells() image.Rectangle {
	whole := func(x float64) int { return int(max(-maxShapeSide, min(x, maxShapeSide))) }
	return image.Rect(
		whole(math.Floor(e.lo[0])), whole(math.Floor(e.lo[1])), whole(math.Ceil(e.hi[0])), whole(math.Ceil(e.hi[1])))
}

// measure returns the bounding box, and about how many runs the shape would have.
func (o outline) measure() (box extent, runs float64) {
	if o.figure == nil {
		reach := o.ellipse().Reach()
		box = extent{[2]float64{0.5 - reach[0], 0.5 - reach[1]}, [2]float64{0.5 + reach[0], 0.5 + reach[1]}}
		return box, 2*box.cols() + 3*box.rows()
	}
	polygons := o.polygons()
	for _, ring := range slices.Concat(polygons...) {
		for i, p := range ring {
			q := ring[(i+1)%len(ring)]
			runs += math.Abs(p[0]-q[0]) + 1.5*math.Abs(p[1]-q[1])
		}
	}
	box.lo, box.hi = Area{Polygons: polygons}.Bounds()
	return box, min(runs, (box.rows()+2)*(box.cols()+2))
}

// shape weighs each cell by the share of it that the outline covers.
func (o outline) shape(angle float64) *Shape {
	var runs []tiles.Run
	above := 0 // the runs in the rows above the anchor
	for run := range o.runs() {
		if o.figure == nil && run.Row > 0 {
			break
		}
		runs = tiles.AppendRun(runs, run)
		if run.Row < 0 {
			above = len(runs)
		}
	}
	// An ellipse is the same after half a turn.
	for i := above - 1; i >= 0 && o.figure == nil; i-- {
		run := runs[i]
		runs = append(runs, tiles.Run{Row: -run.Row, From: 1 - run.To, To: 1 - run.From, Weight: run.Weight})
	}
	s := newShape(runs)
	s.Angle, s.outline, s.Area = &angle, o, s.Weight
	return s
}

// count returns the rows, the columns and the cells that the outline reaches, and its area in cells, with no memory
// for them. For an outline that is too large to walk round, the area stands for the cells.
func (o outline) count() (rows, cols, cells int, area float64) {
	const mostRuns = 1 << 22
	box, runs := o.measure()
	if runs > mostRuns {
		area = math.Pi * math.Abs(o.toCells.Determinant())
		if o.figure != nil {
			area = polygonsArea(o.polygons())
		}
		return box.cells().Dy(), box.cells().Dx(), int(min(area, 1<<62)), area
	}
	var reached image.Rectangle
	for run := range o.runs() {
		reached = reached.Union(image.Rect(run.From, run.Row, run.To, run.Row+1))
		cells += run.To - run.From
		area += float64(run.Weight * float64(run.To-run.From))
	}
	return reached.Dy(), reached.Dx(), cells, area
}

func (o outline) runs() iter.Seq[tiles.Run] {
	return func(yield func(tiles.Run) bool) {
		for row, covered := range o.shares() {
			for _, run := range covered {
				if run.Share > 1-shareRounding {
					run.Share = 1
				}
				weighed := tiles.Run{Row: row, From: run.From, To: run.To, Weight: run.Share}
				if run.Share >= negligibleShare && !yield(weighed) {
					return
				}
			}
		}
	}
}

func (o outline) shares() iter.Seq2[int, []coverage.Run] {
	if o.figure == nil {
		return o.ellipse().Shares()
	}
	const far = math.MaxInt32 / 2
	return coverage.Shares(o.polygons(), image.Rect(-far, -far, far, far))
}
