package raster

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
)

// StandIns passes on the bands of a source, and notes the cells that may stand in for missing data though nothing
// says so: those that hold -9999 or a like value far beyond all others, and the zeros in the corners of a warp.
type StandIns struct {
	source     grid.CostSource
	next, cols int
	low, high  float64 // of the other values
	suspects   []*suspect
	corners    corners
	// isBlended says that the values are interpolated, so that a stand-in has blends beside it, and can't stand apart.
	isBlended bool
}

// A suspect is a value that programs write where they have none, and the cells that hold it.
type suspect struct {
	value float64
	text  string
	rows  [][]uint64 // a bit for each cell; nil for a row without any
}

// NewStandIns returns a watcher of one raster. Zeros count only if that may be a warp's.
func NewStandIns(mayBeWarped, isBlended bool) *StandIns {
	return &StandIns{
		low: math.Inf(1), high: math.Inf(-1), corners: corners{ruledOut: !mayBeWarped}, isBlended: isBlended,
	}
}

// Watch starts on a reading of the raster from its first row, and keeps what earlier readings showed.
func (s *StandIns) Watch(source grid.CostSource) grid.CostSource {
	s.source, s.next = source, 0
	return s
}

// IsUsual reports whether programs write the value where they have none.
func (n NoData) IsUsual() bool { return isUsualNoData(n.float) }

// isUsualNoData reports whether programs write a value where they have none.
func isUsualNoData(value float64) bool {
	switch value {
	case -999, -9999, -99999, -999999, -9999999, 9999, 99999, 999999,
		math.MinInt16, -math.MaxInt16, math.MaxInt16, math.MaxUint16,
		math.MinInt32, -math.MaxInt32, math.MaxInt32, math.MaxUint32:
		return true
	}
	const netCDF, surfer = 9.96921e36, 1.70141e38
	size := math.Abs(value)
	if size < netCDF/2 {
		return float32(value) == -999.9 || float32(value) == -9999.9
	}
	isNear := func(usual float64) bool { return math.Abs(size/usual-1) < 0.003 } // as printed with three digits
	return isNear(math.MaxFloat32) || isNear(math.MaxFloat64) || isNear(netCDF) || isNear(surfer)
}

// standsApart reports whether a value lies well beyond the others. Real depths come near to -9999, so a
// value that low needs a smaller gap.
func (s *StandIns) standsApart(value float64) bool {
	switch {
	case s.isBlended:
		return value < s.low || value > s.high
	case value <= -9999:
		return s.low > 0.9*value
	case value < 0:
		return s.low > value/2
	}
	return s.high < value/2
}

// SkipTo makes row the first of the next band, and reports whether it could.
func (s *StandIns) SkipTo(row int) bool {
	skipped := SkipTo(s.source, row)
	if skipped {
		s.next = row
	}
	return skipped
}

// NextBand implements grid.CostSource.
func (s *StandIns) NextBand() (*grid.Costs, error) {
	band, err := s.source.NextBand()
	s.corners.add(band, s.next, err)
	if err != nil {
		return nil, err
	}
	s.cols = band.Cols
	// A usual value between the band's extremes can't stand apart, so most bands need no closer look.
	isSuspect := func(value float64) bool { return isUsualNoData(value) && s.standsApart(value) }
	if low, high := extremesOf(band); isSuspect(low) || isSuspect(high) {
		noteSuspects(s, band.Int32, grid.NoData32)
		noteSuspects(s, band.Int64, grid.NoData64)
		noteSuspects(s, band.Float32, float32(math.NaN()))
		noteSuspects(s, band.Float64, math.NaN())
	} else {
		s.include(low)
		s.include(high)
	}
	s.next += band.Rows
	return band, nil
}

// include widens the range of the other values.
func (s *StandIns) include(value float64) {
	if !math.IsInf(value, 0) && !isUsualNoData(value) {
		s.low, s.high = min(s.low, value), max(s.high, value)
	}
}

