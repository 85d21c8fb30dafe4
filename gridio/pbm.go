package gridio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/spool"
)

// maxPBMTrailer is the most blank space that may follow an image, such as an editor's last newline.
const maxPBMTrailer = 2

// PBMSize returns the size in the header of a P4 image that starts with these bytes, if they hold one.
func PBMSize(start []byte) (rows, cols int, ok bool) {
	header, err := boardtext.ReadPBMHeader(bufio.NewReader(bytes.NewReader(start)))
	return header.Rows, header.Cols, err == nil
}

// A PBM is a binary (P4) PBM image that stays on disk. It is a grid.BitSource: black is colour 1.
type PBM struct {
	header boardtext.PBMHeader
	raster *spool.File
}

// OpenPBM reads the header of a P4 image and checks that r holds that one image, whole.
// A file is read in place, and must stay open. Anything else, such as a pipe, is copied
// to a temporary file, which Close removes.
func OpenPBM(r io.Reader) (*PBM, error) {
	inPlace := spool.InPlace(r)
	if inPlace != nil {
		r = inPlace
	}
	buffered := bufio.NewReader(r)
	header, err := boardtext.ReadPBMHeader(buffered)
	if err != nil {
		return nil, err
	}
	// One byte more than may follow shows that too much does.
	most := header.RasterBytes() + maxPBMTrailer + 1
	rest := io.LimitReader(buffered, most)
	if inPlace != nil {
		rest = io.NewSectionReader(inPlace, header.Length, min(most, inPlace.Size()-header.Length))
	}
	raster, err := spool.Open(rest)
	if err != nil {
		return nil, err
	}
	image := &PBM{header, raster}
	if err := image.checkLength(); err != nil {
		return nil, errors.Join(err, image.Close())
	}
	return image, nil
}

func (p *PBM) checkLength() error {
	end := p.header.RasterBytes()
	if p.raster.Size() < end {
		return p.header.CutShort(p.raster.Size())
	}
	trailer, err := io.ReadAll(io.NewSectionReader(p.raster, end, maxPBMTrailer+1))
	if err == nil && (len(trailer) > maxPBMTrailer || len(bytes.TrimSpace(trailer)) > 0) {
		return fmt.Errorf("more data follows the %d bytes of a PBM image %d wide and %d high: "+
			"a second image, a wrong size in the header, or a file that was saved as text",
			end, p.header.Cols, p.header.Rows)
	}
	return err
}

// Size returns the height and the width of the image.
func (p *PBM) Size() (rows, cols int) { return p.header.Rows, p.header.Cols }

// ReadRows fills dst with whole rows, starting at row first.
func (p *PBM) ReadRows(dst []byte, first int) error {
	offset := int64(first) * int64(bitrows.Stride(p.header.Cols))
	n, err := p.raster.ReadAt(dst, offset)
	switch {
	case n == len(dst):
		return nil
	case err == io.EOF:
		return p.header.CutShort(offset + int64(n))
	}
	return err
}

// ViewRows lends use some rows without copying them, to be read only until it returns.
// Where the image isn't in a file that can be mapped into memory, it returns errors.ErrUnsupported.
func (p *PBM) ViewRows(first, count int, use func(rows []byte) error) error {
	if first < 0 || count < 1 || count > p.header.Rows-first {
		return fmt.Errorf("a PBM image %d high has no %d rows from row %d on", p.header.Rows, count, first)
	}
	stride := bitrows.Stride(p.header.Cols)
	return p.raster.View(int64(first)*int64(stride), count*stride, use)
}

// Close removes the temporary copy, if there is one. It leaves the reader open.
func (p *PBM) Close() error { return p.raster.Close() }

// WritePBMHeader starts a P4 image. Its rows follow, packed as a grid.BitSource packs them.
func WritePBMHeader(w io.Writer, rows, cols int) error {
	if err := bitrows.CheckSize(rows, cols); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "P4\n%d %d\n", cols, rows)
	return err
}

// WritePBM writes a two-colour board as a P4 image. Colour 1 is black, and a hole white.
func WritePBM(w io.Writer, board *grid.Board) error {
	if err := board.Validate(); err != nil {
		return err
	}
	for i, color := range board.Cells {
		if color > 1 && color != grid.None {
			return fmt.Errorf("a PBM image has two colours, but row %d, column %d has colour %d",
				i/board.Cols, i%board.Cols, color)
		}
	}
	if err := WritePBMHeader(w, board.Rows, board.Cols); err != nil {
		return err
	}
	_, err := w.Write(bitrows.PackBoard(board).Bits)
	return err
}
