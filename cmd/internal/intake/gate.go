// Package intake opens what a job's options name, a file or a text in its place, within the caller's limits.
// It puts the file's or the option's name before an error.
package intake

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// A Gate opens the inputs of a job. A limit of 0 leaves the engines' own.
type Gate struct {
	// Open opens a file. Where it is nil, a job that names one is refused.
	Open func(name string) (io.ReadCloser, error)
	// Piped, if set, reports whether standard input holds anything that no option asks for.
	// Unless told to wait, it returns an error for a pipe that stays silent.
	Piped func(wait bool) (bool, error)
	// Notice, if set, receives remarks for people. A remark is an error only so that it can mention options.
	Notice func(remark error)

	Memory int64
	// MaxCells is the most cells of a board, and MaxStampCells of a job's stamps together.
	MaxCells, MaxStampCells int
}

// Noticef passes a remark on to Notice.
func (g Gate) Noticef(format string, args ...any) {
	if g.Notice != nil {
		g.Notice(option.Errorf(format, args...))
	}
}

// NoticeText is Noticef as the readers of gridio call it.
func (g Gate) NoticeText(text string) { g.Noticef("%s", text) }

// OpenFile calls Open, or refuses if there is none.
func (g Gate) OpenFile(name string) (io.ReadCloser, error) {
	if g.Open == nil {
		return nil, fmt.Errorf("%.60q names a file, and no file can be read here; send its content instead", name)
	}
	return g.Open(name)
}

// ReadFile hands the open file to read.
func (g Gate) ReadFile(name string, read func(io.Reader) error) error {
	file, err := g.OpenFile(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return InFile(name, read(file))
}

// ReadValue hands read the value of an option that takes a picture or a grid: the file after "@",
// or else the text itself.
func (g Gate) ReadValue(name option.Name, value string, read func(io.Reader) error) error {
	if file, isFile := strings.CutPrefix(value, "@"); isFile {
		return BlameFile(name, g.ReadFile(file, read))
	}
	return name.Wrap(HintAtFile(read(strings.NewReader(value)), value))
}

// ReadTextOrFile is ReadValue for an option whose value is a file's name, with or without "@", unless isText.
func (g Gate) ReadTextOrFile(name option.Name, value string, isText bool, read func(io.Reader) error) error {
	if isText {
		return name.Wrap(read(strings.NewReader(value)))
	}
	return BlameFile(name, g.ReadFile(strings.TrimPrefix(value, "@"), read))
}

// ReadJSONOrFile reads the value of an option that takes a file's name, or a JSON object in its place.
func (g Gate) ReadJSONOrFile(name option.Name, value string, read func(io.Reader) error) error {
	return g.ReadTextOrFile(name, value, strings.HasPrefix(strings.TrimLeft(value, "\ufeff \t\r\n"), "{"), read)
}

// BlameFile lays the fault of a file on the option that named it, unless another option is the cure.
func BlameFile(name option.Name, err error) error {
	if err == nil || option.Of(err) != "" {
		return err
	}
	return &grid.OptionError{Option: string(name), Err: err}
}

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
