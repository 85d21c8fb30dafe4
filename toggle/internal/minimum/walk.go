package minimum

import (
	"math"
	"sync"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// The walk tries every solution of a component, for any number of colours. It takes them in
// blocks that differ only in their low digits. Within a block, classes that agree on the
// low patterns shift together, so their savings are summed once for each shift, and a
// solution then costs one look-up for each such group in place of one for each class.

type walk struct {
	work     float64
	low      int       // how many digits vary within a block
	groupOf  []int32   // of each class
	shifts   [][]uint8 // of each group, for each solution of a block
	patterns [][]uint8 // the amount of each high pattern in each class
}

// planEnumeration prepares the enumeration of a component whose solutions can be numbered in a word.
func planEnumeration(_ resources, p *component, _ float64) (plan, bool) {
	if count(p.radix) > math.MaxInt64 {
		return plan{}, false
	}
	_, work := walkBlock(p)
	blocks := sync.OnceValue(func() *walk { return newWalk(p) })
	return scanPlan(func(res resources, p *problem, best *rank.TopK[entry]) bool {
		return blocks().scan(res, p, best)
	}, work), true
}

func newWalk(p *component) *walk {
	w := &walk{groupOf: make([]int32, len(p.signatures))}
	w.low, w.work = walkBlock(p)
	for range len(p.radix) - w.low {
		w.patterns = append(w.patterns, make([]uint8, len(p.signatures)))
	}
	groups := map[string]int32{}
	amounts := make([]uint8, w.low)
	for class, sig := range p.signatures {
		clear(amounts)
		for pattern, amount := range sig.all() {
			if int(pattern) < w.low {
				amounts[pattern] = amount
			} else {
				w.patterns[int(pattern)-w.low][class] = amount
			}
		}
		group, known := groups[string(amounts)]
		if !known {
			group = int32(len(w.shifts))
			groups[string(amounts)], w.shifts = group, append(w.shifts, blockShifts(p, amounts))
		}
		w.groupOf[class] = group
	}
	return w
}

// walkBlock returns the number of low digits that makes the least work, and that work.
func walkBlock(p *component) (low int, work float64) {
	classes, groups := float64(len(p.signatures)), 1.0
	work = infiniteWork
	for digits := 1; digits <= len(p.radix); digits++ {
		size := count(p.radix[:digits])
		groups = min(classes, groups*float64(p.colors))
		if digits > 1 && size*groups > smallTables {
			break
		}
		perBlock := 40 + classes*float64(p.colors+4) + size*groups
		if total := perBlock * count(p.radix[digits:]); total < work {
			low, work = digits, total
		}
	}
	return low, work
}

func blockShifts(p *component, amounts []uint8) []uint8 {
	sums := tabulate(nil, p.radix[:len(amounts)], func(place, digit int) int { return digit * int(amounts[place]) })
	shifts := make([]uint8, len(sums))
	for i, sum := range sums {
		shifts[i] = uint8(int(sum) % p.colors)
	}
	return shifts
}

func (w *walk) scan(res resources, p *problem, r *rank.TopK[entry]) bool {
	const taskWork = 1 << 16
	savings := p.savings()
	blocks := product(p.radix[w.low:])
	perTask := 1 + uint64(taskWork*float64(blocks)/w.work)
	return res.within(w.work, 0).scan((blocks+perTask-1)/perTask, func() func(uint64) {
		walker := w.newWalker(p, savings)
		return func(task uint64) {
			cutoff := r.Offer()
			for block := task * perTask; block < min(blocks, (task+1)*perTask); block++ {
				walker.moveTo(block)
				for i, saving := range walker.sumBlock() {
					if e := (entry{saving, block*uint64(len(walker.sums)) + uint64(i)}); e.beats(cutoff) {
						cutoff = r.Offer(e)
					}
				}
			}
		}
	})
}

// A walker is one thread's place in a walk.
type walker struct {
	*walk
	*odometer     // of the high digits
	savings       []int64
	grouped, sums []int64
}

func (w *walk) newWalker(p *problem, savings []int64) *walker {
	cells := len(w.shifts) * p.colors
	words := make([]int64, cells+len(w.shifts[0]))
	high := newOdometer(p.colors, p.radix[w.low:], w.patterns, len(w.groupOf))
	return &walker{w, high, savings, words[:cells], words[cells:]}
}

// sumBlock returns the saving of each solution in the block.
func (w *walker) sumBlock() []int64 {
	clear(w.grouped)
	for class, group := range w.groupOf {
		from, to := w.savings[class*w.colors:][:w.colors], w.grouped[int(group)*w.colors:][:w.colors]
		offset := int(w.offsets[class])
		for shift := range to {
			to[shift] += from[wrap(shift+offset, len(from))]
		}
	}
	clear(w.sums)
	for group, shifts := range w.shifts {
		savings, sums := w.grouped[group*w.colors:][:w.colors], w.sums[:len(shifts)]
		for i, shift := range shifts {
			sums[i] += savings[shift]
		}
	}
	return w.sums
}
