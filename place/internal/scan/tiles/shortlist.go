package tiles

import (
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// A Shortlist keeps those of the collectors' sites that a Quota asks for. It is safe for concurrent use.
type Shortlist struct {
	quota    Quota
	mu       sync.Mutex
	best     rank.TopK[Site]
	cramped  bool // best has room for fewer sites than are wanted
	hurried  bool
	setAside []Site // the best sites from before the hurry

	blockBests  map[image.Point]Site // the best site of each block
	blockCutoff Site                 // the last of the blocks' best sites that is wanted
	changes     int                  // to blockBests since blockCutoff was set
	onLattices  []Site
}

// NewShortlist returns an empty Shortlist.
func NewShortlist(quota Quota) *Shortlist {
	s := &Shortlist{quota: quota, blockCutoff: NoCutoff, blockBests: map[image.Point]Site{}}
	s.best = rank.TopK[Site]{Keep: quota.Sites, Compare: Site.Compare, Cutoff: NoCutoff}
	if 0 < quota.Room && quota.Room < quota.Sites {
		s.best.Keep, s.cramped = quota.Room, true
	}
	return s
}

// offer takes some sites, and returns two cutoffs. Only sites before the first are still of use.
// Past the second, which is no later, a site must also be the best of its block or lie on a lattice.
func (s *Shortlist) offer(sites []Site) (cutoff, roomCutoff Site) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.best.Offer(sites...)
	for _, site := range sites {
		if s.cramped && s.quota.OnLattice(site) && site.Before(s.blockCutoff) {
			s.onLattices = append(s.onLattices, site)
		}
	}
	switch {
	case s.blockCutoff.Before(s.best.Cutoff):
		return s.blockCutoff, s.blockCutoff
	case s.cramped:
		return s.blockCutoff, s.best.Cutoff
	}
	return s.best.Cutoff, s.best.Cutoff
}

// Hurry sets aside the sites so far, and gives the rest of the grid a small room. The workers then score few sites
// but the best of each block and those on lattices. Only the first call counts.
func (s *Shortlist) Hurry() {
	const share = 16
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.quota.Blocks > 0 && s.best.Keep > share && !s.hurried {
		s.best.Trim()
		s.setAside, s.best.Items = s.best.Items, nil
		s.best.Keep, s.cramped, s.hurried = s.best.Keep/share, true, true
	}
}

// Cutoff returns the site that another must come before to be of use.
func (s *Shortlist) Cutoff() Site {
	cutoff, _ := s.offer(nil)
	return cutoff
}

// offerBlockBests takes the best site that a tile has in each block, or NoCutoff where it has none.
func (s *Shortlist) offerBlockBests(sites []Site) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, site := range sites {
		if !site.Before(s.blockCutoff) {
			continue
		}
		block := s.quota.blockOf(site.Row, site.Col)
		if best, known := s.blockBests[block]; !known || site.Before(best) {
			s.blockBests[block] = site
			s.changes++
		}
	}
	if s.changes > s.quota.Blocks/4 {
		s.trimBlockBests()
	}
}

func (s *Shortlist) trimBlockBests() {
	s.changes = 0
	if s.quota.Blocks == 0 || len(s.blockBests) < s.quota.Blocks {
		return
	}
	bests := slices.Collect(maps.Values(s.blockBests))
	rank.Select(bests, s.quota.Blocks-1, Site.Compare)
	s.blockCutoff = bests[s.quota.Blocks-1]
	maps.DeleteFunc(s.blockBests, func(_ image.Point, site Site) bool { return s.blockCutoff.Before(site) })
	s.onLattices = slices.DeleteFunc(s.onLattices, s.blockCutoff.Before)
}

// IsEmpty reports whether no site has been kept.
func (s *Shortlist) IsEmpty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.best.Items)+len(s.setAside) == 0
}

// Sites returns the sites in order, once the workers have ended, and whether some wanted sites found no room.
// Then none of those costs less than unseen.
func (s *Shortlist) Sites(whole bool) (sites []Site, thinned bool, unseen exact.Sum) {
	s.best.Trim()
	s.trimBlockBests()
	sites = s.best.Items
	if s.hurried {
		sites = append(s.setAside, sites...)
	}
	sites = slices.DeleteFunc(sites, s.blockCutoff.Before)
	thinned = s.cramped && s.best.Cutoff.Before(s.blockCutoff)
	if thinned {
		unseen = s.best.Cutoff.Cost
		others := slices.AppendSeq(s.onLattices, maps.Values(s.blockBests))
		isAmongBest := func(site Site) bool { return !s.best.Cutoff.Before(site) }
		sites = append(sites, slices.DeleteFunc(others, isAmongBest)...)
	}
	if !whole { // the first bands may have held whole numbers
		for i := range sites {
			sites[i].Cost.Rest = 0
		}
		unseen.Rest = 0
	}
	slices.SortFunc(sites, Site.Compare)
	return slices.Compact(sites), thinned, unseen
}
