package grid

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// maxAmount is the largest size of an amount, of either sign.
const maxAmount = MaxColors - 1

// A Picture says how far a move advances each cell. A negative amount turns its cell backwards.
type Picture struct {
	Rows, Cols int
	// Amounts holds the cell at (row, col) at index row*Cols + col. Each is from -254 to 254.
	Amounts []int16
}

// PictureOf returns the picture whose amounts are the colours of a board. None counts as 0.
func PictureOf(board *Board) *Picture {
	amounts := make([]int16, len(board.Cells))
	for i, color := range board.Cells {
		amounts[i] = int16(color % None)
	}
	return &Picture{board.Rows, board.Cols, amounts}
}

// Button returns the move that a picture of the whole board shows, in a puzzle of so many colours.
func (p *Picture) Button(colors int) Button {
	button := Button{Cells: []int{}}
	for cell, amount := range p.Amounts {
		times := int(amount)
		if times < 0 {
			times = (times%colors + colors) % colors
		}
		for range times {
			button.Cells = append(button.Cells, cell)
		}
	}
	return button
}

// ParsePicture reads the picture of a stamp, a piece or a button.
//
// Its rows are lines. On one line they have "/" between them, or semicolons as in MATLAB. A cell is a digit,
// "." for 0 or "#" for 1, as in ".#./###/.#." and "010/121/010"; other usual pairs of marks will do.
// An amount that is negative or above 9 needs spaces or commas between the cells: "10 -1/0 3".
//
// An error about one place in the text has the method Offset() int, which counts the bytes before it.
func ParsePicture(text string) (*Picture, error) {
	p := pictureParser{text: []byte(text)}
	body := cells.Trim(p.text, cells.IsBlank)
	cutRow := cutAt('\n')
	inside, isMatrix := cells.Matrix(body, isRunOfCells)
	if isMatrix {
		body, cutRow = inside, cells.CutMatrixRow
	} else if bytes.IndexByte(body, '\n') < 0 {
		cutRow = cutAt('/')
		// Stamp.String writes a column of large amounts as "10,/20,".
		p.allSeparated = bytes.IndexByte(body, ',') >= 0
	}
	oneLine := bytes.IndexByte(body, '\n') < 0
	for len(body) > 0 {
		var line []byte
		line, body = cutRow(body)
		row := cells.TrimRow(line)
		if len(row) == 0 && oneLine {
			return nil, p.errorAt(line, "a row is empty")
		}
		if err := p.addRow(row); err != nil {
			return nil, err
		}
	}
	if p.picture.Rows == 0 {
		return nil, errors.New("it is empty")
	}
	if err := p.refuseStaircase(); err != nil && !isMatrix {
		return nil, err
	}
	return &p.picture, nil
}

// refuseStaircase asks about rows of cells side by side whose indents differ, as in "##/ ##": the spaces may stand
// for dots. The first row may differ where the picture has dots of its own, in a paste, and in "## / ##".
func (p *pictureParser) refuseStaircase() error {
	if len(p.runs) < p.picture.Rows {
		return nil
	}
	isFirstFree := slices.Contains(p.picture.Amounts, 0) || bytes.Contains(p.text, []byte(" / "))
	for i, row := range p.runs[1:] {
		shift := p.indentOf(row) - p.indentOf(p.runs[i])
		if shift != 0 && (i > 0 || !isFirstFree && max(shift, -shift) <= p.picture.Cols) {
			return p.errorAt(row, "its rows are indented differently, and a space is no cell; write a dot for 0")
		}
	}
	return nil
}

// indentOf counts the spaces before a slice of the text.
func (p *pictureParser) indentOf(row []byte) int {
	before := p.text[:cap(p.text)-cap(row)]
	return len(before) - len(bytes.TrimRight(before, " "))
}

func cutAt(end byte) func(text []byte) (row, rest []byte) {
	return func(text []byte) (row, rest []byte) {
		row, rest, _ = bytes.Cut(text, []byte{end})
		return row, rest
	}
}

// isRunOfCells reports whether a field is several cells side by side, such as ".#." or "010", and no amount.
func isRunOfCells(field []byte) bool {
	if _, rest := cells.CutCharacter(field); len(rest) == 0 {
		return false
	}
	_, isNumber := parseWhole(field)
	return !isNumber || field[0] == '0' && field[1] != '.'
}

// A pictureError is a fault at a place in a picture's text.
type pictureError struct {
	offset int
	error
}

