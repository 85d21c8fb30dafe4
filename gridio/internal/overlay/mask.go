package overlay

// This file finds the cells of a grid that the marked cells of a mask overlap, where the mask is in another CRS or
// turned. gdalwarp has no method for that: its sum loses marks beside 180° and round a pole, and lets them cancel.
//
// The grid is cut into square patches, and those into quarters, until each lies on the mask as a quadrilateral with
// straight sides. Only the patches are converted. A cell's outline on the mask is interpolated within its patch.

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/memory"
)

const (
	// The sides of patches, in the grid's cells. A patch on the cut, the rim or the pole of a map is never straight,
	// so one of the smallest side counts as its centre.
	largestPatch, smallestPatch = 64, 1.0 / 32
	// sliver is left off each side of a cell or a patch, so that a border that it shares with a mark is no overlap.
	sliver = 1e-4
)

// A Cover says where the cells of a grid lie on a mask.
type Cover struct {
	// Window holds the columns and rows of the mask that the grid meets.
	Window image.Rectangle

	mask, onto raster.Frame
	turn       float64 // the mask's columns once round the world, or 0
	patches    []patch
}

// A patch is a part of the grid, in columns and rows, with its outline in those of the mask.
type patch struct {
	cells   box
	outline quad
}

// A quad has the corners of a convex quadrilateral: top left, top right, bottom right and bottom left.
type quad [4]point

// at interpolates between the corners, by shares of the way across and down.
func (q *quad) at(across, down float64) point {
	return between(between(q[0], q[1], across), between(q[3], q[2], across), down)
}

func between(p, q point, share float64) point {
	return point{p[0] + float64(share*(q[0]-p[0])), p[1] + float64(share*(q[1]-p[1]))}
}

// NewCover takes the converter from the grid's coordinates to the mask's.
func NewCover(mask, onto raster.Frame, convert Converter, memoryLimit int64) (*Cover, error) {
	const what = "finding its overlaps with the grid"
	c := &Cover{mask: mask, onto: onto}
	if t := mask.Georef.Transform; t[4] == 0 {
		c.turn = crs.CutOf(mask.Georef.CRS()).Period / math.Abs(t[1])
	}
	// A patch must be small beside the grid, which may be the world, for nine points to show where it lies.
	const fewestAcross, bytesPerPatch = 32, 500
	side := float64(largestPatch)
	for side*fewestAcross > float64(max(onto.Rows, onto.Cols)) {
		side /= 2
	}
	for bent := []box{{hi: point{float64(onto.Cols), float64(onto.Rows)}}}; len(bent) > 0; side /= 2 {
		squares := cutSquares(bent, side)
		held := float64(len(squares)+len(c.patches)/4) * bytesPerPatch
		if err := memory.Check(what, held, memoryLimit); err != nil {
			return nil, err
		}
		lattices, err := c.latticesOnMask(squares, convert)
		if err != nil {
			return nil, err
		}
		bent = nil
		for i, cells := range squares {
			points := lattices[9*i:][:9]
			p := patch{cells, quad{points[0], points[2], points[8], points[6]}}
			switch {
			case c.misses(points):
			case c.isStraight(p, points):
				c.add(p)
			case side > smallestPatch:
				bent = append(bent, cells)
			default:
				c.add(patch{cells, quad{points[4], points[4], points[4], points[4]}})
			}
		}
	}
	cells := float64(c.Window.Dx())*float64(c.Window.Dy()) + float64(onto.Rows)*float64(onto.Cols)
	return c, memory.Check(what, cells/8, memoryLimit) // for the bits of Overlap
}

// cutSquares cuts boxes into squares, and leaves less than a square at their ends.
func cutSquares(boxes []box, side float64) (squares []box) {
	for _, b := range boxes {
		for y := b.lo[1]; y < b.hi[1]; y += side {
			for x := b.lo[0]; x < b.hi[0]; x += side {
				squares = append(squares, box{point{x, y}, point{min(x+side, b.hi[0]), min(y+side, b.hi[1])}})
			}
		}
	}
	return squares
}

