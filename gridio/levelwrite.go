package gridio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/toggle"
)

// WriteLevel writes a puzzle as a level line, with its rules and its par, and a line end.
func WriteLevel(w io.Writer, puzzle toggle.Puzzle) error {
	if err := puzzle.Board.Validate(); err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(puzzle)
}

// WriteBoard writes a board or a press map as text: one row a line, in digits, with _ for a hole.
// With more than 10 colours, spaces separate the cells.
func WriteBoard(w io.Writer, board *grid.Board, colors int) error {
	if err := board.Validate(); err != nil {
		return err
	}
	spaced := colors > 10 || slices.ContainsFunc(board.Cells, func(color uint8) bool {
		return color > 9 && color != grid.None
	})
	out := bufio.NewWriter(w)
	for r := range board.Rows {
		if _, err := out.Write(appendRow(out.AvailableBuffer(), board.Row(r), spaced)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// appendRow adds a row's colours and a line end.
func appendRow(line []byte, row []uint8, spaced bool) []byte {
	for c, color := range row {
		if spaced && c > 0 {
			line = append(line, ' ')
		}
		switch {
		case color <= 9:
			line = append(line, '0'+color)
		case color == grid.None:
			line = append(line, '_')
		default:
			line = strconv.AppendUint(line, uint64(color), 10)
		}
	}
	return append(line, '\n')
}

// WriteHexBoard writes a board or a press map of hexagons as BoardOptions.Hex reads it.
// Indents has one for each row, in half cells.
func WriteHexBoard(w io.Writer, board *grid.Board, indents []int) error {
	if err := board.Validate(); err != nil {
		return err
	}
	if len(indents) != board.Rows {
		return fmt.Errorf("there are %d indents for %d rows", len(indents), board.Rows)
	}
	if slices.Min(indents) < 0 || slices.Max(indents) > boardtext.MaxIndent {
		return fmt.Errorf("an indent is 0 to %d half cells", boardtext.MaxIndent)
	}
	parity := 0 // of a row's number plus its indent, which is the same for all rows that interlock
	if first := slices.IndexFunc(board.Cells, func(color uint8) bool { return color != grid.None }); first >= 0 {
		parity = (first/board.Cols + indents[first/board.Cols]) % 2
	}
	// Holes at the ends of rows are left out, unless that would make the board narrower.
	isNarrower := true
	for r := range board.Rows {
		isNarrower = isNarrower && board.At(r, board.Cols-1) == grid.None
	}
	out := bufio.NewWriter(w)
	for r, indent := range indents {
		row := boardtext.WithoutLastHoles(board.Row(r))
		if len(row) == 0 {
			row, indent = board.Row(r)[:1], (r+parity)%2
		}
		if r == 0 && isNarrower {
			row = board.Row(r)
		}
		line := append(out.AvailableBuffer(), bytes.Repeat([]byte{' '}, indent)...)
		if _, err := out.Write(appendRow(line, row, true)); err != nil {
			return err
		}
	}
	return out.Flush()
}
