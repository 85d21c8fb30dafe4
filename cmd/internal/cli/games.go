package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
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
			games[i], err = toggle.FindGame(name)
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
	flags := strings.Join(job.Flags(puzzle.RulesOf(game)), " ")
	about := fmt.Sprintf("%s %s\n%s", game.About, puzzle.UsualSize(game), flags)
	text := screen.Titled(game.Name, screen.Paragraph(about, aboutWidth))
	a.printf("%s", screen.Flow(slices.Insert(puzzle.DrawGame(screen, game), 0, text)...))
}
