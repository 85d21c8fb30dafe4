package table

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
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
type pointColumns struct {
	x, y int
	// areIndexes says that x is the number of a column and y that of a row, counted from the top.
	areIndexes bool
}

func (c pointColumns) areNamed() bool { return c.x != c.y }

// orDefault returns the columns of x and y among three.
func (c pointColumns) orDefault() (x, y int) {
	if c.areNamed() && min(c.x, c.y) >= 0 {
		return c.x, c.y
	}
	return 0, 1
}

// namedCoordinates finds x and y in a line of column names. It counts from the third last name, since a label or a
// comment's # may come first. Letters such as "w x y z" may only count the columns.
func namedCoordinates(line []byte, gap byte) pointColumns {
	var names [][]string // the words of each
	for name, more := line, true; more; {
		name, line, more = cutField(line, gap)
		names = append(names, strings.FieldsFunc(strings.ToLower(string(name)), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}))
	}
	for len(names) > 0 && len(names[len(names)-1]) == 0 {
		names = names[:len(names)-1]
	}
	// find returns the one name that is a wanted word, or else the one that has it, as "point_x" and "Lat (deg)" do.
	find := func(wanted ...string) int {
		for _, mostWords := range []int{1, 3} {
			matches := func(words []string) bool {
				return len(words) <= mostWords &&
					slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
			}
			if i := slices.IndexFunc(names, matches); i >= 0 && !slices.ContainsFunc(names[i+1:], matches) {
				return i
			}
		}
		return -1
	}
	first := len(names) - 3
	x, y := find("x", "lon", "lng", "long", "longitude", "easting"), find("y", "lat", "latitude", "northing")
	if x >= 0 && y >= 0 && (x == 0 || find("w") != x-1) {
		return pointColumns{x: x - first, y: y - first}
	}
	pairs := [][2]string{{"col", "row"}, {"column", "row"}}
	if len(names) == 3 { // among more names, these may only be letters in a row
		pairs = append(pairs, [][2]string{{"c", "r"}, {"j", "i"}, {"sample", "line"}}...)
	}
	for _, pair := range pairs {
		if x, y = find(pair[0]), find(pair[1]); x >= 0 && y >= 0 {
			return pointColumns{x - first, y - first, true}
		}
	}
	return pointColumns{}
}

// listsPoints decides whether a table of three columns is such a list, or asks where it might be either.
func (t *table) listsPoints(in *textio.Scanner, named pointColumns) (bool, error) {
	xs, ys, isCut := t.peekPoints(in, named)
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
	case named.areIndexes && isWhole && len(xs) > 0 && len(points) == len(xs) && largest < raster.MaxSide:
		return true, nil
	case named.areNamed() && !named.areIndexes:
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

// peekPoints returns the coordinates in the first rows, or none if one isn't a number.
func (t *table) peekPoints(in *textio.Scanner, named pointColumns) (xs, ys []float64, isCut bool) {
	for row := range t.peekRows(in) {
		if len(xs) == mostPeekedPoints {
			return xs, ys, true
		}
		var fields [4][]byte
		for i := range fields {
			fields[i], row, _ = cutField(row, t.gap)
		}
		column, other := named.orDefault()
		if t.rowLabels {
			column, other = column+1, other+1
		}
		x, _ := numbers.ParseFloat(fields[column])
		y, _ := numbers.ParseFloat(fields[other])
		if math.IsNaN(x + y) {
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

// numbering returns the axes of whole numbers that count columns and rows, from 0 if any is 0 and else from 1.
// The rows' axis runs backwards, since an axis of y runs from the bottom up.
func numbering(xs, ys []float64) (columns, rows axis) {
	isIndex := func(v float64) bool { return v >= 0 && v < raster.MaxSide && v == math.Trunc(v) }
	for i := range xs {
		if !isIndex(xs[i]) || !isIndex(ys[i]) {
			return axis{}, axis{}
		}
	}
	first := min(slices.Min(xs), slices.Min(ys), 1)
	return axis{first, 1, int(slices.Max(xs)-first) + 1}, axis{slices.Max(ys), -1, int(slices.Max(ys)-first) + 1}
}

// readXYZ reads all the points, since they may come in any order. A cell that isn't listed has no data.
func readXYZ(points *table, f *input.File) (*raster.Grid, error) {
	xs, ys, values, err := readPoints(points, f.Memory)
	if err != nil {
		return nil, err
	}
	var columns, rows axis
	if points.coordinates.areIndexes {
		columns, rows = numbering(xs, ys)
	} else {
		columns, rows = fitLattice(xs), fitLattice(ys)
	}
	const sparsest = 1000
	if columns.count == 0 || rows.count == 0 || columns.count*rows.count > sparsest*len(xs) {
		return nil, option.XYZ.Errorf("the points of these lines lie on no regular grid; interpolate a raster "+
			"from them, or give %v if they are a grid of three columns", option.XYZ.Set(false))
	}
	if err := memory.Check("the grid of these points", 16*float64(columns.count*rows.count), f.Memory); err != nil {
		return nil, err
	}
	columns.step = cmp.Or(columns.step, rows.step, 1)
	rows.step = cmp.Or(rows.step, columns.step)
	costs, err := gridOfPoints(columns, rows, xs, ys, values)
	if err != nil {
		return nil, err
	}
	g := &raster.Grid{Frame: raster.Frame{Rows: costs.Rows, Cols: costs.Cols}, Cells: costs.Source()}
	if points.coordinates.areIndexes {
		f.Noticef("read as lines of a row, a column and a value, which make a grid of %dx%d cells; "+
			"its row and column %g are row and column 0 here", g.Rows, g.Cols, columns.first)
		return g, nil
	}
	f.Noticef("read as lines of x, y and a value, which make a grid of %dx%d cells", g.Rows, g.Cols)
	north := rows.first + float64((float64(rows.count)-0.5)*rows.step)
	err = g.Locate([6]float64{columns.first - columns.step/2, columns.step, 0, north, 0, -rows.step})
	return g, cmp.Or(err, g.ReadProjectionFile(f))
}

func readPoints(points *table, limit int64) (xs, ys, values []float64, err error) {
	const bytesPerPoint = 64
	x, y := points.coordinates.orDefault()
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
