package counters

import (
	"context"
	"slices"
)

// A tableau writes some whole-numbered variables, its rows, in terms of the nonbasic variables, its columns:
//
//	variable = value + Σ entry/denominator · nonbasic
//
// The entries are whole numbers over one denominator, as in Bareiss's fraction-free elimination, so nothing is
// rounded. No nonbasic variable may be negative. The first two rows are objectives: the cost, and one that breaks
// its ties. The dual simplex method keeps the first entry of every column that isn't 0 positive, so the cost's value
// is a lower bound after every pivot. The method may therefore stop anywhere, as it does when a number outgrows
// 62 bits.
type tableau struct {
	rows        []row
	columns     []variable
	entries     []int64 // row by row
	denominator int64
	spare       *tableau // where the next pivot writes
}

type row struct {
	variable variable
	value    mixedNumber
}

// A variable is a button's presses, by the button's number, or one of the kinds below.
type variable int32

const (
	artificial variable = -1 - iota // what a counter lacks, which must become 0
	slack                           // how far a branch's constraint is kept, which may not be negative
	free                            // an objective, or a direction to branch on
)

const costRow, tieRow, objectives = 0, 1, 2

// A mixedNumber is whole + part/denominator, with part from 0 to below the denominator.
// As one fraction, the presses for a large goal would not fit in a word.
type mixedNumber struct{ whole, part int64 }

func (t *tableau) row(i int) []int64 { return t.entries[i*len(t.columns):][:len(t.columns)] }

func (t *tableau) copyFrom(from *tableau) {
	t.rows, t.columns = append(t.rows[:0], from.rows...), append(t.columns[:0], from.columns...)
	t.entries, t.denominator = append(t.entries[:0], from.entries...), from.denominator
}

// newTableau starts from no presses, where every counter lacks all that it needs.
func newTableau(p Problem) *tableau {
	t := &tableau{rows: make([]row, objectives, objectives+len(p.Need)), denominator: 1}
	t.rows[costRow].variable, t.rows[tieRow].variable = free, free
	for _, need := range p.Need {
		t.rows = append(t.rows, row{artificial, mixedNumber{whole: need}})
	}
	t.columns, t.entries = make([]variable, len(p.Buttons)), make([]int64, len(t.rows)*len(p.Buttons))
	for j, button := range p.Buttons {
		t.columns[j], t.row(costRow)[j], t.row(tieRow)[j] = variable(j), button.Cost, tieCost(j)
		for _, term := range button.Terms {
			t.row(objectives + int(term.Counter))[j] = -int64(term.Amount)
		}
	}
	return t
}

// tieCost scatters the buttons' second costs. Where all solutions cost the same, the first costs tie at every pivot.
func tieCost(button int) int64 { return 64 + int64(uint32(button)*0x9e3779b9>>25) }

// An outcome says how the simplex method ended.
type outcome int

const (
	feasible   outcome = iota // at the least cost
	infeasible                // with a row that nothing can mend
	cutShort                  // by the context, an overflow, a cycle, or a cost above the ceiling
)

// solve runs the dual simplex method. The values of the objectives aren't kept where the ceiling is infinite,
// since they would be the first to overflow. It returns its work.
func (t *tableau) solve(ctx context.Context, ceiling int64) (_ outcome, work int64) {
	for range 10 * (len(t.rows) + len(t.columns)) {
		i := t.leavingRow()
		if i < 0 {
			return feasible, work
		}
		j := t.enteringColumn(i)
		if j < 0 {
			return infeasible, work
		}
		work += t.pivotWork()
		if ctx.Err() != nil || !t.pivot(i, j, ceiling != infinite) || t.leastCost() > ceiling {
			break
		}
	}
	return cutShort, work
}

// pivotWork estimates the nanoseconds of one pivot.
func (t *tableau) pivotWork() int64 { return int64(len(t.entries) + 40*len(t.rows)) }

// leastCost rounds the cost's value up.
func (t *tableau) leastCost() int64 {
	return t.rows[costRow].value.whole + min(t.rows[costRow].value.part, 1)
}

