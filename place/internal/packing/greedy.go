package packing

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A selection is a set of sites that keep apart.
type selection struct {
	spatialIndex
	sites []scan.Site
}

// obstacles counts the selected sites that clash with a site, up to two, and returns one of them.
func (s *selection) obstacles(site scan.Site) (count int, which int32) {
	for _, number := range s.near(&site) {
		if s.Clash(&site, &s.sites[number]) {
			count, which = count+1, number
			if count == 2 {
				break
			}
		}
	}
	return count, which
}

// greedy takes each site that fits, until it has count.
func greedy(ctx context.Context, g *geometry, sites []scan.Site, count int) *selection {
	s := &selection{spatialIndex: newSpatialIndex(g.Table)}
	s.extend(ctx, sites, count)
	return s
}

// extend adds each site that fits, up to a count.
func (s *selection) extend(ctx context.Context, sites []scan.Site, count int) {
	last := -1 // the latest obstacle, which is likely to be in the way of the next site too
	for i, site := range sites {
		if len(s.sites) == count || i%1024 == 0 && ctx.Err() != nil {
			return
		}
		if last >= 0 && s.Clash(&site, &s.sites[last]) {
			continue
		}
		near := s.near(&site)
		if at := slices.IndexFunc(near, func(number int32) bool { return s.Clash(&site, &s.sites[number]) }); at >= 0 {
			last = int(near[at])
			continue
		}
		last = len(s.sites)
		s.add(&site, int32(last))
		s.sites = append(s.sites, site)
	}
}

// polish swaps single sites for cheaper ones, as long as that is possible.
func (s *selection) polish(ctx context.Context, sites []scan.Site) {
	for changed := true; changed; {
		changed = false
		worst := slices.MaxFunc(s.sites, scan.Site.Compare)
		for _, site := range sites {
			if ctx.Err() != nil {
				return
			}
			if site.Cost.Compare(worst.Cost) >= 0 {
				continue
			}
			obstacles, which := s.obstacles(site)
			if obstacles == 0 {
				which = int32(slices.Index(s.sites, worst))
			}
			if old := s.sites[which]; obstacles < 2 && site.Cost.Compare(old.Cost) < 0 {
				s.remove(&old, which)
				s.add(&site, which)
				s.sites[which], changed = site, true
				if old == worst {
					worst = slices.MaxFunc(s.sites, scan.Site.Compare)
				}
			}
		}
	}
}
