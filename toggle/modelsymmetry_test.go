package toggle_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// A motion mirrors a drawing left to right or not, turns it, and shifts it. Its image says where each cell goes.
type motion struct {
	mirrored, centered bool
	degrees            int
	image              []int
}

func (m *model) wired() bool { return m.rules.Graph != nil || m.rules.Buttons != nil }

// moved mirrors and turns a cell, whose x counts half cells.
func (m *model) moved(cell int, mirrored bool, degrees int) (x, y int) {
	x, y = 2*(cell%m.outline.Cols), cell/m.outline.Cols
	if m.rules.Grid == toggle.GridHex {
		some := slices.Index(m.outline.Cells, 0)
		x = m.halfCells(cell) + (m.halfCells(some)+some/m.outline.Cols)%2 // so that x+y is even
	}
	if mirrored {
		x = -x
	}
	for ; degrees > 0 && m.rules.Grid == toggle.GridHex; degrees -= 60 {
		x, y = (x-3*y)/2, (x+y)/2
	}
	for ; degrees > 0; degrees -= 90 {
		x, y = -2*y, x/2
	}
	return x, y
}

// motions lists those that take the outline onto itself and keep its goal.
func (m *model) motions() (list []motion) {
	rows, cols, turn := m.outline.Rows, m.outline.Cols, 90
	if m.rules.Grid == toggle.GridHex {
		turn = 60
	}
	wrapRows := m.rules.Edge == toggle.EdgeWrap
	wrapCols := wrapRows || m.rules.Edge == toggle.EdgeCylinder
	cellAt := map[[2]int]int{}
	for cell := range m.outline.Cells {
		if x, y := m.moved(cell, false, 0); wrapCols || !m.hole(cell) {
			cellAt[[2]int{x, y}] = cell
		}
	}
	first := slices.Min(slices.Collect(maps.Values(cellAt)))
	for i := range 2 * 360 / turn {
		mirrored, degrees := i%2 == 1, i/2*turn
		firstX, firstY := m.moved(first, mirrored, degrees)
		for to := range cellAt {
			shifted := motion{mirrored, true, degrees, make([]int, rows*cols)}
			for cell := range shifted.image {
				shifted.image[cell] = cell
			}
			fits := true
			for _, cell := range cellAt {
				x, y := m.moved(cell, mirrored, degrees)
				at := [2]int{x - firstX + to[0], y - firstY + to[1]}
				_, inside := cellAt[at]
				if wrapCols {
					at[0] = (at[0] + 8*cols) % (2 * cols)
				}
				if wrapRows {
					at[1] = (at[1] + 4*rows) % rows
				}
				image, onBoard := cellAt[at]
				onBoard = onBoard && (degrees%180 == 0 || rows == cols || !wrapCols)
				shifted.image[cell], shifted.centered, fits = image, shifted.centered && inside, fits && onBoard
			}
			if fits && m.keepsGoal(shifted.image) {
				list = append(list, shifted)
			}
		}
	}
	return list
}

func permute(cells []uint8, image []int) []uint8 {
	permuted := make([]uint8, len(cells))
	for cell, to := range image {
		permuted[to] = cells[cell]
	}
	return permuted
}

func (m *model) keepsGoal(image []int) bool {
	for cell, to := range image {
		differs := m.rules.Target != nil && m.rules.Target.Cells[cell] != m.rules.Target.Cells[to]
		if m.hole(cell) != m.hole(to) || !m.hole(cell) && differs {
			return false
		}
	}
	return true
}

// movesUnder describes the moves once the cells are permuted.
func (m *model) movesUnder(image []int) string {
	lists := make([][]string, max(len(m.rules.Pieces), 1))
	prices := map[string]int64{}
	for _, move := range m.moves {
		effect := permute(move.effect, image)
		key := m.sum(effect, 0, effect)
		switch {
		case m.rules.Graph != nil || m.rules.OnCells:
			key += fmt.Sprint(image[move.Row*m.outline.Cols+move.Col+move.Button], move.price)
		case m.wired():
			key += fmt.Sprint(move.price)
		case m.rules.BothWays:
			key = min(key, m.sum(effect, -2, effect))
		}
		if price, known := prices[key]; !known || move.price < price {
			prices[key] = move.price
		}
		if m.wired() || !slices.Contains(lists[move.Piece], key) {
			lists[move.Piece] = append(lists[move.Piece], key)
		}
	}
	var texts []string
	for _, list := range lists {
		texts = append(texts, fmt.Sprint(slices.Sorted(slices.Values(list))))
	}
	return fmt.Sprint(slices.Sorted(slices.Values(texts)), prices)
}

// symmetries lists the permutations of the cells under which boards count as repeats.
func (m *model) symmetries() (images [][]int) {
	for _, motion := range m.motions() {
		if m.rules.Edge != toggle.EdgeCylinder || motion.degrees%180 == 0 {
			images = append(images, motion.image)
		}
	}
	if m.wired() {
		images = [][]int{nil}
		for cell := range m.outline.Cells {
			var longer [][]int
			for _, image := range images {
				for place := range cell + 1 {
					longer = append(longer, slices.Insert(slices.Clone(image), place, cell))
				}
			}
			images = longer
		}
	}
	moves := m.movesUnder(images[slices.IndexFunc(images, slices.IsSorted)])
	return slices.DeleteFunc(images, func(image []int) bool {
		return !m.keepsGoal(image) || m.movesUnder(image) != moves
	})
}

// standardImage is the same for the boards that some permutations turn into each other.
func standardImage(board *grid.Board, images [][]int) string {
	least := string(board.Cells)
	for _, image := range images {
		least = min(least, string(permute(board.Cells, image)))
	}
	return least
}

// group lists the permutations that leave a board of some symmetry as it is. It is nil if the outline lacks it.
func (m *model) group(symmetry toggle.Symmetry) (images [][]int) {
	turn := map[toggle.Symmetry]int{"mirror": 360, "half-turn": 180, "quarter-turn": 90}[symmetry]
	for _, motion := range m.motions() {
		mirrors := symmetry == toggle.SymmetryMirror
		if motion.centered && (turn == 0 || motion.degrees%turn == 0 && (mirrors || !motion.mirrored)) {
			images = append(images, motion.image)
		}
	}
	if len(images) < 2 || symmetry == toggle.SymmetryQuarterTurn && len(images) < 4 {
		return nil
	}
	return images
}
