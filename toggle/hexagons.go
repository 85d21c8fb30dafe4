package toggle

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// Hexagon returns the hexagon with so many cells a side, all of one colour, and its Rules.Indents.
func Hexagon(side int, color uint8) (board *grid.Board, indents []int, err error) {
	if side < 1 || side > grid.MaxCells {
		return nil, nil, fmt.Errorf("a hexagon has at least 1 cell a side and at most %d in all, not %d a side",
			grid.MaxCells, side)
	}
	width := 2*side - 1
	board, err = grid.NewBoard(width, width, grid.None)
	if err != nil {
		return nil, nil, err
	}
	indents = make([]int, width)
	for row := range indents {
		indents[row] = max(side-1-row, row-side+1)
		for col := range width - indents[row] {
			board.Row(row)[col] = color
		}
	}
	return board, indents, nil
}

// centeredIndents centres the rows on each other, where each ends at its last cell that is no hole.
func centeredIndents(outline *grid.Board) []int {
	indents := make([]int, outline.Rows)
	for row := range indents {
		for _, color := range slices.Backward(outline.Row(row)) {
			if color != grid.None {
				break
			}
			indents[row]++
		}
	}
	least := slices.Min(indents)
	for row := range indents {
		indents[row] -= least
	}
	return indents
}

// checkIndents reports rows of hexagons that don't interlock. A row of holes alone may lie anywhere.
func checkIndents(indents []int, outline *grid.Board) error {
	if len(indents) != outline.Rows {
		return option.Indents.Errorf("there are %d indents for %d rows", len(indents), outline.Rows)
	}
	above := -1
	for row, indent := range indents {
		if indent < 0 || indent > grid.MaxCells {
			return option.Indents.Errorf("an indent is 0 to %d half cells, not %d", grid.MaxCells, indent)
		}
		if slices.Min(outline.Row(row)) == grid.None {
			continue
		}
		if above >= 0 && (indent+row+indents[above]+above)%2 != 0 {
			return option.Indents.Errorf("rows %d and %d of the hexagons don't interlock; shift one by half a cell",
				above, row)
		}
		above = row
	}
	return nil
}

// hexagons is the topology of rows that interlock. Counted in half cells, a cell stands at
// x = indent + 2·col, and has neighbours at x±2 in its own row and at x±1 above and below.
type hexagons struct {
	outline *grid.Board
	indents []int
	// steps leads to each cell of the stamp, in rows and half cells.
	steps [][2]int
}

func (set *moveSet) fitHexagons() error {
	if err := set.rules.checkNeighborhood("a board of hexagons"); err != nil {
		return err
	}
	steps := [][2]int{{-1, -1}, {-1, 1}, {0, -2}, {0, 2}, {1, -1}, {1, 1}}
	if isStamp(set.rules.Stamps[0], "plus") {
		steps = slices.Insert(steps, 3, [2]int{0, 0})
	}
	set.kind, set.topology = CellMove, &hexagons{set.outline, set.rules.Indents, steps}
	return nil
}

func (h *hexagons) touches(list []touch, anchor, _ int) ([]touch, bool) {
	rows, cols := h.outline.Rows, h.outline.Cols
	row := anchor / cols
	x := h.indents[row] + 2*(anchor%cols)
	for _, step := range h.steps {
		r := row + step[0]
		if r < 0 || r >= rows {
			continue
		}
		c := (x + step[1] - h.indents[r]) >> 1
		if c >= 0 && c < cols && h.outline.Cells[r*cols+c] != grid.None {
			list = append(list, touch{int32(r*cols + c), 1})
		}
	}
	return list, true
}

func (h *hexagons) encoding() encoding {
	return encoding{terms: h.touches, entries: float64(len(h.steps)) * float64(len(h.outline.Cells))}
}

// A hexagon that is 1 wide and stands on a corner is 2/√3 high, and its rows are √3/2 apart.
func (h *hexagons) center(row, col int) (x, y float64) {
	return float64(h.indents[row])/2 + float64(col) + 0.5, (1.5*float64(row) + 1) / math.Sqrt(3)
}

func (h *hexagons) joints() joints { return joints{} }
