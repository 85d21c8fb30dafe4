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
	// slopeTolerance is for the pieces of AlongRow.
	slopeTolerance = 0.001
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
			worst = max(worst, g.deviationIn(image.Rect(col, top, col+1, bottom)))
		}
		return worst / tolerance
	}
	for top, bottom := range pieces(g.rows, strain) {
		var band Band
		for cells := range g.cutAcross(top, bottom, tileTolerance) {
			band = append(band, Tile{cells, g.atMiddle(cells)})
		}
		bands = append(bands, band)
	}
	return bands
}

// cutAcross cuts some rows into tiles.
func (g *Ground) cutAcross(top, bottom int, tolerance float64) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		if g.Uniform() || g.byRowOnly {
			yield(image.Rect(0, top, g.cols, bottom))
			return
		}
		strain := func(left, right int) float64 { return g.deviationIn(image.Rect(left, top, right, bottom)) / tolerance }
		for left, right := range pieces(g.cols, strain) {
			if !yield(image.Rect(left, top, right, bottom)) {
				return
			}
		}
	}
}

// AlongRow visits the columns of a row in pieces, each with a matrix that is true to 0.1%.
func (g *Ground) AlongRow(row int, visit func(from, to int, m Matrix)) {
	for cells := range g.cutAcross(row, row+1, slopeTolerance) {
		visit(cells.Min.X, cells.Max.X, g.atMiddle(cells))
	}
}

func (g *Ground) atMiddle(cells image.Rectangle) Matrix {
	return g.At(float64(cells.Min.X+cells.Max.X)/2, float64(cells.Min.Y+cells.Max.Y)/2)
}

// deviationIn returns how far the matrix in the middle of some cells is off in their corners.
func (g *Ground) deviationIn(cells image.Rectangle) (worst float64) {
	middle := g.atMiddle(cells)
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
