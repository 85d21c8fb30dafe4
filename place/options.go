package place

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

// The largest values that Options may hold.
const (
	MaxTop   = 10_000_000
	MaxCount = 10_000
	MaxGap   = 1_000_000
	// MaxFitted is the most placements that CountMax returns. It is an error if more fit.
	MaxFitted = 100_000
)

// placementBytes covers a placement in the scan, in the result and as JSON.
const placementBytes = 400

// Options say what to place. One of Stamps and Footprints is required.
type Options struct {
	Stamps []grid.Stamp
	// Footprints are placed as Stamps are, and may be sizes on the ground or polygons.
	Footprints []Footprint
	Turn       grid.Turn // the default is grid.TurnRotate
	// Angles, in degrees clockwise, take the place of Turn. With them, or with a polygon among the Footprints,
	// every footprint is its exact outline, centred on the anchor, and a cell weighs the share that is covered.
	Angles []float64

	// Georef, if set, says where the grid lies, and so how large its cells are on the ground.
	Georef *grid.Georef
	// Rows is the height of the grid, or 0 if that is unknown. It is needed where the size of the cells on the
	// ground changes with the place, as in degrees.
	Rows int
	// Cols is the width of the grid. If it is 0, the first band tells it.
	Cols int
	// CellSize is the width of a cell in metres, for a grid whose Georef is nil or has no unit.
	CellSize float64
	// HeightUnit is the metres in one unit of the grid's values, for its slope. 0 is 1.
	HeightUnit float64

	Score    Score // the default is ScoreSum
	Maximize bool  // look for the largest scores

	// Within, unless it is nil, keeps the placements within its polygons, taken together.
	Within []Area
	// Setback keeps them so many metres inside the border of Within or, in FindEach, of their own area.
	Setback float64
	// Exclude keeps the placements off its shapes, and off the cells where its rasters have data other than 0.
	Exclude []Layer
	// Layers are what Score, Require and Report can name besides the grid.
	Layers []Layer
	// Require holds the conditions that a placement must meet, such as "max(slope(grid)) <= 7", "land in 5,6" and
	// "distance(road) >= 100m". Report holds further measures for Placement.Measures, such as "mean(wind)".
	// No placement covers a cell that a measure needs and lacks.
	Require, Report []string

	// Top asks for this many of the best placements, overlapping or not.
	Top int
	// Distinct makes those of Top alternatives: the best placement, then the best that keeps clear of it, and so on.
	Distinct bool
	// Count asks for this many placements that share no cell, with the best total.
	// It can't be combined with Top.
	Count int
	// CountMax, in place of Count, asks for as many as fit, and among those for the best total.
	CountMax bool
	// Gap, with Count or Distinct, keeps the cells of different placements more than this many rows or columns apart.
	Gap int
	// GroundGap, in place of Gap, is the least straight line between the cells of two placements, in metres.
	GroundGap float64
	// Spacing, with Count or Distinct, is the least straight line between two anchors, in cells.
	// GroundSpacing, in its place, is in metres.
	Spacing, GroundSpacing float64
	// TimeLimit bounds a search for Count placements, but for one plain reading of the grid. 0 is no limit.
	TimeLimit time.Duration

	// Anchors, if set, keeps only the placements whose anchors lie in these rows. It goes with no Count or Distinct.
	Anchors *RowRange

	// Surface, if set, receives the best cost at each anchor on the grid, from top to bottom,
	// in Float64 bands that are valid during the call. NaN marks an anchor where nothing fits.
	Surface func(band *grid.Costs) error

	// Watch, if set, receives the bands of the raster that is scored, as Scored gives them. An error ends the search.
	Watch func(band *grid.Costs) error

	Threads int   // 0 is all cores
	Memory  int64 // in bytes, for the rows and tables held at once; 0 is 4 GiB
	// Progress, if set, is called now and then. Like Surface and Watch, it runs on the goroutine that called Find.
	Progress func(Progress)
	// Notice, if set, receives remarks for people, such as that rounding to cells has changed a size.
	// A remark is an error only so that it can name an option.
	Notice func(remark error)
}

