package cli

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// previewPatterns is how many quiet patterns of a small board are drawn unasked.
const previewPatterns = 6

func analyzeCommand(a *app) *cobra.Command {
	var spec job.Analyze
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Count a puzzle's solvable boards, solutions and quiet patterns",
		Long: `Analyze gives facts about the rules on a board of some outline; the board's colours don't
matter. A quiet pattern is a set of presses that changes nothing, so adding one to a
solution gives another.`,
		Example: `  gridstamp analyze --size 5
  gridstamp analyze --size 5 --worst
  gridstamp analyze --size 19 --worst --time-limit 2s
  gridstamp analyze --size 4 --game lights-out-2000 --quiet-patterns
  gridstamp analyze --board _111_/11111/11111/_111_ --json`,
		Args: oneFile,
	}
	addPuzzleFlags(cmd, &spec.Source, &spec.Rules)
	addFlags(cmd, "Output", &spec)
	a.addJSONFlag(cmd)
	groupFlags(cmd, "Output")
	a.addMemoryFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.takesOutline = true
		if err := a.takeFile(cmd, args, &spec.Source, spec.Rules); err != nil {
			return err
		}
		return runThenPrint(cmd.Context(), a, "Analyzing", &spec, func(facts *job.Facts) error {
			return a.printStreamed(func() error { return a.printFacts(cmd.Context(), spec, facts) })
		})
	}
	return cmd
}

// printFacts gives a graph of a list one line, unless more is asked.
func (a *app) printFacts(ctx context.Context, spec job.Analyze, facts *job.Facts) error {
	switch line := facts.Puzzle.Info().Line; {
	case a.json:
		return a.printJSON(facts)
	case line > 0 && !spec.Worst && !spec.QuietPatterns:
		a.printf("line %d: %s; %s\n", line, facts.Puzzle.Words().Outline(facts.Cells), shortFacts(facts))
		return nil
	case line > 0:
		a.sayf(render.Bold, "Line %d", line)
	}
	a.showFacts(facts)
	held, err := facts.Puzzle.Held("quiet patterns")
	if err != nil {
		return nil // a streamed board has only its table
	}
	patterns := facts.QuietPatterns
	if !spec.QuietPatterns && !spec.Worst && !a.screen().Board(held.Picture(held.Board)).Empty() {
		preview, err := held.Analyze(ctx, toggle.Questions{QuietPatterns: previewPatterns}, a.env().Limits())
		if err != nil {
			return err
		}
		patterns = preview.QuietPatterns
	}
	a.showQuietPatterns(held, patterns, facts.QuietCount)
	if spec.Worst {
		a.showWorst(facts, held)
	}
	return nil
}

func shortFacts(facts *job.Facts) (text string) {
	if facts.Rank >= 0 {
		text = fmt.Sprintf("rank %d, nullity %d, ", facts.Rank, facts.Nullity)
	}
	return text + "classes " + render.Big(facts.ClassCount) + ", solutions " + render.Big(facts.SolutionCount)
}

// showFacts prints the table of an analysis.
func (a *app) showFacts(facts *job.Facts) {
	winning := facts.WinningClasses
	screen := a.screen()
	row := func(name, text string) {
		a.printf("%s%s\n", screen.Paint(render.Bold, fmt.Sprintf("%-11s", name)), text)
	}
	row("Board", fmt.Sprintf("%s, %d colours", facts.Puzzle.Words().Outline(facts.Cells), facts.Colors))
	row("Moves", render.Thousands(facts.MoveCount))
	if facts.Rank >= 0 {
		row("Rank", render.Thousands(facts.Rank))
		row("Nullity", render.Thousands(facts.Nullity))
	}
	row("Classes", render.Big(facts.ClassCount))
	share, _ := new(big.Rat).SetFrac(big.NewInt(int64(winning)), facts.ClassCount).Float64()
	solvable := fmt.Sprintf("%s in %s", render.Count(winning, "board"), render.Big(facts.ClassCount))
	if share == 1 {
		solvable = "every board"
	} else if share >= 1e-6 {
		solvable += fmt.Sprintf(" (%.3g%%)", 100*share)
	}
	row("Solvable", solvable)
	solutions := new(big.Int).Mul(facts.SolutionCount, big.NewInt(int64(facts.ReachableGoals)))
	row("Solutions", render.Big(solutions)+" for each solvable board")
}

func (a *app) showQuietPatterns(held *puzzle.Held, patterns [][]toggle.Move, count int) {
	if len(patterns) == 0 {
		return
	}
	a.printf("\n")
	pictures := a.newGallery()
	for i, moves := range patterns {
		pictures.addMoves(fmt.Sprint("Quiet pattern ", i+1), held, slices.Values(moves))
	}
	pictures.flush()
	rest := ""
	if more := count - len(patterns); more > 0 {
		rest = " and " + render.Thousands(more) + " more, which --quiet-patterns lists"
	}
	a.sayf("", "Such presses change nothing. Every quiet pattern is a combination of these%s.", rest)
}

// showWorst shows how hard the boards are on the way to the puzzle's own goal.
func (a *app) showWorst(facts *job.Facts, held *puzzle.Held) {
	worst, byPresses, can := facts.Hardest, facts.ByPresses, "be turned off"
	if facts.HardestToGoal != nil {
		worst, byPresses, can = facts.HardestToGoal, facts.ByPressesToGoal, "reach "+held.Words().Goal(toggle.NoGoal)
	}
	if byPresses != nil {
		a.printf("\n%s", a.screen().Histogram("Presses", "Boards", byPresses))
	} else if worst.Sampled != nil {
		a.printf("\n%s", a.screen().Histogram("Presses", "Random boards", worst.Sampled))
	}
	a.printf("\n")
	pictures := a.newGallery()
	show := func(title string, found *toggle.WorstCase) {
		pictures.add(title, pictures.screen.Board(held.Picture(found.Level.Board)))
	}
	show("A board of par "+render.Thousands(worst.Low), worst)
	if facts.Dearest != nil {
		show("A board of cost "+render.Thousands(facts.Dearest.Low), facts.Dearest)
	}
	pictures.flush()
	a.sayWorst("Of the boards that can "+can+", the hardest need", worst, render.Count(worst.High, "press"))
	if facts.Dearest != nil {
		a.sayWorst("The dearest cost", facts.Dearest, render.Thousands(facts.Dearest.High))
	}
}

// sayWorst ends a sentence with a worst case or its range. High is the range's high end in words.
func (a *app) sayWorst(opening string, worst *toggle.WorstCase, high string) {
	if worst.Low == worst.High {
		a.sayf(render.Good, "%s %s.", opening, high)
		return
	}
	a.sayf(render.Caution, "%s from %s to %s. A longer --time-limit may narrow that.",
		opening, render.Thousands(worst.Low), high)
}
