package gridio

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/internal/option"
)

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
	boards *boardtext.Reader
	colors int
}

// NewLevelReader returns a reader of the boards in r. It holds one board at a time.
func NewLevelReader(r io.Reader, opts BoardOptions) *LevelReader {
	return &LevelReader{newBoardReader(r, opts), opts.Colors}
}

func newBoardReader(r io.Reader, opts BoardOptions) *boardtext.Reader {
	return boardtext.NewReader(r, boardtext.Options(opts), func(source *bufio.Reader) error {
		if kind := peekKind(source); kind != "" {
			return wrongKind(kind, "a board or a picture is text, JSON or a PBM image")
		}
		return nil
	})
}

// Next returns the next level, or io.EOF after the last. An input without any is an error.
// The Level and its Board are valid until the next call.
func (r *LevelReader) Next() (*Level, error) {
	level, err := r.boards.Next()
	return (*Level)(level), err
}

// ReadPacked reads the boards that come straight after the last level and are written just as it is, as far as
// they are at hand. They have its outline and no name or rules. It is many times faster than Next, and
// returns nil where that is needed, as it always is for more than two colours.
func (r *LevelReader) ReadPacked() *grid.Packed { return r.boards.ReadPacked() }

// ReadAlike is ReadPacked for any colours, and for hexagons too. It returns the boards' Cells one after another,
// as toggle.PressTable takes them.
func (r *LevelReader) ReadAlike() []uint8 { return r.boards.ReadAlike() }

// ReadLevel reads an input that holds exactly one board, in any form that a LevelReader takes.
func ReadLevel(r io.Reader, opts BoardOptions) (*Level, error) {
	level, err := newBoardReader(r, opts).Only(option.Advisef("to solve several boards, use %v", option.Batch))
	return (*Level)(level), err
}

// ReadTarget reads a board to reach, in which ? is a cell whose colour doesn't matter.
// Such a cell and a hole are both grid.None.
func ReadTarget(r io.Reader, opts BoardOptions) (*grid.Board, error) {
	return newBoardReader(r, opts).Target()
}

// ReadAmounts reads the picture of a stamp, a piece or a button, or a press map, whose amounts may be negative.
// Its rows are as grid.ParsePicture takes them, and it may have a board's titles or be JSON or a PBM image.
// A hole is 0. Of the options it heeds Hex, Outline and Notice.
func ReadAmounts(r io.Reader, opts BoardOptions) (*grid.Picture, error) {
	opts.Colors, opts.Symbols, opts.Rows = grid.MaxColors, "", 0
	return newBoardReader(r, opts).Amounts()
}

// ReadCostsOfPresses reads the cost of a press at each cell: whole numbers from 0 to grid.MaxPressCost,
// laid out as a board is. The result is in Int64, with grid.NoData64 for a hole.
// Of the options it heeds Hex, Outline and Notice.
func ReadCostsOfPresses(r io.Reader, opts BoardOptions) (*grid.Costs, error) {
	in, err := scanText(r, "the costs of presses are whole numbers in text or JSON, laid out as a board is")
	if err != nil {
		return nil, err
	}
	return boardtext.ReadCosts(in, boardtext.Options(opts))
}
