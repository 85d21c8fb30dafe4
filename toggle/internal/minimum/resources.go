package minimum

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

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

func newResources(ctx context.Context, opts Options) resources {
	return resources{ctx: ctx, threads: parallel.Threads(opts.Threads), memory: cmp.Or(opts.Memory, memory.Default())}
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

// each runs the tasks 0 to n-1, and reports whether they all ended before the search stopped.
// Every thread calls newWorker once, for a function that can keep buffers between tasks.
func (res resources) each(n uint64, newWorker func() func(task uint64)) bool {
	res.shard, res.afterTask = Shard{}, nil
	return res.scan(n, newWorker)
}

// scan is each for the tasks of an exact method.
func (res resources) scan(n uint64, newWorker func() func(task uint64)) bool {
	const batch = 1 << 30 // fits an int
	first, stride := uint64(res.shard.Index), uint64(max(res.shard.Count, 1))
	own := (n + stride - 1 - first) / stride
	workers := make([]func(uint64), res.threads)
	for done := uint64(0); done < own && !res.stopped(); done += batch {
		parallel.Each(res.threads, int(min(own-done, batch)), func(thread, i int) bool {
			if res.stopped() {
				return false
			}
			if workers[thread] == nil {
				workers[thread] = newWorker()
			}
			workers[thread](first + (done+uint64(i))*stride)
			if thread == 0 && res.afterTask != nil {
				res.afterTask()
			}
			return true
		})
	}
	return !res.stopped()
}

// all is each for tasks that need no buffers.
func (res resources) all(n int, run func(task int)) bool {
	parallel.Each(res.threads, n, func(_, task int) bool {
		if res.stopped() {
			return false
		}
		run(task)
		return true
	})
	return !res.stopped()
}

// filled returns n copies of a value, or other values if the search stops.
func filled[T any](res resources, n int, value T) []T {
	const page = 1 << 16
	values := make([]T, n)
	res.all((n+page-1)/page, func(p int) {
		part := values[p*page : min(n, (p+1)*page)]
		part[0] = value
		for done := 1; done < len(part); done *= 2 {
			copy(part[done:], part[:done])
		}
	})
	return values
}

// A lazy value is built on first use, and again if that was cut short or had less memory.
type lazy[T any] struct {
	built    atomic.Pointer[built[T]]
	building sync.Mutex
}

type built[T any] struct {
	value  T
	ok     bool
	memory int64
}

// get returns the value, unless the search stops first or build finds it too large.
// Work that may outlast a briefWork is left to end on its own if the search stops.
func (l *lazy[T]) get(res resources, work float64, build func(resources) (T, bool)) (value T, ok bool) {
	const briefWork = 1 << 23
	if b := l.usable(res); b != nil {
		return b.value, b.ok
	}
	done := make(chan struct{})
	if work < briefWork {
		l.fill(res, build, done)
	} else {
		go l.fill(res, build, done)
	}
	select {
	case <-done:
	case <-res.ctx.Done():
	}
	if b := l.usable(res); b != nil {
		return b.value, b.ok
	}
	return value, false
}

func (l *lazy[T]) usable(res resources) *built[T] {
	if b := l.built.Load(); b != nil && (b.ok || b.memory >= res.memory) {
		return b
	}
	return nil
}

func (l *lazy[T]) fill(res resources, build func(resources) (T, bool), done chan<- struct{}) {
	defer close(done)
	l.building.Lock()
	defer l.building.Unlock()
	if l.usable(res) != nil || res.stopped() {
		return
	}
	if value, ok := build(res); ok || !res.stopped() {
		l.built.Store(&built[T]{value, ok, res.memory})
	}
}
