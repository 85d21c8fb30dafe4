package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

func solveCommand(a *app) *cobra.Command {
	var spec job.Solve
	var steps bool
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Find the fewest presses that solve a board, or prove that none do",
		Long: `Solve finds the fewest presses that bring a board to its goal, and says whether that
is proved. For an impossible board it shows why, and exits 1.

A board has one row a line: digits, or two symbols such as . and #, with _ for a hole.`,
		Example: `  # Lights Out, from a file or typed in
  gridstamp solve examples/lights-out.txt
  gridstamp solve --board 10101/01010/00100/01010/10101 --steps

  # Other rules
  gridstamp solve --game flip --board bwwb/bbwb/bwwb/bwww
  gridstamp solve --colors 4 --board 222/222
  gridstamp solve --size 4x6 --stamp T --turn rotate --edge inside
  gridstamp solve --grid hex --board 10/011/11
  gridstamp solve --board 110/011/000 --piece '##' --piece '##'

  # As near as an impossible board can get
  gridstamp solve --board 1000/0000/0000/0000 --closest

  # A picture of the answer, and a check of a level pack
  gridstamp solve --size 19 --out presses.png
  gridstamp solve --batch examples/pack.jsonl`,
		Args: func(cmd *cobra.Command, args []string) error {
			if err := oneFile(cmd, args); err != nil && !spec.Batch {
				return fmt.Errorf("%w, or solve several files with --batch", err)
			}
			return nil
		},
	}
	addSourceFlags(cmd, &spec.Source)
	addRulesFlags(cmd, &spec.Rules)
	flags := cmd.Flags()
	flags.BoolVar(&spec.Any, "any", false, "take the first solution, and don't search for the cheapest")
	flags.BoolVar(&spec.Closest, "closest", false, "leave the fewest cells wrong, where not all can be right")
	flags.BoolVar(&spec.Lex, "lex", false, "of the cheapest solutions, take the first in dictionary order")
	flags.BoolVar(&spec.All, "all", false, "list every solution, cheapest first")
	flags.IntVar(&spec.Limit, "limit", 0, "with --all, list at most `N`")
	flags.BoolVar(&spec.Batch, "batch", false,
		"solve many boards, from one FILE or several, and check the pars of levels")
	flags.BoolVar(&spec.Distinct, "distinct", false, "with --batch, find repeated boards, also turned or mirrored")
	addOptionalInt(cmd, &spec.Rows, "rows", "with --batch, end each board after `N` rows")
	addTimeLimitFlag(cmd, &spec.TimeLimit, "search each board for at most `D`, such as 30s")
	flags.StringVar(&spec.Shard, "shard", "", "do part `I/N` of the search, and print a line for gridstamp merge")
	a.addMemoryFlag(cmd)
	groupFlags(cmd, "Search")
	a.addJSONFlag(cmd)
	flags.BoolVar(&spec.Summary, "summary", false, "print only the cost, <=COST if unproved, or Impossible")
	flags.BoolVar(&steps, "steps", false, "show the board after each press")
	const outUsage = "write the presses to `FILE`, as a map (.txt, .pbm) or a picture (.png, .svg)"
	out := addOutFlags(cmd, outUsage, render.BoardFormats()...)
	groupFlags(cmd, "Output")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.checkSolveOutput(spec, out, steps); err != nil {
			return err
		}
		if err := a.takeFile(cmd, args, &spec.Source, spec.Rules); err != nil {
			return err
		}
		a.outPaths = []string{out.path}
		spec.Check = func(start puzzle.Puzzle) error { return checkSolveOutputFor(start, out, steps) }
		switch ctx := cmd.Context(); {
		case spec.Shard != "":
			env, bar := a.searchEnv(spec)
			return a.printShard(ctx, env, bar, &spec)
		case spec.Batch:
			spec.MoreFiles = args[min(1, len(args)):]
			return a.solveBatch(ctx, spec, out)
		case spec.All:
			return a.solveAll(ctx, spec)
		default:
			return a.solveOne(ctx, spec, out, steps)
		}
	}
	return cmd
}

