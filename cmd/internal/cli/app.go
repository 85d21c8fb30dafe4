package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

const (
	// maxThreads keeps a slip of the finger from starting a million workers.
	maxThreads = 1024
	flushDelay = 20 * time.Millisecond
)

// An app is one run of the command: its streams, and the flags that commands share.
type app struct {
	// stdout takes the results. Main flushes it and reports a failed write, so
	// only a command that writes without end need look at its errors.
	stdout *bufio.Writer
	// writing guards stdout while results come out, and flushDue says that a timer will flush them.
	writing  sync.Mutex
	flushDue bool

	json    bool
	events  bool     // standard error takes JSON, for a program that runs the command
	threads int      // at least 1 once a command runs
	memory  byteSize // 0 for the engines' default

	// Ctrl-C ends the programs of readingGDAL. Those of writingGDAL still write the best sites so far.
	readingGDAL, writingGDAL *gridio.GDAL

	status      statusLine
	interrupted atomic.Bool
	waiting     atomic.Int32 // above 0 where Ctrl-C ends the process at once, as in a read that may block
	outPaths    []string     // files that will be replaced, and so may be no input
	// replaceable names the one input that --out may replace, and replacesInput says that it will.
	replaceable   string
	replacesInput bool
	stdinNamed    bool   // by some flag
	pipedStart    []byte // what piped has read from standard input
	takesOutline  bool   // the command heeds a board's outline, and not its colours
	stdinTaken    bool
	printsFile    bool // standard output carries the file of --out
}

func newApp() *app {
	a := new(app)
	a.stdout = bufio.NewWriterSize(&stdoutWriter{app: a}, 64<<10)
	return a
}

func (a *app) limitThreads() error {
	switch cores := runtime.GOMAXPROCS(0); {
	case a.threads < 0 || a.threads > maxThreads:
		return fmt.Errorf("--threads takes 1 to %d, or 0 for all cores, not %d", maxThreads, a.threads)
	case a.threads == 0:
		a.threads = cores
	case a.threads < cores:
		runtime.GOMAXPROCS(a.threads) // the garbage collector counts too
	}
	return nil
}

// env lends a job the files, the notices and the limits of this run.
func (a *app) env() job.Env {
	env := job.Env{GDAL: a.readingGDAL, Version: versionName(), Threads: a.threads}
	env.Gate = intake.Gate{
		Open: a.open, Piped: a.piped, Notice: func(remark error) { a.noticef("%v", remark) }, Memory: int64(a.memory),
	}
	if a.events {
		env.Progress = func(progress job.Progress) { a.printEvent("progress", progress) }
	} else if a.status.running.Load() {
		env.Progress = a.status.follow
	}
	return env
}

// runJob is job.Run in this run's Env. On a terminal, a progress bar says meanwhile what it is doing.
func runJob[Result any](ctx context.Context, a *app, doing string, spec job.Job, emit func(Result) error) error {
	memory.Collect(int64(a.memory))
	if !a.events && hasEscapes(os.Stderr) {
		a.status.start(doing)
		defer a.status.stop()
	}
	return job.Run(ctx, a.env(), spec, emit)
}

// runThenPrint is runJob for a job whose work is done by its first result, so that the progress bar ends there.
func runThenPrint[Result any](ctx context.Context, a *app, doing string, spec job.Job, print func(Result) error) error {
	return runJob(ctx, a, doing, spec, func(result Result) error {
		a.status.stop()
		return print(result)
	})
}

// noticef writes a remark to standard error, after the results so far. Options in it become flags.
func (a *app) noticef(format string, args ...any) {
	_ = a.flush() // the writer keeps its error for Main
	remark := option.Errorf(format, args...)
	if a.events {
		a.printEvent("notice", job.NoticeOf(remark))
		return
	}
	text := render.PrintableLines(option.Word(remark, job.Flag))
	a.status.without(func() { fmt.Fprintln(os.Stderr, "gridstamp:", text) })
}

// printError tells why a job was not done, or not all of it.
func (a *app) printError(err error) {
	if a.events {
		a.printEvent("error", job.RefusalOf(err))
		return
	}
	a.noticef("%v", err)
}

// printEvent writes an event of the HTTP API to standard error, on one line.
func (a *app) printEvent(name string, data any) {
	line, _ := job.MarshalLine(map[string]any{"event": name, "data": data}) // strings and finite numbers always marshal
	a.status.without(func() { _, _ = os.Stderr.Write(line) })
}

func (a *app) flush() error {
	a.writing.Lock()
	defer a.writing.Unlock()
	a.flushDue = false
	return a.stdout.Flush()
}

// printStreamed prints one of many results. It is seen soon even if the next is slow in coming,
// and quick ones still share a write. The error is write's, or says that no more can be written.
// A command that has called it prints in no other way, since a timer may be flushing.
func (a *app) printStreamed(write func() error) error {
	a.writing.Lock()
	defer a.writing.Unlock()
	if !a.flushDue {
		a.flushDue = true
		time.AfterFunc(flushDelay, func() { _ = a.flush() })
	}
	return cmp.Or(write(), a.outputError())
}

// outputError says that no more can be written, or is nil.
func (a *app) outputError() error {
	_, err := a.stdout.Write(nil)
	return err
}

// sayf prints a paragraph for people.
func (a *app) sayf(style render.Style, format string, args ...any) {
	screen := a.screen()
	for line := range strings.Lines(screen.Wrap(render.Printable(fmt.Sprintf(format, args...)))) {
		a.printf("%s\n", screen.Paint(style, strings.TrimSuffix(line, "\n")))
	}
}

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.stdout, format, args...) }

// printJSON writes one value on one line.
func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// hasEscapes reports whether a stream is a terminal that understands escape sequences.
func hasEscapes(file *os.File) bool {
	return isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// screen describes standard output. What isn't a terminal gets no colour and a fixed width.
func (a *app) screen() render.Screen {
	screen := render.Screen{Width: 100, Color: os.Getenv("NO_COLOR") == "" && hasEscapes(os.Stdout)}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		screen.Width = width
	}
	return screen
}
