package cli

import (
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
	addFlags(cmd, "Flags", &spec)
	a.addJSONFlag(cmd)
	a.addMemoryFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		spec.Files, err = inputNames(cmd, args, "the shards' lines")
		if err != nil {
			return err
		}
		return runThenPrint(cmd.Context(), a, "Merging", &spec, func(merged any) error {
			if placed, isPlace := merged.(*job.Placed); isPlace {
				return a.printPlaced(&placeReport{Placed: placed, screen: a.screen()}, nil)
			}
			answer, asked := merged.(*job.Answer), job.Solve{Summary: spec.Summary}
			a.printAnswer(asked, answer, func() { a.newAnswerReport(asked, answer).show(cmd.Context(), false, false) })
			return exitFor(answer.Result.Status)
		})
	}
	return cmd
}

var errShardOutput = errors.New("--shard prints a line for gridstamp merge, so it goes with no --out or --steps")
