package packing

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A program solves the linear program whose dual is the best relaxation: each site has a share from 0 to 1,
// the shares add up to the count, and those on any one point to at most 1.
//
// Few sites and few points matter, so it works on some of each. A round adds the sites whose excess is
// negative and the points that are overloaded, and then takes some passes of the augmented Lagrangian
// method: each multiplier in turn is set to balance its point, and then the shares follow the excesses.
// All of it is in whole numbers, and so the same on any machine.
type program struct {
	relaxation
	mostPrice int64
	memory    int64 // for the members of the multipliers

	working []int32 // indexes into the pool, in order
	shares  []int64 // of the working sites, in parts of whole
	// whole is a share of 1. It is also the excess that takes a share from 1 to 0 in one pass.
	whole int64
	// An overload below 2^-strictness is let pass.
	strictness int
	// bias, in a dive, makes a site cheaper by its share times bias / 2^biasBits.
	bias int64

	before renumbering // from the pool to the working sites
	// The working members of multiplier i are members[starts[i]:starts[i+1]].
	members, starts []int32
	rng             *rand.Rand
	work            int // the effort spent
}

const (
	roundWork = 4000 // the effort of the smallest round
	biasBits  = 8
)

// newProgram starts from a set, as indexes into the pool that are in order.
func newProgram(start relaxation, set []int32, mostPrice, memory int64) *program {
	mostPrice = min(mostPrice, 1<<52/int64(max(start.count, 1))) // so that no total overflows
	return &program{
		relaxation: start, mostPrice: mostPrice, memory: memory, strictness: leastStrictness,
		working: set, shares: slices.Repeat([]int64{1}, len(set)), whole: 1, rng: rand.New(rand.NewPCG(1, 1)),
	}
}

// raise takes rounds until the effort is spent or the bound passes a limit. It returns the relaxation with
// the highest bound, which may be the best so far.
func (p *program) raise(ctx context.Context, best *relaxation, limit int64, effort int) *relaxation {
	const passes = 4
	for p.work = 0; p.work < effort && ctx.Err() == nil && (best == nil || best.bound() <= limit); {
		p.rescale()
		bargains, staying := p.priceSites()
		proof, mended := p.repaired(ctx, bargains, &p.work)
		if proof == nil {
			break
		}
		if best == nil || proof.bound() > best.bound() {
			best = proof
		}
		// The mended sites are spread over the ground, and the best bargains lie where most is to gain.
		p.advance(ctx, staying, append(mended, indexes(bargains, 2*len(mended))...), passes)
	}
	return best
}

// rescale sets whole to what a typical site with a share gains.
func (p *program) rescale() {
	whole := p.typicalGain(p.support())
	for i, share := range p.shares {
		p.shares[i] = int64(float64(share) / float64(p.whole) * float64(whole))
	}
	p.whole = whole
}

// support returns the sites that have a share.
func (p *program) support() (sites []int32) {
	for i, site := range p.working {
		if p.shares[i] > 0 {
			sites = append(sites, site)
		}
	}
	return sites
}

// priceSites updates the excesses. It returns the bargains, and the positions among the working sites
// of those that have a share or may soon get one.
func (p *program) priceSites() (bargains []entry, staying []int32) {
	p.updateExcess()
	for i, site := range p.working {
		if p.shares[i] > 0 || p.excess[site] < p.whole/32 {
			staying = append(staying, int32(i))
		}
	}
	bargains = p.bargains()
	p.work += roundWork + 4*len(p.sites) + 100*len(bargains)
	return bargains, staying
}

// advance is the rest of a round. Once the context has ended, the program is sound but makes no progress.
func (p *program) advance(ctx context.Context, staying, entering []int32, passes int) {
	p.separate(ctx)
	if ctx.Err() == nil {
		p.admit(staying, entering)
		p.balance(ctx, passes)
	}
}

