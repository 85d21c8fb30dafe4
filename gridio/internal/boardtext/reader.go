// Package boardtext reads boards, and the other small grids of a puzzle, as people type and save them.
//
// A Reader (reader.go) finds the form of each board in one table. Rows of text take the longest way:
// split.go finds where a board ends, headings.go skips titles and sizes, rows.go cuts rows and cells,
// hexagons.go lays out rows of hexagons, and alphabet.go turns a cell into a colour. The other forms are in json.go
// and pbm.go, the fast paths for many boards in batch.go, and the grids of amounts and costs in numbers.go.
package boardtext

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
	"github.com/gridstamp/gridstamp/internal/boardpack"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

var errNoRows = errors.New("the input is empty; write one row a line, or / between rows")

// Options are gridio.BoardOptions.
type Options struct {
	Colors  int
	Symbols string
	Hex     bool
	Outline *grid.Board
	Rows    int
	Notice  func(text string)
}

// A Level is a gridio.Level.
type Level struct {
	Board   *grid.Board
	Indents []int
	Name    string
	Rules   json.RawMessage
	Presses *int
	Line    int
	Legend  string
}

// A form is one way to write a board.
type form struct {
	starts func(*Reader) bool
	read   func(*Reader) error
}

// forms is searched in order.
var forms = [...]form{
	{(*Reader).isBinary, (*Reader).readRawPBM},
	{(*Reader).isInPack, (*Reader).readFromPack},
	{(*Reader).startsMatrix, (*Reader).readMatrix},
	{(*Reader).startsJSON, (*Reader).readJSON},
	{(*Reader).startsPlainPBM, (*Reader).readPlainPBM},
	{func(*Reader) bool { return true }, (*Reader).readRows},
}

// A Reader reads boards one after another.
type Reader struct {
	gridSyntax
	source    *bufio.Reader
	in        *textio.Scanner // nil until the source is known to be text
	notes     parse.Notifier
	ifMore    error // the cure for a second board, where only one is wanted
	fixedRows int
	stated    statedCount

	// foreign says that the input starts as another format does. It explains a fault in the first board.
	foreign      error
	checkForeign func(*bufio.Reader) error

	// plainText is the last level's text, if it had nothing but rows.
	plainText []byte
	template  boardpack.Template

	json  parse.Span // the last JSON value
	pack  []byte     // what is left of that value, if it is an array of levels
	level Level
	board grid.Board
	count int
	err   error
}

// NewReader returns a reader of the boards in r. CheckForeign peeks at the input, and names another format.
func NewReader(r io.Reader, opts Options, checkForeign func(*bufio.Reader) error) *Reader {
	syntax, err := opts.syntax()
	return &Reader{
		gridSyntax: syntax, source: bufio.NewReader(r), notes: parse.Notifier{Notice: opts.Notice},
		fixedRows: opts.Rows, checkForeign: checkForeign, err: err,
	}
}

func (o Options) syntax() (gridSyntax, error) {
	alphabet, err := newAlphabet(o)
	if err == nil && o.Outline != nil {
		err = o.Outline.Validate()
	}
	if o.Rows < 0 {
		err = option.Advisef("%v takes a whole number from 1, not %d", option.Rows, o.Rows)
	}
	return gridSyntax{alphabet: alphabet, hex: o.Hex, outline: o.Outline}, err
}

// Only reads an input that holds exactly one board. IfMore is the cure for a second.
func (r *Reader) Only(ifMore error) (*Level, error) {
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
	case r.isBinary():
		return nil, fmt.Errorf("more data follows the PBM image; %w", ifMore)
	case r.isInPack():
		return nil, r.json.ErrorAt(r.pack, "a second level starts here; %w", ifMore)
	}
	return nil, parse.Unread(r.in, 0).ErrorAt(nil, "more follows the first board; %w", ifMore)
}

func (r *Reader) onlyBoard(ifMore string) (*grid.Board, error) {
	level, err := r.Only(errors.New(ifMore))
	if err != nil {
		return nil, err
	}
	return level.Board, nil
}

// Target reads the one board of an input in which ? is a cell.
func (r *Reader) Target() (*grid.Board, error) {
	if r.err == nil {
		r.alphabet.target = true
	}
	return r.onlyBoard("a target is one board")
}

// Next returns the next level, or io.EOF after the last. An input without any is an error.
// The Level and its Board are valid until the next call.
func (r *Reader) Next() (*Level, error) {
	if r.err == nil {
		r.level = Level{Board: &r.board}
		r.err = r.explain(r.read())
	}
	if r.err != nil {
		return nil, r.err
	}
	r.count++
	r.stated.note(r.count, r.board.Rows)
	return &r.level, nil
}

// explain adds to the outcome of a read what only the whole input shows.
func (r *Reader) explain(err error) error {
	switch {
	case err == nil && r.fixedRows != 0 && r.board.Rows != r.fixedRows:
		return parse.Errorf(r.level.Line, 0, "this board has %s, and %v asks for %d",
			parse.Counted(r.board.Rows, "row"), option.Rows, r.fixedRows)
	case err == nil:
		return nil
	case err == io.EOF:
		return cmp.Or(r.checkCount(), io.EOF)
	case r.count == 0 && r.foreign != nil:
		return r.foreign
	case errors.Is(err, textio.ErrTooLong):
		return fmt.Errorf("%w; save a larger board as a binary PBM image", err)
	}
	return err
}

// errSkipped says that a line was no board, and that the next may be.
var errSkipped = errors.New("a line was skipped")

func (r *Reader) read() error {
	if r.readPlain() {
		return nil
	}
	switch more, err := r.skipToLevel(); {
	case err != nil:
		return err
	case !more && r.count == 0:
		return errNoRows
	case !more:
		return io.EOF
	case r.in != nil:
		r.level.Line = r.in.LineAt(0)
	}
	index := slices.IndexFunc(forms[:], func(f form) bool { return f.starts(r) })
	if err := forms[index].read(r); err != errSkipped {
		return err
	}
	return r.read()
}

// firstLine returns the next line, still unread.
func (r *Reader) firstLine() []byte {
	line, _ := r.in.PeekLine(0)
	return line
}

// skipToLevel skips blank space, and reports whether anything is left.
func (r *Reader) skipToLevel() (bool, error) {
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
		r.foreign = r.checkForeign(r.source)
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
