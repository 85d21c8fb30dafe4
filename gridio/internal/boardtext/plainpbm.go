package boardtext

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

func (r *Reader) startsPlainPBM() bool {
	return StartsPlainPBM(r.firstLine()) && !slices.Contains(r.alphabet.symbols, 'P')
}

// StartsPlainPBM tells a plain (P1) PBM image from a title such as "P1 hard".
func StartsPlainPBM(line []byte) bool {
	rest, found := bytes.CutPrefix(cells.Trim(line, textio.IsBlank), []byte("P1"))
	after := cells.Trim(rest, textio.IsBlank)
	return found && (len(after) == 0 || after[0] == '#' || len(after) < len(rest) && parse.IsDigit(after[0]))
}

// readPlainPBM reads "P1", the width, the height and the pixels, with any white space and comments among them.
func (r *Reader) readPlainPBM() error {
	in, board := r.in, &r.board
	in.SkipBlank()
	in.Skip(len("P1"))
	var sides [2]int
	for i, name := range []string{"width", "height"} {
		token := plainPBMToken(in)
		side, err := strconv.Atoi(string(token))
		if err != nil || side < 1 || side > grid.MaxCells/max(1, sides[0]) {
			return parse.Unread(in, len(token)).Refuse(token,
				"can't be the %s of a PBM image, which has from 1 to %d cells", name, grid.MaxCells)
		}
		sides[i] = side
		in.Skip(len(token))
	}
	if err := checkImageSize(sides[1], sides[0]); err != nil {
		return err
	}
	// The cells grow with the data, so a header that lies costs no memory.
	*board = grid.Board{Rows: sides[1], Cols: sides[0], Cells: board.Cells[:0]}
	for want := board.Rows * board.Cols; len(board.Cells) < want; {
		if plainPBMToken(in) == nil {
			if err := in.Err(); err != nil {
				return err
			}
			return parse.Unread(in, 0).ErrorAt(nil, "the PBM image is cut short: %d wide and %d high, it has only %s",
				board.Cols, board.Rows, parse.Counted(len(board.Cells), "pixel"))
		}
		if have := len(board.Cells); have > want/16 { // at once, or the outgrown copies would add up
			board.Cells = slices.Grow(board.Cells, want-have)
		}
		text, used := in.Buffered(), 0
		for ; used < len(text) && len(board.Cells) < want; used++ {
			if c := text[used]; c == '0' || c == '1' {
				board.Cells = append(board.Cells, c-'0')
			} else if !textio.IsSpace(c) {
				break
			}
		}
		in.Skip(used)
		if used == 0 {
			pixel, _ := cells.CutCharacter(text)
			return parse.Unread(in, len(pixel)).Refuse(pixel, "is no pixel of a PBM image, which has only 0 and 1")
		}
	}
	if token := plainPBMToken(in); len(token) > 0 && parse.IsDigit(token[0]) {
		return parse.Unread(in, 0).ErrorAt(nil,
			"the PBM image has more pixels than its header says: %d wide and %d high", board.Cols, board.Rows)
	}
	return in.Err()
}

// plainPBMToken skips white space and comments, and returns the token after them, still unread.
func plainPBMToken(in *textio.Scanner) []byte {
	for {
		token := in.Token()
		if comment := bytes.IndexByte(token, '#'); comment < 0 {
			return token
		} else if comment > 0 {
			return token[:comment]
		}
		line, _ := in.PeekLine(0)
		in.Skip(len(line))
	}
}
