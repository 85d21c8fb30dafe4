package raster

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
)

// borderTolerance is the share of a cell by which two borders may differ and still be one.
const borderTolerance = 0.01

// A Sampling says what a cell of a grid takes from a raster on other cells.
type Sampling int

// The samplings, after the methods of Fit.
const (
	Nearest Sampling = iota
	Interpolated
	Overlapping
)

// A Frame is the cells of a raster on a map.
type Frame struct {
	Rows, Cols int
	Georef     *grid.Georef
}

// InCells returns a step on the map in columns and rows.
func (f Frame) InCells(x, y float64) (cols, rows float64) {
	t := &f.Georef.Transform
	determinant := float64(t[1]*t[5]) - float64(t[2]*t[4])
	return (float64(x*t[5]) - float64(y*t[2])) / determinant, (float64(y*t[1]) - float64(x*t[4])) / determinant
}

// IsNorthUp reports whether the rows run east and follow each other southwards.
func (f Frame) IsNorthUp() bool {
	t := &f.Georef.Transform
	return t[1] > 0 && t[2] == 0 && t[4] == 0 && t[5] < 0
}

// A Fit says which cell of a raster lies at the centre of each cell of a grid, where the rows of both run one way.
type Fit struct {
	rows, cols []int // of the raster, for each of the grid's; -1 outside the raster
	// The centre of the grid's first cell lies half a step past the corner. Both are in the raster's columns and rows.
	corner, step [2]float64
	size         [2]int
	turn         float64 // the raster's columns in 360° of longitude, or 0
	// IsAligned says that the cells of the two have the same borders, and IsSame that they are all the same cells.
	IsAligned, IsSame bool
}

// NewFit takes a raster and a grid in one CRS. It returns nil where one is turned against the other, or upside down.
func NewFit(from, onto Frame) *Fit {
	f, o := &from.Georef.Transform, &onto.Georef.Transform
	left, top := from.InCells(o[0]-f[0], o[3]-f[3])
	width, rowDrift := from.InCells(o[1], o[4])
	colDrift, height := from.InCells(o[2], o[5])
	rows, cols := float64(onto.Rows), float64(onto.Cols)
	if !(math.Abs(rowDrift)*cols < borderTolerance && math.Abs(colDrift)*rows < borderTolerance && height > 0) {
		return nil
	}
	turn := 0.0 // the columns in 360° of longitude
	if f[4] == 0 {
		turn = periodOf(from.Georef, onto.Georef) / math.Abs(f[1])
	}
	fit := &Fit{
		rows:   nearestCells(top, height, onto.Rows, from.Rows, 0),
		cols:   nearestCells(left, width, onto.Cols, from.Cols, turn),
		corner: [2]float64{left, top}, step: [2]float64{width, height},
		size: [2]int{from.Cols, from.Rows}, turn: turn,
	}
	fit.IsAligned = max(math.Abs(math.Remainder(left, 1)), math.Abs(math.Remainder(top, 1)),
		math.Abs(width-1)*cols, math.Abs(height-1)*rows) < borderTolerance
	fit.IsSame = fit.IsAligned && math.Hypot(left, top) < 0.5 && from.Rows == onto.Rows && from.Cols == onto.Cols
	return fit
}

// periodOf returns how far x goes once round the world, or 0, on a map whose CRS either of two rasters may name.
func periodOf(a, b *grid.Georef) float64 {
	if cmp.Or(a.Unit, b.Unit) == crs.Degree { // as even a CRS without a name may say
		return 360
	}
	return crs.CutOf(cmp.Or(a.CRS(), b.CRS())).Period
}

// nearestCells returns the cell, of so many along an axis, that holds the centre of each of some steps.
// Positions that differ by a period other than 0 are one.
func nearestCells(start, step float64, steps, cells int, period float64) []int {
	const nudge = 1e-7 // a centre on a border belongs to the later cell, as in GDAL, however it was rounded
	nearest := make([]int, steps)
	for i := range nearest {
		at := start + float64((float64(i)+0.5)*step) + nudge
		if period > 0 && (at < 0 || at >= float64(cells)) {
			at -= float64(period * math.Floor(at/period))
		}
		nearest[i] = -1
		if at >= 0 && at < float64(cells) {
			nearest[i] = int(at)
		}
	}
	return nearest
}

