// Package scan finds the cheapest sites of some shapes on a streamed grid of costs.
package scan

import (
	"context"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/exact"
)

// A Job says what to look for.
type Job struct {
	Shapes   []*Shape
	Maximize bool
	Keep     int // how many of the best sites to return
	Threads  int
	Memory   int64
	Surface  func(*grid.Costs) error // if set, takes the best cost at every anchor on the grid
	Progress func(rows int)
}

// An Outcome is what a scan found.
type Outcome struct {
	Rows, Cols int
	Whole      bool   // every band held whole numbers
	Best       []Site // in order
}

// Scan reads the source to its end.
func Scan(ctx context.Context, source grid.CostSource, job Job) (*Outcome, error) {
	out := &Outcome{Whole: true}
	var reals []float64
	var wholes []int64
	for {
		band, err := source.NextBand()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		out.Rows, out.Cols = out.Rows+band.Rows, band.Cols
		out.Whole = out.Whole && band.Float32 == nil && band.Float64 == nil
		for i := range band.Rows * band.Cols {
			reals = append(reals, band.At(i/band.Cols, i%band.Cols))
			if band.Int64 != nil {
				wholes = append(wholes, band.Int64[i])
			} else if band.Int32 != nil {
				wholes = append(wholes, int64(band.Int32[i]))
			}
		}
	}
	cells := image.Rect(0, 0, out.Cols, out.Rows)
	surface := slices.Repeat([]float64{math.NaN()}, len(reals))
	trim := func() {
		slices.SortFunc(out.Best, Site.Compare)
		out.Best = out.Best[:min(job.Keep, len(out.Best))]
	}
	for index, shape := range job.Shapes {
		anchors := anchorsInside(cells, shape.Box)
		for row := anchors.Min.Y; row < anchors.Max.Y && ctx.Err() == nil; row++ {
		sites:
			for col := anchors.Min.X; col < anchors.Max.X; col++ {
				var whole exact.Whole
				var wide exact.Wide
				for _, run := range shape.Runs {
					for c := run.From; c < run.To; c++ {
						switch i := (row+run.Row)*out.Cols + col + c; {
						case math.IsNaN(reals[i]):
							continue sites
						case out.Whole:
							whole.Add(wholes[i], int64(run.Amount))
						default:
							wide.AddTimes(reals[i], float64(run.Amount))
						}
					}
				}
				cost := whole.Sum()
				if !out.Whole {
					cost = wide.Sum(false)
				}
				if i := row*out.Cols + col; image.Pt(col, row).In(cells) && (math.IsNaN(surface[i]) || cost.Near > surface[i] == job.Maximize) {
					surface[i] = cost.Near
				}
				if job.Maximize {
					cost = cost.Negated()
				}
				if out.Best = append(out.Best, Site{cost, int32(row), int32(col), int32(index)}); len(out.Best) > 2*job.Keep {
					trim()
				}
			}
		}
	}
	trim()
	if job.Surface != nil && ctx.Err() == nil {
		return out, job.Surface(&grid.Costs{Rows: out.Rows, Cols: out.Cols, Float64: surface})
	}
	return out, ctx.Err()
}
