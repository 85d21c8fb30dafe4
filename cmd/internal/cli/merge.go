package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

func mergeCommand(a *app) *cobra.Command {
	var spec job.Merge
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of solve or place into the whole job's answer",
		Long: `Merge reads the lines that solve --shard and place --shard print, in any order and as often
as they come, and prints what the whole job would have. It replays each solution first.

Missing shards are listed on standard error, in the form that sbatch --array takes.
The answer is then not proved.`,
		Example: `  # Four shards, which could run on four machines
  for i in 0 1 2 3; do gridstamp solve --size 61 --shard $i/4; done | gridstamp merge --summary`,
	}
	a.addJSONFlag(cmd)
	cmd.Flags().BoolVar(&spec.Summary, "summary", false,
		"for solve, print only the cost, <=COST if unproved, or Impossible")
	a.addMemoryFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		spec.Files = args
		if len(args) == 0 {
			name, err := inputName(cmd, args, "the shards' lines")
			if err != nil {
				return err
			}
			spec.Files = []string{name}
		}
		merged, err := job.RunOne[any](cmd.Context(), a.env(), &spec)
		if err != nil {
			return err
		}
		if placed, isPlace := merged.(*job.Placed); isPlace {
			return a.printPlaced(&placeReport{Placed: placed, maximize: placed.Maximize, screen: a.screen()}, nil)
		}
		answer, asked := merged.(*job.Answer), job.Solve{Summary: spec.Summary}
		a.printResult(asked, answer.Result, func() { a.showAnswer(cmd.Context(), asked, answer, &output{}, false) })
		return exitFor(answer.Result)
	}
	return cmd
}

// printShard runs a job with a shard, and prints its line.
func (a *app) printShard(ctx context.Context, env job.Env, bar *progress, spec job.Job) error {
	line, err := job.RunOne[any](ctx, env, spec)
	bar.stop()
	if err != nil {
		return err
	}
	return a.printJSON(line)
}

var errShardOutput = errors.New("--shard prints a line for gridstamp merge, so it goes with no --out or --steps")
