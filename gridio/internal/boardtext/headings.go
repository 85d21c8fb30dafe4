package boardtext

// This file tells the titles and the size above a grid from its rows.

import (
	"bytes"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// isWordy reports whether a line is too unlike a row for a typo to explain it.
func (a *alphabet) isWordy(line []byte) bool {
	foreign := 0
	for _, r := range string(line[:min(len(line), 256)]) {
		isKnown := r < 128 && a.known[r] != 0
		if !isKnown && !cells.IsGap(r) && a.isForeign(r) {
			foreign++
		}
	}
	return foreign >= 2 && !isNumeric(line) && !a.isJSON(line)
}

// isNumeric reports whether a text is numbers, perhaps with exponents as NumPy saves them.
func isNumeric(text []byte) bool {
	for field := range bytes.FieldsFuncSeq(text, cells.IsGap) {
		if _, ok := numbers.ParseFloat(field); !ok {
			return false
		}
	}
	return true
}

// countCells returns the number of a row's cells, and how many of them are words.
func (s gridSyntax) countCells(row []byte) (count, words int) {
	for cell := range cellsOf(row, s.alphabet.readsNumbers()) {
		count++
		if _, rest := cells.CutCharacter(cell); len(rest) > 0 && !isNumeric(cell) {
			words++
		}
	}
	return count, words
}

func (s gridSyntax) width(row []byte) int {
	count, _ := s.countCells(row)
	return count
}

// skipHeadings returns the first row after any titles and a size, and a shape that says which there were.
// A line with as many cells as the rows is a row, so that a typo there is never skipped.
func (g gridText) skipHeadings() (at rowCursor, shape gridShape) {
	start := firstRow(g.Text, '\n')
	body := start
	for body.more() && g.alphabet.isWordy(body.row) && body.next().more() {
		body = body.next()
	}
	sized := body.more() && g.isSize(body)
	if sized {
		body = body.next()
	}
	for at = start; len(at.rest) > len(body.rest); at = at.next() {
		switch {
		case sized && len(at.next().rest) == len(body.rest):
			g.noteSkipped(at.row, "the size of the rows below")
			shape.hasSize = true
		case g.isRowLike(at.row, body.row) || !textio.IsText(at.row):
			return at, shape
		default:
			g.noteSkipped(at.row, "a title")
			if shape.title == "" {
				shape.title = strings.TrimLeft(string(at.row), "# ")
			}
		}
	}
	return at, shape
}

func (g gridText) noteSkipped(line []byte, what string) {
	if g.notes.IsListening() {
		g.notes.Notef("skipped line %d, %s, as %s", g.LineOf(line), textio.Quote(line), what)
	}
}

// isRowLike reports whether a wordy line is laid out like the row next to it.
func (s gridSyntax) isRowLike(line, row []byte) bool {
	count, words := s.countCells(line)
	cols := s.width(row)
	switch {
	case s.hex && hasGaps(line):
		return words == 0
	case s.hex:
		return !hasGaps(row) && max(count-cols, cols-count) <= 1
	case !hasGaps(row):
		return count == cols && words == 0
	}
	return hasGaps(line) && 2*words <= count && (count == cols || count-words == cols)
}

// isSize reports whether a line gives the size of all the rows below.
func (g gridText) isSize(at rowCursor) bool {
	below := at.next()
	want := g.rowsBySize(at.row, below.row)
	if want == 0 {
		return false
	}
	for ; below.more(); below = below.next() {
		want--
	}
	return want == 0
}

// rowsBySize returns the number of rows that a line such as "4 5", "4x5" or "4" states, either way round,
// above a first row. It returns 0 if the line is no size for that row, or is rather a row itself.
func (s gridSyntax) rowsBySize(line, firstRow []byte) int {
	if s.hex || len(firstRow) == 0 {
		return 0
	}
	rows, cols, ok := parse.SizeLine(line)
	if !ok {
		return 0
	}
	width := s.width(firstRow)
	if cols != width {
		rows, cols = cols, rows
	}
	if cols != width || !s.expectsSize && s.width(line) == width && s.alphabet.accepts(line) {
		return 0
	}
	return rows
}