// leavingRow returns the row whose variable is furthest from its range, or -1 at the optimum. An artificial
// variable leaves even at 0, unless its row is empty.
func (t *tableau) leavingRow() int {
	leaving, worst := -1, int64(-1)
	for i, r := range t.rows {
		violation := abs(r.value.whole)
		switch {
		case r.variable == free || violation <= worst:
		case r.value.whole < 0, r.variable == artificial && (r.value != mixedNumber{} || !isZero(t.row(i))):
			leaving, worst = i, violation
		}
	}
	return leaving
}

func isZero(values []int64) bool {
	return !slices.ContainsFunc(values, func(v int64) bool { return v != 0 })
}

// enteringColumn makes the ratio test. It returns -1 where no column takes the row's value towards 0.
func (t *tableau) enteringColumn(i int) int {
	row, costs, ties, value := t.row(i), t.row(costRow), t.row(tieRow), t.rows[i].value
	rising := value.whole < 0 || value == mixedNumber{} && slices.Max(row) > 0
	entering := -1
	for j, entry := range row {
		if entry == 0 || entry > 0 != rising {
			continue
		}
		if entering < 0 {
			entering = j
			continue
		}
		order := crossDifference(costs[j], abs(row[entering]), costs[entering], abs(entry))
		if order == (wide{}) {
			order = crossDifference(ties[j], abs(row[entering]), ties[entering], abs(entry))
		}
		if order.high < 0 {
			entering = j
		}
	}
	return entering
}

// pivot exchanges the variables of row i and column j. An artificial variable is then 0 for good, and the last
// column takes its place. Where a number would overflow, pivot changes nothing and is false.
func (t *tableau) pivot(i, j int, keepCost bool) bool {
	if t.spare == nil {
		t.spare = &tableau{}
	}
	next, pivotRow := t.spare, t.row(i)
	next.rows, next.columns = append(next.rows[:0], t.rows...), append(next.columns[:0], t.columns...)
	next.rows[i].variable, next.columns[j] = t.columns[j], t.rows[i].variable
	next.denominator = abs(pivotRow[j])
	columns := len(t.columns)
	if next.columns[j] == artificial {
		columns--
		next.columns[j] = next.columns[columns]
	}
	next.columns = next.columns[:columns]
	next.entries = slices.Grow(next.entries[:0], len(t.entries))[:len(t.rows)*columns]
	sign, divide := pivotRow[j]/next.denominator, newDivisor(t.denominator)
	for r := range t.rows {
		// The pivot's row is solved for the entering variable, which is eliminated from the others.
		scale, factor, value := next.denominator, sign*t.row(r)[j], t.rows[r].value
		if r == i {
			scale, factor, value = 0, sign*t.denominator, mixedNumber{}
		}
		entries, ok := next.entries[r*columns:][:len(pivotRow)], true
		if factor == 0 && scale == t.denominator {
			copy(entries, t.row(r))
		} else {
			ok = divide.combine(entries, t.row(r), scale, pivotRow, factor)
		}
		if ok && (r >= objectives || r == costRow && keepCost) {
			next.rows[r].value, ok = t.shifted(value, t.rows[i].value, factor, next.denominator)
		}
		if !ok {
			return false
		}
		entries[j] = factor
		if columns < len(pivotRow) {
			entries[j] = entries[columns]
		}
	}
	*t, *next = *next, *t
	t.spare, next.spare = next, nil
	return true
}

// shifted returns a - b·factor/denominator, over that new denominator, and whether it fits.
func (t *tableau) shifted(a, b mixedNumber, factor, denominator int64) (mixedNumber, bool) {
	if t.denominator|denominator == 1 && bitLength(b.whole)+bitLength(factor) < 62 { // as in most small machines
		a.whole -= b.whole * factor
		return a, abs(a.whole) < saturated
	}
	parts, _, _ := crossDifference(a.part, denominator, b.part, factor).divide(t.denominator)
	whole, part, ok := crossDifference(parts, 1, b.whole, factor).divide(denominator)
	return mixedNumber{a.whole + whole, part}, ok && abs(a.whole+whole) < saturated
}
