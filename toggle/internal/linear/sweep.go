package linear

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A Sweep answers questions about one System. It is safe for concurrent use. Vectors
// have one entry for each cell or each move, from 0 to Colors-1.
type Sweep struct {
	sys     *System
	ring    *zmod.Ring
	factors []factor
	place   []int32      // where the factors keep each cell and group, if the groups are chained
	basis   *Differences // of the callers' changes and certificates

	classOnce  sync.Once
	classCells []int32
	classRadix []int
}

// A factor is the sweep modulo one prime power of the colours.
type factor struct {
	*echelon
	lift uint8 // 1 modulo that power, and 0 modulo the others
}

// A system with groups is written out cell by cell if that takes no more entries than this.
// A larger system is chained: see System.chain.
const maxFlatEntries = 1 << 16

// New sweeps sys, which must not change afterwards. It returns a *MemoryError before
// its tables would take more bytes than memory, unless memory is 0.
func New(ctx context.Context, sys *System, memory int64) (*Sweep, error) {
	return newSweep(ctx, sys, &budget{limit: memory}, sys.FlatEntries() > maxFlatEntries)
}

func newSweep(ctx context.Context, sys *System, budget *budget, chain bool) (s *Sweep, err error) {
	s = &Sweep{sys: sys, ring: zmod.New(sys.Colors)}
	if !chain || len(sys.Groups) == 0 {
		sys = sys.Flat()
	} else {
		sys, s.place, err = sys.chain(budget)
		if err != nil {
			return nil, err
		}
	}
	for _, power := range zmod.PrimePowers(sys.Colors) {
		reduced := sys
		if power < sys.Colors {
			if err := budget.spend(systemBytes(sys.Moves(), len(sys.Cell))); err != nil {
				return nil, err
			}
			reduced = sys.WithAmounts(power, func(_ int32, amount uint8) uint8 { return amount % uint8(power) })
		}
		e, err := newEchelon(ctx, reduced, budget)
		if err != nil {
			return nil, err
		}
		others := uint8(sys.Colors / power)
		s.factors = append(s.factors, factor{e, others * e.ring.Inverse(e.ring.Mod(int(others)))})
	}
	return s, nil
}

// split returns a copy of the change on a factor's cells, modulo the factor's prime power.
func (s *Sweep) split(p factor, change []uint8) []uint8 {
	own := withLinks(s, s.basis.Encode(change))
	if len(s.factors) > 1 {
		for i, color := range own {
			own[i] = p.ring.Mod(int(color))
		}
	}
	return own
}

// join adds a factor's vector to sum, which may be nil, and returns the sum.
func (s *Sweep) join(sum []uint8, p factor, own []uint8) []uint8 {
	if len(s.factors) == 1 {
		return own
	}
	if sum == nil {
		sum = make([]uint8, len(own))
	}
	for i, value := range own {
		sum[i] = s.ring.MulAdd(sum[i], p.lift, value)
	}
	return sum
}

// withoutLinks drops the links from a factor's vector. The entries of the system's cells are left,
// and then the entries of the groups if the groups are chained.
func withoutLinks[T any](s *Sweep, own []T) []T {
	if s.place == nil {
		return own
	}
	return indexes.Pick(own, s.place)
}

// withLinks returns a copy of a vector on the system's cells, with each entry where the factors keep its cell.
func withLinks[T any](s *Sweep, vector []T) []T {
	own := make([]T, s.factors[0].sys.Cells)
	if s.place == nil {
		copy(own, vector)
		return own
	}
	for cell, value := range vector {
		own[s.place[cell]] = value
	}
	return own
}

// Solve returns presses that add up to the change. If there are none it returns a
// certificate instead: weights for the cells under which every move adds up to 0 and
// the change does not.
func (s *Sweep) Solve(change []uint8) (presses, certificate []uint8) {
	for _, p := range s.factors {
		own, proof := p.solve(s.split(p, change))
		if own == nil {
			return nil, s.cellWeights(p, proof)
		}
		presses = s.join(presses, p, own[:s.sys.Moves()])
	}
	return presses, nil
}

// cellWeights turns a factor's certificate into a certificate of the whole system.
func (s *Sweep) cellWeights(p factor, certificate []uint8) []uint8 {
	return s.basis.lineWeights(s.join(nil, p, withoutLinks(s, certificate)[:s.sys.Cells]))
}

