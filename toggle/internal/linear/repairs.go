package linear

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
)

// A Repair makes a change solvable by adding Amount to one cell.
type Repair struct {
	Cell   int
	Amount uint8
}

// Repairs returns every repair of an unsolvable change, by cell and then by amount.
// It returns none for a solvable change, or if ctx ends first.
//
// A change is solvable if every certificate weighs the change as 0, so each certificate in turn
// thins out the candidates. Where the certificates are only a sample, the sweep tries
// the candidates that are left.
func (s *Sweep) Repairs(ctx context.Context, change []uint8) []Repair {
	_, proof := s.Solve(change)
	if proof == nil {
		return nil
	}
	repairs := s.repairsUnder(proof, change)
	for weights := range s.certificates() {
		if len(repairs) == 0 || ctx.Err() != nil {
			return nil
		}
		sum := s.weigh(weights, change)
		repairs = slices.DeleteFunc(repairs, func(r Repair) bool {
			return s.ring.MulAdd(sum, r.Amount, weights[r.Cell]) != 0
		})
		if len(repairs) == 1 { // as after most typos, and one trial decides that repair
			return s.confirmed(ctx, repairs, change)
		}
	}
	if slices.ContainsFunc(s.factors, func(p factor) bool { return len(p.digits) > mostCertificates }) {
		return s.confirmed(ctx, repairs, change)
	}
	return repairs
}

// confirmed returns the repairs that do mend a change, or none if ctx ends first.
func (s *Sweep) confirmed(ctx context.Context, repairs []Repair, change []uint8) (mending []Repair) {
	for some := range slices.Chunk(repairs, 64) {
		var failed uint64
		if s.ring.N == 2 {
			failed = s.failingLanes(some, change)
		}
		for lane, r := range some {
			if ctx.Err() != nil {
				return nil
			}
			if failed>>lane&1 == 0 && (s.ring.N == 2 || s.mends(r, change)) {
				mending = append(mending, r)
			}
		}
	}
	return mending
}

// failingLanes tries up to 64 repairs with two colours in one sweep, and sets a bit for each repair that fails.
func (s *Sweep) failingLanes(repairs []Repair, change []uint8) (failed uint64) {
	changes := make([]uint64, len(change))
	for cell, amount := range change {
		changes[cell] = -uint64(amount)
	}
	for lane, r := range repairs {
		changes[r.Cell] ^= uint64(r.Amount) << lane
	}
	for _, lanes := range s.ClassLanes(changes) {
		failed |= lanes
	}
	return failed
}

// repairsUnder returns the repairs that one certificate allows.
func (s *Sweep) repairsUnder(weights, change []uint8) (repairs []Repair) {
	sum := s.weigh(weights, change)
	amounts := make([][]uint8, s.ring.N) // by weight
	for weight := range uint8(s.ring.N) {
		for amount := range uint8(s.ring.N) {
			if s.ring.MulAdd(sum, amount, weight) == 0 {
				amounts[weight] = append(amounts[weight], amount)
			}
		}
	}
	for cell, weight := range weights {
		for _, amount := range amounts[weight] {
			repairs = append(repairs, Repair{cell, amount})
		}
	}
	return repairs
}

func (s *Sweep) weigh(weights, change []uint8) (sum uint8) {
	for cell, weight := range weights {
		sum = s.ring.MulAdd(sum, weight, change[cell])
	}
	return sum
}

func (s *Sweep) mends(r Repair, change []uint8) bool {
	change = slices.Clone(change)
	change[r.Cell] = s.ring.MulAdd(change[r.Cell], r.Amount, 1)
	return slices.Max(s.remainders(change)) == 0
}

const mostCertificates = 64

// certificates yields one certificate for each digit, which together tell whether a change is
// solvable. Where the digits are too many it yields random certificates, each of which exposes an
// unsolvable change with a chance of one half or more.
func (s *Sweep) certificates() iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		random := rand.NewChaCha8([32]byte{})
		for _, p := range s.factors {
			shares := make([]uint8, len(p.digits))
			for i := range min(len(shares), mostCertificates) {
				if len(shares) <= mostCertificates {
					clear(shares)
					shares[i] = 1
				} else {
					shares = p.randomShares(random)
				}
				if !yield(s.cellWeights(p, p.certificate(shares))) {
					return
				}
			}
		}
	}
}

func (e *echelon) randomShares(random *rand.ChaCha8) []uint8 {
	shares := make([]uint8, len(e.digits))
	for i, d := range e.digits {
		shares[i] = uint8(random.Uint64() % uint64(d.radix))
	}
	return shares
}
