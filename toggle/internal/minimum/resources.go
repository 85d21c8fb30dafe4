package minimum

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

// Resources are what one call may use.
type resources struct {
	ctx     context.Context
	threads int
	memory  int64
	// A scan keeps to its shard of the tasks, and calls afterTask, if set, on the caller's goroutine.
	shard     Shard
	afterTask func()
}

func newResources(ctx context.Context, threads int, bytes int64) resources {
	return resources{ctx: ctx, threads: parallel.Threads(threads), memory: cmp.Or(bytes, memory.Default())}
}

func (res resources) stopped() bool { return res.ctx.Err() != nil }

// smallTables is the memory that any search may take, however little it was given.
const smallTables = 1 << 22

// fits reports whether the search may take so many bytes.
func (res resources) fits(bytes float64) bool { return bytes <= float64(max(res.memory, smallTables)) }

// within returns the resources with no more threads than some work repays,
// and than the memory holds if each takes so many bytes.
func (res resources) within(work float64, bytesEach int) resources {
	const workPerThread = 1 << 17
	fitting := float64(res.memory) / float64(bytesEach+1)
	res.threads = max(1, int(min(float64(res.threads), work/workPerThread, fitting)))
	return res
}
