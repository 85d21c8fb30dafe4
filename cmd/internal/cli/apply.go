package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
)

func applyCommand(a *app) *cobra.Command {
	var spec job.Apply
	var check bool
	cmd := &cobra.Command{
		Use:   "apply [FILE]",
		Short: "Show a board after some presses, or check an answer",
		Long: `Apply makes presses on a board and prints the board that results. Into a file or a
pipe it goes as plain rows, which every command reads. Where rules other than those of
Lights Out came with the board, it goes as a level line, and counters as a puzzle file.

A MOVE is ROW,COL or ROW,COL,STAMP, from 0; a button's or a node's name; or PIECE@ROW,COL.
x3 after a move makes it three times.`,
		Example: `  gridstamp apply --board 000/000/000 --press 1,1 --press 0,0

  # Replay an answer, and exit 1 unless it solves the board
  gridstamp solve examples/lights-out.txt --json > answer.json
  gridstamp apply examples/lights-out.txt --answer answer.json --check`,
		Args: oneFile,
	}
	addFlags(cmd, "Presses", &spec)
	addPuzzleFlags(cmd, &spec.Source, &spec.Rules)
	cmd.Flags().BoolVar(&check, "check", false, "say only whether the goal is reached, and exit 1 if it isn't")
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
		a.waiting.Add(1) // there is no best so far, so Ctrl-C need wait for nothing
		if printsBoard := a.json || !check && out.path == ""; !printsBoard {
			spec.Streaming = a.streaming(out)
		}
		return runThenPrint(cmd.Context(), a, "Replaying", &spec, func(applied *puzzle.Applied) error {
			return a.printApplied(applied, out, check)
		})
	}
	return cmd
}

func (a *app) printApplied(applied *puzzle.Applied, out *output, check bool) error {
	err := a.writeApplied(out, applied)
	switch {
	case err != nil || out.replacesResult():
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
	if out.path == "" || out.written {
		return nil
	}
	if err := applied.Puzzle.CheckFile(out.format, false); err != nil {
		return err
	}
	if a.replacesInput && !applied.Puzzle.Info().IsBare {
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
