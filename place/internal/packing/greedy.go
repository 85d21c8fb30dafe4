package packing

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A selection is a set of sites that keep apart.
type selection struct {
	spatialIndex
	sites []scan.Site
}

// greedy takes each site that fits, until it has count.
func greedy(ctx context.Context, t *clash.Table, sites []scan.Site, count int) *selection {
	s := &selection{spatialIndex: newSpatialIndex(t)}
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

// withEarlyTies swaps sites of a set for earlier ones of the same cost, where that takes no other change.
// So of equally good sets, the one that is printed seldom depends on how it was found. Both lists are in order.
func withEarlyTies(t *clash.Table, set, sites []scan.Site) []scan.Site {
	s := greedy(context.Background(), t, set, len(set))
	byCost := func(a, b scan.Site) int { return a.Cost.Compare(b.Cost) }
	for first, last := 0, 0; first < len(set); first = last + 1 {
		for last = first; last+1 < len(set) && set[last+1].Cost == set[first].Cost; {
			last++
		}
		from, _ := slices.BinarySearchFunc(sites, set[first], byCost)
		end, _ := slices.BinarySearchFunc(sites, set[last], scan.Site.Compare)
		for _, site := range sites[from:end] {
			if number, isOnly := s.onlyObstacle(&site, int32(last)); isOnly &&
				site.Cost == s.sites[number].Cost && site.Compare(s.sites[number]) < 0 {
				s.sites[number] = site
				s.add(&site, number)
			}
		}
	}
	slices.SortFunc(s.sites, scan.Site.Compare)
	return s.sites
}

// onlyObstacle returns the one selected site that clashes with a site, or a spare if none does.
func (s *selection) onlyObstacle(site *scan.Site, spare int32) (number int32, isOnly bool) {
	number = -1
	for _, other := range s.near(site) {
		if other != number && s.Clash(site, &s.sites[other]) {
			if number >= 0 {
				return 0, false
			}
			number = other
		}
	}
	if number < 0 {
		return spare, true
	}
	return number, true
}
