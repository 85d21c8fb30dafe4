package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// A proof decides whether some presses cost at least a target under every pattern, by branch and bound.
// Its unknowns are the entries of a tally, but for those of the moves that aren't pressed.
type proof struct {
	*component
	target int64
	// rows holds the cost under each pattern, and then, with more than two colours, each class's unpressed moves.
	// The costs count in units, which keeps the numbers of a tableau near 1.
	rows []row
	unit float64
	// The workers are as many on any machine, so that the result doesn't depend on the threads.
	workers [8]worker
}

// A worker searches some branches, depth first.
type worker struct {
	open, spare []*tableau
	// found is the last solution that a branch ended in. It may fall short of the target.
	found solution
}

// tableauBytes is the size of one linear program.
func (p *component) tableauBytes() int64 {
	return 8 * int64(p.patterns+len(p.classes)) * int64(len(p.classes)*(p.code.colors-1)+4)
}

// fits reports whether the linear programs are small enough to be of use, and whether there is room for more.
func (s *componentSearch) fits() bool {
	const mostTableauBytes = 1 << 21
	tableaux := 2
	for w := 0; s.proof != nil && w < len(s.proof.workers); w++ {
		tableaux += len(s.proof.workers[w].open) + len(s.proof.workers[w].spare)
	}
	room := s.code.Memory / 2 / int64(len(s.code.components))
	return s.tableauBytes() <= mostTableauBytes && int64(tableaux)*s.tableauBytes() <= room
}

// prove tries targets from the high end of the range down, until it has done some work.
func (s *componentSearch) prove(ctx context.Context, work int) {
	const slice = 1 << 21
	for work > 0 && s.open() && s.fits() && ctx.Err() == nil {
		if s.proof == nil || s.proof.target <= s.hardest.cost {
			s.proof = newProof(s.component, s.high-(s.high-s.hardest.cost)/4)
		}
		p := s.proof
		p.shareBranches()
		var done [len(p.workers)]int
		parallel.Each(p.code.Threads, len(p.workers), func(_, w int) bool {
			done[w] = p.search(&p.workers[w], min(slice, work))
			return true
		})
		refuted := true
		for w, worker := range p.workers {
			work -= done[w]
			refuted = refuted && len(worker.open) == 0 && worker.found.cost < p.target
			s.offer(worker.found)
		}
		if refuted {
			s.high, s.proof = p.target-1, nil
		}
	}
}

func newProof(part *component, target int64) *proof {
	p, turns := &proof{component: part, target: target}, part.code.colors-1
	unknowns := len(p.classes) * turns
	dearest := slices.MaxFunc(p.classes, func(a, b class) int { return cmp.Compare(a.price, b.price) })
	_, exponent := math.Frexp(float64(dearest.price))
	p.unit = math.Ldexp(1, exponent-1) // a power of two, so that no digit is lost
	for pattern := range p.patterns {
		r := row{factors: make([]float64, unknowns)}
		for c, class := range p.classes {
			shift := p.shift(c, pattern)
			r.constant += float64(int64(len(class.moves))*p.cost(c, shift)) / p.unit
			for turn := range turns {
				r.factors[c*turns+turn] = float64(p.cost(c, shift+1+turn)-p.cost(c, shift)) / p.unit
			}
		}
		p.rows = append(p.rows, r)
	}
	lower, upper := make([]float64, unknowns), make([]float64, unknowns)
	for c, class := range p.classes {
		unpressed := row{make([]float64, unknowns), float64(len(class.moves))}
		for j := c * turns; j < (c+1)*turns; j++ {
			unpressed.factors[j], upper[j] = -1, unpressed.constant
		}
		if turns > 1 {
			p.rows = append(p.rows, unpressed)
		}
	}
	for _, c := range p.freelyShifted() {
		lower[c*turns] = math.Ceil(upper[c*turns] / float64(turns+1))
	}
	p.workers[0].open = []*tableau{newTableau(p.rows, p.patterns, lower, upper)}
	return p
}

// freelyShifted returns classes to which the patterns give every combination of shifts. Adding a pattern
// doesn't change a board, so in each of these classes one press may be taken to be the commonest number.
func (p *proof) freelyShifted() (free []int) {
	patterns, order := indexes.UpTo[int](p.patterns), indexes.UpTo[int](len(p.classes))
	// A class whose moves can't be spread evenly gains most, and a small one more than a large one.
	rank := func(c int) int {
		size := len(p.classes[c].moves)
		return size + p.code.System.Moves()*(1-min(size%p.code.colors, 1))
	}
	smallsort.Stable(order, func(a, b int) int { return rank(a) - rank(b) })
	for _, c := range order {
		if slices.ContainsFunc(patterns, func(pattern int) bool { return p.shift(c, pattern) == 1 }) {
			free = append(free, c)
			patterns = slices.DeleteFunc(patterns, func(pattern int) bool { return p.shift(c, pattern) != 0 })
		}
	}
	return free
}

