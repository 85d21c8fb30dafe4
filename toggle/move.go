package toggle

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A Move is a stamp or a piece on an anchor, or a button, pressed some number of times.
type Move struct {
	// Kind says which fields count. A move that is given to a Plan needs none.
	Kind MoveKind
	// Row and Col are the anchor, also of a button that sits on a cell.
	Row, Col int
	// Stamp indexes the plan's Stamps.
	Stamp int
	// Piece indexes Rules.Pieces.
	Piece int
	// Button indexes Rules.Buttons where they sit on no cell, or the nodes of Rules.Graph. Name is that one's.
	Button int
	Name   string
	// Times is negative for presses backwards, which need Rules.BothWays.
	Times int
}

// A MoveKind says which fields name a Move.
type MoveKind uint8

// The kinds of move.
const (
	StampMove  MoveKind = iota // Row, Col and Stamp
	CellMove                   // Row and Col: a hexagon, or a button on a cell
	ButtonMove                 // Button and Name: a button, or a node of a graph
	PieceMove                  // Piece, Row, Col and Stamp
)

// kind tells the kind of a literal that gives none from the fields that it sets.
func (m Move) kind() MoveKind {
	switch {
	case m.Kind != StampMove:
		return m.Kind
	case m.Button != 0, m.Name != "" && m.Row == 0 && m.Col == 0 && m.Stamp == 0:
		return ButtonMove
	case m.Piece != 0:
		return PieceMove
	}
	return StampMove
}

// MarshalJSON writes the fields that count for the move's Kind, and its times. Without a Kind, a move
// with a Button or only a Name is a button, and one with a Piece is a piece. So button 0 needs a Kind or a Name.
func (m Move) MarshalJSON() ([]byte, error) { return m.appendJSON(nil), nil }

func (m Move) appendJSON(text []byte) []byte {
	kind := m.kind()
	text = append(text, '{')
	if kind == PieceMove {
		text = append(appendField(text, `"piece":`, m.Piece), ',')
	}
	if kind == ButtonMove {
		text = appendField(text, `"button":`, m.Button)
	} else {
		text = appendField(appendField(text, `"row":`, m.Row), `,"col":`, m.Col)
	}
	if kind == ButtonMove && m.Name != "" {
		text = appendString(text, `,"name":`, m.Name)
	}
	if kind == StampMove || kind == PieceMove {
		text = appendField(text, `,"stamp":`, m.Stamp)
	}
	return append(appendField(text, `,"times":`, m.Times), '}')
}

// UnmarshalJSON reads what MarshalJSON writes. Times defaults to 1.
func (m *Move) UnmarshalJSON(data []byte) error {
	fields := struct {
		Row, Col, Stamp, Piece, Button *int
		Name                           string
		Times                          int
	}{Times: 1}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	switch anchored := fields.Row != nil && fields.Col != nil; {
	case anchored == (fields.Button != nil), !anchored && fields.Piece != nil:
		return fmt.Errorf("the move %.60s needs either a row and a col, or a button", data)
	case !anchored:
		*m = Move{Kind: ButtonMove, Button: *fields.Button, Name: fields.Name, Times: fields.Times}
		return nil
	}
	*m = Move{Kind: CellMove, Row: *fields.Row, Col: *fields.Col, Times: fields.Times}
	if fields.Stamp != nil {
		m.Kind, m.Stamp = StampMove, *fields.Stamp
	}
	if fields.Piece != nil {
		m.Kind, m.Piece = PieceMove, *fields.Piece
	}
	return nil
}

// MoveKind says how the plan's moves are named.
func (p *Plan) MoveKind() MoveKind { return p.moves.kind }

// Stamps lists the distinct pictures that Move.Stamp indexes. It is empty for a CellMove or a ButtonMove.
func (p *Plan) Stamps() []grid.Stamp { return append([]grid.Stamp(nil), p.moves.pictures...) }

// Moves lists one press of every move that the rules allow: row by row, and piece by piece where there are any.
// The stamps row and col have one move for each line, at its cheapest anchor. Apply and Effect take any anchor.
func (p *Plan) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		set, terms := &p.moves, p.moves.encoding.terms
		var list []touch
		for piece := range max(len(set.piecePictures), 1) {
			for slot := range set.slots() {
				anchor, picture := slot/set.perAnchor, slot%set.perAnchor
				if !set.open(anchor) || !set.listed(anchor, picture) {
					continue
				}
				if set.kind == PieceMove && !slices.Contains(set.piecePictures[piece], picture) {
					continue
				}
				var allowed bool
				list, allowed = terms(list[:0], anchor, picture)
				move := set.move(slot, 1)
				move.Piece = piece
				if allowed && !yield(move) {
					return
				}
			}
		}
	}
}

// Effect lists what one press of a move adds to each cell, or says why the rules forbid it.
func (p *Plan) Effect(move Move) ([]Cell, error) {
	list, err := p.moves.effect(nil, move, p.moves.topology.touches)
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
	moves = orEmpty(moves)
	if p.moves.kind == PieceMove {
		moves, err = p.checkPieceMoves(moves)
		if err != nil {
			return nil, err
		}
	}
	after := board.Clone()
	if p.moves.encoding.differences {
		err = p.applyDifferences(after, moves)
	} else {
		err = p.addTerms(after.Cells, moves, p.moves.topology.touches)
	}
	if err != nil {
		return nil, err
	}
	return after, nil
}

// addTerms adds the terms of some moves to sums, modulo the colours.
func (p *Plan) addTerms(sums []uint8, moves iter.Seq[Move], terms termsFunc) (err error) {
	colors := p.rules.Colors
	var list []touch
	for move := range moves {
		if err := p.checkTimes(move.Times); err != nil {
			return err
		}
		list, err = p.moves.effect(list[:0], move, terms)
		if err != nil {
			return err
		}
		times := uint32(modulo(move.Times, colors))
		for _, t := range list {
			sums[t.cell] = uint8((uint32(sums[t.cell]) + times*uint32(t.amount)) % uint32(colors))
		}
	}
	return nil
}

// applyDifferences makes moves on a line in a time that doesn't grow with their length.
func (p *Plan) applyDifferences(board *grid.Board, moves iter.Seq[Move]) error {
	differences := make([]uint8, len(board.Cells)+1)
	if err := p.addTerms(differences, moves, p.moves.encoding.terms); err != nil {
		return err
	}
	sum := 0
	for cell, color := range board.Cells {
		sum = (sum + int(differences[cell])) % p.rules.Colors
		if color != grid.None {
			board.Cells[cell] = uint8((int(color) + sum) % p.rules.Colors)
		}
	}
	return nil
}

func (p *Plan) checkTimes(times int) error {
	switch {
	case times == 0:
		return errors.New("a move is pressed at least once, not 0 times")
	case times < 0 && !p.rules.BothWays:
		return option.BothWays.Errorf("a move is pressed at least once, not %d times; give %v to press backwards",
			times, option.BothWays)
	}
	return nil
}
