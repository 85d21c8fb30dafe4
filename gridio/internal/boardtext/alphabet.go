package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// An alphabet turns cells into colours. Unless symbols are named, it learns from
// a file's first cells whether they are digits or marks, and holds the rest to that.
type alphabet struct {
	colors  int
	symbols []rune // named by the user, or nil
	target  bool   // "?" is a cell
	amounts bool   // "." and "#" mix with digits

	marks  [2]rune // seen for off and on, or 0
	legend string  // how those marks are read, for people
	digit  rune    // the first one seen, or 0
	// known holds 1 + the colour of each ASCII character seen so far, and 0 for the rest.
	known [256]uint16
}

func newAlphabet(opts Options) (*alphabet, error) {
	a := &alphabet{colors: cmp.Or(opts.Colors, 2)}
	if a.colors < 2 || a.colors > grid.MaxColors {
		return nil, option.Advisef("%v takes 2 to %d, not %d", option.Colors, grid.MaxColors, a.colors)
	}
	for _, symbol := range strings.ReplaceAll(opts.Symbols, cells.EmojiSelector, "") {
		switch {
		case cells.IsGap(symbol) || !unicode.IsGraphic(symbol) || symbol == utf8.RuneError:
			return nil, option.Advisef("%v can't hold %q; write one visible character for each colour, "+
				"with nothing between them", option.Symbols, symbol)
		case slices.Contains(a.symbols, symbol):
			return nil, option.Advisef("%v names %q twice", option.Symbols, symbol)
		case len(a.symbols) == a.colors:
			return nil, option.Advisef("%v names more than the %d colours of these rules; set %v to match",
				option.Symbols, a.colors, option.Colors)
		}
		a.symbols = append(a.symbols, symbol)
	}
	return a, nil
}

// readsNumbers reports whether a run of digits is one cell.
func (a *alphabet) readsNumbers() bool { return a.colors > 10 && a.symbols == nil && !a.amounts }

// isForeign reports whether a character can be a cell in no board.
func (a *alphabet) isForeign(r rune) bool {
	_, named := a.symbol(r)
	_, marked := cells.Mark(r)
	return !named && !marked && !strings.ContainsRune("0123456789_?/\""+cells.EmojiSelector, r)
}

// symbol looks up a named symbol, in the other letter case too where that names nothing.
func (a *alphabet) symbol(r rune) (color uint8, ok bool) {
	i := slices.Index(a.symbols, r)
	if i < 0 {
		i = slices.IndexFunc(a.symbols, func(symbol rune) bool { return unicode.ToLower(symbol) == unicode.ToLower(r) })
	}
	return uint8(i), i >= 0
}

// color returns a cell's colour. An error reads as the rest of a sentence that starts with the cell.
func (a *alphabet) color(cell []byte) (uint8, error) {
	r, size := utf8.DecodeRune(cell)
	switch {
	case len(cell) == 1 && a.known[cell[0]] != 0:
		return uint8(a.known[cell[0]] - 1), nil
	case size < len(cell) && string(cell[size:]) != cells.EmojiSelector:
		return a.number(cell)
	}
	color, err := a.character(r)
	if err == nil && r < utf8.RuneSelf && !(a.readsNumbers() && parse.IsDigit(cell[0])) {
		a.known[r] = uint16(color) + 1
	}
	return color, err
}

func (a *alphabet) character(r rune) (uint8, error) {
	if color, ok := a.symbol(r); ok {
		return color, nil
	}
	switch color, marked := cells.Mark(r); {
	case r == '_' || r == '?' && a.target:
		return grid.None, nil
	case r == '?':
		return 0, errors.New("is a free cell, which only a target has; write _ for a hole")
	case a.symbols != nil:
		return 0, option.Advisef("is not among the %v %s", option.Symbols, string(a.symbols))
	case '0' <= r && r <= '9':
		return a.numeral(r, int64(r-'0'))
	case a.amounts && !marked:
		return 0, errors.New("is no amount; write a dot for 0, # for 1, or a number")
	case !marked || a.colors > 2 && !a.amounts:
		return 0, option.Advisef("is no colour; write digits, or name the colours with %v, colour 0 first",
			option.Symbols)
	default:
		return color, a.learn(r, color)
	}
}

