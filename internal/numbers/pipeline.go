package numbers

import (
	"cmp"
	"io"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// pieceBytes of text stay in cache beside their numbers, and are worth waking a thread for.
const pieceBytes = 128 << 10

// A Pipeline cuts a text into pieces, parses them on several threads, and hands them back in order.
// It needs no closing: a thread lives only as long as its piece takes.
type Pipeline struct {
	In      *textio.Scanner
	Threads int // 0 is all cores
	// Cut returns how much of a text makes a piece, or 0 if it needs more. With last set, there is no more.
	Cut func(text []byte, last bool) int
	// Parse adds the numbers of a piece to its band. It runs on any thread.
	Parse func(piece *Piece) error

	queue          []*Piece
	current        *Piece
	deferredErrors deferredErrors
}

// A Piece is a stretch of text and its numbers.
type Piece struct {
	textio.Span
	Band Band
	copy []byte
	done chan error
}

// Next returns the next piece, which is valid until the call after it, or io.EOF after the last.
func (p *Pipeline) Next() (*Piece, error) {
	threads := min(parallel.Threads(p.Threads), 16)
	for len(p.queue) < 2*threads-1 && p.start(threads > 1) {
	}
	if len(p.queue) == 0 {
		return nil, cmp.Or(p.In.Err(), p.deferredErrors.err(), io.EOF)
	}
	p.current = p.queue[0]
	p.queue = p.queue[:copy(p.queue, p.queue[1:])]
	err := <-p.current.done
	p.deferredErrors.merge(p.current.Band.deferredErrors)
	return p.current, err
}

// AmbiguousPoint returns the fault of the first number so far that looks like 1.234, or nil.
func (p *Pipeline) AmbiguousPoint() error { return p.deferredErrors.groupedPoint }

// start queues one more piece, in the memory of the one that was handed back last.
func (p *Pipeline) start(shared bool) bool {
	length := p.nextLength()
	if length == 0 {
		return false
	}
	piece := p.current
	p.current = nil
	if piece == nil {
		piece = &Piece{done: make(chan error, 1)}
	}
	piece.Span = p.In.Unread(length)
	piece.Band.Reset()
	if shared {
		piece.copy = append(piece.copy[:0], piece.Text...)
		piece.Text = piece.copy
		go func() { piece.done <- p.Parse(piece) }()
	} else {
		piece.done <- p.Parse(piece)
	}
	p.In.Skip(length)
	p.queue = append(p.queue, piece)
	return true
}

// nextLength depends on the text alone, not on threads or the size of reads,
// since a band's type decides whether a huge whole number in it is rounded.
func (p *Pipeline) nextLength() int {
	for size := pieceBytes; ; size *= 2 {
		p.In.FillTo(size + 1)
		text := p.In.Buffered()
		if len(text) <= size {
			return p.Cut(text, p.In.Err() == nil)
		}
		if length := p.Cut(text[:size], false); length > 0 {
			return length
		}
	}
}
