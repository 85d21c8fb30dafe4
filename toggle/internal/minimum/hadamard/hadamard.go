// Package hadamard ranks all 2^d solutions of a component with two colours and d quiet patterns.
//
// A class either shifts or doesn't. So the gain of the solution whose digits are the bits of x is a sum of
// terms, one for each class, where mask is the class's signature and weight is what its shift would cost:
//
//	gain(x) = Σ weight · (-1)^parity(mask & x)
//
// That is a Walsh-Hadamard transform. It is done in blocks that fit the cache. The bits of x are, from the lowest,
// a lane of a 32-byte row, a row of a block, and a block. Each term is added to one row of a seed block, already
// signed for each lane and for the block's number. Rounds of butterflies across the rows then give the block's
// gains. From one block to the next only half the terms change sign, so the seed is kept and patched.
// Lanes are as narrow as the weights allow, and may wrap while a seed is patched.
package hadamard

import (
	"math"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// A Term is Weight · (-1)^parity(Mask & x).
type Term struct {
	Mask   uint64
	Weight int64
}

// A Sum is a function of width bits: offset + Σ terms.
type Sum struct {
	Terms  []Term
	Width  int
	offset int64
	// After, if set, leaves out of a scan all but the candidates that it beats.
	After *coset.Candidate
}

// Reach returns the most that the terms can add up to.
func (s *Sum) Reach() (total int64) {
	for _, t := range s.Terms {
		total += max(t.Weight, -t.Weight)
	}
	return total
}

func scanProblem(res compute.Resources, p *coset.Problem, best *coset.List) bool {
	terms := make([]Term, len(p.Signatures))
	for class, sig := range p.Signatures {
		terms[class].Mask = sig.Mask()
	}
	var unchanged int64
	for _, m := range p.Members {
		terms[m.Class].Weight += p.Weight(m.Move)
		unchanged += p.Weight(m.Move)
	}
	return (&Sum{Terms: terms, Width: len(p.Radix), offset: -unchanged}).Scan(res, best, 2)
}

const (
	rowBytes = 32
	// A task starts from a fresh seed and patches it for this many bits of block number.
	taskBits = 5
)

// rowBits returns the logarithm of a block's rows: a multiple of 3, since a round of
// butterflies joins 8 rows, and large enough that the terms aren't most of the work.
func rowBits(terms, spare int) int {
	rows := 3
	for rows+3 <= min(spare, 15) && (rows < 9 || terms > 1<<rows) {
		rows += 3
	}
	return rows
}

// Work estimates the work of scanning a sum of so many terms and bits, whose weights add up to reach.
func Work(terms, width int, reach int64) float64 {
	laneBits := 2
	if reach <= math.MaxInt16 {
		laneBits = 4
	} else if reach <= math.MaxInt32 {
		laneBits = 3
	}
	rows := rowBits(terms, width-laneBits)
	perBlock := float64(rows<<rows)/6 + float64(terms)/2
	return 1000 + float64(20*terms) + math.Ldexp(perBlock, max(0, width-laneBits-rows))
}

// Plan prepares the transform of a component with two colours and up to 64 patterns.
func Plan(_ compute.Resources, c *coset.Component, _ float64) (coset.Plan, bool) {
	if c.Colors != 2 || len(c.Radix) > 64 {
		return coset.Plan{}, false
	}
	return coset.ScanPlan(scanProblem, Work(len(c.Signatures), len(c.Radix), c.Reach())), true
}

// Scan offers every x to a list, with its value over divisor as its gain.
func (s *Sum) Scan(res compute.Resources, best *coset.List, divisor int64) bool {
	var unit int64
	for i := 0; i < len(s.Terms) && unit != 1; i++ {
		unit = intmath.GCD(max(s.Terms[i].Weight, -s.Terms[i].Weight), unit)
	}
	scale := scale{max(unit, 1), s.offset, divisor, s.Reach() / max(unit, 1)}
	switch {
	case scale.reach <= math.MaxInt16:
		return newTransform[int16](s, scale).scan(res, best)
	case scale.reach <= math.MaxInt32:
		return newTransform[int32](s, scale).scan(res, best)
	}
	return newTransform[int64](s, scale).scan(res, best)
}

// A scale turns a lane's value, which lies within ±reach, into a gain.
type scale struct{ unit, offset, divisor, reach int64 }

func (s scale) gain(value int64) int64 { return (value*s.unit + s.offset) / s.divisor }

// limit returns a value that every lane with a gain above floor exceeds.
func (s scale) limit(floor int64) int64 {
	target := floor*s.divisor - s.offset
	value := target / s.unit
	if value*s.unit > target {
		value--
	}
	return min(max(value, -s.reach-1), s.reach)
}

type transform[T lane] struct {
	scale
	work             float64
	width, blockBits int
	after            *coset.Candidate
	signs            []T
	seed             []packedTerm
	patches          [][]packedTerm // for a block number with so many trailing zeros
}

func newTransform[T lane](s *Sum, scale scale) *transform[T] {
	laneBits := bits.TrailingZeros(uint(lanes[T]()))
	t := &transform[T]{
		scale: scale, work: Work(len(s.Terms), s.Width, scale.reach), width: s.Width, signs: signRows[T](),
	}
	t.after = s.After
	t.blockBits = laneBits + rowBits(len(s.Terms), s.Width-laneBits)
	t.seed = make([]packedTerm, 0, len(s.Terms))
	t.patches = make([][]packedTerm, min(taskBits, max(0, s.Width-t.blockBits)))
	for zeros := range t.patches {
		t.patches[zeros] = make([]packedTerm, 0, len(s.Terms)*9/16)
	}
	for _, term := range s.Terms {
		if term.Weight == 0 {
			continue
		}
		weight := term.Weight
		if scale.unit > 1 {
			weight /= scale.unit
		}
		w := packedTerm{
			high:   term.Mask >> t.blockBits,
			weight: replicate(T(weight)),
			row:    uint32(term.Mask&(1<<t.blockBits-1)>>laneBits) * rowBytes,
			signs:  uint32(term.Mask&(1<<laneBits-1)) * 2 * rowBytes,
		}
		t.seed = append(t.seed, w)
		w.weight = replicate(T(2 * weight))
		for zeros := range t.patches {
			if gf2.Parity(w.high&(2<<zeros-1)) == 1 {
				t.patches[zeros] = append(t.patches[zeros], w)
			}
		}
	}
	return t
}

func (t *transform[T]) scan(res compute.Resources, best *coset.List) bool {
	size, blocksPerTask := 1<<t.blockBits, uint64(1)<<len(t.patches)
	tasks := uint64(1) << max(0, t.width-t.blockBits-len(t.patches))
	return res.Within(t.work, 2*size*rowBytes/lanes[T]()).Divide(tasks, func() func(uint64) {
		seed, block := alignedLanes[T](size), alignedLanes[T](size)
		// Long lists take larger batches, so that threads seldom wait for the list's lock.
		above := make([]coset.Candidate, 0, min(best.Keep/4, 1<<12)+2*runRows*lanes[T]())
		return func(task uint64) {
			cutoff, first := best.Offer(), task*blocksPerTask
			clear(seed)
			scatter(seed, t.seed, t.signs, first)
			for i := uint64(0); i < blocksPerTask && !res.Stopped(); i++ {
				if i > 0 {
					scatter(seed, t.patches[bits.TrailingZeros64(i)], t.signs, first+i)
				}
				transformRows(block, seed)
				// A short sum doesn't fill its block.
				for at, end := 0, 1<<min(t.width, t.blockBits); at < end; {
					above, at = t.collect(above, cutoff, block, at, end, (first+i)<<t.blockBits)
					if at < end {
						cutoff, above = best.Offer(above...), above[:0]
					}
				}
			}
			best.Offer(above...)
			above = above[:0]
		}
	})
}

// collect appends the lanes from at to end that may beat cutoff, while there is room, and
// returns where to go on. first is the number of the block's first lane.
func (t *transform[T]) collect(
	above []coset.Candidate, cutoff coset.Candidate, block []T, at, end int, first uint64,
) ([]coset.Candidate, int) {
	limit, run := T(t.limit(cutoff.Floor(first+uint64(at)))), runRows*lanes[T]()
	for ; at < end && len(above)+run <= cap(above); at += run {
		at += skipRuns(block[at:], limit)
		for i, value := range block[at:max(at, min(end, at+run))] {
			if value <= limit {
				continue
			}
			candidate := coset.Candidate{Gain: t.gain(int64(value)), Index: first + uint64(at+i)}
			if t.after == nil || t.after.Beats(candidate) {
				above = append(above, candidate)
			}
		}
	}
	return above, at
}
