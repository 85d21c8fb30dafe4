package bitrows

import (
	"context"
	"io"

	"github.com/gridstamp/gridstamp/grid"
)

// bandBytes is small enough for two bands to stay in the second-level cache,
// and large enough to hide the cost of a system call.
const bandBytes = 128 << 10

// BandRows returns how many rows to read or write at a time.
func BandRows(rows, cols int) int { return min(rows, max(1, bandBytes/Stride(cols))) }

// Bands passes all rows of a source to visit, a band at a time. The spare bits of
// each row are 0, and visit may change the band.
func Bands(ctx context.Context, source grid.BitSource, visit func(band []byte, first int) error) error {
	rows, cols := source.Size()
	stride, height := Stride(cols), BandRows(rows, cols)
	buffer := make([]byte, height*stride)
	for first := 0; first < rows; first += height {
		if err := ctx.Err(); err != nil {
			return err
		}
		band := buffer[:min(height, rows-first)*stride]
		if err := source.ReadRows(band, first); err != nil {
			return err
		}
		for end := stride; end <= len(band); end += stride {
			band[end-1] &= LastMask(cols)
		}
		if err := visit(band, first); err != nil {
			return err
		}
	}
	return nil
}

// Copy writes all rows of a source to w, and counts their lit cells.
func Copy(ctx context.Context, w io.Writer, source grid.BitSource) (lit int64, err error) {
	err = Bands(ctx, source, func(band []byte, _ int) error {
		lit += Count(band)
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
	err = Bands(context.Background(), source, func(band []byte, row int) error {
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
