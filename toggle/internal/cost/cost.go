// Package cost says what each number of presses of a move costs.
package cost

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// MaxTotal is the most that all moves may cost together, each at its dearest.
const MaxTotal = 1 << 56

// A Curve holds the cost of 0, 1, 2... presses, up to one less than the colours. It starts
// at 0, is never negative, and is subadditive: a+b presses, modulo the colours, cost no more
// than a presses and b presses apart.
type Curve []int64

// Forward is the curve on which every press counts.
func Forward(colors int) Curve { return curveOf(colors, func(t int) int { return t }) }

// BothWays is the curve of a move that can also be made backwards.
func BothWays(colors int) Curve { return curveOf(colors, func(t int) int { return min(t, colors-t) }) }

// Flat is the curve on which any presses cost as much as one.
func Flat(colors int) Curve { return curveOf(colors, func(t int) int { return min(t, 1) }) }

func curveOf(colors int, at func(times int) int) Curve {
	c := make(Curve, colors)
	for times := range c {
		c[times] = int64(at(times))
	}
	return c
}

// Steps returns a few numbers of presses such that every number is the sum of some of them,
// each taken once, at the sum of their costs. For Forward they are 1, 2, 4...
func (c Curve) Steps() (steps []uint8) {
	least := slices.Repeat([]int64{MaxTotal + 1}, len(c))
	least[0] = 0
	for _, step := range c.cheapestFirst() {
		if least[step] == c[step] {
			continue
		}
		steps = append(steps, step)
		for times, before := range slices.Clone(least) {
			after := (times + int(step)) % len(c)
			least[after] = min(least[after], before+c[step])
		}
	}
	return steps
}

// Generators is like Steps, but each may be taken many times. For Forward it is 1 alone.
func (c Curve) Generators() (generators []uint8) {
	reached := make([]bool, len(c))
	for _, times := range c.cheapestFirst() {
		isSum := slices.ContainsFunc(generators, func(g uint8) bool {
			rest := (int(times) - int(g) + len(c)) % len(c)
			return reached[rest] && c[rest]+c[g] == c[times]
		})
		if !isSum {
			generators = append(generators, times)
		}
		reached[times] = true
	}
	return generators
}

// cheapestFirst lists the numbers of presses from 1.
func (c Curve) cheapestFirst() []uint8 {
	order := make([]uint8, len(c)-1)
	for i := range order {
		order[i] = uint8(i + 1)
	}
	smallsort.Stable(order, func(a, b uint8) int { return cmp.Compare(c[a], c[b]) })
	return order
}

// A Table prices the moves of a system: t presses of move m cost Prices[m] * Curves[CurveOf[m]][t].
// The zero Table counts presses.
type Table struct {
	Prices  []int64 // nil is all 1
	Curves  []Curve // nil is Forward alone
	CurveOf []int32 // nil is all 0
}

// Of returns the cost of so many presses of a move.
func (t *Table) Of(move int, times uint8) int64 {
	if t.Curves == nil {
		return t.Price(move) * int64(times)
	}
	return t.Price(move) * t.Curves[t.Curve(move)][times]
}

// Price returns the factor of a move's curve.
func (t *Table) Price(move int) int64 {
	if t.Prices == nil {
		return 1
	}
	return t.Prices[move]
}

// Curve returns the index of a move's curve.
func (t *Table) Curve(move int) int {
	if t.CurveOf == nil {
		return 0
	}
	return int(t.CurveOf[move])
}

// AllCurves returns Curves, with its default written out.
func (t *Table) AllCurves(colors int) []Curve {
	if t.Curves == nil {
		return []Curve{Forward(colors)}
	}
	return t.Curves
}

// CountsPresses reports whether t is the zero Table.
func (t *Table) CountsPresses() bool { return t.Prices == nil && t.Curves == nil }

// Total returns the cost of some presses of each move.
func (t *Table) Total(presses []uint8) (total int64) {
	if t.CountsPresses() {
		for _, times := range presses {
			total += int64(times)
		}
		return total
	}
	for move, times := range presses {
		total += t.Of(move, times)
	}
	return total
}

// Select returns the table of some of the moves, which it numbers from 0.
func (t *Table) Select(moves []int32) Table {
	return Table{Prices: indexes.Pick(t.Prices, moves), Curves: t.Curves, CurveOf: indexes.Pick(t.CurveOf, moves)}
}
