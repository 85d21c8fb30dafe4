package pieces

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// A candidate has a successor's cost in its high bits, and the number of the step to it in its low bits.
// So no two candidates are equal, and the threads can't change which are best.
type candidate uint64

const stepBits = 38

func newCandidate(cost int64, step uint64) candidate {
	const bias = 1 << (61 - stepBits)
	return candidate(uint64(max(-bias, min(cost, bias))+bias)<<stepBits | step)
}

// A selection keeps the least candidates that threads offer it. It prunes the candidates in bulk,
// which at these widths is several times faster than a heap.
type selection struct {
	width int
	// dropped is the least candidate that found no room.
	dropped atomic.Uint64

	mutex sync.Mutex
	kept  []candidate
}

func (s *selection) reset(width int) {
	s.width, s.kept = width, s.kept[:0]
	s.dropped.Store(math.MaxUint64)
}

// limit returns a candidate that is too large to be kept.
func (s *selection) limit() candidate { return candidate(s.dropped.Load()) }

func (s *selection) overflowed() bool { return s.limit() != math.MaxUint64 }

func (s *selection) add(candidates []candidate) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, c := range candidates {
		if c < s.limit() {
			s.kept = append(s.kept, c)
		}
		if len(s.kept) == 2*s.width {
			s.prune()
		}
	}
}

// prune keeps the least candidates, by quickselect.
func (s *selection) prune() {
	if len(s.kept) <= s.width {
		return
	}
	list, target := s.kept, s.width
	for len(list) > 1 {
		last := len(list) - 1
		list[last/2], list[last] = list[last], list[last/2]
		pivot, below := list[last], 0
		for i, c := range list[:last] {
			list[i], list[below] = list[below], c
			below += int((c - pivot) >> 63) // 1 where c is less, with no branch to mispredict
		}
		list[below], list[last] = pivot, list[below]
		switch {
		case target < below:
			list = list[:below]
		case target > below:
			list, target = list[below+1:], target-below-1
		default:
			list = nil
		}
	}
	s.dropped.Store(uint64(s.kept[s.width]))
	s.kept = s.kept[:s.width]
}

// appendSteps lists the steps of the best candidates, in rising order.
func (s *selection) appendSteps(steps []uint64) []uint64 {
	s.prune()
	steps = slices.Grow(steps, len(s.kept))
	for _, c := range s.kept {
		steps = append(steps, uint64(c)&(1<<stepBits-1))
	}
	slices.Sort(steps)
	return steps
}
