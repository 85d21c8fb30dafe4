package raster

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/option"
)

// bandBytes keeps a band in the second-level cache between its reading and its use.
const bandBytes = 128 << 10

// A Source is a grid.CostSource over a Layer. Samples whose type a grid.Costs
// can hold are read straight into the band.
type Source struct {
	Layer *Layer
	// NoData lists the stored values that mark a cell without data.
	NoData []NoData
	// SouthFirst says that the layer's last row is the grid's first.
	SouthFirst bool

	masks []*Layer

	next                     int // the first row of the next band
	samples, wide, maskBytes []byte
	halves                   []float32
	hidden                   []bool // by a mask, for each cell of the band; empty without masks
	band                     grid.Costs
}

// AddMask hides the cells where a layer is 0.
func (s *Source) AddMask(mask *Layer) error {
	s.masks = append(s.masks, mask)
	return checkMask(mask, s.Layer.Rows, s.Layer.Cols)
}

func checkMask(mask *Layer, rows, cols int) error {
	if mask.Rows != rows || mask.Cols != cols {
		return fmt.Errorf("its mask has %dx%d cells, and the raster %dx%d", mask.Rows, mask.Cols, rows, cols)
	}
	return nil
}

// SkipTo makes row the first of the next band, and reports whether there is such a row.
func (s *Source) SkipTo(row int) bool {
	if row < 0 || row >= s.Layer.Rows {
		return false
	}
	s.next = row
	return true
}

// SkipTo makes row the first of a source's next band, if the source can, and reports whether it could.
func SkipTo(source grid.CostSource, row int) bool {
	skipper, ok := source.(interface{ SkipTo(row int) bool })
	return ok && skipper.SkipTo(row)
}

// NextBand implements grid.CostSource.
func (s *Source) NextBand() (*grid.Costs, error) {
	layer := s.Layer
	rows := min(max(1, bandBytes/(layer.Cols*max(4, layer.Type.Size))), layer.Rows-s.next)
	if rows <= 0 {
		return nil, io.EOF
	}
	s.band = grid.Costs{Rows: rows, Cols: layer.Cols}
	if err := s.read(layer, &s.samples); err != nil {
		return nil, err
	}
	if err := s.readMasks(); err != nil {
		return nil, err
	}
	if err := s.convert(); err != nil {
		return nil, err
	}
	s.next += rows
	return &s.band, nil
}

