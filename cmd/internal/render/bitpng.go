package render

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zlib"

	"github.com/gridstamp/gridstamp/internal/bitrows"
)

// pngChunkBytes is the usual size of a chunk of pixel data.
const pngChunkBytes = 256 << 10

// writeBitPNG writes one bit a pixel. The encoder of image/png would need the whole image at hand.
func writeBitPNG(w io.Writer, rows, cols int, fill func(io.Writer) error) error {
	const bitDepth, indexedColor = 1, 3
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(cols)), uint32(rows))
	off, on := tileColor(0), tileColor(1)
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return err
	}
	if _, err := (chunkWriter{w, "IHDR"}).Write(append(header, bitDepth, indexedColor, 0, 0, 0)); err != nil {
		return err
	}
	if _, err := (chunkWriter{w, "PLTE"}).Write([]byte{off.R, off.G, off.B, on.R, on.G, on.B}); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(chunkWriter{w, "IDAT"}, pngChunkBytes)
	deflater := zlib.NewWriter(chunks)
	lines := bufio.NewWriterSize(deflater, pngChunkBytes)
	if err := fill(&lineWriter{lines: lines, stride: bitrows.Stride(cols)}); err != nil {
		return err
	}
	if err := cmp.Or(lines.Flush(), deflater.Close(), chunks.Flush()); err != nil {
		return err
	}
	_, err := chunkWriter{w, "IEND"}.Write(nil)
	return err
}

// A lineWriter puts before each row the byte that names its filter, which is none.
type lineWriter struct {
	lines          *bufio.Writer
	stride, column int // in bytes
}

func (w *lineWriter) Write(packed []byte) (written int, err error) {
	for written < len(packed) && err == nil {
		if w.column == 0 {
			_ = w.lines.WriteByte(0) // the writer keeps its error
		}
		var n int
		n, err = w.lines.Write(packed[written:min(len(packed), written+w.stride-w.column)])
		written, w.column = written+n, (w.column+n)%w.stride
	}
	return written, err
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
