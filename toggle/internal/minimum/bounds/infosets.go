package bounds

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// InfoSets is the bound by disjoint information sets, after Brouwer and Zimmermann, for two colours.
//
// In a component with d quiet patterns, an information set is d moves whose presses settle a solution.
// Once every solution that presses at most w moves of a set has been tried, any other solution presses w+1 or more.
// Over sets that share no move, those presses add up. A board with many more moves than patterns has many such
// sets, so a few levels of w prove a sparse solution the cheapest. A set that must borrow b moves from earlier sets
// adds only w+1-b.
type InfoSets struct {
	*coset.Component
	moves []int32 // of each column, shuffled so that a few words of a row show its weight
	// rows are the patterns and, last, a solution. Each pattern alone presses one move of
	// the latest set, and the solution presses none of them.
	rows     [][]uint64
	unused   []uint64
	cheapest int64 // the least cost of a press

	level  int     // how many presses are tried on each set
	set    int     // how many sets are done at this level
	proofs []int64 // what each set is known to cost in any solution not yet met
}

const firstLevel = 2 // the levels below cost less than finding the set

// NewInfoSets prepares the bound for a component that SuitsInfoSets.
func NewInfoSets(c *coset.Component) *InfoSets {
	s := &InfoSets{Component: c, level: firstLevel, cheapest: coset.AnyGain}
	for _, m := range c.Members {
		s.cheapest = min(s.cheapest, c.Model.Price(int(m.Move)))
	}
	return s
}

// AimAbove skips the levels that are unlikely to prove more than a bound.
func (s *InfoSets) AimAbove(bound int64) {
	if s.set == 0 && s.cheapest > 0 {
		sets := int64(len(s.Members) / len(s.Radix))
		s.level = max(s.level, int(min(bound/s.cheapest/sets, int64(len(s.Radix)))))
	}
}

// Work estimates the work on the next set, if the best solution has some cost.
func (s *InfoSets) Work(cost int64) float64 {
	d, words := float64(len(s.Radix)), float64(len(s.Members)/64+1)
	tries := 1.0
	for i := range s.level {
		tries *= max(d-float64(i), float64(i+1)) / float64(i+1)
	}
	wordsRead := 32 * words
	if s.cheapest > 0 {
		wordsRead = min(words, float64(cost/s.cheapest/16))
	}
	// The conversions keep a CPU from fusing the sum, which would round it differently.
	return float64(d*d*words/2) + float64(tries*(4+wordsRead))
}

// SuitsInfoSets reports whether a component has room for two sets, and memory for their matrix.
func SuitsInfoSets(res compute.Resources, c *coset.Component) bool {
	return c.Colors == 2 && len(c.Members) >= 2*len(c.Radix) &&
		res.Fits(float64(len(c.Radix))*float64(len(c.Members)/8))
}

// start lays out the rows, the same way at every level so that it meets the same sets.
func (s *InfoSets) start(res compute.Resources, presses []uint8) {
	words := (len(s.Members) + 63) / 64
	s.rows = slices.Collect(slices.Chunk(make([]uint64, words*(len(s.Radix)+1)), words))
	s.unused, s.moves = slices.Repeat([]uint64{^uint64(0)}, words), s.moves[:0]
	for column, i := range rand.New(rand.NewPCG(0, 0)).Perm(len(s.Members)) {
		if column%(1<<12) == 0 && res.Stopped() {
			return
		}
		m := s.Members[i]
		s.moves = append(s.moves, m.Move)
		for pattern := range s.Signatures[m.Class].All() {
			s.rows[pattern][column/64] |= 1 << (column % 64)
		}
		s.rows[len(s.Radix)][column/64] |= uint64(presses[m.Move]) << (column % 64)
	}
}

