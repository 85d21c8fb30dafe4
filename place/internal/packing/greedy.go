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
