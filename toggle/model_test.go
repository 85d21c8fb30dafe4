package toggle_test

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// A model is the slow, obvious reading of a set of rules, which the tests compare the engine with.
type model struct {
	rules   toggle.Rules
	outline *grid.Board
	// moves lists the moves that count. Repeats are the other anchors of the stamps row and col.
	moves, repeats []modelMove
	// ways holds every change that the moves can make to the cells that matter.
	ways map[string]way
}

type modelMove struct {
	toggle.Move
	// effect is what one press adds to each cell of the board.
	effect []uint8
	price  int64
}

// A way sums up all the presses that make one change.
type way struct {
	// times is the first in dictionary order of the presses with the least cost.
	times        []int
	cost, fewest int64
	count        float64
}

func (w way) compare(other way) int {
	return cmp.Or(cmp.Compare(w.cost, other.cost), slices.Compare(w.times, other.times))
}

// newModel takes rules whose defaults are spelled out.
func newModel(rules toggle.Rules, outline *grid.Board) *model {
	m := &model{rules: rules, outline: outline}
	switch {
	case rules.Pieces != nil:
		m.addPieces()
		return m
	case rules.Graph != nil:
		m.addNeighborhoods(toggle.ButtonMove, func(a, b int) bool {
			return slices.Contains(rules.Graph.Edges, [2]int{a, b}) || slices.Contains(rules.Graph.Edges, [2]int{b, a})
		})
	case rules.Buttons != nil:
		m.addButtons()
	case rules.Grid == toggle.GridHex:
		m.addNeighborhoods(toggle.CellMove, func(a, b int) bool {
			down, across := a/outline.Cols-b/outline.Cols, m.halfCells(a)-m.halfCells(b)
			return 3*down*down+across*across == 4
		})
	default:
		m.addStamps()
	}
	m.findWays()
	return m
}

func (m *model) halfCells(cell int) int {
	return m.rules.Indents[cell/m.outline.Cols] + 2*(cell%m.outline.Cols)
}

func (m *model) hole(cell int) bool { return m.outline.Cells[cell] == grid.None }

func (m *model) locked(cell int) bool {
	return m.rules.Locked != nil && m.rules.Locked.Cells[cell] == 1
}

func (m *model) matters(cell int) bool {
	return !m.hole(cell) && (m.rules.Target == nil || m.rules.Target.Cells[cell] != grid.None)
}

func (m *model) newMove(kind toggle.MoveKind, anchor int) modelMove {
	move := modelMove{toggle.Move{Kind: kind, Times: 1}, make([]uint8, len(m.outline.Cells)), 1}
	switch {
	case kind != toggle.ButtonMove:
		move.Row, move.Col = anchor/m.outline.Cols, anchor%m.outline.Cols
	case m.rules.Graph != nil:
		move.Button, move.Name = anchor, m.rules.Graph.Nodes[anchor]
	default:
		move.Button, move.Name = anchor, m.rules.Buttons[anchor].Name
	}
	if m.rules.Costs != nil {
		move.price = m.rules.Costs[anchor]
	}
	return move
}

func (m *model) advance(cells []uint8, cell, amount int) {
	if colors := m.rules.Colors; !m.hole(cell) {
		cells[cell] = uint8((int(cells[cell]) + amount%colors + colors) % colors)
	}
}

func (m *model) addNeighborhoods(kind toggle.MoveKind, adjacent func(a, b int) bool) {
	for anchor := range m.outline.Cells {
		move := m.newMove(kind, anchor)
		for cell := range move.effect {
			if cell == anchor && m.rules.Stamps[0].String() == "plus" || cell != anchor && adjacent(anchor, cell) {
				m.advance(move.effect, cell, 1)
			}
		}
		if !m.hole(anchor) && !m.locked(anchor) {
			m.moves = append(m.moves, move)
		}
	}
}

