package packing

import (
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// most is the goal of the largest set, whatever it costs. A set of Count sites is large enough.
type most struct {
	*candidates
	sites  []scan.Site
	bound  int // no more sites fit
	search *search
}

// sitePrice is what each site earns, in units.
const sitePrice = 1 << 20

// newMost starts from a greedy set, or if that is not enough from a regular one.
func (c *candidates) newMost(ctx context.Context) *most {
	// The first set is worth waiting for, even if time is up.
	g := &most{candidates: c, bound: math.MaxInt}
	g.sites = greedy(context.WithoutCancel(ctx), c.Table, c.scanned.Best, c.Count).sites
	if !g.isMet() {
		g.bound = c.capacity()
	}
	if !g.isMet() {
		g.sites = slices.MaxFunc(append([][]scan.Site{g.sites}, c.regularSets(ctx)...), bySize)
	}
	return g
}

func (g *most) set() []scan.Site { return g.sites }
func (g *most) limit() int64     { return -sitePrice * int64(len(g.sites)+1) }

func (g *most) isMet() bool {
	return len(g.sites) >= min(g.bound, g.Count) || !g.Most && g.bound < g.Count
}

func (g *most) offer(sites []scan.Site) {
	if len(sites) >= len(g.sites) {
		g.sites = sites
	}
}

func (g *most) prove(units int64) {
	if !g.scanned.Thinned {
		g.bound = min(g.bound, max(len(g.sites), int(-units/sitePrice)))
	}
}

// isOpen reports whether a further step can be of use.
func (g *most) isOpen() bool { return !g.isMet() && (g.search == nil || !g.search.isStuck) }

// step returns its effort.
func (g *most) step(ctx context.Context) int {
	if g.search == nil {
		sites := sortedByPlace(g.scanned.Best)
		p := &pool{Table: g.Table, sites: sites, costs: make([]int64, len(sites))}
		g.search = g.newSearch(g, relaxation{pool: p, price: sitePrice}, nothingUnseen)
	}
	g.search.round(ctx)
	return g.search.effort
}
