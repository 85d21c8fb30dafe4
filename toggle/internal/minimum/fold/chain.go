package fold

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A chain is an order in which to fix a component's solution, one digit at a time.
//
// Each digit is the value of a linear form, such as "the shift of this class less the shift
// of that one". Fixing it leaves a subgroup of the quiet patterns, which tells fewer classes
// apart. Classes whose signatures have become equal, up to a unit, make one group: whatever
// patterns are still added, they shift together.
//
// The chain ends where the groups are nearly independent, so that each can take its own
// best shift (see syndromes.go). Any forms lead there once a digit or two are left. Good ones
// get there far sooner: where a move's shift is its row's plus its column's, fixing the
// differences between the rows leaves one group for each column, at the square root of
// the work. Such a form shows as a difference that many pairs of signatures share.
type chain struct {
	ring   *zmod.Ring
	levels []level // in the first, group 0 is empty and group c+1 is class c
	// signatures has a row for each group of the last level, over the patterns that are left.
	signatures zmod.Matrix
	patterns   int // how many entries of a row are in use
	// The logarithms of the component's solutions, and of the settings of the digits so far.
	logSolutions, logFixed int64
	toDivisor              [][]uint8 // of each amount, the units that turn it into a divisor of the colours
}

// A level holds the groups that are left after some digits. Group 0 no longer shifts.
// Where the next digit is x, a group's shift is amount·x + unit·(its parent's shift).
type level struct {
	orders      []int // of each group, how many shifts it can take: the multiples of colours/order
	logSettings int64 // of the product of the orders

	radix          int // of the next digit
	amounts, units []uint8
	parents        []int32
}

// logUnit is the logarithm of 2. Logarithms are whole numbers so that every CPU plans alike.
const logUnit = 1 << 20

func logOf(n float64) int64 { return int64(math.Round(math.Log2(n) * logUnit)) }

// mostFixedBits keeps the numbers of a chain's settings within a word.
const mostFixedBits = 60

func newChain(c *coset.Component) *chain {
	ring := zmod.New(c.Colors)
	ch := &chain{ring: ring, patterns: len(c.Radix), toDivisor: make([][]uint8, c.Colors)}
	for unit := range uint8(c.Colors) {
		if inverse := ring.Inverse(unit); inverse != 0 {
			for divisor := range properDivisors(c.Colors) {
				amount := ring.Mul(divisor, inverse)
				ch.toDivisor[amount] = append(ch.toDivisor[amount], unit)
			}
		}
	}
	for _, radix := range c.Radix {
		ch.logSolutions += logOf(float64(radix))
	}
	width := len(c.Radix)
	if len(slices.Collect(properDivisors(c.Colors))) > 1 {
		width += mostFixedBits + 1 // with zero divisors, a digit may leave a pattern of its own
	}
	size, rows := ring.Size(width), len(c.Signatures)+1
	ch.signatures = zmod.Matrix{Ring: ring, Data: make([]byte, rows*size), Rows: rows, Stride: size, Size: size}
	orders := slices.Repeat([]int{1}, rows)
	for class, sig := range c.Signatures {
		row := ch.signatures.Row(class + 1)
		for pattern, amount := range sig.All() {
			ring.Set(row, int(pattern), amount)
		}
		_, orders[class+1] = ch.normalizer(row)
	}
	ch.levels = []level{newLevel(orders)}
	return ch
}

// properDivisors yields the divisors of n below n.
func properDivisors(n int) iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for divisor := 1; divisor <= n/2; divisor++ {
			if n%divisor == 0 && !yield(uint8(divisor)) {
				return
			}
		}
	}
}

func newLevel(orders []int) level {
	var groups [256]int64
	for _, order := range orders {
		groups[order]++
	}
	l := level{orders: orders}
	for order, n := range groups {
		if n > 0 {
			l.logSettings += n * logOf(float64(order))
		}
	}
	return l
}

func (ch *chain) last() *level { return &ch.levels[len(ch.levels)-1] }

// logSyndromes is the logarithm of how many settings of the last groups there are for each
// that a quiet pattern makes.
func (ch *chain) logSyndromes() int64 { return ch.last().logSettings - (ch.logSolutions - ch.logFixed) }

// complete reports whether the last groups are nearly independent.
func (ch *chain) complete() bool {
	const fewSyndromes = 16
	return ch.logSyndromes() < logOf(float64(max(ch.ring.N, fewSyndromes))+0.5)
}

