package hadamard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

func randomSum(rng *rand.Rand, terms, width int, weight int64) *Sum {
	s := &Sum{Width: width}
	for range terms {
		s.Terms = append(s.Terms, Term{rng.Uint64N(1 << width), rng.Int64N(2*weight+1) - weight})
	}
	return s
}

// at is the definition of a sum.
func (s *Sum) at(x uint64) int64 {
	gain := s.offset
	for _, t := range s.Terms {
		gain += t.Weight * (1 - 2*int64(gf2.Parity(t.Mask&x)))
	}
	return gain
}

func TestTransformRanksLikeTheDefinition(t *testing.T) {
	for seed := range 100 {
		rng := seeded(seed)
		s := randomSum(rng, pick(rng, 0, 1, 5, 30), seed%20, pick[int64](rng, 1, 2000, 1e6, 1e9))
		keep := pick(rng, 1, 2, 100)
		var want []coset.Candidate
		for x := range uint64(1) << s.Width {
			if e := (coset.Candidate{Gain: s.at(x), Index: x}); len(want) < keep || e.Beats(want[keep-1]) {
				at := slices.IndexFunc(append(want, coset.Candidate{Gain: coset.NoGain}), e.Beats)
				want = slices.Insert(want, at, e)
				want = want[:min(keep, len(want))]
			}
		}
		r := coset.NewList(keep, coset.NoGain)
		s.Scan(compute.New(t.Context(), 3, 0), r, 1)
		if got := coset.Sorted(compute.New(t.Context(), 3, 0), r); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// A lane of 16 bits holds ±32767 and no more.
func TestTransformAtTheEdgeOfALane(t *testing.T) {
	for _, weight := range []int64{32766, 32767, -32766, -32767, 1<<31 - 2, 1<<31 - 1} {
		s := &Sum{Terms: []Term{{1 << 14, weight}, {1, 1}}, Width: 15}
		r := coset.NewList(1<<15, coset.NoGain)
		s.Scan(compute.New(t.Context(), 1, 0), r, 1)
		if got := coset.Sorted(compute.New(t.Context(), 3, 0), r); len(got) != 1<<15 ||
			slices.ContainsFunc(got, func(e coset.Candidate) bool { return e.Gain != s.at(e.Index) }) {
			t.Errorf("weight %d: wrong gains", weight)
		}
	}
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	t.Run("16", testKernels[int16])
	t.Run("32", testKernels[int32])
	t.Run("64", testKernels[int64])
}

func testKernels[T lane](t *testing.T) {
	rng := seeded(int(unsafe.Sizeof(T(0))))
	for _, width := range []int{1, 10, 13, 20} {
		transform := newTransform[T](randomSum(rng, 200, width, 1e9), scale{unit: 1})
		got := make([]T, 1<<transform.blockBits)
		for i := range got {
			got[i] = T(rng.Uint64())
		}
		want, number := slices.Clone(got), rng.Uint64()
		scatter(got, transform.seed, transform.signs, number)
		scatterPortable(want, transform.seed, transform.signs, number)
		if !slices.Equal(got, want) {
			t.Fatalf("width %d: the seeds differ", width)
		}
		// The transform's results must fit their lanes.
		clear(got)
		for range 100 * lanes[T]() {
			got[rng.IntN(len(got))] += T(rng.IntN(41) - 20)
		}
		seed := slices.Clone(got)
		transformRows(got, seed)
		transformRowsPortable(want, seed)
		for stride := lanes[T](); stride < len(seed); stride *= 2 {
			for i := range seed {
				if i&stride == 0 {
					seed[i], seed[i+stride] = seed[i]+seed[i+stride], seed[i]-seed[i+stride]
				}
			}
		}
		if !slices.Equal(got, seed) || !slices.Equal(want, seed) {
			t.Fatalf("width %d: the blocks differ", width)
		}
		for _, limit := range append(got[:20:20], slices.Max(got), slices.Max(got)-1) {
			first := slices.IndexFunc(append(slices.Clip(got), limit+1), func(value T) bool { return value > limit })
			run := first - first%(runRows*lanes[T]())
			if a, b := skipRuns(got, limit), skipRunsPortable(got, limit); a != run || b != run {
				t.Fatalf("width %d: skipped %d and %d lanes, want %d", width, a, b, run)
			}
		}
	}
}

func BenchmarkTransform(b *testing.B) {
	const width = 26
	for _, c := range []struct {
		terms  int
		weight int64
	}{{100, 1}, {1000, 1}, {2000, 1}, {4000, 1}, {1000, 1e5}, {1000, 1e9}} {
		b.Run(fmt.Sprintf("terms=%d/weight=%d", c.terms, c.weight), func(b *testing.B) {
			s := randomSum(seeded(1), c.terms, width, c.weight)
			for i := range s.Terms {
				s.Terms[i].Weight |= 1
			}
			b.SetBytes(1 << width) // so MB/s is millions of solutions a second
			for b.Loop() {
				s.Scan(compute.New(b.Context(), 1, 0), coset.NewList(1, coset.NoGain), 1)
			}
		})
	}
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 4)) }

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }
