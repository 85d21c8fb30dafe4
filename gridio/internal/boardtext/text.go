package boardtext

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/textio"
)

var errBetweenBoards = errors.New("put a blank line between boards")

func (r *Reader) startsMatrix() bool { return matrixLength(r.in, 0, r.alphabet) > 0 }

func (r *Reader) readMatrix() error { return r.readText(matrixLength(r.in, 0, r.alphabet)) }

func (r *Reader) readRows() error {
	switch {
	case r.ifMore != nil:
		return r.readText(len(r.in.Rest()))
	case r.skipCountOrEndMark():
		return errSkipped
	}
	return r.readText(r.measureBoard().length)
}

// readText reads the board in the first bytes of the window.
func (r *Reader) readText(length int) error {
	if err := r.in.Err(); err != nil {
		return err
	}
	text := gridText{parse.Unread(r.in, length), r.gridSyntax, &r.notes, cmp.Or(r.ifMore, errBetweenBoards)}
	shape, err := text.readBoard(&r.board)
	r.level.Name, r.level.Legend, r.level.Indents = shape.title, r.alphabet.legend, shape.indents
	r.expectsSize = shape.hasSize
	if r.hex && shape.title == "" && !shape.hasSize {
		r.plainText = r.in.Buffered()[:length]
	}
	r.in.Skip(length)
	return err
}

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
