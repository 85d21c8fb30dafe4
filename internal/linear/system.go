package linear

// A System says what each move adds to each cell, modulo Colors. Its cells are those
// whose colour matters, numbered from 0 in the order in which the sweep takes them.
type System struct {
	Colors, Cells int
	// One press of move m adds Amount[i] to Cell[i], for i from Start[m] up to Start[m+1].
	// A move names a cell at most once, in any order, with an amount from 1 to Colors-1.
	// It may name none.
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
		cells := s.Cell[i : i+1]
		if group := int(s.Cell[i]) - s.Cells; group >= 0 {
			cells = s.Groups[group]
		}
		for _, cell := range cells {
			colors[cell] = uint8((int(colors[cell]) + times*int(s.Amount[i])) % s.Colors)
		}
	}
}
