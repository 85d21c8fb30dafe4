package geotiff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/option"
)

// The values of some tags.
const (
	blackIsZero = 1
	yCbCr       = 6

	formatUnsigned = 1
	formatSigned   = 2
	formatFloat    = 3

	separatePlanes = 2
)

const (
	// maxBlockRow is the most bytes in one row of a block, with all its bands.
	maxBlockRow = 64 << 20
	// maxInflation is how many times its own size a file may decode to, once that passes limits.inflated.
	maxInflation = 500
	// anyTileRow is the most bytes in a row of tiles that is larger than maxInflation times the file.
	anyTileRow = 128 << 20
)

// limits bound what a file may cost to read.
type limits struct {
	threads int
	// tileRow is the most bytes in a row of tiles, which is held whole.
	tileRow int64
	// inflated is the most bytes that a file may decode to, however small it is.
	inflated int64
}

// A layout says how the samples of an image are stored.
type layout struct {
	*container
	rows, cols, bands int
	sample            raster.Type
	bits              int // of a sample, fewer than 8 where they are packed
	interleaved       int // the bands in a block: all, or 1
	codec             codec
	predictor         uint64

	tiled                bool
	blockRows, blockCols int
	offsets, lengths     []uint64 // of the blocks: row by row, band by band
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (l *layout) across() int { return ceilDiv(l.cols, l.blockCols) }
func (l *layout) down() int   { return ceilDiv(l.rows, l.blockRows) }

// rowBytes returns the length of a block's row, once it is decompressed.
func (l *layout) rowBytes() int { return ceilDiv(l.blockCols*l.interleaved*l.bits, 8) }

func (l *layout) blockName(block int) string {
	if l.tiled {
		return fmt.Sprint("tile ", block)
	}
	return fmt.Sprint("strip ", block)
}

func readLayout(d *directory, limits limits) (*layout, error) {
	l := &layout{container: d.container}
	for _, step := range []func(*directory) error{l.readSize, l.readEncoding, l.readSamples, l.readBlocks} {
		err := step(d)
		err = cmp.Or(d.err, err)
		if err != nil {
			return nil, err
		}
	}
	return l, cmp.Or(l.checkBlocks(), l.checkLimits(limits))
}

func (l *layout) readSize(d *directory) error {
	rows, cols, bands := d.first(tagHeight, 0), d.first(tagWidth, 0), d.first(tagSamplesPerPixel, 1)
	if bands == 0 || bands > 1<<16 {
		return fmt.Errorf("the file is damaged: it claims %d bands", bands)
	}
	l.rows, l.cols, l.bands, l.interleaved = int(rows), int(cols), int(bands), int(bands)
	if d.first(tagPlanar, 1) == separatePlanes {
		l.interleaved = 1
	}
	return raster.CheckSize(rows, cols)
}

func unsupported(format string, args ...any) error {
	return input.Unsupportedf("it is a GeoTIFF with "+format, args...)
}

func (l *layout) readEncoding(d *directory) (err error) {
	l.codec, err = findCodec(d.first(tagCompression, uncompressed))
	if err != nil {
		return err
	}
	l.predictor = noPredictor
	if l.codec.predicts {
		l.predictor = d.first(tagPredictor, noPredictor)
	}
	switch {
	case l.predictor < noPredictor || l.predictor > floatPredictor:
		return unsupported("predictor %d", l.predictor)
	case d.first(tagPhotometric, blackIsZero) == yCbCr:
		return unsupported("YCbCr colours")
	case d.first(tagFillOrder, 1) != 1:
		return unsupported("a reversed fill order")
	case d.first(tagOrientation, 1) != 1:
		return unsupported("orientation %d", d.first(tagOrientation, 1))
	}
	return nil
}

func (l *layout) readSamples(d *directory) error {
	if len(slices.Compact(d.uints(tagBitsPerSample))) > 1 || len(slices.Compact(d.uints(tagSampleFormat))) > 1 {
		return unsupported("bands of different types")
	}
	bits, format := min(d.first(tagBitsPerSample, 1), 1<<16), d.first(tagSampleFormat, formatUnsigned)
	kind, real := map[uint64]raster.Kind{
		formatUnsigned: raster.Unsigned, formatSigned: raster.Signed, formatFloat: raster.Float,
	}[format]
	l.bits, l.sample = int(bits), raster.Type{Kind: kind, Size: ceilDiv(int(bits), 8)}
	packed := bits < 8 && kind == raster.Unsigned && l.predictor == noPredictor
	switch {
	case format == 5 || format == 6:
		return errors.New("it holds complex numbers, which are no costs")
	case !real:
		return unsupported("sample format %d", format)
	case !l.sample.Valid() || bits%8 != 0 && !packed:
		return unsupported("%d-bit samples", bits)
	case l.predictor == floatPredictor && kind != raster.Float:
		return errors.New("the file is damaged: it has the predictor for floats, and whole numbers")
	}
	return nil
}

func (l *layout) readBlocks(d *directory) error {
	rows, cols := min(d.first(tagRowsPerStrip, uint64(l.rows)), uint64(l.rows)), uint64(l.cols)
	l.offsets, l.lengths = d.uints(tagStripOffsets), d.uints(tagStripByteCounts)
	l.tiled = d.has(tagTileWidth)
	if l.tiled {
		rows, cols = d.first(tagTileHeight, 0), d.first(tagTileWidth, 0)
		l.offsets, l.lengths = d.uints(tagTileOffsets), d.uints(tagTileByteCounts)
	}
	if min(rows, cols) == 0 || max(rows, cols) > raster.MaxSide {
		return fmt.Errorf("the file is damaged: it claims blocks of %dx%d cells", rows, cols)
	}
	l.blockRows, l.blockCols = int(rows), int(cols)
	if l.rowBytes() > maxBlockRow {
		return unsupported("blocks whose rows take %d bytes, past the limit of %d", l.rowBytes(), maxBlockRow)
	}
	blocks := l.across() * l.down() * l.bands / l.interleaved
	if listed := min(len(l.offsets), len(l.lengths)); listed < blocks {
		return fmt.Errorf("the file is damaged: its header promises %dx%d cells in %d blocks, but lists %d",
			l.rows, l.cols, blocks, listed)
	}
	l.offsets, l.lengths = l.offsets[:blocks], l.lengths[:blocks]
	return nil
}

// isSparse reports whether a block was left out, for having no data.
func (l *layout) isSparse(block int) bool { return l.lengths[block] == 0 }

// checkBlocks refuses blocks that lie past the end, or that are too short for their cells.
func (l *layout) checkBlocks() error {
	across, down := l.across(), l.down()
	for block, length := range l.lengths {
		need := uint64(min(l.blockRows, l.rows-block/across%down*l.blockRows)) * uint64(l.rowBytes())
		switch {
		case l.isSparse(block):
		case !l.holds(l.offsets[block], length):
			return fmt.Errorf("the file is cut short: %s lies past its end", l.blockName(block))
		case need > length*l.codec.bestRatio:
			return fmt.Errorf("the file is damaged: its header promises %d bytes of cells in %s, which has only %d",
				need, l.blockName(block), length)
		}
	}
	return nil
}

func (l *layout) checkLimits(limits limits) error {
	rows := l.rows
	if l.tiled {
		rows = l.down() * l.blockRows
	}
	// Blocks may share their bytes, so reading those can be work too.
	inflated := float64(rows) * float64(l.across()) * float64(max(l.rowBytes(), l.blockCols))
	for _, length := range l.lengths {
		inflated += float64(length)
	}
	if inflated > float64(limits.inflated) && inflated > maxInflation*float64(l.Size()) {
		return option.Memory.Errorf("its %d bytes would inflate to %.1f GiB, which passes the limit of %.1f GiB or %d "+
			"times a file's size; if it is sound, raise %v",
			l.Size(), inflated/(1<<30), float64(limits.inflated)/(1<<30), maxInflation, option.Memory)
	}
	tileRow := int64(min(l.blockRows, l.rows)) * int64(l.cols) * int64(l.sample.Size)
	if most := min(limits.tileRow, max(anyTileRow, maxInflation*l.Size())); l.across() > 1 && tileRow > most {
		return option.Memory.Errorf("a row of its tiles takes %d MiB, which passes the limit of %d MiB for "+
			"its size and %v; raise that, or save the raster in strips", tileRow>>20, most>>20, option.Memory)
	}
	return nil
}
