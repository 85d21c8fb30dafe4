package gridio

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

var errNoRows = errors.New("the input is empty; write one row a line, or / between rows")

// BoardOptions say how to read boards. The zero value reads two colours.
type BoardOptions struct {
	// Colors is the number of colours, or 0 for 2. With more than 10, a run of digits is one number.
	Colors int
	// Symbols, if set, has one character for each colour, colour 0 first.
	Symbols string
	// Hex reads rows of hexagons, which may differ in length. Each space of indentation shifts a row
	// by half a cell. Where no row is indented, the rows are centred on each other.
	Hex bool
	// Outline, if set, is the board of hexagons that the text lies on, as a target or a press map does.
	// Each row must then have as many cells as it has there, and its indentation doesn't matter.
	Outline *grid.Board
	// Rows, unless 0, ends each board of a LevelReader after so many rows.
	Rows int
	// Notice, if set, receives remarks for people, such as that a title was skipped.
	Notice func(text string)
}

// A Level is a board with whatever its file says about it.
type Level struct {
	Board *grid.Board
	// Indents shifts each row of hexagons, as toggle.Rules.Indents does. It is nil for squares,
	// and where the level's rules or the board's holes say how the rows lie.
	Indents []int
	// Name is the name in a level line, or the title above a board.
	Name string
	// Rules is the "rules" object of a level line, or nil. Such a board is
	// checked against the "colors" in there, if any, and not against BoardOptions.
	Rules json.RawMessage
	// Presses is the par that a level line states, or nil.
	Presses *int
	// Line is where the level starts, from 1.
	Line int
	// Legend says how marks were read, such as `"w" is off and "b" is on`. It is empty for digits.
	Legend string
}

// A LevelReader reads boards one after another: rows of text, one inline board or JSON value a line,
// a JSON array of levels, or PBM images. In text, a blank line, a title or a size begins a new board,
// and a first line with a number that can be no row or size is the count of boards.
type LevelReader struct {
	gridSyntax
	source    *bufio.Reader
	in        *textio.Scanner // nil until the source is known to be text
	notes     parse.Notifier
	ifMore    error // the cure for a second board, where only one is wanted
	fixedRows int
	kind      string // of the file, if its first bytes are another format's
	stated    statedCount

	// plainText is the last level's text, if readPlain has read it.
	plainText []byte
	template  boardTemplate

	json  parse.Span // the last JSON value
	pack  []byte     // what is left of it, if it is an array of levels
	level Level
	board grid.Board
	count int
	err   error
}

// NewLevelReader returns a reader of the boards in r. It holds one board at a time.
func NewLevelReader(r io.Reader, opts BoardOptions) *LevelReader {
	syntax, err := opts.syntax()
	return &LevelReader{
		gridSyntax: syntax, source: bufio.NewReader(r), notes: parse.Notifier{Notice: opts.Notice},
		fixedRows: opts.Rows, err: err,
	}
}

func (o BoardOptions) syntax() (gridSyntax, error) {
	alphabet, err := newAlphabet(o)
	if err == nil && o.Outline != nil {
		err = o.Outline.Validate()
	}
	if o.Rows < 0 {
		err = option.Advisef("%v takes a whole number from 1, not %d", option.Rows, o.Rows)
	}
	return gridSyntax{alphabet: alphabet, hex: o.Hex, outline: o.Outline}, err
}

// ReadLevel reads an input that holds exactly one board, in any form that a LevelReader takes.
func ReadLevel(r io.Reader, opts BoardOptions) (*Level, error) {
	return NewLevelReader(r, opts).only(option.Advisef("to solve several boards, use %v", option.Batch))
}

// ReadTarget reads a board to reach, in which ? is a cell whose colour doesn't matter.
// Such a cell and a hole are both grid.None.
func ReadTarget(r io.Reader, opts BoardOptions) (*grid.Board, error) {
	reader := NewLevelReader(r, opts)
	if reader.err == nil {
		reader.alphabet.target = true
	}
	return boardOf(reader.only(errors.New("a target is one board")))
}

// ReadPicture reads the amounts of a stamp, a button or a mask. It takes the forms of a
// board, with a dot for 0 and # for 1 among the digits. An amount above 9 needs separated cells.
// The function notice may be nil. For amounts that may be negative, use ReadAmounts.
func ReadPicture(r io.Reader, notice func(text string)) (*grid.Board, error) {
	reader := NewLevelReader(r, BoardOptions{Colors: grid.MaxColors, Notice: notice})
	reader.alphabet.amounts = true
	return boardOf(reader.only(errors.New(onePicture)))
}

func boardOf(level *Level, err error) (*grid.Board, error) {
	if err != nil {
		return nil, err
	}
	return level.Board, nil
}

