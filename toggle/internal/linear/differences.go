package linear

import "github.com/gridstamp/gridstamp/toggle/internal/zmod"

// Differences is a change of basis for a line of cells, in which a move that advances a run
// of any length has two entries: one where the run starts, and one after its end.
// The system's cell Place[i] holds the colour of the line's cell i minus the colour of cell i-1.
//
// A nil *Differences is no change of basis, and its methods return their argument.
type Differences struct {
	Place []int32
	ring  *zmod.Ring
}

// NewDifferences returns the basis with these places, which are a permutation.
func NewDifferences(colors int, place []int32) *Differences {
	return &Differences{place, zmod.New(colors)}
}

// Encode turns the colours of the line into the colours of the system's cells.
func (d *Differences) Encode(line []uint8) []uint8 {
	if d == nil {
		return line
	}
	encoded := make([]uint8, len(line))
	previous := 0
	for i, color := range line {
		encoded[d.Place[i]] = d.ring.Mod(int(color) + d.ring.N - previous)
		previous = int(color)
	}
	return encoded
}

// Decode is the inverse of Encode.
func (d *Differences) Decode(encoded []uint8) []uint8 {
	if d == nil {
		return encoded
	}
	line := make([]uint8, len(encoded))
	var sum uint8
	for i, place := range d.Place {
		sum = d.ring.MulAdd(sum, encoded[place], 1)
		line[i] = sum
	}
	return line
}

// encodeLanes is Encode for 64 lines with two colours.
func (d *Differences) encodeLanes(lines []uint64) []uint64 {
	if d == nil {
		return lines
	}
	encoded := make([]uint64, len(lines))
	var previous uint64
	for i, lanes := range lines {
		encoded[d.Place[i]], previous = lanes^previous, lanes
	}
	return encoded
}

// lineWeights turns a certificate's weights on the system's cells into weights on the line, with the same sums.
func (d *Differences) lineWeights(weights []uint8) []uint8 {
	if d == nil {
		return weights
	}
	line := make([]uint8, len(weights))
	next := 0
	for i := len(line) - 1; i >= 0; i-- {
		weight := int(weights[d.Place[i]])
		line[i], next = d.ring.Mod(weight+d.ring.N-next), weight
	}
	return line
}

// OnLine returns the sweep for changes, certificates and repairs that count the cells of
// the line. Only ClassCells still counts the system's cells.
func (s *Sweep) OnLine(d *Differences) *Sweep {
	if d == nil {
		return s
	}
	return &Sweep{sys: s.sys, ring: s.ring, factors: s.factors, place: s.place, basis: d}
}
