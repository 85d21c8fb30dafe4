package gridio

import (
	"bytes"
	"fmt"

	"github.com/gridstamp/gridstamp/internal/textio"
)

// A span reports faults at slices of its text.
type span textio.Span

func unread(in *textio.Scanner, n int) span { return span(in.Unread(n)) }

func (p span) from(piece []byte) span { return span(textio.Span(p).From(piece)) }

func (p span) lineOf(piece []byte) int { return p.from(piece).Line }

func (p span) errorAt(piece []byte, format string, args ...any) error {
	at := p.from(piece)
	return syntaxErrorf(at.Line, at.Column, format, args...)
}

// refuse quotes a slice of the text, and says what is wrong with it.
func (p span) refuse(piece []byte, format string, args ...any) error {
	if !textio.IsText(piece) {
		return p.errorAt(piece, "%s", textio.Complaint(piece, ""))
	}
	return p.errorAt(piece, "%s "+format, append([]any{textio.Quote(piece)}, args...)...)
}

// trim is bytes.TrimFunc, but an empty result keeps its position.
func trim(piece []byte, drop func(rune) bool) []byte {
	if kept := bytes.TrimFunc(piece, drop); len(kept) > 0 {
		return kept
	}
	return piece[:0]
}

// unquote drops the double quotes around a field.
func unquote(field []byte) []byte {
	if len(field) >= 2 && field[0] == '"' && bytes.IndexByte(field[1:], '"') == len(field)-2 {
		return trim(field[1:len(field)-1], textio.IsBlank)
	}
	return field
}

// indexUnquoted is bytes.IndexFunc for what lies outside double quotes.
func indexUnquoted(row []byte, match func(rune) bool) int {
	quoted := false
	return bytes.IndexFunc(row, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && match(r)
	})
}

func isCellGap(r rune) bool { return r == ',' || r == ';' || textio.IsBlank(r) }

// isFiller reports whether a character can be part of an empty row.
func isFiller(r rune) bool { return r == '"' || isCellGap(r) }

func isEmptyRow(line []byte) bool { return len(bytes.TrimLeftFunc(line, isFiller)) == 0 }

func isDigit(c byte) bool { return c-'0' <= 9 }

// counted returns "1 cell" or "2 cells".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
