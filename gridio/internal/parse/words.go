package parse

import (
	"bytes"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// IsFiller reports whether a character can be part of an empty row.
func IsFiller(r rune) bool { return r == '"' || cells.IsGap(r) }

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
