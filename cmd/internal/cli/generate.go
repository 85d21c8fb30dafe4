package cli

import (
	"cmp"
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

func generateCommand(a *app) *cobra.Command {
	var spec job.Generate
	cmd := &cobra.Command{
		Use:   "generate [FILE]",
		Short: "Make new boards that need exactly so many presses",
		Long: `Generate makes different boards whose par, the fewest presses that solve them, is proved.
FILE or --size gives their outline. With --json each board is a level line, which
carries its rules and its par to every other command.

It exits 1 if so many boards don't exist, and 3 if the time limit passes with no new one.`,
		Example: `  gridstamp generate --size 5 --presses 7 --count 3

  # A pack of rising difficulty, two levels at each par
  gridstamp generate --size 5 --presses 3..15 --count 2 --seed 42 --json > pack.jsonl

  # Boards that are symmetric, and no images of each other
  gridstamp generate --size 7 --presses 6..12 --symmetry mirror --distinct

  # Three colours on an outline with holes
  gridstamp generate --board _11_/1111/1111/_11_ --colors 3 --presses 6`,
		Args: oneFile,
	}
	addFlags(cmd, "Levels", &spec)
	a.addMemoryFlag(cmd)
	a.addJSONFlag(cmd)
	groupFlags(cmd, "Levels")
	addPuzzleFlags(cmd, &spec.Source, &spec.Rules)
	_ = cmd.Flags().MarkHidden("costs") // refused, with the reason

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.takesOutline = true
		if err := a.takeFile(cmd, args, &spec.Source, spec.Rules); err != nil {
			return err
		}
		return a.generate(cmd.Context(), spec)
	}
	return cmd
}

func (a *app) generate(ctx context.Context, spec job.Generate) error {
	pictures := a.newGallery()
	err := runJob(ctx, a, "Generating", &spec, func(level *puzzle.Held) error {
		a.status.describef("made level %s, par %d", level.Name, *level.Par)
		return a.printStreamed(func() error { return a.printLevel(pictures, level) })
	})
	_ = a.printStreamed(func() error { // the writer keeps its error
		pictures.flush()
		return nil
	})
	if _, short := errors.AsType[*job.Shortfall](err); !short {
		return err
	}
	a.printError(err)
	if errors.Is(err, toggle.ErrTimeLimit) {
		return exitUnknown
	}
	return exitImpossible
}

// printLevel draws a level on a terminal, and elsewhere writes what solve --batch reads.
func (a *app) printLevel(pictures *gallery, level *puzzle.Held) error {
	if a.json || level.NeedsLevelLine() && !isTerminal(os.Stdout) {
		return a.printJSON(level)
	}
	title := fmt.Sprintf("Level %s: par %d", level.Name, *level.Par)
	picture := level.Picture(level.Board)
	if pictures.screen.Color && pictures.add(title, pictures.screen.Board(picture)) {
		return nil
	}
	a.printf("%s\n", title)
	return cmp.Or(render.WriteText(a.stdout, picture), a.stdout.WriteByte('\n'))
}
