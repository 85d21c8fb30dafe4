package scan

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/internal/exact"
)

// A layout cuts a grid into bands of rows, and each band into tiles. Neighbours overlap
// by one less than the reach of the shapes, so each site lies wholly in the tile that owns it.
type layout struct {
	shapes   []*Shape
	reach    image.Rectangle // around every shape and the anchor
	heaviest int             // the largest weight of a shape
	cols     int
	tileSize image.Point // in cells; a band is as high as a tile

	stride  int      // of tables
	summed  bool     // whether tables are summed-area tables
	recipes []recipe // one for each shape
}

const (
	// tileCells is the size of a tile for small shapes, which then stays in the L2 cache.
	tileCells = 1 << 15
	// integrationCost is the time to turn a table into a summed-area table, in terms of a recipe.
	integrationCost = 4
)

// newLayout plans for a grid of cols columns. A tile has about area cells, or more for large shapes.
func newLayout(shapes []*Shape, cols, area int) *layout {
	l := &layout{shapes: shapes, cols: cols, reach: image.Rect(0, 0, 1, 1)}
	for _, shape := range shapes {
		l.reach = l.reach.Union(shape.Box)
		l.heaviest = max(l.heaviest, shape.weight)
	}
	// A step of several overlaps wastes little time; very large shapes must save memory instead.
	overlap := l.overlap()
	down := max(1, overlap.Y, min(3*overlap.Y, 256), min(16, 32*area/cols), area/max(cols, 4*margin))
	across := max(1, overlap.X, min(8*overlap.X, 1024), area/down)
	tiles := max(1, (cols-overlap.X+across-1)/across)
	across = max(1, (cols-overlap.X+tiles-1)/tiles)
	l.tileSize = overlap.Add(image.Pt(across, down))

	// An odd number of cache lines in a row spreads a column over all of the cache's sets.
	l.stride = ((l.tileSize.X+2*margin-1)/margin | 1) * margin
	l.chooseRecipes()
	return l
}

func (l *layout) overlap() image.Point { return l.reach.Size().Sub(image.Pt(1, 1)) }

// chooseRecipes takes summed-area tables if they make the recipes shorter.
func (l *layout) chooseRecipes() {
	var plain, summed []recipe
	saving := -integrationCost
	for i, shape := range l.shapes {
		plain = append(plain, newRecipe(shape, false, l.stride))
		summed = append(summed, newRecipe(shape, true, l.stride))
		saving += len(plain[i]) - len(summed[i])
	}
	if l.summed, l.recipes = saving > 0, plain; l.summed {
		l.recipes = summed
	}
}

// A tile is the work of one thread: the sites whose anchors lie in a part of a band.
type tile struct {
	*band
	cells, anchors image.Rectangle
}

// tiles cuts up a band. The outer tiles also own the anchors beyond the edges of the grid.
func (l *layout) tiles(b *band, last bool) []tile {
	const beyond = math.MaxInt32
	var tiles []tile
	for left := 0; ; left += l.tileSize.X - l.overlap().X {
		cells := image.Rect(left, b.top, min(left+l.tileSize.X, l.cols), b.bottom())
		anchors := anchorsInside(cells, l.reach)
		if left == 0 {
			anchors.Min.X = -beyond
		}
		if b.top == 0 {
			anchors.Min.Y = -beyond
		}
		if last {
			anchors.Max.Y = beyond
		}
		if cells.Max.X == l.cols {
			anchors.Max.X = beyond
			return append(tiles, tile{b, cells, anchors})
		}
		tiles = append(tiles, tile{b, cells, anchors})
	}
}

// A line is the sites of one shape on a row of anchors, in the columns from up to but not including to.
type line struct {
	shape, row, from, to int
	least                int32 // the least of their rough sums
}

func (l line) site(i int, cost exact.Sum) Site {
	return Site{Cost: cost, Row: int32(l.row), Col: int32(l.from + i), Shape: int32(l.shape)}
}

// appendLines appends all the sites of a tile.
func (l *layout) appendLines(lines []line, t tile) []line {
	for row := max(t.anchors.Min.Y, t.top-l.reach.Max.Y); row < min(t.anchors.Max.Y, t.bottom()-l.reach.Min.Y); row++ {
		for i, shape := range l.shapes {
			fits := anchorsInside(t.cells, shape.Box)
			from, to := max(fits.Min.X, t.anchors.Min.X), min(fits.Max.X, t.anchors.Max.X)
			if from < to && fits.Min.Y <= row && row < fits.Max.Y {
				lines = append(lines, line{shape: i, row: row, from: from, to: to})
			}
		}
	}
	return lines
}
