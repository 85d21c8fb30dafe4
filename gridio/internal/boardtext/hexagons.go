package boardtext

// Rows of hexagons differ in length, and their indentation says how they interlock:
//
//	 1 0      indents 1, 0, 1
//	0 1 1     the board 10_/011/1__
//	 1 _

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

const (
	// maxHexCells counts the rows times the longest, which a short text can make large.
	maxHexCells = 1 << 25
	// MaxIndent is the most half cells by which a row is shifted.
	MaxIndent = 1 << 20
)

// placeHexRows finds the indents of the rows from first on, whose lengths are known.
func (g gridText) placeHexRows(first rowCursor, shape *gridShape) error {
	indents := make([]int, 0, shape.rows)
	rows := make([][]byte, 0, shape.rows)
	// In "1 1 / 1 1 1" the spaces around the slashes are no indentation.
	padded := first.end == '/' && bytes.Count(g.From(first.row).Text, []byte("/")) ==
		bytes.Count(g.From(first.row).Text, []byte(" / "))
	for at := first; at.more(); at = at.next() {
		indent, err := g.indentOf(at)
		if err != nil {
			return err
		}
		if at.end == ';' {
			indent = 0
		} else if padded && len(rows) > 0 {
			indent--
		}
		indents, rows = append(indents, indent), append(rows, at.row)
	}
	isIndented := slices.Max(indents) > 0
	switch {
	case g.outline != nil:
		return fitOutline(g.Span, rows, g.outline, shape)
	case g.hasIndents && isIndented:
		return errors.New(`the rules have "indents", so no row is indented`)
	case g.hasIndents:
		return nil
	case !isIndented:
		return centerRows(g.Span, rows, shape)
	}
	least := slices.Min(indents)
	for i := range indents {
		indents[i] -= least
	}
	shape.indents = indents
	if row := firstMisfit(indents); row >= 0 {
		return g.ErrorAt(rows[row],
			"this row doesn't interlock with the one above; indent it by one space more or less")
	}
	return nil
}

// indentOf counts the spaces before a row. It refuses blank space whose width would be a guess.
func (g gridText) indentOf(at rowCursor) (indent int, err error) {
	if g.outline != nil {
		return 0, nil
	}
	if gap := wideGap(at.row); gap != nil {
		return 0, g.ErrorAt(gap, "hexagons are separated by one space; write _ for a hole")
	}
	for i, r := range string(at.line[:cap(at.line)-cap(at.row)]) {
		switch {
		case r == '\t' && at.end != ';':
			return 0, g.ErrorAt(at.line[i:], "a tab has no fixed width; indent with one space for each half of a cell")
		case r == '\u200b' || r == '\ufeff' || r == '"':
		case indent == MaxIndent:
			return 0, g.ErrorAt(at.row, "this row's indentation passes the limit of %d spaces", MaxIndent)
		default:
			indent++
		}
	}
	return indent, nil
}

// wideGap returns the row from its first run of spaces on, or nil if it has none or has other separators.
func wideGap(row []byte) []byte {
	if bytes.ContainsAny(row, ",;\t") {
		return nil
	}
	gap := -1
	for i, r := range string(row) {
		switch {
		case !cells.IsBlank(r):
			gap = -1
		case gap >= 0:
			return row[gap:]
		default:
			gap = i
		}
	}
	return nil
}

// placeJSONHexRows is placeHexRows for an array of rows. Rows of one length are a board padded with holes.
func placeJSONHexRows(p parse.Span, array []byte, syntax gridSyntax, shape *gridShape) error {
	rows := slices.Collect(jsontext.Items(array))
	switch {
	case syntax.outline != nil:
		return fitOutline(p, rows, syntax.outline, shape)
	case syntax.hasIndents || slices.Min(shape.lengths) == shape.cols:
		return nil
	}
	return centerRows(p, rows, shape)
}

func centerRows(p parse.Span, rows [][]byte, shape *gridShape) error {
	shape.indents = make([]int, len(rows))
	for i, length := range shape.lengths {
		shape.indents[i] = shape.cols - length
	}
	if row := firstMisfit(shape.indents); row >= 0 {
		return p.ErrorAt(rows[row], "this row of %s doesn't interlock with the one above when both are centred; "+
			"count its cells, or indent the rows by one space for each half of a cell",
			parse.Counted(shape.lengths[row], "cell"))
	}
	return nil
}

// firstMisfit returns the first row whose cells would stand straight below those of the row above, or -1.
func firstMisfit(indents []int) int {
	for row := 1; row < len(indents); row++ {
		if (indents[row]+indents[row-1])%2 == 0 {
			return row
		}
	}
	return -1
}

// fitOutline checks that each row has a cell for each of the outline's. Holes after those may be left out.
func fitOutline(p parse.Span, rows [][]byte, outline *grid.Board, shape *gridShape) error {
	if len(rows) != outline.Rows {
		return p.ErrorAt(rows[min(len(rows)-1, outline.Rows)], "there are %s here, and the board has %d",
			parse.Counted(len(rows), "row"), outline.Rows)
	}
	for i, row := range rows {
		want := len(WithoutLastHoles(outline.Row(i)))
		written := shape.lengths[i]
		if written < want || written > outline.Cols || written-countLastHoles(row) > want {
			return p.ErrorAt(row, "this row has %s, and the board's has %d", parse.Counted(written, "cell"), want)
		}
	}
	shape.cols = outline.Cols
	return nil
}

// WithoutLastHoles drops the holes that pad a row.
func WithoutLastHoles(row []uint8) []uint8 {
	for len(row) > 0 && row[len(row)-1] == grid.None {
		row = row[:len(row)-1]
	}
	return row
}

// countLastHoles counts the holes at the end of a row of text or JSON.
func countLastHoles(row []byte) int {
	tail := row[len(bytes.TrimRight(row, "_?null]\", ;\t\n")):]
	return bytes.Count(tail, []byte("_")) + bytes.Count(tail, []byte("?")) + bytes.Count(tail, []byte("null"))
}

// padRows fills each row of hexagons up to the width of the shape. Squares are returned as they are.
func padRows[Cell any](written []Cell, shape gridShape, hole Cell) ([]Cell, error) {
	if shape.lengths == nil {
		return written, nil
	}
	if shape.rows > maxHexCells/shape.cols {
		return nil, fmt.Errorf("%d rows of up to %d hexagons pass the limit of %d cells",
			shape.rows, shape.cols, maxHexCells)
	}
	padded := slices.Repeat([]Cell{hole}, shape.rows*shape.cols)
	for row, length := range shape.lengths {
		copy(padded[row*shape.cols:], written[:length])
		written = written[length:]
	}
	return padded, nil
}
