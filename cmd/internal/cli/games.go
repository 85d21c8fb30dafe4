package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// aboutWidth leaves room for three small pictures beside a game's description, in 80 columns.
const aboutWidth = 40

func gamesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "games [NAME...]",
		Short: "List the presets of --game",
		Long: `Games lists the presets of --game, each with the flags that it stands for and a picture of
what a press changes. The pressed cell is in brackets.`,
		Example: `  gridstamp games
  gridstamp games knight --json`,
		ValidArgsFunction: completeWords("game"),
	}
	a.addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, names []string) (err error) {
		if len(names) == 0 {
			names = job.Words("game")
		}
		games := make([]toggle.Game, len(names))
		for i, name := range names {
			games[i], err = job.FindGame(name)
			if err != nil {
				return err
			}
		}
		for _, game := range games {
			if a.json {
				err = a.printJSON(game)
			} else {
				a.showGame(game)
			}
		}
		return err
	}
	return cmd
}

func (a *app) showGame(game toggle.Game) {
	screen := a.screen()
	about := fmt.Sprintf("%s %s\n%s", game.About, usualSize(game), flagsOf(game.Rules))
	text := screen.Titled(game.Name, screen.Paragraph(about, aboutWidth))
	a.printf("%s", screen.Flow(slices.Insert(movePictures(screen, game), 0, text)...))
}

func usualSize(game toggle.Game) string {
	switch {
	case game.Rules.Graph != nil:
		nodes := game.Rules.Graph.Nodes
		return fmt.Sprintf("Its board is one row, from %s to %s.", nodes[0], nodes[len(nodes)-1])
	case game.Rules.Grid == toggle.GridHex:
		return fmt.Sprintf("Usually %d cells a side.", game.Rows)
	}
	return fmt.Sprintf("Usually %dx%d.", game.Rows, game.Cols)
}

// flagsOf writes the flags that some rules need, beyond the defaults.
func flagsOf(rules toggle.Rules) string {
	unless := func(value, usual string) string { return strings.TrimPrefix(value, usual) }
	flags := job.Rules{Edge: unless(string(rules.Edge), "clip"), Goal: unless(string(rules.Goal), "off")}
	flags.Grid, flags.BothWays = string(rules.Grid), rules.BothWays
	for _, stamp := range rules.Stamps {
		flags.Stamps = append(flags.Stamps, stamp.String())
	}
	if rules.Colors > 2 {
		flags.Colors = &rules.Colors
	}
	if rules.Target != nil {
		flags.Target = rules.Target.String()
	}
	return strings.Join(job.Flags(flags), " ")
}

// movePictures draws a game's stamps, or else one button of each size.
func movePictures(screen render.Screen, game toggle.Game) (blocks []render.Block) {
	if game.Rules.Graph != nil || game.Rules.Grid == toggle.GridHex {
		return nil // a press changes the neighbours, which no picture of squares shows
	}
	for _, stamp := range grid.Orient(game.Rules.Stamps, game.Rules.Turn, 3, 3) {
		blocks = append(blocks, screen.Stamp(stamp))
	}
	drawn := map[int]bool{}
	for anchor, button := range game.Rules.Buttons {
		if !drawn[len(button.Cells)] {
			drawn[len(button.Cells)] = true
			amounts := make([]int, game.Rows*game.Cols)
			for _, cell := range button.Cells {
				amounts[cell]++
			}
			blocks = append(blocks, screen.Amounts(amounts, game.Cols, anchor))
		}
	}
	return blocks
}
