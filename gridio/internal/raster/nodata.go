package raster

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/numbers"
)

// A NoData is a number that marks cells without data. It is compared in the type of the
// samples: "0.1" matches the float32 nearest to 0.1, and no 64-bit integer is rounded.
type NoData struct {
	float float64
	// The value as each kind of integer, if it is one.
	signed               int64
	unsigned             uint64
	isSigned, isUnsigned bool
	loose, tolerant      bool
}

// ParseNoData reads a number, "nan" or "inf".
func ParseNoData(text string) (NoData, error) {
	text = strings.TrimSpace(text)
	// C libraries print NaN in many ways.
	if value, isNumber := numbers.ParseFloat([]byte(text)); isNumber &&
		value != value && strings.ContainsAny(text, "#(-") {
		text = "nan"
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return NoData{}, fmt.Errorf("%.40q is not a number", text)
	}
	if value == 0 {
		text = "0"
	} else if value == math.Trunc(value) && strings.ContainsAny(text, ".,eE") {
		text = strconv.FormatFloat(value, 'f', 0, 64)
	}
	signed, signedErr := strconv.ParseInt(text, 10, 64)
	unsigned, unsignedErr := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 64)
	n := NoData{float: value, signed: signed, unsigned: unsigned}
	n.isSigned, n.isUnsigned = signedErr == nil, unsignedErr == nil
	return n, nil
}

func (n NoData) String() string { return strconv.FormatFloat(n.float, 'g', -1, 64) }

// Loosely returns a NoData for a text that was printed from float32 samples, perhaps to
// another length than the value itself. It matches whatever rounds to the same float32.
func (n NoData) Loosely() NoData {
	n.loose = !n.isSigned || math.Abs(n.float) >= 1<<24
	return n
}

// Tolerantly returns a NoData that matches floats as GDAL matches a file's own value: to within
// some steps of a float32, or wherever the two are so large that their sum overflows.
func (n NoData) Tolerantly() NoData {
	n.tolerant = n.float != 0
	return n
}

// hideNear sets to NaN the floats that a tolerant value matches.
func hideNear[F float32 | float64](costs []F, n NoData) {
	const tolerance = 2 * 0x1p-23
	mark := F(n.float)
	if !n.tolerant || mark-mark != 0 {
		return
	}
	for i, cost := range costs {
		if math.Abs(float64(cost-mark)) < tolerance*math.Abs(float64(cost+mark)) {
			costs[i] = F(math.NaN())
		}
	}
}

// HideNoData returns the grid's cells, without data where they hold one of its no-data values or of some others.
func (g *Grid) HideNoData(others []NoData) grid.CostSource {
	values := append(others, g.NoData...)
	if binary, isBinary := g.Cells.(*Source); isBinary {
		binary.NoData = values // which it compares in the type of its samples
		return binary
	}
	return step{g.Cells, func(band *grid.Costs) (*grid.Costs, error) {
		for _, n := range values {
			n.hideInText(band)
		}
		return band, nil
	}}
}

func (n NoData) hideInText(band *grid.Costs) {
	replace(band.Int32, band.Int32, appendMatches[int32](nil, n, Type{Signed, 4}), grid.NoData32)
	replace(band.Int64, band.Int64, appendMatches[int64](nil, n, Type{Signed, 8}), grid.NoData64)
	// GDAL reads a text as float32, in which a mark such as -3.4e38 matches the least value too.
	extreme := isFloat32Extreme(n.float) || n.tolerant && math.Abs(math.Abs(n.float)/math.MaxFloat32-1) < 1e-2
	for i, cost := range band.Float64 {
		isSame := cost == n.float || n.loose && float32(cost) == float32(n.float)
		if isSame || extreme && cost*n.float > 0 && isFloat32Extreme(cost) {
			band.Float64[i] = math.NaN()
		}
	}
	hideNear(band.Float64, n)
}

