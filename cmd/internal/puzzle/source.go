package puzzle

import (
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Source says where the board comes from. A job sets one of its fields, or leaves the board to Rules.Graph.
type Source struct {
	File string `json:"file" flag:"FILE"`
	// Board is what a file would hold, or rows with "/" between them.
	Board string `json:"board" help:"the board as TEXT, with / between its rows"`
	Size  string `json:"size" help:"every cell at colour 1, in a SIZE of ROWSxCOLS or N; for hexagons, N a side"`
	// Puzzle is a wiring in JSON: the text itself if it starts with "{", or else its file's name.
	Puzzle string `json:"puzzle" help:"a JSON FILE of cells and the buttons that change them"`
	Tatham string `json:"tatham" help:"a game ID from Flip in Simon Tatham's puzzle collection"`
}

func (s Source) check() error {
	switch given := givenOptions(s); len(given) {
	case 0:
		return option.Board.Errorf("there is no board; give one of %v, %v, %v, %v, %v, %v",
			option.File, option.Board, option.Size, option.Puzzle, option.Tatham, option.Graph)
	case 1:
		return nil
	default:
		return given[1].Errorf("%v and %v each give a board; keep one of them", given[0], given[1])
	}
}

// label returns what messages call the text of File or Board.
func (s Source) label() any {
	if s.File != "" {
		return intake.FileLabel(s.File)
	}
	return option.Board
}

// blame puts the name of File or Board before an error.
func (s Source) blame(err error) error {
	if s.File != "" {
		return intake.InFile(s.File, err)
	}
	return option.Board.Wrap(err)
}

// read hands on the text of File or Board.
func (s Source) read(gate intake.Gate, read func(io.Reader) error) error {
	if s.File != "" {
		return gate.ReadFile(s.File, read)
	}
	return gate.ReadValue(option.Board, s.Board, func(text io.Reader) error {
		return intake.HintAtRows(read(text), s.Board)
	})
}

// litLevel returns a board of some size with every cell at colour 1.
func (l *Loader) litLevel(size string) (*gridio.Level, error) {
	rows, cols, err := grid.ParseSize(size)
	if err != nil {
		return nil, intake.BlameValue(option.Size, err)
	}
	level, isHex := new(gridio.Level), l.asked.Grid == toggle.GridHex
	if isHex && !strings.ContainsAny(size, "xX×") {
		if err := l.gate.CheckBoard(2*rows-1, 2*rows-1); err != nil {
			return nil, err
		}
		level.Board, level.Indents, err = toggle.Hexagon(rows, 1)
		return level, err
	}
	if err := l.gate.CheckBoard(rows, cols); err != nil {
		return nil, err
	}
	level.Board, err = grid.NewBoard(rows, cols, 1)
	for row := 0; err == nil && isHex && row < rows; row++ {
		level.Indents = append(level.Indents, row%2)
	}
	return level, err
}
