package clash

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A Table knows which of some sites clash. To it a site's Shape is the number of a picture: a shape on the
// ground of one tile.
type Table struct {
	*Keeper
	pictures []picture
	// Reach is more than the columns and rows by which the anchors of sites that clash can differ.
	Reach image.Point
	// Families holds the bodies of the pictures, for each family of cliques. A body may be empty.
	Families [][]*Region
}

type picture struct {
	shape, tile int
	halos       []halo // for each rule
}

// A halo holds the offsets from an anchor where the part of another site is too close.
type halo struct {
	part, sure *Region
	// possible holds sure, and the offsets that have to be measured on the ground. It is nil if there are none.
	possible *Region
}

// Table describes the clashes among some sites, and renumbers their shapes as its pictures. Restored undoes that.
func (k *Keeper) Table(shapes []*scan.Shape, sites []scan.Site) *Table {
	t := &Table{Keeper: k}
	t.numberPictures(len(shapes), sites)
	var box image.Rectangle
	cells := make([]*Region, len(shapes))
	for i, shape := range shapes {
		cells[i], box = cellsOf(shape), box.Union(shape.Box)
	}
	// Kernels are cut to the offsets that occur, so that a huge gap takes no memory.
	span := Extent(sites).Size().Add(box.Union(image.Rect(0, 0, 1, 1)).Size())
	span.X = max(span.X, k.Period)
	window := image.Rectangle{span.Mul(-1), span.Add(image.Pt(1, 1))}
	t.Reach = k.Offsets(box, box).Intersect(window).Max
	for i := range k.rules {
		t.addRule(&k.rules[i], cells, window)
	}
	return t
}

// Extent returns the box round the anchors of some sites.
func Extent(sites []scan.Site) image.Rectangle {
	if len(sites) == 0 {
		return image.Rectangle{}
	}
	left, top, right, bottom := sites[0].Col, sites[0].Row, sites[0].Col, sites[0].Row
	for i := range sites {
		s := &sites[i]
		left, top, right, bottom = min(left, s.Col), min(top, s.Row), max(right, s.Col), max(bottom, s.Row)
	}
	return image.Rect(int(left), int(top), int(right)+1, int(bottom)+1)
}

// numberPictures keeps the order of the shapes on any one anchor, and so that of the sites.
func (t *Table) numberPictures(shapes int, sites []scan.Site) {
	if t.tiles == image.Pt(1, 1) {
		for shape := range shapes {
			t.pictures = append(t.pictures, picture{shape: shape})
		}
		return
	}
	keyOf := func(site scan.Site) int { return t.tileOf(site.Row, site.Col)*shapes + int(site.Shape) }
	numbers := map[int]int32{}
	for _, site := range sites {
		numbers[keyOf(site)] = 0
	}
	for i, key := range slices.Sorted(maps.Keys(numbers)) {
		numbers[key], t.pictures = int32(i), append(t.pictures, picture{shape: key % shapes, tile: key / shapes})
	}
	for i, site := range sites {
		sites[i].Shape = numbers[keyOf(site)]
	}
}

// Restored returns a site with the number of its shape.
func (t *Table) Restored(site scan.Site) scan.Site {
	site.Shape = int32(t.pictures[site.Shape].shape)
	return site
}

// addRule gives each picture its halo and its bodies.
func (t *Table) addRule(r *rule, cells []*Region, window image.Rectangle) {
	var families [][]*Region
	var kernel kernel
	anchor := rectangle(image.Rect(0, 0, 1, 1))
	for i := range t.pictures {
		p := &t.pictures[i]
		if i == 0 || p.tile != t.pictures[i-1].tile {
			kernel = t.kernel(r, p.tile, window)
		}
		h := halo{part: cells[p.shape]}
		if r.onAnchors {
			h.part = anchor
		}
		h.sure = h.part.dilated(kernel.sure)
		if kernel.possible != nil {
			h.possible = h.part.dilated(kernel.possible)
		}
		p.halos = append(p.halos, h)
		for family, half := range kernel.halves {
			if family == len(families) {
				families = append(families, make([]*Region, len(t.pictures)))
			}
			families[family][i] = h.part.dilated(half)
		}
	}
	t.Families = append(t.Families, families...)
}

// A kernel is the halo and the bodies of a single cell.
type kernel struct {
	sure, possible *Region
	halves         []*Region
}

func (t *Table) kernel(r *rule, tile int, window image.Rectangle) (k kernel) {
	if r.lenses == nil {
		square := image.Rect(-t.Gap, -t.Gap, t.Gap+1, t.Gap+1).Intersect(window)
		return kernel{sure: rectangle(square), halves: []*Region{rectangle(image.Rectangle{Max: square.Max})}}
	}
	l, margin := r.lenses[tile], r.margin()
	radius := r.length / l.most
	if !l.isValid() { // only touching is sure to be too close
		l.metric, radius = inCells, tolerance
	}
	k.sure = l.ball(vector{}, 2*margin, radius, window)
	if l.least == 0 {
		k.possible = rectangle(window.Intersect(image.Rectangle{t.Reach.Mul(-1), t.Reach}))
	} else if l.least < l.most {
		k.possible = l.ball(vector{}, 2*margin, r.length/l.least, window)
	}
	for _, centre := range []vector{{0.5, 0.5}, {0, 0}, {0.5, 0}, {0, 0.5}} {
		half := l.ball(centre, margin, radius/2, window)
		if len(r.lenses) == 1 { // widened halves of different tiles need not agree
			half = widened(half, k.sure)
		}
		k.halves = append(k.halves, half)
	}
	return k
}

// Clash reports whether two sites may not both stand.
func (t *Table) Clash(a, b *scan.Site) bool {
	offset := image.Pt(int(b.Col-a.Col), int(b.Row-a.Row))
	if offset.Y >= t.Reach.Y || -offset.Y >= t.Reach.Y {
		return false
	}
	// The halo is always that of the same site of the two, since those of different tiles may disagree.
	if t.Varies && cmp.Or(int(a.Shape-b.Shape), offset.Y, offset.X) < 0 {
		a, b, offset = b, a, offset.Mul(-1)
	}
	if t.Period == 0 {
		return t.clashAt(a, b, offset)
	}
	around := image.Pt(t.Period, 0)
	if 2*offset.X > t.Period {
		offset = offset.Sub(around)
	} else if -2*offset.X > t.Period {
		offset = offset.Add(around)
	}
	return t.clashAt(a, b, offset) || t.clashAt(a, b, offset.Sub(around)) || t.clashAt(a, b, offset.Add(around))
}

func (t *Table) clashAt(a, b *scan.Site, offset image.Point) bool {
	if offset.X >= t.Reach.X || -offset.X >= t.Reach.X {
		return false
	}
	own, others := &t.pictures[a.Shape], t.pictures[b.Shape].halos
	for i := range own.halos {
		h, part := &own.halos[i], others[i].part
		if h.sure.meets(part, offset) {
			return true
		}
		if h.possible != nil && h.possible.meets(part, offset) {
			r, anchor := &t.rules[i], image.Pt(int(a.Col), int(a.Row))
			parts, anchors := [2]*Region{h.part, part}, [2]image.Point{anchor, anchor.Add(offset)}
			if r.lenses[own.tile].breaks(r, t.Metres, parts, anchors) {
				return true
			}
		}
	}
	return false
}
