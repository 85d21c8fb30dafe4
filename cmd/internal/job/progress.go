package job

import (
	"math"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/place"
)

// Progress tells how far a job has come.
type Progress struct {
	// Best is the cost of the best answer so far, and Bound is the proved limit on it. Each is nil until it is known.
	Best  *float64 `json:"best,omitempty"`
	Bound *float64 `json:"bound,omitempty"`
	// Rows counts the rows of a raster that are read, out of TotalRows if that is known.
	Rows      int `json:"rows,omitempty"`
	TotalRows int `json:"total_rows,omitempty"`
	// Count is how many placements have been made to fit, where that is the aim, and CountBound the most that can.
	Count      int `json:"count,omitempty"`
	CountBound int `json:"count_bound,omitempty"`
	// Searching says that the TimeLimit has begun to run. A limit of 0 is none.
	Searching bool          `json:"-"`
	TimeLimit time.Duration `json:"-"`
}

// searchProgress leaves out a number that isn't finite.
func searchProgress(best, bound float64, limit time.Duration) Progress {
	finite := func(value float64) *float64 {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		return &value
	}
	return Progress{Best: finite(best), Bound: finite(bound), Searching: true, TimeLimit: limit}
}

func placeProgress(p place.Progress, question *gridio.Question) (progress Progress) {
	if p.Searching {
		progress = searchProgress(p.Cost, p.Bound, question.Options.TimeLimit)
	}
	progress.Rows, progress.TotalRows = p.Rows, question.Grid.Rows
	progress.Count, progress.CountBound = p.Count, p.CountBound
	return progress
}

// streaming has a streamed board report to the Env how far it has been read.
func (e Env) streaming(how puzzle.Streaming) *puzzle.Streaming {
	if e.Progress != nil {
		how.Progress = func(row, rows int) { e.Progress(Progress{Rows: row, TotalRows: rows}) }
	}
	return &how
}
