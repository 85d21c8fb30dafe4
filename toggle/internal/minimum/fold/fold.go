// Package fold finds the best solution of a component with any number of colours, K.
//
// The saving of the solution with the digits x is
//
//	Σ saving_class(signature·x mod K)
//
// The fold fixes one digit at a time, in the order of a chain (chain.go). Each fixed digit makes more classes shift
// together, as one group. A table has a row for each group and each shift, with what the group's classes then save.
// Fixing a digit adds up rows into the next, smaller table. This is a Fourier transform over the integers
// modulo K, depth first, and kept in whole numbers by carrying a value for each shift.
//
// A row has a lane for each of up to 32 settings of the chain's first digits, and a task is one such batch.
// Near the chain's end, the sum of each group's best row bounds every solution below a table, and seldom lets
// a lane through. syndromes.go finds the true gain of a lane that passes.
package fold

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A fold is one run along a chain.
type fold struct {
	*chain
	stages    []stage
	first     *projection // onto the first stage
	syndromes *syndromes
	laneBits  int
	// A class saves base + unit·gains[class*colours+shift]. Gains are never negative, so lanes
	// add up as whole words, and reach is the most that they can come to.
	gains             []int64
	base, unit, reach int64

	settings, leaves uint64 // of the digits before the first stage, and of those after
}

func solve(res compute.Resources, p *coset.Problem, ch *chain) {
	f := &fold{chain: ch, syndromes: ch.newSyndromes(res)}
	if f.syndromes == nil {
		return
	}
	f.setGains(p.Savings())
	top, work := ch.split(f.lanes())
	f.stages, f.first = ch.stages(top), ch.project(top)
	last := ch.project(len(ch.levels) - 1)
	f.settings, f.leaves = mixed.ExactCount(last.radix[:top]), mixed.ExactCount(last.radix[top:])

	best := coset.NewList(1, p.Saving)
	tasks := (f.settings-1)/uint64(f.lanes()) + 1
	finished := p.Watching(res, best).Within(work, ch.tableBytes(top)).Divide(tasks, func() func(uint64) {
		return f.newWorker(res, best).run
	})
	for _, candidate := range coset.Sorted(res, best) {
		p.FoundShifts(f.shiftsOf(candidate.Index, last), candidate.Gain)
	}
	if finished {
		p.Proved(0)
	}
}

func (f *fold) setGains(savings []int64) {
	for row := range slices.Chunk(savings, f.ring.N) {
		least := slices.Min(row)
		f.base += least
		for shift := range row {
			row[shift] -= least
			if f.unit != 1 {
				f.unit = intmath.GCD(row[shift], f.unit)
			}
		}
		f.reach += slices.Max(row)
	}
	f.unit = max(f.unit, 1)
	for i := range savings {
		savings[i] /= f.unit
	}
	f.gains, f.reach = savings, f.reach/f.unit
	f.laneBits = laneBitsFor(f.reach)
}

func (f *fold) lanes() int { return rowWords * 64 / f.laneBits }

// lane returns one lane of a table's row.
func (f *fold) lane(table []uint64, row, lane int) int64 {
	bit := lane * f.laneBits
	return int64(table[row*rowWords+bit/64] >> (bit % 64) & (^uint64(0) >> (64 - f.laneBits)))
}

// fillLane adds the classes, each shifted by its offset, to one lane of a stage's table.
func (f *fold) fillLane(table []uint64, lane int, s *stage, onto *projection, offsets []uint8) {
	colors, orders := f.ring.N, f.levels[len(onto.radix)].orders
	word, bit := lane*f.laneBits/64, lane*f.laneBits%64
	for class, g := range onto.groups {
		gains, shift := f.gains[class*colors:][:colors], int(offsets[class])
		step := int(onto.units[class])
		if orders[g] < colors {
			step = step * colors / orders[g] % colors
		}
		for row := s.starts[g]; row < s.starts[g]+orders[g]; row++ {
			table[row*rowWords+word] += uint64(gains[shift]) << bit
			shift = mixed.Wrap(shift+step, colors)
		}
	}
}

