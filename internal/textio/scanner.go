// Package textio is the one place where bytes become text.
//
// A byte order mark picks the encoding, which is otherwise UTF-8, and every kind
// of line end becomes "\n". Readers take the text by lines, by tokens, or a whole
// window at a time, and may mix the three.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

const (
	// MaxSpan is the usual Limit of a Scanner.
	MaxSpan = 128 << 20

	// Reads start small, since most inputs are, and grow to a size that stays in cache.
	firstRead = 4 << 10
	lastRead  = 64 << 10
)

// ErrTooLong is part of the error for a text that passes a Scanner's Limit.
var ErrTooLong = errors.New("one line, grid or JSON value is too long")

var lineEnd = []byte{'\n'}

// A Scanner is a window on a text. What it returns is valid until it next reads.
type Scanner struct {
	// Limit is the most bytes in the window, and so in one line, board or JSON value.
	Limit int

	source   io.Reader
	readSize int // 0 before the first read
	afterCR  bool
	err      error

	text  []byte // text[start:] is unread
	start int
	// What has left the window: its line ends, and the characters after the last of them.
	goneLines   int
	goneColumns int

	// text[:counted] holds countedLines line ends, and all of it heldLines.
	counted, countedLines, heldLines int
}

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{Limit: MaxSpan, source: r}
}

// Err returns what stopped the Scanner, or nil if that was the end of the text.
func (s *Scanner) Err() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// Buffered returns the unread part of the window.
func (s *Scanner) Buffered() []byte { return s.text[s.start:] }

// Skip marks the first n bytes of Buffered as read.
func (s *Scanner) Skip(n int) { s.start += n }

// Fill adds text to the end of Buffered, and reports whether there was any.
func (s *Scanner) Fill() bool { return s.fill(lastRead) }

// FillTo fills until Buffered has so many bytes, or the text ends. It reads little
// beyond them, since what a caller leaves in the window has to be moved.
func (s *Scanner) FillTo(length int) {
	for len(s.Buffered()) < length && s.fill(max(length-len(s.Buffered()), firstRead)) {
	}
}

func (s *Scanner) fill(most int) bool {
	if s.readSize == 0 {
		s.readSize = firstRead
		s.source, s.err = AsUTF8(s.source)
	}
	if s.err != nil {
		return false
	}
	s.dropRead()
	held := len(s.text)
	switch {
	case held > s.Limit:
		s.err = fmt.Errorf("from line %d on, %w: the limit is %d MiB", s.goneLines+1, ErrTooLong, s.Limit>>20)
	case held >= lastRead && bytes.IndexByte(s.text[held-firstRead:], 0) >= 0:
		s.err = fmt.Errorf("line %d: %s", s.goneLines+1, notText)
	}
	for len(s.text) == held && s.err == nil {
		s.readMore(min(most, s.readSize))
	}
	return len(s.text) > held
}

func (s *Scanner) dropRead() {
	if s.start == 0 {
		return
	}
	line, column := s.Position(0)
	s.goneLines, s.goneColumns = line-1, column-1
	s.text = s.text[:copy(s.text, s.Buffered())]
	s.heldLines -= s.countedLines
	s.start, s.counted, s.countedLines = 0, 0, 0
}

// AsUTF8 returns a text without its byte order mark, or io.EOF if it is empty. UTF-8 passes no decoder, which
// would copy every byte. It waits for a second byte only if the first may start a mark, since a person may be typing.
func AsUTF8(r io.Reader) (io.Reader, error) {
	const mark = "\ufeff"
	source := bufio.NewReader(r)
	start, err := source.Peek(1)
	if err != nil || start[0] < mark[0] {
		return source, err
	}
	if start, _ = source.Peek(len(mark)); string(start) == mark {
		_, err = source.Discard(len(mark))
		return source, err
	}
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop)), nil
}

func (s *Scanner) readMore(most int) {
	if need := len(s.text) + most; need > cap(s.text) {
		// Untouched capacity is free, and each copy leaves its old window behind, so a large one grows only once.
		size := 4 * len(s.text)
		if size > s.Limit/8 {
			size = s.Limit + lastRead
		}
		s.err = memory.Check("so long a line, grid or JSON value", float64(size), 0)
		if s.err != nil {
			return
		}
		s.text = append(make([]byte, 0, max(need+most, size)), s.text...)
	}
	room := s.text[len(s.text):][:most]
	n, err := s.source.Read(room)
	if n == s.readSize {
		s.readSize = min(4*s.readSize, lastRead)
	}
	if s.afterCR || bytes.IndexByte(room[:n], '\r') >= 0 {
		n = s.unifyLineEnds(room[:n])
	}
	s.text, s.heldLines, s.err = s.text[:len(s.text)+n], s.heldLines+bytes.Count(room[:n], lineEnd), err
}

