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

// A Lattice is the anchors that lie a whole number of steps from an origin.
type Lattice struct{ Origin, Step image.Point }

// meets reports whether some of the anchors lie on the lattice.
func (l Lattice) meets(anchors image.Rectangle) bool {
	toNext := l.Origin.Sub(anchors.Min).Mod(image.Rectangle{Max: l.Step})
	return toNext.X < anchors.Dx() && toNext.Y < anchors.Dy()
}

// OnLattice reports whether a site lies on the lattice of its shape.
func (q Quota) OnLattice(site Site) bool {
	if q.Lattices == nil {
		return false
	}
	l := &q.Lattices[site.Shape]
	return (int(site.Row)-l.Origin.Y)%l.Step.Y == 0 && (int(site.Col)-l.Origin.X)%l.Step.X == 0
}

// blockOf returns the block of an anchor. It rounds towards zero.
// With negative anchors that joins some blocks, which only makes them fewer.
func (q *Quota) blockOf(row, col int32) image.Point {
	return image.Pt(int(col/int32(q.BlockSide)), int(row/int32(q.BlockSide)))
}
