package raster

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
)

// A Scale turns stored values into costs: value*factor + offset. The zero Scale changes nothing.
type Scale struct{ factor, offset float64 }

// Set reads the factor and the offset. An empty text leaves its number as it is.
func (s *Scale) Set(factor, offset string) (err error) {
	parse := func(text string, old float64) float64 {
		text = strings.TrimSpace(text)
		if text == "" {
			return old
		}
		value, syntax := strconv.ParseFloat(text, 64)
		if syntax != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			err = fmt.Errorf("%.40q can't be its scale or offset", text)
		}
		return value
	}
	s.factor, s.offset = parse(factor, cmp.Or(s.factor, 1)), parse(offset, s.offset)
	if s.factor == 0 {
		return cmp.Or(err, errors.New("its scale is 0, which would give every cell the same cost"))
	}
	return err
}

// Apply returns the costs for a source of stored values.
func (s Scale) Apply(source grid.CostSource) grid.CostSource {
	if s == (Scale{}) || s == (Scale{factor: 1}) {
		return source
	}
	var band grid.Costs
	return step{source, func(stored *grid.Costs) (*grid.Costs, error) {
		// Only one of the four has any cells.
		costs := appendScaled(band.Float64[:0], stored.Int32, grid.NoData32, s)
		costs = appendScaled(costs, stored.Int64, grid.NoData64, s)
		costs = appendScaled(costs, stored.Float32, float32(math.NaN()), s)
		costs = appendScaled(costs, stored.Float64, math.NaN(), s)
		band = grid.Costs{Rows: stored.Rows, Cols: stored.Cols, Float64: costs}
		return &band, nil
	}}
}

func appendScaled[T number](costs []float64, values []T, none T, s Scale) []float64 {
	for _, value := range values {
		// The conversion forbids a fused multiply-add, which would round differently on arm64.
		cost := float64(float64(value)*s.factor) + s.offset
		if value == none {
			cost = math.NaN()
		}
		costs = append(costs, cost)
	}
	return costs
}
