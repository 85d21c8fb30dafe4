// Package compute holds what a search may use, and runs its numbered tasks on threads.
package compute

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

// Resources are what one call may use.
type Resources struct {
	Context context.Context
	Threads int
	Memory  int64
	// Divide keeps to the Shard of its tasks, and calls AfterTask, if set, on the caller's goroutine.
	Shard     Shard
	AfterTask func()
}

// New returns the resources of a call. No threads is all cores, and no bytes is the default memory.
func New(ctx context.Context, threads int, bytes int64) Resources {
	return Resources{Context: ctx, Threads: parallel.Threads(threads), Memory: cmp.Or(bytes, memory.Default())}
}

// Stopped reports whether the search must end.
func (r Resources) Stopped() bool { return r.Context.Err() != nil }

// SmallTables is the memory that any search may take, however little it was given.
const SmallTables = 1 << 22

// Fits reports whether the search may take so many bytes.
func (r Resources) Fits(bytes float64) bool { return bytes <= float64(max(r.Memory, SmallTables)) }

// Within returns the resources with no more threads than so much work repays,
// and no more than fit the memory if each thread takes bytesEach.
func (r Resources) Within(work float64, bytesEach int) Resources {
	const workPerThread = 1 << 17
	fitting := float64(r.Memory) / float64(bytesEach+1)
	r.Threads = max(1, int(min(float64(r.Threads), work/workPerThread, fitting)))
	return r
}
