package rank

// A TopK keeps the least items that it is offered. Where no two compare equal, it ends the same
// in whatever order they come. It holds up to twice as many as it keeps.
type TopK[T any] struct {
	Keep    int
	Compare func(a, b T) int
	// Cutoff is what an item must come before to be kept. It falls as items come in.
	Cutoff T
	Items  []T
}

// Offer adds an item, unless it comes too late.
func (k *TopK[T]) Offer(item T) {
	if k.Compare(item, k.Cutoff) >= 0 {
		return
	}
	k.Items = append(k.Items, item)
	if len(k.Items) > 2*(k.Keep-1) {
		k.Trim()
	}
}

// Trim drops all but the least items. If there are Keep of them, the greatest is then last.
func (k *TopK[T]) Trim() {
	if len(k.Items) >= k.Keep {
		Select(k.Items, k.Keep-1, k.Compare)
		k.Items, k.Cutoff = k.Items[:k.Keep], k.Items[k.Keep-1]
	}
}
