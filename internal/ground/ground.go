// Package ground is the one model of where a grid's cells lie on the ground. Sizes, gaps, areas, distances and
// slopes all use it.
//
// At any place, a Matrix takes a small step in columns and rows to metres. Where the map's unit is true to 1% all
// over the grid, as in UTM, one matrix serves everywhere. Otherwise the grid is cut into tiles, each with its own.
// Points are a column and then a row, counted from the grid's top left corner.
package ground

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"sort"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
)

// trueEnough is how far, as a share, a map's unit may be from the ground's and still be taken as exact.
const trueEnough = 0.01

// A Ground measures one grid. It is safe for concurrent use.
type Ground struct {
	// Unknown says why the cells have no size in metres, or is nil. If it is set, lengths are in the map's unit.
	Unknown error
	// Period is the number of columns that go once round the world, or 0 if the grid has an east and a west edge.
	Period int
	// Circumference is the same for a grid that has those edges, and that reaches more than halfway round. The shortest
	// way between two of its cells may then cross the edges. It need not be a whole number, and is 0 for other grids.
	Circumference float64
	// OnMap takes a step in cells to one in the map's unit.
	OnMap Matrix

	georef     *grid.Georef
	rows, cols int
	scale      *crs.Ground // nil where the ground is uniform
	uniform    Matrix
	// byRowOnly says that the matrix is the same all along a row.
	byRowOnly bool
	bands     func() []Band
	reach     func() float64
	toLonLat  func() func(x, y float64) (float64, float64)
}

// Of returns the ground of a grid, whose georef may be nil. Rows and cols are 0 where they are unknown, and
// the ground is then judged by the top or the left edge alone.
func Of(georef *grid.Georef, rows, cols int) *Ground {
	g := &Ground{georef: georef, rows: rows, cols: cols, OnMap: Scaling(1, 1)}
	g.bands = sync.OnceValue(g.cutBands)
	g.toLonLat = sync.OnceValue(func() func(x, y float64) (float64, float64) {
		return crs.Transform(georef.CRS(), crs.LonLat)
	})
	g.reach = sync.OnceValue(func() float64 {
		if georef.CRS() == "" || crs.CutOf(georef.CRS()).ShowsWorld {
			return math.Inf(1)
		}
		return Farthest
	})
	if georef == nil {
		g.uniform = g.OnMap
		g.Unknown = option.CellSize.Errorf("this grid has no cell size, so nothing on it has a length on the ground; "+
			"give one, as in %v", option.CellSize.Set("30m"))
		return g
	}
	t := &georef.Transform
	g.OnMap = Matrix{t[1], t[2], -t[4], -t[5]}
	g.uniform = g.OnMap
	scale, isKnown := crs.GroundOf(georef.CRS(), georef.Unit)
	if isKnown {
		g.Unknown = g.measure(scale)
	} else {
		g.Unknown = option.CRS.Errorf("the raster doesn't say what its unit is; name its CRS, as in %v, "+
			"or the size of a cell, as in %v", option.CRS.Set("EPSG:32613"), option.CellSize.Set("30m"))
	}
	if g.Unknown != nil {
		g.scale, g.Period, g.Circumference = nil, 0, 0
	}
	return g
}

// Farthest is the most metres that count round a raster on a map of less than the world, which further out
// may be cut or stretched without end.
const Farthest = 3e6

// Reach returns the longest distance from the grid that is measured, in metres. It may be infinite.
func (g *Ground) Reach() float64 { return g.reach() }

// measure chooses between the map's own unit and its scale at each place.
func (g *Ground) measure(scale *crs.Ground) error {
	exact := Scaling(scale.Metres, scale.Metres).After(g.OnMap)
	if !scale.IsComputed() {
		for point := range g.lattice() {
			if !scale.IsTakenAsTrue(g.georef.Point(point[1], point[0])) {
				return fmt.Errorf("lengths on the ground can't be computed in the projection of %s; have GDAL warp "+
					"the raster to another, such as EPSG:4326, or give the length in cells",
					crs.Name(g.georef.CRS()))
			}
		}
		g.uniform = exact
		return nil
	}
	g.scale = scale
	g.byRowOnly = scale.Period > 0 && math.Abs(g.OnMap.YX) <= 1e-9*math.Abs(g.OnMap.YY)
	// A cell size is often written with few digits.
	const slack = 0.05
	switch turn := scale.Period / math.Abs(g.OnMap.XX); {
	case !g.byRowOnly || turn > 2*float64(g.cols):
	case turn < float64(g.cols)+slack && math.Abs(turn-math.Round(turn)) < slack:
		g.Period = int(math.Round(turn))
	default:
		g.Circumference = turn
	}
	// A world map may be true along its top edge and nowhere else.
	isExact, isOnMap := g.Period == 0 && g.Circumference == 0 && (g.rows > 0 || scale.Period == 0), false
	for m := range g.Samples() {
		isExact, isOnMap = isExact && exact.Deviation(m) <= trueEnough, true
	}
	if !isOnMap {
		return errors.New("the raster lies off the map of its CRS; check its position and its CRS")
	}
	if isExact {
		g.scale, g.uniform = nil, exact
	}
	return nil
}