func (e pictureError) Offset() int { return e.offset }

type pictureParser struct {
	text         []byte
	allSeparated bool // even a row without separators is one number
	picture      Picture
	runs         [][]byte // the rows whose cells stand side by side

	marks [2]rune // seen for 0 and 1, or 0
	digit rune    // the first character of the last number, or 0
}

// errorAt locates a slice of the text by its capacity.
func (p *pictureParser) errorAt(piece []byte, format string, args ...any) error {
	return pictureError{min(cap(p.text)-cap(piece), len(p.text)), fmt.Errorf(format, args...)}
}

func (p *pictureParser) addRow(row []byte) error {
	if len(row) == 0 {
		return nil
	}
	before := len(p.picture.Amounts)
	number, isNumber := parseWhole(row)
	cut := cells.CutCharacter
	if bytes.ContainsFunc(row, cells.IsGap) || isNumber && (p.allSeparated || -9 <= number && number < 0) {
		cut = cells.CutField
	} else {
		p.runs = append(p.runs, row)
	}
	if err := p.addCells(row, cut); err != nil {
		return err
	}
	cols := len(p.picture.Amounts) - before
	if p.picture.Rows > 0 && cols != p.picture.Cols {
		return p.errorAt(row, "its rows have %d and %d cells; pad the short ones with dots", p.picture.Cols, cols)
	}
	p.picture.Rows++
	p.picture.Cols = cols
	return nil
}

func (p *pictureParser) addCells(row []byte, cut func([]byte) (cell, rest []byte)) error {
	for len(row) > 0 {
		var cell []byte
		cell, row = cut(row)
		if err := p.addCell(cell); err != nil {
			return err
		}
	}
	return nil
}

func (p *pictureParser) addCell(cell []byte) error {
	if len(cell) == 0 {
		return p.errorAt(cell, "a field is empty; write a dot for 0")
	}
	first, _ := utf8.DecodeRune(cell)
	_, rest := cells.CutCharacter(cell)
	mark, isMark := cells.Mark(first)
	amount, isNumber := parseWhole(cell)
	var clash rune
	switch {
	case isNumber && math.Abs(amount) > maxAmount:
		return p.errorAt(cell, "%.20q is too large: the limit for an amount is %d", cell, maxAmount)
	case isNumber:
		clash = p.noteDigit(first)
	case len(rest) > 0 && (bytes.IndexByte(cell, '#') >= 0 || len(bytes.Trim(cell, ".")) == 0):
		return p.addCells(cell, cells.CutCharacter)
	case len(rest) == 0 && isMark:
		amount, clash = float64(mark), p.noteMark(first, mark)
	case string(cell) == "_":
		amount = 0
	default:
		return p.errorAt(cell, "%.20q is no amount; write a dot for 0, # for 1, or a whole number", cell)
	}
	if clash != 0 {
		return p.errorAt(cell, "%.20q doesn't go with the %q before it; write a dot for 0, # for 1, or a number, "+
			"with spaces between the cells if one is negative", cell, string(clash))
	}
	p.picture.Amounts = append(p.picture.Amounts, int16(amount))
	return nil
}

// noteDigit records a number. It returns an earlier mark that doesn't go with numbers, or 0.
func (p *pictureParser) noteDigit(first rune) (clash rune) {
	p.digit = first
	for _, mark := range p.marks {
		if mark != 0 && mark != '.' && mark != '#' {
			return mark
		}
	}
	return 0
}

// noteMark records the mark for 0 or 1. It returns an earlier character that doesn't go with it, or 0.
func (p *pictureParser) noteMark(mark rune, amount uint8) (clash rune) {
	earlier := p.marks[amount]
	p.marks[amount] = mark
	switch {
	case earlier != 0 && unicode.ToLower(earlier) != unicode.ToLower(mark):
		return earlier
	case mark != '.' && mark != '#':
		return p.digit
	}
	return 0
}

// parseWhole reads a whole number, also as spreadsheets and NumPy write it: 2.0, 2. or 2.0e+00.
func parseWhole(field []byte) (value float64, ok bool) {
	if len(field) == 1 {
		return float64(field[0] - '0'), field[0]-'0' <= 9
	}
	number := strings.Replace(string(field), "−", "-", 1)
	if strings.TrimLeft(number, "+-.0123456789eE") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(number, 64)
	return value, err == nil && value == math.Trunc(value) && !strings.HasPrefix(number, ".")
}
