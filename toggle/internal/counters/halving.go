package counters

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
)

// The halving search fixes the presses one binary digit at a time. The lowest digits p must solve the puzzle modulo 2.
// What then remains is even, and half of it is a puzzle of the same kind:
//
//	least(need) = min over p of reduced·p + 2·least((need - Ap) / 2)
//
// So the depth is the logarithm of the goal. The needs at depth d lie within A·[0,1)^n of b/2^d, and their number
// doesn't grow with the goal either. A memo keeps a lower bound for each need.
//
// The search adds up reduced costs, so a cheapest solution has an excess near 0. Each round admits a larger excess
// (iterative deepening), and a round that finds nothing proves a bound.

const (
	// A round of this many steps is long enough to be followed by a look for any solution.
	longRound = 1 << 12
	// After each turn of this many steps, the branching has a turn.
	turnSteps = 1 << 10
)

// A halvedButton is a button in the halving search.
type halvedButton struct {
	Button
	number  int // in the component
	reduced int64
	basic   bool
	// check decides the button's digit once the earlier buttons have theirs. It is nil where the digit is free.
	check parityCheck
}

type halving struct {
	*standing
	ctx        context.Context
	buttons    []halvedButton // dearest first, so that the cheap ones are those that parity decides
	invariants []parityCheck
	memo       memo
	// afterTurn, if set, is called after every turnSteps steps. It may improve the standing.
	afterTurn func()
	allSteps  int64

	// The current node.
	need  []int64
	times []int64
	depth int

	// limit is the largest excess that the current pass admits, and deepest the last round's.
	limit, deepest int64
	// A pass is abandoned once steps passes maxSteps.
	steps, maxSteps int64
}

func newHalving(ctx context.Context, p Problem, relaxed relaxation, shared *standing, bytes int64) *halving {
	h := &halving{standing: shared, ctx: ctx}
	h.need, h.times, h.memo = p.Need, make([]int64, len(p.Buttons)), newMemo(len(p.Need), bytes)
	h.buttons = make([]halvedButton, len(p.Buttons))
	for j, button := range p.Buttons {
		h.buttons[j] = halvedButton{Button: button, number: j, reduced: relaxed.reduced[j]}
	}
	for _, row := range relaxed.rows {
		if row.variable >= 0 {
			h.buttons[row.variable].basic = true
		}
	}
	rank := func(v halvedButton) int64 {
		if v.basic {
			return -1
		}
		return v.reduced
	}
	smallsort.Stable(h.buttons, func(a, b halvedButton) int { return cmp.Compare(rank(b), rank(a)) })
	h.invariants = parityChecks(ctx, len(p.Need), h.buttons)
	return h
}

// round searches somewhat further than the last one did.
func (h *halving) round() {
	h.deepest = max(h.bound, add(h.deepest, h.deepest/2))
	h.pass(h.deepest, math.MaxInt64)
	if h.steps >= longRound && !h.finished() {
		h.pass(saturated, h.steps/2)
	}
}

// pass looks for the best solution within a limit, and raises the bound unless it is abandoned.
func (h *halving) pass(limit, maxSteps int64) {
	if h.ctx.Err() != nil {
		return
	}
	h.limit, h.steps, h.maxSteps = min(limit, h.useful), 0, maxSteps
	bound := h.visit(0)
	if !h.abandoned() {
		h.raise(bound)
	}
}

func (h *halving) abandoned() bool { return h.steps > h.maxSteps }

// visit searches below the current node, whose lower digits cost spent.
// Like the two functions after it, it returns a lower bound on the whole excess of every solution there.
func (h *halving) visit(spent int64) int64 {
	if slices.Max(h.need) == 0 {
		h.recordPresses(spent)
		return spent
	}
	for _, invariant := range h.invariants {
		if invariant.odd(h.need) {
			return infinite
		}
	}
	known := h.memo.bound(h.need)
	if known == infinite {
		return infinite
	}
	least := add(spent, h.scaled(known))
	if least > h.limit {
		return least
	}
	least = max(least, h.chooseDigits(0, spent))
	switch {
	case h.abandoned():
	case least == infinite:
		h.memo.store(h.need, infinite)
	case least > spent:
		h.memo.store(h.need, (least-spent)>>h.depth)
	}
	return least
}

// chooseDigits tries every choice of the current digit for the buttons from first on. It runs forward with each
// free digit at 0, and then backward, setting each to 1 in turn.
func (h *halving) chooseDigits(first int, spent int64) int64 {
	h.steps++
	h.allSteps++
	if h.allSteps%turnSteps == 0 {
		if h.afterTurn != nil {
			h.afterTurn()
		}
		h.followStanding()
		if h.ctx.Err() != nil {
			h.maxSteps = -1
		}
	}
	least := int64(infinite)
	j, total := first, spent
	for ; j < len(h.buttons); j++ {
		button := &h.buttons[j]
		if !button.check.odd(h.need) {
			continue
		}
		if !h.fits(button) {
			break
		}
		total = add(total, h.scaled(button.reduced))
		if total > h.limit {
			least = total
			break
		}
		h.press(j, 1)
	}
	if j == len(h.buttons) {
		least = h.halve(total)
	}
	for j--; j >= first; j-- {
		button := &h.buttons[j]
		if h.times[j]>>h.depth != 0 {
			h.press(j, -1)
		} else if button.check == nil && !h.abandoned() && h.fits(button) {
			least = min(least, h.branch(first, j, spent))
		}
	}
	return least
}

// branch sets the free digit of button j to 1, where spent leaves out the digits of the buttons from first on.
func (h *halving) branch(first, j int, spent int64) int64 {
	spent = add(spent, h.scaled(h.buttons[j].reduced))
	for i := first; i < j && spent <= h.limit; i++ {
		if h.times[i]>>h.depth != 0 {
			spent = add(spent, h.scaled(h.buttons[i].reduced))
		}
	}
	if spent > h.limit {
		return spent
	}
	h.press(j, 1)
	least := h.chooseDigits(j+1, spent)
	h.press(j, -1)
	return least
}

// halve goes on to the next digit. The parity checks have left every need even.
func (h *halving) halve(spent int64) int64 {
	for i := range h.need {
		h.need[i] >>= 1
	}
	h.depth++
	least := h.visit(spent)
	h.depth--
	for i := range h.need {
		h.need[i] <<= 1
	}
	return least
}

func (h *halving) fits(button *halvedButton) bool {
	for _, t := range button.Terms {
		if int64(t.Amount) > h.need[t.Counter] {
			return false
		}
	}
	return true
}

// press changes the current digit of button j by 1 or -1.
func (h *halving) press(j int, change int64) {
	h.times[j] += change << h.depth
	for _, t := range h.buttons[j].Terms {
		h.need[t.Counter] -= change * int64(t.Amount)
	}
}

// recordPresses keeps the current presses as the best solution.
func (h *halving) recordPresses(excess int64) {
	times := make([]int64, len(h.times))
	for j, button := range h.buttons {
		times[button.number] = h.times[j]
	}
	h.record(times, excess)
	h.followStanding()
}

// followStanding narrows the current pass to what is still of use.
func (h *halving) followStanding() {
	h.limit = min(h.limit, h.useful)
	if h.finished() {
		h.maxSteps = -1
	}
}

// scaled returns what a reduced cost comes to at the current digit.
func (h *halving) scaled(reduced int64) int64 {
	if reduced > saturated>>h.depth {
		return saturated
	}
	return reduced << h.depth
}
