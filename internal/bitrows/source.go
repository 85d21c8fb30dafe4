package bitrows

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

const (
	// bandBytes is small enough for two bands to stay in the second-level cache,
	// and large enough to hide the cost of a system call.
	bandBytes = 128 << 10
	// viewBytes hides the cost of mapping a file, and counts as memory in use.
	viewBytes = 32 << 20
	// BufferBytes is a power of two, since Linux takes aligned writes nearly twice as fast as others.
	BufferBytes = 256 << 10
	// StreamedCells is the size above which a plain board is streamed. Up to it, the general engine
	// takes milliseconds, and its set-up is shared by all boards of a plan.
	StreamedCells = 1 << 16
)

// A Viewer is a source that can lend its rows, or else says errors.ErrUnsupported.
type Viewer interface {
	ViewRows(first, count int, use func(rows []byte) error) error
}

// BandRows returns how many rows to read or write at a time.
func BandRows(rows, cols int) int { return min(rows, max(1, bandBytes/Stride(cols))) }

// Bands passes the first so many rows of a source to visit, a band at a time.
// A band is only to be read, and the spare bits of its rows may hold anything.
func Bands(ctx context.Context, source grid.BitSource, rows int, visit func(band []byte, first int) error) error {
	_, cols := source.Size()
	stride, height, next := Stride(cols), BandRows(rows, cols), 0
	visitAll := func(packed []byte) error {
		for band := range slices.Chunk(packed, height*stride) {
			if err := ctx.Err(); err != nil {
				return err
			}
			first := next
			next += len(band) / stride
			if err := visit(band, first); err != nil {
				return err
			}
		}
		return nil
	}
	for viewer, ok := source.(Viewer); ok && next < rows; {
		first := next
		err := viewer.ViewRows(first, min(rows-first, 1+viewBytes/stride), visitAll)
		ok = next > first || !errors.Is(err, errors.ErrUnsupported)
		if ok && err != nil {
			return err
		}
	}
	for buffer := make([]byte, height*stride); next < rows; {
		band := buffer[:min(height, rows-next)*stride]
		if err := source.ReadRows(band, next); err != nil {
			return err
		}
		if err := visitAll(band); err != nil {
			return err
		}
	}
	return nil
}

// Copy writes all rows of a source to w, and counts their lit cells.
func Copy(ctx context.Context, w io.Writer, source grid.BitSource) (lit int64, err error) {
	rows, cols := source.Size()
	err = Bands(ctx, source, rows, func(band []byte, _ int) error {
		lit += Count(band, cols)
		_, err := w.Write(band)
		return err
	})
	return lit, err
}

// Load reads a source into memory, and refuses one of more than grid.MaxCells.
func Load(source grid.BitSource) (*grid.Board, error) {
	rows, cols := source.Size()
	board, err := grid.NewBoard(rows, cols, 0)
	if err != nil {
		return nil, err
	}
	err = Bands(context.Background(), source, rows, func(band []byte, row int) error {
		for ; len(band) > 0; band, row = band[Stride(cols):], row+1 {
			Unpack(board.Row(row), band)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return board, nil
}

// Packed is the source of rows in memory.
type Packed struct {
	Cols int
	Bits []byte
}

// PackBoard returns a packed copy of a two-colour board. Its holes read as 0.
func PackBoard(board *grid.Board) Packed {
	packed := Packed{board.Cols, make([]byte, board.Rows*Stride(board.Cols))}
	for row := range board.Rows {
		Pack(packed.Bits[row*Stride(board.Cols):], board.Row(row))
	}
	return packed
}

// Size returns the size of the board.
func (p Packed) Size() (rows, cols int) { return len(p.Bits) / Stride(p.Cols), p.Cols }

// ReadRows copies the rows from first on.
func (p Packed) ReadRows(dst []byte, first int) error {
	copy(dst, p.Bits[first*Stride(p.Cols):])
	return nil
}

// Lit is the source of a board with every cell at colour 1.
type Lit struct{ Rows, Cols int }

// Size returns the size of the board.
func (l Lit) Size() (rows, cols int) { return l.Rows, l.Cols }

// ReadRows sets every bit.
func (Lit) ReadRows(dst []byte, _ int) error {
	for filled := copy(dst, "\xff"); filled < len(dst); {
		filled += copy(dst[filled:], dst[:filled])
	}
	return nil
}