func (b box) withoutSlivers() box { return b.grown(point{-sliver, -sliver}) }

// latticesOnMask returns three by three points of each square, in the mask's columns and rows.
func (c *Cover) latticesOnMask(squares []box, convert Converter) ([]point, error) {
	points := make([]point, 0, 9*len(squares))
	for _, cells := range squares {
		for p := range cells.withoutSlivers().lattice(3) {
			x, y := c.onto.Georef.Point(p[1], p[0])
			points = append(points, point{x, y})
		}
	}
	if err := convert(points); err != nil {
		return nil, err
	}
	for i, p := range points {
		t := &c.mask.Georef.Transform
		points[i][0], points[i][1] = c.mask.InCells(p[0]-t[0], p[1]-t[3])
		if first := points[i-i%9]; !isNaN(first) {
			points[i][0] = nearest(points[i][0], first[0], c.turn)
		}
	}
	return points, nil
}

// misses reports whether the lattice of a patch lies far from the mask, or all off its map.
func (c *Cover) misses(points []point) bool {
	if slices.ContainsFunc(points, isNaN) {
		return !slices.ContainsFunc(points, func(p point) bool { return !isNaN(p) })
	}
	around := boxRound(points)
	for range c.shifts(around.grown(point{around.size(), around.size()})) {
		return false
	}
	return true
}

// shifts yields what to add to the columns of a box, in whole turns, to make it meet the mask.
func (c *Cover) shifts(b box) iter.Seq[float64] {
	return box{hi: point{float64(c.mask.Cols), float64(c.mask.Rows)}}.shifts(b, c.turn)
}

// isStraight reports whether the lattice of a patch lies where its outline puts it, to within mostBend cells.
func (c *Cover) isStraight(p patch, points []point) bool {
	const mostLeap = 0.05 // of the outline's length; the cut of a map makes a half
	minus := func(a, b point) point { return point{a[0] - b[0], a[1] - b[1]} }
	area := func(a, b point) float64 { return math.Abs(float64(a[0]*b[1]) - float64(a[1]*b[0])) }
	q, size := &p.outline, minus(p.cells.hi, p.cells.lo)
	across, down := minus(q.at(1, 0.5), q.at(0, 0.5)), minus(q.at(0.5, 1), q.at(0.5, 0))
	if c.onto.Georef.Unit == crs.Degree { // whose columns narrow to nothing at a pole
		_, latitude := c.onto.Georef.Point(p.cells.lo[1]+size[1]/2, p.cells.lo[0])
		size[0] *= math.Cos(latitude * math.Pi / 180)
	}
	length := max(distance(across, point{}), distance(down, point{}))
	for i, actual := range points {
		expected := q.at(float64(i%3)/2, float64(i/3)/2)
		stray := minus(actual, expected)
		inCells := max(area(stray, down)*size[0], area(stray, across)*size[1]) / area(across, down)
		if !(inCells <= mostBend && distance(actual, expected) <= mostLeap*length) {
			return false
		}
	}
	return true
}

// add keeps a patch once for each turn of the world in which it meets the mask.
func (c *Cover) add(p patch) {
	for shift := range c.shifts(boxRound(p.outline[:])) {
		moved := patch{p.cells, quad(shifted(p.outline[:], shift))}
		around := boxRound(moved.outline[:])
		left, right := indexesBetween(around.lo[0], around.hi[0], 0, c.mask.Cols)
		top, bottom := indexesBetween(around.lo[1], around.hi[1], 0, c.mask.Rows)
		c.Window = c.Window.Union(image.Rect(left, top, right, bottom))
		c.patches = append(c.patches, moved)
	}
}

// indexesBetween returns the rows or columns, among those from first and before end, that two positions span.
func indexesBetween(lo, hi float64, first, end int) (from, to int) {
	return int(min(max(lo, float64(first)), float64(end))), int(max(min(hi+1, float64(end)), float64(first)))
}

