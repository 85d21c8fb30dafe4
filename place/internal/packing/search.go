package packing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// candidates are the sites that a scan has found for a problem. All its searches share them.
type candidates struct {
	*Problem
	*geometry
	scanned *scan.Outcome
	// inPlace lists the sites in the order of a pool.
	inPlace func() []scan.Site
}

func newCandidates(p *Problem, scanned *scan.Outcome) *candidates {
	c := &candidates{Problem: p, scanned: scanned}
	c.geometry = newGeometry(p.Keeper.Table(p.Shapes, scanned.Best))
	c.inPlace = sync.OnceValue(func() []scan.Site { return sortedByPlace(scanned.Best) })
	return c
}

// A search holds the state between the rounds, for sets of one size.
type search struct {
	*candidates
	Answer
	ctx   context.Context
	count int
	// mostEffort, unless 0, ends the search after the round with that much. It then tries no windows.
	mostEffort int
	// anySet ends the search with its first set.
	anySet bool
	report func(Answer)

	scale      scale
	relaxation *relaxation
	limit      int64 // the most units that a better set can have
}

func (c *candidates) newSearch(ctx context.Context, count int) *search {
	s := &search{candidates: c, ctx: ctx, count: count, report: c.Progress}
	s.Bound = total(c.scanned.Best[:count], c.scanned.Whole)
	return s
}

func (s *search) done() bool { return s.Proved || s.anySet && s.Sites != nil || s.ctx.Err() != nil }

// Effort is the number of simple operations for each part of a round. The first
// round has about a millisecond's worth, or enough for a few steps of the ascent.
const (
	firstEffort           = 1 << 19
	firstSteps, mostSteps = 50, 3000
)

// start finds a first set, or that there is no room for one.
func (s *search) start() {
	// The first set is worth waiting for, even if time is up.
	s.offer(greedy(context.WithoutCancel(s.ctx), s.geometry, s.scanned.Best, s.count).sites)
	if s.Sites != nil {
		return
	}
	if s.capacity() < s.count {
		s.Proved = true
		return
	}
	for _, set := range s.regularSets(s.ctx) {
		if len(set) >= s.count {
			slices.SortFunc(set, scan.Site.Compare)
			s.offer(set[:s.count])
		}
	}
	if s.Sites != nil {
		chosen := greedy(context.WithoutCancel(s.ctx), s.geometry, s.Sites, s.count)
		chosen.polish(s.ctx, s.scanned.Best)
		s.offer(chosen.sites)
	}
}

// run reports whether more effort could get further.
func (s *search) run() (more bool) {
	if s.done() {
		return true
	}
	s.startRelaxation(s.inPlace())
	effort := cmp.Or(s.effort, max(firstEffort, firstSteps*s.relaxation.size()))
	for pass := 0; !s.done(); pass++ {
		improved := s.improveMeanwhile(pass, effort)
		more = s.round(effort)
		before := s.Cost
		s.offer(improved())
		if !more && s.Cost == before || s.mostEffort > 0 && effort >= s.mostEffort {
			return more
		}
		if more {
			effort = min(3*effort, math.MaxInt/4)
		}
	}
	return true
}

// round reports whether more effort could get further.
func (s *search) round(effort int) (more bool) {
	s.raiseMultipliers(effort)
	if !s.done() {
		s.chooseByReducedCost()
	}
	if !s.done() {
		s.shrinkPool()
	}
	if !s.done() {
		more = s.sweepCheapest(effort)
	}
	if !s.done() && s.Sites == nil {
		more = s.sweepTightest(effort) || more
	}
	return more
}

// offer takes a set if it is full and the best so far.
func (s *search) offer(sites []scan.Site) {
	cost := total(sites, s.scanned.Whole)
	if len(sites) < s.count || s.Sites != nil && cost.Compare(s.Cost) >= 0 {
		return
	}
	s.Sites, s.Cost = slices.SortedFunc(slices.Values(sites), scan.Site.Compare), cost
	if s.relaxation != nil {
		s.limit = s.scale.limit(sites)
	}
	s.conclude()
}

// prove takes a bound, in units, on the sets of the pool that are better than the best.
func (s *search) prove(units int64) {
	if units > s.limit {
		s.Proved = true
	} else if bound := s.scale.total(units); bound.Compare(s.Bound) > 0 {
		s.Bound = bound
	}
	s.conclude()
}

// conclude passes on the answer, which is proved once the bound meets it.
func (s *search) conclude() {
	if s.Sites != nil && (s.Proved || s.Bound.Compare(s.Cost) >= 0) {
		s.Proved, s.Bound = true, s.Cost
	}
	if s.report != nil {
		s.report(s.Answer)
	}
}

