// Package elimination solves components whose patterns are many but mostly local, as holes make them.
// The method is known as bucket elimination.
//
// A pattern that presses few classes meets few other patterns. Its best digit is tabulated for every setting of
// the patterns that it meets. The pattern then drops out, and leaves that table of savings to the next of those
// patterns to go. Patterns that reach across the board go last. The work is linear in the number of patterns,
// and exponential only in how many meet.
package elimination

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A bucket holds what is summed when one pattern drops out.
type bucket struct {
	scope    []int32 // the patterns that it depends on, in order of going: its own first
	radix    []int
	classes  []int32
	children []int32 // patterns whose tables it takes
}

type elimination struct {
	order   []int32
	buckets []bucket // of each pattern
}

const mostBucketSize = 1 << 22

// Plan prepares an elimination, unless its work passes a rival method's.
func Plan(_ compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool) {
	if rival < float64(1000*len(c.Signatures)) {
		return coset.Plan{}, false
	}
	e := &elimination{order: localFirst(c), buckets: make([]bucket, len(c.Radix))}
	turn := make([]int, len(c.Radix))
	for i, pattern := range e.order {
		turn[pattern] = i
	}
	byTurn := func(a, b int32) int { return cmp.Compare(turn[a], turn[b]) }
	for class, sig := range c.Signatures {
		first := sig.Lowest()
		for pattern := range sig.All() {
			if turn[pattern] < turn[first] {
				first = pattern
			}
		}
		e.buckets[first].classes = append(e.buckets[first].classes, int32(class))
	}
	plan := coset.Plan{Solve: e.solve, Bytes: c.SavingsBytes()}
	var largest float64
	for _, pattern := range e.order {
		b := &e.buckets[pattern]
		if !e.findScope(c, pattern) {
			return coset.Plan{}, false
		}
		slices.SortFunc(b.scope, byTurn)
		for _, other := range b.scope {
			b.radix = append(b.radix, c.Radix[other])
		}
		if len(b.scope) > 1 {
			parent := &e.buckets[b.scope[1]]
			parent.children = append(parent.children, pattern)
		}
		size := mixed.Count(b.radix)
		plan.Work += (3*size + 200) * float64(1+len(b.classes)+len(b.children))
		plan.Bytes += 9 * mixed.Count(b.radix[1:])
		largest = max(largest, size)
		if plan.Work > rival {
			return coset.Plan{}, false
		}
	}
	plan.Bytes += 12 * largest
	return plan, true
}

// localFirst orders the patterns by how many classes they press.
func localFirst(c *coset.Component) []int32 {
	order, classes := indexes.UpTo[int32](len(c.Radix)), make([]int, len(c.Radix))
	for _, sig := range c.Signatures {
		for pattern := range sig.All() {
			classes[pattern]++
		}
	}
	smallsort.Stable(order, func(a, b int32) int { return cmp.Compare(classes[a], classes[b]) })
	return order
}

// findScope collects the patterns of a bucket, and reports whether they are few enough.
func (e *elimination) findScope(c *coset.Component, pattern int32) bool {
	b, size := &e.buckets[pattern], 1.0
	include := func(other int32) {
		if size <= mostBucketSize && !slices.Contains(b.scope, other) {
			b.scope, size = append(b.scope, other), size*float64(c.Radix[other])
		}
	}
	include(pattern)
	for _, class := range b.classes {
		for other := range c.Signatures[class].All() {
			include(other)
		}
	}
	for _, child := range b.children {
		for _, other := range e.buckets[child].scope[1:] {
			include(other)
		}
	}
	return size <= mostBucketSize
}

func (e *elimination) solve(res compute.Resources, p *coset.Problem) {
	savings := p.Savings()
	tables, bestDigit := make([][]int64, len(e.buckets)), make([][]uint8, len(e.buckets))
	var saving int64
	for _, pattern := range e.order {
		b := &e.buckets[pattern]
		sums := e.sumBucket(res, p, b, savings, tables)
		if res.Stopped() {
			return
		}
		tables[pattern], bestDigit[pattern] = dropDigit(sums, b.radix[0])
		if len(b.scope) == 1 {
			saving += tables[pattern][0]
		}
	}
	digits := make([]uint8, len(e.buckets))
	for _, pattern := range slices.Backward(e.order) {
		b := &e.buckets[pattern]
		digits[pattern] = bestDigit[pattern][mixed.Number(indexes.Pick(digits, b.scope[1:]), b.radix[1:])]
	}
	p.Found(digits, saving)
	p.Proved(0)
}

// sumBucket returns a bucket's saving for every setting of its scope, and frees its children's tables.
func (e *elimination) sumBucket(
	res compute.Resources, p *coset.Problem, b *bucket, savings []int64, tables [][]int64,
) []int64 {
	sums := make([]int64, int(mixed.Count(b.radix)))
	factor := make([]int, len(b.scope)) // of each digit, in the index of the table being added
	var index []int32
	add := func(table []int64) {
		if res.Stopped() {
			return
		}
		index = mixed.Tabulate(index, b.radix, func(place, digit int) int32 {
			return int32(digit * factor[place] % len(table))
		})
		for i, at := range index {
			sums[i] += table[uint32(at)%uint32(len(table))]
		}
		clear(factor)
	}
	for _, class := range b.classes {
		for pattern, amount := range p.Signatures[class].All() {
			factor[slices.Index(b.scope, pattern)] = int(amount)
		}
		add(savings[int(class)*p.Colors:][:p.Colors])
	}
	for _, child := range b.children {
		stride := 1
		for _, other := range e.buckets[child].scope[1:] {
			factor[slices.Index(b.scope, other)], stride = stride, stride*p.Radix[other]
		}
		add(tables[child])
		tables[child] = nil
	}
	return sums
}

// dropDigit returns, for each setting of the other digits, the best sum and the lowest digit that has it.
func dropDigit(sums []int64, radix int) (best []int64, digits []uint8) {
	best, digits = make([]int64, len(sums)/radix), make([]uint8, len(sums)/radix)
	for i := range best {
		choices := sums[i*radix:][:radix]
		best[i] = slices.Max(choices)
		digits[i] = uint8(slices.Index(choices, best[i]))
	}
	return best, digits
}
