package linear

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Decoder finds the few cells whose change makes a change solvable. This is syndrome decoding.
//
// The syndrome of a change is its weighted sums under some random certificates, packed into a
// word. The syndrome is linear, and 0 for a solvable change. So w repairs can work only if their syndromes
// cancel the change's syndrome: try every choice of w-1 distinct syndromes, and look up the syndrome that is missing.
// A word may be too short to tell all classes apart, so the sweep confirms each set of repairs that passes.
// A Decoder is not safe for concurrent use.
type Decoder struct {
	sweep        *Sweep
	lanes        laneRing
	certificates [][]uint8
	// syndromes lists the distinct syndromes of single repairs. repairs[i] lists the repairs with syndromes[i].
	syndromes []uint64
	repairs   [][]Repair
	indexOf   map[uint64]int
	// singles holds the syndromes, and spares the map most look-ups. Pairs holds the sums of two, and spares
	// most loops over the last two repairs. Pairs is nil until a search usesPairs.
	singles, pairs *filter
}

// A filter has a bit set for the hash of each of some syndromes.
type filter struct {
	words []uint64
	shift int
}

const (
	singleHashBits = 18
	mostPaired     = 1 << 11
	// At most one in so many bits of the filter of pairs is set.
	pairSparseness = 64
)

func newFilter(hashBits int) *filter { return &filter{make([]uint64, 1<<hashBits/64), 64 - hashBits} }

func (f *filter) hash(syndrome uint64) uint64 { return syndrome * 0x9e3779b97f4a7c15 >> (f.shift & 63) }

func (f *filter) add(syndrome uint64) {
	hash := f.hash(syndrome)
	f.words[hash/64] |= 1 << (hash % 64)
}

func (f *filter) mayHold(syndrome uint64) bool {
	hash := f.hash(syndrome)
	return f.words[hash/64]>>(hash%64)&1 != 0
}

// DecoderBytes is about the size of a Decoder for the system.
func (s *System) DecoderBytes() float64 {
	paired := min(float64(s.Cells)*float64(s.Colors-1), mostPaired)
	return float64(s.Cells)*float64(32+96*(s.Colors-1)) + paired*paired*pairSparseness/8
}

// NewDecoder returns a Decoder, unless ctx ends first.
func (s *Sweep) NewDecoder(ctx context.Context) (*Decoder, error) {
	d := &Decoder{sweep: s, lanes: newLaneRing(s.ring.N), indexOf: map[uint64]int{}, singles: newFilter(singleHashBits)}
	random := rand.NewChaCha8([32]byte{})
	units := make([]uint64, s.sys.Cells)
	for lane := range d.lanes.count {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		weights := s.randomCertificate(random)
		d.certificates = append(d.certificates, weights)
		for cell, weight := range weights {
			units[cell] |= uint64(weight) << (lane * d.lanes.width)
		}
	}
	for cell, unit := range units {
		syndrome := unit
		for amount := 1; amount < s.ring.N; amount++ {
			d.addRepair(Repair{cell, uint8(amount)}, syndrome)
			syndrome = d.lanes.add(syndrome, unit)
		}
	}
	return d, nil
}

// randomCertificate draws a certificate uniformly at random. All its weights may be 0.
func (s *Sweep) randomCertificate(random *rand.ChaCha8) []uint8 {
	sum := make([]uint8, s.sys.Cells)
	for _, p := range s.factors {
		if len(p.digits) > 0 {
			sum = s.join(sum, p, withoutLinks(s, p.certificate(p.randomShares(random)))[:s.sys.Cells])
		}
	}
	return s.basis.lineWeights(sum)
}

func (d *Decoder) addRepair(repair Repair, syndrome uint64) {
	i, seen := d.indexOf[syndrome]
	if !seen {
		i = len(d.syndromes)
		d.indexOf[syndrome] = i
		d.syndromes, d.repairs = append(d.syndromes, syndrome), append(d.repairs, nil)
		d.singles.add(syndrome)
	}
	d.repairs[i] = append(d.repairs[i], repair)
}

// usesPairs reports whether the filter of pairs repays its making, in a search for so many cells.
func (d *Decoder) usesPairs(cells int) bool { return cells > 3 && len(d.syndromes) <= mostPaired }

func (d *Decoder) makePairs() {
	count := len(d.syndromes)
	d.pairs = newFilter(bits.Len(uint(count*count/2*pairSparseness | 63)))
	for i, first := range d.syndromes {
		for _, second := range d.syndromes[i:] {
			d.pairs.add(d.lanes.add(first, second))
		}
	}
}