// WithCellSize returns the ground of a grid that doesn't tell its own, whose cells are some metres wide.
// With 0 metres it is Of.
func WithCellSize(georef *grid.Georef, rows, cols int, metres float64) (*Ground, error) {
	g := Of(georef, rows, cols)
	switch {
	case metres == 0:
		return g, nil
	case !(metres > 0 && metres < math.MaxFloat32):
		return nil, option.CellSize.Errorf("%v must be a length above 0", option.CellSize)
	case option.Of(g.Unknown) == "":
		return nil, option.CellSize.Errorf("%v is for a grid whose cells have no size, and this raster's CRS gives "+
			"them one; if that is wrong, name the right one with %v", option.CellSize, option.CRS)
	}
	factor := metres / g.OnMap.Length(1, 0)
	g.uniform, g.Unknown = Scaling(factor, factor).After(g.OnMap), nil
	return g, nil
}

// lattice yields points all over the grid, its edges included.
func (g *Ground) lattice() iter.Seq[[2]float64] {
	const steps = 8
	return func(yield func([2]float64) bool) {
		for i := range (steps + 1) * (steps + 1) {
			across, down := float64(i%(steps+1))/steps, float64(i/(steps+1))/steps
			if !yield([2]float64{across * float64(g.cols), down * float64(g.rows)}) {
				return
			}
		}
	}
}

// Samples yields the matrices of points all over the grid, as far as they are on the map.
func (g *Ground) Samples() iter.Seq[Matrix] {
	return func(yield func(Matrix) bool) {
		for point := range g.lattice() {
			if m := g.At(point[0], point[1]); m.Exists() && !yield(m) {
				return
			}
		}
	}
}

// Middle returns the matrix in the middle of the grid or, if that is off the map, at some point on it.
func (g *Ground) Middle() Matrix {
	middle := g.At(float64(g.cols)/2, float64(g.rows/2)+0.5)
	for m := range g.Samples() {
		if middle.Exists() {
			break
		}
		middle = m
	}
	return middle
}

// Uniform reports whether one matrix holds all over the grid.
func (g *Ground) Uniform() bool { return g.scale == nil }

// At returns the matrix that takes a small step from a point to metres. Beyond a pole, or the rim of a world map,
// it is as at that edge. Where there is no such edge nearby it does not exist.
func (g *Ground) At(col, row float64) Matrix {
	if g.scale == nil {
		return g.uniform
	}
	xx, xy, yy := g.scale.Scale(g.georef.Point(row, col))
	// Rounding hides the last digits, in which one machine's sine may differ from another's.
	const shearSteps = 1 << 24
	xy = math.Round(xy/yy*shearSteps) / shearSteps
	xx, yy = float64(float32(xx)), float64(float32(yy))
	return Matrix{xx, -xy * yy, 0, yy}.After(g.OnMap)
}

// WithinRim returns the columns of a row, from up to but not including to, whose centres lie within the rim of an
// oval map of the world. On any other map those are all.
func (g *Ground) WithinRim(row int) (from, to int) {
	if g.scale == nil || g.OnMap.YX != 0 {
		return 0, g.cols
	}
	side := func(col int) float64 {
		return g.scale.PastRim(g.georef.Point(float64(row)+0.5, float64(col)+0.5)) * g.OnMap.XX
	}
	from = sort.Search(g.cols, func(col int) bool { return side(col) >= 0 })
	return from, sort.Search(g.cols, func(col int) bool { return side(col) > 0 })
}

// PassesRim reports whether some cell is not WithinRim. An oval is convex, so the first and the last row tell.
func (g *Ground) PassesRim() bool {
	topFrom, topTo := g.WithinRim(0)
	bottomFrom, bottomTo := g.WithinRim(max(g.rows-1, 0))
	return min(topTo-topFrom, bottomTo-bottomFrom) < g.cols
}

// Position returns a point's place in space, in metres. A uniform ground is flat.
func (g *Ground) Position(p [2]float64) [3]float64 {
	if g.scale == nil {
		p = g.uniform.Apply(p)
		return [3]float64{p[0], p[1]}
	}
	return g.scale.Position(g.georef.Point(p[1], p[0]))
}

// Arc returns the way over the ground between two positions that are some metres apart in a straight line.
func (g *Ground) Arc(chord float64) float64 {
	if g.scale == nil {
		return chord
	}
	diameter := 2 * g.scale.Radius()
	return diameter * math.Asin(min(chord/diameter, 1))
}

// Chord returns the straight line between two positions.
func Chord(a, b [3]float64) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// Distance returns the metres over the ground between two points, by the shortest way, which may cross a pole or
// the edge of the map. It is NaN for a point that has no matrix.
func (g *Ground) Distance(a, b [2]float64) float64 {
	if g.scale == nil {
		return g.uniform.Length(b[0]-a[0], b[1]-a[1])
	}
	return g.Arc(Chord(g.Position(a), g.Position(b)))
}

// LonLat returns a point's longitude and latitude on WGS 84, unless it is off the map or the CRS needs GDAL.
func (g *Ground) LonLat(col, row float64) (lon, lat float64, ok bool) {
	if g.georef.CRS() == "" || g.toLonLat() == nil {
		return 0, 0, false
	}
	lon, lat = g.toLonLat()(g.georef.Point(row, col))
	return math.Remainder(lon, 360), lat, math.Abs(lat) <= 90
}
