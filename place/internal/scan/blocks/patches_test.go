package blocks

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/cpu"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

func TestPatchKernelsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for width := 1; width < 70; width++ {
		src, gappy := Terrain(rng, 12, 100).Float64, Terrain(rng, 12, 100).Float64
		for i := range src {
			src[i] = rng.NormFloat64()
		}
		gappy[rng.IntN(width)] = math.NaN()
		var taps []tap
		for offset := range 1 + width%9 {
			taps = append(taps, tap{offset * 37, rng.NormFloat64()})
		}
		run := func(
			weigh, most patchKernel, pool func(*pooledColumns), copyRow func(dst, values []float64, sign float64),
		) string {
			out := make([]float64, 1000)
			weigh(out, 90, src, 100, 1+width/8, taps)
			most(out[400:], 80, src, 100, 1+width/8, taps)
			copyRow(out[800:], gappy[:width], -1)
			c := pooledColumns{
				make([]float64, width), make([]float64, width), make([]float64, width), make([]float64, width),
			}
			pool(&c)
			return fmt.Sprint(out, c)
		}
		got := run(weighPatches, maxPatches, func(c *pooledColumns) {
			poolColumns(c, gappy, 100, 1+width%5, width, 3)
			poolPairs(c, width)
		}, copyOrInfinity)
		want := run(weighPatchesPortable, maxPatchesPortable, func(c *pooledColumns) {
			poolColumnsPortable(c, gappy, 100, 1+width%5, 0, width, 3)
			poolPairsPortable(c, 0, width)
		}, copyOrInfinityPortable)
		if got != want {
			t.Fatalf("width %d:\n%s\n%s", width, got, want)
		}
	}
}

func TestComparisonsAndRootsMatchTheirTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		values, sums, limit := SomeFloats(rng, n+patchSites), SomeFloats(rng, n), OneOf(rng, 0, -2000, -1e9)
		patch, got, want := (*[patchSites]float64)(values), slices.Clone(values[:n]), slices.Clone(values[:n])
		first := slices.IndexFunc(append(values[:n:n], limit), func(value float64) bool { return value <= limit })
		rootsOfVariances(got, sums, 3, 0.001, 7)
		rootsOfVariancesPortable(want, sums, 3, 0.001, 7)
		return atMost(patch, limit) == atMostPortable(patch, limit) && firstAtMost(values[:n], limit) == first &&
			SameFloats(got, want)
	})
}

func TestRoughSumsMatchTheirTwin(t *testing.T) {
	EachSeed(t, 100, func(rng *rand.Rand) {
		entries, ends := make([]uint16, 1000), make([]int32, 2+2*rng.IntN(9))
		for i := range entries {
			entries[i] = uint16(rng.Uint32())
		}
		for i := range ends {
			ends[i] = int32(20*i + rng.IntN(20))
		}
		got := slices.Repeat([]uint16{3000, math.MaxUint16}, 1+rng.IntN(5))
		want := slices.Clone(got)
		lowerToRoughSums(got, entries, 100, ends)
		lowerToRoughSumsPortable(want, entries, 100, ends)
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestCostsOfAPatchHaveTheBitsOfItsSites(t *testing.T) {
	if !cpu.AVX2 {
		t.Skip("every site is worked out alone")
	}
	EachSeed(t, 200, func(rng *rand.Rand) {
		shape := ShapesOf(t, grid.TurnNone, OneOf(rng, RandomPicture(rng), "disc:9"))[0]
		cells := tiles.SiteCells{Values: Terrain(rng, 20, 30).Float64, Anchor: 7*30 + 7, Stride: 30}
		scorer := newGauge(OneOf[Score](rng, "sum", "mean", "std"), true, OneOf(rng, 1.0, -1)).scorer
		var got, want [patchSites]float64
		scorer.(patchScorer).costs(shape, cells, &got)
		for i := range want {
			site := cells
			site.Anchor += i/patchCols*cells.Stride + i%patchCols
			want[i] = scorer.cost(shape, site).Near
		}
		if !SameFloats(got[:], want[:]) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
