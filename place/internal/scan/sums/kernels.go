package sums

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// Each kernel gives as much as it can to its AVX2 form, and the rest to its portable twin.

// extent returns the least of the values, the greatest up to ceiling, and whether any is above that or NaN.
func extent(values []float64, ceiling float64) (low, high float64, anyDead bool) {
	n := cpu.AVX2Part(len(values))
	if n == 0 {
		return extentPortable(values, ceiling)
	}
	low, high, anyDead = extentAVX2(values[:n], ceiling)
	l, h, d := extentPortable(values[n:], ceiling)
	return min(low, l), max(high, h), anyDead || d
}

func extentPortable(values []float64, ceiling float64) (low, high float64, anyDead bool) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if value < low {
			low = value
		}
		if !(value <= ceiling) {
			anyDead = true
		} else if value > high {
			high = value
		}
	}
	return low, high, anyDead
}

// roundDown sets each number to floor(value*scale) - base, or to top if that is greater or NaN.
func roundDown(numbers []int32, values []float64, scale, base, top float64) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		roundDownAVX2(numbers[:n], values, scale, base, top)
	}
	roundDownPortable(numbers[n:], values[n:], scale, base, top)
}

func roundDownPortable(numbers []int32, values []float64, scale, base, top float64) {
	for i, value := range values {
		number := math.Floor(value*scale) - base
		if !(number < top) {
			number = top
		}
		numbers[i] = int32(number)
	}
}

// splitTier takes a tier's digit from each value, adds its part to the code, and sets the rest.
// A value that is NaN or above the ceiling gets the greatest digit, and a rest of NaN.
func splitTier(codes []int32, rests, values []float64, ceiling float64, t *tier) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		splitTierAVX2(codes[:n], rests, values, ceiling, 1/t.quantum, t)
	}
	splitTierPortable(codes[n:], rests[n:], values[n:], ceiling, t)
}

func splitTierPortable(codes []int32, rests, values []float64, ceiling float64, t *tier) {
	scale := 1 / t.quantum
	for i, value := range values {
		if value > ceiling {
			value = math.NaN()
		}
		digit := math.RoundToEven(value * scale)
		if !(digit < t.most) {
			digit = t.most
		}
		if digit < t.least {
			digit = t.least
		}
		rests[i] = value - float64(digit*t.quantum)
		codes[i] += int32((digit - t.least) * t.place)
	}
}

// markDead sets each number to 1 if its value is above ceiling or NaN, and else to 0.
func markDead(numbers []int32, values []float64, ceiling float64) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		markDeadAVX2(numbers[:n], values, ceiling)
	}
	markDeadPortable(numbers[n:], values[n:], ceiling)
}

func markDeadPortable(numbers []int32, values []float64, ceiling float64) {
	for i, value := range values {
		numbers[i] = 1
		if value <= ceiling {
			numbers[i] = 0
		}
	}
}

// integrate turns a row into one of a summed-area table, given the row above it.
func integrate[T int32 | int64](row, above []T) {
	var n int
	var sum T
	if narrow, ok := any(row).([]int32); ok && cpu.AVX2Part(len(row)) > 0 {
		n = cpu.AVX2Part(len(row))
		integrateAVX2(narrow[:n], any(above[:n]).([]int32))
		sum = row[n-1] - above[n-1]
	}
	integratePortable(row[n:], above[n:], sum)
}

func integratePortable[T int32 | int64](row, above []T, sum T) {
	for i, number := range row {
		sum += number
		row[i] = sum + above[i]
	}
}

// The vector forms of the sums work on this many bytes at once, and need at least as many.
const (
	sumBlock   = 256
	blockSites = sumBlock / 4 // in a rough table
)

// sum sets sums[i] to what a recipe makes of entries[i:].
// For int32 it returns the least, provided that none is negative.
func sum[T int32 | int64](sums, entries []T, r recipe) T {
	switch vector := any(sums).(type) {
	case []int32:
		if hasVectors() && 4*len(sums) >= sumBlock {
			return T(sum32Vector(vector, any(entries).([]int32), r))
		}
	case []int64:
		if cpu.AVX2 && 8*len(sums) >= sumBlock {
			sum64AVX2(vector, any(entries).([]int64), r)
			return 0
		}
	}
	sumPortable(sums, entries, r)
	return slices.Min(sums)
}

func sumPortable[T int32 | int64](sums, entries []T, r recipe) {
	clear(sums)
	for len(r) > 0 {
		added, subtracted := r[2:][:r[0]], r[2+r[0]:][:r[1]]
		addEntries(sums, entries, added, 1)
		addEntries(sums, entries, subtracted, -1)
		r = r[2+r[0]+r[1]:]
		if len(r) > 0 {
			addEntries(sums, sums, []int32{0}, 1)
		}
	}
}

// addEntries adds entries[offset+i] times sign to sums[i], for each offset.
func addEntries[T int32 | int64](sums, entries []T, offsets []int32, sign T) {
	at := func(k int) []T { return entries[offsets[k]:][:len(sums)] }
	for ; len(offsets) >= 4; offsets = offsets[4:] {
		a, b, c, d := at(0), at(1), at(2), at(3)
		for i := range sums {
			sums[i] += (a[i] + b[i] + c[i] + d[i]) * sign
		}
	}
	for k := range offsets {
		for i, entry := range at(k) {
			sums[i] += entry * sign
		}
	}
}

// splitOff lowers each value to the ceiling if it is above or NaN, and splits it into a number
// of units, rounded towards zero and below 2^51, and a rest. It returns the greatest size of a rest.
func splitOff(numbers []int64, rest, values []float64, ceiling, unit float64) (largest float64) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		largest = splitOffAVX2(numbers[:n], rest, values, ceiling, unit)
	}
	return max(largest, splitOffPortable(numbers[n:], rest[n:], values[n:], ceiling, unit))
}

func splitOffPortable(numbers []int64, rest, values []float64, ceiling, unit float64) (largest float64) {
	for i, value := range values {
		if !(value < ceiling) {
			value = ceiling
		}
		numbers[i] = int64(value / unit)
		rest[i] = value - float64(numbers[i])*unit
		if size := math.Abs(rest[i]); size > largest {
			largest = size
		}
	}
	return largest
}

// addUnits lowers each total by the share slack of its size, and adds a sum, below 2^51,
// times unit. It returns the least total.
func addUnits(totals []float64, sums []int64, unit, slack float64) float64 {
	n, least := cpu.AVX2Part(len(totals)), math.Inf(1)
	if n > 0 {
		least = addUnitsAVX2(totals[:n], sums, unit, slack)
	}
	return min(least, addUnitsPortable(totals[n:], sums[n:], unit, slack))
}

func addUnitsPortable(totals []float64, sums []int64, unit, slack float64) float64 {
	least := math.Inf(1)
	for i, total := range totals {
		totals[i] = total - float64(math.Abs(total)*slack) + float64(sums[i])*unit
		if totals[i] < least {
			least = totals[i]
		}
	}
	return least
}
