package place

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// An Area is a piece of a map, such as a parcel, a reserve or a road. Its coordinates are those of the
// grid's Georef. Without one, the cell at (row, col) reaches from x = col to col+1 and from y = -row to -(row+1).
type Area struct {
	Polygons []Polygon `json:"polygons,omitempty"`
	// Lines matter only to Outside. A line of one point is that point.
	Lines [][][2]float64 `json:"lines,omitempty"`
	// Properties is any JSON, which FindEach passes on to the area's result.
	Properties json.RawMessage `json:"properties,omitempty"`
	// ID is the feature's identifier, a JSON string or number, and is passed on likewise.
	ID json.RawMessage `json:"id,omitempty"`
}

const (
	// maxCoordinate keeps a position in cells, and its fraction, well within a float64.
	maxCoordinate = 1 << 40
	// snapDistance is how near, in cells, a vertex must be to a cell's border to count as on it.
	// Rounding in map coordinates would otherwise cost a parcel its whole outer ring of cells.
	snapDistance = 1e-6
)

// Bounds returns the least and the greatest x and y of the vertices. With none, lo is above hi.
func (a Area) Bounds() (lo, hi [2]float64) {
	lo, hi = [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, path := range append(slices.Concat(a.Polygons...), a.Lines...) {
		for _, point := range path {
			lo = [2]float64{min(lo[0], point[0]), min(lo[1], point[1])}
			hi = [2]float64{max(hi[0], point[0]), max(hi[1], point[1])}
		}
	}
	return lo, hi
}

// Map returns a copy with each point converted, as by grid.Reprojection.
func (a Area) Map(convert func(x, y float64) (float64, float64)) Area {
	moved := func(point [2]float64) [2]float64 {
		x, y := convert(point[0], point[1])
		return [2]float64{x, y}
	}
	return Area{mapPolygons(a.Polygons, moved), mapPaths(a.Lines, moved), a.Properties, a.ID}
}

// InCells returns the area with x in columns and y in rows, from the grid's top left corner.
// The georef may be nil.
func (a Area) InCells(georef *grid.Georef) (Area, error) {
	t := cmp.Or(georef, &grid.Georef{Transform: [6]float64{1: 1, 5: -1}}).Transform
	determinant := float64(t[1]*t[5]) - float64(t[2]*t[4])
	inRange := true
	converted := a.Map(func(x, y float64) (col, row float64) {
		x, y = x-t[0], y-t[3]
		col = (float64(x*t[5]) - float64(y*t[2])) / determinant
		row = (float64(y*t[1]) - float64(x*t[4])) / determinant
		inRange = inRange && math.Abs(col) < maxCoordinate && math.Abs(row) < maxCoordinate
		return snapToBorder(col), snapToBorder(row)
	})
	if !inRange {
		return Area{}, errors.New("a vertex lies more than 2^40 cells from the grid; check its coordinate system")
	}
	return converted, nil
}

func snapToBorder(x float64) float64 {
	if border := math.Round(x); math.Abs(x-border) < snapDistance {
		return border + 0 // never -0
	}
	return x
}

// A region is the union of some areas, in cells.
type region struct {
	polygons []Polygon
	lines    [][][2]float64
}

func newRegion(georef *grid.Georef, areas ...Area) (region, error) {
	var r region
	for _, area := range areas {
		cells, err := area.InCells(georef)
		if err != nil {
			return region{}, err
		}
		r.polygons = append(r.polygons, cells.Polygons...)
		r.lines = append(r.lines, cells.Lines...)
	}
	return r, nil
}

// bounds returns the cells of the polygons' bounding box that a grid of some width could have.
func (r region) bounds(cols int) image.Rectangle {
	lo, hi := Area{Polygons: r.polygons}.Bounds()
	const maxRow = math.MaxInt32 / 2
	cell := func(x float64, limit int) int { return int(max(0, min(x, float64(limit)))) }
	return image.Rectangle{
		Min: image.Pt(cell(lo[0], cols), cell(lo[1], maxRow)),
		Max: image.Pt(cell(math.Ceil(hi[0]), cols), cell(math.Ceil(hi[1]), maxRow)),
	}
}
