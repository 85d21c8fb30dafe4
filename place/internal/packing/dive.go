package packing

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// near returns a copy of the program for its working sites and those of little excess in a proof.
func (p *program) near(proof *relaxation) *program {
	var kept []int32
	working, most := p.working, p.whole/4
	for i, excess := range proof.excess {
		switch {
		case len(working) > 0 && working[0] == int32(i):
			kept, working = append(kept, int32(i)), working[1:]
		case excess <= most, p.price == p.mostPrice && p.costs[i] >= p.price: // a dive may raise the price
			kept = append(kept, int32(i))
		}
	}
	d := p.clone(0)
	d.shrink(p.pool.part(kept), newRenumbering(nil, len(p.sites), kept))
	d.makeSheets() // now, since two dives may share the pool
	return d
}

// clone returns a copy whose price has no limit.
func (p *program) clone(seed int) *program {
	d := newProgram(p.relaxation, slices.Clone(p.working), nothingUnseen, p.memory)
	d.multipliers, d.excess = slices.Clone(p.multipliers), nil
	d.whole, d.shares, d.rng = p.whole, slices.Clone(p.shares), rand.New(rand.NewPCG(uint64(seed), 3))
	return d
}

// thin rounds each small share at random, to 0 or to the least that is kept. On smooth ground the shares are
// spread so thinly that they would make the rounds of a dive slow.
func (p *program) thin() {
	least := p.whole / 16
	working, shares := p.working[:0], p.shares[:0]
	for i, share := range p.shares {
		if p.rng.Int64N(least) < share {
			working, shares = append(working, p.working[i]), append(shares, max(share, least))
		}
	}
	p.working, p.shares = working, shares
}

// dive rounds the shares of a copy of the program, slowly. It makes each site cheaper in proportion to its
// share, and ever more so. The larger shares then grow at the cost of the smaller, while the multipliers push
// whole rows of sites aside to make room. It returns the sites that are left, the largest shares first.
func (p *program) dive(ctx context.Context, seed, effort int) []scan.Site {
	d := p.clone(seed)
	d.thin()
	entering := len(d.working)/2 + 1
	const passes, fewestRounds, mostOvertime, fullBias = 8, 16, 8, 0.5
	step := func(way float64) {
		d.bias = int64(fullBias * (1 << biasBits) * way * way)
		bargains, staying := d.priceSites()
		d.advance(ctx, staying, indexes(bargains, entering), passes)
	}
	for round := 0; (d.work < effort || round < fewestRounds) && ctx.Err() == nil; round++ {
		step(min(float64(d.work)/float64(effort), float64(round)/fewestRounds))
	}
	for round := 1; round <= mostOvertime && len(d.support()) > d.count && ctx.Err() == nil; round++ {
		step(float64(fewestRounds+round) / fewestRounds)
	}
	var ranking []entry
	for i, site := range d.working {
		if d.shares[i] > 0 {
			ranking = append(ranking, entry{-d.shares[i], site})
		}
	}
	slices.SortFunc(ranking, lower)
	return pick(d.sites, indexes(ranking, len(ranking)))
}
