package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/internal/request"
)

// inputName returns the FILE argument, or request.Stdin if there is none. Instead of waiting
// on a terminal that nobody named, it refuses with a hint: what to give, and the examples.
func inputName(cmd *cobra.Command, args []string, what string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	if isTerminal(os.Stdin) {
		return "", fmt.Errorf("%s needs %s. Name a file, pipe one in, or name - to type it. For example:\n\n%s\n\nFor more: %s --help",
			cmd.Name(), what, cmd.Example, cmd.CommandPath())
	}
	return request.Stdin, nil
}

// open opens a file or standard input. A regular file is an *os.File, which can be read twice.
func (a *app) open(name string) (io.ReadCloser, error) {
	if input, ok := a.peeked[name]; ok {
		delete(a.peeked, name)
		return input.file, input.err
	}
	file := os.Stdin
	if name != request.Stdin {
		var err error
		a.waiting.Add(1) // opening a named pipe waits for its writer
		file, err = os.Open(name)
		a.waiting.Add(-1)
		if err != nil {
			return nil, err
		}
	} else if a.stdinTaken {
		return nil, errors.New("standard input is named twice, and can be read only once; put one of the inputs in a file")
	} else {
		a.stdinTaken = true
	}
	info, err := file.Stat()
	switch {
	case err == nil && info.IsDir():
		_ = file.Close()
		return nil, fmt.Errorf("%s is a folder; name a file in it", request.FileLabel(name))
	case err == nil && info.Mode().IsRegular():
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
