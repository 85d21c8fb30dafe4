package packing

import (
	"cmp"
	"context"
	"image"
	"slices"
)

// A stage is one decision of a sweep: whether to take a site, or, once all the sites
// that pay a multiplier are decided, the loss of that multiplier if none of them was taken.
type stage struct {
	site        int32 // in the pool, or -1 for a multiplier
	reducedCost int64 // of the site, or the amount of the multiplier
	// blocks has a bit for each later stage that taking the site decides: a site that clashes
	// with it or a multiplier that it pays. Its first word is the one that holds this stage.
	blocks []uint64
}

// newOrdering lists the stages of a relaxation so that those which affect each other are close.
// It reports false if they need more than memory, or the context ends.
func newOrdering(ctx context.Context, m *relaxation, memory int64) ([]stage, bool) {
	nearby := newSpatialIndex(m.Table)
	for i, site := range m.sites {
		nearby.add(&site, int32(i))
	}
	ordering, place, multiplierPlace := placeStages(m, sweepOrder(ctx, &m.pool, nearby))
	block := func(from, to int) {
		blocks, word := &ordering[from].blocks, to/64-from/64
		if more := word + 1 - len(*blocks); more > 0 {
			*blocks, memory = append(*blocks, make([]uint64, more)...), memory-16*int64(more)
		}
		(*blocks)[word] |= 1 << (to % 64)
	}
	for i, site := range m.sites {
		for _, j := range nearby.near(&site) {
			if place[j] > place[i] && m.clash(site, m.sites[j]) {
				block(place[i], place[j])
			}
		}
		if memory < 0 || ctx.Err() != nil {
			return nil, false
		}
	}
	for i, t := range m.multipliers {
		for _, s := range t.members {
			for _, from := range place[s.From:s.To] {
				block(from, multiplierPlace[i])
			}
		}
	}
	return ordering, true
}

// placeStages puts each multiplier after the last of its sites, and returns where each site and multiplier stands.
func placeStages(m *relaxation, order []int32) (ordering []stage, place, multiplierPlace []int) {
	place, multiplierPlace = make([]int, len(order)), make([]int, len(m.multipliers))
	for i, site := range order {
		place[site] = i
	}
	after := make([][]int, len(order))
	for i, t := range m.multipliers {
		last := 0
		for _, s := range t.members {
			last = max(last, slices.Max(place[s.From:s.To]))
		}
		after[last] = append(after[last], i)
	}
	for i, site := range order {
		place[site] = len(ordering)
		ordering = append(ordering, stage{site: site, reducedCost: m.reducedCosts[site]})
		for _, t := range after[i] {
			multiplierPlace[t] = len(ordering)
			ordering = append(ordering, stage{site: -1, reducedCost: m.multipliers[t].amount})
		}
	}
	return ordering, place, multiplierPlace
}

// sweepOrder takes the clusters of clashing sites one by one, each along its longer side.
// The largest come last, when the most is known about the rest of the set.
func sweepOrder(ctx context.Context, p *pool, nearby spatialIndex) []int32 {
	var clusters [][]int32
	seen := make([]bool, len(p.sites))
	for first := range p.sites {
		if seen[first] {
			continue
		}
		cluster := []int32{int32(first)}
		seen[first] = true
		var box image.Rectangle
		for i := 0; i < len(cluster) && ctx.Err() == nil; i++ {
			site := p.sites[cluster[i]]
			box = box.Union(p.box(site))
			for _, j := range nearby.near(&site) {
				if !seen[j] && p.clash(site, p.sites[j]) {
					cluster, seen[j] = append(cluster, j), true
				}
			}
		}
		slices.SortFunc(cluster, func(i, j int32) int {
			a, b := p.box(p.sites[i]).Min, p.box(p.sites[j]).Min
			if box.Dx() > box.Dy() {
				a.X, a.Y, b.X, b.Y = a.Y, a.X, b.Y, b.X
			}
			return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X), cmp.Compare(i, j))
		})
		clusters = append(clusters, cluster)
	}
	slices.SortStableFunc(clusters, func(a, b []int32) int { return cmp.Compare(len(a), len(b)) })
	return slices.Concat(clusters...)
}
