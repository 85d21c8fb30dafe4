package quarters

import (
	"math/bits"
	"sort"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// A pairing completes a choice a of its first quarter and b of its second. They can be
// made together if overlap[0]·a = overlap[1]·b, and then the solutions that make them are
// lift[0]·a + lift[1]·b + any sum of free.
type pairing struct {
	first, second, third, fourth *quarter
	thirdBasis, fourthBasis      basis
	lift, overlap                [2]matrix
	free                         []vector
	firsts                       map[vector]*firsts // by overlap
}

type solution struct {
	gain   int64
	digits vector
}

// firsts holds the choices of a pairing's first quarter that are taken so far, best first. Beside each choice is
// what it adds to a solution's rest and slots.
type firsts struct {
	choices []coset.Candidate
	rests   []rest
	slots   []slots
}

// A rest is a solution's choices of the third and fourth quarters, and slots are their places in the upperBounds.
type (
	rest  struct{ third, fourth uint64 }
	slots struct{ third, fourth uint32 }
)

func (p *pairing) restOf(digits vector) (rest, slots) {
	r := rest{p.thirdBasis.choiceOf(digits), p.fourthBasis.choiceOf(digits)}
	return r, slots{p.third.slot(r.third), p.fourth.slot(r.fourth)}
}

const firstBytes = 2 * (coset.CandidateBytes + 16 + 8)

// newPairings returns one for each ordered pair of quarters.
func newPairings(bases *[4]basis, quarters *[4]quarter, width int) (pairings []*pairing) {
	for i := range 4 {
		for offset := 1; offset < 4; offset++ {
			j, k := i^offset, i^(offset%3+1)
			l := i ^ j ^ k
			p := &pairing{
				first: &quarters[i], second: &quarters[j], third: &quarters[k], fourth: &quarters[l],
				thirdBasis: bases[k], fourthBasis: bases[l], firsts: map[vector]*firsts{},
			}
			p.invert([2]basis{bases[i], bases[j]}, width)
			pairings = append(pairings, p)
		}
	}
	return pairings
}

// invert solves bases[0]·x = a and bases[1]·x = b for x, by Gauss-Jordan elimination.
func (p *pairing) invert(bases [2]basis, width int) {
	rows := make([]vector, width) // by pivot
	p.lift = [2]matrix{make(matrix, width), make(matrix, width)}
	for side := range bases {
		for bit, row := range bases[side] {
			var right [2]uint64
			right[side] = 1 << bit
			for pivot, other := range rows {
				if other != (vector{}) && row.at(pivot) != 0 {
					row, right[0], right[1] = row.plus(other), right[0]^p.lift[0][pivot], right[1]^p.lift[1][pivot]
				}
			}
			if row == (vector{}) {
				p.overlap[0], p.overlap[1] = append(p.overlap[0], right[0]), append(p.overlap[1], right[1])
				continue
			}
			pivot := row.lowest()
			for i, other := range rows {
				if i == pivot || other.at(pivot) != 0 {
					rows[i], p.lift[0][i], p.lift[1][i] = other.plus(row), p.lift[0][i]^right[0], p.lift[1][i]^right[1]
				}
			}
		}
	}
	for bit, row := range rows {
		if row == (vector{}) {
			free := unit(bit, 1)
			for pivot, other := range rows {
				free = free.plus(unit(pivot, other.at(bit)))
			}
			p.free = append(p.free, free)
		}
	}
}

// lead keeps a choice of the first quarter.
func (p *pairing) lead(choice coset.Candidate) {
	overlap := p.overlap[0].times(choice.Index)
	l := p.firsts[overlap]
	if l == nil {
		l = &firsts{}
		p.firsts[overlap] = l
	}
	rest, slots := p.restOf(p.lift[0].times(choice.Index))
	l.choices, l.rests, l.slots = append(l.choices, choice), append(l.rests, rest), append(l.slots, slots)
}

// A pairTask pairs one choice of the second quarter with the firsts before it. It need
// only find the solutions whose other two choices come later still.
type pairTask struct {
	*pairing
	choice     coset.Candidate
	firsts     firsts
	fourthNext int64
}

// follow returns the task for a choice, with only the firsts that could make it beat best.
func (p *pairing) follow(choice coset.Candidate, best int64) pairTask {
	l := p.firsts[p.overlap[1].times(choice.Index)]
	if l == nil {
		return pairTask{}
	}
	floor := best - choice.Gain - p.third.next - p.fourth.next
	n := sort.Search(len(l.choices), func(i int) bool { return l.choices[i].Gain <= floor })
	return pairTask{p, choice, firsts{l.choices[:n], l.rests[:n], l.slots[:n]}, p.fourth.next}
}

// pairBatch is how many firsts are sieved together. All are held to the mark that the best of them needs.
const pairBatch = 256

// finds holds the solutions above a floor that one task has met. Unless it keeps all, each raises the floor.
type finds struct {
	floor     int64
	keepsAll  bool
	solutions []solution
}

func (t *pairTask) run(res compute.Resources, found *finds) {
	x := t.lift[1].times(t.choice.Index)
	for turn := uint64(1); ; turn++ {
		ownRest, own := t.restOf(x)
		for start := 0; start < len(t.firsts.slots); start += pairBatch {
			if res.Stopped() {
				return
			}
			t.runBatch(start, x, ownRest, own, found)
		}
		next := bits.TrailingZeros64(turn)
		if next >= len(t.free) {
			return
		}
		x = x.plus(t.free[next])
	}
}

// runBatch sieves pairs by the third quarter's upperBound, then by both, and works out the gain
// of those that are left. The sieves don't branch, so that their cache misses overlap.
func (t *pairTask) runBatch(start int, x vector, ownRest rest, own slots, found *finds) {
	var passed [pairBatch]uint8
	firsts, rests, slots := t.firsts.choices[start:], t.firsts.rests[start:], t.firsts.slots[start:]
	slots = slots[:min(pairBatch, len(slots))]
	needed := found.floor - t.choice.Gain
	n := sieve(&passed, slots, own.third, t.third.steps, t.third.stepsAbove(needed-firsts[0].Gain-t.fourthNext))
	left := 0
	for _, i := range passed[:n] {
		upperBound := t.third.upperBound(slots[i].third^own.third) + min(t.fourthNext,
			t.fourth.upperBound(slots[i].fourth^own.fourth))
		passed[left] = i
		left += int(uint64(needed-firsts[i].Gain-upperBound) >> 63)
	}
	for _, i := range passed[:left] {
		third := t.third.exact.at(rests[i].third ^ ownRest.third)
		gain := firsts[i].Gain + t.choice.Gain + third
		if gain+t.fourth.upperBound(slots[i].fourth^own.fourth) <= found.floor {
			continue
		}
		fourth := t.fourth.exact.at(rests[i].fourth ^ ownRest.fourth)
		gain += fourth
		// Only the pair of its two earliest choices lists a solution, so that it is listed once.
		if gain <= found.floor || found.keepsAll && !(t.precedes(t.third, third) && t.precedes(t.fourth, fourth)) {
			continue
		}
		if !found.keepsAll {
			found.floor, found.solutions = gain, found.solutions[:0]
		}
		found.solutions = append(found.solutions, solution{gain, x.plus(t.lift[0].times(firsts[i].Index))})
	}
}

// precedes reports whether the search takes the task's choice before another quarter's choice of some gain.
func (t *pairTask) precedes(other *quarter, gain int64) bool {
	return t.choice.Gain > gain || t.choice.Gain == gain && t.second.number < other.number
}

// sieve lists the firsts whose third upperBound has at least mark steps, and counts them.
//
//go:noinline
func sieve(passed *[pairBatch]uint8, firsts []slots, own uint32, steps []uint8, mark int64) (n int) {
	for i, s := range firsts {
		passed[uint8(n)] = uint8(i)
		n += int(uint64(mark-1-int64(steps[s.third^own])) >> 63)
	}
	return n
}
