package packing

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// An ascent raises a relaxation's bound by the volume algorithm (Barahona and Anbil, 2000):
// a multiplier goes up if its point is, on average, under more than one of the picks, and down
// if under fewer. A point gets a multiplier only when two picks are seen to share it.
//
// Products are converted to float64 before they are added, so that no CPU fuses them.
type ascent struct {
	*relaxation
	stride float64 // the share of the way to the target that a step tries to go
	misses int     // steps since the bound last rose

	best            int64     // the highest bound
	bestMultipliers []int64   // for each multiplier, its amount then
	excess          []float64 // for each multiplier, the average number of picks on it, less one
	hasMultiplier   map[point]bool
	before          []int32 // for each site, how many picks come before it
	rng             *rand.Rand
}

// ascend takes up to so many steps towards a bound of target, and leaves the best multipliers in
// the relaxation. It stops once the bound passes limit.
func (m *relaxation) ascend(ctx context.Context, steps int, limit, target int64) {
	a := ascent{relaxation: m, stride: 0.1, best: m.bound, hasMultiplier: map[point]bool{},
		before: make([]int32, len(m.sites)+1), rng: rand.New(rand.NewPCG(uint64(steps), 0))}
	for _, t := range m.multipliers {
		a.bestMultipliers, a.excess, a.hasMultiplier[t.at] = append(a.bestMultipliers,
			t.amount), append(a.excess, 0), true
	}
	for step := 0; step < steps && a.best <= limit && a.stride > 1e-7 && ctx.Err() == nil; step++ {
		if step < 32 || step%8 == 0 {
			a.addMultipliers()
		}
		a.learn(blend(step))
		a.step(target)
	}
	for i := range m.multipliers {
		m.multipliers[i].amount = a.bestMultipliers[i]
	}
	m.updateBound()
}

// blend returns the weight of the latest picks in the averages. These lengthen as the steps get finer.
func blend(step int) float64 {
	if step == 0 {
		return 1
	}
	return max(0.01, min(0.1, 30/float64(step+1)))
}

// addMultipliers adds a point for each pick that clashes with another.
func (a *ascent) addMultipliers() {
	picks := slices.SortedFunc(slices.Values(a.picks), func(x, y entry) int {
		return cmp.Or(cmp.Compare(a.sites[x.site].Row, a.sites[y.site].Row), cmp.Compare(x.site, y.site))
	})
	for i, pick := range picks {
		site := a.sites[pick.site]
		for _, later := range picks[i+1:] {
			other := a.sites[later.site]
			if int(other.Row-site.Row) >= a.reach.Dy() {
				break
			}
			at, met := a.meet(site, other, 0)
			if !met {
				continue
			}
			if a.hasMultiplier[at] {
				at, _ = a.meet(site, other, a.rng.Uint32())
			}
			if !a.hasMultiplier[at] {
				a.multipliers = append(a.multipliers, multiplier{at: at, members: a.covering(at)})
				a.bestMultipliers, a.excess, a.hasMultiplier[at] = append(a.bestMultipliers,
					0), append(a.excess, 0), true
			}
			break
		}
	}
}

// learn blends the picks into the averages, and adapts the stride to how the last step went.
func (a *ascent) learn(blend float64) {
	clear(a.before)
	for _, pick := range a.picks {
		a.before[pick.site+1] = 1
	}
	var picks int32
	for i, picked := range a.before {
		picks += picked
		a.before[i] = picks
	}
	agreement := 0.0 // of the picks with the direction that led to them
	for i := range a.multipliers {
		excess := int32(-1)
		for _, s := range a.multipliers[i].members {
			excess += a.before[s.To] - a.before[s.From]
		}
		if a.multipliers[i].amount > 0 {
			agreement += float64(a.excess[i] * float64(excess))
		}
		a.excess[i] += float64(blend * (float64(excess) - a.excess[i]))
	}
	if a.misses == 0 && agreement > 0 {
		a.stride = min(2, a.stride*1.5)
	} else if a.misses%20 == 19 {
		a.stride *= 0.66
	}
}

// step tries multipliers a little way from the best.
func (a *ascent) step(target int64) {
	norm := 1e-3
	for i, excess := range a.excess {
		if excess > 0 || a.bestMultipliers[i] > 0 {
			norm += float64(excess * excess)
		}
	}
	length := a.stride * float64(target-a.best) / norm
	for i, excess := range a.excess {
		a.multipliers[i].amount = int64(max(0, min(float64(a.bestMultipliers[i])+float64(length*excess), never)))
	}
	a.updateBound()
	a.misses++
	if a.bound > a.best {
		a.best, a.misses = a.bound, 0
		for i := range a.multipliers {
			a.bestMultipliers[i] = a.multipliers[i].amount
		}
	}
}
