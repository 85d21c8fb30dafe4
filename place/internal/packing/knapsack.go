package packing

import (
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// An option is one way to fill a patch of ground that touches no other patch.
type option struct {
	size   int
	cost   exact.Sum
	excess int64 // above that of the patch's best option
	sites  func() []scan.Site
}

// shareOut takes one option from each patch, so that they have count sites and cost least (a multiple-choice
// knapsack). It heeds only choices whose excesses add up to slack or less, and returns nil if there are none.
// It gives up, and says so, if it would hold more than mostSteps partial choices.
func shareOut(patches [][]option, count int, slack int64, mostSteps int) (sites []scan.Site, isDone bool) {
	// A choice is the cheapest for the patches so far that has some number of sites.
	type choice struct {
		cost   exact.Sum
		excess int64
		size   int
	}
	type step struct{ option, earlier int32 }
	fewest, most := make([]int, len(patches)+1), make([]int, len(patches)+1) // in the patches from each one on
	for i, options := range slices.Backward(patches) {
		low, high := math.MaxInt32, -math.MaxInt32
		for _, o := range options {
			if o.excess <= slack {
				low, high = min(low, o.size), max(high, o.size)
			}
		}
		fewest[i], most[i] = fewest[i+1]+low, most[i+1]+high
	}
	choices, next, steps := []choice{{}}, []choice{}, make([][]step, len(patches))
	bySize := make([]int32, count+1) // 1 + an index into next
	for i, options := range patches {
		for earlier, c := range choices {
			for j, o := range options {
				longer := choice{size: c.size + o.size, excess: c.excess + o.excess}
				if longer.excess > slack || longer.size+fewest[i+1] > count || longer.size+most[i+1] < count {
					continue
				}
				longer.cost = c.cost.Plus(o.cost)
				if at := bySize[longer.size] - 1; at < 0 {
					next, steps[i] = append(next, longer), append(steps[i], step{int32(j), int32(earlier)})
					bySize[longer.size] = int32(len(next))
				} else if longer.cost.Compare(next[at].cost) < 0 {
					next[at], steps[i][at] = longer, step{int32(j), int32(earlier)}
				}
			}
		}
		for _, c := range next {
			bySize[c.size] = 0
		}
		choices, next, mostSteps = next, choices[:0], mostSteps-len(next)
		if len(choices) == 0 || mostSteps < 0 {
			return nil, len(choices) == 0
		}
	}
	at := int32(0)
	for i, options := range slices.Backward(patches) {
		sites, at = append(sites, options[steps[i][at].option].sites()...), steps[i][at].earlier
	}
	return sites, true
}

// crossed returns the best set that can be made of two, by taking one's sites or the other's in each patch
// where they differ. With a count, the first has that many. Without, the largest set is the best.
func crossed(ctx context.Context, t *clash.Table, first, second []scan.Site, count int) []scan.Site {
	both := &pool{Table: t, sites: slices.Compact(sortedByPlace(slices.Concat(first, second)))}
	g := newGraph(ctx, both, math.MaxInt)
	if g == nil {
		return second
	}
	owners, differs := make([]int, len(both.sites)), make([]bool, len(both.sites))
	for i, set := range [][]scan.Site{first, second} {
		for _, site := range both.indexesOf(set) {
			owners[site], differs[site] = i, !differs[site]
		}
	}
	optionOf := func(sites []scan.Site) option {
		o := option{size: len(sites), sites: func() []scan.Site { return sites }}
		for _, site := range sites {
			o.cost = o.cost.Plus(site.Cost)
		}
		return o
	}
	var shared []scan.Site
	for i, site := range both.sites {
		if !differs[i] {
			shared = append(shared, site)
		}
	}
	patches, largest := [][]option{{optionOf(shared)}}, slices.Clone(shared)
	for _, component := range g.components(differs, nil) {
		var sides [2][]scan.Site
		for _, site := range component {
			sides[owners[site]] = append(sides[owners[site]], both.sites[site])
		}
		patches = append(patches, []option{optionOf(sides[1]), optionOf(sides[0])})
		largest = append(largest, slices.MaxFunc([][]scan.Site{sides[1], sides[0]}, bySize)...)
	}
	if count == 0 {
		return largest
	}
	const mostSteps = 1 << 22
	if sites, isDone := shareOut(patches, count, 0, mostSteps); isDone {
		return sites
	}
	return second
}
