package minimum

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A Table holds the fewest presses of every solvable change.
type Table struct {
	sys    *linear.System
	curve  cost.Curve
	radix  []int
	steps  [][]uint8
	depths interface {
		at(change int) int
		find(from, depth int, skip uint64) int
	}
	// before[p][n] counts the changes of n presses ahead of page p; the last has them all.
	before [][]uint64
}

// Table works out the fewest presses of every solvable change. It ignores the moves' prices,
// and all moves must count their presses by one curve.
func (s *Space) Table(ctx context.Context, opts Options) (*Table, error) {
	const mostTableBits = 36
	res := opts.resources(ctx)
	colors := s.System.Colors
	changeBits := s.Sweep.SolvableBits()
	// Each move that reaches new changes multiplies their number by some q, for q-1 presses at most.
	deepest := (colors - 1) * (1 + int(changeBits/math.Log2(float64(colors))+0.5))
	bytes := math.Exp2(changeBits) * float64(1+min(deepest/math.MaxUint8, 1))
	if changeBits > mostTableBits || math.Round(bytes) > float64(min(res.Memory, math.MaxInt)) {
		return nil, fmt.Errorf("%w: a table of about 2^%.0f solvable boards doesn't fit in %v",
			ErrTooLarge, changeBits, memory.Size(res.Memory))
	}
	t := &Table{sys: s.System, curve: s.Costs.AllCurves(colors)[0]}
	t.radix, t.steps = s.coordinates()
	if deepest < math.MaxUint8 {
		fillTable[uint8](res, t, deepest)
	} else {
		fillTable[uint16](res, t, deepest)
	}
	if res.Stopped() {
		return nil, ctx.Err()
	}
	return t, nil
}

// Histogram returns how many changes need 0, 1, 2... presses. Its last entry is not 0.
func (t *Table) Histogram() []uint64 {
	total := t.before[len(t.before)-1]
	for total[len(total)-1] == 0 {
		total = total[:len(total)-1]
	}
	return slices.Clone(total)
}

// Solutions yields a shortest solution of every change that needs exactly n presses, once, in an order
// that start picks. It takes long strides, since neighbours in the table are much alike.
func (t *Table) Solutions(n int, start uint64) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		histogram := t.Histogram()
		if n >= len(histogram) {
			return
		}
		changes := histogram[n]
		stride, _ := bits.Mul64(changes, coset.GoldenSection)
		for intmath.GCD(stride, changes) != 1 {
			stride++
		}
		for range changes {
			start %= changes
			presses := t.presses(n, start)
			start += stride
			if !yield(presses) {
				return
			}
		}
	}
}

// presses returns a shortest solution of the i-th change that needs exactly n presses.
func (t *Table) presses(n int, i uint64) []uint8 {
	page, _ := slices.BinarySearchFunc(t.before, i+1, func(before []uint64, want uint64) int {
		return cmp.Compare(before[n], want)
	})
	page--
	change := mixed.Digits(uint64(t.depths.find(page*compute.PageSize, n, i-t.before[page][n])), t.radix)
	presses := make([]uint8, len(t.steps))
	// A press that brings a change no nearer can't help later either, so one pass will do.
	for _, press := range t.curve.Generators() {
		for move := 0; n > 0 && move < len(presses); {
			nearer := mixed.Multiple(t.steps[move], -int(press), t.radix)
			mixed.Add(nearer, change, t.radix)
			if t.depths.at(mixed.Number(nearer, t.radix)) < n {
				presses[move] = uint8((int(presses[move]) + int(press)) % t.sys.Colors)
				change, n = nearer, n-1
			} else {
				move++
			}
		}
	}
	return presses
}

type depths[T uint8 | uint16] []T

func (d depths[T]) at(change int) int { return int(d[change]) }

// find returns the change of a depth that follows skip others of it, counted from a change.
func (d depths[T]) find(from, depth int, skip uint64) int {
	for ; ; from, skip = from+1, skip-1 {
		from += slices.Index(d[from:], T(depth))
		if skip == 0 {
			return from
		}
	}
}

// fillTable lets each move in turn shorten every change, by each of the curve's Steps.
// Moves that touch only low digits go first, when little of the table is within reach.
func fillTable[T uint8 | uint16](res compute.Resources, t *Table, deepest int) {
	res = res.Within(mixed.Count(t.radix), 0)
	d := depths[T](compute.Filled(res, int(mixed.Count(t.radix)), ^T(0)))
	d[0] = 0
	var forward mixed.Shift
	for _, step := range distinctSteps(t.steps) {
		radix := t.radix[:len(step)]
		for _, times := range t.curve.Steps() {
			if res.Stopped() {
				return
			}
			forward.Set(radix, mixed.Multiple(step, int(times), radix))
			d.shorten(res.Within(mixed.Count(radix), 0), forward, int(t.curve[times]))
		}
	}
	t.depths, t.before = d, make([][]uint64, intmath.CeilDiv(len(d), compute.PageSize)+1)
	for page := range t.before {
		t.before[page] = make([]uint64, deepest+1)
	}
	res.EachPage(len(d), func(start, end int) {
		counts := t.before[start/compute.PageSize+1]
		for _, depth := range d[start:end] {
			counts[depth]++
		}
	})
	for p, counts := range t.before[1:] {
		for n := range counts {
			counts[n] += t.before[p][n]
		}
	}
}

// distinctSteps returns the steps without their trailing zeros, shortest first.
func distinctSteps(steps [][]uint8) (distinct [][]uint8) {
	for _, step := range steps {
		for len(step) > 0 && step[len(step)-1] == 0 {
			step = step[:len(step)-1]
		}
		distinct = append(distinct, step)
	}
	smallsort.Stable(distinct, func(a, b []uint8) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b))
	})
	return slices.CompactFunc(distinct, slices.Equal)
}

// shorten offers every change the way through a shift, at so many presses. It works in
// place, since a depth that is already shortened is still that of a real solution.
// The shift takes runs of changes round in cycles, and one thread has each cycle.
func (d depths[T]) shorten(res compute.Resources, forward mixed.Shift, presses int) {
	run := len(forward.Low)
	res.Each(len(forward.High), func(first int) {
		for h := int(forward.High[first]); h != first; h = int(forward.High[h]) {
			if h < first {
				return
			}
		}
		for h := first; ; {
			next := int(forward.High[h])
			shortenRun(d[next*run:][:run], d[h*run:][:run], forward.Low, presses)
			h = next
			if h == first {
				return
			}
		}
	})
}

func shortenRun[T uint8 | uint16](to, from []T, forward []int32, presses int) {
	for i, target := range forward[:len(from)] {
		to[target] = T(min(int(to[target]), int(from[i])+presses))
	}
}
