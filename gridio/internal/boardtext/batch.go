package boardtext

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// The fast paths for a batch, whose boards a program has written all in one way.

// readPlain reads the next board if it has only characters that earlier boards had, and nothing but rows.
func (r *Reader) readPlain() bool {
	r.plainText = nil
	if r.in == nil || r.isInPack() || r.hex || r.expectsSize {
		return false
	}
	r.in.Skip(blankLines(r.in.Buffered()))
	used := r.alphabet.plainBoard(r.in.Buffered(), &r.board, r.fixedRows)
	if used == 0 {
		return false
	}
	r.level.Line, r.level.Legend = r.in.LineAt(0), r.alphabet.legend
	r.plainText = r.in.Buffered()[:used]
	r.in.Skip(used)
	return true
}

func blankLines(text []byte) (count int) {
	for count < len(text) && text[count] == '\n' {
		count++
	}
	return count
}

// plainBoard reads a board of known characters, on one line
// or ended by a blank one or by fixedRows, and returns the bytes used. It returns 0 for anything else.
func (a *alphabet) plainBoard(text []byte, board *grid.Board, fixedRows int) (used int) {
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

// ReadPacked is gridio.LevelReader.ReadPacked.
func (r *Reader) ReadPacked() *grid.Packed {
	if r.err != nil || r.plainText == nil || r.alphabet.colors != 2 {
		return nil
	}
	// The blank lines after a board lie straight behind its text, and belong to the template.
	blank := blankLines(r.in.Buffered())
	text := r.plainText[:len(r.plainText)+blank]
	r.plainText = nil
	if !r.template.Set(text, &r.alphabet.known) {
		return nil
	}
	boards := &grid.Packed{Rows: r.board.Rows, Cols: r.board.Cols}
	used := r.template.Pack(boards, r.in.Buffered()[blank:], math.MaxInt)
	if used == 0 {
		return nil
	}
	r.in.Skip(blank + used)
	r.count += boards.Len()
	return boards
}
