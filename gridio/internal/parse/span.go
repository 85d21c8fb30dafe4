package parse

import "github.com/gridstamp/gridstamp/internal/textio"

// A Span reports faults at slices of its text.
type Span textio.Span

// Unread returns the first n bytes that a Scanner has not yet read.
func Unread(in *textio.Scanner, n int) Span { return Span(in.Unread(n)) }

// From returns the span from one of its slices on.
func (p Span) From(piece []byte) Span { return Span(textio.Span(p).From(piece)) }

// LineOf returns the number of the line on which a slice starts.
func (p Span) LineOf(piece []byte) int { return p.From(piece).Line }

// ErrorAt reports a fault at the start of a slice.
func (p Span) ErrorAt(piece []byte, format string, args ...any) error {
	at := p.From(piece)
	return Errorf(at.Line, at.Column, format, args...)
}

// Refuse quotes a slice of the text, and says what is wrong with it.
func (p Span) Refuse(piece []byte, format string, args ...any) error {
	if !textio.IsText(piece) {
		return p.ErrorAt(piece, "%s", textio.Complaint(piece, ""))
	}
	return p.ErrorAt(piece, "%s "+format, append([]any{textio.Quote(piece)}, args...)...)
}
