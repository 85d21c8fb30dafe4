package packing

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A survey is what sweeps have found in the patches of a relaxation.
type survey struct {
	options [][]option // of each patch
	// least is a bound on the excess of every set. One that is better than all choices among the options
	// has a further excess of beyond.
	least, beyond int64
	// needed marks the sites that a best set can be made of.
	needed []bool
	// isCramped says that the memory allows no wider sweep of a patch that needs one.
	isCramped bool
}

// surveyPatches drops the dominated sites, and sweeps each patch of the rest for the sets within a slack.
// The smallest patches come first. What they are proved to lose comes off the slack of the others.
func surveyPatches(
	ctx context.Context, m *relaxation, g *graph, marked []bool, slack int64, effort int, memory int64,
) survey {
	asGood := func(a, b int32) bool { return m.count == 0 || m.sites[a].Cost.Compare(m.sites[b].Cost) <= 0 }
	g.dropDominated(ctx, marked, asGood, effort/2)
	v := survey{beyond: math.MaxInt64, needed: marked}
	w := newPatchwork(m, g, v.needed)
	v.least = w.lost
	left := 0 // sites in the patches to come
	for _, p := range w.patches {
		left += len(p.sites)
	}
	for i, p := range w.patches {
		s := &sweep{relaxation: m, ordering: w.ordering(int32(i), memory), slack: slack - v.least}
		if s.ordering == nil || s.slack < 0 {
			v.options, v.beyond, v.isCramped = nil, 0, s.ordering == nil
			break
		}
		widest := max(1, int(memory/partialBytes(s.ordering)))
		options, least, givenUp := s.widen(ctx, p.charges, widest, effort/left*len(p.sites))
		effort, left = max(0, effort-s.work), left-len(p.sites)
		for j := range options {
			options[j].excess -= least
		}
		v.options, v.least, v.beyond = append(v.options, options), v.least+least, min(v.beyond, givenUp-least)
		isSettled := givenUp > s.slack
		v.isCramped = v.isCramped || !isSettled && s.width == widest
		if isSettled && m.count == 0 && len(options) > 0 {
			v.keepOnly(m.pool, p.sites, options[0].sites())
		}
	}
	return v
}

// best returns the best set among the options, and whether the memory allowed a search of all whose excess is
// within a slack. Where none has the count, it returns the set of the least excess.
func (v *survey) best(count int, slack, memory int64) (sites []scan.Site, isDone bool) {
	isDone = true
	if count > 0 && v.options != nil {
		sites, isDone = shareOut(v.options, count, slack-v.least, int(memory/8))
	}
	if sites != nil {
		return sites, isDone
	}
	for _, options := range v.options {
		if len(options) > 0 {
			least := slices.MinFunc(options, func(a, b option) int { return cmp.Compare(a.excess, b.excess) })
			sites = append(sites, least.sites()...)
		}
	}
	return sites, isDone
}

func (v *survey) keepOnly(p *pool, patch []int32, set []scan.Site) {
	for _, site := range patch {
		v.needed[site] = false
	}
	for _, site := range p.indexesOf(set) {
		v.needed[site] = true
	}
}

// widen sweeps ever wider until nothing within the slack is given up, or the effort is spent. It returns
// the options, a bound on the excess of the patch's sets, and one on that of the sets better than the options.
// Charges is the amounts of the patch's multipliers.
func (s *sweep) widen(ctx context.Context, charges int64, widest, effort int) (options []option, least, givenUp int64) {
	const growth = 4
	for s.width = min(growth, widest); ; {
		before := s.work
		found, bound, isDone := s.run(ctx)
		switch {
		case !isDone:
		case s.count > 0:
			options, givenUp = found, bound
		default:
			if len(found) > 0 { // from now on only a larger set is of use
				options, s.slack = found, found[0].excess-s.price
			}
			givenUp = charges - (charges-max(givenUp, bound))/s.price*s.price // a set earns a whole number of prices
		}
		wider := min(widest, s.width*min(growth, (effort-s.work)/(s.work-before+1)))
		if givenUp > s.slack || wider <= s.width || ctx.Err() != nil {
			break
		}
		s.width = wider
	}
	least = givenUp
	for _, o := range options {
		least = min(least, o.excess)
	}
	return options, least, givenUp
}

// A patch is some sites of a relaxation that clash with no others, and their multipliers.
type patch struct {
	sites       []int32
	multipliers []*multiplier
	charges     int64 // their amounts
}

// A patchwork is the patches of a relaxation.
type patchwork struct {
	*relaxation
	*graph
	patches []patch
	// patchOf is -1 for a site that is left out. stageOf is where a site stands in the ordering of its patch.
	patchOf, stageOf []int32
	// lost is the amounts of the multipliers that no site of a patch pays.
	lost int64
}

// newPatchwork splits the marked sites of a relaxation.
func newPatchwork(m *relaxation, g *graph, marked []bool) *patchwork {
	w := &patchwork{relaxation: m, graph: g, stageOf: make([]int32, len(marked))}
	w.patchOf = slices.Repeat([]int32{-1}, len(marked))
	for i, sites := range g.components(marked, m.multipliers) {
		w.patches = append(w.patches, patch{sites: sites})
		for _, site := range sites {
			w.patchOf[site] = int32(i)
		}
	}
	for i := range m.multipliers {
		t, last := &m.multipliers[i], int32(-1)
		for _, s := range t.members {
			last = max(last, slices.Max(w.patchOf[s.From:s.To]))
		}
		if last < 0 {
			w.lost += t.amount
			continue
		}
		w.patches[last].multipliers = append(w.patches[last].multipliers, t)
		w.patches[last].charges += t.amount
	}
	return w
}
