// Package render draws boards and answers. All its drawings start from a Picture (picture.go).
//
// For a terminal, a Screen turns it into a Block of text (terminal.go), and lays blocks out (layout.go).
// For a file, boardfile.go has the table of formats; PNG and SVG draw the same shapes for each cell (tiles.go).
// The packages below draw grids of costs.
package render

import (
	"strconv"
	"strings"
	"unicode"
)

// A Screen is where text for people goes.
type Screen struct {
	Width int // in characters
	Color bool
}

// A Style is the parameters of a terminal's "select graphic rendition" sequence.
type Style string

// The styles of running text.
const (
	Bold    Style = "1"
	Faint   Style = "2"
	Good    Style = "1;32"
	Bad     Style = "1;31"
	Caution Style = "1;33"
)

// Paint returns the text in a style, or as it is on a screen without colour.
func (s Screen) Paint(style Style, text string) string {
	if !s.Color || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Printable spells out the control characters of a user's text, so that it can't steer a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// PrintableLines is Printable for a text of several lines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Thousands writes a whole number with commas between its groups of three digits.
func Thousands[N ~int | ~int64](n N) string { return GroupDigits(strconv.FormatInt(int64(n), 10)) }

// GroupDigits is Thousands for a number that is already in decimal digits.
func GroupDigits(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun, such as "1 press" or "1,024 presses".
func Count[N ~int | ~int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// JoinWithAnd lists one item or more, as in "a, b and c".
func JoinWithAnd(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
