package scan

import (
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A layout cuts a grid into bands of rows, and each band into tiles.
type layout struct {
	*Job
	cols     int
	reach    image.Rectangle // around every shape and the anchor
	area     int             // of a tile, in cells, unless the shapes are large
	down     int             // rows from one band to the next
	from, to int             // the rows of the anchors

	zoneRows []ZoneRow // that bands still to come may need
}

const (
	// tileCells is the size of a tile for small shapes, which then stays in the L2 cache.
	tileCells = 1 << 15
	// vectorSites is how many sites side by side the kernels of the sums take at once.
	vectorSites = 64
)

// setCols sets the height of the bands. A step of several overlaps wastes little time,
// but very large shapes must save memory instead.
func (l *layout) setCols(cols int) {
	overlap := l.reach.Dy() - 1
	l.cols = cols
	l.down = max(1, overlap, min(3*overlap, 192), min(16, 32*l.area/cols), l.area/max(cols, vectorSites))
	if l.MostRows > 0 {
		l.down = min(l.down, max(1, l.MostRows-overlap))
	}
}

func (l *layout) bandRows() int { return l.down + l.reach.Dy() - 1 }

// columns returns those that the tiles cover between them, for shapes within a reach.
func (l *layout) columns(reach image.Rectangle) (left, right int) {
	if l.Period > 0 {
		return reach.Min.X, l.Period + reach.Max.X - 1
	}
	return l.Origin.X, l.Origin.X + l.cols
}

// tileSize returns the size of the tiles, in cells, for shapes within a reach.
func (l *layout) tileSize(reach image.Rectangle) image.Point {
	left, right := l.columns(reach)
	overlap := reach.Dx() - 1
	anchors := right - left - overlap
	across := max(1, overlap, min(32*overlap, 640), l.area/l.down)
	count := max(1, (anchors+across-1)/across)
	across = max(1, (anchors+count-1)/count)
	if count > 1 && across > vectorSites {
		across = (across + vectorSites - 1) / vectorSites * vectorSites
	}
	return image.Pt(overlap+across, l.bandRows())
}

// anchorRows returns the rows of the anchors that a band owns. The outer bands also own those beyond the grid.
func (l *layout) anchorRows(b *tiles.Band, isFirst, isLast bool) (from, to int) {
	from, to = b.Top-l.reach.Min.Y, b.Bottom()-l.reach.Max.Y+1
	if isFirst {
		from -= l.reach.Dy() - 1
	}
	if isLast {
		to += l.reach.Dy() - 1
	}
	return max(from, l.from), min(to, l.to)
}

// cut returns the tiles of a stack, which owns the anchors in some rows.
func (l *layout) cut(s *stack, from, to int) (all []*tiles.Tile) {
	zones, reach := l.zonesIn(from, to)
	size := l.tileSize(reach)
	first, end := l.columns(reach)
	for left := first; ; left += size.X - reach.Dx() + 1 {
		t := &tiles.Tile{Band: &s.Band, Layers: s.layers, Size: size, Zones: zones, Surface: s.surface}
		t.Cells = image.Rect(left, s.Top, min(left+size.X, end), s.Bottom())
		t.Anchors = tiles.AnchorsInside(t.Cells, reach)
		t.Anchors.Min.Y, t.Anchors.Max.Y = from, to
		if l.Period == 0 && left == first {
			t.Anchors.Min.X -= reach.Dx() - 1
		}
		if l.Period == 0 && t.Cells.Max.X == end {
			t.Anchors.Max.X += reach.Dx() - 1
		}
		all = append(all, t)
		if t.Cells.Max.X == end {
			return all
		}
	}
}

// zonesIn returns the zones of the anchors in some rows, and a box around their shapes and the anchor.
func (l *layout) zonesIn(from, to int) (zones []tiles.Zone, reach image.Rectangle) {
	if l.Zones == nil {
		everywhere := image.Rect(-beyond, -beyond, beyond, beyond)
		shapes := func() ([]*Shape, error) { return l.Shapes, nil }
		return []tiles.Zone{{Anchors: everywhere, Shapes: shapes}}, l.reach
	}
	l.zoneRows = slices.DeleteFunc(l.zoneRows, func(row ZoneRow) bool { return row.End <= from })
	reach = tiles.Reach(nil)
	for i := 0; from < to; i++ {
		if i == len(l.zoneRows) {
			l.zoneRows = append(l.zoneRows, l.Zones.At(from))
		}
		row := l.zoneRows[i]
		zones, reach, from = append(zones, row.Zones...), reach.Union(row.Reach), row.End
	}
	return zones, reach
}
