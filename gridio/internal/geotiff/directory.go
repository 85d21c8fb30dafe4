// Package geotiff reads and writes the rasters of GIS tools: TIFF 6.0 and BigTIFF, with
// the tags of GeoTIFF 1.1 and those that GDAL adds for no-data, scale and offset.
//
// A file is a chain of directories, one for each image, overview or mask. A directory
// lists tags, among them where the image's blocks lie: strips or tiles, each compressed
// on its own. Nothing in a directory is believed until the file is seen to be able to hold it.
package geotiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

const (
	// maxDirectories is how far the chain is followed in search of images and masks.
	maxDirectories = 64
	// maxTags is the most tags in a directory. Real ones have a few dozen.
	maxTags = 4096
	// maxValues is the most values of one tag, and so the most blocks of an image.
	maxValues = 1 << 22
)

// The versions that follow the byte order at the start of a file.
const classicVersion, bigVersion = 42, 43

type tag uint16

const (
	tagSubfileType     tag = 254
	tagWidth           tag = 256
	tagHeight          tag = 257
	tagBitsPerSample   tag = 258
	tagCompression     tag = 259
	tagPhotometric     tag = 262
	tagFillOrder       tag = 266
	tagStripOffsets    tag = 273
	tagOrientation     tag = 274
	tagSamplesPerPixel tag = 277
	tagRowsPerStrip    tag = 278
	tagStripByteCounts tag = 279
	tagPlanar          tag = 284
	tagPredictor       tag = 317
	tagTileWidth       tag = 322
	tagTileHeight      tag = 323
	tagTileOffsets     tag = 324
	tagTileByteCounts  tag = 325
	tagExtraSamples    tag = 338
	tagSampleFormat    tag = 339
	tagPixelScale      tag = 33550
	tagTiePoints       tag = 33922
	tagTransformation  tag = 34264
	tagKeyDirectory    tag = 34735
	tagKeyDoubles      tag = 34736
	tagKeyText         tag = 34737
	tagMetadata        tag = 42112
	tagNoData          tag = 42113
)

type fieldType uint16

const (
	typeByte   fieldType = 1
	typeText   fieldType = 2
	typeShort  fieldType = 3
	typeLong   fieldType = 4
	typeDouble fieldType = 12
	typeLong8  fieldType = 16
)

// size returns the bytes in a value, or 0 for a type that none of the tags above has.
func (t fieldType) size() int {
	switch t {
	case typeByte, typeText:
		return 1
	case typeShort:
		return 2
	case typeLong:
		return 4
	case typeDouble, typeLong8:
		return 8
	}
	return 0
}

// A container is a file and its way of writing numbers.
type container struct {
	*io.SectionReader
	order     binary.ByteOrder
	wordBytes uint64 // in an offset: 4, or 8 in a BigTIFF
}

// holds reports whether the file reaches to the end of a range of bytes.
func (c *container) holds(offset, length uint64) bool {
	size := uint64(c.Size())
	return offset <= size && length <= size-offset
}

func (c *container) bytes(offset, length uint64, what string) ([]byte, error) {
	if !c.holds(offset, length) {
		return nil, fmt.Errorf("the file is cut short or damaged: %s lies past its end", what)
	}
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(c, int64(offset), int64(length)), data)
	return data, err
}

// uint decodes a number of 1, 2, 4 or 8 bytes.
func (c *container) uint(data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(c.order.Uint16(data))
	case 4:
		return uint64(c.order.Uint32(data))
	}
	return c.order.Uint64(data)
}

// readDirectories returns at least one directory.
func readDirectories(file *io.SectionReader) (directories []*directory, err error) {
	c := &container{file, binary.LittleEndian, 4}
	header, err := c.bytes(0, 16, "the TIFF header")
	if err != nil {
		return nil, err
	}
	if header[0] == 'M' {
		c.order = binary.BigEndian
	}
	switch c.order.Uint16(header[2:]) {
	case classicVersion:
	case bigVersion:
		c.wordBytes = 8
	default:
		return nil, errors.New("this is no TIFF file")
	}
	var seen []uint64
	for at := c.uint(header[c.wordBytes : 2*c.wordBytes]); at != 0 &&
		len(seen) < maxDirectories && !slices.Contains(seen, at); {
		seen = append(seen, at)
		d := &directory{container: c, entries: map[tag]entry{}}
		at, err = d.read(at)
		if err != nil {
			return nil, err
		}
		directories = append(directories, d)
	}
	if len(directories) == 0 {
		return nil, errors.New("the TIFF file holds no image; its writer may not have finished")
	}
	return directories, nil
}

// A directory reads a tag's values when asked. It keeps the first fault in err, and gives no values from then on.
type directory struct {
	*container
	entries map[tag]entry
	err     error
}

type entry struct {
	kind  fieldType
	count uint64
	word  []byte // the values if they fit, or else their offset
}

func (d *directory) read(at uint64) (next uint64, err error) {
	word, countBytes := d.wordBytes, uint64(2)
	if word == 8 {
		countBytes = 8
	}
	data, err := d.bytes(at, countBytes, "a directory")
	if err != nil {
		return 0, err
	}
	count, entryBytes := d.uint(data), 4+2*word
	if count > maxTags {
		return 0, fmt.Errorf("the file is damaged: a directory claims %d tags", count)
	}
	data, err = d.bytes(at+countBytes, count*entryBytes+word, "a directory")
	if err != nil {
		return 0, err
	}
	for ; uint64(len(data)) > word; data = data[entryBytes:] {
		if id := tag(d.uint(data[:2])); !d.has(id) {
			d.entries[id] = entry{fieldType(d.uint(data[2:4])), d.uint(data[4 : 4+word]), data[4+word : entryBytes]}
		}
	}
	return d.uint(data), nil
}

func (d *directory) has(id tag) bool {
	_, present := d.entries[id]
	return present
}

// values returns the bytes of a tag that has one of some types, and the size of each value.
func (d *directory) values(id tag, kinds ...fieldType) (data []byte, size int) {
	e, present := d.entries[id]
	size = max(1, e.kind.size())
	switch length := e.count * uint64(size); {
	case !present || d.err != nil:
	case !slices.Contains(kinds, e.kind):
		d.err = unsupported("the unusual type %d for tag %d", e.kind, id)
	case e.count > maxValues:
		d.err = fmt.Errorf("tag %d has %d values, which passes the limit of %d", id, e.count, maxValues)
	case length <= d.wordBytes:
		data = e.word[:length]
	default:
		data, d.err = d.bytes(d.uint(e.word), length, fmt.Sprint("tag ", id))
	}
	return data, size
}

func (d *directory) uints(id tag) []uint64 {
	data, size := d.values(id, typeByte, typeShort, typeLong, typeLong8)
	values := make([]uint64, 0, len(data)/size)
	for value := range slices.Chunk(data, size) {
		values = append(values, d.uint(value))
	}
	return values
}

// first returns a tag's first value, or fallback if it has none.
func (d *directory) first(id tag, fallback uint64) uint64 { return append(d.uints(id), fallback)[0] }

func (d *directory) doubles(id tag) (values []float64) {
	data, size := d.values(id, typeDouble)
	for value := range slices.Chunk(data, size) {
		values = append(values, math.Float64frombits(d.uint(value)))
	}
	return values
}

func (d *directory) text(id tag) string {
	data, _ := d.values(id, typeText)
	return strings.TrimRight(string(data), "\x00")
}
