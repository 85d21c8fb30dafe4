package boardtext

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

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
	if r.err != nil || r.plainText == nil || r.alphabet.colors != 2 || r.hex {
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

// ReadAlike is gridio.LevelReader.ReadAlike.
func (r *Reader) ReadAlike() (cells []uint8) {
	if r.err != nil || r.plainText == nil {
		return nil
	}
	blank := blankLines(r.in.Buffered())
	layout := r.alphabet.layoutOf(r.plainText[:len(r.plainText)+blank], &r.board)
	r.plainText = nil
	if layout == nil {
		return nil
	}
	const mostCells = 1 << 16 // which stay in the cache until they are solved
	text, size, boards := r.in.Buffered()[blank:], len(r.board.Cells), 0
	for ; len(cells) < mostCells && layout.fits(text[boards*layout.length:]); boards++ {
		cells = append(cells, r.board.Cells...) // for its holes
		if !layout.read(cells[boards*size:], text[boards*layout.length:], &r.alphabet.known) {
			break
		}
	}
	if boards == 0 {
		return nil
	}
	r.in.Skip(blank + boards*layout.length)
	r.count += boards
	return cells[:boards*size]
}

// A layout says how one board is written: where the character of each cell is, and what all other bytes are.
type layout struct {
	length int
	places []place
	// fixed holds the text, eight bytes a word, and masks has all ones in the bytes that are no cell.
	fixed, masks []uint64
}

type place struct{ cell, offset int32 }

// layoutOf returns nil unless each cell of a board is one known character of its text, in order.
func (a *alphabet) layoutOf(text []byte, board *grid.Board) *layout {
	words := (len(text) + 7) / 8
	l := &layout{length: len(text), fixed: make([]uint64, words), masks: make([]uint64, words)}
	cell := 0
	for offset, c := range text {
		for cell < len(board.Cells) && board.Cells[cell] == grid.None {
			cell++
		}
		switch color := a.known[c] - 1; {
		case color == grid.None || strings.IndexByte(" \t,;/\n", c) >= 0 && a.known[c] == 0:
			l.fixed[offset/8] |= uint64(c) << (offset % 8 * 8)
			l.masks[offset/8] |= 0xff << (offset % 8 * 8)
		case cell < len(board.Cells) && color == uint16(board.Cells[cell]):
			l.places = append(l.places, place{int32(cell), int32(offset)})
			cell++
		default:
			return nil
		}
	}
	if slices.ContainsFunc(board.Cells[cell:], func(color uint8) bool { return color != grid.None }) {
		return nil
	}
	return l
}

// fits reports whether a text starts with the layout's fixed bytes.
func (l *layout) fits(text []byte) bool {
	if len(text) < 8*len(l.fixed) {
		return false
	}
	var differences uint64
	for i, fixed := range l.fixed {
		differences |= binary.LittleEndian.Uint64(text[8*i:])&l.masks[i] ^ fixed
	}
	return differences == 0
}

// read fills in a board's cells, and reports whether each is a known colour.
//
//go:noinline
func (l *layout) read(cells []uint8, text []byte, known *[256]uint16) bool {
	var highest uint16
	for _, p := range l.places {
		color := known[text[p.offset]] - 1 // an unknown character wraps round
		cells[p.cell], highest = uint8(color), max(highest, color)
	}
	return highest < grid.None
}
