package packing

import (
	"context"
	"slices"
	"sort"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// cheapest is the goal of the cheapest set of some size.
type cheapest struct {
	*candidates
	Answer
	count int

	scale  scale
	units  int64 // the most that a better set can have
	search *search
}

// newCheapest needs a set of count sites before its first step.
func (c *candidates) newCheapest(count int) *cheapest {
	g := &cheapest{candidates: c, count: count}
	costs := slices.Clone(c.scanned.Best[:min(count, c.seen())])
	for len(costs) < count {
		costs = append(costs, scan.Site{Cost: c.scanned.Unseen})
	}
	g.Bound = total(costs, c.scanned.Whole)
	return g
}

func (g *cheapest) set() []scan.Site { return g.Sites }
func (g *cheapest) limit() int64     { return g.units }
func (g *cheapest) isMet() bool      { return g.Proved }

func (g *cheapest) offer(sites []scan.Site) {
	if len(sites) < g.count {
		return
	}
	sites = slices.SortedFunc(slices.Values(sites), scan.Site.Compare)[:g.count]
	cost := total(sites, g.scanned.Whole)
	if g.Sites != nil && cost.Compare(g.Cost) >= 0 {
		return
	}
	g.Sites, g.Cost = sites, cost
	if g.search != nil {
		g.units = g.scale.limit(sites)
	}
	g.conclude()
}

func (g *cheapest) prove(units int64) {
	if units > g.units {
		g.Proved = true
	} else if bound := g.scale.total(units); bound.Compare(g.Bound) > 0 {
		g.Bound = bound
	}
	g.conclude()
}

// conclude marks the answer as proved once the bound meets it.
func (g *cheapest) conclude() {
	if g.Proved || g.Bound.Compare(g.Cost) >= 0 {
		g.Proved, g.Bound = true, g.Cost
	}
}

// isOpen reports whether a further step can be of use.
func (g *cheapest) isOpen() bool {
	return g.Sites != nil && !g.Proved && (g.search == nil || !g.search.isStuck)
}

// step returns its effort.
func (g *cheapest) step(ctx context.Context) int {
	if g.search == nil {
		g.start(sortedByPlace(g.affordable()))
	} else if proof := g.search.proof; proof != nil && g.isCoarse(proof.pool) {
		g.start(proof.sites)
	}
	g.search.round(ctx)
	return g.search.effort
}

// affordable returns the sites that a set no dearer than the best can hold, even if its others are the cheapest.
func (g *cheapest) affordable() []scan.Site {
	sites := g.scanned.Best
	if g.seen() < g.count {
		return sites
	}
	others := total(sites[:g.count-1], true)
	return sites[:sort.Search(len(sites), func(i int) bool {
		return total([]scan.Site{{Cost: others}, sites[i]}, g.scanned.Whole).Compare(g.Cost) > 0
	})]
}

// isCoarse reports whether the pool has lost the need for its scale, as when the sites on walls have left it.
func (g *cheapest) isCoarse(p *pool) bool {
	widest := slices.Max(p.costs) - slices.Min(p.costs)
	return widest < 1<<(totalBits/2)/int64(g.count) && newScale(p.sites, g.count, g.scanned.Whole).unit < g.scale.unit
}

// start begins a search with no multipliers, on a scale made for the sites.
func (g *cheapest) start(sites []scan.Site) {
	g.scale = newScale(sites, g.count, g.scanned.Whole)
	unseen := int64(nothingUnseen)
	if g.scanned.Thinned {
		unseen = g.scale.clamped(g.scanned.Unseen)
	} else {
		g.scale.findGrain(sites)
	}
	p := &pool{Table: g.Table, sites: sites, costs: make([]int64, len(sites))}
	for i := range sites {
		p.costs[i], _ = g.scale.units(sites[i].Cost)
	}
	g.units = g.scale.limit(g.Sites)
	dearest, _ := g.scale.units(g.Sites[g.count-1].Cost)
	g.search = g.newSearch(g, relaxation{pool: p, count: g.count, price: min(dearest, unseen)}, unseen)
}