// shareBranches gives each idle worker the oldest branch of the busiest.
func (p *proof) shareBranches() {
	for w := range p.workers {
		busiest := &p.workers[w]
		for other := range p.workers {
			if len(p.workers[other].open) > len(busiest.open) {
				busiest = &p.workers[other]
			}
		}
		if idle := &p.workers[w]; len(idle.open) == 0 && len(busiest.open) > 1 {
			idle.open, busiest.open = append(idle.open, busiest.open[0]), busiest.open[1:]
		}
	}
}

// search takes a worker's branches until it has done some work, which it returns.
func (p *proof) search(w *worker, budget int) (work int) {
	values := make([]float64, len(p.rows[0].factors))
	for work < budget && len(w.open) > 0 && w.found.cost < p.target {
		t := w.open[len(w.open)-1]
		work += len(t.entries) + t.solve(float64(p.target)/p.unit-0.01)
		unknown := -1
		if !p.refutes(t, values) {
			t.unknowns(values)
			unknown = p.choose(t, values, w)
		}
		if unknown < 0 {
			w.open, w.spare = w.open[:len(w.open)-1], append(w.spare, t)
			continue
		}
		other := new(tableau)
		if last := len(w.spare) - 1; last >= 0 {
			other, w.spare = w.spare[last], w.spare[:last]
		}
		t.copyTo(other)
		lower, upper := t.bounds(unknown)
		below := lower
		if values[unknown] > lower {
			below = min(math.Floor(values[unknown]), upper-1)
		}
		w.open = append(w.open, other)
		if values[unknown]-below > 0.5 {
			t, other = other, t // the nearer side goes first
		}
		other.restrict(unknown, lower, below)
		t.restrict(unknown, below+1, upper)
	}
	return work
}

// refutes reports whether no presses within a tableau's bounds reach the target. It adds up the rows, times
// the multipliers that the tableau suggests, and takes the most that this sum can be. That is a proof whatever the
// multipliers are, as long as none is negative and the rounding of the sum is allowed for.
// Where the proof fails, it narrows the bounds of the unknowns that would complete it by moving far.
func (p *proof) refutes(t *tableau, factors []float64) bool {
	clear(factors)
	objective, _ := t.objective()
	most, magnitude := 0.0, 0.0
	for j, c := range t.columns {
		i, multiplier := c.variable-len(factors), -objective[j]
		if i < 0 || !(multiplier > 0) {
			continue
		}
		constant := p.rows[i].constant
		if i < p.patterns {
			constant -= float64(p.target) / p.unit
		}
		most, magnitude = most+float64(multiplier*constant), magnitude+multiplier
		for u, factor := range p.rows[i].factors {
			factors[u] += float64(multiplier * factor)
		}
	}
	for u, factor := range factors {
		most += max(factor*t.lower[u], factor*t.upper[u])
	}
	// The terms add up to under 4·moves·colours² times the multipliers, in under 2^18 steps.
	// Each step rounds by 2^-53.
	most += float64(magnitude * float64(p.code.System.Moves()) * float64(p.code.colors*p.code.colors) * 0x1p-33)
	if most < 0 {
		return true
	}
	for u, factor := range factors {
		lower, upper := t.bounds(u)
		reach := math.Floor(most / math.Abs(factor) * (1 + 0x1p-40))
		if reach < upper-lower && factor > 0 {
			t.restrict(u, upper-reach, upper)
		} else if reach < upper-lower {
			t.restrict(u, lower, lower+reach)
		}
	}
	return false
}

// choose returns the unknown to branch on, or -1 where the branch is settled. It takes the fractional
// unknown whose two sides lose most of the objective in their first pivots.
func (p *proof) choose(t *tableau, values []float64, w *worker) int {
	best, bestScore := -1, 0.0
	for i, unknown := range t.basics {
		fraction := t.values[i] - math.Floor(t.values[i])
		lower, upper := t.bounds(unknown)
		if unknown >= len(values) || lower == upper || min(fraction, 1-fraction) < 1e-4 {
			continue
		}
		_, down := t.cheapestColumn(i, fraction)
		_, up := t.cheapestColumn(i, fraction-1)
		score := (down + 1e-3) * (up + 1e-3)
		if score > bestScore {
			best, bestScore = unknown, score
		}
	}
	if best >= 0 {
		return best
	}
	if presses := p.rounded(t, values); presses != nil {
		w.found = p.cheapest(presses, p.costsOf(context.Background(), presses))
	}
	for unknown := 0; unknown < len(values) && w.found.cost < p.target; unknown++ {
		if t.lower[unknown] < t.upper[unknown] {
			return unknown
		}
	}
	return -1
}

// rounded returns the tally nearest to the unknowns, or nil if it has more presses than moves.
func (p *proof) rounded(t *tableau, values []float64) tally {
	presses, turns := p.unpressed(), p.code.colors-1
	for u, value := range values {
		count := int(t.lower[u])
		if value > t.lower[u] {
			count = int(min(math.Round(value), t.upper[u]))
		}
		presses[u/turns][1+u%turns] = count
		presses[u/turns][0] -= count
		if presses[u/turns][0] < 0 {
			return nil
		}
	}
	return presses
}