func (m *model) addButtons() {
	for b, button := range m.rules.Buttons {
		kind := toggle.ButtonMove
		if m.rules.OnCells {
			kind = toggle.CellMove
		}
		move := m.newMove(kind, b)
		for _, cell := range button.Cells {
			m.advance(move.effect, cell, 1)
		}
		if !m.rules.OnCells || !m.hole(b) && !m.locked(b) {
			m.moves = append(m.moves, move)
		}
	}
}

// stamped returns the move of a picture at an anchor, and whether the rules allow it.
func (m *model) stamped(kind toggle.MoveKind, anchor int, picture grid.Stamp, edge toggle.Edge) (modelMove, bool) {
	rows, cols := m.outline.Rows, m.outline.Cols
	move := m.newMove(kind, anchor)
	for _, o := range picture.Offsets() {
		r, c := move.Row+o.Row, move.Col+o.Col
		if edge == toggle.EdgeWrap {
			r = (r + 9*rows) % rows
		}
		if edge == toggle.EdgeWrap || edge == toggle.EdgeCylinder {
			c = (c + 9*cols) % cols
		}
		if r >= 0 && r < rows && c >= 0 && c < cols && !m.hole(r*cols+c) {
			m.advance(move.effect, r*cols+c, o.Amount)
		} else if edge == toggle.EdgeInside {
			return move, false
		}
	}
	return move, !m.locked(anchor) && (!m.hole(anchor) || edge == toggle.EdgeInside)
}

func (m *model) pictures(stamps []grid.Stamp) []grid.Stamp {
	return grid.Orient(stamps, m.rules.Turn, m.outline.Rows, m.outline.Cols)
}

func (m *model) addStamps() {
	pictures := m.pictures(m.rules.Stamps)
	var all []modelMove
	for anchor := range m.outline.Cells {
		for i, picture := range pictures {
			if move, allowed := m.stamped(toggle.StampMove, anchor, picture, m.rules.Edge); allowed {
				move.Stamp = i
				all = append(all, move)
			}
		}
	}
	for i, move := range all {
		name, repeated := pictures[move.Stamp].String(), false
		for j, other := range all {
			same := other.Stamp == move.Stamp && slices.Equal(other.effect, move.effect)
			repeated = repeated || same && cmp.Or(cmp.Compare(other.price, move.price), j-i) < 0
		}
		if repeated && (name == "row" || name == "col") {
			m.repeats = append(m.repeats, move)
		} else {
			m.moves = append(m.moves, move)
		}
	}
}

func (m *model) addPieces() {
	m.ways = map[string]way{string(make([]uint8, len(m.outline.Cells))): {}}
	for piece := range m.rules.Pieces {
		own, next := m.pictures(m.rules.Pieces[piece:piece+1]), map[string]way{}
		for anchor := range m.outline.Cells {
			for i, picture := range m.pictures(m.rules.Pieces) {
				move, allowed := m.stamped(toggle.PieceMove, anchor, picture, toggle.EdgeInside)
				if !allowed || !slices.ContainsFunc(own, func(o grid.Stamp) bool { return samePicture(o, picture) }) {
					continue
				}
				move.Piece, move.Stamp = piece, i
				m.moves = append(m.moves, move)
				for change := range m.ways {
					next[m.sum([]uint8(change), 1, move.effect)] = way{cost: int64(piece + 1), fewest: int64(piece + 1)}
				}
			}
		}
		m.ways = next
	}
}

func samePicture(a, b grid.Stamp) bool {
	aRows, aCols := a.Size()
	bRows, bCols := b.Size()
	return aRows == bRows && aCols == bCols && slices.Equal(a.Offsets(), b.Offsets())
}

// sum returns a + times*b on the cells that matter, and 0 on the others.
func (m *model) sum(a []uint8, times int, b []uint8) string {
	sum := make([]uint8, len(a))
	for cell := range sum {
		if m.matters(cell) {
			m.advance(sum, cell, int(a[cell])+times*int(b[cell]))
		}
	}
	return string(sum)
}

