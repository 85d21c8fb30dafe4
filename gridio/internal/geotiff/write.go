package geotiff

import (
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/crs"
)

const (
	// firstSample leaves room for the header of a BigTIFF, in case the file grows into one.
	firstSample = 16
	stripBytes  = 256 << 10
)

// A Writer streams a grid of float64 into plain strips. The directory follows
// them, so the size need not be known beforehand.
type Writer struct {
	file       io.WriterAt
	rows, cols int
	buffer     []byte
	// classicLimit is the largest offset that a TIFF holds, unless it is a BigTIFF.
	classicLimit int64
}

// NewWriter returns a Writer for an empty file.
func NewWriter(file io.WriterAt) *Writer { return &Writer{file: file, classicLimit: math.MaxUint32} }

func (w *Writer) end() int64 { return firstSample + 8*int64(w.rows)*int64(w.cols) }

// WriteRows appends whole rows of cols cells. NaN is no data.
func (w *Writer) WriteRows(cells []float64, cols int) error {
	if cols < 1 || w.rows > 0 && cols != w.cols {
		return errors.New("the rows of a GeoTIFF must all have one width")
	}
	w.buffer = slices.Grow(w.buffer[:0], 8*len(cells))
	for _, cell := range cells {
		if math.IsNaN(cell) {
			cell = math.NaN() // one bit pattern on every CPU
		}
		w.buffer = binary.LittleEndian.AppendUint64(w.buffer, math.Float64bits(cell))
	}
	_, err := w.file.WriteAt(w.buffer, w.end())
	w.rows, w.cols = w.rows+len(cells)/cols, cols
	return err
}

// A field is a tag with a slice of uint16, uint32, uint64, float64, or bytes of text.
type field struct {
	tag    tag
	values any
}

// Finish writes the directory. The transform, in GDAL's order, may be nil.
func (w *Writer) Finish(transform *[6]float64, keys crs.Keys) error {
	if w.rows == 0 {
		return errors.New("a GeoTIFF needs at least one row")
	}
	header, directory := w.encode(w.fields(false, transform, keys), false)
	if w.end()+int64(len(directory)) > w.classicLimit {
		header, directory = w.encode(w.fields(true, transform, keys), true)
	}
	if _, err := w.file.WriteAt(directory, w.end()); err != nil {
		return err
	}
	_, err := w.file.WriteAt(header, 0)
	return err
}

// fields lists the directory's entries, in the ascending order that TIFF requires.
func (w *Writer) fields(big bool, t *[6]float64, keys crs.Keys) []field {
	rowBytes := 8 * w.cols
	stripRows := min(w.rows, max(1, stripBytes/rowBytes))
	var wide []uint64
	var narrow, lengths []uint32
	for row := 0; row < w.rows; row += stripRows {
		offset := firstSample + uint64(row)*uint64(rowBytes)
		wide, narrow = append(wide, offset), append(narrow, uint32(offset))
		lengths = append(lengths, uint32(min(stripRows, w.rows-row)*rowBytes))
	}
	var offsets any = narrow
	if big {
		offsets = wide
	}
	fields := []field{
		{tagWidth, []uint32{uint32(w.cols)}}, {tagHeight, []uint32{uint32(w.rows)}}, {tagBitsPerSample, []uint16{64}},
		{tagCompression, []uint16{uncompressed}}, {tagPhotometric, []uint16{blackIsZero}}, {tagStripOffsets, offsets},
		{tagSamplesPerPixel, []uint16{1}}, {tagRowsPerStrip, []uint32{uint32(stripRows)}},
		{tagStripByteCounts, lengths}, {tagSampleFormat, []uint16{formatFloat}},
	}
	switch {
	case t == nil:
	case t[1] > 0 && t[2] == 0 && t[4] == 0 && t[5] < 0:
		fields = append(fields, field{tagPixelScale, []float64{t[1], -t[5], 0}},
			field{tagTiePoints, []float64{0, 0, 0, t[0], t[3], 0}})
	default:
		fields = append(fields, field{tagTransformation, []float64{t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], 15: 1}})
	}
	if len(keys) > 0 {
		fields = append(fields, keyFields(keys)...)
	}
	return append(fields, field{tagNoData, []byte("nan\x00")})
}

// keyFields encodes the keys for a transform that is tied at the corners of cells.
func keyFields(keys crs.Keys) []field {
	keys = maps.Clone(keys)
	keys[keyRasterType] = crs.Key{Shorts: []uint16{pixelIsArea}}
	// Counts and indexes have 16 bits. No real system comes near that.
	room := math.MaxUint16 - 4
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(id uint16) bool {
		room -= 5 + len(keys[id].Shorts) + len(keys[id].Doubles) + len(keys[id].Text)
		return room < 0
	})
	directory := []uint16{1, 1, 0, uint16(len(ids))}
	var shorts []uint16
	var doubles []float64
	var text []byte
	for _, id := range ids {
		switch key := keys[id]; {
		case len(key.Shorts) == 1:
			directory = append(directory, id, 0, 1, key.Shorts[0])
		case len(key.Shorts) > 1:
			directory = append(directory, id, uint16(tagKeyDirectory),
				uint16(len(key.Shorts)), uint16(4+4*len(ids)+len(shorts)))
			shorts = append(shorts, key.Shorts...)
		case len(key.Doubles) > 0:
			directory = append(directory, id, uint16(tagKeyDoubles), uint16(len(key.Doubles)), uint16(len(doubles)))
			doubles = append(doubles, key.Doubles...)
		default:
			directory = append(directory, id, uint16(tagKeyText), uint16(len(key.Text)+1), uint16(len(text)))
			text = append(text, key.Text+"|"...)
		}
	}
	fields := []field{{tagKeyDirectory, append(directory, shorts...)}}
	if len(doubles) > 0 {
		fields = append(fields, field{tagKeyDoubles, doubles})
	}
	if len(text) > 0 {
		fields = append(fields, field{tagKeyText, append(text, 0)})
	}
	return fields
}

// encode returns the file's header, and its directory followed by the values that don't fit their entries.
func (w *Writer) encode(fields []field, big bool) (header, directory []byte) {
	order, countBytes, wordBytes := binary.LittleEndian, 2, 4
	header = []byte("II*\x00")
	if big {
		header, countBytes, wordBytes = []byte("II+\x00\x08\x00\x00\x00"), 8, 8
	}
	put := func(data []byte, value int64, size int) []byte {
		return order.AppendUint64(data, uint64(value))[:len(data)+size]
	}
	directory = put(nil, int64(len(fields)), countBytes)
	valuesAt := w.end() + int64(countBytes+len(fields)*(4+2*wordBytes)+wordBytes)
	var values []byte
	for _, f := range fields {
		kind := typeOf(f.values)
		data, _ := binary.Append(nil, order, f.values) // a slice of numbers always can be
		directory = order.AppendUint16(order.AppendUint16(directory, uint16(f.tag)), uint16(kind))
		directory = put(directory, int64(len(data)/kind.size()), wordBytes)
		if len(data) <= wordBytes {
			directory = append(append(directory, data...), make([]byte, wordBytes-len(data))...)
			continue
		}
		directory = put(directory, valuesAt+int64(len(values)), wordBytes)
		values = append(append(values, data...), make([]byte, len(data)%2)...)
	}
	return put(header, w.end(), wordBytes), append(put(directory, 0, wordBytes), values...)
}

func typeOf(values any) fieldType {
	switch values.(type) {
	case []uint16:
		return typeShort
	case []uint32:
		return typeLong
	case []uint64:
		return typeLong8
	case []float64:
		return typeDouble
	}
	return typeText
}