// A RowRange is the rows from From up to but not including To.
//
// Find stops reading below the last row that these anchors reach, so without Options.Rows,
// Result.Rows counts only that far.
// With Options.Rows, it passes over the rows above unread if the source has a method SkipTo(row int) bool, which makes
// row the first of the next band or else returns false.
type RowRange struct{ From, To int }

// Progress tells how far Find has come.
type Progress struct {
	Rows int // read so far
	// Searching is set once the grid is read and the search for Count placements has begun.
	Searching bool
	// While Searching, Cost is the best total so far, or NaN if there is none yet, and Bound is the proved limit on it.
	Cost, Bound float64
	// With CountMax, Count is that of the placements so far, and CountBound the proved limit on it.
	Count, CountBound int
}

// forOnePlacement returns the options of a quiet search for one of the same placements.
func (o Options) forOnePlacement() Options {
	o.Top, o.Distinct, o.Count, o.CountMax = 0, false, 0, false
	o.Gap, o.GroundGap, o.Spacing, o.GroundSpacing = 0, 0, 0, 0
	o.Surface, o.Watch, o.Progress, o.Notice = nil, nil, nil, nil
	return o
}

// withDefaults checks the options and fills in what they leave open.
func (o Options) withDefaults() (Options, error) {
	switch {
	case len(o.Stamps)+len(o.Footprints) == 0:
		return o, option.Stamp.Errorf("there is no stamp: place needs %v, a name such as T, a size such as rect:3x5 "+
			"or disc:90m, a picture such as ###/.#., or @FILE", option.Stamp)
	case o.Top < 0 || o.Top > MaxTop:
		return o, option.Top.Errorf("%v takes 1 to %d, not %d", option.Top, MaxTop, o.Top)
	case o.Count < 0 || o.Count > MaxCount:
		return o, option.Count.Errorf("%v takes 1 to %d, or max, not %d", option.Count, MaxCount, o.Count)
	case o.Top > 0 && (o.Count > 0 || o.CountMax):
		return o, option.Count.Errorf("%v and %v can't be combined: %[1]v lists placements that may overlap, "+
			"%[2]v picks some that don't", option.Top, option.Count)
	case o.Count > 0 && o.CountMax:
		return o, option.Count.Errorf("the count is either a number or as many as fit, not both")
	case len(o.Angles) > 0 && o.Turn != "":
		return o, option.Turn.Errorf("%v and %v can't be combined: the angles say every way that the footprint may lie",
			option.Angle, option.Turn)
	case o.TimeLimit < 0 || o.Threads < 0 || o.Memory < 0 || o.Rows < 0 || o.Cols < 0:
		return o, errors.New("the time limit, threads, memory, rows and columns can't be negative")
	}
	if err := o.checkApart(); err != nil {
		return o, err
	}
	if hasPolygons(o.Footprints) && o.Turn != "" && o.Turn != grid.TurnNone {
		return o, option.Turn.Errorf("a polygon turns by %v, and not by %v; for quarter turns give %v",
			option.Angle, option.Turn, option.Angle.Set("0..270:90"))
	}
	o.Threads = parallel.Threads(o.Threads)
	o.Memory = cmp.Or(o.Memory, memory.Default())
	list := fmt.Sprintf("a list of %d placements", o.Top)
	if err := memory.Check(list, placementBytes*float64(o.Top), o.Memory); err != nil {
		return o, err
	}
	o.Score = cmp.Or(o.Score, ScoreSum)
	if len(o.Angles) > 0 || hasPolygons(o.Footprints) {
		return o, nil
	}
	err := o.Turn.UnmarshalText([]byte(cmp.Or(o.Turn, grid.TurnRotate)))
	return o, err
}
