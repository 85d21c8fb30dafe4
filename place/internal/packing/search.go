package packing

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A goal is what a search is after: the cheapest set of some size, or the largest set. It holds the best set
// so far and the bound, and puts both in the units of a relaxation.
type goal interface {
	set() []scan.Site
	// offer takes a set if it is better.
	offer(sites []scan.Site)
	// prove takes a bound on the sets of the pool that are better than the best.
	prove(units int64)
	// limit returns the most units that a better set can have.
	limit() int64
	isMet() bool
}

// A search holds the state between the rounds.
type search struct {
	*candidates
	goal
	// proof is the relaxation with the highest bound so far. It and the program have the same pool.
	proof   *relaxation
	program *program
	// unseen is the least that a site missing from the pool can cost.
	unseen int64

	rounds, effort, coreSize int
	// rests counts the rounds since the bound last rose by much.
	rests int
	// windowsLead says that windows have just gained more than a dive from a program that rests.
	windowsLead bool
	// isStuck is set where the memory allows no wider search.
	isStuck bool
}

// Effort is the number of simple operations in each part of a round, about one to a nanosecond.
const (
	firstEffort = 1 << 18
	firstCore   = 1024 // sites
	// fullEffort is where the rounds slow their growth, so that little is lost of the last one.
	fullEffort = 1 << 28
	// nothingUnseen is the cost of the missing sites if there are none.
	nothingUnseen = 1 << 60
)

// newSearch starts from a relaxation that has no multipliers.
func (c *candidates) newSearch(g goal, start relaxation, unseen int64) *search {
	s := &search{candidates: c, goal: g, unseen: unseen, effort: cmp.Or(c.Problem.effort, firstEffort)}
	s.program = newProgram(start, start.indexesOf(g.set()), unseen, c.Memory/8)
	if c.Problem.effort == 0 {
		s.effort = max(s.effort, 40*len(start.sites))
	}
	s.coreSize = min(2*len(g.set())+firstCore, 2*s.effort)
	return s
}

// round works on two threads. One raises the bound, or dives while the bound rests. The other searches among
// the sites that the last bound favours. Neither sees what the other finds until both are done.
func (s *search) round(ctx context.Context) {
	ctx, cancel := deadline.Cancelable(ctx)
	defer cancel()
	const mostRests = 3
	proof, limit, raises := s.proof, s.limit(), s.rests == 0 || s.rests > mostRests
	var start *program
	var dived, needed []scan.Site
	aside := sync.OnceFunc(func() {
		if raises {
			proof = s.program.raise(ctx, proof, limit, 2*s.effort)
		} else {
			dived = start.dive(ctx, 2*s.rounds+1, 2*s.effort)
		}
	})
	if proof != nil {
		start = s.program.near(proof)
		core, outside := s.core()
		if s.Threads > 1 {
			go aside()
		}
		needed = s.searchCore(ctx, core, outside, start)
	}
	if s.isMet() {
		cancel()
	}
	aside()
	if s.isMet() || proof == nil {
		return
	}
	s.complete(ctx, dived)
	s.rests++
	if raises {
		s.takeProof(proof)
	}
	if ctx.Err() == nil && !s.isMet() {
		s.shrinkPool(needed)
	}
	s.rounds++
	if s.effort < fullEffort {
		s.effort *= 2
	} else {
		s.effort += min(s.effort/8, math.MaxInt/64-s.effort)
	}
}

// takeProof lets the bound rest if its last rise has closed little of the gap.
func (s *search) takeProof(proof *relaxation) {
	bound := proof.bound()
	s.rests = 1
	if s.proof == nil || bound <= 0 && proof.count > 0 || bound-s.proof.bound() > (s.limit()-bound)/16 {
		s.rests = 0
	}
	s.proof = proof
	proof.updateExcess()
	s.prove(bound)
}

// complete takes each of some sites that fits, fills the set up with the cheapest that do, and combines it.
func (s *search) complete(ctx context.Context, sites []scan.Site) {
	if len(sites) > 0 {
		count := cmp.Or(s.proof.count, math.MaxInt)
		chosen := greedy(context.WithoutCancel(ctx), s.Table, sites, count)
		chosen.extend(ctx, s.scanned.Best, count)
		s.combine(ctx, chosen.sites)
	}
}

// core returns the relaxation of the most promising sites, and a bound on the sets that hold any other.
// They are the best set and some sites beside it, those with a share in the program, and those of least excess.
func (s *search) core() (core *relaxation, outside int64) {
	m, bound := s.proof, s.proof.bound()
	if s.coreSize >= len(m.sites) {
		return m, bound + s.unseen - m.price
	}
	// Ties go by a hash, so that they are spread over the ground.
	const hashBits = 8
	least := rank.TopK[entry]{Keep: s.coreSize, Compare: lower, Cutoff: entry{value: math.MaxInt64}}
	for i, excess := range m.excess {
		value := min(excess, 1<<50)<<hashBits | int64(uint32(i+s.rounds<<20)*0x9E3779B1>>(32-hashBits))
		if value < least.Cutoff.value {
			least.Offer(entry{value, int32(i)})
		}
	}
	least.Trim()
	kept := append(m.indexesOf(s.nudged()), s.program.support()...)
	kept = append(kept, indexes(least.Items, s.coreSize)...)
	slices.Sort(kept)
	return m.part(slices.Compact(kept)), bound + min(least.Cutoff.value>>hashBits, s.unseen-m.price)
}

