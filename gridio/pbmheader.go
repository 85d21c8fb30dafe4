package gridio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/bitrows"
)

// isPBM reports whether a file that starts with these bytes is a binary (P4) PBM image.
// Three bytes are enough to tell; more tell it from a text whose title starts with "P4".
func isPBM(start []byte) bool {
	if len(start) < 3 || string(start[:2]) != "P4" || !isPBMSpace(start[2]) && start[2] != '#' {
		return false
	}
	for _, b := range start[2:] {
		if !isPBMSpace(b) {
			return b == '#' || b == '-' || '0' <= b && b <= '9'
		}
	}
	return true
}

// PBMSize returns the size in the header of a P4 image that starts with these bytes, if they hold one.
func PBMSize(start []byte) (rows, cols int, ok bool) {
	header, err := readPBMHeader(bufio.NewReader(bytes.NewReader(start)))
	return header.rows, header.cols, err == nil
}

func isPBMSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

type pbmHeader struct {
	rows, cols int
	length     int64 // in bytes
}

func (h pbmHeader) rasterBytes() int64 { return int64(h.rows) * int64(bitrows.Stride(h.cols)) }

func (h pbmHeader) cutShort(found int64) error {
	return fmt.Errorf("the PBM image is cut short: %d wide and %d high, it needs %d bytes after its header and has %d",
		h.cols, h.rows, h.rasterBytes(), found)
}

// readPBMHeader reads "P4", the width and the height, and the one blank that ends them.
func readPBMHeader(r *bufio.Reader) (pbmHeader, error) {
	start, err := r.Peek(3)
	if err != nil && err != io.EOF {
		return pbmHeader{}, err
	}
	if !isPBM(start) {
		return pbmHeader{}, errors.New("this is no binary PBM image, which starts with P4")
	}
	s := pbmScanner{r: r, line: 1}
	s.read()
	s.read()
	cols, err := s.side("width")
	if err != nil {
		return pbmHeader{}, err
	}
	rows, err := s.side("height")
	if err != nil {
		return pbmHeader{}, err
	}
	// Programs on Windows end the header with CR LF. Where the LF was really the first
	// byte of the raster, the image comes out one byte short and is refused.
	if next, _ := r.Peek(1); s.last == '\r' && string(next) == "\n" {
		s.read()
	}
	return pbmHeader{rows, cols, s.offset}, bitrows.CheckSize(rows, cols)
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
	for s.next(); isPBMSpace(s.last); {
		s.next()
	}
	line, column, value := s.line, s.column, int64(0)
	for ; '0' <= s.last && s.last <= '9'; s.next() {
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
	case !isPBMSpace(s.last):
		return 0, parse.Errorf(s.line, s.column,
			"%q is no part of the PBM image's %s, which is a whole number", []byte{s.last}, name)
	}
	return int(value), nil
}
