package scan

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// NewShape returns the shape of one run or more.
func NewShape(runs []Run) *Shape { return tiles.NewShape(runs) }

// StampRuns returns the runs of a stamp.
func StampRuns(stamp grid.Stamp) []Run { return tiles.StampRuns(stamp) }

// AppendRun appends a run, or lengthens the last one.
func AppendRun(runs []Run, run Run) []Run { return tiles.AppendRun(runs, run) }

// SameShape reports whether two shapes have the same cells, whose weights differ by no more than a tolerance.
func SameShape(a, b *Shape, tolerance float64) bool {
	if a.Box != b.Box || a.Cells != b.Cells || !slices.Equal(a.Spans(), b.Spans()) {
		return false
	}
	// Rounding may also split a run, so both lists are walked in step.
	for these, those := a.Runs, b.Runs; len(these) > 0; {
		this, that := these[0], those[0]
		if math.Abs(this.Weight-that.Weight) > tolerance {
			return false
		}
		if this.To <= that.To {
			these = these[1:]
		}
		if that.To <= this.To {
			those = those[1:]
		}
	}
	return true
}