// unifyLineEnds turns CRLF and CR into LF in place, and returns the new length.
func (s *Scanner) unifyLineEnds(text []byte) (length int) {
	for rest := text; len(rest) > 0; {
		if s.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		end := bytes.IndexByte(rest, '\r')
		s.afterCR = end >= 0
		if end < 0 {
			return length + copy(text[length:], rest)
		}
		length += copy(text[length:], rest[:end+1])
		text[length-1], rest = '\n', rest[end+1:]
	}
	return length
}

// LineAt returns the number, from 1, of the line that holds Buffered()[offset].
func (s *Scanner) LineAt(offset int) int {
	at := s.start + offset
	if at < s.counted {
		s.counted, s.countedLines = 0, 0
	}
	if len(s.text)-at < at-s.counted {
		s.countedLines = s.heldLines - bytes.Count(s.text[at:], lineEnd)
	} else {
		s.countedLines += bytes.Count(s.text[s.counted:at], lineEnd)
	}
	s.counted = at
	return s.goneLines + s.countedLines + 1
}

// Position returns the line and column of Buffered()[offset]. Both count from 1, columns in characters.
func (s *Scanner) Position(offset int) (line, column int) {
	line, before := s.LineAt(offset), s.text[:s.start+offset]
	if s.countedLines == 0 {
		return line, s.goneColumns + countCharacters(before) + 1
	}
	return line, countCharacters(LastLine(before)) + 1
}

// PeekLine returns the line that starts at Buffered()[offset], with its end if it
// has one, and leaves it unread. It returns false after the last line.
func (s *Scanner) PeekLine(offset int) ([]byte, bool) {
	for searched := offset; ; {
		unread := s.Buffered()
		if i := bytes.IndexByte(unread[searched:], '\n'); i >= 0 {
			return unread[offset : searched+i+1], true
		}
		searched = len(unread)
		if !s.Fill() {
			return s.Buffered()[offset:], searched > offset && s.Err() == nil
		}
	}
}

// Rest brings all that is left of the text into the window, and returns Buffered.
func (s *Scanner) Rest() []byte {
	for s.Fill() {
	}
	return s.Buffered()
}

// SkipBlank skips white space and the like, and reports whether anything follows it.
func (s *Scanner) SkipBlank() bool {
	for {
		s.start = len(s.text) - len(bytes.TrimLeftFunc(s.Buffered(), cells.IsBlank))
		if utf8.FullRune(s.Buffered()) || !s.Fill() {
			return s.start < len(s.text)
		}
	}
}

// Token skips white space and returns the token after it, still unread. It is nil at the end.
func (s *Scanner) Token() []byte {
	if !s.SkipBlank() {
		return nil
	}
	for searched := 0; ; {
		unread := s.Buffered()
		if end := bytes.IndexFunc(unread[searched:], cells.IsBlank); end >= 0 {
			return unread[:searched+end]
		}
		// The last character may be cut short.
		searched = max(0, len(unread)-utf8.UTFMax)
		if !s.Fill() {
			break
		}
	}
	if s.Err() != nil {
		return nil
	}
	return s.Buffered()
}

// ReadAll returns a whole text of at most limit bytes.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	s := NewScanner(r)
	s.Limit = limit
	return s.Rest(), s.Err()
}

// A Span is a stretch of text that knows where in its file it starts. Parsers pass
// plain slices of it around, and a position is worked out only when there is a fault.
type Span struct {
	Text         []byte
	Line, Column int
}

// Unread returns the first n bytes of Buffered.
func (s *Scanner) Unread(n int) Span {
	line, column := s.Position(0)
	return Span{s.Buffered()[:n], line, column}
}

// From returns the span from one of its slices on. The slice is located by
// its capacity, which must not have been cut, as bytes.Fields and bytes.Split do.
func (p Span) From(piece []byte) Span {
	offset := min(max(0, cap(p.Text)-cap(piece)), len(p.Text))
	ends := bytes.Count(p.Text[:offset], lineEnd)
	if ends > 0 {
		p.Column = 1
	}
	return Span{p.Text[offset:], p.Line + ends, p.Column + countCharacters(LastLine(p.Text[:offset]))}
}
