// Package enumeration tries every solution of a component, for any number of colours.
//
// It takes the solutions in blocks that differ only in their low digits. Within a block, classes that agree on
// the low patterns shift together and form a group. A group's savings are summed once for each shift, so
// a solution costs one look-up for each group in place of one for each class.
package enumeration

import (
	"math"
	"sync"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

type enumeration struct {
	work     float64
	low      int       // how many digits vary within a block
	groupOf  []int32   // of each class
	shifts   [][]uint8 // of each group, for each solution of a block
	patterns [][]uint8 // the amount of each high pattern in each class
}

// Plan prepares the enumeration of a component whose solutions can be numbered in a word.
func Plan(_ compute.Resources, c *coset.Component, _ float64) (coset.Plan, bool) {
	if mixed.Count(c.Radix) > math.MaxInt64 {
		return coset.Plan{}, false
	}
	_, work := bestBlock(c)
	blocks := sync.OnceValue(func() *enumeration { return newEnumeration(c) })
	return coset.ScanPlan(func(res compute.Resources, p *coset.Problem, best *coset.List) bool {
		return blocks().scan(res, p, best)
	}, work), true
}

func newEnumeration(c *coset.Component) *enumeration {
	e := &enumeration{groupOf: make([]int32, len(c.Signatures))}
	e.low, e.work = bestBlock(c)
	for range len(c.Radix) - e.low {
		e.patterns = append(e.patterns, make([]uint8, len(c.Signatures)))
	}
	groups := map[string]int32{}
	for class, sig := range c.Signatures {
		amounts := sig.Amounts(len(c.Radix))
		for i, pattern := range e.patterns {
			pattern[class] = amounts[e.low+i]
		}
		group, known := groups[string(amounts[:e.low])]
		if !known {
			group = int32(len(e.shifts))
			groups[string(amounts[:e.low])] = group
			e.shifts = append(e.shifts, mixed.WeightedSums(c.Radix[:e.low], amounts, c.Colors))
		}
		e.groupOf[class] = group
	}
	return e
}

// bestBlock returns the number of low digits that makes the least work, and that work.
func bestBlock(c *coset.Component) (low int, work float64) {
	classes, groups := float64(len(c.Signatures)), 1.0
	work = coset.InfiniteWork
	for digits := 1; digits <= len(c.Radix); digits++ {
		size := mixed.Count(c.Radix[:digits])
		groups = min(classes, groups*float64(c.Colors))
		if digits > 1 && size*groups > compute.SmallTables {
			break
		}
		perBlock := 40 + classes*float64(c.Colors+4) + size*groups
		if total := perBlock * mixed.Count(c.Radix[digits:]); total < work {
			low, work = digits, total
		}
	}
	return low, work
}

func (e *enumeration) scan(res compute.Resources, p *coset.Problem, best *coset.List) bool {
	const taskWork = 1 << 16
	savings := p.Savings()
	blocks := mixed.ExactCount(p.Radix[e.low:])
	perTask := 1 + uint64(taskWork*float64(blocks)/e.work)
	return res.Within(e.work, 0).Divide((blocks+perTask-1)/perTask, func() func(uint64) {
		w := e.newWorker(p, savings)
		return func(task uint64) {
			cutoff := best.Offer()
			for block := task * perTask; block < min(blocks, (task+1)*perTask); block++ {
				w.MoveTo(block)
				for i, saving := range w.sumBlock() {
					candidate := coset.Candidate{Gain: saving, Index: block*uint64(len(w.sums)) + uint64(i)}
					if candidate.Beats(cutoff) {
						cutoff = best.Offer(candidate)
					}
				}
			}
		}
	})
}

// A worker is one thread's place in an enumeration.
type worker struct {
	*enumeration
	*mixed.Odometer // of the high digits
	savings         []int64
	grouped, sums   []int64
}

func (e *enumeration) newWorker(p *coset.Problem, savings []int64) *worker {
	cells := len(e.shifts) * p.Colors
	words := make([]int64, cells+len(e.shifts[0]))
	high := mixed.NewOdometer(p.Colors, p.Radix[e.low:], e.patterns, len(e.groupOf))
	return &worker{e, high, savings, words[:cells], words[cells:]}
}

// sumBlock returns the saving of each solution in the block.
func (w *worker) sumBlock() []int64 {
	clear(w.grouped)
	for class, group := range w.groupOf {
		from, to := w.savings[class*w.Colors:][:w.Colors], w.grouped[int(group)*w.Colors:][:w.Colors]
		offset := int(w.Offsets[class])
		for shift := range to {
			to[shift] += from[mixed.Wrap(shift+offset, len(from))]
		}
	}
	clear(w.sums)
	for group, shifts := range w.shifts {
		savings, sums := w.grouped[group*w.Colors:][:w.Colors], w.sums[:len(shifts)]
		for i, shift := range shifts {
			sums[i] += savings[shift]
		}
	}
	return w.sums
}
