package quarters

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/hadamard"
)

// upperBounds is a table that bounds the gain of any choice from above. A choice's slot in it is the choice's low bits.
type upperBounds struct {
	steps      []uint8
	base, step int64 // an upper bound is base + steps*step
}

// newUpperBounds makes the table from a quarter's best choices: no other gains more than the last.
func newUpperBounds(list []coset.Candidate, rank int, memory int64) upperBounds {
	// A larger table misses the cache more than it spares, until a slot stands for too many choices.
	const cachedBits, mostSharedBits = 20, 11
	u := upperBounds{base: list[len(list)-1].Gain}
	u.steps = make([]uint8, 1<<min(rank, max(cachedBits, rank-mostSharedBits), bits.Len64(uint64(memory/2))))
	u.step = (list[0].Gain-u.base)/math.MaxUint8 + 1
	for _, choice := range slices.Backward(list) {
		u.steps[u.slot(choice.Index)] = uint8((choice.Gain - u.base + u.step - 1) / u.step)
	}
	return u
}

func (u *upperBounds) slot(choice uint64) uint32 { return uint32(choice) & uint32(len(u.steps)-1) }

func (u *upperBounds) upperBound(slot uint32) int64 { return u.base + int64(u.steps[slot])*u.step }

// stepsAbove returns the fewest steps of an upper bound above a gain.
func (u *upperBounds) stepsAbove(gain int64) int64 {
	if gain < u.base {
		return 0
	}
	return (gain-u.base)/u.step + 1
}

// A packedSum evaluates a sum 64 terms at a time. Each term is split by the bits of its
// weight, so that all the terms of a word weigh the same and a popcount adds them up.
//
// A word has a bit set for each term that is negative. That is linear in x, so the words
// are an exclusive or of rows, one for each group of bits of x.
type packedSum struct {
	reach     int64
	groupBits int
	weights   []int64                // of each word
	rows      [packedGroups][]uint64 // for each value of the group's bits in turn
}

const packedGroups, mostPackedWidth = 6, 48

// pack returns a sum of up to mostPackedWidth bits in packed form.
func pack(s *hadamard.Sum) packedSum {
	p := packedSum{reach: s.Reach(), groupBits: (s.Width + packedGroups - 1) / packedGroups}
	var heaviest int64
	for _, t := range s.Terms {
		heaviest = max(heaviest, t.Weight, -t.Weight)
	}
	// A block has the masks of a word's terms, with the weight's sign as their last bit.
	blocks := make([][64]uint64, 0, len(s.Terms)/64+2)
	for weight := int64(1); weight <= heaviest; weight *= 2 {
		filled := 0
		for _, t := range s.Terms {
			if max(t.Weight, -t.Weight)&weight == 0 {
				continue
			}
			if filled%64 == 0 {
				blocks, p.weights = append(blocks, [64]uint64{}), append(p.weights, weight)
			}
			blocks[len(blocks)-1][filled%64] = t.Mask | uint64(t.Weight)&(1<<63)
			filled++
		}
	}
	for i := range blocks {
		gf2.Transpose(&blocks[i])
	}
	for group := range p.rows {
		width := min(p.groupBits, max(0, s.Width-group*p.groupBits))
		rows := make([]uint64, len(blocks)<<width)
		for i := 0; i < len(blocks) && group == 0; i++ {
			rows[i] = blocks[i][63]
		}
		for x := 1; x < 1<<width; x++ {
			for i := range blocks {
				rows[x*len(blocks)+i] = rows[(x&(x-1))*len(blocks)+i] ^
					blocks[i][group*p.groupBits+bits.TrailingZeros(uint(x))]
			}
		}
		p.rows[group] = rows
	}
	return p
}

func (p *packedSum) at(x uint64) int64 {
	n := len(p.weights)
	row := func(group int) []uint64 {
		return p.rows[group][int(x>>(group*p.groupBits&63)&(1<<(p.groupBits&63)-1))*n:][:n]
	}
	a, b, u, d, choice, f := row(0), row(1), row(2), row(3), row(4), row(5)
	var lost int64
	for i, weight := range p.weights {
		lost += weight * int64(bits.OnesCount64(a[i]^b[i]^u[i]^d[i]^choice[i]^f[i]))
	}
	return p.reach - 2*lost
}
