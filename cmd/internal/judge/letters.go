package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/boardpack"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

// A batch is small enough to stay in the cache, and large enough to be worth handing to a thread.
const (
	batchBoards  = 1 << 13
	batchCells   = 1 << 22
	batchesAhead = 4
)

// A letterReader packs square boards that are written in two letters, in either case.
//
// It reads one board by its tokens, which finds every fault, and takes that board's text as the template
// of those that follow. Memory grows with the data, so a size that lies costs none.
type letterReader struct {
	in      *textio.Scanner
	side    int
	off, on byte
	// colors holds 1 + the colour of each letter.
	colors   [256]uint16
	template boardpack.Template
	text     []byte // of the board that is being read by its tokens
}

func newLetterReader(in *textio.Scanner, side int, off, on byte) *letterReader {
	const otherCase = 'a' - 'A'
	r := &letterReader{in: in, side: side, off: off, on: on}
	r.colors[off], r.colors[off^otherCase], r.colors[on], r.colors[on^otherCase] = 1, 1, 2, 2
	return r
}

// eachBatch passes up to most boards to use, a batch at a time and in order, and returns
// their number. With more than one thread, it reads ahead while another calls use.
func (r *letterReader) eachBatch(
	ctx context.Context, most, threads int, use func(*grid.Packed) error,
) (done int, err error) {
	// The engine sweeps 64 large boards as fast as one, so a batch has that many where they fit.
	area := r.side * r.side
	size := min(batchBoards, batchCells/area&^63+64, grid.MaxCells/area)
	batches, finish := make([]grid.Packed, 1), func() error { return nil }
	if threads > 1 {
		batches = make([]grid.Packed, batchesAhead+2) // besides those that wait, one is read and one in use
		use, finish = inBackground(use)
	}
	for i := 0; err == nil; i++ {
		boards := &batches[i%len(batches)]
		err = cmp.Or(r.read(boards, min(most-done, size)), ctx.Err())
		if err != nil || boards.Len() == 0 {
			break
		}
		done, err = done+boards.Len(), use(boards)
	}
	return done, cmp.Or(finish(), err)
}

// inBackground returns a function that queues a call of use, and one that waits for all of them.
// After an error, which either may return, no more are made.
func inBackground(use func(*grid.Packed) error) (queue func(*grid.Packed) error, finish func() error) {
	var err error
	waiting, ended := make(chan *grid.Packed, batchesAhead), make(chan struct{})
	go func() {
		defer close(ended)
		for boards := range waiting {
			err = use(boards)
			if err != nil {
				return
			}
		}
	}()
	queue = func(boards *grid.Packed) error {
		select {
		case waiting <- boards:
			return nil
		case <-ended:
			return err
		}
	}
	return queue, func() error {
		close(waiting)
		<-ended
		return err
	}
}

// read fills boards with as many as are wanted, or as are left.
func (r *letterReader) read(boards *grid.Packed, wanted int) error {
	boards.Rows, boards.Cols, boards.Words = r.side, r.side, boards.Words[:0]
	for boards.Len() < wanted {
		for len(r.in.Buffered()) < r.template.Reach() && r.in.Fill() {
		}
		if used := r.template.Pack(boards, r.in.Buffered(), wanted-boards.Len()); used > 0 {
			r.in.Skip(used)
		} else if r.in.Token() == nil {
			break
		} else if err := r.readBoard(boards); err != nil {
			return err
		}
	}
	return r.in.Err()
}

// readBoard reads one board by its tokens. A row is one word of letters, or as many single letters.
func (r *letterReader) readBoard(boards *grid.Packed) error {
	r.text = r.text[:0]
	for cell := 0; cell < r.side*r.side; {
		token := r.in.Token()
		if token == nil {
			const format = "the input ends in the middle of a board, after %d of its %d rows"
			return faultHere(r.in, format, cell/r.side, r.side)
		}
		for i, letter := range token {
			if r.colors[letter] == 0 {
				r.in.Skip(i)
				_, size := utf8.DecodeRune(token[i:])
				cause := fmt.Sprintf("is neither %c nor %c", r.on, r.off)
				return faultHere(r.in, "%s", textio.Complaint(token[i:i+size], cause))
			}
			if cell%64 == 0 {
				boards.Words = append(boards.Words, 0)
			}
			boards.Words[len(boards.Words)-1] |= uint64(r.colors[letter]-1) << (cell & 63)
			cell++
		}
		if len(token) > 1 && (len(token) != r.side || cell%r.side != 0) {
			return faultHere(r.in, "%s is no row of %d letters", textio.Quote(token), r.side)
		}
		r.record(len(token))
	}
	r.template.Set(r.text, &r.colors)
	return nil
}

// record moves a token and the white space after it from the input to the board's text.
func (r *letterReader) record(length int) {
	keep := func(text []byte) {
		if len(r.text) <= boardpack.MaxText {
			r.text = append(r.text, text...)
		}
		r.in.Skip(len(text))
	}
	keep(r.in.Buffered()[:length])
	for more := true; more; more = len(r.in.Buffered()) == 0 && r.in.Fill() {
		text := r.in.Buffered()
		keep(text[:len(text)-len(bytes.TrimLeft(text, " \t\n"))])
	}
	if !textio.IsSpace(r.text[len(r.text)-1]) { // a rarer blank follows, and a template keeps its tokens apart
		r.text = append(r.text, ' ')
	}
}

// compile fits the preset of this name to a square board.
func compile(name string, side int) (*toggle.Plan, error) {
	outline, err := grid.NewBoard(side, side, 0)
	if err != nil {
		return nil, err
	}
	game, err := toggle.FindGame(name)
	if err != nil {
		return nil, err
	}
	return toggle.Compile(game.Rules, outline)
}
