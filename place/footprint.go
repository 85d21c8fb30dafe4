package place

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/internal/option"
)

// MaxFootprintVertices is the most vertices of a footprint's outline, times the angles that it is set at.
const MaxFootprintVertices = 4_000_000

// A Footprint is what is to be placed, before it is laid on a grid's cells: a stamp, a rectangle or a disc in
// cells or on the ground, or polygons. The zero Footprint is empty, and is refused.
type Footprint struct {
	// Name is what results and messages call it.
	Name string

	kind          footprintKind
	stamp         grid.Stamp
	height, width float64   // of all but polygons
	polygons      []Polygon // round the centre of their bounding box, with y to the south
	inMetres      bool      // if not, a size is in cells, and polygons are in the units of the map
}

type footprintKind int

const (
	kindStamp footprintKind = iota
	kindRect
	kindDisc
	kindPolygons
)

// StampFootprint returns the footprint that covers a stamp's cells.
func StampFootprint(stamp grid.Stamp) Footprint {
	rows, cols := stamp.Size()
	return Footprint{stamp: stamp, height: float64(rows), width: float64(cols)}
}

// ParseFootprint reads what grid.ParseStamp does, and sizes on the ground: lengths in m, km or ft as in
// "rect:90x150m" (down, then across) and "disc:1.5km", or an area in ha or acre as in "rect:25ha", a square.
func ParseFootprint(spec string) (Footprint, error) {
	kind, size, _ := strings.Cut(strings.ToLower(strings.TrimSpace(spec)), ":")
	switch kind {
	case "rect":
		return parseSize(spec, kindRect, size)
	case "disc":
		return parseSize(spec, kindDisc, size)
	}
	stamp, err := grid.ParseStamp(spec)
	if err != nil {
		return Footprint{}, err
	}
	f := StampFootprint(stamp)
	f.Name = spec
	return f, nil
}

func parseSize(spec string, kind footprintKind, size string) (Footprint, error) {
	sides := strings.Split(strings.ReplaceAll(size, "×", "x"), "x")
	height, heightUnit, heightOK := cutUnit(sides[0])
	width, unit, widthOK := cutUnit(sides[len(sides)-1])
	f := Footprint{Name: spec, kind: kind, inMetres: unit != ""}
	switch {
	case !heightOK || !widthOK || len(sides) > 2 || f.kind == kindDisc && len(sides) > 1:
	case unit == "" && heightUnit == "":
		f.height, f.width = height, width
	case squareMetresPer(unit) > 0 && len(sides) == 1:
		square := width * squareMetresPer(unit)
		if f.kind == kindDisc {
			square *= 4 / math.Pi
		}
		f.height, f.width = math.Sqrt(square), math.Sqrt(square)
	default:
		f.height, f.width = height*metresPer(cmp.Or(heightUnit, unit)), width*metresPer(unit)
	}
	if f.height == 0 || f.width == 0 {
		return Footprint{}, fmt.Errorf("stamp %.40q: write a size above 0 in cells, as in rect:3x5 or disc:9; "+
			"in m, km or ft, as in rect:60x90m; or in ha or acre, as in rect:25ha", spec)
	}
	return f, nil
}

// PolygonFootprint returns the footprint of an area's polygons, with their holes, at the size that they have
// on the ground where they lie. The georef, which may be nil, says what map they are on. If it doesn't tell the
// size of its unit, they keep their size in the units of whatever grid they are placed on.
func PolygonFootprint(area Area, georef *grid.Georef) (Footprint, error) {
	f := Footprint{Name: "polygon", kind: kindPolygons}
	if count := countVertices(area.Polygons); count > MaxFootprintVertices {
		return Footprint{}, errVertices(count, 1)
	}
	toGround, inMetres := groundPlane(Area{Polygons: area.Polygons}, georef)
	f.polygons, f.inMetres = centered(mapPolygons(area.Polygons, toGround)), inMetres
	for _, polygon := range f.polygons {
		for i, ring := range polygon {
			if n := len(ring); n > 1 && ring[0] == ring[n-1] {
				polygon[i] = ring[:n-1]
			}
		}
	}
	switch size := polygonsArea(f.polygons); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		return Footprint{}, errors.New("a vertex of the footprint lies off the map; check its coordinate system")
	case size <= 0:
		return Footprint{}, errors.New("there is no polygon with an area to take as the footprint")
	}
	return f, nil
}

// SquareMetres returns the footprint's area on the ground, or 0 for one whose size depends on the grid.
func (f Footprint) SquareMetres() float64 {
	switch {
	case !f.inMetres:
		return 0
	case f.kind == kindRect:
		return f.height * f.width
	case f.kind == kindDisc:
		return f.height * f.width * math.Pi / 4
	}
	return polygonsArea(f.polygons)
}

func errVertices(count, angles int) error {
	return fmt.Errorf("the outline's %d vertices, times %d for its angles, pass the limit of %d; "+
		"simplify it, or give fewer angles", count, angles, MaxFootprintVertices)
}

