// Package job describes a job in plain strings and numbers, and runs it.
//
// The command fills a job from its flags and the server from JSON, so both give the same answers. The package
// opens no file and sets no limit itself: both come from the caller's Env.
//
// An option is declared once, as a field of a job with these tags:
//
//	json  its key. With dashes for its underscores, that is its flag too
//	help  the flag's help, whose first word in capitals stands for the value. After a last colon come its Words
//	flag  "FILE" for an argument, "-" for no flag, and "lines" for a text whose line ends matter
//
// Run (dispatch.go) does a job, and each job has a file. Decode (decode.go) and Stream (stream.go) serve callers who
// speak JSON, and CommandLine (commandline.go) turns a job back into flags.
package job

import (
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// An Env is what a caller lends to a job. A limit of 0 leaves the engines' own.
type Env struct {
	intake.Gate
	// GDAL, if set, converts the files that gridio doesn't read itself. It runs programs, so only the command sets it.
	GDAL *gridio.GDAL
	// Progress, if set, hears of a single board's search, and of a raster's.
	Progress func(Progress)
	// Version names the build. Only shards of one build are merged.
	Version string

	Threads int
	// MaxTime is the longest time limit that a job may ask for.
	MaxTime time.Duration
	// MaxRasterCells is the most cells of a grid of costs.
	MaxRasterCells int
	// MaxResults is the most solutions, levels or quiet patterns that a job may ask for.
	MaxResults int
}

// timeLimit returns how long a search may run, 0 for ever: what the job asked for, or the default.
func (e Env) timeLimit(asked *Duration) (time.Duration, error) {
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
	limit, err := e.timeLimit(asked)
	opts := toggle.Options{TimeLimit: limit, Threads: e.Threads, Memory: e.Memory}
	if e.Progress != nil {
		opts.Progress = func(p toggle.Progress) { e.Progress(searchProgress(float64(p.Cost), float64(p.Bound), limit)) }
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
