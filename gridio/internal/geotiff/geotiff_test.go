package geotiff

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zlib"

	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
)

// Files that GDAL wrote are tested in package gridio. Here are those too large to keep, and those it would not write.

var testLimits = limits{threads: 3, tileRow: 1 << 29, inflated: 1 << 32}

type memoryFile []byte

func (m *memoryFile) WriteAt(data []byte, offset int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(offset)+len(data)-len(*m)))...)
	return copy((*m)[offset:], data), nil
}

func open(data []byte) (*image, error) {
	first := func(int) (int, error) { return 0, nil }
	return readImage(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), first, testLimits)
}

// stripped returns a TIFF of bytes in strips. The changes come before the usual fields, and so replace them.
func stripped(rows, cols, stripRows int, strips [][]byte, changes ...field) []byte {
	data := make([]byte, firstSample)
	var offsets, lengths []uint32
	for _, strip := range strips {
		offsets, lengths, data = append(offsets, uint32(len(data))), append(lengths,
			uint32(len(strip))), append(data, strip...)
	}
	writer := &Writer{rows: 1, cols: len(data) / 8} // so that the directory follows the strips
	header, directory := writer.encode(append(changes,
		field{tagWidth, []uint32{uint32(cols)}}, field{
			tagHeight, []uint32{uint32(rows)},
		}, field{tagBitsPerSample, []uint16{8}},
		field{tagRowsPerStrip, []uint32{uint32(stripRows)}}, field{
			tagStripOffsets, offsets,
		}, field{tagStripByteCounts, lengths}), false)
	file := memoryFile(data)
	_, _ = file.WriteAt(directory, writer.end())
	copy(file, header)
	return file
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

var withDeflate = field{tagCompression, []uint16{8}}

func TestRowsInAnyOrderFromStripsOfAnySize(t *testing.T) {
	const cols = 1 << 13
	const hugeStrip = maxWholeStrip/cols + 3
	const rows = hugeStrip + 10
	cells := make([]byte, rows*cols)
	for row := range rows {
		binary.LittleEndian.PutUint32(cells[row*cols+row%100:], uint32(row))
	}
	for _, stripRows := range []int{7, hugeStrip} {
		plain := slices.Collect(slices.Chunk(cells, stripRows*cols))
		var packed [][]byte
		for _, strip := range plain {
			packed = append(packed, deflated(strip))
		}
		for _, data := range [][]byte{
			stripped(rows, cols, stripRows, plain), stripped(rows, cols, stripRows, packed, withDeflate),
		} {
			file, err := open(data)
			if err != nil {
				t.Fatal(err)
			}
			layer, got := file.samples(file.layout, 0), raster.Aligned(9*cols)
			for _, first := range []int{0, hugeStrip - 5, rows - 9, 510} {
				if err := layer.Read(first, got); err != nil || !bytes.Equal(got, cells[first*cols:][:len(got)]) {
					t.Fatalf("strips of %d rows: rows from %d are wrong: %v", stripRows, first, err)
				}
			}
		}
	}
}

func TestLyingHeadersAreRefusedOnOpening(t *testing.T) {
	small := [][]byte{deflated(make([]byte, 100))}
	for want, data := range map[string][]byte{
		"which has only":  stripped(100_000, 100_000, 100_000, small, withDeflate),
		"but lists 1":     stripped(100_000, 10, 10, small, withDeflate),
		"cells a side":    stripped(1<<31, 1<<31, 10, small),
		"past its end":    stripped(10, 10, 10, small, field{tagStripByteCounts, []uint32{1 << 31}}),
		"blocks of 0x10":  stripped(10, 10, 0, small),
		"would inflate":   stripped(100_000, 100_000, 100_000, [][]byte{nil}),
		"whose rows take": stripped(1, 1<<20, 1, small, field{tagSamplesPerPixel, []uint16{60_000}}),
		"a row of its tiles": stripped(1<<14, 1<<15, 1, nil,
			field{tagTileWidth, []uint16{1 << 14}}, field{tagTileHeight, []uint16{1 << 14}},
			field{tagTileOffsets, []uint16{0, 0}}, field{tagTileByteCounts, []uint16{0, 0}}),
		"predictor 9":     stripped(10, 10, 10, small, withDeflate, field{tagPredictor, []uint16{9}}),
		"different types": stripped(10, 10, 10, small, field{tagBitsPerSample, []uint16{8, 16}}),
		"0-bit samples":   stripped(10, 10, 10, small, field{tagBitsPerSample, []uint16{0}}),
		"unusual type":    stripped(10, 10, 10, small, field{tagWidth, []float64{10}}),
		"holds no image":  []byte("II*\x00" + strings.Repeat("\x00", 12)),
		"number 999":      stripped(10, 10, 10, small, field{tagCompression, []uint16{999}}),
	} {
		if _, err := open(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWriterTurnsToBigTIFF(t *testing.T) {
	cells, transform := []float64{1, 2.5, -3, 4, 5, 6}, [6]float64{10, 2, 0, 20, 0, -2}
	var data memoryFile
	writer := NewWriter(&data)
	writer.classicLimit = 100
	if err := writer.WriteRows(cells, 3); err != nil {
		t.Fatal(err)
	}
	if err := writer.Finish(&transform, crs.FromEPSG(32613).Keys); err != nil {
		t.Fatal(err)
	}
	file, err := open(data)
	if err != nil || data[2] != '+' {
		t.Fatalf("the file starts with %q: %v", data[:4], err)
	}
	got := make([]float64, len(cells))
	if err := file.samples(file.layout, 0).Read(0, raster.Bytes(got)); err != nil || !slices.Equal(got, cells) ||
		*file.transform != transform || crs.FromKeys(file.keys).EPSG != 32613 {
		t.Errorf("got %v at %v with %v: %v", got, file.transform, file.keys, err)
	}
}

func BenchmarkFloatPredictor(b *testing.B) {
	l := &layout{sample: raster.Type{Kind: raster.Float, Size: 4}, interleaved: 1, predictor: floatPredictor}
	row, spare := raster.Aligned(2048), raster.Aligned(2048)
	_, _ = rand.NewChaCha8([32]byte{}).Read(row)
	b.SetBytes(int64(len(row)))
	for b.Loop() {
		l.restore(row, spare)
	}
}
