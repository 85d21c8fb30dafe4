package counters

import (
	"context"
	"math/big"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

// A relaxation rewrites the objective by the tableau of the linear relaxation, in which presses may be fractions.
// For every x with Ax = b,
//
//	denominator · c·x = base + reduced·x
//
// and no reduced cost is negative. Both searches measure a solution by its excess, reduced·x.
type relaxation struct {
	*tableau
	solved  bool // whether the simplex method reached the optimum; if not, the bound is weaker and still true
	base    *big.Int
	reduced []int64
}

// relax is false where it proves that there is no solution.
func relax(ctx context.Context, p Problem) (relaxation, bool) {
	t := newTableau(p)
	outcome, _ := t.solve(ctx, infinite)
	t.spare = nil
	r := relaxation{t, outcome == feasible, new(big.Int), make([]int64, len(p.Buttons))}
	for j, button := range t.columns {
		r.reduced[button] = t.row(costRow)[j]
	}
	var wholes, term, price big.Int
	for _, row := range t.rows {
		if row.variable >= 0 && row.value != (mixedNumber{}) {
			price.SetInt64(p.Buttons[row.variable].Cost)
			wholes.Add(&wholes, term.Mul(term.SetInt64(row.value.whole), &price))
			r.base.Add(r.base, term.Mul(term.SetInt64(row.value.part), &price))
		}
	}
	r.base.Add(r.base, wholes.Mul(&wholes, term.SetInt64(t.denominator)))
	if outcome == infeasible || t.denominator == 1 {
		return r, outcome != infeasible
	}
	_, ok := t.wholeForms()
	return r, ok
}

// cost returns the least whole cost of presses with this excess or more.
func (r relaxation) cost(excess int64) *big.Int {
	cost := big.NewInt(excess + r.denominator - 1)
	cost.Add(cost, r.base)
	return cost.Div(cost, big.NewInt(r.denominator))
}

// leastExcess returns the least excess that makes the cost a multiple of spacing/denominator.
func (r relaxation) leastExcess(spacing int64) int64 {
	excess := new(big.Int).Neg(r.base)
	return excess.Mod(excess, big.NewInt(spacing)).Int64()
}

// spacing returns a number that divides the difference between the excesses of any two solutions.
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
