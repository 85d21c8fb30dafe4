package tiles

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestLoadTwins(t *testing.T) {
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	for n := 1; n < 100; n++ {
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		sign, ints, singles, doubles := float64(n%2*2-1), make([]int32, n), make([]float32, n), make([]float64, n)
		for i := range n {
			ints[i], doubles[i] = int32(rng.Uint32()), 1000*rng.NormFloat64()
		}
		ints[rng.IntN(n)] = grid.NoData32
		doubles[rng.IntN(n)], doubles[rng.IntN(n)] = math.NaN(), math.Inf(rng.IntN(2)-1)
		for i, value := range doubles {
			singles[i] = float32(value)
		}
		got, want := make([]float64, 3*n), make([]float64, 3*n)
		loadInt32(got, ints, sign, n)
		loadInt32Portable(want, ints, sign)
		loadFloat32(got[n:], singles, sign, n)
		loadFloatPortable(want[n:], singles, sign)
		loadFloat64(got[2*n:], doubles, sign, n)
		loadFloatPortable(want[2*n:], doubles, sign)
		if !slices.EqualFunc(got, want, same) {
			t.Fatalf("the twins differ at length %d", n)
		}
	}
}
