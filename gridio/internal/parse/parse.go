// Package parse holds what gridio's readers of text share: faults that know their line and column,
// a cap on notices, and the smallest words of a file.
package parse

import (
	"bytes"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// An Error is a fault at a known place in a text. Its caller adds the file's name.
type Error struct {
	// Line and Column count from 1, Column in characters. Column is 0 for a whole line.
	Line, Column int
	Cause        string
	// Err, if set, is the error whose text is Cause. It may be a *grid.OptionError.
	Err error
}

func (e *Error) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf keeps the options among args typed. The first of them is the one that would cure the fault.
func Errorf(line, column int, format string, args ...any) error {
	err := option.Advisef(format, args...)
	return &Error{Line: line, Column: column, Cause: err.Error(), Err: err}
}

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

// MostNotices is how many remarks a Notifier passes on.
const MostNotices = 5

// A Notifier passes remarks on, but only the first few, so that a long file makes no flood.
type Notifier struct {
	Notice func(string)
	sent   int
}

// Notef passes a remark on.
func (n *Notifier) Notef(format string, args ...any) {
	n.sent++
	switch {
	case n.Notice == nil:
	case n.sent <= MostNotices:
		n.Notice(fmt.Sprintf(format, args...))
	case n.sent == MostNotices+1:
		n.Notice("more notices like these are left out")
	}
}

// IsListening reports whether another remark would be passed on in any form.
func (n *Notifier) IsListening() bool { return n.Notice != nil && n.sent <= MostNotices }

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// Counted returns "1 cell" or "2 cells".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// SizeLine reads the size above a grid, such as "4 5", "4x5" or "4". Either number may count the rows.
func SizeLine(line []byte) (one, other int, ok bool) {
	if len(line) == 0 || len(line) > 32 || !IsDigit(line[0]) {
		return 0, 0, false
	}
	var sides []int
	isBetween := func(r rune) bool { return cells.IsGap(r) || r == 'x' || r == 'X' || r == '×' }
	for field := range bytes.FieldsFuncSeq(line, isBetween) {
		side, ok := Natural(field)
		if !ok || side < 1 || side > grid.MaxCells || len(sides) == 2 {
			return 0, 0, false
		}
		sides = append(sides, side)
	}
	return sides[0], sides[len(sides)-1], true
}

// Natural reads up to nine digits and nothing else.
func Natural(field []byte) (n int, ok bool) {
	if len(field) == 0 || len(field) > 9 {
		return 0, false
	}
	for _, c := range field {
		if !IsDigit(c) {
			return 0, false
		}
		n = 10*n + int(c-'0')
	}
	return n, true
}