// Advance tries the next set. It improves presses in place, and returns a bound for the component.
func (s *InfoSets) Advance(res compute.Resources, presses []uint8) (bound int64) {
	if s.set == 0 {
		s.start(res, presses)
	}
	prices := s.nextSet(res)
	slices.Sort(prices)
	borrowed := len(s.Radix) - len(prices)
	if borrowed > s.level || len(prices) == 0 {
		s.level, s.set = s.level+1, 0
	} else if s.tryAll(res, presses) {
		if s.level >= len(s.Radix) {
			return s.Cost(presses)
		}
		if s.set == len(s.proofs) {
			s.proofs = append(s.proofs, 0)
		}
		s.proofs[s.set] = total(prices[:s.level+1-borrowed])
		s.set++
	}
	return min(total(s.proofs), s.Cost(presses))
}

func total(values []int64) (sum int64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// nextSet gives each pattern a move of its own, unused if it can, and returns the costs of the unused.
func (s *InfoSets) nextSet(res compute.Resources) (prices []int64) {
	for i := 0; i < len(s.Radix) && !res.Stopped(); i++ {
		row := s.rows[i]
		column := firstInBoth(row, s.unused)
		if column >= 0 {
			s.unused[column/64] &^= 1 << (column % 64)
			prices = append(prices, s.Model.Price(int(s.moves[column])))
		} else {
			column = firstInBoth(row, row)
		}
		for k, other := range s.rows {
			if k != i && other[column/64]>>(column%64)&1 != 0 {
				xorRows(other, other, row)
			}
		}
	}
	return prices
}

func firstInBoth(a, b []uint64) int {
	for i, word := range a {
		word &= b[i]
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

func xorRows(dst, a, b []uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] ^ b[i]
	}
}

// tryAll tries the solutions that press up to level moves of the set, a task for each
// first move and one for none. It reports whether it got to the end.
func (s *InfoSets) tryAll(res compute.Resources, presses []uint8) bool {
	d, words := len(s.Radix), len(s.unused)
	best := setTrial{cost: s.Cost(presses)}
	trials := slices.Repeat([]setTrial{{InfoSets: s, Resources: res, cost: best.cost}}, d+1)
	finished := res.Within(s.Work(best.cost), 0).Divide(uint64(d+1), func() func(uint64) {
		stack := slices.Collect(slices.Chunk(make([]uint64, words*s.level), words))
		return func(task uint64) {
			if first := int(task); first < d {
				trials[first].extend(s.rows[d], first, stack)
			} else {
				clear(stack[0])
				trials[d].consider(s.rows[d], stack[0])
			}
		}
	})
	for _, t := range trials {
		if t.cost < best.cost {
			best = t
		}
	}
	for column := 0; column < len(s.moves) && best.row != nil; column++ {
		presses[s.moves[column]] = uint8(best.row[column/64] >> (column % 64) & 1)
	}
	return finished
}

// A setTrial holds the best solution of one task.
type setTrial struct {
	*InfoSets
	compute.Resources
	cost int64
	row  []uint64
}

// extend tries a solution with a pattern added, and then with later ones while the stack lasts.
func (t *setTrial) extend(solution []uint64, pattern int, stack [][]uint64) {
	t.consider(solution, t.rows[pattern])
	if len(stack) == 1 || t.Stopped() {
		return
	}
	xorRows(stack[0], solution, t.rows[pattern])
	for next := pattern + 1; next < len(t.Radix); next++ {
		t.extend(stack[0], next, stack[1:])
	}
}

// consider keeps the sum of two rows if it is the best so far.
func (t *setTrial) consider(a, b []uint64) {
	var cost int64
	for i, word := range a {
		cost += t.cheapest * int64(bits.OnesCount64(word^b[i]))
		if cost >= t.cost {
			return
		}
	}
	cost = 0
	for i := range a {
		for word := a[i] ^ b[i]; word != 0; word &= word - 1 {
			cost += t.Model.Price(int(t.moves[64*i+bits.TrailingZeros64(word)]))
		}
		if cost >= t.cost {
			return
		}
	}
	t.cost, t.row = cost, make([]uint64, len(a))
	xorRows(t.row, a, b)
}
