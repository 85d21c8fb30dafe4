package ground

import (
	"image"
	"iter"
	"math"
	"sort"
)

// How far, as a share, a length may be off within a tile. Tiles that are whole rows are cheap, and can be finer.
const (
	tileTolerance = 0.0075
	rowsTolerance = 0.0025
)

// A Tile is some cells, and a matrix that holds for all of them. The matrix does not exist if they are off the map.
type Tile struct {
	Cells    image.Rectangle
	ToGround Matrix
}

// A Band is the tiles of some rows, from the left.
type Band []Tile

// Bands returns all the tiles, from the top.
func (g *Ground) Bands() []Band { return g.bands() }

// BandAt returns the index of the band that has a row, or of the nearest one.
func (g *Ground) BandAt(row int) int {
	bands := g.bands()
	return sort.Search(len(bands)-1, func(i int) bool { return bands[i][0].Cells.Max.Y > row })
}

// TileAt returns the tile that has a cell, or the nearest one.
func (g *Ground) TileAt(cell image.Point) *Tile {
	band := g.bands()[g.BandAt(cell.Y)]
	return &band[sort.Search(len(band)-1, func(i int) bool { return band[i].Cells.Max.X > cell.X })]
}

func (g *Ground) cutBands() (bands []Band) {
	if g.Uniform() {
		return []Band{{{image.Rect(0, 0, g.cols, g.rows), g.uniform}}}
	}
	// The height of a band takes up half of the tolerance in its worst column. The rest is for the tiles' widths.
	columns, tolerance := 17, tileTolerance/2
	if g.byRowOnly {
		columns, tolerance = 1, rowsTolerance
	}
	strain := func(top, bottom int) (worst float64) {
		for i := range columns {
			col := max(g.cols-1, 0) * i / max(columns-1, 1)
			cells := image.Rect(col, top, col+1, bottom)
			worst = max(worst, g.deviationIn(Tile{cells, g.atMiddle(cells)}))
		}
		return worst / tolerance
	}
	for top, bottom := range pieces(g.rows, strain) {
		bands = append(bands, g.cutAcross(top, bottom))
	}
	return bands
}

// cutAcross cuts some rows into tiles.
func (g *Ground) cutAcross(top, bottom int) (band Band) {
	if cells := image.Rect(0, top, g.cols, bottom); g.byRowOnly {
		return Band{{cells, g.atMiddle(cells)}}
	}
	var tile Tile // the last that was tried
	strain := func(left, right int) float64 {
		tile.Cells = image.Rect(left, top, right, bottom)
		tile.ToGround = g.atMiddle(tile.Cells)
		return g.deviationIn(tile) / tileTolerance
	}
	for range pieces(g.cols, strain) {
		band = append(band, tile)
	}
	return band
}

// Bend returns the function that takes a step in metres from the middle of a tile to one in cells, where the tile's
// matrix is too far off for steps of up to some radius. Otherwise it returns nil. It reports false if such steps
// pass a pole that the map shows as an edge.
func (g *Ground) Bend(tile Tile, radius float64) (toCells func([2]float64) [2]float64, ok bool) {
	const mostBend = trueEnough - tileTolerance
	least, _ := tile.ToGround.Stretch()
	side := tile.Cells.Dy()
	if !g.byRowOnly {
		side = min(side, tile.Cells.Dx())
	}
	if side == 0 || g.Uniform() || 4*radius < least*float64(side-1) {
		return nil, true
	}
	twiceMiddle := tile.Cells.Min.Add(tile.Cells.Max)
	step, reach := g.scale.Around(g.georef.Point(float64(twiceMiddle.Y)/2, float64(twiceMiddle.X)/2))
	fromMap := g.OnMap.Inverse()
	toCells = func(p [2]float64) [2]float64 {
		const steps = 1 << 20 // in a cell; as in At, rounding hides the last digits
		dx, dy := step(p[0], -p[1])
		p = fromMap.Apply([2]float64{dx, -dy})
		return [2]float64{math.Round(p[0]*steps) / steps, math.Round(p[1]*steps) / steps}
	}
	if !(radius < reach) {
		return nil, false
	}
	// The error grows with the square of a step, so half of the directions show it.
	for _, degrees := range []float64{0, 45, 90, 135} {
		p := Rotation(degrees).Apply([2]float64{radius, 0})
		if q := tile.ToGround.Apply(toCells(p)); length(q[0]-p[0], q[1]-p[1]) > mostBend*radius {
			return toCells, true
		}
	}
	return nil, true
}

// AlongRow visits the columns of a row in pieces, each with a matrix that is true to 0.3%.
func (g *Ground) AlongRow(row int, visit func(from, to int, m Matrix)) {
	if g.Uniform() || g.byRowOnly {
		visit(0, g.cols, g.atMiddle(image.Rect(0, row, g.cols, row+1)))
		return
	}
	// Across a tile the matrix changes so little that it does so along a straight line.
	const piecesOfTile = 8
	right := g.At(0, float64(row)+0.5)
	for _, tile := range g.bands()[g.BandAt(row)] {
		left, start, width := right, tile.Cells.Min.X, tile.Cells.Dx()
		right = g.At(float64(start+width), float64(row)+0.5)
		for step, from := (width+piecesOfTile-1)/piecesOfTile, 0; from < width; from += step {
			to := min(from+step, width)
			visit(start+from, start+to, left.towards(right, float64(from+to)/float64(2*width)))
		}
	}
}

func (g *Ground) atMiddle(cells image.Rectangle) Matrix {
	return g.At(float64(cells.Min.X+cells.Max.X)/2, float64(cells.Min.Y+cells.Max.Y)/2)
}

// deviationIn returns how far a tile's matrix is off in its corners.
func (g *Ground) deviationIn(tile Tile) (worst float64) {
	cells, middle := tile.Cells, tile.ToGround
	if cells.Size() == image.Pt(1, 1) {
		return 0
	}
	for col := cells.Min.X; col < cells.Max.X; col += max(cells.Dx()-1, 1) {
		for row := cells.Min.Y; row < cells.Max.Y; row += max(cells.Dy()-1, 1) {
			switch corner := g.At(float64(col)+0.5, float64(row)+0.5); {
			case corner.Exists() != middle.Exists():
				return math.Inf(1)
			case corner.Exists():
				worst = max(worst, middle.Deviation(corner))
			}
		}
	}
	return worst
}

// pieces cuts the numbers below length into ranges whose strain is at most 1, or that hold one number. It takes the
// strain to grow about as the range does, so that most ranges are right at the first try.
func pieces(length int, strain func(from, to int) float64) iter.Seq2[int, int] {
	const firstSize, aim = 16, 0.94
	return func(yield func(int, int) bool) {
		for from, size := 0, firstSize; from < max(length, 1); {
			size = max(1, min(size, length-from))
			s := strain(from, from+size)
			if s > 1 && size > 1 {
				size = int(float64(size) * max(aim/s, 0.25))
				continue
			}
			if !yield(from, from+size) {
				return
			}
			from, size = from+size, int(math.Round(float64(size)*min(aim/s, 2)))
		}
	}
}
