// Package rank picks the least values of a slice without sorting it.
package rank

import (
	"math/bits"
	"slices"
	"sync"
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

// A TopK keeps the least items that it is offered. Where no two items compare equal, it ends the same
// in whatever order they come. It holds up to twice as many as it keeps.
//
// Threads may call Offer together. Trim and the fields are for one thread, before or after that.
type TopK[T any] struct {
	Keep    int
	Compare func(a, b T) int
	// Cutoff is what an item must come before to be kept. It falls as items come in.
	Cutoff T
	Items  []T

	mu sync.Mutex
}

// Offer adds the items that come before the cutoff, and returns the new cutoff. Each call takes a lock,
// so a thread should hold its items against the last cutoff that it saw, and offer them in batches.
func (k *TopK[T]) Offer(items ...T) (cutoff T) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, item := range items {
		if k.Compare(item, k.Cutoff) >= 0 {
			continue
		}
		k.Items = append(k.Items, item)
		if len(k.Items) > 2*(k.Keep-1) {
			k.Trim()
		}
	}
	return k.Cutoff
}

// Trim drops all but the least items. If there are Keep of them, the greatest is then last.
func (k *TopK[T]) Trim() {
	if len(k.Items) >= k.Keep {
		Select(k.Items, k.Keep-1, k.Compare)
		k.Items, k.Cutoff = k.Items[:k.Keep], k.Items[k.Keep-1]
	}
}
