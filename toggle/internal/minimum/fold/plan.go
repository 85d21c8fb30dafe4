package fold

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// PlanPlain prepares the fold along the plain chain, if finding the chain takes little beside a rival method's work.
func PlanPlain(_ compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool) {
	// With two colours the Walsh-Hadamard transform does the same work in fewer steps.
	if c.Colors == 2 || rival <= 4*fixWork(c)*float64(len(c.Radix)) {
		return coset.Plan{}, false
	}
	return planChain(c, plainChain(c))
}

// PlanMerging is PlanPlain for the chain that merges the most groups.
func PlanMerging(res compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool) {
	const mostFormWork, leastLeafWork = 1 << 27, 0.25
	formWork := fixWork(c) * (2*sampledGroups + triedForms)
	if formWork >= mostFormWork || rival <= 64*formWork {
		return coset.Plan{}, false
	}
	return planChain(c, mergingChain(res, c, rival/leastLeafWork))
}

func planChain(c *coset.Component, ch *chain) (coset.Plan, bool) {
	if ch == nil {
		return coset.Plan{}, false
	}
	top, work := ch.split(rowWords * 64 / laneBitsFor(c.Reach()))
	bytes := c.SavingsBytes() + float64(ch.tableBytes(top))
	for i, l := range ch.levels[top : len(ch.levels)-1] {
		bytes += 4 * float64(l.radix) * float64(ch.sources(top+i))
	}
	solve := func(res compute.Resources, p *coset.Problem) { solve(res, p, ch) }
	return coset.Plan{Work: work, Bytes: bytes, Divisible: true, Solve: solve}, true
}

func (l *level) rows() (rows int) {
	for _, order := range l.orders {
		rows += order
	}
	return rows
}

// sources counts the rows that are read to make the level after one.
func (ch *chain) sources(level int) (rows int) {
	for _, parent := range ch.levels[level].parents {
		rows += ch.levels[level+1].orders[parent]
	}
	return rows
}

// tableBytes is the size of one thread's tables, from a level on.
func (ch *chain) tableBytes(top int) (bytes int) {
	for _, l := range ch.levels[top:] {
		bytes += 8 * rowWords * l.rows()
	}
	return bytes
}

// bounded reports whether a level's bound is worth its work. It is likely to rule a setting
// out once the groups have no more settings than the component has solutions.
func (ch *chain) bounded(level int) bool {
	return level == len(ch.levels)-1 || ch.levels[level].logSettings <= ch.logSolutions
}

// subtreeWork estimates the work below one table of each level. The conversions keep a CPU
// from fusing a sum, which would round it differently.
func (ch *chain) subtreeWork() []float64 {
	const (
		perCall, perRow, perUncachedRow = 8, 0.75, 2
		cachedRows                      = 1 << 12
		passing                         = 0.25 // the share of tables that a bound lets through
	)
	work := make([]float64, len(ch.levels))
	for i, l := range slices.Backward(ch.levels) {
		rowWork := perRow
		if l.rows() > cachedRows {
			rowWork = perUncachedRow
		}
		if i+1 < len(work) {
			work[i] = float64(l.radix) * (perCall + float64(rowWork*float64(ch.sources(i))) + work[i+1])
		}
		if ch.bounded(i) {
			work[i] = perCall + float64(rowWork*float64(l.rows())) + float64(passing*work[i])
		}
	}
	return work
}

// split returns how many digits are spread over tasks and lanes, and the work of all tasks.
// Tasks are as short as they can be while filling their first tables adds little.
func (ch *chain) split(lanes int) (top int, work float64) {
	const leastTasks, longTask = 16, 1 << 24
	classes, settings, least := len(ch.levels[0].orders), 1.0, coset.InfiniteWork
	for i, subtree := range ch.subtreeWork() {
		task := subtree + float64(lanes*classes*(4+ch.ring.N))
		total := float64(math.Ceil(settings/float64(lanes)) * task)
		score := total + float64(task*leastTasks/4)
		if task > longTask {
			score *= 1.125
		}
		if score < least {
			top, work, least = i, total, score
		}
		settings *= float64(ch.levels[i].radix)
	}
	return top, work + float64(50*classes*ch.ring.N*len(ch.levels))
}

// A run is so many consecutive items of one size.
type run struct{ count, size uint32 }

func appendRun(runs []run, count, size int) []run {
	if last := len(runs) - 1; last >= 0 && runs[last].size == uint32(size) {
		runs[last].count += uint32(count)
		return runs
	}
	return append(runs, run{uint32(count), uint32(size)})
}

// A stage lays out the table of one level, and says how it follows from the table before.
type stage struct {
	starts  []int // of each group's rows
	rows    int
	groups  []run // by their rows
	bounded bool
	lengthy bool // whether the work below it is enough to look at the context first

	sums    []run      // its rows, by how many rows each adds up
	sources [][]uint32 // for each value of the digit before, where those start, in words
}

// stages returns the stages of the levels from top on.
func (ch *chain) stages(top int) (stages []stage) {
	const lengthyWork = 1 << 18
	work := ch.subtreeWork()
	for i := top; i < len(ch.levels); i++ {
		orders := ch.levels[i].orders
		children := make([][]int, len(orders))
		if i > top {
			for g, parent := range ch.levels[i-1].parents {
				children[parent] = append(children[parent], g)
			}
		}
		// Long runs keep the kernels' branches predictable.
		layout := indexes.UpTo[int32](len(orders))
		smallsort.Stable(layout, func(a, b int32) int {
			return cmp.Or(orders[a]-orders[b], len(children[a])-len(children[b]))
		})
		s := stage{starts: make([]int, len(orders)), bounded: ch.bounded(i), lengthy: work[i] > lengthyWork}
		for _, g := range layout {
			s.starts[g] = s.rows
			s.rows += orders[g]
			s.groups = appendRun(s.groups, 1, orders[g])
			s.sums = appendRun(s.sums, orders[g], len(children[g]))
		}
		if i > top {
			s.sources = ch.listSources(i-1, stages[len(stages)-1].starts, layout, children)
		}
		stages = append(stages, s)
	}
	return stages
}

// listSources returns, for each value of a level's digit, the rows that add up to each row of the next.
func (ch *chain) listSources(level int, starts []int, layout []int32, children [][]int) [][]uint32 {
	from, orders, colors := &ch.levels[level], ch.levels[level+1].orders, ch.ring.N
	lists := make([][]uint32, from.radix)
	for digit := range lists {
		list := make([]uint32, 0, ch.sources(level))
		for _, parent := range layout {
			for shift := 0; shift < colors; shift += colors / orders[parent] {
				for _, g := range children[parent] {
					own := ch.ring.Mod(int(from.amounts[g])*digit + int(from.units[g])*shift)
					list = append(list, uint32(rowWords*(starts[g]+int(own)*from.orders[g]/colors)))
				}
			}
		}
		lists[digit] = list
	}
	return lists
}
