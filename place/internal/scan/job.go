// Package scan finds the cheapest sites of some shapes on a streamed grid of costs.
//
// This package is the driver. It gathers the rows into bands, and cuts each band into tiles for the threads:
//
//	Scanner.Add                    takes rows (scan.go)
//	  Scanner.dispatch             takes a full band (stacks.go)
//	    sums.Prefilter.RulesOut    spares some bands the steps below
//	    layout.cut                 cuts the band into tiles, and finds their zones (layout.go)
//	    crew.take                  hands each tile to a thread (crew.go), which has one of two workers:
//	      sums.Worker.Scan         for plain sums under whole amounts
//	      blocks.Worker.Scan       for every other job
//	        tiles.Collector.Keep   takes a site to the shortlist, and gets back the cutoff that others must beat
//	Scanner.Finish                 returns the shortlist
//
// A site is a shape set on an anchor, which package place calls a placement.
// A worker rules out most sites of a tile by bounds, and works out the cost of the few that are left.
// Sites have a total order, so the result doesn't depend on which thread finds what when.
package scan

import (
	"context"
	"image"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/blocks"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// The types that callers share with the workers.
type (
	Shape     = tiles.Shape
	Site      = tiles.Site
	Quota     = tiles.Quota
	Lattice   = tiles.Lattice
	Score     = blocks.Score
	Condition = blocks.Condition
	Verdict   = blocks.Verdict
)

// The verdicts of Job.Admit.
const Nowhere, InDoubt, Everywhere = blocks.Nowhere, blocks.InDoubt, blocks.Everywhere

// Scores returns the names of all scores.
func Scores() []string { return blocks.Scores() }

// A Job says what to look for.
type Job struct {
	Shapes []*Shape
	// Zones, if set, takes the place of Shapes.
	Zones *Zones
	// Shares says that the weights are those of outlines, even where they happen to be whole.
	Shares   bool
	Score    Score // the default is the sum
	Maximize bool
	Quota    Quota
	// Hurry, if set, ends when time is short. The rows that are left then get a small Quota.Room of their own.
	Hurry context.Context

	// Conditions say which sites count. Each tests one of the layers that are added with the costs.
	Conditions []Condition
	// Admit, if set, is the caller's own condition, and must be safe for concurrent use. It says at which of
	// some anchors the shape counts, and for one anchor it is never in doubt.
	Admit func(shape *Shape, anchors image.Rectangle) Verdict

	// Origin is where on the grid the first cell that is added lies. A scan with a Surface starts at the left edge.
	Origin image.Point
	// MostRows, if above 0, bounds the rows that are added. It keeps the tables of a small window small.
	MostRows int
	// Anchors, if set, holds the first row of the anchors to try, and the row after their last.
	Anchors *[2]int
	// Period, if set, says that the grid goes round the world: column c is column c modulo Period.
	// The anchors then lie in the columns from 0 up to but not including Period.
	Period int

	Threads  int
	Memory   int64
	Surface  func(*grid.Costs) error // if set, takes the best cost at every anchor on the grid
	Progress func(rows int)

	tileCells int // tests make tiles small
}

// Zones give shapes that change with the anchor. A site's Shape indexes the list of its own zone.
type Zones struct {
	// At returns the zones that have the anchors of a row, which may lie off the grid. It is called from the top down.
	At func(row int) ZoneRow
	// Reach lies around every shape.
	Reach image.Rectangle
}

// A ZoneRow is some zones side by side.
type ZoneRow struct {
	End   int             // the row after the last row of their anchors
	Reach image.Rectangle // around their shapes
	Zones []tiles.Zone
}

// Reach returns a box around every shape and the anchor.
func (j *Job) Reach() image.Rectangle {
	if j.Zones != nil {
		return j.Zones.Reach.Union(tiles.Reach(nil))
	}
	return tiles.Reach(j.Shapes)
}

// sign is what the workers multiply the costs by, since they always minimize.
func (j *Job) sign() float64 {
	if j.Maximize {
		return -1
	}
	return 1
}

func (j *Job) isPlainSum() bool {
	return j.Score == blocks.Sum && !j.Shares && j.Zones == nil && len(j.Shapes) > 0 &&
		len(j.Conditions) == 0 && j.Admit == nil
}

// An Outcome is what a scan found.
type Outcome struct {
	Rows, Cols int
	Whole      bool   // the costs are whole numbers, as the cells of every band were
	Best       []Site // in order
	// Thinned is set if Quota.Room ran out. Then Best has every wanted site that costs less than Unseen.
	// Its other sites are the best of their blocks, or lie on a lattice.
	Thinned  bool
	Unseen   exact.Sum
	Lattices []Lattice // of the Quota
	// Stopped is set if the context ended first. Then Best is from the rows that were added, and proves nothing.
	Stopped grid.Stop
}

// Measure returns the score of a shape at an anchor, as a scan that minimizes gives it. The band must have the cells
// below the shape. Whole says that the score is a whole number, and onData that all those cells have data.
func Measure(
	score Score, shares bool, shape *Shape, band *tiles.Band, anchor image.Point,
) (value exact.Sum, whole, onData bool) {
	value = blocks.Measure(score, shares, shape, band, anchor)
	return value, band.Whole && score.IsExact(shares), !math.IsNaN(value.Near)
}
