package rank

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSelectAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		values, kinds := make([]int, 1+rng.IntN(300)), 1<<rng.IntN(10)
		for i := range values {
			values[i] = rng.IntN(kinds)
		}
		sorted, k := slices.Sorted(slices.Values(values)), rng.IntN(len(values))
		Select(values, k, cmp.Compare)
		slices.Sort(values[:k])
		slices.Sort(values[k+1:])
		if !slices.Equal(values, sorted) {
			t.Fatalf("at %d of %v, got %v", k, sorted, values)
		}
	}
}
