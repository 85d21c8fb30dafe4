package gridio

// encoding/json checks the syntax of a value. The functions here then walk it as
// slices of its span, so that every fault has a line and a column.

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
)

const (
	maxJSONDepth = 32
	// formatVersion is the one version of level lines and puzzle files.
	formatVersion = 1
)

// startsJSON tells an object or an array from a title such as "[Level 1]".
func startsJSON(line []byte) bool {
	line = bytes.TrimLeftFunc(line, textio.IsBlank)
	if len(line) == 0 || line[0] != '[' {
		return len(line) > 0 && line[0] == '{'
	}
	inside := bytes.TrimLeftFunc(line[1:], textio.IsBlank)
	return len(inside) == 0 || strings.IndexByte(`[{]"'0123456789`, inside[0]) >= 0
}

// A jsonExtent finds the end of a string, an array or an object, which may come in pieces.
type jsonExtent struct {
	length, depth int
	inString      bool
}

var isJSONMark = [256]bool{'"': true, '\\': true, '[': true, ']': true, '{': true, '}': true}

// advance goes on through text, and reports whether the value ended or nested too deep.
func (e *jsonExtent) advance(text []byte) (done bool) {
	at, depth, inString := e.length, e.depth, e.inString
	for ; at < len(text); at++ {
		if !isJSONMark[text[at]] {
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
		done = depth == 0 && !inString || depth > maxJSONDepth
		if done {
			at++
			break
		}
	}
	*e = jsonExtent{at, depth, inString}
	return done
}

// nextJSON takes one array or object off a Scanner, and checks its syntax.
func nextJSON(in *textio.Scanner) (span, error) {
	in.SkipBlank()
	var extent jsonExtent
	for !extent.advance(in.Buffered()) && in.Fill() {
	}
	p := unread(in, min(extent.length, len(in.Buffered())))
	in.Skip(len(p.Text))
	switch {
	case in.Err() != nil:
		return p, in.Err()
	case extent.depth > maxJSONDepth:
		return p, p.errorAt(p.Text[len(p.Text)-1:], "the JSON nests deeper than the limit of %d levels", maxJSONDepth)
	case !textio.IsText(p.Text):
		return p, p.refuse(p.Text, "")
	case json.Valid(p.Text):
		return p, nil
	}
	err := json.Unmarshal(p.Text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return p, p.errorAt(p.Text[max(0, syntax.Offset-1):], "this is not valid JSON: %v", err)
	}
	return p, err
}

// onlyJSON reads a text that is one array or object.
func onlyJSON(in *textio.Scanner) (span, error) {
	in.Rest() // so that the window no longer moves
	p, err := nextJSON(in)
	if extra := in.Token(); err == nil && extra != nil {
		err = unread(in, len(extra)).refuse(extra, "follows the end of the JSON")
	}
	return p, err
}

// insideJSON returns the text from the first item of an array or object on, or nothing if it has none.
func insideJSON(value []byte) []byte { return skipJSONGap(value[1 : len(value)-1]) }

func skipJSONGap(text []byte) []byte {
	for len(text) > 0 && isJSONGap(text[0]) {
		text = text[1:]
	}
	return text
}

func isJSONGap(c byte) bool { return c == ',' || c == ':' || c <= ' ' }

// cutJSON takes the first item off the inside of a valid array or object.
func cutJSON(items []byte) (item, rest []byte) {
	length := 1
	if isJSONMark[items[0]] {
		var extent jsonExtent
		extent.advance(items)
		length = extent.length
	}
	for length < len(items) && !isJSONGap(items[length]) {
		length++
	}
	return items[:length], skipJSONGap(items[length:])
}

// jsonItems yields the items of a valid array.
func jsonItems(array []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := insideJSON(array); len(rest) > 0; {
			var item []byte
			item, rest = cutJSON(rest)
			if !yield(item) {
				return
			}
		}
	}
}

// jsonString returns a valid string's text, or a number as it is written.
func jsonString(value []byte) (text string) {
	switch {
	case value[0] != '"':
		return string(value)
	case bytes.IndexByte(value, '\\') < 0:
		return string(value[1 : len(value)-1])
	}
	_ = json.Unmarshal(value, &text) // it is known to be valid
	return text
}

// jsonMembers stores in values[i] the value of keys[i], or nil if that is missing or null.
// It calls unknown for any other key.
func (p span) jsonMembers(object []byte, keys []string, values [][]byte, unknown func(key []byte) error) error {
	var key, value []byte
	for rest := insideJSON(object); len(rest) > 0; {
		key, rest = cutJSON(rest)
		value, rest = cutJSON(rest)
		name := key[1 : len(key)-1]
		if bytes.IndexByte(name, '\\') >= 0 {
			name = []byte(jsonString(key))
		}
		switch i := slices.Index(keys, string(name)); {
		case i < 0:
			if err := unknown(key); err != nil {
				return err
			}
		case values[i] != nil:
			return p.errorAt(key, "the key %s is there twice", key)
		case string(value) != "null":
			values[i] = value
		}
	}
	return nil
}

// jsonWhole reads a whole number within bounds. What names it in an error.
func (p span) jsonWhole(value []byte, what string, least, most int64) (int64, error) {
	n, ok := numbers.ParseWhole(value)
	if !ok || n < least || n > most {
		return 0, p.errorAt(value, "%s is a whole number from %d to %d, not %s", what, least, most, showJSON(value))
	}
	return n, nil
}

// showJSON names a value in a message.
func showJSON(value []byte) string {
	switch value[0] {
	case '[':
		return "an array"
	case '{':
		return "an object"
	case '"':
		return "the string " + textio.Quote([]byte(jsonString(value)))
	}
	return string(value[:min(len(value), 40)])
}

// checkVersion looks at the version of an object before its keys are judged, since a later version may have others.
func (p span) checkVersion(object []byte) error {
	var version [1][]byte
	err := p.jsonMembers(object, []string{"version"}, version[:], func([]byte) error { return nil })
	if n, ok := numbers.ParseWhole(version[0]); version[0] != nil && !(ok && n == formatVersion) {
		return p.errorAt(version[0], "unknown version: this gridstamp reads version %d, not %s",
			formatVersion, showJSON(version[0]))
	}
	return err
}
