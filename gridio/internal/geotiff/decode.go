package geotiff

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

const (
	// slabBytes is about how much is decoded at once: enough blocks to keep the threads busy.
	slabBytes = 4 << 20
	// maxWholeStrip is the largest strip that is decoded in one go. A larger one is read piece by piece.
	maxWholeStrip = 32 << 20
	readBytes     = 64 << 10
)

// A bandReader decodes one band of an image, a slab of whole rows at a time.
type bandReader struct {
	*layout
	band     int
	blankRow []byte // what a sparse block holds
	decoders []decoder
}

// layer returns a band, from 0. Sparse blocks are filled with the sample blank.
func (l *layout) layer(band int, blank []byte, threads int) *raster.Layer {
	layer := &raster.Layer{Rows: l.rows, Cols: l.cols, Type: l.sample}
	height := min(l.blockRows, l.rows)
	slabRows := height * max(1, slabBytes/(height*layer.RowBytes()))
	if l.across() == 1 && height*layer.RowBytes() > maxWholeStrip {
		// One decoder goes on from slab to slab.
		slabRows, threads = max(1, maxWholeStrip/layer.RowBytes()), 1
	}
	// The decoders' own rows must not outgrow the slab.
	threads = max(1, min(threads, maxBlockRow/l.rowBytes()))
	reader := &bandReader{l, band, bytes.Repeat(blank, min(l.blockCols, l.cols)), make([]decoder, threads)}
	layer.ReadBySlabs(slabRows, reader.fill)
	return layer
}

// fill decodes the blocks that a slab meets, on all threads. Of several faults it returns the first block's.
func (b *bandReader) fill(first int, slab []byte) error {
	end := first + len(slab)/(b.cols*b.sample.Size)
	from, to := first/b.blockRows*b.across(), ceilDiv(end, b.blockRows)*b.across()
	errs := make([]error, to-from)
	parallel.Each(len(b.decoders), len(errs), func(thread, i int) bool {
		errs[i] = b.copyBlock(&b.decoders[thread], from+i, first, end, slab)
		return true
	})
	return cmp.Or(errs...)
}

// copyBlock decodes what a block has of the rows from first to end. Its index counts within the band.
func (b *bandReader) copyBlock(d *decoder, index, first, end int, slab []byte) error {
	top, left, size := index/b.across()*b.blockRows, index%b.across()*b.blockCols, b.sample.Size
	block, position := index+b.band/b.interleaved*b.across()*b.down(), b.band%b.interleaved
	bottom := min(top+b.blockRows, b.rows)
	for row := max(first, top); row < min(end, bottom); row++ {
		dst := slab[((row-first)*b.cols+left)*size:][:min(b.blockCols, b.cols-left)*size]
		if b.isSparse(block) {
			copy(dst, b.blankRow)
			continue
		}
		samples, err := d.readRow(b.layout, block, row-top)
		if err == nil && row == bottom-1 {
			err = d.verify(top + b.blockRows - bottom)
		}
		if err != nil {
			d.stream = nil
			return fmt.Errorf("%s is damaged: %w", b.blockName(block), raster.NoEOF(err))
		}
		if b.bits < 8 {
			raster.Unpack(dst, samples, b.bits, position, b.interleaved)
		} else {
			raster.Gather(dst, samples[position*size:], size, b.interleaved)
		}
	}
	return nil
}

// A decoder reads a block row by row, so a block takes no more memory however far it inflates.
type decoder struct {
	compressed  *bufio.Reader
	stream      io.Reader
	block, next int // what stream is reading, and its next row
	row, spare  []byte
}

// readRow returns a row of a block. It is quick for the row after the last one read.
func (d *decoder) readRow(l *layout, block, row int) (samples []byte, err error) {
	if d.compressed == nil {
		d.compressed = bufio.NewReaderSize(nil, readBytes)
		d.row, d.spare = raster.Aligned(l.rowBytes()), raster.Aligned(l.rowBytes())
	}
	if d.stream == nil || block != d.block || row < d.next {
		d.block, d.next = block, 0
		skipped := 0
		if l.codec.bestRatio == 1 { // uncompressed, so any row can be found
			d.next, skipped = row, row*len(d.row)
		}
		d.compressed.Reset(io.NewSectionReader(l, int64(l.offsets[block])+int64(skipped),
			int64(l.lengths[block])-int64(skipped)))
		d.stream, err = l.codec.open(d.stream, d.compressed)
		if err != nil {
			return nil, err
		}
	}
	for ; d.next <= row; d.next++ {
		if _, err := io.ReadFull(d.stream, d.row); err != nil {
			return nil, err
		}
	}
	return l.restore(d.row, d.spare), nil
}

// verify reads on past a block's last row and its rows of padding, to where its checksum stands.
func (d *decoder) verify(padding int) error {
	if d.stream == io.Reader(d.compressed) {
		return nil
	}
	_, err := io.CopyN(io.Discard, d.stream, int64(padding)*int64(len(d.row))+1)
	d.block = -1
	if isDamaged(err) {
		return err
	}
	return nil
}
