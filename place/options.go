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
	// ground changes with the row, as in degrees.
	Rows int

	Score    Score // the default is ScoreSum
	Maximize bool  // look for the largest scores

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
	// TimeLimit bounds the search for Count placements, which starts once the grid is read. 0 is no limit.
	TimeLimit time.Duration

	// Anchors, if set, keeps only the placements whose anchors lie in these rows. It goes with no Count or Distinct.
	Anchors *RowRange

	// Surface, if set, receives the best cost at each anchor on the grid, from top to bottom,
	// in Float64 bands that are valid during the call. NaN marks an anchor where nothing fits.
	Surface func(band *grid.Costs) error

	Threads int   // 0 is all cores
	Memory  int64 // in bytes, for the rows and tables held at once; 0 is 4 GiB
	// Progress, if set, is called now and then. Like Surface, it runs on the goroutine that called Find.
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

// withDefaults checks the options and fills in what they leave open.
func (o Options) withDefaults() (Options, error) {
	switch {
	case len(o.Stamps)+len(o.Footprints) == 0:
		return o, errors.New("there is no stamp to place")
	case o.Top < 0 || o.Top > MaxTop:
		return o, option.Top.Errorf("top %d is outside the limits of 1 to %d", o.Top, MaxTop)
	case o.Count < 0 || o.Count > MaxCount:
		return o, option.Count.Errorf("count %d is outside the limits of 1 to %d", o.Count, MaxCount)
	case o.Top > 0 && (o.Count > 0 || o.CountMax):
		return o, errors.New("top and count can't be combined: " +
			"top lists placements that may overlap, count picks some that don't")
	case o.Count > 0 && o.CountMax:
		return o, errors.New("the count is either a number or as many as fit, not both")
	case len(o.Angles) > 0 && o.Turn != "":
		return o, option.Turn.Errorf("%v and %v can't be combined: list every angle that you want", option.Angle, option.Turn)
	case o.TimeLimit < 0 || o.Threads < 0 || o.Memory < 0:
		return o, errors.New("the time limit, threads and memory can't be negative")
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
	if err := o.Score.UnmarshalText([]byte(cmp.Or(o.Score, ScoreSum))); err != nil {
		return o, option.Score.Errorf("%w", err)
	}
	if len(o.Angles) > 0 || hasPolygons(o.Footprints) {
		return o, nil
	}
	err := o.Turn.UnmarshalText([]byte(cmp.Or(o.Turn, grid.TurnRotate)))
	return o, err
}
