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
	implied := make([]bool, m.System.Cells)
	cells, radix := m.Sweep.ClassCells()
	for i, cell := range cells {
		if int(cell) < len(implied) {
			implied[cell] = radix[i] == m.System.Colors
		}
	}
	flat := m.System.Flat()
	sys := &linear.System{Colors: flat.Colors, Cells: flat.Cells, Start: []int32{0}}
	for move := range int32(flat.Moves()) {
		cells, amounts := flat.Entries(move)
		for i, cell := range cells {
			if !implied[cell] {
				sys.Cell, sys.Amount = append(sys.Cell, cell), append(sys.Amount, amounts[i])
			}
		}
		sys.Start = append(sys.Start, int32(len(sys.Cell)))
	}
	return sys
}

// SelectMoves returns the system of some moves, which it numbers from 0.
func SelectMoves(sys *linear.System, moves []int32) *linear.System {
	part := &linear.System{Colors: sys.Colors, Cells: sys.Cells, Groups: sys.Groups}
	part.Start = make([]int32, 1, len(moves)+1)
	for _, move := range moves {
		effect := sys.Effect(move)
		part.Cell = append(part.Cell, effect.Index...)
		part.Amount = append(part.Amount, effect.Value...)
		part.Start = append(part.Start, int32(len(part.Cell)))
	}
	return part
}

// Compact is SelectMoves on only the cells that the moves touch. It numbers those from 0, and returns their
// old numbers. A group counts as one more cell, which can hide a quiet pattern but never invents one.
func Compact(sys *linear.System, moves []int32) (part *linear.System, cells []int32) {
	part = SelectMoves(sys, moves)
	cells = slices.Clone(part.Cell)
	slices.Sort(cells)
	cells = slices.Compact(cells)
	for i, cell := range part.Cell {
		at, _ := slices.BinarySearch(cells, cell)
		part.Cell[i] = int32(at)
	}
	part.Cells, part.Groups = len(cells), nil
	return part, cells
}
