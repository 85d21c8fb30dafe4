package covering

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// A Code holds a problem's quiet patterns, sorted for the searches.
type Code struct {
	Problem
	colors int
	// whole is false where time or memory allowed only some of the patterns to be read.
	whole bool
	// lone lists the moves that no pattern presses.
	lone       []int32
	components []*component
}

// A class is a set of moves of one price that every quiet pattern presses alike.
// Only the number of its moves that are pressed once, twice and so on matters, and not which.
type class struct {
	moves []int32
	price int64
	// signature says how often each basic pattern of the code presses the class.
	signature []uint8
	// A pattern's number is high*len(lowShifts) + low.
	// The pattern presses the class highShifts[high] + lowShifts[low] times.
	lowShifts, highShifts []uint8
}

// A component is a set of classes that shares no basic pattern with the others, so the components' costs add up.
type component struct {
	code    *Code
	classes []class
	// listed says that the patterns are few enough to hold a cost for each. Only then do the classes have their shifts.
	listed   bool
	patterns int
	// meanPrice is at least 1. Lanes is newLanes, which all tabu searches share.
	meanPrice int64
	lanes     func() [][]uint64
}

// A tally stands for some presses of a component: tally[c][t] moves of class c are pressed t times.
type tally [][]int

// New reads the quiet patterns. If ctx ends first, those that it has read still bound the worst case.
func New(ctx context.Context, p Problem) *Code {
	const mostSignatureBytes = 1 << 28
	c := &Code{Problem: p, colors: len(p.Curve)}
	var patterns [][]uint8
	count, stride := p.Quiet.QuietCount(), 1
	if room := min(p.Memory/4, mostSignatureBytes) / int64(max(p.Moves, 1)); int64(count) > room {
		const sample = 64 // the mean over any subgroup is a bound
		stride = intmath.CeilDiv(count, int(min(sample, max(room, 1))))
	}
	for i := 0; i < count && ctx.Err() == nil; i += stride {
		patterns = append(patterns, p.Quiet.QuietPattern(i))
	}
	c.whole = len(patterns) == count
	c.split(c.classify(patterns), len(patterns))
	return c
}

func (c *Code) price(move int32) int64 {
	if c.Prices == nil {
		return 1
	}
	return c.Prices[move]
}

// classify returns the classes, and lists the lone moves.
func (c *Code) classify(patterns [][]uint8) (classes []class) {
	numbers, key := map[string]int{}, make([]byte, len(patterns))
	for move := range int32(c.Moves) {
		var pressed uint8
		for i, pattern := range patterns {
			key[i] = pattern[move]
			pressed |= key[i]
		}
		if pressed == 0 {
			c.lone = append(c.lone, move)
			continue
		}
		key = binary.AppendVarint(key[:len(patterns)], c.price(move))
		number, known := numbers[string(key)]
		if !known {
			number, numbers[string(key)] = len(classes), len(classes)
			classes = append(classes, class{price: c.price(move), signature: slices.Clone(key[:len(patterns)])})
		}
		classes[number].moves = append(classes[number].moves, move)
	}
	return classes
}

// split joins the basic patterns that press a common class into components.
func (c *Code) split(classes []class, patterns int) {
	linked, firsts := indexes.NewForest(patterns), make([]int32, len(classes))
	for number, class := range classes {
		firsts[number] = int32(slices.IndexFunc(class.signature, func(times uint8) bool { return times > 0 }))
		for i, times := range class.signature {
			if times > 0 {
				linked.Join(int32(i), firsts[number])
			}
		}
	}
	members, basics := make([][]class, patterns), make([][]int, patterns)
	for number, class := range classes {
		root := linked.Root(firsts[number])
		members[root] = append(members[root], class)
	}
	for i := range patterns {
		root := linked.Root(int32(i))
		basics[root] = append(basics[root], i)
	}
	room := float64(c.Memory) / 2
	for i := range patterns {
		if members[i] != nil {
			part := &component{code: c, classes: members[i]}
			room -= part.list(basics[i], room)
			c.components = append(c.components, part)
		}
	}
}

// list numbers the patterns that some basic ones generate, if they are few. It returns the bytes that this takes.
func (p *component) list(basics []int, room float64) (bytes float64) {
	const mostLow, mostEntries = 1 << 10, 1 << 31 // the local search starts with one pass over classes × patterns
	patterns, low, split := 1.0, 1.0, 0
	for i, basic := range basics {
		patterns *= float64(p.code.Quiet.QuietRadix(basic))
		if patterns <= mostLow {
			low, split = patterns, i+1
		}
	}
	classes := float64(len(p.classes))
	const mostTabuSearches = 12
	bytes = 8*mostTabuSearches*patterns + classes*(2*low*float64(p.code.colors)+patterns/low)
	if !p.code.whole || patterns*classes > mostEntries || bytes > room {
		return 0
	}
	p.listed, p.patterns, p.lanes = true, int(patterns), sync.OnceValue(p.newLanes)
	for c := range p.classes {
		class := &p.classes[c]
		class.lowShifts, class.highShifts = p.shifts(class, basics[:split]), p.shifts(class, basics[split:])
		p.meanPrice += class.price
	}
	p.meanPrice = max(p.meanPrice/int64(len(p.classes)), 1)
	return bytes
}