func (r *LevelReader) only(ifMore error) (*Level, error) {
	r.ifMore = ifMore
	level, err := r.Next()
	if err != nil {
		return nil, err
	}
	switch more, err := r.skipToLevel(); {
	case err != nil:
		return nil, err
	case !more:
		return level, nil
	case r.in == nil:
		return nil, fmt.Errorf("more data follows the PBM image; %w", ifMore)
	case len(r.pack) > 0:
		return nil, r.json.ErrorAt(r.pack, "a second level starts here; %w", ifMore)
	}
	return nil, parse.Unread(r.in, 0).ErrorAt(nil, "more follows the first board; %w", ifMore)
}

// Next returns the next level, or io.EOF after the last. An input without any is an error.
// The Level and its Board are valid until the next call.
func (r *LevelReader) Next() (*Level, error) {
	if r.err == nil {
		r.level = Level{Board: &r.board}
		r.err = r.explain(r.read())
	}
	if r.err != nil {
		return nil, r.err
	}
	r.count++
	return &r.level, nil
}

// explain adds to the outcome of a read what only the whole input shows.
func (r *LevelReader) explain(err error) error {
	switch {
	case err == nil && r.fixedRows != 0 && r.board.Rows != r.fixedRows:
		return parse.Errorf(r.level.Line, 0, "this board has %s, and %v asks for %d",
			parse.Counted(r.board.Rows, "row"), option.Rows, r.fixedRows)
	case err == nil:
		return nil
	case err == io.EOF:
		return cmp.Or(r.checkCount(), io.EOF)
	case r.count == 0 && r.kind != "":
		return wrongKind(r.kind, "a board or a picture is text, JSON or a PBM image")
	case errors.Is(err, textio.ErrTooLong):
		return fmt.Errorf("%w; save a larger board as a binary PBM image", err)
	}
	return err
}

func (r *LevelReader) read() error {
	r.plainText = nil
	if r.in != nil && len(r.pack) == 0 && !r.hex && !r.expectsSize {
		for text := r.in.Buffered(); len(text) > 0 && text[0] == '\n'; text = text[1:] {
			r.in.Skip(1)
		}
		if used := r.alphabet.readPlain(r.in.Buffered(), &r.board, r.fixedRows); used > 0 {
			r.level.Line, r.level.Legend = r.in.LineAt(0), r.alphabet.legend
			r.plainText = r.in.Buffered()[:used]
			r.in.Skip(used)
			return nil
		}
	}
	switch more, err := r.skipToLevel(); {
	case err != nil:
		return err
	case !more && r.count == 0:
		return errNoRows
	case !more:
		return io.EOF
	case r.in == nil:
		board, err := readRawPBM(r.source)
		if err == nil {
			r.board, r.level.Line = *board, 1
		}
		return err
	case len(r.pack) > 0:
		return r.readPacked()
	}
	r.level.Line = r.in.LineAt(0)
	if length := matrixLength(r.in, 0, r.alphabet); length > 0 {
		return r.readText(length)
	}
	switch line, _ := r.in.PeekLine(0); {
	case r.alphabet.isJSON(line):
		return r.readJSON()
	case startsPlainPBM(line) && !slices.Contains(r.alphabet.symbols, 'P'):
		return readPlainPBM(r.in, &r.board)
	case r.ifMore != nil:
		return r.readText(len(r.in.Rest()))
	case r.skipCountOrEndMark():
		return r.read()
	}
	return r.readText(r.measureBoard().length)
}

// skipToLevel skips blank space, and reports whether anything is left.
func (r *LevelReader) skipToLevel() (bool, error) {
	if r.in == nil {
		if r.atRawPBM() {
			return true, nil
		}
		if r.count > 0 {
			_, err := r.source.Peek(1)
			if err == io.EOF {
				return false, nil
			}
			return true, err
		}
		r.kind = peekKind(r.source)
		r.in = textio.NewScanner(r.source)
	}
	if len(r.pack) > 0 {
		return true, nil
	}
	for {
		line, ok := r.in.PeekLine(0)
		if !ok || !cells.IsEmptyRow(line) {
			return ok, r.in.Err()
		}
		r.in.Skip(len(line))
	}
}

func (r *LevelReader) atRawPBM() bool {
	start, _ := r.source.Peek(1)
	for r.count > 0 && len(start) > 0 && textio.IsSpace(start[0]) {
		_, _ = r.source.Discard(1)
		start, _ = r.source.Peek(1)
	}
	if string(start) != "P" {
		return false // and a person who types a board is not kept waiting for more
	}
	start, _ = r.source.Peek(16)
	return isPBM(start)
}

var errBetweenBoards = errors.New("put a blank line between boards")

// readText reads the board in the first bytes of the window.
func (r *LevelReader) readText(length int) error {
	if err := r.in.Err(); err != nil {
		return err
	}
	text := gridText{parse.Unread(r.in, length), r.gridSyntax, &r.notes, cmp.Or(r.ifMore, errBetweenBoards)}
	shape, err := text.readBoard(&r.board)
	r.level.Name, r.level.Legend, r.level.Indents = shape.title, r.alphabet.legend, shape.indents
	r.expectsSize = shape.hasSize
	r.in.Skip(length)
	return err
}