// number reads a cell of several characters, such as 12, or 1.0 from a spreadsheet.
func (a *alphabet) number(cell []byte) (uint8, error) {
	value, ok := numbers.ParseWhole(cell)
	switch {
	case !ok || value < 0 || a.symbols != nil:
		return 0, errors.New("is no colour; a cell is one character or a whole number, and _ is a hole")
	case a.colors <= 10 && (value >= grid.None || cell[0] == '0' && parse.IsDigit(cell[1])):
		return 0, errors.New("is not one cell; separate all the cells of a row or none, and write one row a line")
	}
	return a.numeral(rune(cell[0]), value)
}

func (a *alphabet) numeral(first rune, value int64) (uint8, error) {
	for _, mark := range a.marks {
		if mark != 0 && !a.mixesWithDigits(mark) {
			return 0, a.mixError(mark)
		}
	}
	switch {
	case a.amounts && value >= grid.None:
		return 0, fmt.Errorf("is too large: the limit for an amount is %d", grid.None-1)
	case value >= int64(a.colors):
		return 0, option.Advisef("is too large for %d colours, 0 to %d; set %v, or %v if the game counts from 1",
			a.colors, a.colors-1, option.Colors, option.Symbols)
	}
	a.digit = cmp.Or(a.digit, first)
	return uint8(value), nil
}

func (a *alphabet) learn(mark rune, color uint8) error {
	seen := &a.marks[color]
	switch {
	case a.digit != 0 && !a.mixesWithDigits(mark):
		return a.mixError(a.digit)
	case *seen == 0:
		*seen = mark
		a.legend = legendOf(a.marks)
	case unicode.ToLower(*seen) != unicode.ToLower(mark):
		return a.mixError(*seen)
	}
	return nil
}

func (a *alphabet) mixesWithDigits(mark rune) bool { return a.amounts && (mark == '.' || mark == '#') }

func (a *alphabet) mixError(earlier rune) error {
	const clash = "doesn't go with the %q before it; "
	if a.amounts {
		return fmt.Errorf(clash+"write a dot for 0, # for 1, or a number", string(earlier))
	}
	return option.Advisef(clash+"if it is no typo, name the colours with %v, colour 0 first",
		string(earlier), option.Symbols)
}

// accepts reports whether every cell of a row has a colour. The alphabet learns nothing from it.
func (a *alphabet) accepts(row []byte) bool {
	trial := *a
	for cell := range cellsOf(row, a.readsNumbers()) {
		if len(cell) == 0 {
			return false
		}
		if _, err := trial.color(cell); err != nil {
			return false
		}
	}
	return true
}

func legendOf(marks [2]rune) string {
	var parts []string
	for color, word := range []string{"off", "on"} {
		if mark := marks[color]; mark != 0 {
			parts = append(parts, fmt.Sprintf("%q is %s", string(mark), word))
		}
	}
	return strings.Join(parts, " and ")
}

// appendKnown is the fast path for a row of known characters, with one gap byte between them or none.
func (a *alphabet) appendKnown(cells, row []byte) (_ []uint8, ok bool) {
	step, gap := 1, row[min(1, len(row)-1)]
	if len(row)%2 == 1 && (gap == ' ' || gap == ',' || gap == '\t' || gap == ';') {
		step = 2
		for i := 1; i < len(row); i += 2 {
			if row[i] != gap {
				return cells, false
			}
		}
	}
	count := (len(row) + step - 1) / step
	longer := slices.Grow(cells, count)[:len(cells)+count]
	if !translate(longer[len(cells):], row, step, &a.known) {
		return cells, false
	}
	return longer, true
}

// translate is kept out of line, where its loop has the registers to itself.
//
//go:noinline
func translate(cells, row []byte, step int, known *[256]uint16) (ok bool) {
	all, at := uint16(0), 0
	for i := range cells {
		color := known[row[at]] - 1 // an unknown character wraps round
		cells[i], all, at = uint8(color), all|color, at+step
	}
	return all <= grid.None
}

// ColorReader returns a function that reads single cells, as a graph's start colours are written.
// Its error reads as the rest of a sentence that starts with the cell.
func ColorReader(opts Options) (func(cell []byte) (uint8, error), error) {
	a, err := newAlphabet(opts)
	return a.color, err
}
