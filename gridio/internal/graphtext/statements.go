package graphtext

import (
	"bytes"
	"slices"

	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// Cutting a list into statements, the lines that say anything, and a statement into names.

// cutStatement returns the next line that says anything, without its comment and the gaps around it, or nil.
func cutStatement(text []byte) (statement, rest []byte) {
	for len(text) > 0 {
		statement, text, _ = bytes.Cut(text, []byte{'\n'})
		if beforeComment, _, found := cutAt(statement, '#'); found && !mayBeInName(statement, beforeComment) {
			statement = beforeComment
		}
		statement = trimEmptyFields(statement)
		// Excel names its separator in a line "sep=;".
		if !cells.IsEmptyRow(statement) && string(statement) != "sep=" {
			return statement, text
		}
	}
	return nil, nil
}

// mayBeInName reports whether the # of a line may belong to the word before it, as in "C# D" or "B C#".
func mayBeInName(line, beforeComment []byte) bool {
	rest := cells.Trim(line, cells.IsGap)
	rest, found := bytes.CutPrefix(rest, beforeComment)
	if !found || len(beforeComment) == 0 || rest[0] != '#' || bytes.ContainsAny(beforeComment, `="`) {
		return false
	}
	return len(rest) == 1 || !bytes.ContainsFunc(beforeComment, cells.IsGap)
}

// trimEmptyFields drops the gaps around a statement, and the empty fields and quotes that a spreadsheet adds.
func trimEmptyFields(statement []byte) []byte {
	for {
		statement = cells.Trim(statement, cells.IsGap)
		shorter, found := bytes.CutSuffix(statement, []byte(`""`))
		if !found {
			break
		}
		statement = shorter
	}
	if inside := cells.Unquote(statement); bytes.IndexByte(inside, '=') >= 0 {
		return inside
	}
	return statement
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || r == '\t' }

// appendNames adds up to so many names of a text, with their quotes. Separators part them if there are any, so that
// a name may have spaces, and otherwise spaces do.
func appendNames(names [][]byte, text []byte, most int) (_ [][]byte, isSeparated bool) {
	isSeparated = slices.ContainsFunc(text, func(c byte) bool { return isSeparator(rune(c)) }) &&
		cells.IndexUnquoted(text, isSeparator) >= 0
	parts := cells.IsGap
	if isSeparated {
		parts = isSeparator
	}
	for text = cells.Trim(text, cells.IsGap); len(text) > 0 && len(names) < most; {
		end := cells.IndexUnquoted(text, parts)
		if end < 0 {
			end = len(text)
		}
		names, text = append(names, cells.Trim(text[:end], cells.IsBlank)), bytes.TrimLeftFunc(text[end:], cells.IsGap)
	}
	return names, isSeparated
}

// cutAt cuts a statement at a sign outside quotes, and drops the blank space around both parts.
func cutAt(statement []byte, sign byte) (before, after []byte, found bool) {
	if bytes.IndexByte(statement, sign) < 0 {
		return nil, nil, false
	}
	at := cells.IndexUnquoted(statement, func(r rune) bool { return r == rune(sign) })
	if at < 0 {
		return nil, nil, false
	}
	return cells.Trim(statement[:at], cells.IsBlank), cells.Trim(statement[at+1:], cells.IsBlank), true
}

const joints = "-–—<>↔→:"

// cutJoined cuts an unquoted name such as a-b at the first dash, arrow or colon inside it. Else joint is nil.
func cutJoined(name []byte) (before, joint, after []byte) {
	at := bytes.IndexAny(name, joints)
	if at < 1 || name[0] == '"' {
		return name, nil, nil
	}
	after = bytes.TrimLeft(name[at:], joints)
	if len(after) == 0 {
		return name, nil, nil
	}
	return name[:at], name[at : len(name)-len(after)], after
}