// Overlap reads the mask's Window, and returns a bit for each cell of the grid that overlaps data other than 0.
func (c *Cover) Overlap(window grid.CostSource) (grid.BitSource, error) {
	marks, err := readMarks(window, c.Window)
	if err != nil {
		return nil, err
	}
	overlaps := newBitmap(image.Rect(0, 0, c.onto.Cols, c.onto.Rows))
	for _, p := range c.patches {
		if !marks.meets(p.outline) {
			continue
		}
		for _, cell := range cutSquares([]box{p.cells}, 1) {
			if marks.meets(p.outlineOf(cell)) {
				overlaps.set(int(cell.lo[1]), int(cell.lo[0]))
			}
		}
	}
	return overlaps.Packed, nil
}

// outlineOf returns where a part of the patch lies on the mask.
func (p *patch) outlineOf(part box) quad {
	whole, part := p.cells.withoutSlivers(), part.withoutSlivers()
	share := func(at point, axis int) float64 {
		return (at[axis] - whole.lo[axis]) / (whole.hi[axis] - whole.lo[axis])
	}
	left, top, right, bottom := share(part.lo, 0), share(part.lo, 1), share(part.hi, 0), share(part.hi, 1)
	q := &p.outline
	return quad{q.at(left, top), q.at(right, top), q.at(right, bottom), q.at(left, bottom)}
}

// A bitmap has a bit for each cell of a window.
type bitmap struct {
	bitrows.Packed
	window image.Rectangle
}

func newBitmap(window image.Rectangle) *bitmap {
	bits := make([]byte, window.Dy()*bitrows.Stride(window.Dx()))
	return &bitmap{bitrows.Packed{Cols: window.Dx(), Bits: bits}, window}
}

// set takes a row and a column that count from the window's corner.
func (b *bitmap) set(row, col int) { b.Bits[row*bitrows.Stride(b.Cols)+col/8] |= 0x80 >> (col % 8) }

func readMarks(source grid.CostSource, window image.Rectangle) (*bitmap, error) {
	marks := newBitmap(window)
	for top := 0; top < window.Dy(); {
		band, err := source.NextBand()
		if err != nil {
			return nil, raster.NoEOF(err)
		}
		for row := range band.Rows {
			for col := range band.Cols {
				if math.Abs(band.At(row, col)) > 0 {
					marks.set(top+row, col)
				}
			}
		}
		top += band.Rows
	}
	return marks, nil
}

// meets reports whether a quad overlaps a cell whose bit is set.
func (b *bitmap) meets(q quad) bool {
	w := b.window
	top, bottom := indexesBetween(min(q[0][1], q[1][1], q[2][1], q[3][1]), max(q[0][1], q[1][1], q[2][1], q[3][1]),
		w.Min.Y, w.Max.Y)
	for row := top; row < bottom; row++ {
		west, east := q.extentIn(float64(row))
		from, to := indexesBetween(west, east, w.Min.X, w.Max.X)
		line := b.Bits[(row-w.Min.Y)*bitrows.Stride(b.Cols):]
		for col := from - w.Min.X; col < to-w.Min.X; col++ {
			if line[col/8] == 0 {
				col |= 7
			} else if line[col/8]&(0x80>>(col%8)) != 0 {
				return true
			}
		}
	}
	return false
}

// extentIn returns the least and the greatest x of the quad within a row.
func (q *quad) extentIn(row float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for i, p := range q {
		if row <= p[1] && p[1] <= row+1 {
			lo, hi = min(lo, p[0]), max(hi, p[0])
		}
		for _, border := range [2]side{{1, 1, row}, {1, 1, row + 1}} {
			if next := q[(i+1)%4]; border.has(p) != border.has(next) {
				x := border.crossing(p, next)[0]
				lo, hi = min(lo, x), max(hi, x)
			}
		}
	}
	return lo, hi
}
