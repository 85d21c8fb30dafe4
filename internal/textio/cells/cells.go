// Package cells cuts the text of a grid into rows and cells, as people type it and spreadsheets save it.
// What a cell means is up to the caller.
//
// Every result is a slice of the text with its capacity uncut, from which a caller can work out its position.
// The package imports nothing of this module, so that package grid can use it.
package cells

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// EmojiSelector may follow a symbol such as ⬜ to ask for its emoji form.
const EmojiSelector = "\ufe0f"

// IsBlank reports whether a character is white space of any script, or one of the
// unseen marks that editors leave: a zero-width space, a stray byte order mark, DOS's end of file.
func IsBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r' || r == 0x1a
	}
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

// IsGap reports whether a character separates cells.
func IsGap(r rune) bool { return r == ',' || r == ';' || IsBlank(r) }

// IsFiller reports whether a character can be part of an empty row.
func IsFiller(r rune) bool { return r == '"' || IsGap(r) }

// IsEmptyRow reports whether a line has only separators and quotes.
func IsEmptyRow(line []byte) bool { return len(bytes.TrimLeftFunc(line, IsFiller)) == 0 }

// Trim is bytes.TrimFunc, but an empty result keeps its position.
func Trim(text []byte, drop func(rune) bool) []byte {
	if kept := bytes.TrimFunc(text, drop); len(kept) > 0 {
		return kept
	}
	return text[:0]
}

// TrimRow drops the blank space around a row, and the empty fields that a spreadsheet leaves after it.
func TrimRow(line []byte) []byte {
	if IsEmptyRow(line) {
		return nil
	}
	return Unquote(Trim(bytes.TrimRightFunc(line, IsGap), IsBlank))
}

// Unquote drops the double quotes around a field.
func Unquote(field []byte) []byte {
	if len(field) >= 2 && field[0] == '"' && bytes.IndexByte(field[1:], '"') == len(field)-2 {
		return Trim(field[1:len(field)-1], IsBlank)
	}
	return field
}

// IndexUnquoted is bytes.IndexFunc for what lies outside double quotes.
func IndexUnquoted(row []byte, match func(rune) bool) int {
	quoted := false
	return bytes.IndexFunc(row, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && match(r)
	})
}

// CutCharacter takes the first character off a row, with its emoji selector.
func CutCharacter(row []byte) (cell, rest []byte) {
	_, size := utf8.DecodeRune(row)
	if bytes.HasPrefix(row[size:], []byte(EmojiSelector)) {
		size += len(EmojiSelector)
	}
	return row[:size], row[size:]
}

// CutField takes a field and one separator off a row, so that two commas or tabs together leave an empty field.
func CutField(row []byte) (cell, rest []byte) {
	end := IndexUnquoted(row, IsGap)
	if end < 0 {
		return Unquote(row), nil
	}
	isPadding := func(r rune) bool { return r != '\t' && IsBlank(r) }
	rest = bytes.TrimLeftFunc(row[end:], isPadding)
	switch {
	case len(rest) == 0:
	case rest[0] == '\t':
		rest = bytes.TrimLeftFunc(rest[1:], isPadding)
	case rest[0] == ',' || rest[0] == ';':
		rest = bytes.TrimLeftFunc(rest[1:], IsBlank)
	}
	return Unquote(row[:end]), rest
}

// Mark returns the colour that a character usually stands for in a two-colour picture: 0 for off, 1 for on.
func Mark(r rune) (color uint8, ok bool) {
	switch unicode.ToLower(r) {
	case '.', '-', 'w', '⬜':
		return 0, true
	case '#', 'x', '*', 'o', '+', 'b', 'r', '⬛':
		return 1, true
	}
	return 0, false
}

// Matrix reports whether a whole text is a grid as MATLAB writes it, and returns it without its brackets.
// CutMatrixRow takes the rows off that.
//
// Without brackets it is one line with semicolons between groups of cells, such as "1 1 0;1 0 0", while
// "1;1;0" is one row and no matrix. In brackets, a line end closes a row too, and "[1;1;0]" is a column.
// JSON is never a matrix.
//
// A group has separators in it. Where cells may also stand side by side, as in "110;100",
// isRun says which fields are such runs. It may be nil.
func Matrix(text []byte, isRun func(field []byte) bool) (inside []byte, ok bool) {
	text = Trim(text, IsBlank)
	if len(text) > 0 && text[0] == '[' {
		return bracketed(text)
	}
	text = bytes.TrimRightFunc(text, IsGap)
	if bytes.IndexByte(text, ';') < 0 || bytes.ContainsAny(text, "\n/") {
		return nil, false
	}
	for rest := text; len(rest) > 0; {
		var group []byte
		group, rest = CutMatrixRow(rest)
		group = TrimRow(group)
		if bytes.ContainsFunc(group, IsGap) || isRun != nil && len(group) > 0 && isRun(group) {
			return text, true
		}
	}
	return nil, false
}

func bracketed(text []byte) (inside []byte, ok bool) {
	inside, closed := bytes.CutSuffix(bytes.TrimRightFunc(text[1:], IsGap), []byte("]"))
	if !closed || bytes.ContainsAny(inside, `[]{"`) {
		return nil, false
	}
	// Without a semicolon, commas make it a JSON array, whose shape nobody has stated.
	if bytes.IndexByte(inside, ';') < 0 && bytes.IndexByte(inside, ',') >= 0 {
		return nil, false
	}
	inside = Trim(inside, IsBlank)
	return inside, bytes.ContainsFunc(inside, IsGap)
}

// CutMatrixRow takes the first row off what Matrix returned, with the semicolon or line end after it, or both.
func CutMatrixRow(inside []byte) (row, rest []byte) {
	end := bytes.IndexAny(inside, ";\n")
	if end < 0 {
		return inside, nil
	}
	return inside[:end], bytes.TrimLeftFunc(inside[end+1:], IsBlank)
}
