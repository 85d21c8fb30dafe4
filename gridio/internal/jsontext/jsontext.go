// Package jsontext walks JSON as slices of its text, so that every fault has a line and a column.
// Package json checks the syntax of a value first, and the functions here rely on that.
package jsontext

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

const (
	maxDepth = 32
	// formatVersion is the one version of level lines and puzzle files.
	formatVersion = 1
)

// Starts tells an object or an array from a title such as "[Level 1]".
func Starts(line []byte) bool {
	line = bytes.TrimLeftFunc(line, cells.IsBlank)
	if len(line) == 0 || line[0] != '[' {
		return len(line) > 0 && line[0] == '{'
	}
	inside := bytes.TrimLeftFunc(line[1:], cells.IsBlank)
	return len(inside) == 0 || strings.IndexByte(`[{]"'0123456789`, inside[0]) >= 0
}

// A valueExtent finds the end of a string, an array or an object, which may come in pieces.
type valueExtent struct {
	length, depth int
	inString      bool
}

var isMark = [256]bool{'"': true, '\\': true, '[': true, ']': true, '{': true, '}': true}

// advance goes on through text, and reports whether the value ended or nested too deep.
func (e *valueExtent) advance(text []byte) (done bool) {
	at, depth, inString := e.length, e.depth, e.inString
	for ; at < len(text); at++ {
		if !isMark[text[at]] {
			continue
		}
		switch c := text[at]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			at++
		case inString:
		case c == '[' || c == '{':
			depth++
		default:
			depth--
		}
		done = depth == 0 && !inString || depth > maxDepth
		if done {
			at++
			break
		}
	}
	*e = valueExtent{at, depth, inString}
	return done
}

// Next takes one array or object off a Scanner, and checks its syntax.
func Next(in *textio.Scanner) (parse.Span, error) {
	in.SkipBlank()
	var extent valueExtent
	for !extent.advance(in.Buffered()) && in.Fill() {
	}
	p := parse.Unread(in, min(extent.length, len(in.Buffered())))
	in.Skip(len(p.Text))
	switch {
	case in.Err() != nil:
		return p, in.Err()
	case extent.depth > maxDepth:
		return p, p.ErrorAt(p.Text[len(p.Text)-1:], "the JSON nests deeper than the limit of %d levels", maxDepth)
	case !textio.IsText(p.Text):
		return p, p.Refuse(p.Text, "")
	case json.Valid(p.Text):
		return p, nil
	}
	err := json.Unmarshal(p.Text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return p, p.ErrorAt(p.Text[max(0, syntax.Offset-1):], "this is not valid JSON: %v", err)
	}
	return p, err
}

// Only reads a text that is one array or object.
func Only(in *textio.Scanner) (parse.Span, error) {
	in.Rest() // so that the window no longer moves
	p, err := Next(in)
	if extra := in.Token(); err == nil && extra != nil {
		err = parse.Unread(in, len(extra)).Refuse(extra, "follows the end of the JSON")
	}
	return p, err
}

// Inside returns the text from the first item of an array or object on, or nothing if it has none.
func Inside(value []byte) []byte { return SkipGap(value[1 : len(value)-1]) }

// SkipGap drops the white space, commas and colons that a text starts with.
func SkipGap(text []byte) []byte {
	for len(text) > 0 && isGap(text[0]) {
		text = text[1:]
	}
	return text
}

func isGap(c byte) bool { return c == ',' || c == ':' || c <= ' ' }

// Cut takes the first item off the inside of a valid array or object.
func Cut(items []byte) (item, rest []byte) {
	length := 1
	if isMark[items[0]] {
		var extent valueExtent
		extent.advance(items)
		length = extent.length
	}
	for length < len(items) && !isGap(items[length]) {
		length++
	}
	return items[:length], SkipGap(items[length:])
}

// Items yields the items of a valid array.
func Items(array []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := Inside(array); len(rest) > 0; {
			var item []byte
			item, rest = Cut(rest)
			if !yield(item) {
				return
			}
		}
	}
}

// String returns a valid string's text, or a number as it is written.
func String(value []byte) (text string) {
	switch {
	case value[0] != '"':
		return string(value)
	case bytes.IndexByte(value, '\\') < 0:
		return string(value[1 : len(value)-1])
	}
	_ = json.Unmarshal(value, &text) // it is known to be valid
	return text
}

// Pairs yields the keys of a valid object, in their quotes, and the values.
func Pairs(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for rest := Inside(object); len(rest) > 0; {
			var key, value []byte
			key, rest = Cut(rest)
			value, rest = Cut(rest)
			if !yield(key, value) {
				return
			}
		}
	}
}

// Members stores in values[i] the value of keys[i], or nil if that is missing or null.
// It calls unknown for any other key.
func Members(p parse.Span, object []byte, keys []string, values [][]byte, unknown func(key, value []byte) error) error {
	for key, value := range Pairs(object) {
		name := key[1 : len(key)-1]
		if bytes.IndexByte(name, '\\') >= 0 {
			name = []byte(String(key))
		}
		switch i := slices.Index(keys, string(name)); {
		case i < 0:
			if err := unknown(key, value); err != nil {
				return err
			}
		case values[i] != nil:
			return p.ErrorAt(key, "the key %s is there twice", key)
		case string(value) != "null":
			values[i] = value
		}
	}
	return nil
}

// Whole reads a whole number within bounds. What names it in an error.
func Whole(p parse.Span, value []byte, what string, least, most int64) (int64, error) {
	n, ok := numbers.ParseWhole(value)
	if !ok || n < least || n > most {
		return 0, p.ErrorAt(value, "%s is a whole number from %d to %d, not %s", what, least, most, Show(value))
	}
	return n, nil
}

// Show names a value in a message.
func Show(value []byte) string {
	switch value[0] {
	case '[':
		return "an array"
	case '{':
		return "an object"
	case '"':
		return "the string " + textio.Quote([]byte(String(value)))
	}
	return string(value[:min(len(value), 40)])
}

// CheckVersion looks at the version of an object before its keys are judged, since a later version may have others.
func CheckVersion(p parse.Span, object []byte) error {
	var version [1][]byte
	err := Members(p, object, []string{"version"}, version[:], func(_, _ []byte) error { return nil })
	if n, ok := numbers.ParseWhole(version[0]); version[0] != nil && !(ok && n == formatVersion) {
		return p.ErrorAt(version[0], "unknown version: this gridstamp reads version %d, not %s",
			formatVersion, Show(version[0]))
	}
	return err
}

// Name reads the "name" of a level, a puzzle or a button.
func Name(p parse.Span, value []byte) (string, error) {
	if value[0] != '"' && !parse.IsDigit(value[0]) {
		return "", p.ErrorAt(value, `"name" is a string, not %s`, Show(value))
	}
	return String(value), nil
}
