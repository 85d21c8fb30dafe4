// Package raster holds what all formats of rasters share, and the reader of NumPy arrays.
//
// The reader of a format returns a Grid. A binary format describes its samples as a Layer, and a Source reads that
// from north to south, in bands. The bands then pass through these steps, each a grid.CostSource over the one before:
// Grid.HideNoData, Fit.Resample, StandIns and Scale.Apply.
package raster

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"unsafe"
)

const (
	// MaxSide is the most rows, and the most columns, of a raster.
	MaxSide = 1 << 22
	// MaxCells is the most cells of a raster.
	MaxCells = 1 << 35
)

// CheckSize refuses a raster that is empty or past the limits.
func CheckSize(rows, cols uint64) error {
	switch {
	case rows == 0 || cols == 0:
		return fmt.Errorf("a %dx%d raster has no cells", rows, cols)
	case rows > MaxSide || cols > MaxSide:
		return fmt.Errorf("a %dx%d raster passes the limit of %d cells a side", rows, cols, MaxSide)
	case rows*cols > MaxCells:
		return fmt.Errorf("a %dx%d raster passes the limit of %d cells", rows, cols, int64(MaxCells))
	}
	return nil
}

// A Kind is a family of number types.
type Kind uint8

// The kinds of samples.
const (
	Unsigned Kind = iota
	Signed
	Float
)

// A Type is the number type of a sample.
type Type struct {
	Kind Kind
	Size int // in bytes
}

// Valid reports whether a Source can read the type.
func (t Type) Valid() bool {
	return t.Size == 2 || t.Size == 4 || t.Size == 8 || t.Size == 1 && t.Kind != Float
}

// A Layer is a grid of samples, any of whose rows can be read.
type Layer struct {
	Rows, Cols int
	Type       Type
	// Read fills dst with whole rows from first on, in this machine's byte order.
	Read func(first int, dst []byte) error
}

// RowBytes returns the length of one row.
func (l *Layer) RowBytes() int { return l.Cols * l.Type.Size }

// ReadBySlabs makes l.Read for a format that is cheap to read only many rows at a time.
// It keeps the last slab. fill is like Read, but first is always a multiple of slabRows.
func (l *Layer) ReadBySlabs(slabRows int, fill func(first int, slab []byte) error) {
	var slab []byte
	held := -1
	l.Read = func(row int, dst []byte) error {
		for len(dst) > 0 {
			if first := row - row%slabRows; first != held {
				slab = resized(slab, min(slabRows, l.Rows-first)*l.RowBytes())
				if err := fill(first, slab); err != nil {
					held = -1
					return err
				}
				held = first
			}
			n := copy(dst, slab[(row-held)*l.RowBytes():])
			dst, row = dst[n:], row+n/l.RowBytes()
		}
		return nil
	}
}

// NoEOF keeps the early end of a file from passing for the end of a grid.
func NoEOF(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}

// Aligned returns n bytes that View can show as any type.
func Aligned(n int) []byte {
	return Bytes(make([]uint64, (n+7)/8))[:n]
}

func resized(buffer []byte, n int) []byte {
	if cap(buffer) < n {
		return Aligned(n)
	}
	return buffer[:n]
}

type number interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

// View shows bytes as samples, without copying. They must be aligned for T.
func View[T number](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// Bytes is the inverse of View.
func Bytes[T number](samples []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), len(samples)*int(unsafe.Sizeof(T(0))))
}

// IsNative reports whether order is this machine's.
func IsNative(order binary.ByteOrder) bool {
	probe := []byte{1, 0}
	return order.Uint16(probe) == binary.NativeEndian.Uint16(probe)
}

// ToNative puts aligned samples of a size and byte order into this machine's order.
func ToNative(data []byte, size int, order binary.ByteOrder) {
	if IsNative(order) {
		return
	}
	switch size {
	case 2:
		for i, samples := 0, View[uint16](data); i < len(samples); i++ {
			samples[i] = bits.ReverseBytes16(samples[i])
		}
	case 4:
		for i, samples := 0, View[uint32](data); i < len(samples); i++ {
			samples[i] = bits.ReverseBytes32(samples[i])
		}
	case 8:
		for i, samples := 0, View[uint64](data); i < len(samples); i++ {
			samples[i] = bits.ReverseBytes64(samples[i])
		}
	}
}

// Gather copies every stride-th sample of src to dst, until dst is full. Both are aligned.
func Gather(dst, src []byte, size, stride int) {
	switch {
	case stride == 1:
		copy(dst, src)
	case size == 1:
		gather(dst, src, stride)
	case size == 2:
		gather(View[uint16](dst), View[uint16](src), stride)
	case size == 4:
		gather(View[uint32](dst), View[uint32](src), stride)
	default:
		gather(View[uint64](dst), View[uint64](src), stride)
	}
}

func gather[T number](dst, src []T, stride int) {
	for i := range dst {
		dst[i] = src[i*stride]
	}
}

// Unpack is Gather for samples of less than a byte, packed from the high bit down. It starts at sample first.
func Unpack(dst, src []byte, bits, first, stride int) {
	for i := range dst {
		at := (first + i*stride) * bits
		pair := uint(src[at/8])<<8 | uint(src[(at+bits-1)/8])
		dst[i] = byte(pair >> (16 - bits - at%8) & (1<<bits - 1))
	}
}