// admit makes the working sites those that stay and some others, and lists each multiplier's members among them.
func (p *program) admit(staying, others []int32) {
	stayers, shares := pick(p.working, staying), pick(p.shares, staying)
	p.working = slices.Concat(stayers, others)
	slices.Sort(p.working)
	p.working = slices.Compact(p.working)
	p.before = newRenumbering(p.before, len(p.sites), p.working)
	p.shares = make([]int64, len(p.working))
	for i, site := range stayers {
		p.shares[p.before[site]] = shares[i]
	}
	p.members, p.starts = p.members[:0], append(p.starts[:0], 0)
	for i := range p.multipliers {
		for _, s := range p.multipliers[i].members {
			for member, end := p.before[s.From], p.before[s.To]; member < end; member++ {
				p.members = append(p.members, member)
			}
		}
		p.starts = append(p.starts, int32(len(p.members)))
		p.work += 10 * len(p.multipliers[i].members)
	}
}

// balance takes some passes over the multipliers. A site's bid is its share less its excess, and what is
// positive of the bid becomes its next share.
func (p *program) balance(ctx context.Context, passes int) {
	bids, amounts := make([]int64, len(p.working)), make([]int64, len(p.multipliers))
	for i, site := range p.working {
		bids[i] = p.pull(p.shares[i]) + p.price - p.costs[site]
	}
	order := make([]int32, len(amounts))
	for i := range amounts {
		amounts[i], order[i] = p.multipliers[i].amount, int32(i)
		for _, member := range p.members[p.starts[i]:p.starts[i+1]] {
			bids[member] -= amounts[i]
		}
	}
	p.rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		for _, i := range order {
			amounts[i] += p.balancePoint(bids, p.members[p.starts[i]:p.starts[i+1]], amounts[i])
		}
		rise := p.balancePrice(bids)
		for i, bid := range bids {
			share := max(0, min(bid+rise, p.whole))
			bids[i], p.shares[i] = bid+rise+p.pull(share)-p.pull(p.shares[i]), share
		}
	}
	for i, amount := range amounts {
		t := &p.multipliers[i]
		t.amount, t.idle = amount, t.idle+1
		if amount > 0 {
			t.idle = 0
		}
	}
	p.work += passes * (2*len(p.members) + 15*len(amounts) + 3*len(bids))
}

// balancePoint changes a multiplier by a step of Newton's method towards a load of 1, and returns the change.
func (p *program) balancePoint(bids []int64, members []int32, amount int64) int64 {
	// A bid a little below 0 counts as active, since a lower multiplier soon raises it.
	nearly := p.whole / 16
	var load, active int64
	for _, member := range members {
		bid := bids[member]
		load += bid &^ (bid >> 63)
		active -= (-nearly - bid) >> 63
	}
	if amount == 0 && load <= p.whole {
		return 0
	}
	change := max(-amount, int64(float64(load-p.whole)/float64(max(active, 1))))
	for _, member := range members {
		bids[member] -= change
	}
	return change
}

// pull is what a site's share adds to its bid.
func (p *program) pull(share int64) int64 { return share + share*p.bias>>biasBits }

// balancePrice does the same for the price, towards shares that add up to the count.
func (p *program) balancePrice(bids []int64) int64 {
	if p.count == 0 {
		return 0
	}
	lack, active := int64(p.count)*p.whole, int64(0)
	for _, bid := range bids {
		lack -= max(0, min(bid, p.whole))
		active -= -bid >> 63
	}
	rise := max(-p.price, min(lack/max(active, int64(p.count)), p.mostPrice-p.price))
	p.price += rise
	return rise
}

// shrink moves the program to a part of its pool.
func (p *program) shrink(part *pool, before renumbering) {
	p.relaxation = *p.within(part, before)
	working, shares := p.working[:0], p.shares[:0]
	for i, site := range p.working {
		if before[site+1] > before[site] {
			working, shares = append(working, before[site]), append(shares, p.shares[i])
		}
	}
	p.working, p.shares = working, shares
}
