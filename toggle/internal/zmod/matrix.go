package zmod

import "slices"

// A Matrix is a stack of vectors.
type Matrix struct {
	Ring *Ring
	// Row i is Data[i*Stride:][:Size].
	Data               []byte
	Rows, Stride, Size int
}

// A Sparse vector lists the indexes of its nonzero entries, and their values.
type Sparse struct {
	Index []int32
	Value []uint8
}

// Resize makes room for so many entries, whose values are then arbitrary.
func (s *Sparse) Resize(entries int) {
	if entries > cap(s.Index) || entries > cap(s.Value) {
		s.Index, s.Value = make([]int32, 2*entries), make([]uint8, 2*entries)
	}
	s.Index = s.Index[:entries]
	s.Value = s.Value[:entries]
}

// MoveLast swaps entry i with the last.
func (s *Sparse) MoveLast(i int) {
	last := len(s.Index) - 1
	s.Index[i], s.Index[last] = s.Index[last], s.Index[i]
	s.Value[i], s.Value[last] = s.Value[last], s.Value[i]
}

// Row returns row i, not a copy.
func (m *Matrix) Row(i int) Vector { return m.Data[i*m.Stride:][:m.Size] }

// Column reads column j into dst, reusing its memory.
func (m *Matrix) Column(dst *Sparse, j int) {
	offset, mask, shift := m.Ring.Locate(j)
	entries := m.Data[offset : m.Rows*m.Stride]
	rows := slices.Grow(dst.Index[:0], m.Rows)[:m.Rows]
	rows = rows[:listRows(rows, entries, m.Stride, mask)]
	values := slices.Grow(dst.Value[:0], len(rows))[:len(rows)]
	for i, row := range rows {
		values[i] = entries[int(row)*m.Stride] & mask >> shift
	}
	dst.Index, dst.Value = rows, values
}

// AddToRows adds factor·value·src to each row that column lists, with its value there.
// The rows must be below m.Rows, and src may be the last of them but no other.
func (m *Matrix) AddToRows(column Sparse, src Vector, factor uint8) {
	if m.Ring.N > 2 {
		for i, row := range column.Index {
			m.Ring.AddScaled(m.Row(int(row)), src, m.Ring.Mul(factor, column.Value[i]))
		}
	} else if factor != 0 {
		xorRows(m.Data[:m.Rows*m.Stride], m.Stride, column.Index, src[:m.Size])
	}
}

// NextNear returns the first row from the given one on that differs from v in at most
// limit bits, or m.Rows if there is none.
func (m *Matrix) NextNear(from int, v Vector, limit int) int {
	return from + firstNear(m.Data[from*m.Stride:m.Rows*m.Stride], m.Stride, v[:m.Size], limit)
}

// Clone returns a copy that shares no data with m.
func (m *Matrix) Clone() Matrix {
	clone := *m
	clone.Data = slices.Clone(m.Data[:m.Rows*m.Stride])
	return clone
}