func (a *app) checkSolveOutput(spec job.Solve, out *output, steps bool) error {
	if spec.Shard != "" && (steps || out.path != "") {
		return errShardOutput
	}
	if steps && (a.json || spec.Summary || spec.Batch || spec.All || out.replacesResult()) {
		return errors.New("--steps draws one solution for people, " +
			"so it goes with no --json, --summary, --batch, --all or --out -")
	}
	if out.path != "" && spec.All {
		return errors.New("--out holds one solution, so it goes with no --all; redirect the output of --json instead")
	}
	if err := out.check(); err != nil {
		return err
	}
	if out.path != "" && spec.Batch && out.format != "txt" {
		return fmt.Errorf("a %s file holds one solution, so with --batch the format of --out is txt", out.format)
	}
	return nil
}

// checkSolveOutputFor refuses, before the search, an output that can't hold a puzzle's answer.
func checkSolveOutputFor(start puzzle.Puzzle, out *output, steps bool) error {
	if steps {
		if _, err := start.Held("board to draw"); err != nil {
			return fmt.Errorf("--steps: %w", err)
		}
	}
	if out.path == "" {
		return nil
	}
	return start.CheckFile(out.format, true)
}

func (a *app) solveOne(ctx context.Context, spec job.Solve, out *output, steps bool) error {
	env, bar := a.searchEnv(spec)
	defer bar.stop()
	if !steps {
		spec.Streaming = a.streaming(out, bar)
	}
	var result *toggle.Result
	err := job.Run(ctx, env, &spec, func(answer *job.Answer) error {
		result = answer.Result
		if a.json && !isTerminal(os.Stdout) {
			bar.restart("Listing the answer") // which may read a large board once more
		} else {
			bar.stop()
		}
		if err := a.writePresses(out, answer); err != nil || out.replacesResult() {
			return err
		}
		a.printResult(spec, result, func() {
			a.showAnswer(ctx, spec, answer, out, steps)
			a.printWritten(out)
		})
		return nil
	})
	if err != nil {
		return err
	}
	return exitFor(result)
}

// searchEnv starts a progress bar that follows a job's search. The caller stops it.
func (a *app) searchEnv(spec job.Solve) (job.Env, *progress) {
	limit, _ := job.Env{}.TimeLimit(spec.TimeLimit) // only a server's Env refuses one
	return a.envWithProgress("Solving", limit)
}

// envWithProgress starts a progress bar that follows a puzzle's job. The caller stops it.
func (a *app) envWithProgress(text string, limit time.Duration) (job.Env, *progress) {
	env, bar := a.env(), a.startProgress(text)
	if bar == nil {
		return env, nil
	}
	env.Progress = func(p job.Progress) {
		if !p.Searching {
			bar.count(int64(p.Rows), int64(p.TotalRows))
			return
		}
		if p.Best != nil && p.Bound != nil {
			bar.describef("best %s, at least %s", render.Thousands(int64(*p.Best)), render.Thousands(int64(*p.Bound)))
		}
		bar.countDown(limit)
	}
	return env, bar
}

// printResult prints one result as the flags ask, and calls show if that is for people.
func (a *app) printResult(spec job.Solve, result *toggle.Result, show func()) {
	if spec.Summary {
		result = result.Summary()
	}
	switch {
	case a.json:
		_ = result.WriteJSON(a.stdout) // the writer keeps its error
		a.printf("\n")
	case !spec.Summary:
		show()
	case result.Status == toggle.Impossible:
		a.printf("Impossible\n")
	case result.Status == toggle.Unknown:
		a.printf("Unknown\n")
	case spec.Closest:
		a.printf("%s %s\n", atMost(result.Wrong, result.WrongBound), atMost(result.Cost, result.Bound))
	case result.Status == toggle.Feasible && !spec.All: // a listed solution claims no minimum
		a.printf("<=%d\n", result.Cost)
	default:
		a.printf("%d\n", result.Cost)
	}
}

// atMost marks a number that its bound doesn't reach.
func atMost(number, bound int64) string {
	if bound < number {
		return fmt.Sprint("<=", number)
	}
	return fmt.Sprint(number)
}

func exitFor(result *toggle.Result) error {
	switch result.Status {
	case toggle.Impossible:
		return exitImpossible
	case toggle.Unknown:
		return exitUnknown
	}
	return nil
}
