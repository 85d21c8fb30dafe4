package covering

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A tabuSearch changes the presses of one move at a time, so as to make the cheapest solutions dearer.
//
// It holds the cost of its presses under every pattern, and weighs the patterns that are nearly the cheapest.
// Each step takes the change that raises their weighted cost most, and then leaves that class alone for a while.
type tabuSearch struct {
	*component
	// orbits part the classes into sets that the search presses alike. Symmetric presses are far fewer, and
	// far more often among the hardest.
	orbits  [][]int
	random  *rand.Rand
	presses tally
	// costs is nil until the search has had credit for the work of its start.
	costs  []int64
	credit int
	least  int64 // of the costs
	best   solution
	// idleUntil holds the step before which each orbit may not change again.
	idleUntil []int
	steps     int

	// weights[c*colors+s] sums the weights of the patterns that press class c s times.
	weights []int64
	// sums adds up lanes, each times the weight of its pattern.
	sums []uint64
}

// A word holds four lanes of 16 bits. There is a lane for each class and each shift but 0, and it is 1 where a pattern
// gives that class that shift. So one multiplication adds a pattern's weight to four lanes.
const laneBits, lanesPerWord = 16, 4

// newLanes returns a row of words for each low part of a pattern's number.
func (p *component) newLanes() [][]uint64 {
	turns := p.code.colors - 1
	lanes := make([][]uint64, len(p.classes[0].lowShifts))
	for low := range lanes {
		lanes[low] = make([]uint64, (len(p.classes)*turns+lanesPerWord-1)/lanesPerWord)
		for c, class := range p.classes {
			if lane := c*turns + int(class.lowShifts[low]) - 1; class.lowShifts[low] > 0 {
				lanes[low][lane/lanesPerWord] |= 1 << (lane % lanesPerWord * laneBits)
			}
		}
	}
	return lanes
}

// orbits parts the classes into those that a permutation of the moves takes to each other.
// A nil permutation leaves each class alone.
func (p *component) orbits(image []int32) (orbits [][]int) {
	classOf := map[int32]int{}
	for c, class := range p.classes {
		for _, move := range class.moves {
			classOf[move] = c
		}
	}
	taken := make([]bool, len(p.classes))
	for first, class := range p.classes {
		var orbit []int
		for c, known := first, true; known && !taken[c] && len(p.classes[c].moves) == len(class.moves); {
			orbit, taken[c] = append(orbit, c), true
			if image != nil {
				c, known = classOf[image[p.classes[c].moves[0]]]
			}
		}
		if orbit != nil {
			orbits = append(orbits, slices.Sorted(slices.Values(orbit)))
		}
	}
	return orbits
}

// addTabuSearch adds a search among the presses that a permutation of the moves leaves as they are,
// unless there is such a search already.
func (s *componentSearch) addTabuSearch(image []int32, seed uint64) {
	orbits := s.orbits(image)
	for _, other := range s.tabu {
		if slices.EqualFunc(other.orbits, orbits, slices.Equal) {
			return
		}
	}
	t := &tabuSearch{
		component: s.component, orbits: orbits, random: rand.New(rand.NewPCG(seed, 0)),
		idleUntil: make([]int, len(orbits)), weights: make([]int64, len(s.classes)*s.code.colors),
		sums: make([]uint64, len(s.lanes()[0])),
	}
	t.presses = s.spread(t.random)
	for _, orbit := range orbits {
		for _, c := range orbit {
			copy(t.presses[c], t.presses[orbit[0]])
		}
	}
	s.tabu = append(s.tabu, t)
}

// searchLocally gives each tabu search some work, and takes the best that they find.
func (s *componentSearch) searchLocally(ctx context.Context, work int) {
	parallel.Each(s.code.Threads, len(s.tabu), func(_, i int) bool {
		t := s.tabu[i]
		t.credit += work
		if t.costs == nil && t.credit >= i*t.patterns*len(t.classes)/4 { // the later ones wait, where a start is long
			t.costs, t.credit = t.costsOf(ctx, t.presses), work
			t.least = slices.Min(t.costs)
			if ctx.Err() != nil {
				t.costs = nil
			}
		}
		for t.costs != nil && t.credit > 0 && t.best.cost < s.high && ctx.Err() == nil {
			t.credit -= 2*t.patterns + t.weigh()*len(t.sums) + 4*len(t.weights)*t.code.colors + 500
			t.step()
		}
		return true
	})
	for _, t := range s.tabu {
		s.offer(t.best)
	}
}

