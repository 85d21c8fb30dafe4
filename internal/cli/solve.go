package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/internal/render"
	"github.com/gridstamp/gridstamp/internal/request"
	"github.com/gridstamp/gridstamp/toggle"
)

func solveCommand(a *app) *cobra.Command {
	var job request.Solve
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

  # A picture of the answer, and a check of a level pack
  gridstamp solve --size 19 --out presses.png
  gridstamp solve --batch examples/pack.jsonl`,
		Args: func(cmd *cobra.Command, args []string) error {
			if err := oneFile(cmd, args); err != nil && !job.Batch {
				return fmt.Errorf("%w, or solve several files with --batch", err)
			}
			return nil
		},
	}
	addSourceFlags(cmd, &job.Source)
	addRulesFlags(cmd, &job.Rules)
	flags := cmd.Flags()
	flags.BoolVar(&job.Any, "any", false, "take the first solution, and don't search for the cheapest")
	flags.BoolVar(&job.All, "all", false, "list every solution, cheapest first")
	flags.IntVar(&job.Limit, "limit", 0, "with --all, list at most `N`")
	flags.BoolVar(&job.Batch, "batch", false, "solve many boards, from one FILE or several, and check the pars of levels")
	addTimeLimitFlag(cmd, &job.TimeLimit, "search each board for at most `D`, such as 30s")
	a.addMemoryFlag(cmd)
	groupFlags(cmd, "Search")
	a.addJSONFlag(cmd)
	flags.BoolVar(&job.Summary, "summary", false, "print only the cost, <=COST if unproved, or Impossible")
	flags.BoolVar(&steps, "steps", false, "show the board after each press")
	out := addOutFlags(cmd, "write the presses to `FILE`, as a map (.txt, .pbm) or a picture (.png, .svg)", boardFormats...)
	groupFlags(cmd, "Output")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.checkSolveOutput(job, out, steps); err != nil {
			return err
		}
		if err := takeFile(cmd, args, &job.Source); err != nil {
			return err
		}
		a.outPath = out.path
		switch ctx := cmd.Context(); {
		case job.Batch:
			job.MoreFiles = args[min(1, len(args)):]
			return a.solveBatch(ctx, job)
		case job.All:
			return a.solveAll(ctx, job)
		case !steps && a.solvesGiant(job, out):
			return a.solveGiant(ctx, job, out)
		default:
			return a.solveOne(ctx, job, out, steps)
		}
	}
	return cmd
}

func (a *app) checkSolveOutput(job request.Solve, out *output, steps bool) error {
	switch {
	case steps && (a.json || job.Summary || job.Batch || job.All || out.replacesResult()):
		return errors.New("--steps draws one solution for people, so it goes with no --json, --summary, --batch, --all or --out -")
	case out.path != "" && (job.Batch || job.All):
		return errors.New("--out holds one solution, so it goes with no --batch or --all; redirect the output of --json instead")
	}
	return out.check()
}

func (a *app) solveOne(ctx context.Context, job request.Solve, out *output, steps bool) error {
	job.Check = func(puzzle *request.Puzzle) error { return checkPressesOut(out, puzzle) }
	var answer *request.Answer
	env, bar := a.searchEnv(job)
	start := time.Now()
	err := job.Run(ctx, env, func(found *request.Answer) error {
		answer, a.outOfTime = found, isPastLimit(job, time.Since(start))
		return nil
	})
	if bar.stop(); err != nil {
		return err
	}
	if err := a.writePresses(out, answer); err != nil {
		return err
	}
	if !out.replacesResult() {
		a.printResult(job, answer.Result, func() {
			a.showAnswer(ctx, job, answer, out, steps)
			a.printWritten(out)
		})
	}
	return exitFor(answer.Result)
}

// isPastLimit reports whether the time spent reaches a job's limit.
func isPastLimit(job request.Solve, spent time.Duration) bool {
	limit, _ := request.Env{}.TimeLimit(job.TimeLimit) // only a server's Env refuses one
	return limit > 0 && spent >= limit
}

// searchEnv starts a progress bar that follows a job's search. The caller stops it.
func (a *app) searchEnv(job request.Solve) (request.Env, *progress) {
	env, bar := a.env(), a.startProgress("Solving")
	if limit, _ := env.TimeLimit(job.TimeLimit); bar != nil { // only a server's Env refuses one
		env.Progress = func(p toggle.Progress) {
			bar.describef("best %s, at least %s", render.Thousands(p.Cost), render.Thousands(p.Bound))
			bar.countDown(limit)
		}
	}
	return env, bar
}

// printResult prints one result as the flags ask, and calls show if that is for people.
func (a *app) printResult(job request.Solve, result *toggle.Result, show func()) {
	if job.Summary {
		result = result.Summary()
	}
	switch {
	case a.json:
		_ = result.WriteJSON(a.stdout) // the writer keeps its error
		a.printf("\n")
	case !job.Summary:
		show()
	case result.Status == toggle.Impossible:
		a.printf("Impossible\n")
	case result.Status == toggle.Feasible && !job.All: // a listed solution claims no minimum
		a.printf("<=%d\n", result.Cost)
	default:
		a.printf("%d\n", result.Cost)
	}
}

func exitFor(result *toggle.Result) error {
	if result.Status == toggle.Impossible {
		return exitImpossible
	}
	return nil
}
