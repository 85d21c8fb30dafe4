package minimum

import "github.com/gridstamp/gridstamp/internal/parallel"

// A Shard is one of Count parts of a search, from 0. The zero Shard is the whole.
type Shard struct{ Index, Count int }

func (s Shard) owns(task int) bool { return s.Count == 0 || task%s.Count == s.Index }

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