// normalizer returns the unit that turns a signature into the least of its multiples by units,
// and its order.
func (ch *chain) normalizer(signature zmod.Vector) (unit uint8, order int) {
	if ch.ring.N == 2 {
		if signature.IsZero() {
			return 1, 1
		}
		return 1, 2
	}
	first := slices.IndexFunc(signature, func(amount uint8) bool { return amount != 0 })
	if first < 0 {
		return 1, 1
	}
	units := ch.toDivisor[signature[first]]
	divisor := int(ch.ring.Mul(signature[first], units[0]))
	// Among the units that tie so far, only an amount that is no multiple of divisor can decide.
	for i := first + 1; i < ch.patterns && divisor > 1; i++ {
		amount := signature[i]
		if int(amount)%divisor == 0 {
			continue
		}
		divisor = intmath.GCD(divisor, int(amount))
		byProduct := func(a, b uint8) int { return cmp.Compare(ch.ring.Mul(a, amount), ch.ring.Mul(b, amount)) }
		best := slices.MinFunc(units, byProduct)
		units = slices.DeleteFunc(slices.Clone(units), func(u uint8) bool { return byProduct(u, best) != 0 })
	}
	return units[0], ch.ring.N / divisor
}

// normalize writes the least multiple of a signature by a unit to dst.
func (ch *chain) normalize(dst, signature zmod.Vector) (unit uint8, order int) {
	unit, order = ch.normalizer(signature)
	clear(dst)
	ch.ring.AddScaled(dst, signature, unit)
	return unit, order
}

// pivot returns a sum of the patterns on which a form has the common divisor of all its values.
func (ch *chain) pivot(form zmod.Vector) (sum zmod.Sparse, divisor int) {
	ring, value := ch.ring, uint8(0)
	divisor = ring.N
	for i := 0; i < ch.patterns && divisor > 1; i++ {
		amount := ring.At(form, i)
		if int(amount)%divisor == 0 {
			continue
		}
		divisor = intmath.GCD(divisor, int(amount))
		times := uint8(1)
		for intmath.GCD(int(ring.MulAdd(value, amount, times)), ring.N) != divisor {
			times++
		}
		value = ring.MulAdd(value, amount, times)
		sum.Index = append(sum.Index, int32(i))
		sum.Value = append(sum.Value, times)
	}
	for i, times := range sum.Value {
		sum.Value[i] = ring.Mul(times, ch.toDivisor[value][0])
	}
	return sum, divisor
}

// fix returns the chain with one more digit, the value of a form that isn't 0.
func (ch *chain) fix(form zmod.Vector) *chain {
	ring, groups, size := ch.ring, ch.signatures.Rows, ch.signatures.Size
	pivot, divisor := ch.pivot(form)
	next := *ch
	next.levels = slices.Clone(ch.levels)
	from := next.last()
	from.radix = ring.N / divisor
	from.amounts, from.units, from.parents = make([]uint8, groups), make([]uint8, groups), make([]int32, groups)
	next.logFixed += logOf(float64(from.radix))

	// Each pattern loses the multiple of the pivot that takes its form to 0. The pivot
	// itself stays as often as its form is 0.
	cancel := make(zmod.Vector, size)
	for i := range ch.patterns {
		ring.Set(cancel, i, ring.Neg(ring.At(form, i)/uint8(divisor)))
	}
	if divisor > 1 {
		ring.Set(cancel, ch.patterns, uint8(from.radix))
		next.patterns++
	}

	var orders []int
	var unitOf []uint8
	groupOf := make(map[string]int32, groups)
	data, key := make([]byte, 0, groups*size), make(zmod.Vector, size)
	for g := range groups {
		row := zmod.Vector(append(data, ch.signatures.Row(g)...)[len(data):])
		for i, pattern := range pivot.Index {
			from.amounts[g] = ring.MulAdd(from.amounts[g], ring.At(row, int(pattern)), pivot.Value[i])
		}
		ring.AddScaled(row, cancel, from.amounts[g])
		unit, order := next.normalize(key, row)
		parent, known := groupOf[string(key)]
		if !known {
			parent = int32(len(orders))
			groupOf[string(key)] = parent
			data, orders, unitOf = data[:len(data)+size], append(orders, order), append(unitOf, unit)
		}
		from.parents[g], from.units[g] = parent, ring.Mul(ring.Inverse(unit), unitOf[parent])
	}
	next.signatures.Data, next.signatures.Rows = data, len(orders)
	next.levels = append(next.levels, newLevel(orders))
	return &next
}

