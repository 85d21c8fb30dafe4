// Package parallel spreads numbered tasks over threads.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns how many threads to start where a caller asks for so many: all cores
// for 0, and never so many more than the cores that their buffers would matter.
func Threads(asked int) int {
	if asked == 1 { // as for each board of a batch, where the lock of GOMAXPROCS would show
		return 1
	}
	cores := runtime.GOMAXPROCS(0)
	if asked < 1 {
		return cores
	}
	return min(asked, 4*cores)
}

// Each calls work for the tasks 0 to count-1, which it hands out in order, and waits for all.
// Threads count from 0, which is the caller's own. A thread ends once its work returns false.
func Each(threads, count int, work func(thread, task int) bool) {
	var taken atomic.Int64
	run := func(thread int) {
		for {
			task := int(taken.Add(1)) - 1
			if task >= count || !work(thread, task) {
				return
			}
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < min(threads, count); thread++ {
		others.Go(func() { run(thread) })
	}
	run(0)
	others.Wait()
}
