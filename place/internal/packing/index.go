package packing

import (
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
	centre, across := x.blockOf(site), int32(3)
	if x.around > 0 {
		across = min(across, x.around)
	}
	for i := range 3 * across {
		at := block{centre.row + i%3 - 1, centre.col + i/3 - 1}
		if x.around > 0 {
			at.col = (at.col + x.around) % x.around
		}
		x.blocks[at] = append(x.blocks[at], number)
	}
}
