package toggle

// A stencil is a picture away from the board's sides, where each of its cells lies a fixed number
// of places from the anchor in grid.Board.Cells. It writes most moves without topology.touches.
type stencil struct {
	// The picture crosses no side at the anchors from top and left up to bottom and right.
	top, left, bottom, right int

	steps   []int32
	amounts []uint8 // none is 0
	// least is how many numbered cells the picture must cover to be sure that the rules allow it.
	least int
}

func (s *squares) stencil(picture int) stencil {
	rows, cols := s.outline.Rows, s.outline.Cols
	st := stencil{bottom: rows, right: cols}
	for _, o := range s.offsets[picture] {
		// Where sides are joined, the shorter way round crosses them less often.
		if s.wrapRows && o.Row > rows/2 {
			o.Row -= rows
		}
		if s.wrapCols && o.Col > cols/2 {
			o.Col -= cols
		}
		st.top, st.bottom = max(st.top, -o.Row), min(st.bottom, rows-o.Row)
		st.left, st.right = max(st.left, -o.Col), min(st.right, cols-o.Col)
		if st.top >= st.bottom || st.left >= st.right {
			return stencil{}
		}
		if o.Amount > 0 {
			st.steps = append(st.steps, int32(o.Row*cols+o.Col))
			st.amounts = append(st.amounts, uint8(o.Amount))
		}
	}
	if s.inside {
		st.least = len(s.offsets[picture])
	}
	return st
}

func (st *stencil) fits(row, col int) bool {
	return st.top <= row && row < st.bottom && st.left <= col && col < st.right
}

// addStencil is addMove at an anchor where the stencil fits.
// It adds nothing, and returns false, where only topology.touches can tell whether the move is allowed.
func (n *numbering) addStencil(st *stencil, anchor int) bool {
	s, numberOf := n.system, n.numberOf
	first := len(s.Cell)
	cells, amounts := s.Cell[first:][:len(st.steps)], s.Amount[first:][:len(st.steps)]
	count := 0
	for i, amount := range st.amounts[:len(st.steps)] {
		cell := numberOf[anchor+int(st.steps[i])]
		cells[count], amounts[count] = cell, amount
		count += int(uint32(^cell) >> 31) // no branch, since holes are random
	}
	if count < st.least {
		return false
	}
	s.Cell = s.Cell[:first+count]
	s.Amount = s.Amount[:first+count]
	s.Start = append(s.Start, int32(first+count))
	return true
}
