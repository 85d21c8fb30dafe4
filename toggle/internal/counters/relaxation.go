package counters

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// The linear relaxation is solved by the dual simplex method, on a tableau of whole numbers over one denominator
// (Bareiss's fraction-free elimination). It starts from artificial variables that must become 0. No cost is
// negative, so that basis is dual feasible, and so is each later one. The method may therefore stop anywhere, as it
// does when a number outgrows 62 bits: the bound is then weaker, and still true.

// A relaxation rewrites the objective. For every x with Ax = b,
//
//	denominator · c·x = base + reduced·x
//
// and no reduced cost is negative.
type relaxation struct {
	denominator int64
	base        *big.Int
	reduced     []int64
	// basis has the button of each row, or artificial.
	basis []int
}

const artificial = -1

// cost returns the least whole cost of presses whose reduced costs add up to excess or more.
func (r relaxation) cost(excess int64) *big.Int {
	cost := big.NewInt(excess + r.denominator - 1)
	cost.Add(cost, r.base)
	return cost.Div(cost, big.NewInt(r.denominator))
}

// A tableau has a row for each counter and then the reduced costs,
// and a column for each button and then the right-hand side.
type tableau struct {
	rows, cols   int // without the costs and the right-hand side
	cells, spare []int64
	denominator  int64
	basis        []int
}

func (t *tableau) row(i int) []int64 { return t.cells[i*(t.cols+1) : (i+1)*(t.cols+1)] }

// relax is false where it proves that there is no solution.
func relax(ctx context.Context, p Problem) (relaxation, bool) {
	t := tableau{rows: len(p.Need), cols: len(p.Buttons), denominator: 1}
	t.cells = make([]int64, (t.rows+1)*(t.cols+1))
	t.spare = make([]int64, len(t.cells))
	t.basis = slices.Repeat([]int{artificial}, t.rows)
	for i, need := range p.Need {
		t.row(i)[t.cols] = int64(need)
	}
	for j, button := range p.Buttons {
		t.row(t.rows)[j] = button.Cost
		for _, term := range button.Terms {
			t.row(int(term.Counter))[j] = int64(term.Amount)
		}
	}
	for range 10 * (t.rows + t.cols) { // which also ends a cycle of degenerate pivots
		i := t.leavingRow()
		if i < 0 || ctx.Err() != nil {
			break
		}
		j := t.enteringColumn(i)
		if j < 0 {
			return relaxation{}, false
		}
		if !t.pivot(i, j) {
			break
		}
	}
	r := relaxation{t.denominator, new(big.Int), t.row(t.rows)[:t.cols], t.basis}
	var cost, value big.Int
	for i, j := range t.basis {
		if j != artificial {
			cost.SetInt64(p.Buttons[j].Cost)
			value.SetInt64(t.row(i)[t.cols])
			r.base.Add(r.base, cost.Mul(&cost, &value))
		}
	}
	return r, t.inLattice()
}

// leavingRow returns the row whose variable is furthest from its range, or -1 at the optimum.
func (t *tableau) leavingRow() int {
	leaving, worst := -1, int64(0)
	for i, j := range t.basis {
		value := t.row(i)[t.cols]
		violation := -value
		if j == artificial {
			violation = abs(value)
		}
		if violation > worst {
			leaving, worst = i, violation
		}
	}
	return leaving
}

// enteringColumn makes the ratio test. It returns -1 where no x ≥ 0 satisfies the row.
func (t *tableau) enteringColumn(i int) int {
	row, costs := t.row(i), t.row(t.rows)
	entering := -1
	for j, entry := range row[:t.cols] {
		if entry == 0 || (entry < 0) != (row[t.cols] < 0) {
			continue
		}
		if entering < 0 || productLess(costs[j], abs(row[entering]), costs[entering], abs(entry)) {
			entering = j
		}
	}
	return entering
}

// pivot brings button j into the basis at row i. Where a number would overflow, it changes nothing and is false.
func (t *tableau) pivot(i, j int) bool {
	sign := int64(1)
	if t.row(i)[j] < 0 {
		sign = -1
	}
	width := t.cols + 1
	pivotRow := t.spare[i*width:][:width]
	for c, entry := range t.row(i) {
		pivotRow[c] = sign * entry
	}
	for r := range t.rows + 1 {
		if r == i {
			continue
		}
		row, next := t.row(r), t.spare[r*width:][:width]
		if r == t.rows {
			next = next[:t.cols] // the objective's value would be the first to overflow
		}
		for c := range next {
			entry, ok := eliminate(row[c], pivotRow[j], row[j], pivotRow[c], t.denominator)
			if !ok {
				return false
			}
			next[c] = entry
		}
	}
	t.cells, t.spare = t.spare, t.cells
	t.denominator, t.basis[i] = pivotRow[j], j
	return true
}

// eliminate returns (a·b - c·d) / divisor, which is whole, and whether that is below saturated in size.
func eliminate(a, b, c, d, divisor int64) (int64, bool) {
	if abs(a)|abs(b)|abs(c)|abs(d) < 1<<30 {
		return (a*b - c*d) / divisor, true
	}
	left, right := big.NewInt(a), big.NewInt(c)
	left.Mul(left, big.NewInt(b))
	right.Mul(right, big.NewInt(d))
	left.Sub(left, right)
	left.Quo(left, big.NewInt(divisor))
	return left.Int64(), left.BitLen() < 62
}

// inLattice is false where it proves that no whole x, even a negative one, makes the basic variables whole:
// the right-hand side must be a sum of columns, modulo the denominator. It overwrites all rows but the costs.
func (t *tableau) inLattice() bool {
	modulus := t.denominator
	if modulus == 1 || modulus >= 1<<31 {
		return true
	}
	for i := range t.rows {
		for c, entry := range t.row(i) {
			t.row(i)[c] = (entry%modulus + modulus) % modulus
		}
	}
	// generator starts as the modulus in row i. Euclid's algorithm moves the whole row's GCD into it.
	generator := make([]int64, t.rows)
	reduce := func(i, c int) {
		quotient := t.row(i)[c] / generator[i]
		for r := i; r < t.rows && quotient > 0; r++ {
			t.row(r)[c] = (t.row(r)[c] + (modulus-quotient)*generator[r]) % modulus
		}
	}
	for i := range t.rows {
		clear(generator)
		generator[i] = modulus
		for c := range t.cols {
			for reduce(i, c); t.row(i)[c] != 0; reduce(i, c) {
				for r := i; r < t.rows; r++ {
					generator[r], t.row(r)[c] = t.row(r)[c], generator[r]
				}
			}
		}
		reduce(i, t.cols)
		if t.row(i)[t.cols] != 0 {
			return false
		}
	}
	return true
}

// spacing returns a number that divides the difference between the reduced costs of any two solutions.
func (r relaxation) spacing(buttons []Button) int64 {
	var unit int64
	for _, button := range buttons {
		unit = intmath.GCD(unit, button.Cost)
	}
	if unit == 0 || unit > saturated/r.denominator {
		return r.denominator
	}
	return unit * r.denominator
}

func abs(a int64) int64 { return max(a, -a) }

// productLess reports whether a·b < c·d, for numbers that aren't negative.
func productLess(a, b, c, d int64) bool {
	leftHigh, leftLow := bits.Mul64(uint64(a), uint64(b))
	rightHigh, rightLow := bits.Mul64(uint64(c), uint64(d))
	return leftHigh < rightHigh || leftHigh == rightHigh && leftLow < rightLow
}
