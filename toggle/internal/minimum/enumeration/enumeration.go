package enumeration

import (
	"math"
	"sync"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// The walk tries every solution of a component, for any number of colours. It takes them in
// blocks that differ only in their low digits. Within a block, classes that agree on the
// low patterns shift together, so their savings are summed once for each shift, and a
// solution then costs one look-up for each such group in place of one for each class.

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
	return coset.ScanPlan(func(res compute.Resources, p *coset.Problem, best *rank.TopK[coset.Candidate]) bool {
		return blocks().scan(res, p, best)
	}, work), true
}

func newEnumeration(c *coset.Component) *enumeration {
	w := &enumeration{groupOf: make([]int32, len(c.Signatures))}
	w.low, w.work = bestBlock(c)
	for range len(c.Radix) - w.low {
		w.patterns = append(w.patterns, make([]uint8, len(c.Signatures)))
	}
	groups := map[string]int32{}
	amounts := make([]uint8, w.low)
	for class, sig := range c.Signatures {
		clear(amounts)
		for pattern, amount := range sig.All() {
			if int(pattern) < w.low {
				amounts[pattern] = amount
			} else {
				w.patterns[int(pattern)-w.low][class] = amount
			}
		}
		group, known := groups[string(amounts)]
		if !known {
			group = int32(len(w.shifts))
			groups[string(amounts)], w.shifts = group, append(w.shifts, blockShifts(c, amounts))
		}
		w.groupOf[class] = group
	}
	return w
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

func blockShifts(c *coset.Component, amounts []uint8) []uint8 {
	sums := mixed.Tabulate(nil, c.Radix[:len(amounts)], func(place, digit int) int { return digit * int(amounts[place]) })
	shifts := make([]uint8, len(sums))
	for i, sum := range sums {
		shifts[i] = uint8(int(sum) % c.Colors)
	}
	return shifts
}

func (w *enumeration) scan(res compute.Resources, p *coset.Problem, r *rank.TopK[coset.Candidate]) bool {
	const taskWork = 1 << 16
	savings := p.Savings()
	blocks := mixed.ExactCount(p.Radix[w.low:])
	perTask := 1 + uint64(taskWork*float64(blocks)/w.work)
	return res.Within(w.work, 0).Divide((blocks+perTask-1)/perTask, func() func(uint64) {
		walker := w.newWorker(p, savings)
		return func(task uint64) {
			cutoff := r.Offer()
			for block := task * perTask; block < min(blocks, (task+1)*perTask); block++ {
				walker.MoveTo(block)
				for i, saving := range walker.sumBlock() {
					if e := (coset.Candidate{Gain: saving, Index: block*uint64(len(walker.sums)) + uint64(i)}); e.Beats(cutoff) {
						cutoff = r.Offer(e)
					}
				}
			}
		}
	})
}

// A worker is one thread's place in a walk.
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
