package scan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

// eachLength runs a comparison of a kernel with its twin on every length around the vector and block sizes.
func eachLength(t *testing.T, agree func(rng *rand.Rand, n int) bool) {
	t.Helper()
	for n := 1; n < 600; n++ {
		if !agree(rand.New(rand.NewPCG(uint64(n), 0)), n) {
			t.Fatalf("the twins differ at length %d", n)
		}
	}
}

func sameFloats(a, b []float64) bool { return slices.EqualFunc(a, b, sameFloat) }

func someFloats(rng *rand.Rand, n int) []float64 {
	return fill(rng, n, math.NaN(), func(int) float64 { return 1000 * rng.NormFloat64() })
}

func someInts(rng *rand.Rand, n int) []int32 {
	return fill(rng, n, grid.NoData32, func(int) int32 { return int32(rng.Uint32()) >> rng.IntN(32) })
}

func TestLoadTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		sign, ints, doubles, singles := oneOf(rng, 1.0, -1), someInts(rng, n), someFloats(rng, n), make([]float32, n)
		doubles[rng.IntN(n)] = math.Inf(oneOf(rng, 1, -1))
		for i, value := range doubles {
			singles[i] = float32(value)
		}
		got, want := make([]float64, 3*n), make([]float64, 3*n)
		loadInt32(got, ints, sign)
		loadInt32Portable(want, ints, sign)
		loadFloat32(got[n:], singles, sign)
		loadFloatPortable(want[n:], singles, sign)
		loadFloat64(got[2*n:], doubles, sign)
		loadFloatPortable(want[2*n:], doubles, sign)
		return sameFloats(got, want)
	})
}

func TestFilterTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		values, ceiling := someFloats(rng, n), oneOf(rng, -1e9, 0, 1e9)
		got, want := make([]int32, 2*n), make([]int32, 2*n)
		roundDown(got, values, 4, -1e5, 1.05e5)
		roundDownPortable(want, values, 4, -1e5, 1.05e5)
		markDead(got[n:], values, ceiling)
		markDeadPortable(want[n:], values, ceiling)
		low, high, anyDead := extent(values, ceiling, n)
		wantLow, wantHigh, wantDead := extentPortable(values, ceiling)
		return slices.Equal(got, want) && low == wantLow && high == wantHigh && anyDead == wantDead
	})
}

func TestSplitTierTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		values, by := someFloats(rng, n), tier{quantum: 333, least: -2, most: 3, place: float64(1 + rng.IntN(99))}
		values[rng.IntN(n)] = by.quantum / 2
		codes, rests := slices.Repeat([]int32{7}, 2*n), make([]float64, 2*n)
		splitTier(codes[:n], rests[:n], values, 1500, &by)
		splitTierPortable(codes[n:], rests[n:], values, 1500, &by)
		return slices.Equal(codes[:n], codes[n:]) && sameFloats(rests[:n], rests[n:])
	})
}

func TestIntegrateTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		got, above := someInts(rng, n), someInts(rng, n)
		want := slices.Clone(got)
		integrate(got, above)
		integratePortable(want, above, 0)
		return slices.Equal(got, want)
	})
}

func sumTwins[T int32 | int64](rng *rand.Rand, n int) (got, want []T, least T) {
	terms := []term{{factor: 500}} // outweighs the others, so that no sum is negative
	for range rng.IntN(12) {
		terms = append(terms, term{col: int16(rng.IntN(50)), factor: int16(rng.IntN(19) - 9)})
	}
	r, entries := newRecipe(terms, func(t term) int { return int(t.col) }), make([]T, n+50)
	for i := range entries {
		entries[i] = T(1000 + rng.IntN(1000))
	}
	got, want = make([]T, n), make([]T, n)
	sumPortable(want, entries, r)
	return got, want, sum(got, entries, r)
}

func TestSumTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		got32, want32, least := sumTwins[int32](rng, n)
		got64, want64, _ := sumTwins[int64](rng, n)
		return slices.Equal(got32, want32) && least == slices.Min(want32) && slices.Equal(got64, want64)
	})
}

func TestLimbTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		values, unit := someFloats(rng, n), oneOf(rng, 0x1p-36, 16)
		numbers, wantNumbers, rest, wantRest := make([]int64,
			n), make([]int64, n), make([]float64, n), make([]float64, n)
		return splitOff(numbers, rest, values, 900,
			unit) == splitOffPortable(wantNumbers, wantRest, values, 900, unit) &&
			slices.Equal(numbers, wantNumbers) && slices.Equal(rest, wantRest) &&
			addUnits(rest, numbers, unit, 0x1p-20) == addUnitsPortable(wantRest,
				numbers, unit, 0x1p-20) && slices.Equal(rest, wantRest)
	})
}

func TestScreenTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		costs, flip, floor, shift := someInts(rng, n+9), oneOf[int32](rng,
			0, -1), oneOf[int32](rng, -50, math.MinInt32), rng.IntN(32)
		got, want, offsets := make([]uint8, n+9), make([]uint8, n+9), []int32{0, 9, 9, 4}[:1+rng.IntN(4)]
		return toBytes(got, costs, flip, floor, shift) == toBytesPortable(want,
			costs, flip, floor, shift) && slices.Equal(got, want) &&
			leastByteSum(got, n, offsets) == leastByteSumOf(got, n, offsets, math.MaxUint8) &&
			leastByteSumPortable(got, n, offsets) == leastByteSumOf(got, n, offsets, math.MaxUint8)
	})
}

func TestFloatScreenTwins(t *testing.T) {
	eachLength(t, func(rng *rand.Rand, n int) bool {
		sign, got, want := oneOf[float32](rng, 1, -1), make([]uint8, n), make([]uint8, n)
		costs := fill(rng, n, oneOf(rng, float32(math.NaN()), sign*math.MaxFloat32), func(int) float32 {
			return 100*rng.Float32() - 50
		})
		return floatsToBytes(got, costs, sign, 4, -200) == floatsToBytesPortable(want,
			costs, sign, 4, -200) && slices.Equal(got, want)
	})
}
