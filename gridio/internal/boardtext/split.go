package boardtext

// This file finds where one board of a text ends and the next begins.

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// A lineSpan is a line of the Scanner's window. It holds offsets, since the window moves as it fills.
type lineSpan struct {
	start, end int
	afterBlank bool
}

func (l lineSpan) exists() bool { return l.end > l.start }

// lineFrom returns the first line from an offset on that isn't blank.
func (r *Reader) lineFrom(offset int) lineSpan {
	for start := offset; ; {
		line, ok := r.in.PeekLine(start)
		if !ok {
			return lineSpan{start, start, start > offset}
		}
		if !cells.IsEmptyRow(line) {
			return lineSpan{start, start + len(line), start > offset}
		}
		start += len(line)
	}
}

// lineAt returns the line at an offset, or none if that is blank.
// Unlike lineFrom it doesn't read past a blank line, after which a person who types expects an answer.
func (r *Reader) lineAt(offset int) lineSpan {
	line, ok := r.in.PeekLine(offset)
	if !ok || cells.IsEmptyRow(line) {
		return lineSpan{start: offset, end: offset}
	}
	return lineSpan{start: offset, end: offset + len(line)}
}

// rowOf returns a line's cells, which are valid until the next line is asked for.
func (r *Reader) rowOf(line lineSpan) []byte {
	return cells.TrimRow(r.in.Buffered()[line.start:line.end])
}

// A boardExtent is the text of one board, with its titles and size.
type boardExtent struct {
	length     int
	rows       int
	statedRows int // by a size line, or 0
}

// measureBoard brings the text of the next board into the window.
func (r *Reader) measureBoard() (extent boardExtent) {
	first := r.lineFrom(0)
	for first.exists() && r.alphabet.isWordy(r.rowOf(first)) {
		first = r.lineFrom(first.end)
	}
	if length := matrixLength(r.in, first.start, r.alphabet); length > 0 {
		return boardExtent{length: first.start + length}
	}
	if !first.exists() || r.alphabet.isInline(r.rowOf(first)) {
		return boardExtent{length: first.end}
	}
	extent.statedRows = r.rowsStatedBy(first, r.gridSyntax)
	if extent.statedRows > 0 {
		first = r.lineFrom(first.end)
	}
	for last := first; ; {
		extent.length, extent.rows = last.end, extent.rows+1
		if extent.rows == r.fixedRows {
			return extent
		}
		next := r.lineAt(last.end)
		if !next.exists() || r.beginsBoard(next, last, extent) {
			return extent
		}
		last = next
	}
}

// rowsStatedBy returns the number of rows that a line states for the board below it, or 0 if it is no size.
func (r *Reader) rowsStatedBy(line lineSpan, syntax gridSyntax) int {
	if _, _, ok := parse.SizeLine(r.rowOf(line)); !ok || r.hex {
		return 0
	}
	below := r.lineAt(line.end)
	if !below.exists() && (syntax.expectsSize || !r.alphabet.accepts(r.rowOf(line))) {
		below = r.lineFrom(line.end)
	}
	rows := syntax.rowsBySize(r.rowOf(line), r.rowOf(below))
	if r.fixedRows != 0 && rows != r.fixedRows {
		return 0
	}
	return rows
}

// beginsBoard reports whether the line straight below a board's last row so far is a title or a size.
func (r *Reader) beginsBoard(line, lastRow lineSpan, above boardExtent) bool {
	row := r.rowOf(line)
	switch {
	case r.alphabet.isWordy(row):
		return !r.isRowLike(row, r.rowOf(lastRow))
	case above.rows == above.statedRows:
		return r.rowsStatedBy(line, gridSyntax{alphabet: r.alphabet, expectsSize: true}) > 0 || r.isEndMark(line)
	case above.statedRows > 0:
		return false
	}
	// Below a board without a size, a line that could be a row is one, so that a short row is an error.
	_, _, isSize := parse.SizeLine(row)
	return isSize && !r.alphabet.accepts(row) && r.rowsStatedBy(line, r.gridSyntax) > 0
}

// isEndMark reports whether a line is the "0" or "0 0" with which contests end a list of sizes and boards.
func (r *Reader) isEndMark(line lineSpan) bool {
	row := r.rowOf(line)
	return (string(row) == "0" || string(row) == "0 0") && !r.lineFrom(line.end).exists()
}

