package packing

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// A multiplier is a charge on every site that covers a point.
type multiplier struct {
	at      point
	amount  int64
	members []span // the sites that pay it
	idle    int    // rounds of the linear program since the amount was last above 0
}

// A relaxation is a pool with a price that each site earns, and multipliers that sites pay (Lagrangian relaxation).
//
// A site's excess is its cost, plus its multipliers, less the price. Sites that keep apart pay each
// multiplier at most once, so for any price and multipliers at all, a set of count sites costs
//
//	count × price − all multipliers + the excesses of its sites + the multipliers that it leaves unpaid.
//
// Once no excess is negative, the first two terms are a bound, and the last two are the set's own excess.
// With a count of 0, sets may have any size, and their cost is taken less the price of their sites.
type relaxation struct {
	*pool
	count       int
	price       int64
	multipliers []multiplier
	excess      []int64 // of each site, as of the last updateExcess
}

// noBound is below the cost of every set.
const noBound = -1 << 60

// bound holds where no excess is negative.
func (m *relaxation) bound() int64 {
	bound := int64(m.count) * m.price
	for i := range m.multipliers {
		bound = max(bound-m.multipliers[i].amount, noBound)
	}
	return bound
}

func (m *relaxation) updateExcess() {
	changes := slices.Grow(m.excess[:0], len(m.sites)+1)[:len(m.sites)+1]
	clear(changes)
	for i := range m.multipliers {
		if amount := m.multipliers[i].amount; amount > 0 {
			for _, s := range m.multipliers[i].members {
				changes[s.From] += amount
				changes[s.To] -= amount
			}
		}
	}
	charge := -m.price
	for i, cost := range m.costs {
		charge += changes[i]
		changes[i] = cost + charge
	}
	m.excess = changes[:len(m.sites)]
}

// An entry is an index with the value that ranks it.
type entry struct {
	value int64
	index int32
}

func lower(a, b entry) int {
	if a.value != b.value {
		return cmp.Compare(a.value, b.value)
	}
	return cmp.Compare(a.index, b.index)
}

// indexes returns those of the first entries, up to a number.
func indexes(entries []entry, most int) []int32 {
	first := make([]int32, min(most, len(entries)))
	for i := range first {
		first[i] = entries[i].index
	}
	return first
}

// typicalGain returns the median of what the price leaves over the costs of some sites, where that is anything.
func (m *relaxation) typicalGain(sites []int32) int64 {
	const least = 1 << 12
	gains := []int64{least}
	for _, site := range sites {
		if gain := m.price - m.costs[site]; gain > 0 {
			gains = append(gains, gain)
		}
	}
	rank.Select(gains, len(gains)/2, cmp.Compare)
	return max(gains[len(gains)/2], least)
}

// bargains returns the sites whose excess is negative and no more than their neighbours' in the pool, least first.
func (m *relaxation) bargains() (bargains []entry) {
	for i, excess := range m.excess {
		if excess < 0 && (i == 0 || excess < m.excess[i-1]) && (i+1 == len(m.excess) || excess <= m.excess[i+1]) {
			bargains = append(bargains, entry{excess, int32(i)})
		}
	}
	slices.SortFunc(bargains, lower)
	return bargains
}

// repaired returns the relaxation with a further multiplier wherever an excess is negative, and the sites
// that got one. It takes the bargains first, since their multipliers also mend the sites around them.
// The excesses are overwritten, and the result has none. It is nil if the context ends.
func (m *relaxation) repaired(ctx context.Context, bargains []entry, work *int) (r *relaxation, mended []int32) {
	r = &relaxation{pool: m.pool, count: m.count, price: m.price}
	for _, t := range m.multipliers {
		if t.amount > 0 {
			r.multipliers = append(r.multipliers, t)
		}
	}
	mend := func(site int32) (inTime bool) {
		t := multiplier{at: m.centre(&m.sites[site]), amount: -m.excess[site]}
		t.members = m.covering(t.at)
		for _, s := range t.members {
			excess := m.excess[s.From:s.To]
			for i := range excess {
				excess[i] += t.amount
			}
			*work += coveringWork + len(excess)
		}
		r.multipliers, mended = append(r.multipliers, t), append(mended, site)
		return len(mended)%256 != 0 || ctx.Err() == nil
	}
	for _, bargain := range bargains {
		if m.excess[bargain.index] < 0 && !mend(bargain.index) {
			return nil, nil
		}
	}
	for i := range m.excess {
		if m.excess[i] < 0 && !mend(int32(i)) {
			return nil, nil
		}
	}
	return r, mended
}

// coveringWork is the effort of finding one span of a point's members.
const coveringWork = 40

// within returns the relaxation of a part of the pool, with the multipliers that still have members.
// It has no excesses yet.
func (m *relaxation) within(part *pool, before renumbering) *relaxation {
	r := &relaxation{pool: part, count: m.count, price: m.price}
	for _, t := range m.multipliers {
		var members []span
		for _, s := range t.members {
			members = appendSpan(members, before[s.From], before[s.To])
		}
		if t.members = members; len(members) > 0 {
			r.multipliers = append(r.multipliers, t)
		}
	}
	return r
}

// part returns the relaxation of the sites with some indexes, which are in order.
func (m *relaxation) part(kept []int32) *relaxation {
	r := m.within(m.pool.part(kept), newRenumbering(nil, len(m.sites), kept))
	r.excess = pick(m.excess, kept)
	return r
}
