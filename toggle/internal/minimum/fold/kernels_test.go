package fold

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFoldKernelsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 4))
	for trial := range 300 {
		laneBits := 16 << (trial % 3)
		var runs []run
		var sources []uint32
		rows := 0
		for range 1 + rng.IntN(4) {
			r := run{count: 1 + rng.Uint32N(3), size: 1 + rng.Uint32N(5)}
			runs, rows = append(runs, r), rows+int(r.count)
			for range r.count * r.size {
				sources = append(sources, rowWords*rng.Uint32N(60))
			}
		}
		table := make([]uint64, 60*rowWords)
		for i := range table {
			table[i] = rng.Uint64() & (255 * lowestBits(laneBits))
		}
		got, want := make([]uint64, rows*rowWords), make([]uint64, rows*rowWords)
		sumRows(got, table, sources, runs)
		sumRowsPortable(want, table, sources, runs)
		var gotSum, wantSum row
		threshold := rng.Uint64N(300*uint64(rows)) * lowestBits(laneBits)
		reached := sumMaxima(&gotSum, table, runs, threshold, laneBits)
		if !slices.Equal(got, want) ||
			reached != sumMaximaPortable(&wantSum, table, runs, threshold, laneBits) || gotSum != wantSum {
			t.Fatalf("runs %v in lanes of %d bits: the kernels differ", runs, laneBits)
		}
	}
}
