package toggle

import (
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// A moveSet names the moves of a topology, and knows which the rules allow.
//
// A move is a picture at an anchor: a cell, or a button that sits on none. Every move that
// could be named has a slot, whether the rules allow it or not.
type moveSet struct {
	topology topology
	encoding encoding
	rules    *Rules
	outline  *grid.Board
	kind     MoveKind
	// pictures is empty where an anchor has one move, which is no stamp on squares.
	pictures []grid.Stamp
	// piecePictures lists, for each piece, the pictures that it can be turned into, and first the piece as given.
	piecePictures [][]int
	// names holds the name of each ButtonMove.
	names              []string
	anchors, perAnchor int
	// lineAnchors is nil unless a picture is the stamp row or col. For such a picture, lineAnchors[picture][line]
	// is the anchor that stands for the whole line, or -1 where the line has no open anchor.
	lineAnchors [][]int32
}

func (set *moveSet) slots() int { return set.anchors * set.perAnchor }

func (set *moveSet) slot(anchor, picture int) int { return anchor*set.perAnchor + picture }

// open reports whether moves may be made at an anchor.
func (set *moveSet) open(anchor int) bool {
	switch {
	case len(set.rules.Buttons) > 0 && !set.rules.OnCells:
		return true
	case set.locked(anchor):
		return false
	}
	// A picture that must lie inside may have a gap at its anchor.
	return set.outline.Cells[anchor] != grid.None || set.rules.Edge == EdgeInside || set.kind == PieceMove
}

// chooseLineAnchors makes one move of all the anchors at which the stamp row, or col, has the same effect.
// The move has the cheapest of those anchors, and of equally cheap ones the first.
func (set *moveSet) chooseLineAnchors() {
	for picture, lines := range set.encoding.lines {
		set.lineAnchors = append(set.lineAnchors, slices.Repeat([]int32{-1}, lines.count))
		if lines.count == 0 {
			continue
		}
		chosen := set.lineAnchors[picture]
		for anchor := range set.anchors {
			best := &chosen[lines.of(anchor)]
			if (*best < 0 || set.price(anchor) < set.price(int(*best))) && set.open(anchor) {
				*best = int32(anchor)
			}
		}
	}
}

// listed reports whether a picture at an open anchor counts as a move, and doesn't merely repeat another anchor's.
func (set *moveSet) listed(anchor, picture int) bool {
	if set.lineAnchors == nil || len(set.lineAnchors[picture]) == 0 {
		return true
	}
	return set.lineAnchors[picture][set.encoding.lines[picture].of(anchor)] == int32(anchor)
}

// mostMoves is at least the number of listed moves.
func (set *moveSet) mostMoves() int {
	most := set.slots()
	for _, lines := range set.encoding.lines {
		if lines.count > 0 {
			most -= set.anchors - lines.count
		}
	}
	return most
}

// price returns the cost of one press at an anchor.
func (set *moveSet) price(anchor int) int64 {
	if set.rules.Costs == nil {
		return 1
	}
	return set.rules.Costs[anchor]
}

func (set *moveSet) locked(anchor int) bool {
	return set.rules.Locked != nil && set.rules.Locked.Cells[anchor] == 1
}

// touches appends what the move in a slot does, each cell once. It is false for a forbidden move.
func (set *moveSet) touches(list []touch, slot int) ([]touch, bool) {
	anchor := slot / set.perAnchor
	if !set.open(anchor) {
		return list, false
	}
	return set.topology.touches(list, anchor, slot%set.perAnchor)
}

// move names the move in a slot.
func (set *moveSet) move(slot, times int) Move {
	if set.kind == ButtonMove {
		return Move{Kind: ButtonMove, Button: slot, Name: set.names[slot], Times: times}
	}
	anchor, cols := slot/set.perAnchor, set.outline.Cols
	return Move{Kind: set.kind, Row: anchor / cols, Col: anchor % cols, Stamp: slot % set.perAnchor, Times: times}
}

// slotOf is the inverse of move, or says why the puzzle has no such move.
func (set *moveSet) slotOf(m Move) (int, error) {
	rows, cols := set.outline.Rows, set.outline.Cols
	switch {
	case set.kind != PieceMove && m.kind() == PieceMove:
		return 0, fmt.Errorf("this puzzle has no pieces, and so no piece %d", m.Piece)
	case set.kind == ButtonMove && (m.Kind == CellMove || m.Row != 0 || m.Col != 0 || m.Stamp != 0):
		return 0, fmt.Errorf("this puzzle has buttons, which have no row or column such as %d,%d", m.Row, m.Col)
	case set.kind == ButtonMove && (m.Button < 0 || m.Button >= set.slots()):
		return 0, fmt.Errorf("there is no button %d: they go from 0 to %d", m.Button, set.slots()-1)
	case set.kind == ButtonMove:
		return m.Button, nil
	case m.Kind == ButtonMove || m.Button != 0:
		return 0, fmt.Errorf("a move of this puzzle has a row and a column, and no button %d", m.Button)
	case m.Row < 0 || m.Row >= rows || m.Col < 0 || m.Col >= cols:
		return 0, fmt.Errorf("%d,%d is off the %dx%d board, whose rows and columns count from 0",
			m.Row, m.Col, rows, cols)
	case m.Stamp < 0 || m.Stamp >= set.perAnchor:
		return 0, fmt.Errorf("there is no stamp %d: they go from 0 to %d", m.Stamp, set.perAnchor-1)
	}
	return set.slot(m.Row*cols+m.Col, m.Stamp), nil
}

// effect appends the terms of one press of a move, or says why the rules forbid it.
func (set *moveSet) effect(list []touch, m Move, terms termsFunc) ([]touch, error) {
	slot, err := set.slotOf(m)
	if err != nil {
		return nil, err
	}
	anchor := slot / set.perAnchor
	if set.open(anchor) {
		if list, allowed := terms(list, anchor, slot%set.perAnchor); allowed {
			return list, nil
		}
	}
	place := fmt.Sprintf("%d,%d", m.Row, m.Col)
	if set.kind == ButtonMove {
		place = fmt.Sprintf("node %.40q", set.names[slot])
	}
	switch {
	case set.open(anchor):
		return nil, fmt.Errorf("at %s the stamp doesn't lie inside the board", place)
	case set.outline.Cells[anchor] == grid.None:
		return nil, fmt.Errorf("%s is a hole", place)
	}
	return nil, fmt.Errorf("%s is locked", place)
}
