package packing

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A pool is the sites that may yet be chosen. They are in order of shape, row and column,
// so those that cover a point are a few spans of the list, however large the footprints.
type pool struct {
	*geometry
	sites []scan.Site
	costs []int64 // in the units of a scale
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

// seek returns the index of the first site at or after a place, which is no less than from.
// It gallops, since the place is seldom far.
func (p *pool) seek(from int32, shape int, row, col int32) int32 {
	place, sites := scan.Site{Shape: int32(shape), Row: row, Col: col}, p.sites[from:]
	end := 1
	for end < len(sites) && byPlace(sites[end-1], place) < 0 {
		end *= 2
	}
	i, _ := slices.BinarySearchFunc(sites[end/2:min(end, len(sites))], place, byPlace)
	return from + int32(end/2+i)
}

// covering returns the indexes of the sites whose bodies cover a point.
func (p *pool) covering(at point) (members []span) {
	var next int32
	for shape, body := range p.Families[at.family] {
		last := at.row - int32(body.Box.Min.Y)
		for row := last - int32(body.Box.Dy()) + 1; row <= last; row++ {
			next = p.seek(next, shape, row, at.col-int32(body.Box.Max.X))
			if int(next) == len(p.sites) || int(p.sites[next].Shape) != shape || p.sites[next].Row > last {
				break
			}
			row = p.sites[next].Row
			for _, s := range slices.Backward(body.Row(at.row - row)) {
				from := p.seek(next, shape, row, at.col-s.To+1)
				next = p.seek(from, shape, row, at.col-s.From+1)
				members = appendSpan(members, span{From: from, To: next})
			}
		}
	}
	return members
}
