package grid

import (
	"errors"
	"fmt"
	"io"
	"math"
)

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

// Validate reports costs that are nil, or whose cells don't fill them from just one slice.
func (c *Costs) Validate() error {
	if c == nil {
		return errors.New("no costs were given")
	}
	set := 0
	for _, isSet := range []bool{c.Int32 != nil, c.Int64 != nil, c.Float32 != nil, c.Float64 != nil} {
		if isSet {
			set++
		}
	}
	cells := len(c.Int32) + len(c.Int64) + len(c.Float32) + len(c.Float64)
	if set > 1 || min(c.Rows, c.Cols) < 0 || float64(c.Rows)*float64(c.Cols) != float64(cells) {
		return fmt.Errorf("a %dx%d band of costs must hold that many cells, in just one of its slices", c.Rows, c.Cols)
	}
	return nil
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

// Source returns a source that delivers the grid as one band, and again after a call of its method Rewind() bool.
func (c *Costs) Source() CostSource { return &oneBand{band: c} }

type oneBand struct {
	band      *Costs
	delivered bool
}

func (s *oneBand) NextBand() (*Costs, error) {
	if s.band == nil || s.delivered {
		return nil, io.EOF
	}
	s.delivered = true
	return s.band, nil
}

func (s *oneBand) Rewind() bool {
	s.delivered = false
	return true
}

// Collect reads all the bands of a source into one grid. If their types differ, it takes one that holds them all.
func Collect(source CostSource) (*Costs, error) {
	all := &Costs{}
	for {
		band, err := source.NextBand()
		if err == io.EOF {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		if err := band.Validate(); err != nil {
			return nil, err
		}
		if all.Rows > 0 && band.Cols != all.Cols {
			return nil, fmt.Errorf("a band has %d columns, and those above it have %d", band.Cols, all.Cols)
		}
		all.appendRows(band)
	}
}

func (c *Costs) appendRows(band *Costs) {
	switch {
	case band.Int32 != nil && len(c.Int32) == c.Rows*c.Cols:
		c.Int32 = append(c.Int32, band.Int32...)
	case band.Float32 != nil && len(c.Float32) == c.Rows*c.Cols:
		c.Float32 = append(c.Float32, band.Float32...)
	case band.Float32 == nil && band.Float64 == nil && c.Float32 == nil && c.Float64 == nil:
		if c.Int64 == nil {
			*c = Costs{Rows: c.Rows, Int64: c.appendInt64(nil)}
		}
		c.Int64 = band.appendInt64(c.Int64)
	default:
		if c.Float64 == nil {
			*c = Costs{Rows: c.Rows, Float64: c.appendFloat64(nil)}
		}
		c.Float64 = band.appendFloat64(c.Float64)
	}
	c.Rows, c.Cols = c.Rows+band.Rows, band.Cols
}

func (c *Costs) appendInt64(cells []int64) []int64 {
	for _, cost := range c.Int32 {
		if cost == NoData32 {
			cells = append(cells, NoData64)
		} else {
			cells = append(cells, int64(cost))
		}
	}
	return append(cells, c.Int64...)
}

func (c *Costs) appendFloat64(cells []float64) []float64 {
	for row := range c.Rows {
		for col := range c.Cols {
			cells = append(cells, c.At(row, col))
		}
	}
	return cells
}
