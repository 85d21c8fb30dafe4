package quarters

import (
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/hadamard"
)

func TestPackedSumMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for width := range mostPackedWidth + 1 {
		s, heaviest := &hadamard.Sum{Width: width}, []int64{1, 5, 1e12}[width%3]
		for range []int{0, 63, 64, 65, 500}[width%5] {
			weight := rng.Int64N(2*heaviest+1) - heaviest
			s.Terms = append(s.Terms, hadamard.Term{Mask: rng.Uint64N(1 << width), Weight: weight})
		}
		packed := pack(s)
		for range 50 {
			x, want := rng.Uint64N(1<<width), int64(0)
			for _, term := range s.Terms {
				want += term.Weight * (1 - 2*int64(gf2.Parity(term.Mask&x)))
			}
			if packed.at(x) != want {
				t.Fatalf("width %d: %d at %#x, want %d", width, packed.at(x), x, want)
			}
		}
	}
}
