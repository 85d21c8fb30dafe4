// Package compute holds what a search may use, and runs its numbered tasks on threads.
package compute

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/internal/intmath"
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

// A Shard is one of Count parts of a search, from 0. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// Divide runs the shard's share of the tasks 0 to n-1, and reports whether they all ended before the search stopped.
// Every thread calls newWorker once, for a function that can keep buffers between tasks.
func (r Resources) Divide(n uint64, newWorker func() func(task uint64)) bool {
	const batch = 1 << 30 // fits an int
	first, stride := uint64(r.Shard.Index), uint64(max(r.Shard.Count, 1))
	own := (n + stride - 1 - first) / stride
	workers := make([]func(uint64), r.Threads)
	for done := uint64(0); done < own && !r.Stopped(); done += batch {
		parallel.Each(r.Threads, int(min(own-done, batch)), func(thread, i int) bool {
			if r.Stopped() {
				return false
			}
			if workers[thread] == nil {
				workers[thread] = newWorker()
			}
			workers[thread](first + (done+uint64(i))*stride)
			if thread == 0 && r.AfterTask != nil {
				r.AfterTask()
			}
			return true
		})
	}
	return !r.Stopped()
}

// Each runs all of the tasks 0 to n-1, whatever the shard, and reports whether they ended before the search stopped.
func (r Resources) Each(n int, run func(task int)) bool {
	parallel.Each(r.Threads, n, func(_, task int) bool {
		if r.Stopped() {
			return false
		}
		run(task)
		return true
	})
	return !r.Stopped()
}

// PageSize is how many entries of a long table make one task.
const PageSize = 1 << 16

// EachPage is Each for the pages of a table with n entries. A page has the entries from start up to end.
func (r Resources) EachPage(n int, run func(start, end int)) bool {
	return r.Each(intmath.CeilDiv(n, PageSize), func(page int) { run(page*PageSize, min(n, (page+1)*PageSize)) })
}

// Filled returns n copies of a value, or other values if the search stops.
func Filled[T any](res Resources, n int, value T) []T {
	values := make([]T, n)
	res.EachPage(n, func(start, end int) {
		page := values[start:end]
		page[0] = value
		for done := 1; done < len(page); done *= 2 {
			copy(page[done:], page[:done])
		}
	})
	return values
}
