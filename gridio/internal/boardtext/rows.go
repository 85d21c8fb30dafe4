package boardtext

// This file finds the rows and cells of a small grid as people type it: a board, a
// picture or press costs. What the cells mean is up to the caller.

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"unicode"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
	"github.com/gridstamp/gridstamp/toggle"
)

// A rowCursor steps through the rows of a text. A copy of it looks ahead.
type rowCursor struct {
	rest       []byte
	end        byte   // of a row: a line end, "/", or ";" in a MATLAB matrix
	line       []byte // the row with the blank space around it
	row        []byte // empty after the last
	afterBlank bool
}

func firstRow(text []byte, end byte) rowCursor { return rowCursor{rest: text, end: end}.next() }

func (c rowCursor) next() rowCursor {
	c.row, c.afterBlank = nil, false
	for len(c.rest) > 0 {
		if c.end == ';' {
			c.line, c.rest = cells.CutMatrixRow(c.rest)
		} else {
			c.line, c.rest, _ = bytes.Cut(c.rest, []byte{c.end})
		}
		c.row = cells.TrimRow(c.line)
		if c.more() {
			break
		}
		c.afterBlank = true
	}
	return c
}

func (c rowCursor) more() bool { return len(c.row) > 0 }

// indent counts the blank characters before the row that take up room, inside its quotes too.
func (c rowCursor) indent() (count int) {
	for _, r := range string(c.line[:cap(c.line)-cap(c.row)]) {
		if unicode.IsSpace(r) {
			count++
		}
	}
	return count
}

// cellsOf yields the cells of a trimmed row: its fields if it has gaps, and else its characters.
// With numeric set, a number is one cell even so.
func cellsOf(row []byte, numeric bool) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		cut := cells.CutCharacter
		if hasGaps(row) || numeric && parse.IsDigit(row[0]) && !bytes.ContainsAny(row, "_?") {
			cut = cells.CutField
		} else if numeric {
			cut = cutDigits
		}
		for rest := row; len(rest) > 0; {
			var cell []byte
			cell, rest = cut(rest)
			if !yield(cell) {
				return
			}
		}
	}
}

func hasGaps(row []byte) bool { return bytes.ContainsFunc(row, cells.IsGap) }

func cutDigits(row []byte) (cell, rest []byte) {
	if end := len(row) - len(bytes.TrimLeft(row, "-0123456789")); end > 0 {
		return row[:end], row[end:]
	}
	return cells.CutCharacter(row)
}

// A gridText is the text of one grid.
type gridText struct {
	parse.Span
	gridSyntax
	notes  *parse.Notifier
	ifMore error // the cure for a second grid
}

// A gridSyntax tells rows from titles and sizes.
type gridSyntax struct {
	alphabet *alphabet
	hex      bool
	outline  *grid.Board // that rows of hexagons must fit, or nil
	// hasIndents is set where a level's rules say how the rows of hexagons lie.
	hasIndents bool
	// expectsSize is set after a grid with a size above it. A line that could be a size or a row is then a size.
	expectsSize bool
}

// A gridShape is what reading the rows found.
type gridShape struct {
	rows, cols int
	title      string
	hasSize    bool
	// Only hexagons have these.
	lengths []int // the cells written in each row
	indents []int // in half cells; nil where something else says how the rows lie
}

// eachRow hands each row to add, which returns its number of cells.
func (g gridText) eachRow(add func(row []byte) (int, error)) (gridShape, error) {
	at, shape := g.skipHeadings()
	at, err := g.findRows(at)
	if err != nil {
		return shape, err
	}
	first, second := at, at.next()
	for ; at.more(); at = at.next() {
		// Blank lines may part all the rows, or none.
		if shape.rows > 0 && (at.afterBlank != second.afterBlank || at.afterBlank && at.end != '\n') {
			if !at.afterBlank {
				at = second
			}
			return shape, g.ErrorAt(at.row,
				"an empty line comes before this row, as if a second grid began; %w", g.ifMore)
		}
		cols, err := add(at.row)
		switch {
		case err != nil && shape.rows == 0 && g.alphabet.isWordy(at.row) &&
			second.more() && !g.alphabet.isWordy(second.row):
			return shape, fmt.Errorf("%w (a line with as many cells as the rows is never skipped as a title)", err)
		case err != nil:
			return shape, err
		case g.hex:
			shape.lengths = append(shape.lengths, cols)
		case shape.rows > 0 && cols != shape.cols:
			return shape, g.ErrorAt(at.row,
				"this row has %s, and the first (line %d) has %d; fill short rows with _ for holes",
				parse.Counted(cols, "cell"), g.LineOf(first.row), shape.cols)
		}
		shape.rows, shape.cols = shape.rows+1, max(shape.cols, cols)
	}
	switch {
	case shape.rows == 0:
		return shape, errNoRows
	case g.hex:
		err = g.placeHexRows(first, &shape)
	case first.end != ';':
		err = g.refuseStaircase(first)
	}
	return shape, err
}

