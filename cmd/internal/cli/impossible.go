package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

const (
	// maxProofs is the most certificates that are explained. A uniform goal has one for each colour.
	maxProofs = 4
	// repairTime keeps a hint from holding up an answer.
	repairTime = 2 * time.Second
)

// A proof is a certificate as people see it, with the goals that it rules out.
type proof struct {
	picture render.Picture
	goals   []int
}

func (a *app) showImpossible(ctx context.Context, spec job.Solve, answer *job.Answer) {
	puzzle, result := answer.Puzzle, answer.Result
	a.showHeading(puzzle)
	reasons := a.showProofs(puzzle, proofsOf(answer))
	a.printVerdict(spec, answer)
	for _, reason := range reasons {
		a.sayf("", "%s", reason)
	}
	if len(result.Certificates) > maxProofs {
		a.sayf("", "--json has a proof for each of the other colours.")
	}
	if result.Proof == toggle.ProofSearch {
		a.sayf("", "A search has ruled out every way. If it comes from a game, check the moves as well as the start.")
	}
	if puzzle.Counters == nil && len(puzzle.Rules.Pieces) == 0 {
		a.showRepairs(ctx, puzzle)
		a.sayf("", "--closest finds the presses that leave the fewest %ss wrong.", cellNoun(puzzle))
	}
}

// showProofs draws or lists the proofs as far as they fit, and returns the sentence that goes with each.
func (a *app) showProofs(puzzle *job.Puzzle, proofs []proof) (reasons []string) {
	var blocks []render.Block
	screen := a.screen()
	for i, proof := range proofs {
		block, marks := drawProof(screen, puzzle, proof.picture)
		if proof.picture.Numbered() && hasPicture(puzzle) {
			blocks = append(blocks, screen.Titled("Board", screen.Board(proof.picture)))
		}
		if len(proofs) > 1 {
			block = screen.Titled(fmt.Sprint("Proof ", i+1), block)
			marks += fmt.Sprint(" in proof ", i+1)
		} else if proof.picture.Numbered() {
			block = screen.Titled("Weights", block)
		}
		blocks, reasons = append(blocks, block), append(reasons, proof.reason(puzzle, marks))
	}
	a.printf("%s", screen.Flow(blocks...))
	return reasons
}

// drawProof shows a certificate's cells, and says how they can be told from the others.
func drawProof(screen render.Screen, puzzle *job.Puzzle, picture render.Picture) (block render.Block, marks string) {
	switch board := screen.Board(picture); {
	case !hasPicture(puzzle):
		block = listWeights(screen, puzzle, picture)
	case board.Empty():
		block = screen.Map(picture)
	case picture.Numbered():
		return screen.Marks(picture), screen.MarkName(picture)
	default:
		return board, screen.MarkName(picture)
	}
	if block.Empty() {
		return block, "that --json lists"
	}
	return block, "shown above"
}

// listWeights names the marked nodes of a graph, unless they are too many.
func listWeights(screen render.Screen, puzzle *job.Puzzle, picture render.Picture) render.Block {
	var names []string
	for node, weight := range picture.Marks {
		if weight > 1 {
			names = append(names, fmt.Sprintf("%s×%d", cellName(puzzle, 0, node), weight))
		} else if weight == 1 {
			names = append(names, cellName(puzzle, 0, node))
		}
	}
	if len(names) > maxNamed {
		return render.Block{}
	}
	return screen.Paragraph(strings.Join(names, ", "), screen.Width)
}

// proofsOf joins the certificates that have the same weights.
func proofsOf(answer *job.Answer) (proofs []proof) {
	certificates := answer.Result.Certificates
	for _, certificate := range certificates[:min(len(certificates), maxProofs)] {
		picture := pictureOfCertificate(answer.Puzzle, certificate)
		hasSameWeights := func(p proof) bool { return slices.Equal(p.picture.Marks, picture.Marks) }
		if same := slices.IndexFunc(proofs, hasSameWeights); same >= 0 {
			proofs[same].goals = append(proofs[same].goals, certificate.Goal)
		} else {
			proofs = append(proofs, proof{picture, []int{certificate.Goal}})
		}
	}
	return proofs
}

// reason says why the marked cells prove the goals out of reach.
func (p proof) reason(puzzle *job.Puzzle, marks string) string {
	rules, noun := puzzle.Rules, cellNoun(puzzle)
	cells, here := 0, 0
	wanted := make([]int, len(p.goals))
	for i, weight := range p.picture.Marks {
		if weight == 0 {
			continue
		}
		cells, here = cells+1, here+int(weight)*int(p.picture.Board.Cells[i])
		for g, goal := range p.goals {
			if goal == toggle.NoGoal {
				goal = int(rules.Target.Cells[i])
			}
			wanted[g] += int(weight) * goal
		}
	}
	var needs []string
	for g, goal := range p.goals {
		if rules.Colors > 2 {
			wanted[g] %= rules.Colors
		}
		needs = append(needs, goalName(rules, goal)+" needs "+render.Thousands(wanted[g]))
	}
	marked := render.Count(cells, noun) + " " + marks
	switch {
	case rules.Colors == 2 && cells == 1:
		goal := goalName(rules, p.goals[0])
		return fmt.Sprintf("No press changes the %s %s, and %s needs it changed.", noun, marks, goal)
	case rules.Colors == 2:
		const format = "Every press flips an even number of the %s, so the number of them that are lit stays %s: " +
			"it is %s now, but %s."
		return fmt.Sprintf(format, marked, [2]string{"even", "odd"}[here%2], render.Thousands(here), joinWithAnd(needs))
	case p.picture.Numbered():
		marked += ", each times its weight"
	}
	const format = "Add up the colours of the %s, and divide by %d. No press changes the remainder: " +
		"it is %d now, but %s."
	return fmt.Sprintf(format, marked, rules.Colors, here%rules.Colors, joinWithAnd(needs))
}

// showRepairs names the cells where a single typo would explain why a board is impossible.
func (a *app) showRepairs(ctx context.Context, puzzle *job.Puzzle) {
	ctx, cancel := context.WithTimeout(ctx, repairTime)
	defer cancel()
	repairs, err := puzzle.Plan.Repairs(ctx, puzzle.Board, a.env().Limits())
	if err != nil {
		return
	}
	a.printf("\n")
	if len(repairs) == 0 {
		a.sayf("", "No change of a single %s makes it solvable. "+
			"If it comes from a game, check the rules as well as the %[1]ss.", cellNoun(puzzle))
		return
	}
	var list []string
	for _, repair := range repairs[:min(len(repairs), maxNamed)] {
		item := cellName(puzzle, repair.Row, repair.Col)
		switch {
		case puzzle.Rules.Colors == 2:
		case puzzle.Symbols != nil:
			item += " to " + render.Printable(string(puzzle.Symbols[repair.Value]))
		default:
			item += fmt.Sprint(" to ", repair.Value)
		}
		list = append(list, item)
	}
	which := "any one of these " + cellNoun(puzzle) + "s"
	if len(repairs) == 1 {
		which = "this " + cellNoun(puzzle)
	}
	a.sayf("", "A typo? Changing %s%s makes it solvable:", which, cellForm(puzzle))
	a.printf("%s", a.screen().List(withRest(list, len(repairs))))
}
