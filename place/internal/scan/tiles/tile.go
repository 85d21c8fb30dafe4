// Package tiles holds what the driver of a scan and its workers share.
//
// The driver gathers rows into a Band and cuts it into Tiles. A worker loads the cells of a Tile into a Window,
// and hands the Sites that it finds to its Collector. The collectors of all threads fill one Shortlist, as far as
// a Quota asks, and get the cutoff back: the site that another must beat to be of use.
package tiles

import (
	"image"
	"math"
)

// A Tile is the work of one thread: the sites whose anchors lie in a part of a band.
// Neighbouring tiles overlap by one less than the reach of the shapes, so each site lies wholly in its own tile.
type Tile struct {
	Band           *Band
	Layers         []*Band // the same rows of the grids that conditions test
	Cells, Anchors image.Rectangle
	Size           image.Point // no tile of the band has more cells
	Zones          []Zone
	Surface        *Surface // nil unless the best cost at every anchor is wanted
}

// A Zone is some anchors that take the same shapes. The zones of a tile may reach beyond it.
type Zone struct {
	Anchors image.Rectangle
	// Shapes is called on any thread, and only if there is data near the zone.
	Shapes func() ([]*Shape, error)
}

// AnchorsOf returns the anchors of the tile at which a shape lies within its cells.
func (t *Tile) AnchorsOf(shape *Shape) image.Rectangle {
	return AnchorsInside(t.Cells, shape.Box).Intersect(t.Anchors)
}

// A Surface holds the least cost at each anchor of some rows, and NaN where there is no site.
type Surface struct {
	Costs     []float64
	top, cols int
}

// Clear makes the surface one of the rows from top up to but not including end, with no site.
func (s *Surface) Clear(top, end, cols int) {
	size := max(end-top, 0) * cols
	s.Costs, s.top, s.cols = Resized(s.Costs, size), top, cols
	for i := range s.Costs {
		s.Costs[i] = math.NaN()
	}
}

// Paint lowers the surface at an anchor to a cost. The anchor may lie off the surface.
func (s *Surface) Paint(row, col int, cost float64) {
	at := (row-s.top)*s.cols + col
	if 0 <= col && col < s.cols && 0 <= at && at < len(s.Costs) && !(s.Costs[at] <= cost) {
		s.Costs[at] = cost
	}
}
