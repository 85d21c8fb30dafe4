package linear

import "slices"

// An arena holds many short slices that live equally long, in few allocations.
type arena[T any] struct {
	spare []T
	chunk int // the length of the last allocation
}

func (a *arena[T]) clone(values []T) []T {
	const longestChunk, leastPerChunk = 1 << 15, 16
	n := len(values)
	if n > len(a.spare) {
		if n > longestChunk/leastPerChunk { // so that little of a chunk is left unused
			return slices.Clone(values)
		}
		a.chunk = min(2*max(a.chunk, n), longestChunk)
		a.spare = make([]T, a.chunk)
	}
	clone := a.spare[:n:n]
	a.spare = a.spare[n:]
	copy(clone, values)
	return clone
}
