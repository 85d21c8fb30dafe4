package gridio

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// readBoard fills a board from the text, in the memory that the board already has.
func (g gridText) readBoard(board *grid.Board) (gridShape, error) {
	colors := slices.Grow(board.Cells[:0], len(g.Text))
	shape, err := g.eachRow(func(row []byte) (count int, err error) {
		before := len(colors)
		var known bool
		colors, known = g.alphabet.appendKnown(colors, row)
		if !known {
			colors, err = g.appendCells(colors, row)
		}
		return len(colors) - before, err
	})
	if err != nil {
		return shape, err
	}
	colors, err = padRows(colors, shape, grid.None)
	*board = grid.Board{Rows: shape.rows, Cols: shape.cols, Cells: colors}
	return shape, cmp.Or(err, board.Validate())
}

func (g gridText) appendCells(colors []uint8, row []byte) ([]uint8, error) {
	for cell := range cellsOf(row, g.alphabet.readsNumbers()) {
		if len(cell) == 0 {
			return nil, g.ErrorAt(cell, "a field is empty; write a colour, or _ for a hole")
		}
		color, err := g.alphabet.color(cell)
		if err != nil && !textio.IsText(row) {
			return nil, g.Refuse(row, "")
		} else if err != nil {
			return nil, g.Refuse(cell, "%w", err)
		}
		colors = append(colors, color)
	}
	return colors, nil
}

// readPlain is the fast path for a batch. It reads a board of known characters, on one line
// or ended by a blank one or by fixedRows, and returns the bytes used. It returns 0 for anything else.
func (a *alphabet) readPlain(text []byte, board *grid.Board, fixedRows int) (used int) {
	width := 0
	for width < len(text) && text[width] != '\n' && text[width] != '/' {
		width++
	}
	if width == 0 || width == len(text) || slices.Contains(a.symbols, '/') {
		return 0
	}
	cells, rowEnd := board.Cells[:0], text[width]
	for rows := 1; used+width+1 < len(text); rows++ {
		var known bool
		cells, known = a.appendKnown(cells, text[used:used+width])
		if rows == 1 {
			board.Cols = len(cells)
		}
		used += width + 1
		switch end := text[used-1]; {
		case !known || len(cells) != rows*board.Cols:
			return 0
		case end == '\n' && (rowEnd == '/' || text[used] == '\n' || rows == fixedRows):
			board.Rows, board.Cells = rows, cells
			return used
		case end != rowEnd:
			return 0
		}
	}
	return 0
}

// WriteBoard writes a board or a press map as text: one row a line, in digits, with _ for a hole.
// With more than 10 colours, spaces separate the cells.
func WriteBoard(w io.Writer, board *grid.Board, colors int) error {
	if err := board.Validate(); err != nil {
		return err
	}
	spaced := colors > 10 || slices.ContainsFunc(board.Cells, func(color uint8) bool {
		return color > 9 && color != grid.None
	})
	out := bufio.NewWriter(w)
	for r := range board.Rows {
		if _, err := out.Write(appendRow(out.AvailableBuffer(), board.Row(r), spaced)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// appendRow adds a row's colours and a line end.
func appendRow(line []byte, row []uint8, spaced bool) []byte {
	for c, color := range row {
		if spaced && c > 0 {
			line = append(line, ' ')
		}
		switch {
		case color <= 9:
			line = append(line, '0'+color)
		case color == grid.None:
			line = append(line, '_')
		default:
			line = strconv.AppendUint(line, uint64(color), 10)
		}
	}
	return append(line, '\n')
}
