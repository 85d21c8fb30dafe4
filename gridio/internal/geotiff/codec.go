package geotiff

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/gridstamp/gridstamp/gridio/internal/raster"
)

const uncompressed = 1

// maxZstdWindow is what the highest level of ZSTD asks for.
const maxZstdWindow = 128 << 20

// A codec is a kind of compression.
type codec struct {
	// open starts to decompress a block. It may reuse the reader that it returned last, which is nil at first.
	open func(last io.Reader, block *bufio.Reader) (io.Reader, error)
	// bestRatio is more than any block of this kind shrinks by.
	bestRatio uint64
	predicts  bool
}

func findCodec(compression uint64) (codec, error) {
	switch compression {
	case uncompressed:
		return codec{func(_ io.Reader, block *bufio.Reader) (io.Reader, error) { return block, nil }, 1, false}, nil
	case 5:
		return codec{openLZW, 4096, true}, nil
	case 8, 32946:
		return codec{openDeflate, 1100, true}, nil
	case 32773:
		return codec{func(_ io.Reader, block *bufio.Reader) (io.Reader, error) {
			return &packBits{block: block}, nil
		}, 64, false}, nil
	case 50000:
		return codec{openZstd, 1 << 16, true}, nil
	}
	name, known := map[uint64]string{
		2: "CCITT RLE", 3: "CCITT FAX3", 4: "CCITT FAX4", 6: "old JPEG", 7: "JPEG", 34712: "JPEG 2000",
		34887: "LERC", 34925: "LZMA", 50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
	}[compression]
	if !known {
		return codec{}, unsupported("compression number %d", compression)
	}
	return codec{}, unsupported("%s compression", name)
}

func openZstd(last io.Reader, block *bufio.Reader) (io.Reader, error) {
	if reader, ok := last.(*zstd.Decoder); ok {
		return last, reader.Reset(block)
	}
	// Without concurrency the decoder starts no goroutine, and needs no Close.
	return zstd.NewReader(block, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
}

func isDamaged(err error) bool {
	return err == errChecksum || err == errDeflate || errors.Is(err, zstd.ErrCRCMismatch)
}

// packBits reads runs. A signed byte n is followed by n+1 plain bytes or, if negative, by one to repeat 1-n times.
type packBits struct {
	block  *bufio.Reader
	run    []byte // not yet delivered
	buffer [128]byte
}

func (p *packBits) Read(dst []byte) (n int, err error) {
	for n < len(dst) && err == nil {
		if len(p.run) == 0 {
			err = p.nextRun()
		}
		copied := copy(dst[n:], p.run)
		n, p.run = n+copied, p.run[copied:]
	}
	return n, err
}

func (p *packBits) nextRun() error {
	header, err := p.block.ReadByte()
	switch n := int(int8(header)); {
	case err != nil || n == -128:
	case n >= 0:
		n, err = io.ReadFull(p.block, p.buffer[:n+1])
		p.run = p.buffer[:n]
	default:
		var value byte
		value, err = p.block.ReadByte()
		if err == nil {
			p.run = p.buffer[:1-n]
			for i := range p.run {
				p.run[i] = value
			}
		}
	}
	return err
}

// A predictor stores each row as differences, which compress better.
const (
	noPredictor    = 1
	wholePredictor = 2 // between samples, as integers
	floatPredictor = 3 // between bytes, with all the samples' first bytes first (Adobe's TIFF Technical Note 3)
)

// restore turns a block's row into samples in this machine's byte order. It may use spare, of the same length.
func (l *layout) restore(row, spare []byte) []byte {
	size := l.sample.Size
	if l.predictor == floatPredictor && size == 4 && l.interleaved == 1 {
		restoreSingles(raster.View[uint32](spare), row)
		return spare
	}
	if l.predictor == floatPredictor {
		restoreFloats(spare, row, size, l.interleaved)
		return spare
	}
	raster.ToNative(row, size, l.order)
	switch {
	case l.predictor == noPredictor:
	case size == 1:
		accumulate(row, l.interleaved)
	case size == 2:
		accumulate(raster.View[uint16](row), l.interleaved)
	case size == 4:
		accumulate(raster.View[uint32](row), l.interleaved)
	default:
		accumulate(raster.View[uint64](row), l.interleaved)
	}
	return row
}

// restoreFloats undoes the floatPredictor, and spoils row.
func restoreFloats(samples, row []byte, size, interleaved int) {
	accumulate(row, interleaved)
	count := len(row) / size
	for place := range size {
		for i, value := range row[place*count:][:count] {
			samples[i*size+place] = value
		}
	}
	raster.ToNative(samples, size, binary.BigEndian)
}

// restoreSingles is restoreFloats for one band of float32. It adds up the four runs of bytes side by side, each
// from 0, and then adds to each what the runs before it came to.
func restoreSingles(samples []uint32, row []byte) {
	n := len(samples)
	first, second, third, fourth := row[:n], row[n:][:n], row[2*n:][:n], row[3*n:][:n]
	var a, b, c, d uint8
	for i := range samples {
		a, b, c, d = a+first[i], b+second[i], c+third[i], d+fourth[i]
		samples[i] = uint32(a)<<24 | uint32(b)<<16 | uint32(c)<<8 | uint32(d)
	}
	const tops = 0x80808080 // which are added apart, so that no byte carries into the next
	carried := uint32(a)<<16 | uint32(a+b)<<8 | uint32(a+b+c)
	for i, sample := range samples {
		samples[i] = (sample&^tops + carried&^tops) ^ (sample^carried)&tops
	}
}

// accumulate adds to each value the one that lies stride before it.
func accumulate[T uint8 | uint16 | uint32 | uint64](values []T, stride int) {
	for first := range stride {
		var sum T
		for i := first; i < len(values); i += stride {
			sum += values[i]
			values[i] = sum
		}
	}
}
