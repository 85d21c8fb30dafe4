package parallel

import (
	"math"
	"runtime"
	"slices"
	"testing"
)

func TestEachRunsEveryTaskOnce(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		for _, count := range []int{0, 1, 3, 1000} {
			runs := make([]int, count)
			Each(threads, count, func(thread, task int) bool {
				if thread >= min(threads, count) {
					t.Errorf("thread %d of %d ran one of %d tasks", thread, threads, count)
				}
				runs[task]++
				return true
			})
			if !slices.Equal(runs, slices.Repeat([]int{1}, count)) {
				t.Errorf("%d threads ran the tasks %v times", threads, runs)
			}
		}
	}
}

func TestEachStops(t *testing.T) {
	last := 0
	Each(1, 10, func(_, task int) bool { last = task; return task < 4 })
	if last != 4 {
		t.Errorf("the last task was %d, want 4", last)
	}
}

func TestThreads(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	for asked, want := range map[int]int{0: cores, 1: 1, 3: 3, math.MaxInt: 4 * cores} {
		if got := Threads(asked); got != want {
			t.Errorf("Threads(%d) = %d, want %d", asked, got, want)
		}
	}
}
