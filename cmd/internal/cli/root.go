// Package cli is the gridstamp command: flags in, words and pictures out.
//
// Each command has a file of its own, and root.go lists them. A command takes the flags that its job declares
// (flags.go), runs the job with the files and the progress bar of an app (app.go, input.go, progress.go),
// and prints the results or writes them to the file of --out (out.go).
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/internal/cpu"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// version is set by a release build, with
// -ldflags "-X github.com/gridstamp/gridstamp/cmd/internal/cli.version=v1.2.3".
var version string

// An exitCode is an error that ends the command without a message, since its output has said why.
// Any other error is printed and gives exitRefused.
type exitCode int

const (
	exitImpossible  exitCode = 1
	exitRefused     exitCode = 2
	exitUnknown     exitCode = 3
	exitInterrupted exitCode = 130 // what a shell reports for Ctrl-C
)

func (c exitCode) Error() string { return "exit status " + strconv.Itoa(int(c)) }

// exitFor returns the exit code for the status of a puzzle's or a placement's result.
func exitFor[Status toggle.Status | place.Status](status Status) error {
	switch status {
	case Status(toggle.Impossible):
		return exitImpossible
	case Status(toggle.Unknown):
		return exitUnknown
	}
	return nil
}

// Main runs the command line of this process and returns its exit code.
func Main() int {
	a := newApp()
	defer a.endGDAL()
	err := newRoot(a, commandsFor(os.Args[1:])).Execute()
	if flushErr := a.flush(); flushErr != nil {
		err = flushErr
	}
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if errors.Is(err, context.Canceled) {
		a.noticef("interrupted")
		return int(exitInterrupted)
	}
	if failed, ok := err.(*fs.PathError); ok {
		err = fmt.Errorf("can't %s %s: %w", failed.Op, failed.Path, failed.Err)
	}
	if !isClosedPipe(err) {
		a.printError(err)
	}
	return int(exitRefused)
}

// NewRoot returns the tree of commands, for tools that make man pages and completions.
func NewRoot() *cobra.Command { return newRoot(newApp(), commands) }

type command struct {
	name  string
	build func(*app) *cobra.Command
}

// commands has one line for each, in the order of the help.
var commands = []command{
	{"solve", solveCommand},
	{"apply", applyCommand},
	{"classify", classifyCommand},
	{"analyze", analyzeCommand},
	{"generate", generateCommand},
	{"place", placeCommand},
	{"merge", mergeCommand},
	{"games", gamesCommand},
	{"judge", judgeCommand},
	{"serve", serveCommand},
}

// commandsFor returns the commands that some arguments can need. Building just one shortens the start.
func commandsFor(args []string) []command {
	for i, c := range commands {
		if len(args) > 0 && args[0] == c.name {
			return commands[i : i+1]
		}
	}
	return commands
}

func newRoot(a *app, commands []command) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "gridstamp",
		Short: "Exact answers for a shape stamped on a grid",
		Long: `gridstamp solves toggle puzzles such as Lights Out in the fewest presses, or proves
that they can't be solved, and finds where a shape is cheapest on a grid of costs.`,
		Example: `  gridstamp solve --board 10101/01010/00100/01010/10101
  gridstamp solve --game flip --board bwwb/bbwb/bwwb/bwww
  gridstamp analyze --size 5 --worst
  gridstamp generate --size 5 --presses 7
  gridstamp place --board '2 5 2 7/3 2 5 8/1 2 3 9/8 2 1 2' --stamp T`,
		Version:           versionLine(),
		Args:              unknownCommand,
		RunE:              showHelp,
		PersistentPreRunE: a.prepare,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.PersistentFlags().IntVar(&a.threads, "threads", 0, "use at most `N` threads (default: all cores)")
	refuseRepeats(root.PersistentFlags())
	root.SetFlagErrorFunc(explainFlagError)
	root.SetGlobalNormalizationFunc(normalizeFlag)
	root.SetUsageFunc(a.printUsage)
	root.SetOut(a.stdout)
	for _, c := range commands {
		cmd := c.build(a)
		refuseRepeats(cmd.Flags())
		root.AddCommand(cmd)
	}
	addBuiltIns(root)
	return root
}

// prepare checks and sets up what all commands share.
func (a *app) prepare(cmd *cobra.Command, args []string) error {
	err := cmp.Or(refuseEmpty(cmd, args), a.limitThreads())
	cmd.SetContext(a.watchInterrupts(cmd.Context())) // it starts threads, which would make limitThreads slower
	return err
}

func versionLine() string {
	return fmt.Sprintf("%s (%s kernels, %s, %s/%s)",
		versionName(), cpu.Path(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

var versionName = sync.OnceValue(func() string {
	name := version
	if info, ok := debug.ReadBuildInfo(); name == "" && ok {
		name = strings.Trim(info.Main.Version, "()")
	}
	return cmp.Or(name, "devel")
})
