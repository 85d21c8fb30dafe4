package gridio

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// This file reads a raster that is listed as one "x y z" line for each cell.

// mostPeekedPoints is how many lines tell such a list from a grid of three columns.
const mostPeekedPoints = 4096

// pointColumns says which columns hold x and y. The zero value is that of a table whose header names neither.
type pointColumns struct{ x, y int }

func (c pointColumns) areNamed() bool { return c.x != c.y }

// namedCoordinates finds x and y in a line of column names. Letters such as "w x y z" may only count the columns.
func namedCoordinates(line []byte) pointColumns {
	names := strings.FieldsFunc(strings.ToLower(string(line)),
		func(r rune) bool { return parse.IsFiller(r) || r == '#' })
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
	}
	x, y := find("x", "lon", "long", "longitude", "easting"), find("y", "lat", "latitude", "northing")
	if x < 0 || y < 0 || find("w") == x-1 && x > 0 {
		return pointColumns{}
	}
	return pointColumns{x, y}
}

// listsPoints decides whether a table of three columns is such a list, or asks where it might be either.
func (t *table) listsPoints(in *textio.Scanner, named bool) (bool, error) {
	xs, ys, isCut := t.peekPoints(in)
	columns, rows := fitLattice(xs), fitLattice(ys)
	points := map[[2]float64]bool{}
	largest, isWhole := 0.0, true
	for i, x := range xs {
		points[[2]float64{x, ys[i]}] = true
		largest = max(largest, math.Abs(x), math.Abs(ys[i]))
		isWhole = isWhole && x == math.Trunc(x) && ys[i] == math.Trunc(ys[i])
	}
	cells := float64(columns.count) * float64(rows.count)
	isLattice := cells > 0 && len(points) == len(xs) && (isCut || min(columns.count, rows.count) > 1)
	// A few small numbers may make a lattice by chance, but seldom in order.
	isOrdered := len(xs) >= 6 && (isMonotonic(xs) || isMonotonic(ys)) || len(xs) >= 24
	switch filled := float64(len(xs)) / cells; {
	case named:
		return true, nil
	case !isLattice:
		return false, nil
	case isCut && filled > 0.01, isOrdered && filled >= 0.5 && (largest >= 1000 || !isWhole):
		return true, nil
	case isOrdered && filled >= 0.75, largest >= 1000 && filled == 1:
		return false, parse.Errorf(t.firstLine, 0, "these lines may each give x, y and a value, or be a grid of three "+
			"columns; give %v for the first, or %v for the second", option.XYZ, option.XYZ.Set(false))
	}
	return false, nil
}

func isMonotonic(values []float64) bool {
	return slices.IsSorted(values) || slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(b, a) })
}

// peekPoints returns the first two numbers of the first rows, or none if one isn't a number.
func (t *table) peekPoints(in *textio.Scanner) (xs, ys []float64, isCut bool) {
	for row := range t.peekRows(in) {
		if len(xs) == mostPeekedPoints {
			return xs, ys, true
		}
		first, rest, _ := cutField(row, t.gap)
		second, _, _ := cutField(rest, t.gap)
		x, _ := numbers.ParseFloat(first)
		y, isNumber := numbers.ParseFloat(second)
		if !isNumber || math.IsNaN(x+y) {
			return nil, nil, false
		}
		xs, ys = append(xs, x), append(ys, y)
	}
	return xs, ys, false
}

// An axis is evenly spaced coordinates. Its count is 0 where some aren't.
type axis struct {
	first, step float64
	count       int
}

