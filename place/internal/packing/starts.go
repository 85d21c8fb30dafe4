package packing

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// regularSets packs as many sites as it can by rule, whatever they cost. Where room is short, choosing the
// cheapest first wastes too much of it. The rules are each picture's lattices, and fills that take the first
// site that fits: row by row for each picture, and by rows and by columns for all pictures together.
func (c *candidates) regularSets(ctx context.Context) [][]scan.Site {
	const mostMixed = 1 << 18 // sites that are sorted anew
	quota := scan.Quota{Lattices: c.lattices()}
	lattices := make([][]scan.Site, len(c.Shapes))
	for _, site := range c.scanned.Best {
		if own := c.Restored(site); quota.OnLattice(own) {
			lattices[own.Shape] = append(lattices[own.Shape], site)
		}
	}
	lattice := greedy(context.WithoutCancel(ctx), c.Table, slices.MaxFunc(lattices, bySize), math.MaxInt).sites
	if ctx.Err() != nil {
		return [][]scan.Site{lattice}
	}
	inPlace := sortedByPlace(c.scanned.Best)
	orders := []func() []scan.Site{func() []scan.Site { return lattice }}
	for sites := inPlace; len(sites) > 0; {
		end, _ := slices.BinarySearchFunc(sites, sites[0].Shape+1, func(s scan.Site, shape int32) int {
			return int(s.Shape - shape)
		})
		own := sites[:end]
		orders = append(orders, func() []scan.Site { return own }, func() []scan.Site { return c.densestLattice(own) })
		sites = sites[end:]
	}
	if len(c.scanned.Best) <= mostMixed {
		orders = append(orders, func() []scan.Site {
			return c.byCorner(inPlace, false)
		}, func() []scan.Site { return c.byCorner(inPlace, true) })
	}
	fills := make([]*selection, len(orders))
	parallel.Each(c.Threads, len(orders), func(_, i int) bool {
		fills[i] = greedy(ctx, c.Table, orders[i](), math.MaxInt)
		return true
	})
	// The other shapes may fit what the fullest few leave.
	const completed = 3
	smallsort.Stable(fills, func(a, b *selection) int { return bySize(b.sites, a.sites) })
	sets := make([][]scan.Site, min(completed, len(fills)))
	parallel.Each(c.Threads, len(sets), func(_, i int) bool {
		fills[i].extend(ctx, inPlace, math.MaxInt)
		sets[i] = fills[i].sites
		return true
	})
	return append(sets, lattice)
}

// A skewLattice has the anchors i × (0, across) + j × (down, shift), as rows and columns.
type skewLattice struct{ across, down, shift int32 }

// densestLattice returns those of a picture's sites that lie on its densest lattice, laid where it holds the most.
func (c *candidates) densestLattice(sites []scan.Site) []scan.Site {
	const mostReach, fewestSites = 128, 16 // on a lattice
	if max(c.Reach.X, c.Reach.Y) > mostReach || len(sites) < fewestSites*c.Reach.X*c.Reach.Y/4 {
		return nil
	}
	best, origin := skewLattice{int32(c.Reach.X), int32(c.Reach.Y), 0}, sites[len(sites)/2]
	for across := int32(1); across < int32(2*c.Reach.X); across++ {
		for down := int32(1); down*across < best.down*best.across; down++ {
			for l := (skewLattice{across, down, 0}); l.shift < across; l.shift++ {
				if c.keepsApart(l, origin) {
					best = l
					break
				}
			}
		}
	}
	phase := func(site scan.Site) int32 {
		row, col := int(site.Row-sites[0].Row), int(site.Col)+int(best.across)<<30
		return int32(row)%best.down*best.across + int32((col-row/int(best.down)*int(best.shift))%int(best.across))
	}
	counts := make([]int, best.down*best.across)
	for _, site := range sites {
		counts[phase(site)]++
	}
	fullest := int32(slices.Index(counts, slices.Max(counts)))
	var chosen []scan.Site
	for _, site := range sites {
		if phase(site) == fullest {
			chosen = append(chosen, site)
		}
	}
	return chosen
}

// keepsApart reports whether a site clashes with none of its copies on a lattice.
func (c *candidates) keepsApart(l skewLattice, origin scan.Site) bool {
	for j := int32(0); j*l.down < int32(c.Reach.Y); j++ {
		first := j * l.shift % l.across
		for away := int32(0); away < int32(c.Reach.X); away += l.across { // the nearest first
			for _, col := range [2]int32{first + away, first - l.across - away} {
				other := scan.Site{Row: origin.Row + j*l.down, Col: origin.Col + col, Shape: origin.Shape}
				if (j > 0 || col != 0) && c.Clash(&origin, &other) {
					return false
				}
			}
		}
	}
	return true
}

func bySize(a, b []scan.Site) int { return len(a) - len(b) }

// byCorner orders the sites by the first point of their footprints, along the rows or down the columns.
func (c *candidates) byCorner(inPlace []scan.Site, down bool) []scan.Site {
	return slices.SortedStableFunc(slices.Values(inPlace), func(a, b scan.Site) int {
		p, q := corner(c.Table, a), corner(c.Table, b)
		if down {
			return cmp.Or(p.X-q.X, p.Y-q.Y)
		}
		return cmp.Or(p.Y-q.Y, p.X-q.X)
	})
}

// corner returns the top left corner of the box round a site's cells.
func corner(t *clash.Table, site scan.Site) image.Point {
	return t.Families[0][site.Shape].Box.Min.Add(image.Pt(int(site.Col), int(site.Row)))
}
