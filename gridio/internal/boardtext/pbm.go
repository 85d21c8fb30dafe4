package boardtext

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// IsRawPBM reports whether a file that starts with these bytes is a binary (P4) PBM image.
// Three bytes are enough to tell; more tell it from a text whose title starts with "P4".
func IsRawPBM(start []byte) bool {
	if len(start) < 3 || string(start[:2]) != "P4" || !textio.IsSpace(start[2]) && start[2] != '#' {
		return false
	}
	for _, b := range start[2:] {
		if !textio.IsSpace(b) {
			return b == '#' || b == '-' || parse.IsDigit(b)
		}
	}
	return true
}

// A PBMHeader is the start of a P4 image.
type PBMHeader struct {
	Rows, Cols int
	Length     int64 // in bytes
}

// RasterBytes returns the length of the rows that follow the header.
func (h PBMHeader) RasterBytes() int64 { return int64(h.Rows) * int64(bitrows.Stride(h.Cols)) }

// CutShort is the error for an image that has only so many bytes of its rows.
func (h PBMHeader) CutShort(found int64) error {
	return fmt.Errorf("the PBM image is cut short: %d wide and %d high, it needs %d bytes after its header and has %d",
		h.Cols, h.Rows, h.RasterBytes(), found)
}

// ReadPBMHeader reads "P4", the width and the height, and the one blank that ends them.
func ReadPBMHeader(r *bufio.Reader) (PBMHeader, error) {
	start, err := r.Peek(3)
	if err != nil && err != io.EOF {
		return PBMHeader{}, err
	}
	if !IsRawPBM(start) {
		return PBMHeader{}, errors.New("this is no binary PBM image, which starts with P4")
	}
	s := pbmScanner{r: r, line: 1}
	s.read()
	s.read()
	cols, err := s.side("width")
	if err != nil {
		return PBMHeader{}, err
	}
	rows, err := s.side("height")
	if err != nil {
		return PBMHeader{}, err
	}
	// Programs on Windows end the header with CR LF. Where the LF was really the first
	// byte of the raster, the image comes out one byte short and is refused.
	if next, _ := r.Peek(1); s.last == '\r' && string(next) == "\n" {
		s.read()
	}
	return PBMHeader{rows, cols, s.offset}, bitrows.CheckSize(rows, cols)
}

// A pbmScanner reads a header by bytes. After an error, last is 0.
type pbmScanner struct {
	r            *bufio.Reader
	last         byte
	err          error
	offset       int64
	line, column int
}

func (s *pbmScanner) read() {
	if s.last == '\n' {
		s.line, s.column = s.line+1, 0
	}
	s.last, s.err = s.r.ReadByte()
	s.offset++
	s.column++
}

// next reads one byte, or a whole comment as the line end that closes it.
func (s *pbmScanner) next() {
	s.read()
	if s.last == '#' {
		for s.err == nil && s.last != '\n' && s.last != '\r' {
			s.read()
		}
	}
}

// side reads a number and the blank after it.
func (s *pbmScanner) side(name string) (int, error) {
	for s.next(); textio.IsSpace(s.last); {
		s.next()
	}
	line, column, value := s.line, s.column, int64(0)
	for ; parse.IsDigit(s.last); s.next() {
		value = 10*value + int64(s.last-'0')
		if value > math.MaxInt32 {
			return 0, parse.Errorf(line, column, "the %s of the PBM image passes the limit of %d", name, math.MaxInt32)
		}
	}
	switch {
	case s.err == io.EOF:
		return 0, parse.Errorf(s.line, s.column, "the PBM image is cut short in its header, at the %s", name)
	case s.err != nil:
		return 0, s.err
	case !textio.IsSpace(s.last):
		return 0, parse.Errorf(s.line, s.column,
			"%q is no part of the PBM image's %s, which is a whole number", []byte{s.last}, name)
	}
	return int(value), nil
}

// isBinary reports whether the input is P4 images, once skipToLevel has looked.
func (r *Reader) isBinary() bool { return r.in == nil }

func (r *Reader) atRawPBM() bool {
	start, _ := r.source.Peek(1)
	for r.count > 0 && len(start) > 0 && textio.IsSpace(start[0]) {
		_, _ = r.source.Discard(1)
		start, _ = r.source.Peek(1)
	}
	if string(start) != "P" {
		return false // and a person who types a board is not kept waiting for more
	}
	start, _ = r.source.Peek(16)
	return IsRawPBM(start)
}

