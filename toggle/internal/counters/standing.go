package counters

import "math"

const (
	// saturated stands for every excess that is at least so large.
	saturated = 1<<62 - 1
	// infinite is the bound where there is no solution.
	infinite = math.MaxInt64
)

func add(a, b int64) int64 { return min(a+b, saturated) }

// A standing is what the two searches of a component have found and proved between them.
// It measures a solution by its excess over the relaxation.
type standing struct {
	any     bool  // whether the first solution will do
	spacing int64 // divides the difference between any two solutions' excesses
	best    []int64
	// useful is the largest excess that would improve on best, and no solution has an excess below bound.
	useful, bound int64
}

func (s *standing) finished() bool { return s.bound > s.useful || s.any && s.best != nil }

// record keeps some presses of each button as the best solution, unless they are no better.
func (s *standing) record(times []int64, excess int64) {
	if excess > s.useful {
		return
	}
	s.best, s.useful = times, excess-s.spacing
	if excess == saturated {
		s.useful = saturated - 1
	}
}

// raise takes a proved bound, and rounds it up to an excess that a solution can have.
func (s *standing) raise(bound int64) {
	if bound < saturated {
		bound = add(bound, ((s.bound-bound)%s.spacing+s.spacing)%s.spacing)
	}
	s.bound = max(s.bound, bound)
}
