package counters

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
)

// The lowest binary digits p of the presses must solve the puzzle modulo 2. What then remains is even, and half of it
// is a puzzle of the same kind:
//
//	least(need) = min over p of reduced·p + 2·least((need - Ap) / 2)
//
// So the depth is the logarithm of the goal. The needs at depth d lie within A·[0,1)^n of b/2^d, and their number
// doesn't grow with the goal either. A memo keeps a lower bound for each.
//
// The search works in reduced costs, where a cheapest solution is near 0. Each round admits a larger sum of them
// (iterative deepening), and a round that finds nothing proves a bound.

const (
	// saturated stands for every sum of reduced costs that is at least so large.
	saturated = 1<<62 - 1
	// infinite is the bound where there is no solution.
	infinite = math.MaxInt64

	// A round of this many steps is long enough to be followed by a look for any solution.
	longRound = 1 << 12
)

// A variable is a button in the search.
type variable struct {
	Button
	origin  int
	reduced int64
	basic   bool
	// check decides the button's digit once the earlier buttons have theirs. It is nil where the digit is free.
	check parityCheck
}

type search struct {
	ctx        context.Context
	any        bool
	relaxed    relaxation
	spacing    int64
	buttons    []variable // dearest first, so that the cheap ones are those that parity decides
	invariants []parityCheck
	memo       memo

	// The current node.
	need  []int32
	times []int64
	depth int

	// limit is the largest sum of reduced costs that the current pass admits, and deepest the last round's.
	limit, deepest int64
	// A pass is abandoned once steps passes maxSteps.
	steps, maxSteps int64

	best []int64
	// useful is the largest sum that would improve on best, and no solution has a sum below bound.
	useful, bound int64
}

func newSearch(ctx context.Context, c component, relaxed relaxation, bytes int64) *search {
	s := &search{ctx: ctx, relaxed: relaxed, spacing: relaxed.spacing(c.Buttons), useful: saturated}
	s.need, s.times, s.memo = c.Need, make([]int64, len(c.Buttons)), newMemo(len(c.Need), bytes)
	s.buttons = make([]variable, len(c.Buttons))
	for j, button := range c.Buttons {
		s.buttons[j] = variable{Button: button, origin: c.origins[j], reduced: relaxed.reduced[j]}
	}
	for _, j := range relaxed.basis {
		if j != artificial {
			s.buttons[j].basic = true
		}
	}
	rank := func(v variable) int64 {
		if v.basic {
			return -1
		}
		return v.reduced
	}
	slices.SortStableFunc(s.buttons, func(a, b variable) int { return cmp.Compare(rank(b), rank(a)) })
	s.invariants = parityChecks(ctx, len(c.Need), s.buttons)
	// The least sum that makes the cost whole.
	first := new(big.Int).Neg(relaxed.base)
	s.bound = first.Mod(first, big.NewInt(s.spacing)).Int64()
	return s
}

func (s *search) finished() bool { return s.bound > s.useful || s.any && s.best != nil }

// round searches somewhat further than the last one did.
func (s *search) round() {
	s.deepest = max(s.bound, add(s.deepest, s.deepest/2))
	s.pass(s.deepest, math.MaxInt64)
	if s.steps >= longRound && !s.finished() {
		s.pass(saturated, s.steps/2)
	}
}

// pass looks for the best solution within a limit, and raises the bound unless it is abandoned.
func (s *search) pass(limit, maxSteps int64) {
	if s.ctx.Err() != nil {
		return
	}
	s.limit, s.steps, s.maxSteps = min(limit, s.useful), 0, maxSteps
	bound := s.visit(0)
	if s.abandoned() {
		return
	}
	if bound < saturated { // round it up to a sum that a solution can have
		bound = add(bound, ((s.bound-bound)%s.spacing+s.spacing)%s.spacing)
	}
	s.bound = max(s.bound, bound)
}

