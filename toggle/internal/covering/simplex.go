package covering

import (
	"math"
	"slices"
)

// A row is a linear function of the unknowns.
type row struct {
	factors  []float64
	constant float64
}

// A tableau is a linear program as the dual simplex method leaves it. The program makes the least of some rows, the
// costs, as large as it can, while the unknowns keep their bounds and the other rows stay at 0 or above.
//
// Its variables are the unknowns, and then a slack for each row. The method works in floating point and only gives
// advice: a proof never rests on it, but on the multipliers that it suggests. See proof.refutes.
type tableau struct {
	// lower and upper bound the unknowns. A slack has the lower bound 0.
	lower, upper []float64
	// entries has a line for each basic variable and a last one for the objective. Entry j of a line says how
	// it grows with the variable of column j. The lines are stride long, and only len(columns) entries count.
	entries []float64
	stride  int
	basics  []int
	values  []float64 // of each line
	columns []column
}

// A column is a variable that rests at one of its bounds.
type column struct {
	variable int
	// inward is the way in which the variable can move: 1 from its lower bound, and -1 from its upper one.
	inward float64
}

const tolerance = 1e-7

// newTableau takes rows of which the first so many, at least one, are costs.
func newTableau(rows []row, costs int, lower, upper []float64) *tableau {
	unknowns := len(lower)
	t := &tableau{lower: lower, upper: upper, stride: unknowns + 1}
	// The objective starts as the first cost less its slack, and every unknown at the bound that favours it.
	start := slices.Clone(upper)
	objective := append(slices.Clone(rows[0].factors), -1)
	for j := range unknowns {
		objective[j] += 1e-6 * (1 + math.Mod(float64(j)*math.Phi, 1)) / upper[j] // breaks ties, so that no pivots cycle
		t.columns = append(t.columns, column{j, -1})
		if objective[j] < 0 {
			start[j], t.columns[j].inward = lower[j], 1
		}
	}
	t.columns = append(t.columns, column{unknowns, 1})
	for i, r := range rows[1:] {
		line, value := append(slices.Clone(r.factors), 0), r.at(start)
		if 1+i < costs {
			for j, factor := range rows[0].factors {
				line[j] -= factor
			}
			line[unknowns], value = 1, value-rows[0].at(start)
		}
		t.entries, t.values = append(t.entries, line...), append(t.values, value)
		t.basics = append(t.basics, unknowns+1+i)
	}
	t.entries, t.values = append(t.entries, objective...), append(t.values, rows[0].at(start))
	return t
}

func (r row) at(unknowns []float64) float64 {
	value := r.constant
	for j, factor := range r.factors {
		value += float64(factor * unknowns[j]) // the conversion forbids a fused operation, which only some CPUs have
	}
	return value
}

// copyTo overwrites another tableau, and reuses its memory.
func (t *tableau) copyTo(to *tableau) {
	to.lower, to.upper = append(to.lower[:0], t.lower...), append(to.upper[:0], t.upper...)
	to.basics, to.values = append(to.basics[:0], t.basics...), append(to.values[:0], t.values...)
	to.columns, to.entries = append(to.columns[:0], t.columns...), append(to.entries[:0], t.entries...)
	to.stride = t.stride
}

func (t *tableau) line(i int) []float64 { return t.entries[i*t.stride:][:len(t.columns)] }

func (t *tableau) objective() (line []float64, value float64) {
	return t.line(len(t.basics)), t.values[len(t.basics)]
}

func (t *tableau) bounds(variable int) (lower, upper float64) {
	if variable >= len(t.lower) {
		return 0, math.Inf(1)
	}
	return t.lower[variable], t.upper[variable]
}

// resting returns the value of a column's variable.
func (t *tableau) resting(c column) float64 {
	lower, upper := t.bounds(c.variable)
	if c.inward < 0 {
		return upper
	}
	return lower
}

// unknowns writes the value of each unknown.
func (t *tableau) unknowns(values []float64) {
	copy(values, t.lower)
	for _, c := range t.columns {
		if c.variable < len(values) {
			values[c.variable] = t.resting(c)
		}
	}
	for i, variable := range t.basics {
		if variable < len(values) {
			values[variable] = t.values[i]
		}
	}
}

