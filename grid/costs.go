package grid

import "math"

// The values that mark a cell without data in a grid of whole numbers.
// In a grid of floats, NaN and the infinities do.
const (
	NoData32 = math.MinInt32
	NoData64 = math.MinInt64
)

// Costs is a grid of costs, or a band of rows from one.
//
// Exactly one of the slices is set, and holds the cell at (row, col) at index
// row*Cols + col. Whole numbers are summed exactly, and the narrow types are faster.
type Costs struct {
	Rows, Cols int
	Int32      []int32
	Int64      []int64
	Float32    []float32
	Float64    []float64
}

// At returns the cost of a cell, or NaN where it has no data.
// A whole number beyond 2^53 is rounded.
func (c *Costs) At(row, col int) float64 {
	i, value := row*c.Cols+col, math.NaN()
	switch {
	case c.Int32 != nil && c.Int32[i] != NoData32:
		value = float64(c.Int32[i])
	case c.Int64 != nil && c.Int64[i] != NoData64:
		value = float64(c.Int64[i])
	case c.Float32 != nil:
		value = float64(c.Float32[i])
	case c.Float64 != nil:
		value = c.Float64[i]
	}
	if math.IsInf(value, 0) {
		return math.NaN()
	}
	return value
}

// A CostSource delivers a grid of costs from top to bottom, in bands of whole rows.
type CostSource interface {
	// NextBand returns the next rows, or io.EOF after the last. The band is read-only
	// and valid until the next call. All bands have the same Cols, but their type may
	// change: a text file shows only at its end whether all its numbers are whole.
	NextBand() (*Costs, error)
}