// nudged returns the best set, and each of its sites moved a little in a few ways.
func (s *search) nudged() []scan.Site {
	const ways = 6
	rng, sites := rand.New(rand.NewPCG(uint64(s.rounds), 4)), slices.Clone(s.set())
	nudge := func(reach int) int32 {
		most := 1 + rng.IntN(reach/8+1)
		return int32(rng.IntN(2*most+1) - most)
	}
	for range ways { // all move alike, so that neighbours can move together
		down, across := nudge(s.Reach.Y), nudge(s.Reach.X)
		for _, site := range s.set() {
			site.Row, site.Col = site.Row+down, site.Col+across
			sites = append(sites, site)
		}
	}
	return sites
}

// searchCore sweeps the core, dives, and sweeps windows of the best set. If the core is the whole pool, it returns
// the sites that are still needed.
func (s *search) searchCore(ctx context.Context, core *relaxation, outside int64, start *program) []scan.Site {
	g := newGraph(ctx, core.pool, int(min(s.Memory/4/edgeBytes, mostEdges)))
	if g == nil {
		s.isStuck = ctx.Err() == nil
		return nil
	}
	s.growCore(g)
	needed := s.sweepCore(ctx, core, g, outside)
	// Where the program is a poor guide, as for discs that crowd, the windows take over the effort of the dive.
	passes, before := 6, s.limit()
	if !s.isMet() && !s.windowsLead {
		s.complete(ctx, start.dive(ctx, 2*s.rounds, s.effort))
		passes = 2
	}
	dived := s.limit()
	for pass := 0; pass < passes && !s.isMet() && ctx.Err() == nil; pass++ {
		s.sweepWindows(ctx, core, g, 6*s.rounds+pass)
	}
	s.windowsLead = !s.windowsLead && s.rests > 0 && dived-s.limit() > before-dived
	return needed
}

// growCore sizes the next core by the effort of its graph, whose edges grow with the square of the size.
func (s *search) growCore(last *graph) {
	const edgeWork = 40
	growth, all := math.Sqrt(float64(s.effort/2)/float64(edgeWork*len(last.edges)+1)), len(s.proof.sites)
	// Only the whole pool can be reduced, and the largest set gains so much from that as to be worth more effort.
	if s.proof.count == 0 && s.rounds > 1 && 4*growth*float64(last.size()) > float64(all) {
		s.coreSize = all
	}
	s.coreSize = min(int(float64(s.coreSize)*max(1, min(growth, 4)))+1, all)
}

func (s *search) sweepCore(ctx context.Context, core *relaxation, g *graph, outside int64) (needed []scan.Site) {
	// Only the whole pool has a proof in reach. A small problem gets it at once from a sweep that is a little wider.
	isWhole, bound, effort := core == s.proof, core.bound(), s.effort/10
	if isWhole {
		effort = s.effort + 3*min(s.effort, 16*firstEffort)
	}
	slack := s.limit() - bound
	v := surveyPatches(ctx, core, g, slices.Repeat([]bool{true}, g.size()), slack, effort, s.Memory/4)
	sites, isDone := v.best(core.count, slack, s.Memory/4)
	s.combine(ctx, sites)
	bound += v.least
	if core.count > 0 { // a site outside the core can lower the bound only by what it costs less than the price
		outside = max(outside, bound-int64(core.count)*(core.price-s.leastCostOutside(core)))
	}
	if isDone && core.count > 0 {
		bound += min(v.beyond, nothingUnseen)
	}
	s.prove(min(bound, outside))
	// A whole pool that is solved leaves only the unseen sites, which nothing but a higher bound can rule out.
	s.isStuck = v.isCramped || !isDone || isWhole && bound > s.limit() && s.rests > 0
	if !isWhole || s.scanned.Thinned { // a site outside may clash with the one that dominates
		return nil
	}
	for i, isNeeded := range v.needed {
		if isNeeded {
			needed = append(needed, core.sites[i])
		}
	}
	return needed
}

// leastCostOutside returns the least cost of the pool's sites that are not in the core, or the price if that is less.
func (s *search) leastCostOutside(core *relaxation) int64 {
	least, inside := core.price, core.sites
	for i, cost := range s.proof.costs {
		if len(inside) > 0 && inside[0] == s.proof.sites[i] {
			inside = inside[1:]
		} else {
			least = min(least, cost)
		}
	}
	return least
}

// mostEdges keeps a graph's indexes within an int32.
const mostEdges = 1 << 29

// combine offers the best set that can be made of some sites that keep apart and the best set so far.
func (s *search) combine(ctx context.Context, sites []scan.Site) {
	if len(sites) > 0 {
		s.offer(sites)
		s.offer(crossed(ctx, s.Table, s.set(), sites, s.proof.count))
	}
}

// shrinkPool drops the sites that no better set holds, and those that are not among the needed, if that is set.
func (s *search) shrinkPool(needed []scan.Site) {
	m := s.proof
	isKept := slices.Repeat([]bool{needed == nil}, len(m.sites))
	for _, site := range m.indexesOf(needed) {
		isKept[site] = true
	}
	slack := s.limit() - m.bound()
	for i, excess := range m.excess {
		isKept[i] = isKept[i] && excess <= slack
	}
	for _, site := range m.indexesOf(s.set()) {
		isKept[site] = true
	}
	var kept []int32
	for i := range isKept {
		if isKept[i] {
			kept = append(kept, int32(i))
		}
	}
	if len(kept) > len(m.sites)-len(m.sites)/8-1 { // too few go to pay for the copy
		return
	}
	s.proof = m.part(kept)
	s.program.shrink(s.proof.pool, newRenumbering(nil, len(m.sites), kept))
}