// restrict narrows the bounds of an unknown that can still move.
func (t *tableau) restrict(unknown int, lower, upper float64) {
	j := slices.IndexFunc(t.columns, func(c column) bool { return c.variable == unknown })
	if j < 0 {
		t.lower[unknown], t.upper[unknown] = lower, upper
		return
	}
	before := t.resting(t.columns[j])
	t.lower[unknown], t.upper[unknown] = lower, upper
	if moved := t.resting(t.columns[j]) - before; moved != 0 {
		for i := range t.values {
			t.values[i] += float64(moved * t.entries[i*t.stride+j])
		}
	}
	t.dropIfFixed(j)
}

// dropIfFixed removes a column whose variable can't move, which shortens every later pivot.
func (t *tableau) dropIfFixed(j int) {
	if lower, upper := t.bounds(t.columns[j].variable); lower < upper {
		return
	}
	last := len(t.columns) - 1
	for i := range t.values {
		t.entries[i*t.stride+j] = t.entries[i*t.stride+last]
	}
	t.columns[j], t.columns = t.columns[last], t.columns[:last]
}

// solve pivots until all bounds hold or the objective, which only falls, is below a floor. It returns its work.
func (t *tableau) solve(floor float64) (work int) {
	for range 20 * t.stride {
		leaving, excess := t.worstLine()
		if _, value := t.objective(); leaving < 0 || value < floor {
			break
		}
		entering, _ := t.cheapestColumn(leaving, excess)
		if entering < 0 {
			break
		}
		t.pivot(leaving, entering, excess)
		work += len(t.values) * (len(t.columns) + 8)
	}
	return work
}

// worstLine returns the line that is furthest outside its bounds for its length, or -1, and by how much it is.
func (t *tableau) worstLine() (worst int, excess float64) {
	worst, worstScore := -1, 0.0
	for i, variable := range t.basics {
		lower, upper := t.bounds(variable)
		outside := t.values[i] - lower
		if outside > 0 {
			outside = max(t.values[i]-upper, 0)
		}
		if math.Abs(outside) <= tolerance {
			continue
		}
		length := 1.0
		for _, entry := range t.line(i) {
			length += float64(entry * entry)
		}
		if score := outside * outside / length; score > worstScore {
			worst, worstScore, excess = i, score, outside
		}
	}
	return worst, excess
}

// cheapestColumn returns the column that takes an excess off a line at the least loss of the objective, or -1.
// It also returns that loss.
func (t *tableau) cheapestColumn(i int, excess float64) (cheapest int, loss float64) {
	objective, _ := t.objective()
	cheapest, loss = -1, math.Inf(1)
	sign := math.Copysign(1, -excess)
	for j, entry := range t.line(i) {
		if pull := entry * t.columns[j].inward * sign; pull > tolerance && math.Abs(objective[j]) < loss*pull {
			cheapest, loss = j, math.Abs(objective[j])/pull
		}
	}
	return cheapest, loss * math.Abs(excess)
}

// pivot takes an excess off a line, and swaps its variable with that of a column.
func (t *tableau) pivot(leaving, entering int, excess float64) {
	pivotLine := t.line(leaving)
	inverse := 1 / pivotLine[entering]
	moved := -excess * inverse
	for j := range pivotLine {
		pivotLine[j] *= -inverse
	}
	pivotLine[entering] = inverse
	for i := range t.values {
		line := t.line(i)[:len(pivotLine)]
		factor := line[entering]
		if i == leaving || factor == 0 {
			continue
		}
		line[entering] = 0
		for j, entry := range pivotLine {
			line[j] += float64(factor * entry)
		}
		t.values[i] += float64(factor * moved)
	}
	t.values[leaving] = t.resting(t.columns[entering]) + moved
	left := column{t.basics[leaving], math.Copysign(1, -excess)}
	t.basics[leaving], t.columns[entering] = t.columns[entering].variable, left
	t.dropIfFixed(entering)
}