// fixWork estimates the work of fixing a component's first digit.
func fixWork(c *coset.Component) float64 {
	return float64(len(c.Signatures)+20) * float64(100+len(c.Radix)<<c.Model.LogAmountBits()/16)
}

// plainChain fixes the shift of one group after another. It returns nil if the digits are too many.
func plainChain(c *coset.Component) *chain {
	if mixed.Count(c.Radix) > 1<<mostFixedBits {
		return nil
	}
	ch := newChain(c)
	for !ch.complete() {
		ch = ch.fix(ch.signatures.Row(1))
	}
	return ch
}

// The search for a form compares the differences from a few groups to all others, and tries
// those that recur.
const sampledGroups, triedForms, mostSamples = 4, 16, 6

// mergingChain fixes the forms that merge the most groups. It returns nil once the settings
// of its digits look set to pass a limit, or if the search stops.
func mergingChain(res compute.Resources, c *coset.Component, limit float64) *chain {
	logLimit := logOf(min(limit, 1<<mostFixedBits))
	ch := newChain(c)
	var lastRate float64
	for !ch.complete() {
		var best *chain
		var bestRate float64 // how fast the syndromes fall as the settings rise
		// A sudden drop is more often an unlucky sample than the end of the good forms.
		for sample := 0; sample == 0 || sample < mostSamples && bestRate < lastRate/2; sample++ {
			for _, form := range ch.promisingForms(sample) {
				next := ch.fix(form)
				rate := float64(ch.logSyndromes()-next.logSyndromes()) / float64(next.logFixed-ch.logFixed)
				if best == nil || rate > bestRate {
					best, bestRate = next, rate
				}
			}
		}
		ch, lastRate = best, bestRate
		ahead := float64(ch.logSolutions - ch.logFixed)
		if bestRate > 0 {
			ahead = min(ahead, float64(ch.logSyndromes())/bestRate)
		}
		if ch.logFixed+int64(ahead) > logLimit || res.Stopped() {
			return nil
		}
	}
	return ch
}

// promisingForms returns the multiples of one group's signature that leave it some order,
// and the differences of signatures that recur the most.
func (ch *chain) promisingForms(seed int) (forms []zmod.Vector) {
	ring, groups, size := ch.ring, ch.signatures.Rows, ch.signatures.Size
	var sample []int
	random := rand.New(rand.NewPCG(uint64(groups), uint64(seed)))
	for _, g := range random.Perm(groups - 1)[:min(sampledGroups, groups-1)] {
		sample = append(sample, g+1)
	}
	for divisor := range properDivisors(ring.N) {
		form := make(zmod.Vector, size)
		ring.AddScaled(form, ch.signatures.Row(sample[0]), divisor)
		if !form.IsZero() {
			forms = append(forms, form)
		}
	}
	seen := map[string]int{}
	var recurring []string
	difference, key := make(zmod.Vector, size), make(zmod.Vector, size)
	for _, a := range sample {
		for b := range groups {
			if slices.Contains(sample, b) {
				continue
			}
			for _, sign := range slices.Compact([]uint8{1, ring.Neg(1)}) {
				copy(difference, ch.signatures.Row(a))
				ring.AddScaled(difference, ch.signatures.Row(b), sign)
				ch.normalize(key, difference)
				seen[string(key)]++
				if seen[string(key)] == 2 && !key.IsZero() {
					recurring = append(recurring, string(key))
				}
			}
		}
	}
	smallsort.Stable(recurring, func(a, b string) int { return cmp.Compare(seen[b], seen[a]) })
	for _, form := range recurring[:min(len(recurring), triedForms)] {
		forms = append(forms, zmod.Vector(form))
	}
	return forms
}

// A projection tells how the classes shift with the first digits of a chain and with the
// groups that those leave: by Σ digit·pattern + unit·(the group's shift).
type projection struct {
	radix    []int
	patterns [][]uint8 // of each digit, by class
	groups   []int32
	units    []uint8
}

func (ch *chain) project(digits int) *projection {
	classes := len(ch.levels[0].orders) - 1
	p := &projection{groups: indexes.UpTo[int32](classes + 1)[1:], units: slices.Repeat([]uint8{1}, classes)}
	for _, l := range ch.levels[:digits] {
		pattern := make([]uint8, classes)
		for class, g := range p.groups {
			pattern[class] = ch.ring.Mul(p.units[class], l.amounts[g])
			p.groups[class], p.units[class] = l.parents[g], ch.ring.Mul(p.units[class], l.units[g])
		}
		p.radix, p.patterns = append(p.radix, l.radix), append(p.patterns, pattern)
	}
	return p
}
