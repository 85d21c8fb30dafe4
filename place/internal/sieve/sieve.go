// Package sieve drops the cells of a band of costs where the same cells of other bands fail some tests.
package sieve

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// An Interval is the numbers from Least to Most, both included. Either may be infinite.
type Interval struct{ Least, Most float64 }

// A Test passes the cells that have data and lie in one of some intervals.
type Test []Interval

// HasData passes every cell with data.
func HasData() Test { return Test{{math.Inf(-1), math.Inf(1)}} }

// OneOf passes the cells that equal one of some values.
func OneOf(values ...float64) (t Test) {
	for _, value := range values {
		t = append(t, Interval{value, value})
	}
	return t
}

// NoneOf passes the cells with data that equal none of some values.
func NoneOf(values ...float64) (t Test) {
	least := math.Inf(-1)
	for _, value := range slices.Sorted(slices.Values(values)) {
		t = append(t, Interval{least, math.Nextafter(value, math.Inf(-1))})
		least = math.Nextafter(value, math.Inf(1))
	}
	return append(t, Interval{least, math.Inf(1)})
}

// A Sieve notes which cells of one band are dropped. It keeps its buffers from one band to the next.
type Sieve struct {
	cells           int
	dropped, passed []uint64 // a bit for each cell
	sifted          grid.Costs
}

// Reset starts a band of so many cells, with none dropped.
func (s *Sieve) Reset(cells int) {
	s.cells = cells
	s.dropped = append(s.dropped[:0], make([]uint64, (cells+63)/64)...)
}

// Keep drops the cells where a band fails a test.
func (s *Sieve) Keep(band *grid.Costs, test Test) {
	for i, word := range s.run(band, test) {
		s.dropped[i] |= ^word
	}
}

// Drop drops the cells where a band passes a test.
func (s *Sieve) Drop(band *grid.Costs, test Test) {
	for i, word := range s.run(band, test) {
		s.dropped[i] |= word
	}
}

// DropRun drops the cells from index from to to-1.
func (s *Sieve) DropRun(from, to int) {
	for from < to {
		count := min(to-from, 64-from%64)
		s.dropped[from/64] |= math.MaxUint64 >> (64 - count) << (from % 64)
		from += count
	}
}

// run returns a bit for each cell that passes a test. A whole number beyond 2^53 is rounded first, as a score is.
func (s *Sieve) run(band *grid.Costs, test Test) []uint64 {
	s.passed = append(s.passed[:0], make([]uint64, len(s.dropped))...)
	for _, interval := range test {
		least, most := max(interval.Least, -math.MaxFloat64), min(interval.Most, math.MaxFloat64)
		switch {
		case band.Int32 != nil:
			least, most = math.Ceil(max(least, grid.NoData32+1)), math.Floor(min(most, math.MaxInt32))
			if least <= most {
				done := markInt32(s.passed, band.Int32, int32(least), int32(most))
				mark(s.passed[done/64:], band.Int32[done:], least, most)
			}
		case band.Float32 != nil:
			least, most = max(least, -math.MaxFloat32), min(most, math.MaxFloat32)
			if least <= most {
				done := markFloat32(s.passed, band.Float32, -roundDown(-least), roundDown(most))
				mark(s.passed[done/64:], band.Float32[done:], least, most)
			}
		case band.Float64 != nil:
			mark(s.passed, band.Float64, least, most)
		default:
			mark(s.passed, band.Int64, max(least, math.Nextafter(grid.NoData64, 0)), most)
		}
	}
	return s.passed
}

// roundDown returns the greatest float32 that is at most x.
func roundDown(x float64) float32 {
	near := float32(x)
	if float64(near) > x {
		return math.Nextafter32(near, float32(math.Inf(-1)))
	}
	return near
}

// mark sets the bit of each cell from least to most.
func mark[Cell int32 | int64 | float32 | float64](words []uint64, cells []Cell, least, most float64) {
	for start := 0; start < len(cells); start += 64 {
		var word uint64
		for _, cell := range slices.Backward(cells[start:min(start+64, len(cells))]) {
			word = word<<1 | bit(least <= float64(cell))&bit(float64(cell) <= most)
		}
		words[start/64] |= word
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// Sift returns the costs without data in the dropped cells. The result is valid until the next call.
func (s *Sieve) Sift(costs *grid.Costs) *grid.Costs {
	if rest := s.cells % 64; rest > 0 {
		s.dropped[s.cells/64] &= 1<<rest - 1
	}
	if !slices.ContainsFunc(s.dropped, func(word uint64) bool { return word != 0 }) {
		return costs
	}
	s.sifted = grid.Costs{
		Rows: costs.Rows, Cols: costs.Cols,
		Int32:   sift(s.sifted.Int32, costs.Int32, s.dropped, grid.NoData32),
		Int64:   sift(s.sifted.Int64, costs.Int64, s.dropped, grid.NoData64),
		Float32: sift(s.sifted.Float32, costs.Float32, s.dropped, float32(math.NaN())),
		Float64: sift(s.sifted.Float64, costs.Float64, s.dropped, math.NaN()),
	}
	return &s.sifted
}

func sift[Cell any](buffer, cells []Cell, dropped []uint64, noData Cell) []Cell {
	if cells == nil {
		return nil
	}
	var blanks [64]Cell
	for i := range blanks {
		blanks[i] = noData
	}
	buffer = slices.Grow(buffer[:0], len(cells))[:len(cells)]
	for i, word := range dropped {
		to, from := buffer[64*i:min(64*i+64, len(cells))], cells[64*i:]
		// Each word starts from whichever kind of cell it has more of.
		first, second := from, blanks[:]
		if bits.OnesCount64(word) > 32 && len(to) == 64 {
			first, second, word = second, first, ^word
		}
		copy(to, first)
		for ; word != 0; word &= word - 1 {
			at := bits.TrailingZeros64(word)
			to[at] = second[at]
		}
	}
	return buffer
}