// Work returns about the number of look-ups that Corrections takes for so many cells.
func (d *Decoder) Work(cells int) float64 {
	work, outerLoops := 1.0, 0.0
	for i := range cells - 1 {
		work, outerLoops = work*float64(len(d.syndromes)+i)/float64(i+1), work
	}
	if d.usesPairs(cells) {
		return work/pairSparseness + 3*outerLoops // which miss the cache
	}
	return work
}

// A Correction makes a change solvable.
type Correction struct {
	// Repairs are on different cells. Change includes the repairs, and Presses make that change.
	Repairs         []Repair
	Change, Presses []uint8
}

// Corrections yields every correction with a given number of repairs, 1 or more, until ctx ends.
func (d *Decoder) Corrections(ctx context.Context, change []uint8, cells int) iter.Seq[Correction] {
	return func(yield func(Correction) bool) {
		var syndrome uint64
		for lane, weights := range d.certificates {
			syndrome |= uint64(d.sweep.weigh(weights, change)) << (lane * d.lanes.width)
		}
		if d.pairs == nil && d.usesPairs(cells) {
			d.makePairs()
		}
		s := decoding{Decoder: d, ctx: ctx, change: change, yield: yield}
		s.chosen, s.picked = make([]int, cells), make([]int, cells)
		s.choose(0, 0, syndrome)
	}
}

// A decoding is one call of Corrections. Its methods return false to end the call.
type decoding struct {
	*Decoder
	ctx    context.Context
	change []uint8
	yield  func(Correction) bool
	// chosen holds ascending indexes of syndromes, and picked the index of a repair for each syndrome.
	chosen, picked []int
}

// choose fills chosen from a position on, with syndromes of index first or more that cancel sum.
func (s *decoding) choose(position, first int, sum uint64) bool {
	last := len(s.chosen) - 1
	if position == last {
		return s.complete(first, s.lanes.negate(sum))
	}
	if s.ctx.Err() != nil {
		return false
	}
	var rest *filter // of what the later positions can cancel
	switch last - position {
	case 1:
		rest = s.singles
	case 2:
		rest = s.pairs
	}
	for i := first; i < len(s.syndromes); i++ {
		next := s.lanes.add(sum, s.syndromes[i])
		if rest != nil && !rest.mayHold(s.lanes.negate(next)) {
			continue
		}
		s.chosen[position] = i
		if !s.choose(position+1, i, next) {
			return false
		}
	}
	return true
}

// complete chooses the last syndrome, if a repair has the missing syndrome and its index is at least first.
func (s *decoding) complete(first int, missing uint64) bool {
	i, ok := s.indexOf[missing]
	if !ok || i < first {
		return true
	}
	s.chosen[len(s.chosen)-1] = i
	return s.pick(0, nil)
}

// pick tries each way to take a repair for every chosen syndrome from a position on.
func (s *decoding) pick(position int, repairs []Repair) bool {
	if position == len(s.chosen) {
		return s.confirm(repairs)
	}
	first := 0
	if position > 0 && s.chosen[position] == s.chosen[position-1] {
		first = s.picked[position-1] + 1
	}
	choices := s.repairs[s.chosen[position]]
	for i := first; i < len(choices); i++ {
		if slices.ContainsFunc(repairs, func(r Repair) bool { return r.Cell == choices[i].Cell }) {
			continue
		}
		s.picked[position] = i
		if !s.pick(position+1, append(repairs, choices[i])) {
			return false
		}
	}
	return true
}

func (s *decoding) confirm(repairs []Repair) bool {
	if s.ctx.Err() != nil {
		return false
	}
	change := slices.Clone(s.change)
	for _, r := range repairs {
		change[r.Cell] = s.sweep.ring.MulAdd(change[r.Cell], r.Amount, 1)
	}
	presses, certificate := s.sweep.Solve(change)
	return certificate != nil || s.yield(Correction{slices.Clone(repairs), change, presses})
}

// A laneRing does arithmetic modulo n on all the lanes of a word. Each lane has a spare top bit.
type laneRing struct {
	n            uint64
	width, count int
	// ones has 1 in each lane. Adding bias sets the top bit of each lane that holds n or more.
	ones, bias uint64
}

func newLaneRing(n int) laneRing {
	r := laneRing{n: uint64(n), width: bits.Len(uint(n-1)) + 1}
	r.count = 64 / r.width
	for lane := range r.count {
		r.ones |= 1 << (lane * r.width)
	}
	r.bias = r.ones * (1<<(r.width-1) - r.n)
	return r
}

// reduce takes each lane modulo n. The lanes must be below 2n.
func (r *laneRing) reduce(a uint64) uint64 { return a - (a+r.bias)>>(uint(r.width-1)&63)&r.ones*r.n }

func (r *laneRing) add(a, b uint64) uint64 { return r.reduce(a + b) }

func (r *laneRing) negate(a uint64) uint64 { return r.reduce(r.ones*r.n - a) }
