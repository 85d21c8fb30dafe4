// Package job describes a job in plain strings and numbers, and runs it.
//
// The command fills a job from its flags and the server from JSON, whose keys are
// the flags' names with underscores, so both give the same answers. The package
// opens no file and sets no limit itself: both come from the caller's Env.
package job

import (
	"io"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// An Env is what a caller lends to a job. A limit of 0 leaves the engines' own.
type Env struct {
	// Open opens a file that the job names. Where it is nil, a job that names one is refused.
	Open func(name string) (io.ReadCloser, error)
	// GDAL, if set, converts the files that gridio doesn't read itself. It runs programs, so only the command sets it.
	GDAL *gridio.GDAL
	// Piped is as in intake.Gate.
	Piped func(wait bool) (bool, error)
	// Notice, if set, receives remarks for people, such as that a title line was skipped.
	// A remark is an error only so that it can mention options.
	Notice func(remark error)
	// Progress, if set, hears of a single board's search, and of a raster's.
	Progress func(Progress)

	// Version, if set, names the build. Only shards of one build are merged.
	Version func() string

	Threads int
	Memory  int64
	// MaxTime is the longest time limit that a job may ask for.
	MaxTime time.Duration
	// MaxCells is the most cells of a board, and MaxRasterCells of a grid of costs.
	MaxCells, MaxRasterCells int
	// MaxStampCells is the most cells of a job's pictures together, which every answer lists.
	MaxStampCells int
	// MaxResults is the most solutions, levels or quiet patterns that a job may ask for.
	MaxResults int
}

// gate returns the part of the Env that opens and limits a job's inputs.
func (e Env) gate() intake.Gate {
	return intake.Gate{
		Open: e.Open, Piped: e.Piped, Notice: e.Notice,
		Memory: e.Memory, MaxCells: e.MaxCells, MaxStampCells: e.MaxStampCells,
	}
}

// Noticef passes a remark on to Notice.
func (e Env) Noticef(format string, args ...any) { e.gate().Noticef(format, args...) }

func (e Env) version() string {
	if e.Version == nil {
		return ""
	}
	return e.Version()
}

// TimeLimit returns how long a search may run, 0 for ever: what the job asked for, or the default.
func (e Env) TimeLimit(asked *Duration) (time.Duration, error) {
	switch {
	case asked == nil && e.MaxTime > 0:
		return min(DefaultTimeLimit, e.MaxTime), nil
	case asked == nil:
		return DefaultTimeLimit, nil
	case e.MaxTime > 0 && (*asked == 0 || time.Duration(*asked) > e.MaxTime):
		const format = "a search may take at most %v here; ask for a time limit within that"
		return 0, intake.OverLimit(option.TimeLimit, format, e.MaxTime)
	}
	return time.Duration(*asked), nil
}

// Limits returns the options of a toggle engine that no time limit applies to.
func (e Env) Limits() toggle.Options { return toggle.Options{Threads: e.Threads, Memory: e.Memory} }

func (e Env) searchOptions(asked *Duration) (toggle.Options, error) {
	limit, err := e.TimeLimit(asked)
	opts := toggle.Options{TimeLimit: limit, Threads: e.Threads, Memory: e.Memory}
	if e.Progress != nil {
		opts.Progress = func(p toggle.Progress) { e.Progress(searchProgress(float64(p.Cost), float64(p.Bound))) }
	}
	return opts, err
}

// checkResults takes 0 for as many as there are.
func (e Env) checkResults(name option.Name, count int, what string) error {
	if e.MaxResults > 0 && (count == 0 || count > e.MaxResults) {
		return intake.OverLimit(name, "at most %d %s are listed here; ask for no more than that", e.MaxResults, what)
	}
	return nil
}