// weigh fills the weights, and keeps the presses if they are the best so far. It returns how many patterns it weighed.
func (t *tabuSearch) weigh() (weighed int) {
	const margin, mostDepth = 5, 32 // in presses of the mean price
	clear(t.weights)
	lanes, sums, perPress := t.lanes(), t.sums, 1/float64(t.meanPrice)
	// The margin counts from the least cost of the step before, which saves a pass.
	limit, least := t.least+margin*t.meanPrice, int64(math.MaxInt64)
	for high := range t.patterns / len(lanes) {
		var total uint64
		for low, cost := range t.costs[high*len(lanes):][:len(lanes)] {
			least = min(least, cost)
			if cost >= limit {
				continue
			}
			depth := min(float64(limit-cost)*perPress, mostDepth)
			weight := uint64(depth * depth)
			if total+weight >= 1<<laneBits {
				t.collect(high, total)
				total = 0
			}
			for i, word := range lanes[low][:len(sums)] {
				sums[i] += word * weight
			}
			total, weighed = total+weight, weighed+1
		}
		if total > 0 {
			t.collect(high, total)
		}
	}
	t.least = least
	if least > t.best.cost {
		t.best = t.cheapest(t.presses, t.costs)
	}
	return weighed
}

// collect moves the sums of patterns that share the high part of their number into the weights.
func (t *tabuSearch) collect(high int, total uint64) {
	colors, lane := t.code.colors, 0
	for c := range t.classes {
		weights, shift, rest := t.weights[c*colors:][:colors], int(t.classes[c].highShifts[high]), total
		for s := shift + 1; s < shift+colors; s++ {
			sum := t.sums[lane/lanesPerWord] >> (lane % lanesPerWord * laneBits) & (1<<laneBits - 1)
			weights[s-colors&((colors-1-s)>>63)] += int64(sum) // s modulo the colours, with no branch
			lane, rest = lane+1, rest-sum
		}
		weights[shift] += int64(rest)
	}
	clear(t.sums)
}

// A change presses one move in each class of an orbit another number of times.
type change struct{ orbit, from, to int }

// bestChange returns the change that gains most, a random one among equals. It is false if every orbit is idle.
func (t *tabuSearch) bestChange() (best change, found bool) {
	colors, ties := t.code.colors, 0
	bestGain, values := math.Inf(-1), make([]int64, colors)
	for o, orbit := range t.orbits {
		if t.idleUntil[o] > t.steps {
			continue
		}
		c := orbit[0]
		clear(values)
		for shift, weight := range t.weights[c*colors:][:colors] {
			for times := range values {
				values[times] += weight * t.code.Curve[mixed.Wrap(times+shift, colors)]
			}
		}
		for from, count := range t.presses[c] {
			for to := 0; to < colors && count > 0; to++ {
				gain := float64(t.classes[c].price) * float64(values[to]-values[from])
				if to == from || gain < bestGain {
					continue
				}
				if gain > bestGain {
					bestGain, ties = gain, 0
				}
				ties++
				if t.random.IntN(ties) == 0 {
					best = change{o, from, to}
				}
			}
		}
	}
	return best, ties > 0
}

func (t *tabuSearch) step() {
	const longestIdle = 7
	best, found := t.bestChange()
	t.steps++
	if !found {
		return
	}
	t.idleUntil[best.orbit] = t.steps + 1 + t.random.IntN(longestIdle)
	for _, c := range t.orbits[best.orbit] {
		t.presses[c][best.from]--
		t.presses[c][best.to]++
		t.add(t.costs, c, func(shift int) int64 { return t.cost(c, best.to+shift) - t.cost(c, best.from+shift) })
		t.credit -= t.patterns
	}
}
