// Package coset describes the solutions of a board to the methods that search them.
//
// The solutions are the presses in hand plus any sum of quiet patterns. The methods share these terms:
//
//	signature  how often each quiet pattern presses a move
//	class      the moves of one signature
//	shift      what a sum of quiet patterns adds to the presses of every move of a class
//	component  quiet patterns, with their classes, that share no move with the other patterns
//	digit      how often a solution adds one quiet pattern to the presses in hand
//	saving     how much less a solution costs than the presses in hand
//	gain       any measure that rises with the saving, by which a method ranks its candidates
package coset

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// A Model is a puzzle as the methods read it.
type Model struct {
	System *linear.System
	Sweep  *linear.Sweep
	Costs  cost.Table
	// Quarters, if not nil, puts each move in one of four sets, 0 to 3.
	Quarters []uint8
}

// Cost returns the total cost of some presses.
func (m *Model) Cost(presses []uint8) int64 { return m.Costs.Total(presses) }

// Price returns the cost of one press, which with two colours is all that a move can cost.
func (m *Model) Price(move int) int64 { return m.Costs.Of(move, 1) }

// Touches returns how many cells the moves name in all, with groups written out.
func (m *Model) Touches() float64 { return float64(m.System.FlatEntries()) }

// WithoutImplied returns the system with its groups written out, and with no entry for a cell whose part in a
// solvable change follows from the other cells' parts.
func (m *Model) WithoutImplied() *linear.System {
	kept := slices.Repeat([]uint8{1}, m.System.Cells)
	cells, radix := m.Sweep.ClassCells()
	for i, cell := range cells {
		if int(cell) < len(kept) && radix[i] == m.System.Colors {
			kept[cell] = 0
		}
	}
	flat := m.System.Flat()
	return flat.WithAmounts(flat.Colors, func(cell int32, amount uint8) uint8 { return kept[cell] * amount })
}
