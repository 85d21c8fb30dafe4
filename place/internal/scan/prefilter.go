package scan

import (
	"math"
	"math/bits"
	"slices"
)

// A prefilter rules out whole bands of int32 or float32 for small shapes, at a fifth of the cost of a filter.
//
// It works like one, but in bytes, 32 to a vector: a cell becomes a number of units above low,
// and both that and the sums stop at 255. The unit makes 255 enough to reach the cutoff.
type prefilter struct {
	shapes  []*Shape
	offsets [][]int32 // for each shape, its cells from the corner of its box, each as often as its amount
	low     float64   // no cost in the bands that were prefiltered is less
	bytes   []uint8
}

// heaviestPrefiltered is the greatest weight of a shape for which bytes are fine enough.
const heaviestPrefiltered = 16

// newPrefilter returns nil where a prefilter is of no use.
func newPrefilter(l *layout, job Job) *prefilter {
	if l.heaviest > heaviestPrefiltered || job.Surface != nil || l.reach.Dy()*l.gridCols > math.MaxInt32 {
		return nil
	}
	s := &prefilter{shapes: l.shapes, low: 0x1p100}
	for _, shape := range l.shapes {
		var offsets []int32
		for _, t := range shape.terms(false) {
			offsets = append(offsets,
				slices.Repeat([]int32{int32(int(t.row-1)*l.gridCols + int(t.col-1))}, int(t.factor))...)
		}
		s.offsets = append(s.offsets, offsets)
	}
	return s
}

// rulesOut reports whether no site in some bands costs less than the cutoff, which is from an earlier band and so
// wins ties. Each band lies right below the one before, and has its type.
func (s *prefilter) rulesOut(bands []*band, cutoff Site) bool {
	b := bands[len(bands)-1]
	if s == nil || !b.isNarrow() || cutoff == noCutoff {
		return false
	}
	zero, unit, ok := s.round(bands, cutoff)
	if !ok {
		return false
	}
	for i, shape := range s.shapes {
		// Taking the bands as one long row adds some false sites, which at worst let it pass.
		sites := len(s.bytes) - (shape.Box.Dy()-1)*b.cols - (shape.Box.Dx() - 1)
		if sites > 0 &&
			float64(shape.weight)*zero+float64(leastByteSum(s.bytes, sites, s.offsets[i]))*unit < cutoff.Cost.Near {
			return false
		}
	}
	return true
}

// round sets the bytes, so that each cell costs at least zero + byte*unit. Sums of such bounds are exact in a float64.
func (s *prefilter) round(bands []*band, cutoff Site) (zero, unit float64, ok bool) {
	room := 0.0
	for _, shape := range s.shapes {
		room = max(room, cutoff.Cost.Near-float64(float64(shape.weight)*s.low))
	}
	room /= math.MaxUint8 - heaviestPrefiltered
	least := s.low
	s.bytes = s.bytes[:0]
	if len(bands[len(bands)-1].int32s) > 0 {
		shift := bits.Len32(uint32(min(room, math.MaxInt32)))
		floor := int32(min(s.low-1, math.MaxInt32))
		zero, unit = s.low, float64(int64(1)<<shift)
		for _, b := range bands {
			least = min(least, float64(toBytes(s.extend(b), b.int32s, int32(min(b.sign, 0)), floor, shift))+1)
		}
	} else {
		// The unit is a power of two, and low a number of them that fits a float32.
		finest := max(room, math.Abs(s.low)*0x1p-23, 0x1p-100)
		_, exponent := math.Frexp(finest)
		unit = math.Ldexp(1, exponent)
		if finest > 0x1p110 || unit > 1 && s.low < 0 {
			return 0, 0, false // scaling could overflow, or round a tiny negative cost up to 0
		}
		base := math.Floor(s.low / unit)
		zero = base * unit
		for _, b := range bands {
			least = min(least,
				float64(floatsToBytes(s.extend(b), b.float32s, float32(b.sign), float32(1/unit), float32(base))))
		}
	}
	if least < s.low {
		s.low = least
		return s.round(bands, cutoff)
	}
	return zero, unit, true
}

// extend adds a byte for each cell of a band, and returns those.
func (s *prefilter) extend(b *band) []uint8 {
	held, cells := len(s.bytes), b.rows*b.cols
	s.bytes = slices.Grow(s.bytes, cells)[:held+cells]
	return s.bytes[held:]
}
