// Package job describes a job in plain strings and numbers, and runs it.
//
// The command fills a job from its flags and the server from JSON, whose keys are
// the flags' names with underscores, so both give the same answers. The package
// opens no file and sets no limit itself: both come from the caller's Env.
package job

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// An Env is what a caller lends to a job. A limit of 0 leaves the engines' own.
type Env struct {
	// Open opens a file that the job names. Where it is nil, a job that names one is refused.
	Open func(name string) (io.ReadCloser, error)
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

// Noticef passes a remark on to Notice.
func (e Env) Noticef(format string, args ...any) {
	if e.Notice != nil {
		e.Notice(option.Errorf(format, args...))
	}
}

func (e Env) version() string {
	if e.Version == nil {
		return ""
	}
	return e.Version()
}

func (e Env) noticeText(text string) { e.Noticef("%s", text) }

// OpenFile calls Open, or refuses if there is none.
func (e Env) OpenFile(name string) (io.ReadCloser, error) {
	if e.Open == nil {
		return nil, fmt.Errorf("%.60q names a file, and no file can be read here; send its content instead", name)
	}
	return e.Open(name)
}

// ReadFile hands the open file to read, and adds the file's name to an error.
func (e Env) ReadFile(name string, read func(io.Reader) error) error {
	file, err := e.OpenFile(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return InFile(name, read(file))
}

// readValue hands read the value of an option that takes a picture or a grid: the file
// after "@", or else the text itself. It adds the file's or the option's name to an error.
func (e Env) readValue(name option.Name, value string, read func(io.Reader) error) error {
	if file, isFile := strings.CutPrefix(value, "@"); isFile {
		return blameFile(name, e.ReadFile(file, read))
	}
	return name.Wrap(hintAtFile(read(strings.NewReader(value)), value))
}

// readTextOrFile is readValue for an option whose value is a file's name, with or without "@", unless isText.
func (e Env) readTextOrFile(name option.Name, value string, isText bool, read func(io.Reader) error) error {
	if isText {
		return name.Wrap(read(strings.NewReader(value)))
	}
	return blameFile(name, e.ReadFile(strings.TrimPrefix(value, "@"), read))
}

// readJSONOrFile reads the value of an option that takes a file's name, or a JSON object in its place.
func (e Env) readJSONOrFile(name option.Name, value string, read func(io.Reader) error) error {
	return e.readTextOrFile(name, value, strings.HasPrefix(strings.TrimLeft(value, "\ufeff \t\r\n"), "{"), read)
}

// blameFile lays the fault of a file on the option that named it, unless another option is the cure.
func blameFile(name option.Name, err error) error {
	if err == nil || option.Of(err) != "" {
		return err
	}
	return &grid.OptionError{Option: string(name), Err: err}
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
		return 0, overLimit(option.TimeLimit, format, e.MaxTime)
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

// checkCells refuses a board that is too large to be held.
func (e Env) checkCells(rows, cols int) error {
	return cmp.Or(e.checkCellLimit(rows, cols), e.checkBoardMemory(rows, cols))
}

func (e Env) checkCellLimit(rows, cols int) error {
	if e.MaxCells > 0 && rows > e.MaxCells/cols {
		const format = "a board may have at most %d cells here, and this one is %dx%d"
		return &LimitError{fmt.Sprintf(format, e.MaxCells, rows, cols)}
	}
	return nil
}

// checkResults takes 0 for as many as there are.
func (e Env) checkResults(name option.Name, count int, what string) error {
	if e.MaxResults > 0 && (count == 0 || count > e.MaxResults) {
		return overLimit(name, "at most %d %s are listed here; ask for no more than that", e.MaxResults, what)
	}
	return nil
}

func overLimit(name option.Name, format string, args ...any) error {
	return name.Errorf("%w", &LimitError{fmt.Sprintf(format, args...)})
}

// A LimitError refuses a job that passes a limit of its Env.
type LimitError struct{ Cause string }

func (e *LimitError) Error() string { return e.Cause }

// InFile puts a file's name before an error, unless the error is nil or names a file already.
func InFile(name string, err error) error {
	if _, named := errors.AsType[*fs.PathError](err); err == nil || named {
		return err
	}
	return fmt.Errorf("%s: %w", FileLabel(name), err)
}

// FileLabel returns what messages call a file.
func FileLabel(name string) string {
	if name == Stdin {
		return "standard input"
	}
	return name
}
