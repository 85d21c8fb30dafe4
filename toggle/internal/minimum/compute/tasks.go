package compute

import "github.com/gridstamp/gridstamp/internal/parallel"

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

// Filled returns n copies of a value, or other values if the search stops.
func Filled[T any](res Resources, n int, value T) []T {
	const page = 1 << 16
	values := make([]T, n)
	res.Each((n+page-1)/page, func(p int) {
		part := values[p*page : min(n, (p+1)*page)]
		part[0] = value
		for done := 1; done < len(part); done *= 2 {
			copy(part[done:], part[:done])
		}
	})
	return values
}
