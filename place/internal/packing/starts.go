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
	quota := scan.Quota{Lattices: c.scanned.Lattices}
	lattices := make([][]scan.Site, len(quota.Lattices))
	for _, site := range c.scanned.Best {
		own := c.Restored(site)
		own.Shape %= int32(len(lattices)) // where the shapes vary, those of all zones follow each other
		if quota.OnLattice(own) {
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

// These limit the search for the densest lattice.
const mostLatticeReach, latticeTries = 1024, 1 << 22

// densest returns the densest lattice that it finds for the copies of a site, from one that keeps them apart.
// Where there are too many lattices to try, it shifts the rows only by half a step, as suits a disc.
func densest(t *clash.Table, best scan.Lattice, site scan.Site, tries int) scan.Lattice {
	widest, area := 2*best.Step.X, best.Step.X*best.Step.Y
	for across := 1; across < widest && area <= tries; across++ {
		stride := 1
		if widest*area > tries {
			stride = (across + 1) / 2
		}
		for down := 1; down*across < best.Step.X*best.Step.Y; down++ {
			l := scan.Lattice{Origin: best.Origin, Step: image.Pt(across, down)}
			for ; l.Shift < across; l.Shift += stride {
				if keepsApart(t, l, site) {
					best = l
					break
				}
			}
		}
	}
	return best
}

// densestLattice returns those of a picture's sites that lie on its densest lattice, laid where it holds the most.
func (c *candidates) densestLattice(sites []scan.Site) (chosen []scan.Site) {
	const fewestSites = 16 // on a lattice
	if max(c.Reach.X, c.Reach.Y) > mostLatticeReach || len(sites) < fewestSites*c.Reach.X*c.Reach.Y/4 {
		return nil
	}
	best := densest(c.Table, scan.Lattice{Step: c.Reach}, sites[len(sites)/2], latticeTries)
	best.Origin.Y = int(sites[0].Row)
	phaseOf := func(site scan.Site) int {
		phase := best.Phase(int(site.Row), int(site.Col))
		return phase.Y*best.Step.X + phase.X
	}
	counts := make([]int, best.Step.X*best.Step.Y)
	for _, site := range sites {
		counts[phaseOf(site)]++
	}
	fullest := slices.Index(counts, slices.Max(counts))
	for _, site := range sites {
		if phaseOf(site) == fullest {
			chosen = append(chosen, site)
		}
	}
	return chosen
}

// keepsApart reports whether a site clashes with none of its copies on a lattice.
func keepsApart(t *clash.Table, l scan.Lattice, site scan.Site) bool {
	for j := 0; j*l.Step.Y < t.Reach.Y; j++ {
		first := j * l.Shift % l.Step.X
		for away := 0; away < t.Reach.X; away += l.Step.X { // the nearest first
			for _, col := range [2]int{first + away, first - l.Step.X - away} {
				other := scan.Site{Row: site.Row + int32(j*l.Step.Y), Col: site.Col + int32(col), Shape: site.Shape}
				if (j > 0 || col != 0) && t.Clash(&site, &other) {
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
