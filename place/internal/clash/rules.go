// Package clash says which sites may not both stand. It is the one description of overlap, of a gap in cells,
// of a gap on the ground and of a spacing.
//
// Each of those is a rule: a part of one site, its cells or its anchor, keeps some distance from the same part
// of any other. A rule has a kernel, the offsets at which two cells are too close. A part dilated by the kernel
// is its halo, and two sites clash where the part of one meets the halo of the other.
//
// A part dilated by half the kernel is a body. Sites whose bodies share a point all clash with each other, so
// each point is a clique. A round kernel can be halved about a cell's centre, its corner or either edge, and
// each way gives a family of bodies.
package clash

import (
	"image"
	"math"
	"slices"
)

// Rules say how far sites keep apart. With the zero value they only share no cell.
type Rules struct {
	// Gap is the rows or columns that stay clear between the cells of two sites.
	Gap int
	// GroundGap, in place of Gap, is the least straight line between their cells, in metres.
	GroundGap float64
	// Spacing and GroundSpacing are the least straight line between their anchors, in cells and in metres.
	Spacing, GroundSpacing float64

	// Metres returns the distance on the ground between two points, each a column and a row, or NaN off the world.
	Metres func(a, b [2]float64) float64
	// Varies says that the cells' size changes with the place, and Size is then that of the grid.
	Varies bool
	Size   image.Point
	// Period, unless 0, is the number of columns that go round the world.
	Period int
	// Circumference, unless 0, is that number for a grid that Varies and has edges, across which lengths still reach.
	Circumference float64
}

// A Keeper holds Rules that are laid out for a grid. It is safe for concurrent use.
type Keeper struct {
	Rules
	rules []rule
	tiles image.Point // across and down
	// Clearance is the most columns and rows by which cells that are too close can differ, and
	// anchorClearance is the same for anchors.
	clearance, anchorClearance image.Point
}

// A rule keeps a part of each site some distance from that of every other.
type rule struct {
	length    float64
	onAnchors bool
	lenses    []lens // for each tile; nil for a gap in cells
}

// margin is how far a part reaches from the centres of its cells.
func (r *rule) margin() float64 {
	if r.onAnchors {
		return 0
	}
	return 0.5
}

// mostClearance is more than a side of a grid, and keeps sums of a few within an int32.
const mostClearance = 1 << 29

// NewKeeper lays out rules for shapes that lie within a box round their anchors.
func NewKeeper(rules Rules, shapes image.Rectangle) *Keeper {
	k := &Keeper{Rules: rules, tiles: image.Pt(1, 1), clearance: image.Pt(rules.Gap, rules.Gap)}
	if k.Varies && k.GroundGap+k.GroundSpacing > 0 {
		k.tiles = countTiles(k.Metres, k.Size)
		if k.Circumference > 0 { // so that few sites lie in the tiles beside the edges
			k.tiles.X = min(mostTilesAcross, k.Size.X)
		}
	}
	k.rules = []rule{{length: float64(k.Gap)}}
	if k.GroundGap > 0 {
		k.rules[0] = rule{length: k.GroundGap, lenses: k.lenses(k.GroundGap, shapes)}
		k.clearance = k.rules[0].clearance()
	}
	switch {
	case k.GroundSpacing > 0:
		k.rules = append(k.rules, rule{k.GroundSpacing, true, k.lenses(k.GroundSpacing, image.Rect(0, 0, 1, 1))})
	case k.Spacing > 0:
		k.rules = append(k.rules, rule{k.Spacing, true, k.everywhere(inCells)})
	default:
		return k
	}
	k.anchorClearance = k.rules[1].clearance()
	return k
}

func (k *Keeper) everywhere(m metric) []lens {
	return slices.Repeat([]lens{{m, 1, 1}}, k.tiles.X*k.tiles.Y)
}

// lenses measures the ground of each tile, for parts that lie within a box round their anchors.
func (k *Keeper) lenses(length float64, parts image.Rectangle) (lenses []lens) {
	if !k.Varies {
		return k.everywhere(metricAt(k.Metres, vector{}))
	}
	corner := func(x, y int) image.Point {
		return image.Pt((x*k.Size.X+k.tiles.X-1)/k.tiles.X, (y*k.Size.Y+k.tiles.Y-1)/k.tiles.Y)
	}
	for i := range k.tiles.X * k.tiles.Y {
		x, y := i%k.tiles.X, i/k.tiles.X
		cells := SumOf(image.Rectangle{corner(x, y), corner(x+1, y+1)}, parts.Union(image.Rect(0, 0, 1, 1)))
		cells = cells.Intersect(image.Rectangle{Max: k.Size})
		l := newLens(k.Metres, cells, length)
		toFarEdge := k.Circumference - float64(max(k.Size.X-cells.Min.X, cells.Max.X)) // the other way round the world
		if k.Circumference > 0 && toFarEdge < l.extent(length / leastStretch)[0] {
			l.least = 0
		}
		lenses = append(lenses, l)
	}
	return lenses
}

// tileOf returns the index of the tile that holds an anchor, or is nearest to it.
func (k *Keeper) tileOf(row, col int32) int {
	if k.tiles == image.Pt(1, 1) {
		return 0
	}
	x, y := max(0, min(int(col), k.Size.X-1)), max(0, min(int(row), k.Size.Y-1))
	return y*k.tiles.Y/k.Size.Y*k.tiles.X + x*k.tiles.X/k.Size.X
}

// clearance returns the most columns and rows by which the cells of parts that are too close can differ.
func (r *rule) clearance() image.Point {
	var most vector
	for _, l := range r.lenses {
		if l.least == 0 { // the shortest way may lead over a pole, or over an edge of the map
			most[0], l.least = mostClearance, leastStretch
		}
		if l.isValid() {
			extent := l.extent(r.length / l.least)
			most = vector{max(most[0], extent[0]), max(most[1], extent[1])}
		}
	}
	if most[1] == 0 {
		most[1] = mostClearance
	}
	cells := func(extent float64) int { return int(min(math.Ceil(extent*(1-1e-10)+2*r.margin())-1, mostClearance)) }
	return image.Pt(cells(most[0]), cells(most[1]))
}

// Offsets returns a box round the offsets from the anchor of one shape to that of another at which they clash.
// It takes the shapes' boxes.
func (k *Keeper) Offsets(a, b image.Rectangle) image.Rectangle {
	one := image.Pt(1, 1)
	offsets := image.Rectangle{a.Min.Sub(b.Max).Add(one).Sub(k.clearance), a.Max.Sub(b.Min).Add(k.clearance)}
	if len(k.rules) > 1 {
		offsets = offsets.Union(image.Rectangle{k.anchorClearance.Mul(-1), k.anchorClearance.Add(one)})
	}
	return offsets
}