func noteSuspects[T cost](s *StandIns, cells []T, none T) {
	_, isSingle := any(none).(float32)
	for row := range len(cells) / s.cols {
		line := cells[row*s.cols:][:s.cols]
		for col := firstBeyond(line, 0, s.low, s.high); col < len(line); col = firstBeyond(line, col, s.low, s.high) {
			cell, from := line[col], col
			for col < len(line) && line[col] == cell {
				col++
			}
			switch {
			case cell == none:
			case isUsualNoData(float64(cell)):
				s.suspectFor(float64(cell), isSingle).add(s.next+row, from, col, s.cols)
			default:
				s.include(float64(cell))
			}
		}
	}
}

// firstBeyond returns the index of the first cell from one on that lies below low or above high, or else the length.
func firstBeyond[T cost](cells []T, from int, low, high float64) int {
	for i, cell := range cells[from:] {
		if value := float64(cell); value < low || value > high {
			return from + i
		}
	}
	return len(cells)
}

// suspectFor returns the suspect that has a value. Values past the first few share the last suspect,
// since a raster of floats can have many that are nearly the same.
func (s *StandIns) suspectFor(value float64, isSingle bool) *suspect {
	const most = 8
	if i := slices.IndexFunc(s.suspects, func(u *suspect) bool { return u.value == value }); i >= 0 {
		return s.suspects[i]
	}
	if len(s.suspects) < most {
		text := strconv.FormatFloat(value, 'g', -1, 64)
		if math.Abs(value) < 1e15 && value == math.Trunc(value) {
			text = strconv.FormatInt(int64(value), 10)
		} else if isSingle {
			text = strconv.FormatFloat(value, 'g', -1, 32)
		}
		s.suspects = append(s.suspects, &suspect{value: value, text: text})
	}
	return s.suspects[len(s.suspects)-1]
}

func (u *suspect) add(row, from, to, cols int) {
	if row >= len(u.rows) {
		u.rows = append(u.rows, make([][]uint64, row+1-len(u.rows))...)
	}
	if u.rows[row] == nil {
		u.rows[row] = make([]uint64, (cols+63)/64)
	}
	for from < to {
		count := min(to-from, 64-from%64)
		u.rows[row][from/64] |= (1<<count - 1) << (from % 64)
		from += count
	}
}

// Conclude ends the watch, and reports whether any cell is a likely stand-in. The corners show only in the whole
// raster, so it reads the rows that were skipped, unless the first row rules a warp out, as it nearly always does.
func (s *StandIns) Conclude() bool {
	s.suspects = slices.DeleteFunc(s.suspects, func(u *suspect) bool { return !s.standsApart(u.value) })
	if rows := len(s.corners.margins); !s.corners.isSettled() && !s.SkipTo(rows) && s.next > rows {
		s.corners.ruledOut = true
	}
	for !s.corners.isSettled() {
		band, err := s.source.NextBand()
		s.corners.add(band, s.next, err)
		if err == nil {
			s.next += band.Rows
		}
	}
	return len(s.suspects) > 0 || !s.corners.ruledOut
}

// First returns a likely stand-in as text. It follows a Conclude that found any.
func (s *StandIns) First() string {
	if len(s.suspects) == 0 {
		return "0"
	}
	return s.suspects[0].text
}

// Among returns a likely stand-in that lies among some cells, as text, or else "". It follows Conclude.
// Columns past either edge are those of a grid that goes round the world.
func (s *StandIns) Among(cells image.Rectangle) string {
	for i := range cells.Dx() * cells.Dy() {
		row, col := cells.Min.Y+i/cells.Dx(), ((cells.Min.X+i%cells.Dx())%s.cols+s.cols)%s.cols
		if s.corners.hold(row, col, s.cols) {
			return "0"
		}
		for _, u := range s.suspects {
			if row < len(u.rows) && u.rows[row] != nil && u.rows[row][col/64]>>(col%64)&1 != 0 {
				return u.text
			}
		}
	}
	return ""
}
