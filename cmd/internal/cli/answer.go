package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

const (
	// maxSteps is the most presses that --steps draws.
	maxSteps = 300
	// repairTime keeps a hint from holding up an answer.
	repairTime = 2 * time.Second
)

// showAnswer prints an answer for people: the picture first, so that the verdict stays on the screen.
func (a *app) showAnswer(ctx context.Context, spec job.Solve, answer *job.Answer, out *output, steps bool) {
	switch answer.Result.Status {
	case toggle.Impossible:
		a.showImpossible(ctx, spec, answer)
		return
	case toggle.Unknown:
		a.printVerdict(spec, answer)
		return
	}
	a.showHeading(answer.Puzzle)
	drawing := answer.Puzzle.Draw(a.screen(), answer.Result)
	if steps {
		drawing.Picture = cmp.Or(a.drawSteps(answer), drawing.Picture)
	}
	a.printf("%s", drawing.Picture)
	a.printVerdict(spec, answer)
	if answer.CheckPar() == toggle.ParWrong {
		a.sayf(render.Caution, "The level's par of %s is wrong.", render.Thousands(*answer.Puzzle.Info().Par))
	}
	a.listPresses(answer, drawing.IsWhole || out.path != "")
	a.listWrongCells(answer)
}

// showHeading names the level, and says how it was read.
func (a *app) showHeading(shown puzzle.Puzzle) {
	if name := levelName(shown.Info().Name); name != "" {
		a.sayf(render.Bold, "%s", name)
	}
	if note := shown.Words().Note; note != "" {
		a.sayf(render.Faint, "%s", note)
	}
}

// levelName returns a level's name, with a word before a bare number.
func levelName(name string) string {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		return "Level " + name
	}
	return render.Printable(name)
}

// drawSteps draws the board after each press, or says why it can't.
func (a *app) drawSteps(answer *job.Answer) (picture string) {
	if held, err := answer.Puzzle.Held("steps"); err == nil && answer.Result.Presses <= maxSteps {
		picture = held.DrawSteps(a.screen(), answer.Result)
	}
	if picture == "" {
		a.noticef("--steps draws a board that fits the screen, and at most %d presses", maxSteps)
	}
	return picture
}

// listPresses lists a solution. For one that is too long it says where to find it, unless it is at hand.
func (a *app) listPresses(answer *job.Answer, isAtHand bool) {
	switch list, whole := answer.Puzzle.MoveNames(answer.Result.Moves()); {
	case answer.Result.Presses == 0:
	case whole:
		a.printf("%s, in any order:\n%s", answer.Puzzle.Words().Moves, a.screen().List(list))
	case isAtHand:
	case answer.Puzzle.CheckFile("png", true) != nil:
		a.sayf("", "That is too many to show here: --json lists the presses.")
	default:
		a.sayf("", "That is too many to show here: --json lists the presses, "+
			"and --out writes them as a map or a picture.")
	}
}

func (a *app) listWrongCells(answer *job.Answer) {
	var names []string
	cells, words := answer.Result.WrongCells, answer.Puzzle.Words()
	for _, cell := range cells[:min(len(cells), puzzle.MaxNamed)] {
		names = append(names, words.CellName(cell[0], cell[1]))
	}
	if len(names) > 0 {
		a.printf("Left wrong%s:\n%s", words.CellForm, a.screen().List(withRest(names, len(cells))))
	}
}

// withRest ends the start of a list with the number of items that it leaves out.
func withRest(items []string, total int) []string {
	if more := total - len(items); more > 0 {
		return append(items, "and "+render.Thousands(more)+" more")
	}
	return items
}

func (a *app) showImpossible(ctx context.Context, spec job.Solve, answer *job.Answer) {
	a.showHeading(answer.Puzzle)
	drawing := answer.Puzzle.Draw(a.screen(), answer.Result)
	a.printf("%s", drawing.Picture)
	a.printVerdict(spec, answer)
	for _, reason := range drawing.Reasons {
		a.sayf("", "%s", option.Word(reason, job.Flag))
	}
	if answer.Result.Proof == toggle.ProofSearch {
		a.sayf("", "A search has ruled out every way. If it comes from a game, check the moves as well as the start.")
	}
	if held, err := answer.Puzzle.Held("repairs"); err == nil && answer.Puzzle.Words().HasRepairs {
		a.showRepairs(ctx, held)
		a.sayf("", "--closest finds the presses that leave the fewest %ss wrong.", held.Words().Cell)
	}
}

// showRepairs names the cells where a single typo would explain why a board is impossible.
func (a *app) showRepairs(ctx context.Context, held *puzzle.Held) {
	ctx, cancel := context.WithTimeout(ctx, repairTime)
	defer cancel()
	repairs, err := held.Plan.Repairs(ctx, held.Board, a.env().Limits())
	if err != nil {
		return
	}
	a.printf("\n")
	words := held.Words()
	if len(repairs) == 0 {
		a.sayf("", "No change of a single %s makes it solvable. "+
			"If it comes from a game, check the rules as well as the %[1]ss.", words.Cell)
		return
	}
	var list []string
	for _, repair := range repairs[:min(len(repairs), puzzle.MaxNamed)] {
		item := words.CellName(repair.Row, repair.Col)
		switch {
		case held.Rules.Colors == 2:
		case held.Symbols != nil:
			item += " to " + render.Printable(string(held.Symbols[repair.Value]))
		default:
			item += fmt.Sprint(" to ", repair.Value)
		}
		list = append(list, item)
	}
	which := "any one of these " + words.Cell + "s"
	if len(repairs) == 1 {
		which = "this " + words.Cell
	}
	a.sayf("", "A typo? Changing %s%s makes it solvable:", which, words.CellForm)
	a.printf("%s", a.screen().List(withRest(list, len(repairs))))
}