// groundPlane returns the map from an area's coordinates to a plane round it, with y to the south, in metres
// if the georef tells their size. Each parallel keeps its length, so the area on the ground is kept.
func groundPlane(area Area, georef *grid.Georef) (toGround func([2]float64) [2]float64, inMetres bool) {
	lo, hi := area.Bounds()
	x0, y0 := (lo[0]+hi[0])/2, (lo[1]+hi[1])/2
	// The area's bounding box is measured as a grid of one cell.
	box, side := *cmp.Or(georef, &grid.Georef{}), cmp.Or(max(hi[0]-lo[0], hi[1]-lo[1]), 1)
	box.Transform = [6]float64{lo[0], side, 0, hi[1], 0, -side}
	g := ground.Of(&box, 1, 1)
	if g.Uniform() {
		unit := g.Middle().XX / side
		toGround = func(p [2]float64) [2]float64 { return [2]float64{(p[0] - x0) * unit, (y0 - p[1]) * unit} }
		return toGround, g.Unknown == nil
	}
	at := func(x, y float64) ground.Matrix { return g.At((x-lo[0])/side, (hi[1]-y)/side) }
	return func(p [2]float64) [2]float64 {
		across, down := (p[0]-x0)/side, (y0-p[1])/side
		alongRow, toRow := at((p[0]+x0)/2, p[1]), at(x0, (p[1]+y0)/2)
		return [2]float64{float64(alongRow.XX*across) + float64(toRow.XY*down), toRow.YY * down}
	}, true
}

// centered returns polygons with the centre of their bounding box at the origin.
func centered(polygons []Polygon) []Polygon {
	lo, hi := Area{Polygons: polygons}.Bounds()
	x, y := (lo[0]+hi[0])/2, (lo[1]+hi[1])/2
	return mapPolygons(polygons, func(p [2]float64) [2]float64 { return [2]float64{p[0] - x, p[1] - y} })
}

func hasPolygons(footprints []Footprint) bool {
	return slices.ContainsFunc(footprints, func(f Footprint) bool { return f.kind == kindPolygons })
}

// check refuses a stamp that can't be placed.
func (f *Footprint) check() error {
	switch rows, _ := f.stamp.Size(); {
	case f.kind != kindStamp:
	case f.stamp.SpansBoard():
		return fmt.Errorf("the stamp %v can't be placed: it reaches past the edges of the grid", f.stamp)
	case rows == 0:
		return errors.New("a stamp is empty")
	case f.stamp.HasNegative():
		return errors.New("a stamp with an amount below 0 can't be placed")
	}
	return nil
}

// exactOutline returns the footprint's exact outline in its own units, centred, or nil for a disc.
func (f *Footprint) exactOutline() ([]Polygon, error) {
	switch f.kind {
	case kindRect:
		x, y := f.width/2, f.height/2
		return []Polygon{{{{-x, -y}, {-x, y}, {x, y}, {x, -y}}}}, nil
	case kindStamp:
		shape := stampShape(f.stamp)
		if slices.ContainsFunc(shape.Runs, func(run Run) bool { return run.Weight != 1 }) {
			return nil, errors.New("a picture with amounts above 1 has no outline to set at an angle")
		}
		return centered(traceCells(shape)), nil
	}
	return f.polygons, nil
}

// wholeCells returns a rectangle of whole cells, or those whose centres lie in the ellipse that fits it.
func (f *Footprint) wholeCells(rows, cols int) (grid.Stamp, error) {
	picture := grid.Picture{Rows: rows, Cols: cols, Amounts: make([]int16, rows*cols)}
	radius := int64(rows) * int64(cols)
	for i := range picture.Amounts {
		y, x := int64(2*(i/cols)+1-rows)*int64(cols), int64(2*(i%cols)+1-cols)*int64(rows)
		if f.kind == kindRect || x*x+y*y <= radius*radius {
			picture.Amounts[i] = 1
		}
	}
	return picture.Stamp()
}

// stampInCells returns the stamp of a footprint whose size is in cells.
func (f *Footprint) stampInCells() (grid.Stamp, error) {
	switch {
	case f.kind == kindStamp:
		return f.stamp, nil
	case f.height != math.Trunc(f.height) || f.width != math.Trunc(f.width):
		return grid.Stamp{}, option.Angle.Errorf("a size in cells is a whole number, except with %v", option.Angle)
	case f.kind == kindDisc:
		return grid.ParseStamp(fmt.Sprintf("disc:%.0f", f.width))
	}
	return grid.ParseStamp(fmt.Sprintf("rect:%.0fx%.0f", f.height, f.width))
}

// turnedSizes returns the height and width, and those of the quarter turn if that is allowed.
func (f *Footprint) turnedSizes(turn grid.Turn) [][2]float64 {
	if turn == grid.TurnNone {
		return [][2]float64{{f.height, f.width}}
	}
	return [][2]float64{{f.height, f.width}, {f.width, f.height}}
}

// sizeInCells rounds one of the turnedSizes to whole cells.
func (f *Footprint) sizeInCells(size [2]float64, toGround ground.Matrix) (rows, cols float64) {
	if !f.inMetres {
		return size[0], size[1]
	}
	return math.Round(size[0] / toGround.Length(0, 1)), math.Round(size[1] / toGround.Length(1, 0))
}