// shifts returns how often each combination of some basic patterns presses a class.
func (p *component) shifts(class *class, basics []int) []uint8 {
	shifts := []uint8{0}
	for _, basic := range basics {
		for i := range len(shifts) * (p.code.Quiet.QuietRadix(basic) - 1) {
			shifts = append(shifts, uint8((int(shifts[i])+int(class.signature[basic]))%p.code.colors))
		}
	}
	return shifts
}

// shift returns how often a pattern presses a class.
func (p *component) shift(c, pattern int) int {
	class := &p.classes[c]
	low := len(class.lowShifts)
	return (int(class.highShifts[pattern/low]) + int(class.lowShifts[pattern%low])) % p.code.colors
}

// cost returns what so many presses of one move of a class cost. The presses count modulo the colours.
func (p *component) cost(c, times int) int64 {
	return p.classes[c].price * p.code.Curve[times%p.code.colors]
}

// step returns the divisor of the colours whose multiples are the shifts that the patterns give a class.
func (p *component) step(c int) int {
	step := p.code.colors
	for _, times := range p.classes[c].signature {
		if step = intmath.GCD(step, int(times)); step == 1 {
			break
		}
	}
	return step
}

// dearestTurn returns the presses, below a class's step, whose shifts cost most together, and the mean of those
// costs times the colours, without the class's price.
func (p *component) dearestTurn(c int) (times int, scaledMean int64) {
	step := p.step(c)
	sums := make([]int64, step)
	for t, presses := range p.code.Curve {
		sums[t%step] += presses * int64(step)
	}
	return slices.Index(sums, slices.Max(sums)), slices.Max(sums)
}

// mean bounds the worst case: no board's cheapest solution costs more than the mean of all its solutions,
// among which each class takes all its shifts equally often.
func (p *component) mean() int64 {
	var whole, parts int64
	colors := int64(p.code.colors)
	for c, class := range p.classes {
		_, scaledMean := p.dearestTurn(c)
		weight := int64(len(class.moves)) * class.price
		whole, parts = whole+weight*(scaledMean/colors), parts+weight*(scaledMean%colors)
	}
	return whole + parts/colors
}

func (p *component) unpressed() tally {
	counts := make(tally, len(p.classes))
	for c, class := range p.classes {
		counts[c] = make([]int, p.code.colors)
		counts[c][0] = len(class.moves)
	}
	return counts
}

// even presses as many moves of each class as can take all the class's shifts equally often, and not the others.
// No pattern changes what the pressed moves cost, so this is a cheapest solution with no search.
func (p *component) even() solution {
	even := solution{presses: p.unpressed()}
	for c, counts := range even.presses {
		first, _ := p.dearestTurn(c)
		step := p.step(c)
		each := counts[0] / (p.code.colors / step)
		for times := first; times < p.code.colors; times += step {
			counts[0] -= each
			counts[times] += each
			even.cost += int64(each) * p.cost(c, times)
		}
	}
	return even
}

// spread is even, with the moves that are left over pressed at random, no two of a class alike.
func (p *component) spread(random *rand.Rand) tally {
	presses := p.even().presses
	for c, counts := range presses {
		first, _ := p.dearestTurn(c)
		step := p.step(c)
		shifts := p.code.colors / step
		for _, shift := range random.Perm(shifts)[:len(p.classes[c].moves)%shifts] {
			counts[0]--
			counts[first+step*shift]++
		}
	}
	return presses
}

// A solution is a tally that no pattern makes cheaper.
type solution struct {
	presses tally
	cost    int64
}

// cheapest adds to some presses the pattern under which they have the least of their costs.
func (p *component) cheapest(presses tally, costs []int64) solution {
	best := solution{make(tally, len(presses)), slices.Min(costs)}
	pattern := slices.Index(costs, best.cost)
	for c, counts := range presses {
		cut := p.code.colors - p.shift(c, pattern)
		best.presses[c] = slices.Concat(counts[cut:], counts[:cut])
	}
	return best
}

// add adds to the cost under each pattern an amount that depends on how often the pattern presses a class.
func (p *component) add(costs []int64, c int, amount func(shift int) int64) {
	var byShift [2 * 256]int64
	for shift := range p.code.colors {
		byShift[shift] = amount(shift)
		byShift[shift+p.code.colors] = byShift[shift]
	}
	lowShifts := p.classes[c].lowShifts
	for high, shift := range p.classes[c].highShifts {
		amounts, block := (*[256]int64)(byShift[shift:]), costs[high*len(lowShifts):][:len(lowShifts)]
		for low, shift := range lowShifts {
			block[low] += amounts[shift]
		}
	}
}

// costsOf returns what some presses cost with each pattern added. The costs are incomplete if ctx ends.
func (p *component) costsOf(ctx context.Context, presses tally) []int64 {
	costs := make([]int64, p.patterns)
	for c := 0; c < len(presses) && ctx.Err() == nil; c++ {
		p.add(costs, c, func(shift int) (sum int64) {
			for times, count := range presses[c] {
				sum += int64(count) * p.cost(c, times+shift)
			}
			return sum
		})
	}
	return costs
}

// Lightest returns a cost below which no quiet pattern lies, but for that of no presses.
func (c *Code) Lightest(ctx context.Context) int64 {
	lightest := int64(math.MaxInt64)
	for _, part := range c.components {
		if !part.listed {
			return 0
		}
		lightest = min(lightest, slices.Min(part.costsOf(ctx, part.unpressed())[1:]))
	}
	if !c.whole {
		return 0
	}
	return lightest
}
