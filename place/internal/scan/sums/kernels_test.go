package sums

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
)

func TestFilterTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		values, ceiling := SomeFloats(rng, n), OneOf(rng, -1e9, 0, 1e9)
		got, want := make([]int32, 2*n), make([]int32, 2*n)
		roundDown(got, values, 4, -1e5, 1.05e5)
		roundDownPortable(want, values, 4, -1e5, 1.05e5)
		markDead(got[n:], values, ceiling)
		markDeadPortable(want[n:], values, ceiling)
		low, high, anyDead := extent(values, ceiling)
		wantLow, wantHigh, wantDead := extentPortable(values, ceiling)
		return slices.Equal(got, want) && low == wantLow && high == wantHigh && anyDead == wantDead
	})
}

func TestSplitTierTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		values, by := SomeFloats(rng, n), tier{quantum: 333, least: -2, most: 3, place: float64(1 + rng.IntN(99))}
		values[rng.IntN(n)] = by.quantum / 2
		codes, rests := slices.Repeat([]int32{7}, 2*n), make([]float64, 2*n)
		splitTier(codes[:n], rests[:n], values, 1500, &by)
		splitTierPortable(codes[n:], rests[n:], values, 1500, &by)
		return slices.Equal(codes[:n], codes[n:]) && SameFloats(rests[:n], rests[n:])
	})
}

func TestIntegrateTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		got, above := SomeInts(rng, n), SomeInts(rng, n)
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
	EachLength(t, func(rng *rand.Rand, n int) bool {
		got32, want32, least := sumTwins[int32](rng, n)
		got64, want64, _ := sumTwins[int64](rng, n)
		return slices.Equal(got32, want32) && least == slices.Min(want32) && slices.Equal(got64, want64)
	})
}

func TestLimbTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		values, unit := SomeFloats(rng, n), OneOf(rng, 0x1p-36, 16)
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
	EachLength(t, func(rng *rand.Rand, n int) bool {
		costs, flip, floor, shift := SomeInts(rng, n+9), OneOf[int32](rng,
			0, -1), OneOf[int32](rng, -50, math.MinInt32), rng.IntN(32)
		got, want, offsets := make([]uint8, n+9), make([]uint8, n+9), []int32{0, 9, 9, 4}[:1+rng.IntN(4)]
		return toBytes(got, costs, flip, floor, shift) == toBytesPortable(want,
			costs, flip, floor, shift) && slices.Equal(got, want) &&
			leastByteSum(got, n, offsets) == leastByteSumOf(got, n, offsets, math.MaxUint8) &&
			leastByteSumPortable(got, n, offsets) == leastByteSumOf(got, n, offsets, math.MaxUint8)
	})
}

func TestFloatScreenTwins(t *testing.T) {
	EachLength(t, func(rng *rand.Rand, n int) bool {
		sign, got, want := OneOf[float32](rng, 1, -1), make([]uint8, n), make([]uint8, n)
		costs := Fill(rng, n, OneOf(rng, float32(math.NaN()), sign*math.MaxFloat32), func(int) float32 {
			return 100*rng.Float32() - 50
		})
		return floatsToBytes(got, costs, sign, 4, -200) == floatsToBytesPortable(want,
			costs, sign, 4, -200) && slices.Equal(got, want)
	})
}
