package textio

import "bytes"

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
	ends := bytes.Count(p.Text[:offset], []byte{'\n'})
	if ends > 0 {
		p.Column = 1
	}
	return Span{p.Text[offset:], p.Line + ends, p.Column + countCharacters(LastLine(p.Text[:offset]))}
}
