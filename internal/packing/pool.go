package packing

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/internal/scan"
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

// filtered returns the pool of the sites that keep accepts.
func (p *pool) filtered(keep func(i int) bool) *pool {
	kept := &pool{geometry: p.geometry}
	for i, site := range p.sites {
		if keep(i) {
			kept.sites, kept.costs = append(kept.sites, site), append(kept.costs, p.costs[i])
		}
	}
	return kept
}

// seek returns the index of the first site at or after a place.
func (p *pool) seek(shape int, row, col int32) int32 {
	i, _ := slices.BinarySearchFunc(p.sites, scan.Site{Shape: int32(shape), Row: row, Col: col}, byPlace)
	return int32(i)
}

// covering returns the indexes of the sites whose footprints cover a point.
func (p *pool) covering(at point) []span {
	var members []span
	for shape := range p.footprints {
		f := &p.footprints[shape]
		last := at.row - int32(f.box.Min.Y)
		for row := last - int32(f.box.Dy()) + 1; row <= last; row++ {
			next := int(p.seek(shape, row, at.col-int32(f.box.Max.X)))
			if next == len(p.sites) || int(p.sites[next].Shape) != shape || p.sites[next].Row > last {
				break
			}
			row = p.sites[next].Row
			for _, s := range slices.Backward(f.row(at.row - row)) {
				from, to := p.seek(shape, row, at.col-s.to+1), p.seek(shape, row, at.col-s.from+1)
				if n := len(members); n > 0 && members[n-1].to == from {
					members[n-1].to = to
				} else if from < to {
					members = append(members, span{from, to})
				}
			}
		}
	}
	return members
}