func fitLattice(coordinates []float64) axis {
	const roundingInSteps = 0.05 // of coordinates that were printed with few digits
	distinct := slices.Compact(slices.Sorted(slices.Values(coordinates)))
	if len(distinct) < 2 {
		return axis{first: append(distinct, 0)[0], count: len(distinct)}
	}
	least, steps := math.Inf(1), 0.0
	for i, next := range distinct[1:] {
		least = min(least, next-distinct[i])
	}
	for i, next := range distinct[1:] {
		steps += math.Round((next - distinct[i]) / least)
	}
	a := axis{first: distinct[0], step: (distinct[len(distinct)-1] - distinct[0]) / steps}
	for _, coordinate := range distinct {
		if !(steps < raster.MaxSide && math.Abs(math.Remainder((coordinate-a.first)/a.step, 1)) <= roundingInSteps) {
			return axis{}
		}
	}
	a.count = int(steps) + 1
	return a
}

func (a axis) index(coordinate float64) int { return int(math.Round((coordinate - a.first) / a.step)) }

// openXYZ reads all the points, since they may come in any order. A cell that isn't listed has no data.
func (c *CostReader) openXYZ(points *table, opts CostOptions) error {
	xs, ys, values, err := readPoints(points, opts.Memory)
	if err != nil {
		return err
	}
	columns, rows := fitLattice(xs), fitLattice(ys)
	const sparsest = 1000
	if columns.count == 0 || rows.count == 0 || columns.count*rows.count > sparsest*len(xs) {
		return option.XYZ.Errorf("the x and y of these lines lie on no regular grid; make one of them with gdal_grid, "+
			"or give %v if they are a grid of three columns", option.XYZ.Set(false))
	}
	if err := memory.Check("the grid of these points", 16*float64(columns.count*rows.count), opts.Memory); err != nil {
		return err
	}
	columns.step = cmp.Or(columns.step, rows.step, 1)
	rows.step = cmp.Or(rows.step, columns.step)
	costs, err := gridOfPoints(columns, rows, xs, ys, values)
	if err != nil {
		return err
	}
	c.source, c.Rows, c.Cols = costs.Source(), costs.Rows, costs.Cols
	opts.remarkf("read as lines of x, y and a value, which make a grid of %dx%d cells", c.Rows, c.Cols)
	north := rows.first + float64((float64(rows.count)-0.5)*rows.step)
	if err := c.locate([6]float64{columns.first - columns.step/2, columns.step, 0, north, 0, -rows.step}); err != nil {
		return err
	}
	return c.readProjectionFile(opts)
}

func readPoints(points *table, limit int64) (xs, ys, values []float64, err error) {
	const bytesPerPoint = 64
	x, y := 0, 1
	if named := points.coordinates; named.areNamed() && max(named.x, named.y) < 3 && !points.rowLabels {
		x, y = named.x, named.y
	}
	for {
		band, err := points.NextBand()
		if err == io.EOF {
			return xs, ys, values, nil
		}
		if err == nil {
			err = memory.Check("the list of points", bytesPerPoint*float64(len(xs)+band.Rows), limit)
		}
		if err != nil {
			return nil, nil, nil, err
		}
		for row := range band.Rows {
			xs, ys = append(xs, band.At(row, x)), append(ys, band.At(row, y))
			values = append(values, band.At(row, 3-x-y))
		}
	}
}

func gridOfPoints(columns, rows axis, xs, ys, values []float64) (*grid.Costs, error) {
	cells, isWhole := slices.Repeat([]float64{math.NaN()}, columns.count*rows.count), true
	for i, value := range values {
		cell := &cells[(rows.count-1-rows.index(ys[i]))*columns.count+columns.index(xs[i])]
		if !math.IsNaN(*cell) && *cell != value {
			return nil, fmt.Errorf("the point %v, %v is listed twice, with different values", xs[i], ys[i])
		}
		*cell = value
		isWhole = isWhole && (math.IsNaN(value) || value == math.Trunc(value) && math.Abs(value) < 1<<53)
	}
	costs := &grid.Costs{Rows: rows.count, Cols: columns.count, Float64: cells}
	if !isWhole {
		return costs, nil
	}
	costs.Float64, costs.Int64 = nil, slices.Repeat([]int64{grid.NoData64}, len(cells))
	for i, value := range cells {
		if !math.IsNaN(value) {
			costs.Int64[i] = int64(value)
		}
	}
	return costs, nil
}
