package packing

import (
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A spatialIndex holds some sites so that those near another are quickly found. It cuts the anchors into
// blocks so large that sites which clash lie in the same block or in adjacent ones.
type spatialIndex struct {
	*clash.Table
	around int32             // how many blocks go round the world, or 0
	blocks map[block][]int32 // the sites that may clash with one in the block
}

type block struct{ row, col int32 }

func newSpatialIndex(t *clash.Table) spatialIndex {
	index := spatialIndex{Table: t, blocks: map[block][]int32{}}
	if t.Period > 0 {
		index.around = int32(max(1, t.Period/t.Reach.X))
	}
	return index
}

func (x spatialIndex) blockOf(site *scan.Site) block {
	at := block{site.Row / int32(x.Reach.Y), site.Col / int32(x.Reach.X)}
	if x.around > 0 {
		at.col = min(at.col, x.around-1)
	}
	return at
}

// near returns the numbers of the sites that may clash with a site.
func (x spatialIndex) near(site *scan.Site) []int32 { return x.blocks[x.blockOf(site)] }

func (x spatialIndex) add(site *scan.Site, number int32) {
	x.change(site, func(numbers []int32) []int32 { return append(numbers, number) })
}

func (x spatialIndex) remove(site *scan.Site, number int32) {
	x.change(site, func(numbers []int32) []int32 {
		return slices.DeleteFunc(numbers, func(n int32) bool { return n == number })
	})
}

func (x spatialIndex) change(site *scan.Site, edit func([]int32) []int32) {
	centre, across := x.blockOf(site), int32(3)
	if x.around > 0 {
		across = min(across, x.around)
	}
	for i := range 3 * across {
		at := block{centre.row + i%3 - 1, centre.col + i/3 - 1}
		if x.around > 0 {
			at.col = (at.col + x.around) % x.around
		}
		x.blocks[at] = edit(x.blocks[at])
	}
}

// A span is a range of columns, or of indexes into a pool.
type span = clash.Span

// appendSpan adds a span that starts no earlier than any in the list, and joins those that touch.
func appendSpan(spans []span, next span) []span {
	if n := len(spans); n > 0 && next.From <= spans[n-1].To {
		spans[n-1].To = max(spans[n-1].To, next.To)
	} else if next.From < next.To {
		spans = append(spans, next)
	}
	return spans
}

// A point is a clique: the sites whose bodies of one family cover a cell, on the grid or off it.
type point struct{ family, row, col int32 }

type geometry struct {
	*clash.Table
	reach image.Rectangle
}

func newGeometry(t *clash.Table) *geometry {
	return &geometry{t, image.Rectangle{Max: t.Reach}}
}

func (g *geometry) box(site scan.Site) image.Rectangle {
	return g.reach.Add(image.Pt(int(site.Col), int(site.Row)))
}

func (g *geometry) clash(a, b scan.Site) bool { return g.Clash(&a, &b) }

func (g *geometry) meet(a, b scan.Site, shift uint32) (point, bool) {
	for k := range g.Families {
		family := (k + int(shift>>8)) % len(g.Families)
		p, q := g.Families[family][a.Shape], g.Families[family][b.Shape]
		both := p.Box.Add(image.Pt(int(a.Col), int(a.Row))).Intersect(q.Box.Add(image.Pt(int(b.Col), int(b.Row))))
		for i := range both.Dy() {
			row := int32(both.Min.Y + (both.Dy()/2+int(shift>>16)+i)%both.Dy())
			as, bs := p.Row(row-a.Row), q.Row(row-b.Row)
			for len(as) > 0 && len(bs) > 0 {
				from, to := max(as[0].From+a.Col, bs[0].From+b.Col), min(as[0].To+a.Col, bs[0].To+b.Col)
				if from < to {
					return point{int32(family), row, from + ((to-from)/2+int32(shift&0xffff))%(to-from)}, true
				}
				if to == as[0].To+a.Col {
					as = as[1:]
				} else {
					bs = bs[1:]
				}
			}
		}
	}
	return point{}, false
}
