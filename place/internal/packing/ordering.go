package packing

import (
	"cmp"
	"image"
	"slices"
)

// A stage is one decision of a sweep: whether to take a site, or, once all the sites
// that pay a multiplier are decided, the loss of that multiplier if none of them was taken.
type stage struct {
	site   int32 // in the pool, or -1 for a multiplier
	excess int64 // of the site, or the amount of the multiplier
	// blocks has a bit for each later stage that taking the site decides: a site that clashes
	// with it or a multiplier that it pays. Its first word is the one that holds this stage.
	blocks []uint64
}

// ordering lists the stages of a patch along its longer side, so that those which affect each other are close.
// Each multiplier comes after the last of its sites. It is nil if it needs more than memory.
func (w *patchwork) ordering(number int32, memory int64) (ordering []stage) {
	sites, multipliers := w.patches[number].sites, w.patches[number].multipliers
	w.sortAlong(sites)
	members := func(t *multiplier, visit func(site int32)) {
		for _, s := range t.members {
			for site := s.From; site < s.To; site++ {
				if w.patchOf[site] == number {
					visit(site)
				}
			}
		}
	}
	for i, site := range sites {
		w.stageOf[site] = int32(i)
	}
	after := make([][]*multiplier, len(sites))
	for _, t := range multipliers {
		last := int32(0)
		members(t, func(site int32) { last = max(last, w.stageOf[site]) })
		after[last] = append(after[last], t)
	}
	block := func(from, to int32) {
		blocks, word := &ordering[from].blocks, int(to/64-from/64)
		if more := word + 1 - len(*blocks); more > 0 {
			*blocks, memory = append(*blocks, make([]uint64, more)...), memory-16*int64(more)
		}
		(*blocks)[word] |= 1 << (to % 64)
	}
	for i, site := range sites {
		w.stageOf[site] = int32(len(ordering))
		ordering = append(ordering, stage{site: site, excess: w.excess[site]})
		for _, t := range after[i] {
			members(t, func(member int32) { block(w.stageOf[member], int32(len(ordering))) })
			ordering = append(ordering, stage{site: -1, excess: t.amount})
		}
	}
	for _, site := range sites {
		for _, other := range slices.Backward(w.neighbours(site)) {
			if w.patchOf[other] == number && w.stageOf[other] > w.stageOf[site] {
				block(w.stageOf[site], w.stageOf[other])
			}
		}
		if memory < 0 {
			return nil
		}
	}
	return ordering
}

func (w *patchwork) sortAlong(sites []int32) {
	var box image.Rectangle
	for _, site := range sites {
		at := corner(w.Table, w.sites[site])
		box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	}
	slices.SortFunc(sites, func(i, j int32) int {
		a, b := corner(w.Table, w.sites[i]), corner(w.Table, w.sites[j])
		if box.Dx() > box.Dy() {
			a.X, a.Y, b.X, b.Y = a.Y, a.X, b.Y, b.X
		}
		return cmp.Or(a.Y-b.Y, a.X-b.X, int(i-j))
	})
}
