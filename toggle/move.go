package toggle

import (
	"encoding/json"
	"fmt"
	"iter"

	"github.com/gridstamp/gridstamp/grid"
)

// A Move is a stamp on an anchor, or a button, pressed some number of times.
type Move struct {
	// Row and Col are the anchor, also of a button that sits on a cell.
	Row, Col int
	// Stamp indexes the plan's Stamps.
	Stamp int
	// Button indexes Rules.Buttons where they sit on no cell, and Name is that button's.
	Button int
	Name   string
	Times  int

	kind moveKind
}

// A moveKind says which fields of a Move count.
type moveKind uint8

const (
	stampMove moveKind = iota
	cellMove
	buttonMove
)

// MarshalJSON writes the fields that count: row, col and stamp; row and col; or button and name.
func (m Move) MarshalJSON() ([]byte, error) { return m.appendJSON(nil), nil }

func (m Move) appendJSON(text []byte) []byte {
	if m.kind == buttonMove || m.Button != 0 {
		text = appendField(text, `{"button":`, m.Button)
		if m.Name != "" {
			name, _ := json.Marshal(m.Name) // a string always marshals
			text = append(append(text, `,"name":`...), name...)
		}
	} else {
		text = appendField(appendField(text, `{"row":`, m.Row), `,"col":`, m.Col)
		if m.kind == stampMove {
			text = appendField(text, `,"stamp":`, m.Stamp)
		}
	}
	return append(appendField(text, `,"times":`, m.Times), '}')
}

// UnmarshalJSON reads what MarshalJSON writes. Times defaults to 1.
func (m *Move) UnmarshalJSON(data []byte) error {
	fields := struct {
		Row, Col, Stamp, Button *int
		Name                    string
		Times                   int
	}{Times: 1}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	switch anchored := fields.Row != nil && fields.Col != nil; {
	case anchored == (fields.Button != nil):
		return fmt.Errorf("the move %.60s needs either a row and a col, or a button", data)
	case !anchored:
		*m = Move{Button: *fields.Button, Name: fields.Name, kind: buttonMove}
	case fields.Stamp == nil:
		*m = Move{Row: *fields.Row, Col: *fields.Col, kind: cellMove}
	default:
		*m = Move{Row: *fields.Row, Col: *fields.Col, Stamp: *fields.Stamp}
	}
	m.Times = fields.Times
	return nil
}

// Stamps lists the distinct pictures that Move.Stamp indexes. It is empty for buttons.
func (p *Plan) Stamps() []grid.Stamp { return append([]grid.Stamp(nil), p.layout.pictures...) }

// Moves lists one press of every move that the rules allow.
func (p *Plan) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var list []touch
		for slot := range p.layout.slots() {
			var allowed bool
			if list, allowed = p.layout.touches(list[:0], slot); allowed && !yield(p.layout.move(slot, 1)) {
				return
			}
		}
	}
}

// Effect lists what one press of a move adds to each cell, or says why the rules forbid it.
func (p *Plan) Effect(move Move) ([]Cell, error) {
	list, err := p.layout.effect(nil, move)
	var cells []Cell
	for _, t := range list {
		if t.amount > 0 {
			cells = append(cells, p.cell(t.cell, t.amount))
		}
	}
	return cells, err
}

// Apply returns the board after some moves, or says why the rules forbid one.
func (p *Plan) Apply(board *grid.Board, moves iter.Seq[Move]) (*grid.Board, error) {
	err := p.checkBoard(board)
	if err != nil {
		return nil, err
	}
	after, colors := board.Clone(), p.rules.Colors
	var list []touch
	for move := range orEmpty(moves) {
		if move.Times < 1 {
			return nil, fmt.Errorf("a move is pressed at least once, not %d times", move.Times)
		}
		if list, err = p.layout.effect(list[:0], move); err != nil {
			return nil, err
		}
		for _, t := range list {
			after.Cells[t.cell] = uint8((int(after.Cells[t.cell]) + move.Times%colors*int(t.amount)) % colors)
		}
	}
	return after, nil
}