// read fills a buffer with the rows of a layer that lie under the band.
func (s *Source) read(layer *Layer, buffer *[]byte) error {
	width := layer.RowBytes()
	*buffer = resized(*buffer, s.band.Rows*width)
	if !s.SouthFirst {
		return layer.Read(s.next, *buffer)
	}
	for r := range s.band.Rows {
		if err := layer.Read(layer.Rows-1-s.next-r, (*buffer)[r*width:(r+1)*width]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Source) readMasks() error {
	s.hidden = s.hidden[:0]
	for _, mask := range s.masks {
		if err := s.read(mask, &s.maskBytes); err != nil {
			return fmt.Errorf("its mask: %w", err)
		}
		if len(s.hidden) == 0 {
			s.hidden = append(s.hidden, make([]bool, s.band.Rows*s.band.Cols)...)
		}
		switch mask.Type.Size {
		case 1:
			markZeros(s.hidden, s.maskBytes)
		case 2:
			markZeros(s.hidden, View[uint16](s.maskBytes))
		case 4:
			markZeros(s.hidden, View[uint32](s.maskBytes))
		default:
			markZeros(s.hidden, View[uint64](s.maskBytes))
		}
	}
	return nil
}

func markZeros[T number](hidden []bool, mask []T) {
	for i, value := range mask {
		if value == 0 {
			hidden[i] = true
		}
	}
}

func (s *Source) convert() error {
	switch s.Layer.Type {
	case Type{Unsigned, 1}:
		return convert(s, s.samples)
	case Type{Unsigned, 2}:
		return convert(s, View[uint16](s.samples))
	case Type{Unsigned, 4}:
		return convert(s, View[uint32](s.samples))
	case Type{Unsigned, 8}:
		return convert(s, View[uint64](s.samples))
	case Type{Signed, 1}:
		return convert(s, View[int8](s.samples))
	case Type{Signed, 2}:
		return convert(s, View[int16](s.samples))
	case Type{Signed, 4}:
		return convert(s, View[int32](s.samples))
	case Type{Signed, 8}:
		return convert(s, View[int64](s.samples))
	case Type{Float, 2}:
		s.halves = s.halves[:0]
		for _, half := range View[uint16](s.samples) {
			s.halves = append(s.halves, widenHalf(half))
		}
		return convert(s, s.halves)
	case Type{Float, 4}:
		return convert(s, View[float32](s.samples))
	default:
		return convert(s, View[float64](s.samples))
	}
}

// convert sets the band's cells, in the narrowest type that holds the samples.
func convert[S number](s *Source, samples []S) error {
	var blanks []S
	for _, noData := range s.NoData {
		blanks = appendMatches(blanks, noData, s.Layer.Type)
	}
	switch kind, size := s.Layer.Type.Kind, s.Layer.Type.Size; {
	case kind == Float && size == 8:
		s.band.Float64 = cells(s, samples, blanks, math.NaN())
	case kind == Float:
		s.band.Float32 = cells(s, samples, blanks, float32(math.NaN()))
	case size < 4 || size == 4 && firstOutside(s, samples, blanks, math.MaxInt32) < 0:
		s.band.Int32 = cells[S, int32](s, samples, blanks, grid.NoData32)
	default:
		if i := firstOutside(s, samples, blanks, math.MaxInt64); i >= 0 {
			const format = "the cell at row %d, column %d holds %v, too far from 0 for an exact sum; " +
				"if it marks missing data, say so with %v"
			return option.NoData.Errorf(format, s.next+i/s.band.Cols, i%s.band.Cols, samples[i], option.NoData)
		}
		s.band.Int64 = cells[S, int64](s, samples, blanks, grid.NoData64)
	}
	for _, noData := range s.NoData {
		hideNear(s.band.Float32, noData)
		hideNear(s.band.Float64, noData)
	}
	return nil
}

// firstOutside returns the index of the first whole-number cost beyond ±limit, or -1.
func firstOutside[S number](s *Source, samples, blanks []S, limit int64) int {
	for i, sample := range samples {
		value := int64(sample)
		if value <= limit && value >= -limit && (value < 0) == (sample < 0) {
			continue
		}
		if !slices.Contains(blanks, sample) && (len(s.hidden) == 0 || !s.hidden[i]) {
			return i
		}
	}
	return -1
}

// cells returns the samples as type C, in place if they have it, with none where there is no data.
func cells[S, C number](s *Source, samples, blanks []S, none C) []C {
	costs, inPlace := any(samples).([]C)
	if !inPlace {
		s.wide = resized(s.wide, 8*len(samples))
		costs = View[C](s.wide)[:len(samples)]
		for i, sample := range samples {
			costs[i] = C(sample)
		}
	}
	replace(costs, samples, blanks, none)
	for i, hidden := range s.hidden {
		if hidden {
			costs[i] = none
		}
	}
	return costs
}

// widenHalf converts an IEEE 754 binary16.
func widenHalf(half uint16) float32 {
	sign, rest := uint32(half&0x8000)<<16, uint32(half&0x7fff)<<13
	if half&0x7c00 == 0x7c00 {
		return math.Float32frombits(sign | 0x7f800000 | rest)
	}
	// The product moves the exponent's bias from 15 to 127, for subnormal numbers too.
	return math.Float32frombits(sign|rest) * 0x1p112
}

// FromBoard returns a board's colours as costs. A hole has no data.
func FromBoard(board *grid.Board) *Source {
	layer := &Layer{Rows: board.Rows, Cols: board.Cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		copy(dst, board.Cells[first*board.Cols:])
		return nil
	}
	return &Source{Layer: layer, NoData: []NoData{{unsigned: grid.None, isUnsigned: true}}}
}

// FromBits returns a packed board's colours as costs.
func FromBits(bits grid.BitSource) *Source {
	rows, cols := bits.Size()
	packed, layer := make([]byte, bitrows.Stride(cols)), &Layer{Rows: rows, Cols: cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		for ; len(dst) > 0; first, dst = first+1, dst[cols:] {
			if err := bits.ReadRows(packed, first); err != nil {
				return err
			}
			bitrows.Unpack(dst[:cols], packed)
		}
		return nil
	}
	return &Source{Layer: layer}
}
