package covering

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A Code holds a problem's quiet patterns, sorted for the searches.
type Code struct {
	Problem
	colors int
	// whole is false where time or memory allowed only some of the patterns to be read.
	whole      bool
	components []*component
	// A lone move is one that no pattern presses. loneMoves counts those, and lonePrice adds up their prices.
	loneMoves int
	lonePrice int64
}

// A class is a set of moves of one price that every quiet pattern presses alike.
// Only the number of its moves that are pressed once, twice and so on matters, and not which.
type class struct {
	moves []int32
	price int64
	// signature is the index of the class's signature in its coset.Component.
	signature int32
	// step is the divisor of the colours whose multiples are the shifts that the patterns give the class.
	step int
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
	// meanPrice is at least 1.
	meanPrice int64
	// lanes is newLanes, which all tabu searches share.
	lanes func() [][]uint64
}

// A tally stands for some presses of a component: tally[c][t] moves of class c are pressed t times.
type tally [][]int

// New reads the quiet patterns. If they are too many, or ctx ends first, the code still bounds the worst case.
func New(ctx context.Context, p Problem) *Code {
	const mostAmounts, sample = 1 << 28, 64
	c := &Code{Problem: p, colors: len(p.Curve), loneMoves: p.System.Moves()}
	model := &coset.Model{System: p.System, Sweep: p.Sweep, Costs: cost.Table{Prices: p.Prices}}
	res := compute.New(ctx, p.Threads, min(p.Memory/2+1, 2*mostAmounts))
	fitting := int(min(p.Memory/4, mostAmounts)) / max(p.System.Moves(), 1)
	var parts []*coset.Component
	if p.Sweep.QuietCount() <= fitting {
		parts, c.whole = model.Split(res)
	}
	if !c.whole { // the mean over any subgroup is a bound
		parts, _ = model.SplitFirst(res, min(sample, max(fitting, 1), p.Sweep.QuietCount()))
	}
	for move := range p.System.Moves() {
		c.lonePrice += model.Price(move)
	}
	room := float64(p.Memory) / 2
	for _, part := range parts {
		room -= c.addComponent(part).list(part, room)
	}
	return c
}

// addComponent divides a component's classes further by price.
func (c *Code) addComponent(part *coset.Component) *component {
	type key struct{ signature, price int64 }
	p, numbers := &component{code: c}, map[key]int{}
	for _, m := range part.Members {
		price := part.Model.Price(int(m.Move))
		number, known := numbers[key{int64(m.Class), price}]
		if !known {
			step := c.colors
			for _, amount := range part.Signatures[m.Class].All() {
				step = intmath.GCD(step, int(amount))
			}
			number = len(p.classes)
			numbers[key{int64(m.Class), price}] = number
			p.classes = append(p.classes, class{price: price, signature: m.Class, step: step})
		}
		p.classes[number].moves = append(p.classes[number].moves, m.Move)
		c.loneMoves--
		c.lonePrice -= price
	}
	c.components = append(c.components, p)
	return p
}

// list numbers the sums of a component's basic patterns, if they are few. It returns the bytes that this takes.
func (p *component) list(part *coset.Component, room float64) (bytes float64) {
	const mostLow, mostEntries = 1 << 10, 1 << 31 // the local search starts with one pass over classes × patterns
	const mostTabuSearches = 12
	split := 0
	for split < len(part.Radix) && mixed.Count(part.Radix[:split+1]) <= mostLow {
		split++
	}
	patterns, low, classes := mixed.Count(part.Radix), mixed.Count(part.Radix[:split]), float64(len(p.classes))
	bytes = 8*mostTabuSearches*patterns + classes*(2*low*float64(p.code.colors)+patterns/low)
	if !p.code.whole || patterns*classes > mostEntries || bytes > room {
		return 0
	}
	p.listed, p.patterns, p.lanes = true, int(patterns), sync.OnceValue(p.newLanes)
	for c := range p.classes {
		class := &p.classes[c]
		amounts := part.Signatures[class.signature].Amounts(len(part.Radix))
		class.lowShifts = mixed.WeightedSums(part.Radix[:split], amounts, part.Colors)
		class.highShifts = mixed.WeightedSums(part.Radix[split:], amounts[split:], part.Colors)
		p.meanPrice += class.price
	}
	p.meanPrice = max(p.meanPrice/int64(len(p.classes)), 1)
	return bytes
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

// dearestTurn returns the presses, below a class's step, whose shifts cost most together, and the mean of those
// costs times the colours, without the class's price.
func (p *component) dearestTurn(c int) (times int, scaledMean int64) {
	step := p.classes[c].step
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
		step := p.classes[c].step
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
		step := p.classes[c].step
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
	if !c.whole {
		return 0
	}
	lightest := int64(math.MaxInt64)
	for _, part := range c.components {
		if !part.listed {
			return 0
		}
		lightest = min(lightest, slices.Min(part.costsOf(ctx, part.unpressed())[1:]))
	}
	return lightest
}
