package linear

import (
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/internal/memory"
)

// A budget counts the bytes of the tables that a sweep holds.
type budget struct {
	limit, used int64 // a limit of 0 is none
}

// LeastBytes returns what a sweep takes for so many cells and moves, however they are wired.
func LeastBytes(cells, moves int) int { return 9*cells + 32*moves }

// check refuses more bytes than are left.
func (b *budget) check(bytes int) error {
	if needed := b.used + int64(bytes); b.limit > 0 && needed > b.limit {
		return &MemoryError{Needed: needed, Limit: b.limit}
	}
	return nil
}

// spend claims bytes that are about to be allocated.
func (b *budget) spend(bytes int) error {
	err := b.check(bytes)
	b.used += int64(bytes)
	return err
}

func (b *budget) refund(bytes int) { b.used -= int64(bytes) }

// A MemoryError says that a sweep's tables would pass their limit. The tables need at least Needed bytes.
type MemoryError struct{ Needed, Limit int64 }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("solving needs %v or more, and the memory limit is %v",
		memory.Size(e.Needed), memory.Size(e.Limit))
}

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