// findWays tries every number of presses of each move in turn.
func (m *model) findWays() {
	m.ways = map[string]way{string(make([]uint8, len(m.outline.Cells))): {count: 1}}
	for _, move := range m.moves {
		next := map[string]way{}
		for change, before := range m.ways {
			for times := range m.rules.Colors {
				if m.rules.BothWays && 2*times > m.rules.Colors {
					times -= m.rules.Colors
				}
				presses, after := int64(max(times, -times)), m.sum([]uint8(change), times, move.effect)
				best := way{
					append(slices.Clip(before.times), times),
					before.cost + presses*move.price, before.fewest + presses, before.count,
				}
				if other, known := next[after]; known {
					fewest, count := min(best.fewest, other.fewest), best.count+other.count
					best = slices.MinFunc([]way{best, other}, way.compare)
					best.fewest, best.count = fewest, count
				}
				next[after] = best
			}
		}
		m.ways = next
	}
}

// goals maps each goal's colour to its board.
func (m *model) goals() map[int][]uint8 {
	if m.rules.Target != nil {
		return map[int][]uint8{toggle.NoGoal: m.rules.Target.Cells}
	}
	goals := map[int][]uint8{}
	for color := range m.rules.Colors {
		named := map[toggle.Goal]int{toggle.GoalOff: 0, toggle.GoalOn: m.rules.Colors - 1, "all:1": 1}
		if m.rules.Goal == toggle.GoalUniform || color == named[m.rules.Goal] {
			goals[color] = filled(m.outline.Rows, m.outline.Cols, uint8(color)).Cells
		}
	}
	return goals
}

// solutions returns the way to each goal that a board can reach.
func (m *model) solutions(board *grid.Board) (ways []way) {
	for _, goal := range m.goals() {
		if w, ok := m.ways[m.sum(goal, -1, board.Cells)]; ok {
			ways = append(ways, w)
		}
	}
	return ways
}

// par returns the fewest presses that solve a board, or -1.
func (m *model) par(board *grid.Board) int64 {
	par := int64(-1)
	for _, w := range m.solutions(board) {
		if par < 0 || w.fewest < par {
			par = w.fewest
		}
	}
	return par
}

// wrong counts the cells that matter and differ from a goal.
func (m *model) wrong(cells, goal []uint8) (wrong int64) {
	for _, difference := range []byte(m.sum(cells, -1, goal)) {
		wrong += int64(min(difference, 1))
	}
	return wrong
}

// closest returns the fewest wrong cells that presses can leave, and the best way to leave so few.
func (m *model) closest(board *grid.Board) (least int64, best way) {
	least = int64(len(board.Cells) + 1)
	for _, goal := range m.goals() {
		for change, w := range m.ways {
			wrong := m.wrong([]uint8(m.sum(board.Cells, 1, []uint8(change))), goal)
			if wrong < least || wrong == least && w.compare(best) < 0 {
				least, best = wrong, w
			}
		}
	}
	return least, best
}

// boards lists every board of the outline.
func (m *model) boards() []*grid.Board {
	boards := []*grid.Board{m.outline}
	for cell := range m.outline.Cells {
		for _, board := range boards {
			for color := 1; color < m.rules.Colors && !m.hole(cell); color++ {
				boards = append(boards, board.Clone())
				boards[len(boards)-1].Cells[cell] = uint8(color)
			}
		}
	}
	return boards
}

// replay makes moves that count. It returns the board after them, and their way without its count.
func (m *model) replay(board *grid.Board, moves []toggle.Move) (*grid.Board, way) {
	after, w := board.Clone(), way{times: make([]int, len(m.moves))}
	for _, move := range moves {
		times := move.Times
		move.Times = 1
		i := slices.IndexFunc(m.moves, func(known modelMove) bool { return known.Move == move })
		for cell, amount := range m.moves[i].effect {
			m.advance(after.Cells, cell, times*int(amount))
		}
		presses := int64(max(times, -times))
		w.times[i], w.fewest, w.cost = w.times[i]+times, w.fewest+presses, w.cost+presses*m.moves[i].price
	}
	return after, w
}
