// Package overlay brings shapes and masks from their own coordinate reference system onto a raster's map.
//
// An edge is straight in its own system, and only the raster's surroundings matter. So the shapes are clipped to
// those surroundings in their own coordinates, once for each shift of 360° (clip.go). Then vertices are added until
// the converted edges are straight too (convert.go). Shapes that would cross the cut of a map on the way, or of
// which that can't be told, make a stop in longitude and latitude, where they are clipped again.
//
// A mask goes the other way: mask.go lays the raster's cells on the mask's.
package overlay

import (
	"cmp"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place"
)

type point = [2]float64

// A Converter changes points from one system to another, in place. One that has no place there becomes NaN.
type Converter = func(points [][2]float64) error

// A Target is a raster that has a CRS.
type Target struct {
	Georef *grid.Georef
	// Rows and Cols are 0 if they are unknown. Then no shape counts as far away.
	Rows, Cols int
	// Metres is how far the surroundings reach beyond the raster. It may be infinite.
	Metres float64
	// Connect returns the way between two systems.
	Connect func(from, to string) (Converter, error)
}

// Bring returns what each of some areas has in the surroundings of the target.
func (t Target) Bring(areas []place.Area, from string) ([]place.Area, error) {
	to := t.Georef.CRS()
	cut, around := crs.CutOf(to), t.surroundings()
	isUnwrapped := false
	for !crs.Agree(from, to) {
		window, isSound, err := t.windowIn(from, around)
		if err != nil {
			return nil, err
		}
		own, next := crs.CutOf(from), to
		if own.Period == 0 && cut.Period == 0 && (own.ShowsWorld || cut.ShowsWorld || !isSound) {
			next = crs.LonLat
		}
		convert, err := t.Connect(from, next)
		if err != nil {
			return nil, err
		}
		areas = window.clip(areas, own.Period, isUnwrapped)
		areas, err = conversion{convert, crs.CutOf(next).Period, t.cellSideIn(next)}.apply(areas)
		if err != nil {
			return nil, err
		}
		from, isUnwrapped = next, true
	}
	if cut.Period == 0 {
		return areas, nil
	}
	window := boxRound(around)
	if around == nil {
		left := t.Georef.Transform[0]
		window = everywhere()
		window.lo[0], window.hi[0] = min(left, cut.Greenwich-cut.Period/2), left+cut.Period
	}
	return window.clip(areas, cut.Period, isUnwrapped), nil
}

// cellSideIn returns the shorter side of a cell in the unit of the target's system, or else in degrees.
func (t Target) cellSideIn(system string) float64 {
	const metresPerDegree = 111e3
	g := ground.Of(t.Georef, t.Rows, t.Cols)
	side, _ := g.OnMap.Stretch()
	if system == t.Georef.CRS() {
		return side
	}
	return side * cmp.Or(crs.MetresPer(t.Georef.Unit), 1) / metresPerDegree
}

// latticeSide is the number of points along a side of the surroundings. It is odd, so one lies in the middle.
const latticeSide = 33

// surroundings returns a lattice of points over them on the target's map, row by row, or nil if they are unknown.
func (t Target) surroundings() (points []point) {
	if t.Rows == 0 || t.Cols == 0 {
		return nil
	}
	cells := t.reach()
	for cell := range cells.lattice(latticeSide) {
		x, y := t.Georef.Point(cell[1], cell[0])
		points = append(points, point{x, y})
	}
	return points
}

// reach returns the surroundings in columns and rows.
func (t Target) reach() box {
	const spareCells, spare = 2, 1.1
	g, cut := ground.Of(t.Georef, t.Rows, t.Cols), crs.CutOf(t.Georef.CRS())
	side, _ := g.OnMap.Stretch()
	most := ground.Farthest / cmp.Or(crs.MetresPer(t.Georef.Unit), 1) / side
	if cut.ShowsWorld {
		most = cmp.Or(cut.Period/2/side, 15*most)
	}
	widened := func(margin point) box {
		return box{point{-margin[0], -margin[1]}, point{float64(t.Cols) + margin[0], float64(t.Rows) + margin[1]}}
	}
	margin := point{spareCells, spareCells}
	// Cells may be smaller beyond the raster than on it, so the margin is measured again over what it has reached.
	for range 3 {
		for cell := range widened(margin).lattice(9) {
			if m := g.At(cell[0], cell[1]); m.Exists() {
				m = m.Inverse()
				margin[0] = max(margin[0], spareCells+min(spare*t.Metres*math.Hypot(m.XX, m.XY), most))
				margin[1] = max(margin[1], spareCells+min(spare*t.Metres*math.Hypot(m.YX, m.YY), most))
			}
		}
	}
	return widened(margin)
}

// windowIn returns a box round the surroundings in another system. On a map that repeats it is at most one turn wide.
// It is sound if the surroundings lie on that map in one piece.
func (t Target) windowIn(system string, around []point) (window box, isSound bool, err error) {
	back, err := t.Connect(t.Georef.CRS(), system)
	if err != nil {
		return box{}, false, err
	}
	points := append([]point(nil), around...)
	if len(points) > 0 {
		err = back(points)
	}
	own, cut := crs.CutOf(system), crs.CutOf(t.Georef.CRS())
	// The turn is the one that the target's map shows, or else the one round the raster.
	middle, isWhole := own.Greenwich+cut.Meridian/360*own.Period, len(points) > 0
	if isWhole && (cut.Period > 0 || !cut.ShowsWorld) && !isNaN(points[len(points)/2]) {
		middle = points[len(points)/2][0]
	}
	var step point // the longest between neighbours, by which the surroundings may pass the lattice
	for i := range points {
		points[i][0] = nearest(points[i][0], middle, own.Period)
		isWhole = isWhole && !isNaN(points[i])
		for _, j := range []int{i - min(i%latticeSide, 1), i - latticeSide} {
			if j >= 0 && !isNaN(points[i]) && !isNaN(points[j]) {
				step[0] = max(step[0], math.Abs(nearest(points[j][0], points[i][0], own.Period)-points[i][0]))
				step[1] = max(step[1], math.Abs(points[j][1]-points[i][1]))
			}
		}
	}
	window = boxRound(points)
	isSound = isWhole && max(step[0], step[1]) < window.size()/4
	window = window.grown(step)
	switch all := everywhere(); {
	case isWhole:
	case own.Period == 0 || cut.ShowsWorld || len(points) == 0:
		window = all
	default: // the latitudes keep out the pole that such a map can't show
		window.lo[0], window.hi[0] = all.lo[0], all.hi[0]
	}
	if own.Period > 0 {
		window.lo[0], window.hi[0] = max(window.lo[0], middle-own.Period/2), min(window.hi[0], middle+own.Period/2)
	}
	if own.Period == 360 {
		window.lo[1], window.hi[1] = max(window.lo[1], -90), min(window.hi[1], 90)
	}
	return window, isSound, err
}

// nearest shifts x by whole periods to where it is nearest to another. A period of 0 is none.
func nearest(x, other, period float64) float64 {
	if period == 0 {
		return x
	}
	return x + period*math.Round((other-x)/period)
}

// isNaN is true of an infinite point too.
func isNaN(p point) bool { return !(math.Abs(p[0])+math.Abs(p[1]) <= math.MaxFloat64) }
