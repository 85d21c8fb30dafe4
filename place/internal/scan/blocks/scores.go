// Package blocks is the worker for any score, any weights and any conditions.
//
// It takes three steps, of which the first two only spare work:
//
//	Worker.Scan          one tile (worker.go), as one lot of sites for each shape and zone (lots.go)
//	  gauge.boundBlocks  1. pools the cells into blocks (pooled.go), which bound a whole block of anchors at once
//	  gauge.sift         2. where a block may pass, brackets each site in a patch of anchors, from tables of rows
//	  gauge.costAt       3. where a site may pass, works it out from its own cells, in one fixed order (runs.go)
//
// So a site's cost depends on nothing but its cells: not on the tile, the thread or the CPU.
//
// On noise, sums get a second bound between the first two steps (rough.go).
//
// A gauge (gauge.go) is one score on one grid. The ranking has a gauge, and so has each limit of a condition
// (conditions.go). What is particular to a score is its scorer, from the table below. Scorers read planes of
// floats (plane.go) at the taps of a shape (stencil.go), through kernels (patches*.go).
package blocks

import (
	"fmt"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A Score names what is measured of the cells below a shape.
type Score string

// Sum is the score that package sums takes too, where the weights are whole amounts.
const Sum Score = "sum"

// scores is the table of all scores.
var scores = []scoreEntry{
	{name: Sum, newScorer: newSums},
	{name: "mean", newScorer: newMeans},
	{name: "min", newScorer: newMinima, exact: true},
	{name: "max", newScorer: newMaxima, exact: true},
	{name: "range", newScorer: newRanges, exact: true, extraTables: 8},
	{name: "std", newScorer: newDeviations},
}

type scoreEntry struct {
	name      Score
	newScorer func(*gauge) scorer
	// exact says that the score of whole numbers is whole and exact, and that of floats is rounded once at most.
	// Any other score must grow in proportion to the cells, since a gauge scales tiny and huge cells for it.
	exact bool
	// extraTables is how many tables of floats, each as large as a tile, the scorer needs beyond the usual four.
	extraTables int
}

// Scores returns the names of all scores.
func Scores() (names []string) {
	for _, entry := range scores {
		names = append(names, string(entry.name))
	}
	return names
}

func (s Score) entry() scoreEntry {
	i := slices.IndexFunc(scores, func(entry scoreEntry) bool { return entry.name == s })
	if i < 0 {
		panic(fmt.Sprintf("scan: no score is named %q", s))
	}
	return scores[i]
}

// IsExact reports whether the score of whole numbers is whole. Shares says that the weights are those of outlines.
func (s Score) IsExact(shares bool) bool { return s.entry().exact || s == Sum && !shares }

// BytesPerCell returns the memory that the score takes for each cell of a tile: a window and some tables.
func (s Score) BytesPerCell() int { return 8 * (1 + 4 + s.entry().extraTables) }

// A scorer is one score, for the tile that its gauge has. Its costs are the score times the gauge's sign.
// The position of a site is the top left corner of its shape's box, counted from the corner of the tile.
type scorer interface {
	// cost returns the cost of a shape on some cells, or NaN if a cell has no data.
	cost(shape *tiles.Shape, cells tiles.SiteCells) exact.Sum
}

// A boundingScorer also spares work. With any other scorer, every site is worked out from its cells.
type boundingScorer interface {
	// reset drops the scorer's tables, which are then made for the tile and the cutoff of their first use.
	reset()
	// floor returns a cost that no site of a shape beats.
	floor(shape *stencil) float64
	// bound sets such a cost for each of some blocks of positions, from the corner of bounds on.
	// It may give NaN or +Inf where no site lies on data and within the gauge's cutoff.
	bound(shape *stencil, blocks image.Rectangle, bounds *plane)
	// estimate brackets the costs of those sites in the patch at a position that may be within the gauge's cutoff,
	// and returns those sites. They may cover cells without data.
	estimate(shape *stencil, at image.Point, costs *estimates) siteSet
}

// A refiningScorer has a second bound, which is tighter and slower.
type refiningScorer interface {
	// refine may raise the bounds of some blocks. It is called once the first bounds of all gauges are in.
	refine(shape *stencil, blocks image.Rectangle, bounds *plane)
}

// A patchScorer works out a whole patch of sites by vectors, with the very bits that cost gives.
type patchScorer interface {
	// costs takes the cells around the first anchor of the patch.
	costs(shape *tiles.Shape, cells tiles.SiteCells, costs *[patchSites]float64)
}

// estimates hold a patch of sites, row by row.
type estimates struct {
	// most is set only if the gauge is bracketing.
	least, most [patchSites]float64
	// exact says that least is the cost itself, and that the sites all lie on data. Then most is not set.
	exact bool
	// settled has the sites for which least has been replaced by the cost.
	settled siteSet
}