// refuseStaircase asks about rows of squares whose indents differ, since the spaces may stand for holes or shift
// hexagons. A first row may lack the others' indent, as in a paste or in "11 / 10", and numbers may be aligned on their
// right. A tab has no fixed width, so it may stand for any indent of spaces.
func (g gridText) refuseStaircase(first rowCursor) error {
	var odd, above rowCursor
	for before, at := first, first.next(); at.more() && !odd.more(); before, at = at, at.next() {
		lostIndent := len(before.rest) == len(first.rest) && before.indent() < at.indent()
		mixesTabs := min(before.indent(), at.indent()) > 0 && (before.line[0] == '\t') != (at.line[0] == '\t')
		if at.indent() != before.indent() && !lostIndent && !mixesTabs {
			odd, above = at, before
		}
	}
	if !odd.more() {
		return nil
	}
	for at := first; at.more(); at = at.next() {
		for cell := range cellsOf(at.row, g.alphabet.readsNumbers()) {
			if _, rest := cells.CutCharacter(cell); len(rest) > 0 {
				return nil
			}
		}
	}
	return g.ErrorAt(odd.row, "this row is indented by %d and the one above by %d, and a space is no cell; "+
		"line the rows up, with _ for a hole, or for hexagons give %v",
		odd.indent(), above.indent(), option.Grid.Set(toggle.GridHex))
}

// findRows returns the first row of a grid that starts at a line. The grid may be that one line, or a matrix.
func (g gridText) findRows(at rowCursor) (rowCursor, error) {
	if !at.more() {
		return at, nil
	}
	if inside, ok := g.alphabet.matrix(g.From(at.row).Text); ok {
		return firstRow(inside, ';'), nil
	}
	switch after := at.next(); {
	case g.alphabet.isJSON(at.row):
		return at, g.ErrorAt(at.row, "JSON starts here, and can have no title or comment before it")
	case !g.alphabet.isInline(at.row):
		return at, nil
	case g.alphabet.isInline(after.row):
		return at, g.ErrorAt(after.row, "this follows a whole grid on one line; %w", g.ifMore)
	case after.more():
		return at, nil
	}
	if inside, ok := g.alphabet.matrix(at.row); ok {
		return firstRow(inside, ';'), nil
	}
	if g.hex && bytes.IndexByte(at.line, '"') < 0 {
		return firstRow(at.line, '/'), nil // with the first row's indentation
	}
	return firstRow(at.row, '/'), nil
}

// isInline reports whether a line holds a whole grid.
func (a *alphabet) isInline(line []byte) bool {
	if bytes.IndexByte(line, '/') >= 0 {
		return !slices.Contains(a.symbols, '/')
	}
	_, isMatrix := a.matrix(line)
	return isMatrix
}

// matrix is cells.Matrix for this alphabet. A title in brackets is no matrix.
func (a *alphabet) matrix(text []byte) (inside []byte, ok bool) {
	if slices.Contains(a.symbols, '[') {
		return nil, false
	}
	inside, ok = cells.Matrix(text, a.isRunOfCells)
	return inside, ok && (jsontext.Starts(text) || !a.isWordy(inside))
}

// isRunOfCells reports whether a field is several cells side by side, such as "110" or "#.#".
func (a *alphabet) isRunOfCells(field []byte) bool {
	if _, rest := cells.CutCharacter(field); len(rest) == 0 {
		return false
	}
	isDigits := len(bytes.Trim(field, "0123456789")) == 0
	return !isNumeric(field) || isDigits && (a.colors <= 10 || a.symbols != nil || a.amounts && field[0] == '0')
}

func (a *alphabet) isJSON(line []byte) bool {
	return jsontext.Starts(line) && !slices.Contains(a.symbols, '[') && !slices.Contains(a.symbols, '{')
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