// Misses reports whether no cell of the grid takes anything from the raster.
func (f *Fit) Misses(sampling Sampling) bool {
	if sampling == Overlapping {
		return f.allSpans(0, len(f.cols)) == nil || f.allSpans(1, len(f.rows)) == nil
	}
	return slices.Max(f.rows) < 0 || slices.Max(f.cols) < 0
}

// Resample returns the raster's values on the grid's cells, with no data outside the raster.
func (f *Fit) Resample(source grid.CostSource) grid.CostSource {
	return &resampler{Fit: f, from: rowReader{source: source}}
}

type resampler struct {
	*Fit
	from rowReader
	next int // the grid's row
	band grid.Costs
}

func (r *resampler) SkipTo(row int) bool {
	_, isBinary := r.from.source.(*Source)
	if row < 0 || row >= len(r.rows) || row < r.next && !isBinary {
		return false
	}
	r.next = row
	return true
}

// NextBand returns the rows that one band of the raster serves, or rows that lie outside the raster.
func (r *resampler) NextBand() (*grid.Costs, error) {
	rest := r.rows[r.next:]
	if len(rest) == 0 {
		return nil, r.from.finish()
	}
	from, top := &grid.Costs{Rows: 1, Int32: []int32{}}, -1
	if binary, ok := r.from.source.(*Source); ok && binary.Layer.Type.Kind == Float && binary.Layer.Type.Size < 8 {
		from.Int32, from.Float32 = nil, []float32{} // since the type of the first rows says how a limit is rounded
	}
	if rest[0] >= 0 {
		if err := r.from.load(rest[0]); err != nil {
			return nil, NoEOF(err)
		}
		from, top = r.from.band, r.from.top
	}
	count := 1
	for count < min(len(rest), bandBytes/8/len(r.cols)) && rest[count] >= top && rest[count] < top+from.Rows {
		count++
	}
	r.next += count
	b, rows, nan := &r.band, rest[:count], math.NaN()
	*b = grid.Costs{
		Rows: count, Cols: len(r.cols),
		Int32:   pick(b.Int32, from.Int32, from.Cols, top, rows, r.cols, grid.NoData32),
		Int64:   pick(b.Int64, from.Int64, from.Cols, top, rows, r.cols, grid.NoData64),
		Float32: pick(b.Float32, from.Float32, from.Cols, top, rows, r.cols, float32(nan)),
		Float64: pick(b.Float64, from.Float64, from.Cols, top, rows, r.cols, nan),
	}
	return b, nil
}

// pick fills a buffer with some rows and columns of a band that starts at row top. It returns nil for nil cells.
func pick[T number](buffer, cells []T, width, top int, rows, cols []int, none T) []T {
	if cells == nil {
		return nil
	}
	buffer = buffer[:0]
	for _, row := range rows {
		line := cells[(row-top)*width:][:width]
		for _, col := range cols {
			if uint(col) < uint(len(line)) {
				buffer = append(buffer, line[col])
			} else {
				buffer = append(buffer, none)
			}
		}
	}
	return buffer
}

// A rowReader finds the band of a source that holds a row.
type rowReader struct {
	source   grid.CostSource
	band     *grid.Costs
	top, end int // the rows of band
}

// load makes band the one that holds a row. Only a source that can skip can go back.
func (r *rowReader) load(row int) (err error) {
	if (row < r.top || row > r.end) && SkipTo(r.source, row) {
		r.top, r.end = row, row
	}
	for row >= r.end {
		r.top = r.end
		r.band, err = r.source.NextBand()
		if err != nil {
			return err
		}
		r.end += r.band.Rows
	}
	return nil
}

// finish returns io.EOF, or a fault that a text shows only once it is read to its end.
func (r *rowReader) finish() error {
	if _, isBinary := r.source.(*Source); isBinary {
		return io.EOF
	}
	return r.load(math.MaxInt)
}
