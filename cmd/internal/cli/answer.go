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

// An answerReport tells people the answer of a Solve.
type answerReport struct {
	*app
	*job.Answer
	asked job.Solve
	words puzzle.Words
}

func (a *app) newAnswerReport(asked job.Solve, answer *job.Answer) *answerReport {
	return &answerReport{a, answer, asked, answer.Puzzle.Words()}
}

// show prints the picture first, so that the verdict stays on the screen. InFile says that --out has the presses.
func (r *answerReport) show(ctx context.Context, steps, inFile bool) {
	if r.Result.Status == toggle.Unknown {
		r.printVerdict()
		return
	}
	if name := levelName(r.Puzzle.Info().Name); name != "" {
		r.sayf(render.Bold, "%s", name)
	}
	if r.words.Note != "" {
		r.sayf(render.Faint, "%s", r.words.Note)
	}
	drawing, isImpossible := r.Puzzle.Draw(r.screen(), r.Result), r.Result.Status == toggle.Impossible
	if steps && !isImpossible {
		drawing.Picture = cmp.Or(r.drawSteps(), drawing.Picture)
	}
	r.printf("%s", drawing.Picture)
	r.printVerdict()
	if isImpossible {
		r.explainImpossible(ctx, drawing.Reasons)
		return
	}
	if r.CheckPar() == toggle.ParWrong {
		r.sayf(render.Caution, "The level's par of %s is wrong.", render.Thousands(*r.Puzzle.Info().Par))
	}
	r.listPresses(drawing.IsWhole || inFile)
	r.listWrongCells()
}

// levelName returns a level's name, with a word before a bare number.
func levelName(name string) string {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		return "Level " + name
	}
	return render.Printable(name)
}

// drawSteps draws the board after each press, or says why it can't.
func (r *answerReport) drawSteps() (picture string) {
	if held, err := r.Puzzle.Held("steps"); err == nil && r.Result.Presses <= maxSteps {
		picture = held.DrawSteps(r.screen(), r.Result)
	}
	if picture == "" {
		r.noticef("--steps draws a board that fits the screen, and at most %d presses", maxSteps)
	}
	return picture
}

// listPresses lists a solution. For one that is too long it says where to find it, unless it is at hand.
func (r *answerReport) listPresses(isAtHand bool) {
	switch list, whole := r.Puzzle.MoveNames(r.Result.Moves()); {
	case r.Result.Presses == 0:
	case whole:
		r.printf("%s, in any order:\n%s", r.words.Moves, r.screen().List(list))
	case isAtHand:
	case r.Puzzle.CheckFile("png", true) != nil:
		r.sayf("", "That is too many to show here: --json lists the presses.")
	default:
		r.sayf("", "That is too many to show here: --json lists the presses, "+
			"and --out writes them as a map or a picture.")
	}
}

func (r *answerReport) listWrongCells() {
	var names []string
	cells := r.Result.WrongCells
	for _, cell := range cells[:min(len(cells), puzzle.MaxNamed)] {
		names = append(names, r.words.CellName(cell[0], cell[1]))
	}
	if len(names) > 0 {
		r.printf("Left wrong%s:\n%s", r.words.CellForm, r.screen().List(withRest(names, len(cells))))
	}
}

// withRest ends the start of a list with the number of items that it leaves out.
func withRest(items []string, total int) []string {
	if more := total - len(items); more > 0 {
		return append(items, "and "+render.Thousands(more)+" more")
	}
	return items
}

func (r *answerReport) explainImpossible(ctx context.Context, reasons []error) {
	for _, reason := range reasons {
		r.sayf("", "%s", option.Word(reason, job.Flag))
	}
	if r.Result.Proof == toggle.ProofSearch {
		r.sayf("", "A search has ruled out every way. If it comes from a game, check the moves as well as the start.")
	}
	if held, err := r.Puzzle.Held("repairs"); err == nil && r.words.HasRepairs {
		r.showRepairs(ctx, held)
		r.sayf("", "--closest finds the presses that leave the fewest %ss wrong.", r.words.Cell)
	}
}

// showRepairs names the cells where a single typo would explain why a board is impossible.
func (r *answerReport) showRepairs(ctx context.Context, held *puzzle.Held) {
	ctx, cancel := context.WithTimeout(ctx, repairTime)
	defer cancel()
	repairs, err := held.Plan.Repairs(ctx, held.Board, r.env().Limits())
	if err != nil {
		return
	}
	r.printf("\n")
	if len(repairs) == 0 {
		r.sayf("", "No change of a single %s makes it solvable. "+
			"If it comes from a game, check the rules as well as the %[1]ss.", r.words.Cell)
		return
	}
	var list []string
	for _, repair := range repairs[:min(len(repairs), puzzle.MaxNamed)] {
		item := r.words.CellName(repair.Row, repair.Col)
		switch {
		case held.Rules.Colors == 2:
		case held.Symbols != nil:
			item += " to " + render.Printable(string(held.Symbols[repair.Value]))
		default:
			item += fmt.Sprint(" to ", repair.Value)
		}
		list = append(list, item)
	}
	which := "any one of these " + r.words.Cell + "s"
	if len(repairs) == 1 {
		which = "this " + r.words.Cell
	}
	r.sayf("", "A typo? Changing %s%s makes it solvable:", which, r.words.CellForm)
	r.printf("%s", r.screen().List(withRest(list, len(repairs))))
}
