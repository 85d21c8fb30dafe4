package judge

import (
	"fmt"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

// batchCells is about how many cells are read before the engine takes them.
const batchCells = 1 << 18

// A letterReader packs square boards that are written in two letters, in either case.
type letterReader struct {
	in      *textio.Scanner
	side    int
	off, on byte
	boards  grid.Packed
}

// read returns up to most boards, fewer if that fills a batch, and none at the end.
// The words grow with the data, so a size that lies costs no memory.
func (r *letterReader) read(most int) (*grid.Packed, error) {
	r.boards = grid.Packed{Rows: r.side, Cols: r.side, Words: r.boards.Words[:0]}
	for range min(most, 1+batchCells/(r.side*r.side)) {
		if r.in.Token() == nil {
			break
		}
		for row := range r.side {
			if err := r.readRow(row); err != nil {
				return nil, err
			}
		}
	}
	return &r.boards, r.in.Err()
}

// readRow reads one word of as many letters as the board is wide, or so many single letters.
func (r *letterReader) readRow(row int) error {
	for col := 0; col < r.side; {
		token := r.in.Token()
		if token == nil {
			return faultHere(r.in, "the input ends in the middle of a board, after %d of its %d rows", row, r.side)
		}
		if err := r.pack(token, row*r.side+col); err != nil {
			return err
		}
		if len(token) != 1 && (col > 0 || len(token) != r.side) {
			return faultHere(r.in, "%s is no row of %d letters", textio.Quote(token), r.side)
		}
		r.in.Skip(len(token))
		col += len(token)
	}
	return nil
}

func (r *letterReader) pack(letters []byte, cell int) error {
	const lower = 'a' - 'A'
	for i, letter := range letters {
		if (cell+i)%64 == 0 {
			r.boards.Words = append(r.boards.Words, 0)
		}
		switch letter | lower {
		case r.on | lower:
			r.boards.Words[len(r.boards.Words)-1] |= 1 << ((cell + i) % 64)
		case r.off | lower:
		default:
			r.in.Skip(i)
			_, size := utf8.DecodeRune(letters[i:])
			return faultHere(r.in, "%s", textio.Complaint(letters[i:i+size], fmt.Sprintf("is neither %c nor %c", r.on, r.off)))
		}
	}
	return nil
}

// compile fits the preset of this name to a square board.
func compile(name string, side int) (*toggle.Plan, error) {
	outline, err := grid.NewBoard(side, side, 0)
	if err != nil {
		return nil, err
	}
	for _, game := range toggle.Games() {
		if game.Name == name {
			return toggle.Compile(game.Rules, outline)
		}
	}
	return nil, fmt.Errorf("there is no game %q", name)
}
