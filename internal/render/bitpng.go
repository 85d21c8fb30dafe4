package render

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"io"

	"github.com/klauspost/compress/zlib"

	"github.com/gridstamp/gridstamp/internal/bitrows"
)

// pngChunkBytes is the usual size of a chunk of pixel data.
const pngChunkBytes = 256 << 10

// A BitPNG writes packed rows as a PNG image with one bit a pixel, as they come.
// The encoder of image/png would need the whole image at hand.
type BitPNG struct {
	chunks   *bufio.Writer
	deflater *zlib.Writer
	// lines gathers the rows, which are often short, each after the byte that names its filter.
	lines          *bufio.Writer
	file           io.Writer
	stride, column int // in bytes
}

// NewBitPNG starts an image. Write all of its rows, then Close it.
func NewBitPNG(w io.Writer, rows, cols int) (*BitPNG, error) {
	const bitDepth, indexedColor = 1, 3
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(cols)), uint32(rows))
	var palette []byte
	for _, c := range []color.RGBA{tileColor(0), tileColor(1)} {
		palette = append(palette, c.R, c.G, c.B)
	}
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return nil, err
	}
	if _, err := (chunkWriter{w, "IHDR"}).Write(append(header, bitDepth, indexedColor, 0, 0, 0)); err != nil {
		return nil, err
	}
	if _, err := (chunkWriter{w, "PLTE"}).Write(palette); err != nil {
		return nil, err
	}
	p := &BitPNG{file: w, chunks: bufio.NewWriterSize(chunkWriter{w, "IDAT"}, pngChunkBytes), stride: bitrows.Stride(cols)}
	p.deflater = zlib.NewWriter(p.chunks)
	p.lines = bufio.NewWriterSize(p.deflater, pngChunkBytes)
	return p, nil
}

// Write takes the next bytes of the packed rows.
func (p *BitPNG) Write(packed []byte) (written int, err error) {
	for written < len(packed) && err == nil {
		if p.column == 0 {
			_ = p.lines.WriteByte(0) // no filter; the writer keeps its error
		}
		var n int
		n, err = p.lines.Write(packed[written:min(len(packed), written+p.stride-p.column)])
		written, p.column = written+n, (p.column+n)%p.stride
	}
	return written, err
}

// Close ends the image, and leaves its writer open.
func (p *BitPNG) Close() error {
	for _, finish := range []func() error{p.lines.Flush, p.deflater.Close, p.chunks.Flush} {
		if err := finish(); err != nil {
			return err
		}
	}
	_, err := chunkWriter{p.file, "IEND"}.Write(nil)
	return err
}

// A chunkWriter makes a chunk of one kind out of each write.
type chunkWriter struct {
	file io.Writer
	kind string
}

func (w chunkWriter) Write(data []byte) (int, error) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), w.kind...)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	for _, part := range [][]byte{head, data, binary.BigEndian.AppendUint32(nil, sum)} {
		if _, err := w.file.Write(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
