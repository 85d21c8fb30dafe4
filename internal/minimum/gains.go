package minimum

import (
	"math"
	"math/bits"
	"slices"
)

// ceilings bound the gain of any choice from above by one look-up, under its low bits.
type ceilings struct {
	steps      []uint8
	base, step int64 // a ceiling is base + steps*step
}

// newCeilings makes the table from a quarter's best choices: no other gains more than the last.
func newCeilings(list []entry, rank int, memory int64) ceilings {
	// A larger table misses the cache more than it spares, until a slot stands for too many choices.
	const cachedBits, mostSharedBits = 20, 11
	c := ceilings{base: list[len(list)-1].gain}
	c.steps = make([]uint8, 1<<min(rank, max(cachedBits, rank-mostSharedBits), bits.Len64(uint64(memory/2))))
	c.step = (list[0].gain-c.base)/math.MaxUint8 + 1
	for _, e := range slices.Backward(list) {
		c.steps[c.slot(e.index)] = uint8((e.gain - c.base + c.step - 1) / c.step)
	}
	return c
}

func (c *ceilings) slot(choice uint64) uint32 { return uint32(choice) & uint32(len(c.steps)-1) }

func (c *ceilings) ceiling(slot uint32) int64 { return c.base + int64(c.steps[slot])*c.step }

// stepsAbove returns the fewest steps of a ceiling above a gain.
func (c *ceilings) stepsAbove(gain int64) int64 {
	if gain < c.base {
		return 0
	}
	return (gain-c.base)/c.step + 1
}

// A packedSum evaluates a sum 64 terms at a time. Each term is split by the bits of its
// weight, so that all the terms of a word weigh the same and a popcount adds them up.
type packedSum struct {
	reach int64
	words []packedWord
}

// A packedWord has a bit for each term, set where the term is negative. That is linear
// in x, so it is an exclusive or of look-ups, one for each group of bits of x.
type packedWord struct {
	weight int64
	minus  [packedGroups][1 << packedBits]uint64
}

const (
	packedBits, packedGroups = 6, 6
	mostPackedWidth          = packedBits * packedGroups
)

// pack returns a sum of up to mostPackedWidth bits in packed form.
func (s *sum) pack() packedSum {
	p := packedSum{reach: s.reach()}
	var planes [63][]term
	for _, t := range s.terms {
		for size := uint64(max(t.weight, -t.weight)); size != 0; size &= size - 1 {
			plane := &planes[bits.TrailingZeros64(size)]
			*plane = append(*plane, t)
		}
	}
	for bit, plane := range planes {
		for terms := range slices.Chunk(plane, 64) {
			p.words = append(p.words, packedWord{weight: 1 << bit})
			p.words[len(p.words)-1].fill(terms, s.width)
		}
	}
	return p
}

func (w *packedWord) fill(terms []term, width int) {
	for bit := range width {
		var flips uint64
		for i, t := range terms {
			flips |= t.mask >> (bit & 63) & 1 << (i & 63)
		}
		table, done := &w.minus[bit/packedBits], 1<<(bit%packedBits)
		for x := range done {
			table[done+x] = table[x] ^ flips
		}
	}
	var negative uint64
	for i, t := range terms {
		negative |= uint64(t.weight) >> 63 << (i & 63)
	}
	for x := range w.minus[0] {
		w.minus[0][x] ^= negative
	}
}

func (p *packedSum) at(x uint64) int64 {
	const group = 1<<packedBits - 1
	a, b, c := x&group, x>>packedBits&group, x>>(2*packedBits)&group
	d, e, f := x>>(3*packedBits)&group, x>>(4*packedBits)&group, x>>(5*packedBits)&group
	var lost int64
	for i := range p.words {
		w := &p.words[i]
		minus := w.minus[0][a] ^ w.minus[1][b] ^ w.minus[2][c] ^ w.minus[3][d] ^ w.minus[4][e] ^ w.minus[5][f]
		lost += w.weight * int64(bits.OnesCount64(minus))
	}
	return p.reach - 2*lost
}
