package rank

import "sync"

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