// A statedCount is a lone number on the first line.
type statedCount struct {
	line, boards int
	// isRow says that the line was read as a row, since it can be one.
	isRow bool
	// firstRows is the height of the first board, and otherRows of all the others, or -1 where they differ.
	firstRows, otherRows int
}

// note records the height of the board with a number from 1.
func (s *statedCount) note(number, rows int) {
	switch {
	case number == 1:
		s.firstRows = rows
	case number == 2:
		s.otherRows = rows
	case rows != s.otherRows:
		s.otherRows = -1
	}
}

// spoilsFirstBoard reports whether a line that was read as a row makes more sense as the count:
// as a row it is a board unlike the others, or makes the first board taller than they are.
func (s statedCount) spoilsFirstBoard(boards int) bool {
	return s.boards == boards-1 && s.firstRows == 1 && s.otherRows != 1 ||
		s.boards == boards && boards > 1 && s.firstRows == s.otherRows+1
}

// skipCountOrEndMark skips the next line if it is one of those, and reports whether it was.
func (r *Reader) skipCountOrEndMark() bool {
	line := r.lineAt(0)
	switch {
	case r.expectsSize && r.isEndMark(line):
		r.notes.Notef("skipped line %d, %s, as the end of the boards", r.level.Line, textio.Quote(r.rowOf(line)))
	case r.count == 0 && r.stated.line == 0 && r.noteCount(line):
		r.notes.Notef("skipped line %d, %s, as the count of boards", r.level.Line, textio.Quote(r.rowOf(line)))
	default:
		return false
	}
	r.in.Skip(line.end)
	return true
}

// noteCount records a lone number on the first line, and reports whether it can only be the count of boards.
func (r *Reader) noteCount(line lineSpan) bool {
	row := r.rowOf(line)
	boards, ok := parse.Natural(row)
	if !ok || row[0] == '0' {
		return false
	}
	if extent := r.measureBoard(); extent.statedRows > 0 && extent.rows == extent.statedRows {
		return false
	}
	r.stated = statedCount{line: r.level.Line, boards: boards, isRow: r.canBeFirstRow(line)}
	return !r.stated.isRow
}

func (r *Reader) canBeFirstRow(line lineSpan) bool {
	hasColors := r.alphabet.accepts(r.rowOf(line))
	below := r.lineAt(line.end)
	if !below.exists() {
		return hasColors && r.fixedRows <= 1 || !r.lineFrom(line.end).exists()
	}
	if r.beginsBoard(below, line, boardExtent{rows: 1}) {
		return false
	}
	row, next := r.rowOf(line), r.rowOf(below)
	switch {
	case r.hex:
		return hasColors
	case r.width(row) != r.width(next):
		return false
	}
	// A colour too large in a line that looks just like the next is more likely a fault in a row.
	return hasColors || len(row) > 1 && !hasGaps(next) && r.fixedRows == 0
}

// checkCount compares the boards of the whole input with a number on its first line.
func (r *Reader) checkCount() error {
	switch stated := r.stated; {
	case stated.line == 0:
	case stated.isRow && stated.spoilsFirstBoard(r.count):
		return parse.Errorf(stated.line, 0, "this line was read as cells, but may count the %s; "+
			"remove it if it does, or else put a title above it", parse.Counted(stated.boards, "board"))
	case !stated.isRow && stated.boards != r.count:
		return parse.Errorf(stated.line, 0, "this is no size, and no row like the one below, so it counts %s, "+
			"but there are %d; mend it, or if no blank line, title or size parts the boards, give %v",
			parse.Counted(stated.boards, "board"), r.count, option.Rows)
	}
	return nil
}

// matrixLength returns the length of the lines from an offset on that hold a MATLAB matrix in brackets, or 0.
func matrixLength(in *textio.Scanner, offset int, alphabet *alphabet) int {
	line, _ := in.PeekLine(offset)
	inside, opens := bytes.CutPrefix(bytes.TrimLeftFunc(line, cells.IsBlank), []byte("["))
	if !opens {
		return 0
	}
	end := offset + len(line)
	for ok := true; ok && !bytes.ContainsAny(inside, `[]{"`); end += len(inside) {
		inside, ok = in.PeekLine(end)
	}
	if _, ok := alphabet.matrix(in.Buffered()[offset:end]); !ok {
		return 0
	}
	return end - offset
}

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
