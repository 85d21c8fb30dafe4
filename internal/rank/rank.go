// Package rank picks the least values of a slice without sorting it.
package rank

import (
	"math/bits"
	"slices"
)

// Select reorders values so that values[k] is where sorting would put it, with nothing
// greater before it and nothing less after it. It takes linear time on average.
func Select[T any](values []T, k int, compare func(a, b T) int) {
	// Sorting what is left ends a long run of bad pivots.
	for tries := 2 * bits.Len(uint(len(values))); tries > 0 && len(values) > 12; tries-- {
		if split := partition(values, compare); k < split {
			values = values[:split]
		} else {
			values, k = values[split:], k-split
		}
	}
	slices.SortFunc(values, compare)
}

// partition moves the lesser values before the index it returns. Neither side is empty.
func partition[T any](values []T, compare func(a, b T) int) int {
	n := len(values)
	sample := []T{values[n/4], values[n/2], values[n-n/4]}
	slices.SortFunc(sample, compare)
	pivot := sample[1]
	for i, j := 0, n-1; ; i, j = i+1, j-1 {
		for compare(values[i], pivot) < 0 {
			i++
		}
		for compare(values[j], pivot) > 0 {
			j--
		}
		if i >= j {
			return j + 1
		}
		values[i], values[j] = values[j], values[i]
	}
}
