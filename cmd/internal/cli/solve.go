package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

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
	addPuzzleFlags(cmd, &spec.Source, &spec.Rules)
	addFlags(cmd, "Search", &spec)
	a.addMemoryFlag(cmd)
	groupFlags(cmd, "Search")
	a.addJSONFlag(cmd)
	cmd.Flags().BoolVar(&steps, "steps", false, "show the board after each press")
	const outUsage = "write the presses to `FILE`, as a map (.txt, .pbm) or a picture (.png, .svg)"
	out := addOutFlags(cmd, outUsage, render.BoardFormats()...)
	groupFlags(cmd, "Output", "summary")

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
			return runThenPrint(ctx, a, "Solving", &spec, a.printJSON)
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
	if !steps {
		spec.Streaming = a.streaming(out)
	}
	return runJob(ctx, a, "Solving", &spec, func(answer *job.Answer) error {
		if a.json && !isTerminal(os.Stdout) {
			a.status.describef("Listing the answer") // which may read a large board once more
		} else {
			a.status.stop()
		}
		if err := a.writePresses(out, answer); err != nil {
			return err
		}
		if !out.replacesResult() {
			a.printAnswer(spec, answer, func() {
				a.newAnswerReport(spec, answer).show(ctx, steps, out.path != "")
				a.printWritten(out)
			})
		}
		return exitFor(answer.Result.Status)
	})
}

// printAnswer prints one answer as the flags ask, and calls show if that is for people.
func (a *app) printAnswer(spec job.Solve, answer *job.Answer, show func()) {
	switch result := answer.Result; {
	case a.json:
		_ = answer.WriteJSON(a.stdout) // the writer keeps its error, and so does the result
		_ = a.stdout.WriteByte('\n')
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