// startRelaxation starts with no multipliers, on a scale made for the sites.
func (s *search) startRelaxation(sites []scan.Site) {
	s.relaxation = &relaxation{pool: pool{geometry: s.geometry, sites: sites}, count: s.count, unseen: never}
	if s.scanned.Thinned {
		last := s.scanned.Best[s.room()-1] // no unseen site is cheaper
		s.scale = newScale(append(slices.Clip(sites), last), s.count, s.scanned.Whole)
		s.relaxation.unseen, _ = s.scale.units(last.Cost)
	} else {
		s.scale = newScale(sites, s.count, s.scanned.Whole)
		s.scale.findGrain(sites)
	}
	for _, site := range sites {
		units, _ := s.scale.units(site.Cost)
		s.relaxation.costs = append(s.relaxation.costs, units)
	}
	s.limit = 1 << totalBits
	if s.Sites != nil {
		s.limit = s.scale.limit(s.Sites)
	}
	s.relaxation.updateBound()
	s.shrinkPool()
}

// shrinkPool drops the sites that can't be in a better set. If that ends the need
// for a coarse scale, as when it drops the sites on walls, it starts a finer one.
func (s *search) shrinkPool() {
	m := s.relaxation
	s.prove(m.bound)
	if s.Proved {
		return
	}
	kept := m.part(func(i int) bool {
		if m.boundWith(m.reducedCosts[i]) <= s.limit {
			return true
		}
		_, inBest := slices.BinarySearchFunc(s.Sites, m.sites[i], scan.Site.Compare)
		return inBest
	})
	if s.Sites != nil && len(kept.sites) < len(m.sites) && slices.Max(kept.costs) < 1<<(totalBits/2)/int64(s.count) {
		s.startRelaxation(kept.sites)
	} else {
		s.relaxation = kept
	}
}

func (s *search) raiseMultipliers(effort int) {
	m := s.relaxation
	// Aiming a little past the limit keeps the steps from dying away just short of a proof.
	m.ascend(s.ctx, min(effort/m.size(), mostSteps), s.limit, s.limit+max(s.scale.grain, (s.limit-m.bound)/16))
	s.prove(m.bound)
}

// chooseByReducedCost is greedy on the reduced costs, which know what a site takes from its neighbours.
func (s *search) chooseByReducedCost() {
	m := s.relaxation
	entries := m.cheapest(nil, len(m.sites)+1, math.MaxInt64)
	slices.SortFunc(entries, cheaper)
	sites := make([]scan.Site, len(entries))
	for i, entry := range entries {
		sites[i] = m.sites[entry.site]
	}
	chosen := greedy(s.ctx, s.geometry, sites, s.count)
	if len(chosen.sites) == s.count {
		chosen.polish(s.ctx, m.sites)
		s.offer(chosen.sites)
	}
}

// core returns the relaxation of as many of the cheapest sites as the effort allows,
// and a bound on the sets that hold any other.
func (s *search) core(effort int) (core *relaxation, outside int64) {
	m := s.relaxation
	// Laying the ordering compares each site with those near it: all of them, or as many as fit around it.
	around := min(64*float64(len(s.Shapes))*float64(s.reach.Dx())*float64(s.reach.Dy()), math.Sqrt(float64(effort)))
	size := max(2*s.count, int(float64(effort)/around))
	if size >= len(m.sites) {
		return m.part(func(int) bool { return true }), math.MaxInt64
	}
	next := m.cheapest(nil, size+1, math.MaxInt64)[size]
	return m.part(func(i int) bool {
		return cheaper(entry{m.reducedCosts[i], int32(i)}, next) < 0
	}), m.boundWith(next.reducedCost)
}

// sweepCheapest looks for better sets, and reports whether more effort could get further.
func (s *search) sweepCheapest(effort int) (more bool) {
	core, outside := s.core(effort)
	bound, more := s.sweep(core, effort, func() int64 { return s.limit })
	s.prove(min(bound, outside))
	return more
}

// sweepTightest looks for any set at all where there is little room.
func (s *search) sweepTightest(effort int) (more bool) {
	core, outside := s.core(effort)
	bound, more := s.sweep(s.roomRelaxation(core.sites), effort, func() int64 {
		if s.Sites != nil {
			return -1 // one set is enough
		}
		return 0
	})
	if s.Sites == nil && bound > 0 && outside > s.limit && !s.scanned.Thinned {
		s.prove(math.MaxInt64)
	}
	return more
}

// sweep entries the sets that it finds in a relaxation within the limit, which they may lower.
// It returns a bound on the other sets, and whether the memory would allow a wider sweep.
func (s *search) sweep(m *relaxation, effort int, limit func() int64) (bound int64, more bool) {
	ordering, ok := newOrdering(s.ctx, m, s.Memory/4)
	if !ok {
		return noBound, false
	}
	widest := max(1, int(s.Memory/4/partialBytes(ordering)))
	width := min(max(effort/(4*len(ordering)+1), 4), widest)
	w := sweep{relaxation: m, ordering: ordering, width: width, limit: limit(), found: func(sites []scan.Site) int64 {
		s.offer(sites)
		return limit()
	}}
	return w.run(s.ctx), width < widest
}