// remainders returns what the moves can't clear of a change, on the cells and the chained groups.
func (s *Sweep) remainders(change []uint8) (sum []uint8) {
	for _, p := range s.factors {
		rest := s.split(p, change)
		p.reduce(rest)
		sum = s.join(sum, p, withoutLinks(s, rest))
	}
	return sum
}

// Reduce returns the standard member of the change's class, which is all 0 only if the
// change is solvable. That member is 0 outside ClassCells, and Reduce is linear for a prime number of colours.
func (s *Sweep) Reduce(change []uint8) []uint8 {
	return s.basis.Decode(s.sys.spreadGroups(s.remainders(change)))
}

// Clear returns Reduce of a change, and presses that make the rest of the change.
func (s *Sweep) Clear(change []uint8) (presses, remainder []uint8) {
	remainder = s.Reduce(change)
	presses, _ = s.Solve(s.ring.Difference(change, remainder))
	return presses, remainder
}

// Class returns the name of the change's class: a value below Colors for each of
// ClassCells. Without groups these are the values that Reduce leaves there.
func (s *Sweep) Class(change []uint8) []uint8 {
	cells, _ := s.ClassCells()
	return indexes.Pick(s.remainders(change), cells)
}

// ClassCells returns, in ascending order, the cells that the moves can't set freely once
// the earlier cells are set, and into how many classes each such cell splits the changes. The
// number of classes is the product of radix. The caller must not change the slices.
//
// In a system too large to write its groups out, the last few cells may be groups, numbered
// as in System.Cell.
func (s *Sweep) ClassCells() (cells []int32, radix []int) {
	s.classOnce.Do(func() {
		radixOf := make([]uint8, s.factors[0].sys.Cells)
		for _, p := range s.factors {
			s.classCells = slices.Grow(s.classCells, len(p.digits))
			s.classRadix = slices.Grow(s.classRadix, len(p.digits))
			for _, d := range p.digits {
				radixOf[d.cell] = max(radixOf[d.cell], 1) * d.radix
			}
		}
		for cell, radix := range withoutLinks(s, radixOf) {
			if radix > 0 {
				s.classCells, s.classRadix = append(s.classCells, int32(cell)), append(s.classRadix, int(radix))
			}
		}
	})
	return slices.Clip(s.classCells), slices.Clip(s.classRadix)
}

// QuietCount returns the number of basic quiet patterns. Every quiet pattern is the sum of
// c[i]·QuietPattern(i), with 0 ≤ c[i] < QuietRadix(i), in exactly one way.
func (s *Sweep) QuietCount() int {
	count := 0
	for _, p := range s.factors {
		count += len(p.free)
	}
	return count
}

func (s *Sweep) freeMove(i int) (factor, unknown) {
	factors := s.factors
	for ; i >= len(factors[0].free); factors = factors[1:] {
		i -= len(factors[0].free)
	}
	return factors[0], factors[0].free[i]
}

// QuietRadix returns how many multiples of pattern i count as different. The radix is a prime power.
func (s *Sweep) QuietRadix(i int) int {
	_, u := s.freeMove(i)
	return int(u.radix)
}

// SolvableBits returns the binary logarithm of the number of solvable changes.
func (s *Sweep) SolvableBits() float64 {
	bits := float64(s.sys.Moves()) * math.Log2(float64(s.sys.Colors))
	for i := range s.QuietCount() {
		bits -= math.Log2(float64(s.QuietRadix(i)))
	}
	return bits
}

// QuietPattern returns basic quiet pattern i, at the cost of one Solve. For a prime number
// of colours and no groups, each pattern presses one move once that no other basic pattern presses.
func (s *Sweep) QuietPattern(i int) []uint8 {
	p, u := s.freeMove(i)
	return s.join(nil, p, p.quietPattern(u)[:s.sys.Moves()])
}

// QuietLanes returns up to 64 quiet patterns of a system with two colours: bit j of
// entry m is move m of pattern first+j.
func (s *Sweep) QuietLanes(first int) []uint64 {
	p := s.factors[0]
	return p.quietLanes(p.free[first:min(first+64, len(p.free))])[:s.sys.Moves()]
}
