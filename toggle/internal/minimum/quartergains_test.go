package minimum

import (
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
)

func TestPackedSumMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for width := range mostPackedWidth + 1 {
		s, heaviest := &sum{width: width}, []int64{1, 5, 1e12}[width%3]
		for range []int{0, 63, 64, 65, 500}[width%5] {
			s.terms = append(s.terms, term{mask: rng.Uint64N(1 << width), weight: rng.Int64N(2*heaviest+1) - heaviest})
		}
		packed := pack(s)
		for range 50 {
			x, want := rng.Uint64N(1<<width), int64(0)
			for _, term := range s.terms {
				want += term.weight * (1 - 2*int64(gf2.Parity(term.mask&x)))
			}
			if packed.at(x) != want {
				t.Fatalf("width %d: %d at %#x, want %d", width, packed.at(x), x, want)
			}
		}
	}
}
