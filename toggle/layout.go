package toggle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// A layout is the geometry of the moves: where they are allowed and what they touch.
//
// Every move that could be named has a slot, whether the rules allow it or not.
// That of a stamp is anchor*len(pictures) + picture, and that of a button is its index.
type layout struct {
	rules    *Rules
	outline  *grid.Board
	kind     moveKind
	pictures []grid.Stamp
	// offsets holds each picture cut down to the board, so that no two land on one cell.
	offsets [][]grid.Offset
	// perAnchor is the number of slots at each anchor, and 1 for buttons.
	perAnchor int
}

// A touch is what a press adds to one cell. The amount is below Colors, and may be 0.
type touch struct {
	cell   int32
	amount uint8
}

func newLayout(rules *Rules, outline *grid.Board) layout {
	l := layout{rules: rules, outline: outline, perAnchor: 1}
	switch {
	case rules.OnCells:
		l.kind = cellMove
	case len(rules.Buttons) > 0:
		l.kind = buttonMove
	default:
		l.pictures = grid.Orient(rules.Stamps, rules.Turn, outline.Rows, outline.Cols)
		l.perAnchor = len(l.pictures)
		for _, picture := range l.pictures {
			l.offsets = append(l.offsets, l.fit(picture.Offsets()))
		}
	}
	return l
}

// fit reduces the amounts modulo Colors, and on a torus adds up those that land together.
func (l *layout) fit(offsets []grid.Offset) []grid.Offset {
	rows, cols := l.outline.Rows, l.outline.Cols
	switch l.rules.Edge {
	case EdgeClip:
		offsets = slices.DeleteFunc(offsets, func(o grid.Offset) bool { return max(o.Row, -o.Row) >= rows || max(o.Col, -o.Col) >= cols })
	case EdgeWrap:
		for i, o := range offsets {
			offsets[i].Row, offsets[i].Col = (o.Row%rows+rows)%rows, (o.Col%cols+cols)%cols
		}
		slices.SortFunc(offsets, func(a, b grid.Offset) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	}
	merged := offsets[:0]
	for _, o := range offsets {
		if last := len(merged) - 1; last >= 0 && merged[last].Row == o.Row && merged[last].Col == o.Col {
			o.Amount, merged = o.Amount+merged[last].Amount, merged[:last]
		}
		o.Amount %= l.rules.Colors
		merged = append(merged, o)
	}
	return slices.Clone(merged) // which may be far shorter
}

func (l *layout) slots() int {
	if l.kind == buttonMove {
		return len(l.rules.Buttons)
	}
	return len(l.outline.Cells) * l.perAnchor
}

// open reports whether moves may be anchored on a cell.
func (l *layout) open(anchor int) bool {
	if l.rules.Locked != nil && l.rules.Locked.Cells[anchor] == 1 {
		return false
	}
	return l.outline.Cells[anchor] != grid.None || l.rules.Edge == EdgeInside
}

// touches appends what the move in a slot does, each cell once. It is false for a forbidden move.
func (l *layout) touches(list []touch, slot int) ([]touch, bool) {
	anchor := slot / l.perAnchor
	switch {
	case l.kind != buttonMove && !l.open(anchor):
		return list, false
	case l.kind == stampMove:
		return l.stampTouches(list, anchor/l.outline.Cols, anchor%l.outline.Cols, slot%l.perAnchor)
	}
	start := len(list)
	for _, cell := range slices.Sorted(slices.Values(l.rules.Buttons[slot].Cells)) {
		if last := len(list) - 1; last >= start && int(list[last].cell) == cell {
			list[last].amount = uint8((int(list[last].amount) + 1) % l.rules.Colors)
		} else if l.outline.Cells[cell] != grid.None {
			list = append(list, touch{int32(cell), 1})
		}
	}
	return list, true
}

func (l *layout) stampTouches(list []touch, row, col, picture int) ([]touch, bool) {
	rows, cols, cells := l.outline.Rows, l.outline.Cols, l.outline.Cells
	wrap, inside := l.rules.Edge == EdgeWrap, l.rules.Edge == EdgeInside
	for _, o := range l.offsets[picture] {
		r, c := row+o.Row, col+o.Col
		if wrap && r >= rows {
			r -= rows
		}
		if wrap && c >= cols {
			c -= cols
		}
		if uint(r) < uint(rows) && uint(c) < uint(cols) && cells[r*cols+c] != grid.None {
			list = append(list, touch{int32(r*cols + c), uint8(o.Amount)})
		} else if inside {
			return list, false
		}
	}
	return list, true
}

// move names the move in a slot.
func (l *layout) move(slot, times int) Move {
	if l.kind == buttonMove {
		return Move{Button: slot, Name: l.rules.Buttons[slot].Name, Times: times, kind: buttonMove}
	}
	anchor := slot / l.perAnchor
	return Move{Row: anchor / l.outline.Cols, Col: anchor % l.outline.Cols, Stamp: slot % l.perAnchor, Times: times, kind: l.kind}
}

// effect appends what one press of a move does, or says why the rules forbid it.
func (l *layout) effect(list []touch, m Move) ([]touch, error) {
	rows, cols := l.outline.Rows, l.outline.Cols
	anchor := m.Row*cols + m.Col
	slot := anchor*l.perAnchor + m.Stamp
	switch {
	case l.kind == buttonMove && (m.kind == cellMove || m.Row != 0 || m.Col != 0 || m.Stamp != 0):
		return nil, fmt.Errorf("this puzzle has buttons, which have no row or column such as %d,%d", m.Row, m.Col)
	case l.kind == buttonMove && (m.Button < 0 || m.Button >= l.slots()):
		return nil, fmt.Errorf("there is no button %d: they go from 0 to %d", m.Button, l.slots()-1)
	case l.kind == buttonMove:
		slot = m.Button
	case m.kind == buttonMove || m.Button != 0:
		return nil, fmt.Errorf("a move of this puzzle has a row and a column, and no button %d", m.Button)
	case m.Row < 0 || m.Row >= rows || m.Col < 0 || m.Col >= cols:
		return nil, fmt.Errorf("%d,%d is off the %dx%d board, whose rows and columns count from 0", m.Row, m.Col, rows, cols)
	case m.Stamp < 0 || m.Stamp >= l.perAnchor:
		return nil, fmt.Errorf("there is no stamp %d: they go from 0 to %d", m.Stamp, l.perAnchor-1)
	case !l.open(anchor) && l.outline.Cells[anchor] == grid.None:
		return nil, fmt.Errorf("%d,%d is a hole", m.Row, m.Col)
	case !l.open(anchor):
		return nil, fmt.Errorf("%d,%d is locked", m.Row, m.Col)
	}
	list, ok := l.touches(list, slot)
	if !ok {
		return nil, fmt.Errorf("at %d,%d the stamp doesn't lie inside the board", m.Row, m.Col)
	}
	return list, nil
}
