package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/grid"
)

// inputName returns the FILE argument, or intake.Stdin if there is none. Instead of waiting
// on a terminal that nobody named, it refuses with a hint: what to give, and the examples.
func inputName(cmd *cobra.Command, args []string, what string) (string, error) {
	if len(args) > 0 {
		return args[0], checkFileName(cmd, args[0])
	}
	if isTerminal(os.Stdin) {
		const advice = "Name a file, pipe one in, or name - to type it."
		return "", fmt.Errorf("%s needs %s. %s For example:\n\n%s\n\nFor more: %s --help",
			cmd.Name(), what, advice, cmd.Example, cmd.CommandPath())
	}
	return intake.Stdin, nil
}

// inputNames is inputName for a command that takes several files.
func inputNames(cmd *cobra.Command, args []string, what string) ([]string, error) {
	if len(args) > 1 {
		return args, nil
	}
	name, err := inputName(cmd, args, what)
	return []string{name}, err
}

// takeFile sets the source's file from the arguments, or to standard input if no flag gives a board.
// Beside a graph, the job itself looks whether a board is piped in.
func (a *app) takeFile(cmd *cobra.Command, args []string, source *puzzle.Source, rules puzzle.Rules) (err error) {
	switch {
	case len(args) == 0 && rules.GiveBoard():
		a.stdinNamed = namesStdin(cmd)
	case *source == puzzle.Source{}:
		source.File, err = inputName(cmd, args, "a board")
	case len(args) > 0:
		const advice = "keep one of them, and put quotes around a value that has spaces"
		err = fmt.Errorf("%.60q is taken for a file, but %s gives the board; %s", args[0], job.Flags(source)[0], advice)
	}
	return err
}

// checkFileName refuses an argument that names no file, and looks like the value of one of the command's flags.
func checkFileName(cmd *cobra.Command, name string) error {
	var flag string
	if _, _, err := grid.ParseSize(name); err == nil && (len(name) < 3 || strings.ContainsAny(name, "xX×")) {
		flag = "size"
	} else if name != intake.Stdin && strings.Trim(strings.ToLower(name), "0123456789/.#_ ,bwxo") == "" {
		flag = "board"
	}
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) || cmd.Flag(flag) == nil {
		return nil
	}
	return fmt.Errorf("there is no file %.60q; if that is the %s itself, put --%[2]s before it", name, flag)
}

// open opens a file or standard input. A regular file is an *os.File, which can be read twice.
func (a *app) open(name string) (io.ReadCloser, error) {
	file := os.Stdin
	if name != intake.Stdin {
		var err error
		a.waiting.Add(1) // opening a named pipe waits for its writer
		file, err = os.Open(name)
		a.waiting.Add(-1)
		if err != nil {
			return nil, err
		}
	} else if a.stdinTaken {
		return nil, errors.New("standard input is named twice, and can be read only once; " +
			"put one of the inputs in a file")
	} else {
		a.stdinTaken = true
	}
	info, err := file.Stat()
	switch {
	case err == nil && info.IsDir():
		_ = file.Close()
		return nil, fmt.Errorf("%s is a folder; name a file in it", intake.FileLabel(name))
	case err == nil && info.Mode().IsRegular():
		for _, path := range a.outPaths {
			switch out, err := os.Stat(path); {
			case err != nil || !os.SameFile(info, out):
			case name == a.replaceable && !a.replacesInput:
				a.replacesInput = true
			default:
				_ = file.Close()
				return nil, fmt.Errorf("--out %s would replace an input; name another file", path)
			}
		}
		return file, nil
	}
	return stream{file, a, isTerminal(file)}, nil
}

// A stream is a pipe or a terminal, on which a read can block for ever.
type stream struct {
	file  *os.File
	app   *app
	typed bool
}

func (s stream) Read(buffer []byte) (int, error) {
	if start := &s.app.pipedStart; s.file == os.Stdin && len(*start) > 0 {
		n := copy(buffer, *start)
		*start = (*start)[n:]
		return n, nil
	}
	s.app.status.typing.Store(s.typed)
	defer s.app.status.typing.Store(false)
	s.app.waiting.Add(1)
	n, err := s.file.Read(buffer)
	s.app.waiting.Add(-1)
	if s.app.interrupted.Load() {
		return 0, context.Canceled // Ctrl-C ends the writer too, and what it wrote is cut short
	}
	return n, err
}

func (s stream) Close() error { return s.file.Close() }

// pipePatience is how long a silent standard input is given to start. A shell's pipeline may be slow to begin.
const pipePatience = 2 * time.Second

// piped is intake.Gate.Piped. A silent pipe or socket counts as empty only where no start colour matters.
func (a *app) piped(wait bool) (bool, error) {
	info, err := os.Stdin.Stat()
	switch {
	case err != nil || a.stdinNamed || info.Mode()&fs.ModeCharDevice != 0:
		return false, nil
	case info.Mode().IsRegular():
		offset, _ := os.Stdin.Seek(0, io.SeekCurrent)
		return offset < info.Size(), nil
	}
	patience, started := pipePatience, make(chan []byte, 1)
	if wait {
		patience = math.MaxInt64
	}
	a.waiting.Add(1)
	defer a.waiting.Add(-1)
	go func() { started <- readStart(os.Stdin) }()
	select {
	case a.pipedStart = <-started:
		return a.pipedStart != nil, nil
	case <-time.After(patience):
	}
	if !a.takesOutline {
		return false, fmt.Errorf("standard input stayed silent for %v, and may yet bring a board for the graph; "+
			"name - as the file to wait for it, give --board, or add </dev/null for the graph's own", patience)
	}
	a.noticef("standard input stayed silent for %v, so the outline is the graph's own; "+
		"name - to wait for a board, or add </dev/null to skip the wait", patience)
	return false, nil
}

// readStart reads until more than blank space has come, and returns all that. At the end it returns nil.
func readStart(r io.Reader) (start []byte) {
	const mostBlank = 1 << 16
	for buffer := make([]byte, 512); len(bytes.TrimSpace(start)) == 0 && len(start) < mostBlank; {
		n, err := r.Read(buffer)
		if n == 0 && err != nil {
			return nil
		}
		start = append(start, buffer[:n]...)
	}
	return start
}

// namesStdin reports whether the value of some flag is standard input.
func namesStdin(cmd *cobra.Command) (named bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			name := strings.TrimPrefix(value, "@")
			named = named || flag.Name != "out" && (name == intake.Stdin || name == "/dev/stdin")
		}
	})
	return named
}
