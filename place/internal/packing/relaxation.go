package packing

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A multiplier is a charge on every site that covers a point.
type multiplier struct {
	at      point
	amount  int64
	members []span // the sites that pay it
}

// A relaxation is a pool with multipliers on some points, which bound the cheapest set from below.
//
// A site's reduced cost is its cost plus its multipliers. Sites that keep apart pay each multiplier at most
// once, so for any multipliers at all (Lagrangian relaxation)
//
//	cost of a set ≥ sum of the count least reduced costs − sum of the multipliers.
type relaxation struct {
	pool
	count int
	// unseen is the least that a site missing from the pool can cost. The bound
	// allows for as many of those as it likes.
	unseen      int64
	multipliers []multiplier

	// These follow from the multipliers, and are set by updateBound.
	reducedCosts []int64
	picks        []entry // the count least reduced costs, as far as they are below unseen
	margin       int64   // the greatest of the count least reduced costs
	bound        int64
}

// An entry is a site of the pool with its reduced cost.
type entry struct {
	reducedCost int64
	site        int32
}

func cheaper(a, b entry) int {
	if a.reducedCost != b.reducedCost {
		return cmp.Compare(a.reducedCost, b.reducedCost)
	}
	return cmp.Compare(a.site, b.site)
}

// part returns the relaxation of the sites that keep accepts, with the multipliers that still have an effect.
func (m *relaxation) part(keep func(i int) bool) *relaxation {
	before := make([]int32, len(m.sites)+1) // for each site, how many are kept before it
	for i := range m.sites {
		before[i+1] = before[i]
		if keep(i) {
			before[i+1]++
		}
	}
	n := before[len(m.sites)]
	part := &relaxation{
		pool: pool{m.geometry, make([]scan.Site, n), make([]int64, n)}, count: m.count, unseen: m.unseen,
	}
	for i, at := range before[:len(m.sites)] {
		if before[i+1] > at {
			part.sites[at], part.costs[at] = m.sites[i], m.costs[i]
		}
	}
	for _, t := range m.multipliers {
		var members []span
		for _, s := range t.members {
			members = appendSpan(members, span{From: before[s.From], To: before[s.To]})
		}
		if t.amount > 0 && len(members) > 0 {
			part.multipliers = append(part.multipliers, multiplier{t.at, t.amount, members})
		}
	}
	part.updateBound()
	return part
}

// updateBound works out the reduced costs and the bound.
func (m *relaxation) updateBound() {
	m.reducedCosts = slices.Grow(m.reducedCosts[:0], len(m.sites)+1)[:len(m.sites)+1]
	clear(m.reducedCosts)
	m.bound = 0
	for i := range m.multipliers {
		if t := &m.multipliers[i]; t.amount > 0 {
			m.bound -= t.amount
			for _, s := range t.members {
				m.reducedCosts[s.From] += t.amount
				m.reducedCosts[s.To] -= t.amount
			}
		}
	}
	var multipliers int64
	m.reducedCosts = m.reducedCosts[:len(m.sites)]
	for i, cost := range m.costs {
		multipliers += m.reducedCosts[i]
		m.reducedCosts[i] = cost + multipliers
	}
	m.pick()
	for _, pick := range m.picks {
		m.bound += pick.reducedCost
	}
	m.bound += int64(m.count-len(m.picks)) * m.unseen
}

// pick finds the least reduced costs.
func (m *relaxation) pick() {
	cutoff := m.unseen
	if len(m.picks) == m.count { // the last picks are still cheap, and so rule out most sites
		dearest := int64(0)
		for _, pick := range m.picks {
			dearest = max(dearest, m.reducedCosts[pick.site])
		}
		cutoff = min(cutoff, dearest+1)
	}
	m.picks, m.margin = m.cheapest(m.picks, m.count, cutoff), m.unseen
	if len(m.picks) == m.count {
		m.margin = m.picks[m.count-1].reducedCost
	}
}

// cheapest returns the n least reduced costs below cutoff, in the memory of entries.
// If there are n, the greatest is last.
func (m *relaxation) cheapest(entries []entry, n int, cutoff int64) []entry {
	entries = entries[:0]
	trim := func() {
		rank.Select(entries, n-1, cheaper)
		entries, cutoff = entries[:n], entries[n-1].reducedCost
	}
	for i, reducedCost := range m.reducedCosts {
		if reducedCost < cutoff {
			entries = append(entries, entry{reducedCost, int32(i)})
			if len(entries) == 3*n {
				trim()
			}
		}
	}
	if len(entries) >= n {
		trim()
	}
	return entries
}

// boundWith returns a bound on the sets that hold a site of this reduced cost.
func (m *relaxation) boundWith(reducedCost int64) int64 {
	return m.bound + max(0, reducedCost-m.margin)
}

// size is about how many steps updateBound takes.
func (m *relaxation) size() int {
	size := len(m.sites) + 16*m.count
	for _, t := range m.multipliers {
		size += 2 * len(t.members)
	}
	return size
}
