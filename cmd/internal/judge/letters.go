package judge

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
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
// It reads one row by its tokens, which finds every fault, and then lets scanLetters take
// as many rows as follow in the same style. Memory grows with the data, so a size that lies costs none.
type letterReader struct {
	in      *textio.Scanner
	side    int
	off, on byte
	// whole and spaced are the shapes of a row as one word, and as single letters.
	whole, spaced *wordShape
	// cells holds count bits, the boards of a batch without gaps, and 0 in the rest of that word.
	cells []uint64
	count int
}

func newLetterReader(in *textio.Scanner, side int, off, on byte) *letterReader {
	return &letterReader{in: in, side: side, off: off, on: on, whole: newWordShape(side), spaced: newWordShape(1)}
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
	area := r.side * r.side
	r.count, r.cells = 0, append(r.cells[:0], 0)
	for r.count < wanted*area && (r.count%area != 0 || r.in.Token() != nil) {
		shape, err := r.readRow()
		if err != nil {
			return err
		}
		r.scanRows(shape, wanted*area-r.count)
	}
	r.split(boards)
	return r.in.Err()
}

// reserve makes room for so many more cells, and a word beyond.
func (r *letterReader) reserve(more int) {
	words := (r.count+more)/64 + 2
	r.cells = slices.Grow(r.cells, max(0, words-len(r.cells)))[:words]
}

// readRow reads one word of as many letters as the board is wide, or so many single letters.
func (r *letterReader) readRow() (shape *wordShape, err error) {
	row := r.count / r.side % r.side
	for col := 0; col < r.side; {
		token := r.in.Token()
		if token == nil {
			return nil, faultHere(r.in, "the input ends in the middle of a board, after %d of its %d rows", row, r.side)
		}
		if err := r.pack(token); err != nil {
			return nil, err
		}
		shape = r.spaced
		if len(token) > 1 {
			shape = r.whole
			if col > 0 || len(token) != r.side {
				return nil, faultHere(r.in, "%s is no row of %d letters", textio.Quote(token), r.side)
			}
		}
		r.in.Skip(len(token))
		col += len(token)
	}
	return shape, nil
}

func (r *letterReader) pack(letters []byte) error {
	r.reserve(len(letters))
	for i, letter := range letters {
		switch letter | lowerCase {
		case r.on | lowerCase:
			r.cells[r.count/64] |= 1 << (r.count % 64)
		case r.off | lowerCase:
		default:
			r.in.Skip(i)
			_, size := utf8.DecodeRune(letters[i:])
			return faultHere(r.in, "%s",
				textio.Complaint(letters[i:i+size], fmt.Sprintf("is neither %c nor %c", r.on, r.off)))
		}
		r.count++
		if r.count%64 == 0 {
			r.cells[r.count/64] = 0
		}
	}
	return nil
}

// scanRows takes whole rows of one shape from the text at hand, with at most so many cells.
func (r *letterReader) scanRows(shape *wordShape, most int) {
	text := r.in.Buffered()
	text = text[:min(len(text), most)]
	r.reserve(len(text))
	taken, total := scanLetters(r.cells, r.count, text, shape, r.off|lowerCase, r.on|lowerCase)
	if total > r.count {
		// Only the start of the next row shows that a row has the right length, so the last goes back.
		for r.count = (total - 1) / r.side * r.side; total > r.count; {
			taken--
			if !textio.IsSpace(text[taken]) {
				total--
			}
		}
		r.cells[r.count/64] &= 1<<(r.count%64) - 1
	}
	r.in.Skip(taken)
	if taken > 0 && len(r.in.Buffered()) < 2*blockBytes {
		r.in.Fill() // or else what is left would go token by token
	}
}

// split starts each board of the batch on a word of its own.
func (r *letterReader) split(boards *grid.Packed) {
	r.reserve(0)
	boards.Rows, boards.Cols = r.side, r.side
	area, stride := r.side*r.side, boards.Stride()
	length := r.count / area * stride
	boards.Words = slices.Grow(boards.Words[:0], length)[:length]
	for word := range min(stride, length) {
		mask := ^uint64(0) >> max(0, 64*(word+1)-area)
		gatherWords(boards.Words[word:], uint(stride), r.cells[word:], uint(area), mask)
	}
}

// gatherWords sets one word in every stride to the 64 bits at the next multiple of step, under a mask.
// Inlined, it would run out of registers.
//
//go:noinline
func gatherWords(words []uint64, stride uint, cells []uint64, step uint, mask uint64) {
	for i, at := uint(0), uint(0); i < uint(len(words)); i, at = i+stride, at+step {
		high := cells[at/64+1]
		joined := high ^ (high^cells[at/64])&(^uint64(0)<<(at%64))
		words[i] = bits.RotateLeft64(joined, -int(at)) & mask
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
