package place

import (
	"fmt"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
)

const (
	// maxDrift is how much, as a ratio, a side of a cell may change on the ground within one zone of rows.
	// Its shapes are made for the middle of that, so none is off by more than half of it.
	maxDrift = 1.005
)

// A cellSize is the height and the width of a cell: in metres if the grid tells them, or else in map units.
type cellSize struct{ height, width float64 }

// ground tells the size of a grid's cells.
type ground struct {
	georef *grid.Georef
	rows   int // 0 if unknown
	// unknown is why the cells have no size in metres, or nil.
	unknown error
	first   cellSize // of the first row
	scale   *crs.Ground
}

func newGround(georef *grid.Georef, rows int) ground {
	g := ground{georef: georef, rows: rows}
	height, width, err := georef.GroundSize(0.5)
	switch {
	case err == nil:
		g.first = cellSize{height, width}
		g.scale, _ = crs.GroundOf(georef.CRS(), georef.Unit)
		return g
	case option.Of(err) == option.CRS:
		g.unknown = option.Errorf("%w; name its CRS, as in %v, or give the size in cells",
			err, option.CRS.Set("EPSG:32613"))
	default:
		g.unknown = fmt.Errorf("%w; give the size in cells", err)
	}
	g.first = g.cellOnMap()
	return g
}

func (g ground) varies() bool { return g.unknown == nil && g.scale.Period > 0 }

func (g ground) cellAt(row int) cellSize {
	if !g.varies() {
		return g.first
	}
	_, y := g.georef.Point(float64(row)+0.5, 0)
	alongX, _, alongY := g.scale.Scale(0, y)
	onMap := g.cellOnMap()
	return cellSize{onMap.height * alongY, onMap.width * alongX}
}

func (g ground) cellOnMap() cellSize {
	t := transformOf(g.georef)
	length := func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
	return cellSize{length(t[2], t[5]), length(t[1], t[4])}
}

// A rowZone is some rows whose cells are about as large on the ground, and a size that stands for all.
type rowZone struct {
	from, to int
	cell     cellSize
}

// zones cuts the rows of a grid whose cells vary.
func (g ground) zones() (zones []rowZone) {
	least, most, from := g.first, g.first, 0
	closeAt := func(row int) {
		middle := cellSize{(least.height + most.height) / 2, (least.width + most.width) / 2}
		zones = append(zones, rowZone{from, row, middle})
	}
	for row := 1; row < g.rows; row++ {
		cell := g.cellAt(row)
		lo := cellSize{min(least.height, cell.height), min(least.width, cell.width)}
		hi := cellSize{max(most.height, cell.height), max(most.width, cell.width)}
		if hi.height > maxDrift*lo.height || hi.width > maxDrift*lo.width {
			closeAt(row)
			lo, hi, from = cell, cell, row
		}
		least, most = lo, hi
	}
	closeAt(g.rows)
	return zones
}

// fromCells returns the map from columns and rows to the ground, for cells of some size.
func (g ground) fromCells(cell cellSize) matrix {
	t, onMap := transformOf(g.georef), g.cellOnMap()
	directions := matrix{t[1] / onMap.width, t[2] / onMap.height, -t[4] / onMap.width, -t[5] / onMap.height}
	return directions.after(scaling(cell.width, cell.height))
}

// distance returns the metres between two points, each a column and a row.
func (g ground) distance(a, b [2]float64) float64 {
	step := g.fromCells(g.cellAt(int((a[1] + b[1]) / 2))).apply([2]float64{b[0] - a[0], b[1] - a[1]})
	return math.Sqrt(float64(step[0]*step[0]) + float64(step[1]*step[1]))
}
