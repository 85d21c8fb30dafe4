package counters

import "slices"

// dive looks for a good first solution. The relaxation's optimum is a corner of the region of fractional solutions,
// and few whole solutions lie near a corner. So a dive first moves the region's walls inwards, by asking for
// a margin of presses on every button. It then fixes one form after another at its nearest whole value, and gives up
// margin only where it must. Small margins are tried first, since they lead to cheaper solutions.
func (b *branching) dive(root *tableau) {
	const mostMargin = 1 << 12
	t := &tableau{}
	for margin := int64(1); margin < mostMargin && !b.ended; margin += 1 + margin/3 {
		t.copyFrom(root)
		if b.diveFrom(t, margin) {
			return
		}
	}
}

// diveFrom records a solution if it reaches one. The tableau's variables are the presses beyond each margin.
func (b *branching) diveFrom(t *tableau, margin int64) (reached bool) {
	margins := make([]int64, b.buttons)
	for button := range margins {
		margins[button] = margin
		if !t.lower(variable(button), margin) {
			return false
		}
	}
	for {
		outcome, work := t.solve(b.ctx, saturated)
		if !b.spend(work+t.pivotWork()) || outcome == cutShort {
			return false
		}
		if outcome == infeasible {
			if !t.loosen(margins) {
				return false
			}
			continue
		}
		i := t.fractionalRow()
		if i < 0 {
			b.record(t.addPresses(margins), b.excessOf(t.leastCost()))
			return true
		}
		t.constrain(artificial, i, 1, t.nearest(i))
	}
}

// loosen lowers the margins of the buttons that make the tableau infeasible, and reports whether it could.
func (t *tableau) loosen(margins []int64) (loosened bool) {
	i := t.leavingRow()
	buttons := []variable{t.rows[i].variable}
	for j, entry := range t.row(i) {
		if entry != 0 {
			buttons = append(buttons, t.columns[j])
		}
	}
	for _, button := range buttons {
		if button < 0 || margins[button] == 0 {
			continue
		}
		step := 1 + margins[button]/8
		margins[button], loosened = margins[button]-step, true
		if !t.lower(button, -step) {
			return false
		}
	}
	return loosened
}

// lower makes a button's variable stand for so many presses fewer. It is false where a value overflows.
func (t *tableau) lower(button variable, presses int64) (ok bool) {
	j := slices.Index(t.columns, button)
	for i := range t.rows {
		r := &t.rows[i]
		if r.variable == button {
			r.value.whole -= presses
		} else if j >= 0 && i != tieRow {
			r.value, ok = t.shifted(r.value, mixedNumber{whole: -presses}, t.row(i)[j], t.denominator)
			if !ok {
				return false
			}
		}
	}
	return true
}
