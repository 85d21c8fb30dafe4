package packing

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
)

// A graph lists, for each site of a pool, the sites that clash with it, in order.
type graph struct {
	starts, edges []int32
}

// edgeBytes is the memory of a pair of sites that clash, while a graph is made.
const edgeBytes = 16

// newGraph returns nil if more than mostEdges pairs clash, or the context ends.
func newGraph(ctx context.Context, p *pool, mostEdges int) *graph {
	nearby := newSpatialIndex(p.Table)
	g := &graph{starts: make([]int32, len(p.sites)+1)}
	var earlier []int32 // for each site in turn
	ends := make([]int32, len(p.sites))
	for i := range p.sites {
		site := &p.sites[i]
		for _, j := range nearby.near(site) {
			if p.Clash(site, &p.sites[j]) {
				earlier = append(earlier, j)
				g.starts[i+1]++
				g.starts[j+1]++
			}
		}
		if len(earlier) > mostEdges || i%64 == 63 && ctx.Err() != nil {
			return nil
		}
		ends[i] = int32(len(earlier))
		nearby.add(site, int32(i))
	}
	for i := range p.sites {
		g.starts[i+1] += g.starts[i]
	}
	g.edges = make([]int32, 2*len(earlier))
	next, from := slices.Clone(g.starts), int32(0)
	for i, end := range ends {
		next[i] += int32(copy(g.edges[next[i]:], earlier[from:end]))
		for _, j := range earlier[from:end] {
			g.edges[next[j]] = int32(i)
			next[j]++
		}
		from = end
	}
	return g
}

func (g *graph) size() int { return len(g.starts) - 1 }

func (g *graph) neighbours(site int32) []int32 { return g.edges[g.starts[site]:g.starts[site+1]] }

// components splits the marked sites into lists that share no clash and no multiplier, smallest first.
// On curved ground the sites of a multiplier may miss a clash by a hair.
func (g *graph) components(marked []bool, multipliers []multiplier) (components [][]int32) {
	parents := make([]int32, len(marked)) // a forest, in which each root is the first site of its tree
	root := func(site int32) int32 {
		for ; parents[site] != site; site = parents[site] {
			parents[site] = parents[parents[site]]
		}
		return site
	}
	join := func(a, b int32) {
		if marked[a] && marked[b] && parents[a] != parents[b] {
			a, b = root(a), root(b)
			parents[max(a, b)] = min(a, b)
		}
	}
	for site := range int32(len(marked)) {
		parents[site] = site
		for _, other := range g.neighbours(site) {
			if other < site {
				join(site, other)
			}
		}
	}
	for _, t := range multipliers {
		first := t.members[0].From
		for _, s := range t.members {
			for site := s.From; site < s.To; site++ {
				if join(first, site); !marked[first] {
					first = site
				}
			}
		}
	}
	numbers := make([]int, len(marked))
	for site := range int32(len(marked)) {
		if !marked[site] {
			continue
		}
		if root(site) == site {
			numbers[site], components = len(components), append(components, nil)
		}
		components[numbers[root(site)]] = append(components[numbers[root(site)]], site)
	}
	smallsort.Stable(components, func(a, b []int32) int { return len(a) - len(b) })
	return components
}

// dropDominated unmarks sites, and leaves those that a best set of the marked ones can be made of. A site is
// dominated by a neighbour that is as good and has no further clashes: any set can swap the site for the neighbour.
func (g *graph) dropDominated(ctx context.Context, alive []bool, asGood func(a, b int32) bool, effort int) {
	around := make([]int32, g.size()) // 1 + the last site whose neighbours included this one
	covers := func(site, other int32) bool {
		// The first and the last neighbours lie farthest out, and so are the likeliest to tell.
		others := g.neighbours(other)
		for i := range (len(others) + 1) / 2 {
			first, last := others[i], others[len(others)-1-i]
			effort -= 3
			if alive[first] && around[first] != site+1 || alive[last] && around[last] != site+1 {
				return false
			}
		}
		return true
	}
	for again := true; again; {
		again = false
		for site := range int32(g.size()) {
			if effort < 0 || site%256 == 255 && ctx.Err() != nil {
				return
			}
			if !alive[site] {
				continue
			}
			around[site] = site + 1
			for _, other := range g.neighbours(site) {
				around[other] = site + 1
			}
			effort -= 4 * len(g.neighbours(site))
			if slices.ContainsFunc(g.neighbours(site), func(other int32) bool {
				return alive[other] && asGood(other, site) && covers(site, other)
			}) {
				alive[site], again = false, true
			}
		}
	}
}
