package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
)

func applyCommand(a *app) *cobra.Command {
	var spec job.Apply
	var check bool
	cmd := &cobra.Command{
		Use:   "apply [FILE]",
		Short: "Show a board after some presses, or check an answer",
		Long: `Apply makes presses on a board and prints the board that results. Into a file or a
pipe it goes as plain rows, which every command reads, or as a level line if it came
as one whose rules aren't those of Lights Out.`,
		Example: `  gridstamp apply --board 000/000/000 --press 1,1 --press 0,0

  # Replay an answer, and exit 1 unless it solves the board
  gridstamp solve examples/lights-out.txt --json > answer.json
  gridstamp apply examples/lights-out.txt --answer answer.json --check`,
		Args: oneFile,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&spec.Presses, "press", nil, "press at `ROW,COL[,STAMP]`, from 0, or at several with "+
		"spaces between; or a button or node by its name; or set PIECE@ROW,COL; x3 after it is three times; repeatable")
	flags.StringVar(&spec.Answer, "answer", "", "make the presses in `FILE`: solve's JSON, or a press map")
	groupFlags(cmd, "Presses")
	addSourceFlags(cmd, &spec.Source)
	addRulesFlags(cmd, &spec.Rules)
	flags.BoolVar(&check, "check", false, "say only whether the goal is reached, and exit 1 if it isn't")
	a.addJSONFlag(cmd)
	out := addOutFlags(cmd, "write the board to `FILE` (.txt, .pbm, .png, .svg)", render.BoardFormats()...)
	groupFlags(cmd, "Output")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := out.check(); err != nil {
			return err
		}
		if err := a.takeFile(cmd, args, &spec.Source, spec.Rules); err != nil {
			return err
		}
		a.outPaths = []string{out.path}
		if out.path != "" && !render.ShowsMarks(out.format) {
			a.replaceable = cmp.Or(spec.File, strings.TrimPrefix(spec.Board, "@"))
		}
		return a.apply(cmd.Context(), spec, out, check)
	}
	return cmd
}

func (a *app) apply(ctx context.Context, spec job.Apply, out *output, check bool) error {
	a.waiting.Add(1) // there is no best so far, so Ctrl-C need wait for nothing
	env, bar := a.envWithProgress("Replaying", 0)
	if printsBoard := a.json || !check && out.path == ""; !printsBoard {
		spec.Streaming = a.streaming(out, bar)
	}
	applied, err := job.RunOne[*puzzle.Applied](ctx, env, &spec)
	bar.stop()
	if err != nil {
		return err
	}
	if err := a.writeApplied(out, applied); err != nil {
		return err
	}
	switch {
	case out.replacesResult():
	case a.json:
		err = a.printJSON(applied)
	case check || out.path != "":
		a.printReached(applied)
		a.printWritten(out)
	default:
		err = a.showApplied(applied)
	}
	if err == nil && check && !applied.Solved {
		return exitImpossible
	}
	return err
}

func (a *app) writeApplied(out *output, applied *puzzle.Applied) error {
	if out.path == "" || a.isWritten(out) {
		return nil
	}
	if err := applied.Puzzle.CheckFile(out.format, false); err != nil {
		return err
	}
	losesHoles := out.format == "pbm" && slices.Contains(applied.Picture.Board.Cells, grid.None)
	if a.replacesInput && (!applied.Puzzle.Info().IsBare || losesHoles) {
		return fmt.Errorf("--out %s would replace an input that holds more than a board's colours, "+
			"such as its rules or its name; name another file", out.path)
	}
	title := "A board after " + render.Count(applied.Presses, "press")
	return a.writeBoard(out, applied.Picture, title)
}

// showApplied draws the board on a terminal, and elsewhere writes it as text that reads back.
func (a *app) showApplied(applied *puzzle.Applied) error {
	if !isTerminal(os.Stdout) {
		return applied.WriteOnward(a.stdout)
	}
	screen := a.screen()
	if !screen.Color || applied.Picture.Board == nil {
		return applied.WriteText(a.stdout)
	}
	drawn := screen.Board(applied.Picture)
	a.printf("%s", screen.Flow(drawn))
	a.printReached(applied)
	if drawn.Empty() {
		a.sayf("", "It is too large to show here; --out writes it to a file.")
	}
	return nil
}

func (a *app) printReached(applied *puzzle.Applied) {
	subject := "The board"
	if applied.Presses > 0 {
		subject = "After " + render.Count(applied.Presses, "press") + " the board"
	}
	switch {
	case applied.Solved:
		a.sayf(render.Good, "%s is at its goal.", subject)
	case applied.PiecesLeft > 0:
		left := render.Count(applied.PiecesLeft, "piece")
		a.sayf(render.Caution, "The puzzle is not solved, with %s yet to set.", left)
	default:
		a.sayf(render.Caution, "%s is not at its goal.", subject)
	}
}
