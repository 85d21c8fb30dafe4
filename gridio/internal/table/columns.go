package table

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// This file finds what stands among a table's numbers and is no cost: a size above them, and a column of row numbers.

// peekRows yields the trimmed rows from the start of the window on, and leaves them unread.
func (t *table) peekRows(in *textio.Scanner) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for offset := 0; offset < maxSpareSearch; {
			line, ok := in.PeekLine(offset)
			if !ok || !cells.IsEmptyRow(line) && !yield(trimFields(line, t.gap)) {
				return
			}
			offset += len(line)
		}
	}
}

// skipSize skips a line such as "4 5" or "4" that gives the size of the rows below, either way round.
func (t *table) skipSize(in *textio.Scanner) {
	length := len(t.skipEmptyRows(in))
	below, _ := in.PeekLine(length)
	line := cells.Trim(in.Buffered()[:length], cells.IsGap)
	rows, cols, isSize := parse.SizeLine(line)
	if !isSize {
		return
	}
	own, width := t.survey(line, t.gapOf(line)), t.survey(below, t.gapOf(below)).filled
	if cols != width {
		rows, cols = cols, rows
	}
	switch {
	case cols != width:
	case own.numbers == width:
		t.rowsIfSize = rows
	default:
		t.statedRows, t.sizeLine = rows, in.LineAt(0)
		t.notes.Notef("skipped line %d, %s, as the size of the rows below", t.sizeLine, textio.Quote(line))
		in.Skip(length)
	}
}

// checkSize compares all the rows with what a first line said, or may have said.
func (t *table) checkSize() error {
	if t.statedRows != 0 && t.statedRows != t.rows {
		return parse.Errorf(t.sizeLine, 0,
			"this line is too short for a row, so it gives a size of %s, but there are %d",
			parse.Counted(t.statedRows, "row"), t.rows)
	}
	if t.rowsIfSize > 2 && t.rowsIfSize == t.rows-1 {
		return parse.Errorf(t.firstLine, 0, "this line may give the size of the rows below, or be costs; "+
			"give %v to skip it, or %v to keep it", option.Header, option.Header.Set(false))
	}
	return nil
}

// checkRowNumbers asks about a first column that looks like the labels of its rows, below a line of names.
func (t *table) checkRowNumbers(in *textio.Scanner, names headLine) error {
	const enough = 64
	rows, first := 0, 0
	for row := range t.peekRows(in) {
		field, _, _ := cutField(row, t.gap)
		number, isNatural := parse.Natural(field)
		if rows == 0 {
			first = number
		}
		if !isNatural || first > 1 && !names.startsWithID || number != first+rows {
			rows = 0
			break
		}
		rows++
		if rows == enough {
			break
		}
	}
	isNamedSo := names.startsWithID || names.startsEmpty && names.filled == t.cols
	if t.cols < 2 || rows < 3 && !isNamedSo {
		return nil
	}
	return parse.Errorf(t.firstLine, 0, "the first column looks like the rows' labels; give %v to drop it, "+
		"or %v if it holds costs", option.RowLabels, option.RowLabels.Set(false))
}

// isIDName reports whether a column's name is one that programs give to the numbers of rows.
func isIDName(name []byte) bool {
	names := []string{"id", "fid", "oid", "objectid", "index", "idx", "row", "unnamed: 0"}
	return slices.Contains(names, strings.ToLower(string(name[:min(len(name), 16)])))
}

// splitMatrix turns a whole text such as "[1 2; 3 4]", as MATLAB writes a grid, into rows.
func (t *table) splitMatrix(in *textio.Scanner) {
	line, _ := in.PeekLine(0)
	length, isBracketed := len(line), bytes.HasPrefix(bytes.TrimSpace(line), []byte("["))
	for more := true; more; length += len(line) {
		line, more = in.PeekLine(length)
		if length > maxSpareSearch || !isBracketed && !cells.IsEmptyRow(line) {
			return
		}
	}
	text := in.Buffered()[:length]
	inside, isMatrix := cells.Matrix(text, nil)
	if !isMatrix || !isBracketed && hasDecimalCommas(inside) {
		return
	}
	for rest := inside; len(rest) > 0; {
		var row []byte
		start := len(inside) - len(rest)
		row, rest = cells.CutMatrixRow(rest)
		if end := inside[start+len(row) : len(inside)-len(rest)]; len(end) > 0 {
			copy(end, bytes.Repeat([]byte{' '}, len(end)))
			end[len(end)-1] = '\n'
		}
	}
	if isBracketed {
		text[bytes.IndexByte(text, '[')] = ' '
		after := text[bytes.LastIndexByte(text, ']'):]
		copy(after, bytes.Repeat([]byte{' '}, len(after)))
	}
}

// hasDecimalCommas reports whether each group between semicolons can be one number, as in "1,5;2,25".
func hasDecimalCommas(line []byte) bool {
	for group := range bytes.SplitSeq(line, []byte{';'}) {
		if _, isNumber := numbers.ParseFloat(cells.Unquote(bytes.TrimSpace(group))); !isNumber {
			return false
		}
	}
	return true
}
