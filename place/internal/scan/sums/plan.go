// Package sums is the worker for the sum under shapes whose weights are whole amounts. It adds with no rounding.
//
// Each stage rules out sites that can't beat the cutoff, and leaves the others to the next:
//
//	Prefilter.RulesOut   whole bands, in bytes, for small shapes (prefilter.go)
//	Worker.Scan          one tile (worker.go)
//	  sift               rounds the tile down to 32-bit whole numbers, whose sums bound the costs (filter.go)
//	    linesWithin      takes those rough sums for a row of anchors at a time (lines.go)
//	    searchCells      adds up the few sites that pass, cell by cell
//	    searchLimbs      where many pass, takes exact sums of whole lines in fixed point (limbs.go)
//	  reviseWalls        looks for huge cells that made the filter too coarse (walls.go, wallcounter.go)
//
// Rough sums and limbs are both read from tables (table.go), by recipes (recipe.go) that kernels run (kernels*.go).
package sums

import (
	"image"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Plan is what the workers of one scan share.
type Plan struct {
	shapes   []*tiles.Shape
	reach    image.Rectangle // around every shape and the anchor
	heaviest int             // the largest weight of a shape
	tileSize image.Point
	sign     float64 // -1 when maximizing, else 1
	format
}

// NewPlan plans for one shape or more.
func NewPlan(shapes []*tiles.Shape, tileSize image.Point, sign float64) *Plan {
	p := &Plan{shapes: shapes, reach: tiles.Reach(shapes), tileSize: tileSize, sign: sign}
	p.format = newFormat(shapes, tileSize)
	for _, shape := range shapes {
		p.heaviest = max(p.heaviest, int(shape.Weight))
	}
	return p
}