// shiftsOf returns the classes' shifts in the best solution below a leaf's lane.
func (f *fold) shiftsOf(index uint64, last *projection) []uint8 {
	lanes := uint64(f.lanes())
	leaf := index / lanes
	o := mixed.NewOdometer(f.ring.N, last.radix, last.patterns, len(last.groups))
	o.MoveTo(leaf/f.leaves*lanes + index%lanes)
	for place := len(last.radix) - 1; place >= len(f.first.radix); place-- {
		radix := uint64(last.radix[place])
		o.SetDigit(place, uint8(leaf%radix))
		leaf /= radix
	}
	s := &f.stages[len(f.stages)-1]
	table := make([]uint64, s.rows*rowWords)
	f.fillLane(table, 0, s, last, o.Offsets)
	steps := f.syndromes.bestSteps(func(g, steps int) int64 { return f.lane(table, s.starts[g]+steps, 0) })
	for class, g := range last.groups {
		shift := steps[g] * f.ring.N / f.last().orders[g]
		o.Offsets[class] = f.ring.MulAdd(o.Offsets[class], last.units[class], uint8(shift))
	}
	return o.Offsets
}

// A worker is one thread's place in a fold.
type worker struct {
	*fold
	compute.Resources
	best       *coset.List
	odometer   *mixed.Odometer
	tables     [][]uint64 // of each stage
	bounds     row
	bySyndrome []int64

	filled    int // the lanes in use
	cutoff    coset.Candidate
	threshold uint64 // the least gain that may beat cutoff, in every lane of a word
}

func (f *fold) newWorker(res compute.Resources, best *coset.List) *worker {
	w := &worker{fold: f, Resources: res, best: best, bySyndrome: f.syndromes.newTable()}
	w.odometer = mixed.NewOdometer(f.ring.N, f.first.radix, f.first.patterns, len(f.first.groups))
	for _, s := range f.stages {
		w.tables = append(w.tables, make([]uint64, s.rows*rowWords))
	}
	return w
}

func (w *worker) run(task uint64) {
	lanes := uint64(w.lanes())
	w.filled = int(min(lanes, w.settings-task*lanes))
	clear(w.tables[0])
	for lane := range w.filled {
		w.odometer.MoveTo(task*lanes + uint64(lane))
		w.fillLane(w.tables[0], lane, &w.stages[0], w.first, w.odometer.Offsets)
	}
	w.setCutoff(w.best.Offer(), task*w.leaves*lanes)
	w.descend(0, task)
}

// setCutoff sets the candidate to beat, for the lanes numbered from index on.
func (w *worker) setCutoff(cutoff coset.Candidate, index uint64) {
	var least int64
	if floor := cutoff.Floor(index); floor >= w.base {
		least = min((floor-w.base)/w.unit, w.reach) + 1
	}
	w.cutoff, w.threshold = cutoff, uint64(least)*lowestBits(w.laneBits)
}

// descend tries all that lies below a stage's table. node numbers the task and the digits so far.
func (w *worker) descend(depth int, node uint64) {
	s, table := &w.stages[depth], w.tables[depth]
	if s.bounded && !sumMaxima(&w.bounds, table, s.groups, w.threshold, w.laneBits) {
		return
	}
	if depth == len(w.stages)-1 {
		w.finish(node)
		return
	}
	if s.lengthy && w.Stopped() {
		return
	}
	next := &w.stages[depth+1]
	for digit, sources := range next.sources {
		sumRows(w.tables[depth+1], table, sources, next.sums)
		w.descend(depth+1, node*uint64(len(next.sources))+uint64(digit))
	}
}

// finish works out the true gain of each lane whose bound may beat the cutoff.
func (w *worker) finish(leaf uint64) {
	starts, table := w.stages[len(w.stages)-1].starts, w.tables[len(w.stages)-1]
	for lane := range w.filled {
		bound := w.base + w.unit*w.lane(w.bounds[:], 0, lane)
		candidate := coset.Candidate{Gain: bound, Index: leaf*uint64(w.lanes()) + uint64(lane)}
		if !candidate.Beats(w.cutoff) {
			continue
		}
		w.syndromes.fill(w.bySyndrome, func(g, steps int) int64 { return w.lane(table, starts[g]+steps, lane) })
		candidate.Gain = w.base + w.unit*w.bySyndrome[0]
		w.setCutoff(w.best.Offer(candidate), candidate.Index)
	}
}