func (s *search) abandoned() bool { return s.steps > s.maxSteps }

// visit searches below the current node, whose lower digits cost spent.
// Like the two functions after it, it returns a lower bound on the whole sum of every solution there.
func (s *search) visit(spent int64) int64 {
	if slices.Max(s.need) == 0 {
		s.record(spent)
		return spent
	}
	for _, invariant := range s.invariants {
		if invariant.odd(s.need) {
			return infinite
		}
	}
	known := s.memo.bound(s.need)
	if known == infinite {
		return infinite
	}
	least := add(spent, s.scaled(known))
	if least > s.limit {
		return least
	}
	least = max(least, s.chooseDigits(0, spent))
	switch {
	case s.abandoned():
	case least == infinite:
		s.memo.store(s.need, infinite)
	case least > spent:
		s.memo.store(s.need, (least-spent)>>s.depth)
	}
	return least
}

// chooseDigits tries every choice of the current digit for the buttons from first on. It runs forward with each
// free digit at 0, and then backward, setting each to 1 in turn.
func (s *search) chooseDigits(first int, spent int64) int64 {
	s.steps++
	if s.steps%1024 == 0 && s.ctx.Err() != nil {
		s.maxSteps = -1
	}
	least := int64(infinite)
	j, total := first, spent
	for ; j < len(s.buttons); j++ {
		button := &s.buttons[j]
		if !button.check.odd(s.need) {
			continue
		}
		if !s.fits(button) {
			break
		}
		total = add(total, s.scaled(button.reduced))
		if total > s.limit {
			least = total
			break
		}
		s.press(j, 1)
	}
	if j == len(s.buttons) {
		least = s.halve(total)
	}
	for j--; j >= first; j-- {
		button := &s.buttons[j]
		if s.times[j]>>s.depth != 0 {
			s.press(j, -1)
		} else if button.check == nil && !s.abandoned() && s.fits(button) {
			least = min(least, s.branch(first, j, spent))
		}
	}
	return least
}

// branch sets the free digit of button j to 1, where spent leaves out the digits of the buttons from first on.
func (s *search) branch(first, j int, spent int64) int64 {
	spent = add(spent, s.scaled(s.buttons[j].reduced))
	for i := first; i < j && spent <= s.limit; i++ {
		if s.times[i]>>s.depth != 0 {
			spent = add(spent, s.scaled(s.buttons[i].reduced))
		}
	}
	if spent > s.limit {
		return spent
	}
	s.press(j, 1)
	least := s.chooseDigits(j+1, spent)
	s.press(j, -1)
	return least
}

// halve goes on to the next digit. The parity checks have left every need even.
func (s *search) halve(spent int64) int64 {
	for i := range s.need {
		s.need[i] >>= 1
	}
	s.depth++
	least := s.visit(spent)
	s.depth--
	for i := range s.need {
		s.need[i] <<= 1
	}
	return least
}

func (s *search) fits(button *variable) bool {
	for _, t := range button.Terms {
		if t.Amount > s.need[t.Counter] {
			return false
		}
	}
	return true
}

// press changes the current digit of button j by 1 or -1.
func (s *search) press(j int, change int32) {
	s.times[j] += int64(change) << s.depth
	for _, t := range s.buttons[j].Terms {
		s.need[t.Counter] -= change * t.Amount
	}
}

// record keeps the current presses as the best solution.
func (s *search) record(sum int64) {
	s.best = append(s.best[:0], s.times...)
	s.useful = sum - s.spacing
	if sum == saturated {
		s.useful = saturated - 1
	}
	s.limit = min(s.limit, s.useful)
	if s.finished() {
		s.maxSteps = -1
	}
}

// scaled returns what a reduced cost comes to at the current digit.
func (s *search) scaled(reduced int64) int64 {
	if reduced > saturated>>s.depth {
		return saturated
	}
	return reduced << s.depth
}

func add(a, b int64) int64 { return min(a+b, saturated) }
