package linear

import "github.com/gridstamp/gridstamp/toggle/internal/zmod"

// A System says what each move adds to each cell, modulo Colors. The system's cells are the board's cells
// whose colour matters, numbered from 0 in the order in which the sweep takes them.
type System struct {
	Colors, Cells int
	// One press of move m adds Amount[i] to Cell[i], for i from Start[m] up to Start[m+1].
	// A move names a cell at most once, in any order, with an amount from 1 to Colors-1.
	// A move may name no cell at all.
	Start, Cell []int32
	Amount      []uint8
	// Groups keeps wide moves short: an entry of Cell with the value Cells+g stands for
	// every cell of Groups[g]. A rowcol move is its row, its column, and minus its anchor.
	Groups [][]int32
}

// Moves returns the number of moves.
func (s *System) Moves() int { return len(s.Start) - 1 }

// Press adds times presses of a move to the cells' colours.
func (s *System) Press(colors []uint8, move, times int) {
	for i := s.Start[move]; i < s.Start[move+1]; i++ {
		for _, cell := range s.cellsOf(s.Cell[i : i+1]) {
			colors[cell] = uint8((int(colors[cell]) + times*int(s.Amount[i])) % s.Colors)
		}
	}
}

// Change returns what some presses of each move add to the cells.
// It visits each group once, however many moves name that group.
func (s *System) Change(presses []uint8) []uint8 {
	sums, colors := make([]uint8, s.Cells+len(s.Groups)), uint32(s.Colors)
	for move, times := range presses {
		for i := s.Start[move]; times > 0 && i < s.Start[move+1]; i++ {
			sums[s.Cell[i]] = uint8((uint32(sums[s.Cell[i]]) + uint32(times)*uint32(s.Amount[i])) % colors)
		}
	}
	return s.spreadGroups(sums)
}

// spreadGroups takes amounts for the cells and then for the groups, and adds each group's amount to its cells.
func (s *System) spreadGroups(amounts []uint8) []uint8 {
	for group, amount := range amounts[s.Cells:] {
		for _, cell := range s.Groups[group] {
			amounts[cell] = uint8((uint32(amounts[cell]) + uint32(amount)) % uint32(s.Colors))
		}
	}
	return amounts[:s.Cells]
}

// cellsOf returns the cells that one entry stands for.
func (s *System) cellsOf(entry []int32) []int32 {
	if group := int(entry[0]) - s.Cells; group >= 0 {
		return s.Groups[group]
	}
	return entry
}

// Effect returns a move's entries, with its groups not written out.
func (s *System) Effect(move int32) zmod.Sparse {
	cells, amounts := s.Entries(move)
	return zmod.Sparse{Index: cells, Value: amounts}
}

// Entries is Effect for hot loops. Two slices stay in registers, where a Sparse is copied through memory.
func (s *System) Entries(move int32) (cells []int32, amounts []uint8) {
	from, to := s.Start[move], s.Start[move+1]
	return s.Cell[from:to], s.Amount[from:to]
}

// Add appends an entry to the move that is being built, unless its amount is 0.
func (s *System) Add(cell int32, amount uint8) {
	if amount != 0 {
		s.Cell, s.Amount = append(s.Cell, cell), append(s.Amount, amount)
	}
}

// EndMove ends the move that is being built.
func (s *System) EndMove() { s.Start = append(s.Start, int32(len(s.Cell))) }

// emptySystem returns a system with no moves yet, and room for so many moves and entries.
func emptySystem(colors, cells, moves, entries int) *System {
	return &System{
		Colors: colors, Cells: cells,
		Start: make([]int32, 1, moves+1), Cell: make([]int32, 0, entries), Amount: make([]uint8, 0, entries),
	}
}

// systemBytes returns the size of a system with so many moves and entries.
func systemBytes(moves, entries int) int { return 4*moves + 5*entries }
