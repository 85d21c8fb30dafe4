package linear

import "slices"

// WithSlack returns the system with one more move for each cell, which adds 1 to that cell alone.
// The new moves follow the other moves, in the order of the cells, or of the line where there is a basis.
func (s *System) WithSlack(basis *Differences) *System {
	slack := &System{
		Colors: s.Colors, Cells: s.Cells, Groups: s.Groups,
		Start: slices.Clone(s.Start), Cell: slices.Clone(s.Cell), Amount: slices.Clone(s.Amount),
	}
	for cell := range s.Cells {
		switch {
		case basis == nil:
			slack.add(int32(cell), 1)
		case cell+1 < s.Cells:
			slack.add(basis.Place[cell+1], uint8(s.Colors-1))
			fallthrough
		default:
			slack.add(basis.Place[cell], 1)
		}
		slack.endMove()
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
				quotient.add(cell, uint8(sums[cell]%s.Colors))
			}
			sums[cell] = 0
		}
		quotient.endMove()
	}
	return quotient
}