// readRawPBM reads one P4 image into memory, and leaves the source at the byte after it.
func (r *Reader) readRawPBM() error {
	header, err := ReadPBMHeader(r.source)
	if err != nil {
		return err
	}
	if err := checkImageSize(header.Rows, header.Cols); err != nil {
		return err
	}
	// The buffer grows with the data, so a header that lies costs no memory.
	raster, err := io.ReadAll(io.LimitReader(r.source, header.RasterBytes()))
	if err != nil {
		return err
	}
	if int64(len(raster)) < header.RasterBytes() {
		return header.CutShort(int64(len(raster)))
	}
	board, err := bitrows.Load(bitrows.Packed{Cols: header.Cols, Bits: raster})
	if err == nil {
		r.board, r.level.Line = *board, 1
	}
	return err
}

// checkImageSize refuses an image that can't be held at a byte a cell.
func checkImageSize(rows, cols int) error {
	if rows > grid.MaxCells/cols {
		return fmt.Errorf("a %dx%d board passes the limit of %d cells in memory", rows, cols, grid.MaxCells)
	}
	return memory.Check(fmt.Sprintf("a %dx%d board", rows, cols), float64(rows)*float64(cols), 0)
}

func (r *Reader) startsPlainPBM() bool {
	return StartsPlainPBM(r.firstLine()) && !slices.Contains(r.alphabet.symbols, 'P')
}

// StartsPlainPBM tells a plain (P1) PBM image from a title such as "P1 hard".
func StartsPlainPBM(line []byte) bool {
	rest, found := bytes.CutPrefix(cells.Trim(line, cells.IsBlank), []byte("P1"))
	after := cells.Trim(rest, cells.IsBlank)
	return found && (len(after) == 0 || after[0] == '#' || len(after) < len(rest) && parse.IsDigit(after[0]))
}

// readPlainPBM reads "P1", the width, the height and the pixels, with any white space and comments among them.
func (r *Reader) readPlainPBM() error {
	in, board := r.in, &r.board
	in.SkipBlank()
	in.Skip(len("P1"))
	var sides [2]int
	for i, name := range []string{"width", "height"} {
		token := plainPBMToken(in)
		side, err := strconv.Atoi(string(token))
		if err != nil || side < 1 || side > grid.MaxCells/max(1, sides[0]) {
			return parse.Unread(in, len(token)).Refuse(token,
				"can't be the %s of a PBM image, which has from 1 to %d cells", name, grid.MaxCells)
		}
		sides[i] = side
		in.Skip(len(token))
	}
	if err := checkImageSize(sides[1], sides[0]); err != nil {
		return err
	}
	// The cells grow with the data, so a header that lies costs no memory.
	*board = grid.Board{Rows: sides[1], Cols: sides[0], Cells: board.Cells[:0]}
	for want := board.Rows * board.Cols; len(board.Cells) < want; {
		if plainPBMToken(in) == nil {
			if err := in.Err(); err != nil {
				return err
			}
			return parse.Unread(in, 0).ErrorAt(nil, "the PBM image is cut short: %d wide and %d high, it has only %s",
				board.Cols, board.Rows, parse.Counted(len(board.Cells), "pixel"))
		}
		if have := len(board.Cells); have > want/16 { // at once, or the outgrown copies would add up
			board.Cells = slices.Grow(board.Cells, want-have)
		}
		text, used := in.Buffered(), 0
		for ; used < len(text) && len(board.Cells) < want; used++ {
			if c := text[used]; c == '0' || c == '1' {
				board.Cells = append(board.Cells, c-'0')
			} else if !textio.IsSpace(c) {
				break
			}
		}
		in.Skip(used)
		if used == 0 {
			pixel, _ := cells.CutCharacter(text)
			return parse.Unread(in, len(pixel)).Refuse(pixel, "is no pixel of a PBM image, which has only 0 and 1")
		}
	}
	if token := plainPBMToken(in); len(token) > 0 && parse.IsDigit(token[0]) {
		return parse.Unread(in, 0).ErrorAt(nil,
			"the PBM image has more pixels than its header says: %d wide and %d high", board.Cols, board.Rows)
	}
	return in.Err()
}

// plainPBMToken skips white space and comments, and returns the token after them, still unread.
func plainPBMToken(in *textio.Scanner) []byte {
	for {
		token := in.Token()
		if comment := bytes.IndexByte(token, '#'); comment < 0 {
			return token
		} else if comment > 0 {
			return token[:comment]
		}
		line, _ := in.PeekLine(0)
		in.Skip(len(line))
	}
}
