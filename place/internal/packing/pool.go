package packing

import (
	"cmp"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A span is a range of columns, or of indexes into a list.
type span = clash.Span

// appendSpan adds a span that starts no earlier than any in the list, and joins those that touch.
func appendSpan(spans []span, from, to int32) []span {
	if n := len(spans); n > 0 && from <= spans[n-1].To {
		spans[n-1].To = max(spans[n-1].To, to)
	} else if from < to {
		spans = append(spans, span{From: from, To: to})
	}
	return spans
}

// A point is a clique: the sites whose bodies of one family cover a cell, on the grid or off it.
type point struct{ family, row, col int32 }

// A pool is the sites that may yet be chosen. They are in order of picture, row and column,
// so those that cover a point are a few spans of the list, however large the bodies.
type pool struct {
	*clash.Table
	sites []scan.Site
	costs []int64 // in the units of a scale

	// These index the sites, and are made for the first call of covering.
	cols   []int32
	sheets []sheet
}

// A sheet is the sites of one picture.
type sheet struct {
	picture int32
	anchors image.Rectangle // around them
	rows    []int32         // those that have sites
	starts  []int32         // the index of the first site of each, and that after the last
}

func byPlace(a, b scan.Site) int {
	switch {
	case a.Shape != b.Shape:
		return cmp.Compare(a.Shape, b.Shape)
	case a.Row != b.Row:
		return cmp.Compare(a.Row, b.Row)
	}
	return cmp.Compare(a.Col, b.Col)
}

// sortedByPlace sorts by a radix, since a million sites would take much of a short time limit.
func sortedByPlace(sites []scan.Site) []scan.Site {
	const digitBits = 11
	sorted, spare := slices.Clone(sites), make([]scan.Site, len(sites))
	if len(sites) < 1<<digitBits {
		slices.SortFunc(sorted, byPlace)
		return sorted
	}
	for _, key := range []func(*scan.Site) int32{
		func(s *scan.Site) int32 { return s.Col }, func(s *scan.Site) int32 { return s.Row },
		func(s *scan.Site) int32 { return s.Shape },
	} {
		least, most := key(&sorted[0]), key(&sorted[0])
		for i := range sorted {
			least, most = min(least, key(&sorted[i])), max(most, key(&sorted[i]))
		}
		for shift := 0; uint32(most-least)>>shift > 0; shift += digitBits {
			digit := func(i int) uint32 { return uint32(key(&sorted[i])-least) >> shift % (1 << digitBits) }
			var starts [1<<digitBits + 1]int
			for i := range sorted {
				starts[digit(i)+1]++
			}
			for d := range 1 << digitBits {
				starts[d+1] += starts[d]
			}
			for i, site := range sorted {
				d := digit(i)
				spare[starts[d]] = site
				starts[d]++
			}
			sorted, spare = spare, sorted
		}
	}
	return sorted
}

// indexesOf returns where those of some sites stand that the pool has, in order.
func (p *pool) indexesOf(sites []scan.Site) (indexes []int32) {
	for _, site := range sites {
		if i, found := slices.BinarySearchFunc(p.sites, site, byPlace); found {
			indexes = append(indexes, int32(i))
		}
	}
	slices.Sort(indexes)
	return indexes
}

func (p *pool) makeSheets() {
	p.cols = make([]int32, len(p.sites))
	for first, end := 0, 0; first < len(p.sites); first = end {
		s := sheet{picture: p.sites[first].Shape}
		for ; end < len(p.sites) && p.sites[end].Shape == s.picture; end++ {
			if end == first || p.sites[end].Row != p.sites[end-1].Row {
				s.rows, s.starts = append(s.rows, p.sites[end].Row), append(s.starts, int32(end))
			}
			p.cols[end] = p.sites[end].Col
		}
		s.anchors, s.starts = clash.Extent(p.sites[first:end]), append(s.starts, int32(end))
		p.sheets = append(p.sheets, s)
	}
}

// seek returns the first index from from to end, within one row, of a site at or after a column.
func (p *pool) seek(from, end, col int32) int32 {
	if from == end {
		return from
	}
	// Columns rise by at least one, which on open ground leaves nothing to search.
	low, high := max(from, min(end-1-(p.cols[end-1]-col), end)), min(end, max(from+col-p.cols[from], from))
	for low < high {
		if middle := (low + high) >> 1; p.cols[middle] < col {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// covering returns the indexes of the sites whose bodies cover a point.
func (p *pool) covering(at point) []span {
	if p.cols == nil {
		p.makeSheets()
	}
	members := make([]span, 0, 512)
	for i := range p.sheets {
		s := &p.sheets[i]
		body, cell := p.Families[at.family][s.picture], image.Pt(int(at.col), int(at.row))
		if !body.Box.Overlaps(image.Rectangle{cell.Sub(s.anchors.Max), cell.Sub(s.anchors.Min).Add(image.Pt(1, 1))}) {
			continue
		}
		line, _ := slices.BinarySearch(s.rows, at.row-int32(body.Box.Max.Y)+1)
		for ; line < len(s.rows) && s.rows[line] <= at.row-int32(body.Box.Min.Y); line++ {
			next, end := s.starts[line], s.starts[line+1]
			for _, covered := range slices.Backward(body.Row(at.row - s.rows[line])) {
				from := p.seek(next, end, at.col-covered.To+1)
				next = p.seek(from, end, at.col-covered.From+1)
				members = appendSpan(members, from, next)
			}
		}
	}
	return slices.Clone(members)
}

// centre returns a point in the middle of a site's largest body.
func (p *pool) centre(site *scan.Site) point {
	family := 0
	for i, bodies := range p.Families {
		size, most := bodies[site.Shape].Box.Size(), p.Families[family][site.Shape].Box.Size()
		if size.X*size.Y > most.X*most.Y {
			family = i
		}
	}
	body := p.Families[family][site.Shape]
	row := len(body.Rows) / 2
	for len(body.Rows[row]) == 0 {
		row++
	}
	middle := body.Rows[row][len(body.Rows[row])/2]
	return point{int32(family), site.Row + int32(body.Box.Min.Y+row), site.Col + (middle.From+middle.To-1)>>1}
}

// A renumbering holds, for each site of a pool and for its end, how many sites before it are kept.
type renumbering []int32

// newRenumbering keeps the sites with some indexes, which are in order. It reuses the memory of another.
func newRenumbering(old renumbering, sites int, kept []int32) renumbering {
	before, next := slices.Grow(old[:0], sites+1)[:sites+1], int32(0)
	for i, site := range kept {
		for ; next <= site; next++ {
			before[next] = int32(i)
		}
	}
	for ; int(next) <= sites; next++ {
		before[next] = int32(len(kept))
	}
	return before
}

func pick[T any](values []T, indexes []int32) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = values[index]
	}
	return picked
}

// part returns the pool of the sites with some indexes, which are in order.
func (p *pool) part(kept []int32) *pool {
	return &pool{Table: p.Table, sites: pick(p.sites, kept), costs: pick(p.costs, kept)}
}
