package scan

import (
	"math"
	"math/bits"
	"slices"
)

// A screen rules out whole bands of int32 for small shapes, at a fifth of the cost of a filter.
//
// It works like one, but in bytes, 32 to a vector: a cell becomes (cost - low) >> shift, and
// both that and the sums stop at 255. The shift makes 255 enough to reach the bar.
type screen struct {
	shapes  []*Shape
	offsets [][]int32 // for each shape, its cells from the corner of its box, each as often as its amount
	flip    int32     // -1 when maximizing, else 0
	floor   int32     // one less than the least cost so far
	bytes   []uint8
}

// heaviestScreened is the greatest weight of a shape for which bytes are fine enough.
const heaviestScreened = 16

// newScreen returns nil where a screen is of no use.
func newScreen(l *layout, job Job) *screen {
	if l.heaviest > heaviestScreened || job.Surface != nil || l.reach.Dy()*l.cols > math.MaxInt32 {
		return nil
	}
	s := &screen{shapes: l.shapes, floor: math.MaxInt32}
	if job.Maximize {
		s.flip = -1
	}
	for _, shape := range l.shapes {
		var offsets []int32
		for _, t := range shape.terms(false) {
			offsets = append(offsets, slices.Repeat([]int32{int32(int(t.row-1)*l.cols + int(t.col-1))}, int(t.factor))...)
		}
		s.offsets = append(s.offsets, offsets)
	}
	return s
}

// rulesOut reports whether no site in a band costs less than the bar, which is from an earlier band and so wins ties.
func (s *screen) rulesOut(b *band, bar Site) bool {
	if s == nil || len(b.narrow) == 0 || bar == noBar {
		return false
	}
	s.bytes = slices.Grow(s.bytes[:0], len(b.narrow))[:len(b.narrow)]
	shift := s.shift(bar)
	if floor := toBytes(s.bytes, b.narrow, s.flip, s.floor, shift); floor < s.floor {
		s.floor = floor
		return s.rulesOut(b, bar)
	}
	for i, shape := range s.shapes {
		// Taking the band as one long row adds some false sites, which at worst let it pass.
		sites := len(s.bytes) - (shape.Box.Dy()-1)*b.cols - (shape.Box.Dx() - 1)
		if sites > 0 && float64(int64(leastByteSum(s.bytes, sites, s.offsets[i]))<<shift) < s.room(shape, bar) {
			return false
		}
	}
	return true
}

// room returns by how much the bar is above a site whose cells are all the least.
func (s *screen) room(shape *Shape, bar Site) float64 {
	return bar.Cost.Near - float64(int64(shape.weight)*(int64(s.floor)+1))
}

func (s *screen) shift(bar Site) int {
	room := 0.0
	for _, shape := range s.shapes {
		room = max(room, s.room(shape, bar))
	}
	return min(bits.Len64(uint64(min(room, 1<<40)/math.MaxUint8)), 31)
}
