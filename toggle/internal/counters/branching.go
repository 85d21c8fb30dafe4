package counters

import "context"

// A branching is a branch and bound on the linear relaxation. Where a form (lattice.go) has a fractional value, it
// tries three sides: the form is the nearest whole number, or above that number, or below it. Each side adds
// a row to the tableau, and the dual simplex method gives the side's bound in exact arithmetic.
//
// It is for machines with many more buttons than counters, where the halving search has too many digits to choose.
type branching struct {
	*standing
	ctx     context.Context
	relaxed relaxation
	buttons int
	memory  int64
	pause   func(struct{}) bool // waits for the next turn, and is false if there will be none

	// nodes holds the tableau at each depth. Its cost counts from the relaxation's, rounded up.
	nodes []*tableau
	// A pass admits costs up to ceiling, and is abandoned once work passes mostWork.
	ceiling, work, mostWork int64
	paused                  int64 // the work at the last pause
	turnWork                int64 // between two pauses
	ended                   bool
}

// turns searches in rounds, as the halving does, and yields after each turn.
func (b *branching) turns(yield func(struct{}) bool) {
	columns := int64(len(b.relaxed.columns))
	b.memory -= 4 * 8 * columns * columns // for the forms
	if b.memory < 0 {
		return
	}
	// A pivot takes about as long as four of the halving's steps. Each column is a digit that the halving must choose,
	// so with more columns the branching is the better bet, and gets longer turns.
	b.pause, b.turnWork = yield, b.relaxed.pivotWork()*turnSteps/4*(1+columns/8)
	root := &tableau{}
	root.copyFrom(b.relaxed.tableau)
	first := b.relaxed.leastExcess(root.denominator)
	root.rows[costRow].value = mixedNumber{whole: -min(first, 1), part: (root.denominator - first) % root.denominator}
	for _, f := range root.thinForms(b.spend) {
		root.rows = append(root.rows, row{free, mixedNumber{part: f[len(root.columns)]}})
		root.entries = append(root.entries, f[:len(root.columns)]...)
	}
	b.dive(root)
	b.nodes = []*tableau{root}
	var ceiling, stride int64
	for mostWork := b.turnWork; !b.ended && !b.finished(); {
		ceiling = max(ceiling, b.costOf(b.bound))
		if b.pass(ceiling, mostWork) {
			ceiling, stride = add(ceiling, stride+1), add(stride, stride/2+1)
			if b.work < mostWork/4 && ceiling < saturated {
				continue
			}
		}
		b.pass(saturated, mostWork/2)
		mostWork = add(mostWork, mostWork)
	}
}

// costOf and excessOf convert between the standing's measure and the nodes'.
func (b *branching) costOf(excess int64) int64 { return excess / b.relaxed.denominator }

func (b *branching) excessOf(cost int64) int64 {
	if cost == infinite {
		return infinite
	}
	first := b.relaxed.leastExcess(b.relaxed.denominator)
	return add(first, min(cost, saturated/b.relaxed.denominator+1)*b.relaxed.denominator)
}

// pass looks for the best solution up to a cost. It raises the bound and is true, unless it is abandoned.
func (b *branching) pass(ceiling, mostWork int64) bool {
	b.ceiling, b.work, b.paused, b.mostWork = ceiling, 0, b.paused-b.work, mostWork
	b.spend(b.nodes[0].pivotWork() * turnSteps / 32)
	least := b.visit(0)
	if !b.abandoned() {
		b.raise(b.excessOf(least))
	}
	return !b.abandoned()
}

func (b *branching) abandoned() bool { return b.work > b.mostWork || b.ended || b.finished() }

// spend counts work, pauses after each turn, and reports whether the search goes on.
func (b *branching) spend(work int64) bool {
	for b.work += work; b.work-b.paused >= b.turnWork && !b.ended; b.paused += b.turnWork {
		b.ended = !b.pause(struct{}{})
	}
	return !b.ended
}

// visit searches below the node at a depth, and returns a lower bound on the cost of every solution there.
func (b *branching) visit(depth int) int64 {
	node := b.nodes[depth]
	ceiling := min(b.ceiling, b.costOf(b.useful))
	outcome, work := node.solve(b.ctx, ceiling)
	b.spend(work + node.pivotWork()/8)
	if outcome == infeasible {
		return infinite
	}
	least := node.leastCost()
	if outcome == cutShort || least > ceiling || b.abandoned() {
		return least
	}
	i := node.fractionalRow()
	if i < 0 {
		b.record(node.addPresses(make([]int64, b.buttons)), b.excessOf(least))
		return least
	}
	if depth+1 == len(b.nodes) {
		b.memory -= 3 * 8 * int64(len(node.entries)+3*len(node.rows)) // with its spare, and room to grow
		if b.memory < 0 {
			return least
		}
		b.nodes = append(b.nodes, &tableau{})
	}
	type side struct {
		kind        variable
		sign, limit int64
	}
	nearest, below := node.nearest(i), int64(infinite)
	other := 1 - 2*(nearest-node.rows[i].value.whole) // 1 if the value lies above nearest, else -1
	sides := []side{{artificial, 1, nearest}, {slack, other, nearest + other}, {slack, -other, nearest - other}}
	for _, side := range sides {
		b.nodes[depth+1].copyFrom(node)
		b.nodes[depth+1].constrain(side.kind, i, side.sign, side.limit)
		below = min(below, b.visit(depth+1))
		if b.abandoned() || least > b.costOf(b.useful) {
			return least
		}
	}
	return below
}

// fractionalRow returns the thinnest form whose value isn't whole, or -1 where all presses are whole.
func (t *tableau) fractionalRow() int {
	fractional := -1
	for i := objectives; i < len(t.rows); i++ {
		switch r := t.rows[i]; {
		case r.value.part == 0:
		case r.variable == free:
			return i
		case r.variable >= 0:
			fractional = i
		}
	}
	return fractional
}

// nearest returns the whole number nearest to a row's value.
func (t *tableau) nearest(i int) int64 {
	return t.rows[i].value.whole + 2*t.rows[i].value.part/t.denominator
}

// constrain adds a row for sign·(row i - limit), as a slack or an artificial variable.
func (t *tableau) constrain(kind variable, i int, sign, limit int64) {
	value := t.rows[i].value
	value.whole -= limit
	if sign < 0 { // the value is a fraction
		value = mixedNumber{-value.whole - 1, t.denominator - value.part}
	}
	for _, entry := range t.row(i) {
		t.entries = append(t.entries, sign*entry)
	}
	t.rows = append(t.rows, row{kind, value})
}

// addPresses adds the basic buttons' whole values to some presses, and returns those.
func (t *tableau) addPresses(times []int64) []int64 {
	for _, r := range t.rows {
		if r.variable >= 0 {
			times[r.variable] += r.value.whole
		}
	}
	return times
}
