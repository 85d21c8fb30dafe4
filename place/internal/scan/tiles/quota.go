package tiles

import "image"

// A Quota says how many of the best sites are wanted.
type Quota struct {
	Sites int
	// If Blocks is set, fewer sites will do once they lie in that many blocks of BlockSide² anchors.
	Blocks, BlockSide int
	// Room, if set, is the most sites that may be held. Past it, only the best site of each block is kept.
	Room int
	// Lattices, if set, has a lattice for each shape, whose sites are kept past the Room too.
	Lattices []Lattice
}

// A Lattice is the anchors that lie a whole number of steps from an origin. Each of its rows lies Shift columns
// to the right of the row above.
type Lattice struct {
	Origin, Step image.Point
	Shift        int
}

// Phase returns how far an anchor lies below the nearest row of the lattice, and right of the nearest anchor there.
func (l Lattice) Phase(row, col int) image.Point {
	row, col = row-l.Origin.Y, col-l.Origin.X
	down := (row%l.Step.Y + l.Step.Y) % l.Step.Y
	across := (col - (row-down)/l.Step.Y*l.Shift) % l.Step.X
	return image.Pt((across+l.Step.X)%l.Step.X, down)
}

// meets reports whether some of the anchors lie on the lattice.
func (l Lattice) meets(anchors image.Rectangle) bool {
	for row := anchors.Max.Y - 1; row >= anchors.Min.Y; row-- {
		phase := l.Phase(row, anchors.Max.X-1)
		row -= phase.Y
		if row >= anchors.Min.Y && phase.X < anchors.Dx() {
			return true
		}
	}
	return false
}

// OnLattice reports whether a site lies on the lattice of its shape.
func (q *Quota) OnLattice(site Site) bool {
	if q.Lattices == nil {
		return false
	}
	l := &q.Lattices[site.Shape]
	return (int(site.Row)-l.Origin.Y)%l.Step.Y == 0 && l.Phase(int(site.Row), int(site.Col)).X == 0
}

// blockOf returns the block of an anchor. It rounds towards zero.
// With negative anchors that joins some blocks, which only makes them fewer.
func (q *Quota) blockOf(row, col int32) image.Point {
	return image.Pt(int(col/int32(q.BlockSide)), int(row/int32(q.BlockSide)))
}
