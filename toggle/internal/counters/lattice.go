package counters

import (
	"math"
	"slices"
)

// A form is a sum of whole multiples of a tableau's variables, less a whole number. So it is whole in every
// solution. It is written as a row is: an entry for each column, and last the part of its value, all over the
// denominator. The forms make a lattice, and all presses are whole just where the forms of one basis are.
type form []int64

// wholeForms returns a triangular basis of the forms, where nil stands for the nonbasic variable of that column.
// It is false where it finds a form that is a constant and a fraction, which proves that there is no solution.
func (t *tableau) wholeForms() (basis []form, ok bool) {
	columns, modulus := len(t.columns), t.denominator
	basis = make([]form, columns)
	rest := make(form, columns+1)
	for i := objectives; i < len(t.rows) && modulus > 1; i++ {
		for j, entry := range t.row(i) {
			rest[j] = (entry%modulus + modulus) % modulus
		}
		rest[columns] = t.rows[i].value.part
		// Euclid's algorithm moves each entry of the row into the basis.
		for j := range columns {
			for rest[j] != 0 {
				if basis[j] == nil {
					basis[j] = t.unitForm(j)
				}
				times := basis[j][j] / rest[j]
				for k := j; k <= columns; k++ {
					_, basis[j][k], _ = crossDifference(basis[j][k], 1, times, rest[k]).divide(modulus)
				}
				basis[j], rest = rest, basis[j]
			}
		}
		if rest[columns] != 0 {
			return nil, false
		}
	}
	return basis, true
}

// unitForm returns the nonbasic variable of a column.
func (t *tableau) unitForm(column int) form {
	f := make(form, len(t.columns)+1)
	f[column] = t.denominator
	return f
}

// thinForms returns a basis of forms that take few values on the cheap solutions, the thinnest first.
// A branch on such a form cuts off far more than a branch on one button's presses.
// It tells spend of its work, and stops short if that is false.
func (t *tableau) thinForms(spend func(work int64) bool) []form {
	basis, _ := t.wholeForms()
	// A cheap solution presses a nonbasic button the less, the higher its reduced cost.
	costs, weights := t.row(costRow), make([]float64, len(t.columns))
	floor := 1.0
	for _, cost := range costs {
		floor += float64(cost) / float64(8*len(costs))
	}
	for j, cost := range costs {
		weights[j] = floor / (floor + float64(cost))
		if basis[j] == nil {
			basis[j] = t.unitForm(j)
		}
	}
	slices.Reverse(basis)
	reduction{basis: basis, weights: weights, modulus: t.denominator}.run(spend)
	return basis
}

// A reduction shortens a basis by the algorithm of Lenstra, Lenstra and Lovász. Floating point only steers it:
// the forms change by whole multiples of each other, so they stay forms whatever the rounding.
// Each product is converted, which keeps a CPU from fusing it with a sum and rounding it differently.
type reduction struct {
	basis   []form
	weights []float64 // of each column in a form's length
	modulus int64

	orthogonal [][]float64 // each form's part at right angles to the forms before it
	squares    []float64   // of their lengths
}

func (r reduction) run(spend func(work int64) bool) {
	const swapBelow, mostWork = 0.99, 1 << 32
	n := len(r.basis)
	r.orthogonal, r.squares = make([][]float64, n), make([]float64, n)
	for k, work := 0, int64(0); k < n && work < mostWork; {
		step := int64(3 * (k + 1) * n)
		work += step
		along, changed, ok := r.shorten(k)
		switch {
		case !ok || !spend(step):
			return
		case changed: // again, since the rounding was that of a longer form
		case k > 0 && r.squares[k] < (swapBelow-float64(along*along))*r.squares[k-1]:
			r.basis[k], r.basis[k-1] = r.basis[k-1], r.basis[k]
			k--
		default:
			k++
		}
	}
}

// shorten takes whole multiples of the earlier forms from form k, and works out its orthogonal part. It returns how
// far the form lies along the orthogonal part of the one before, and whether the form has changed much.
// It is false where an entry would overflow.
func (r *reduction) shorten(k int) (along float64, changed, ok bool) {
	const nearHalf, roughTimes = 0.51, 1 << 10
	f, own := r.basis[k], r.orthogonal[k][:0]
	for j, weight := range r.weights {
		own = append(own, float64(f[j])*weight)
	}
	for i := k - 1; i >= 0; i-- {
		if share := dot(own, r.orthogonal[i]) / r.squares[i]; math.Abs(share) > nearHalf {
			times := math.Round(share)
			if !(math.Abs(times) < saturated) || !r.subtract(f, r.basis[i], int64(times)) {
				return 0, false, false
			}
			for j, weight := range r.weights {
				own[j] = float64(f[j]) * weight
			}
			changed = changed || math.Abs(times) > roughTimes
		}
	}
	for i := range k {
		along = dot(own, r.orthogonal[i]) / r.squares[i]
		for j, value := range r.orthogonal[i] {
			own[j] -= float64(along * value)
		}
	}
	r.orthogonal[k], r.squares[k] = own, dot(own, own)
	return along, changed, r.squares[k] > 0
}

// subtract takes a multiple of one form from another, unless an entry would overflow.
func (r *reduction) subtract(f, other form, times int64) bool {
	last := len(f) - 1
	difference := make(form, len(f))
	if !newDivisor(1).combine(difference[:last], f, 1, other, times) {
		return false
	}
	_, difference[last], _ = crossDifference(f[last], 1, other[last], times).divide(r.modulus)
	copy(f, difference)
	return true
}

func dot(a, b []float64) (sum float64) {
	for i, value := range a {
		sum += float64(value * b[i])
	}
	return sum
}