// AnyHasData returns a mask that is 0 where none of some sources of one size has data.
func AnyHasData(sources []*Source) *Layer {
	mask := &Layer{Rows: sources[0].Layer.Rows, Cols: sources[0].Layer.Cols, Type: Type{Unsigned, 1}}
	readers := make([]rowReader, len(sources))
	for i, source := range sources {
		readers[i].source = source
	}
	mask.Read = func(row int, dst []byte) error {
		clear(dst)
		for ; len(dst) > 0; row, dst = row+1, dst[mask.Cols:] {
			for i := range readers {
				r := &readers[i]
				if err := r.load(row); err != nil {
					return err
				}
				for col := range mask.Cols {
					if !math.IsNaN(r.band.At(row-r.top, col)) {
						dst[col] = 1
					}
				}
			}
		}
		return nil
	}
	return mask
}

// replace sets to none the costs whose samples are among the blanks.
func replace[S, C number](costs []C, samples, blanks []S, none C) {
	for _, blank := range blanks {
		for i, sample := range samples {
			if sample == blank {
				costs[i] = none
			}
		}
	}
}

// Sample returns the bytes of a sample of type t that has no data, or zeros if the value fits no such sample.
func (n NoData) Sample(t Type) []byte {
	switch {
	case t.Kind == Float:
		return bytes.Repeat([]byte{0xff}, t.Size) // NaN
	case t.Size == 1:
		return wholeSample[int8, uint8](n, t)
	case t.Size == 2:
		return wholeSample[int16, uint16](n, t)
	case t.Size == 4:
		return wholeSample[int32, uint32](n, t)
	}
	return wholeSample[int64, uint64](n, t)
}

func wholeSample[S, U number](n NoData, t Type) []byte {
	if t.Kind == Signed {
		return Bytes(append(appendMatches[S](nil, n, t), 0)[:1])
	}
	return Bytes(append(appendMatches[U](nil, n, t), 0)[:1])
}

// appendMatches appends the samples that a no-data value stands for.
func appendMatches[S number](samples []S, n NoData, t Type) []S {
	switch {
	case t.Kind != Float && n.isUnsigned:
		if sample := S(n.unsigned); sample >= 0 && uint64(sample) == n.unsigned {
			return append(samples, sample)
		}
	case t.Kind == Signed && n.isSigned:
		if sample := S(n.signed); int64(sample) == n.signed {
			return append(samples, sample)
		}
	case t.Kind != Float || math.IsNaN(n.float) || math.IsInf(n.float, 0):
	case t.Size == 2:
		return append(samples, S(roundToHalf(n.float)))
	case isFloat32Extreme(n.float):
		return append(samples, S(n.float), S(math.Copysign(math.MaxFloat32, n.float)))
	default:
		return append(samples, S(n.float))
	}
	return samples
}

// isFloat32Extreme reports whether a value is ±math.MaxFloat32 to five digits or so.
// That is ArcGIS's mark for no data, and programs print it to various lengths.
func isFloat32Extreme(value float64) bool {
	return math.Abs(math.Abs(value)/math.MaxFloat32-1) < 1e-5
}

// roundToHalf rounds to the 11 significant bits of a binary16.
func roundToHalf(value float64) float64 {
	_, exponent := math.Frexp(value)
	step := math.Ldexp(1, max(exponent-11, -24))
	return math.RoundToEven(value/step) * step
}

// MaskText is Source.AddMask for a text whose size is known.
func (g *Grid) MaskText(layer *Layer) error {
	mask, next := rowReader{source: &Source{Layer: layer}}, 0
	g.HasMask = true
	g.Cells = step{g.Cells, func(band *grid.Costs) (*grid.Costs, error) {
		for row := range band.Rows {
			if err := mask.load(next); err != nil {
				return nil, NoEOF(err)
			}
			for col := range band.Cols {
				if mask.band.At(next-mask.top, col) == 0 {
					blank(band, row*band.Cols+col)
				}
			}
			next++
		}
		return band, nil
	}}
	return checkMask(layer, g.Rows, g.Cols)
}

func blank(band *grid.Costs, i int) {
	switch {
	case band.Int32 != nil:
		band.Int32[i] = grid.NoData32
	case band.Int64 != nil:
		band.Int64[i] = grid.NoData64
	case band.Float32 != nil:
		band.Float32[i] = float32(math.NaN())
	default:
		band.Float64[i] = math.NaN()
	}
}
