package linear

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// Select returns the system of some moves, which it numbers from 0.
func (s *System) Select(moves []int32) *System {
	entries := 0
	for _, move := range moves {
		entries += int(s.Start[move+1] - s.Start[move])
	}
	part := emptySystem(s.Colors, s.Cells, len(moves), entries)
	part.Groups = s.Groups
	for _, move := range moves {
		cells, amounts := s.Entries(move)
		part.Cell, part.Amount = append(part.Cell, cells...), append(part.Amount, amounts...)
		part.EndMove()
	}
	return part
}

// Compact is Select on only the cells that the moves touch. It numbers those from 0, and returns their
// old numbers. A group counts as one more cell, which can hide a quiet pattern but never invents one.
func (s *System) Compact(moves []int32) (part *System, cells []int32) {
	part = s.Select(moves)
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

// Renumbered returns the system whose cell i is cells[i] of s, and whose move i is moves[i].
func (s *System) Renumbered(cells, moves []int32) *System {
	renumbered := s.Select(moves)
	indexes.Renumber(renumbered.Cell, cells)
	return renumbered
}

// WithAmounts returns a system without groups under some colours, with another amount for each entry.
// It drops the entries that become 0.
func (s *System) WithAmounts(colors int, amountOf func(cell int32, amount uint8) uint8) *System {
	changed := emptySystem(colors, s.Cells, s.Moves(), len(s.Cell))
	for move := range int32(s.Moves()) {
		cells, amounts := s.Entries(move)
		for i, cell := range cells {
			changed.Add(cell, amountOf(cell, amounts[i]))
		}
		changed.EndMove()
	}
	return changed
}

// WithSlack returns the system with one more move for each cell, which adds 1 to that cell alone.
// The new moves follow the other moves, in the order of the cells, or of the line where there is a basis.
func (s *System) WithSlack(basis *Differences) *System {
	slack := s.Select(indexes.UpTo[int32](s.Moves()))
	for cell := range s.Cells {
		switch {
		case basis == nil:
			slack.Add(int32(cell), 1)
		case cell+1 < s.Cells:
			slack.Add(basis.Place[cell+1], uint8(s.Colors-1))
			fallthrough
		default:
			slack.Add(basis.Place[cell], 1)
		}
		slack.EndMove()
	}
	return slack
}

// UpToUniform returns the system for boards that count as the same if they differ by the same
// amount on every cell. The new system's cells hold the differences between consecutive cells of s,
// so it has one cell fewer, and s must have a cell. The groups are written out.
func (s *System) UpToUniform(basis *Differences) *System {
	flat := s.Flat()
	quotient := emptySystem(s.Colors, s.Cells-1, s.Moves(), 2*len(flat.Cell))
	sums := make([]int, s.Cells)
	var touched []int32
	for move := range int32(s.Moves()) {
		touched = touched[:0]
		effect := flat.Effect(move)
		for i, cell := range effect.Index {
			amount := int(effect.Value[i])
			switch {
			case basis == nil: // sums[i] is cell i+1 minus cell i
				sums[cell] += s.Colors - amount
				touched = append(touched, cell)
			case cell < basis.Place[0]: // all cells but the line's first hold differences already
				cell++
			case cell == basis.Place[0]:
				continue
			}
			if cell > 0 {
				sums[cell-1] += amount
				touched = append(touched, cell-1)
			}
		}
		for _, cell := range touched {
			if int(cell) < quotient.Cells {
				quotient.Add(cell, uint8(sums[cell]%s.Colors))
			}
			sums[cell] = 0
		}
		quotient.EndMove()
	}
	return quotient
}
