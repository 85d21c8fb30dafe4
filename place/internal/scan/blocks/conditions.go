package blocks

import (
	"image"
	"math"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Condition admits the sites whose score on a layer is from Least to Most. Either limit may be infinite.
type Condition struct {
	Layer       int
	Score       Score
	Least, Most float64
}

// A Verdict says at which of some anchors a shape counts. The least of two verdicts is that of both together.
type Verdict int

// The verdicts.
const (
	Nowhere Verdict = iota
	InDoubt
	Everywhere
)

// A gate tests one limit of a condition. The limit is its gauge's cutoff, so that the bounds and estimates
// which rule out dear sites for a ranking rule out the sites that fail the condition.
type gate struct {
	*gauge
	layer  int
	bounds plane
}

func newGates(conditions []Condition, shares bool) (gates []*gate) {
	add := func(c Condition, sign, limit float64) {
		if limit *= sign; limit <= math.MaxFloat64 {
			g := &gate{gauge: newGauge(c.Score, shares, sign), layer: c.Layer}
			g.cutoff, g.bracketing = max(limit, -math.MaxFloat64), true
			gates = append(gates, g)
		}
	}
	for _, c := range conditions {
		add(c, 1, c.Most)
		add(c, -1, c.Least)
	}
	return gates
}

// mayAdmit bounds a lot's blocks, and reports whether a site in them may meet the gate's limit.
func (g *gate) mayAdmit(l *lot) bool {
	if g.floorOf(l.stencil) > g.cutoff {
		return false
	}
	g.boundBlocks(l.stencil, l.blocks, &g.bounds)
	return g.bounds.hasAtMost(l.blocks.Size(), g.cutoff)
}

// narrow drops those of a lot's blocks in which every site fails, and reports whether one within a cutoff is left.
func (g *gate) narrow(l *lot, cutoff float64) bool {
	if !g.mayAdmit(l) {
		return false
	}
	size := l.blocks.Size()
	g.bounds.dropAbove(&l.bounds, cutoff, size) // so that only the blocks that matter are refined
	g.refineBlocks(l.stencil, l.blocks, &g.bounds)
	l.bounds.dropAbove(&g.bounds, g.cutoff, size)
	return l.bounds.hasAtMost(size, cutoff)
}

// admits decides on the site at an anchor. The site is at place i of the last estimates, and has passed those.
func (g *gate) admits(shape *tiles.Shape, anchor image.Point, i int) bool {
	return g.estimates.exact || g.estimates.most[i] <= g.cutoff || g.costAt(shape, anchor).Near <= g.cutoff
}
