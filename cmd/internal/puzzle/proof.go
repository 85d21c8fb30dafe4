package puzzle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// maxProofs is the most certificates that are explained. A uniform goal has one for each colour.
const maxProofs = 4

// A proof is a certificate as people see it, with the goals that it rules out.
type proof struct {
	picture render.Picture
	goals   []int
}

// drawProofs draws or lists a result's certificates as far as they fit, with the sentence that goes with each.
func (h *Held) drawProofs(screen render.Screen, result *toggle.Result) (drawing Drawing) {
	var blocks []render.Block
	proofs := h.proofsOf(result)
	for i, proof := range proofs {
		block, marks := h.drawProof(screen, proof.picture)
		if proof.picture.Numbered() && isDrawn(h.Rules) {
			blocks = append(blocks, screen.Titled("Board", screen.Board(proof.picture)))
		}
		if len(proofs) > 1 {
			block, marks = screen.Titled(fmt.Sprint("Proof ", i+1), block), option.Errorf("%v in proof %d", marks, i+1)
		} else if proof.picture.Numbered() {
			block = screen.Titled("Weights", block)
		}
		blocks, drawing.Reasons = append(blocks, block), append(drawing.Reasons, proof.reason(h, marks))
	}
	if len(result.Certificates) > maxProofs {
		const format = "%v has a proof for each of the other colours."
		drawing.Reasons = append(drawing.Reasons, option.Errorf(format, option.JSON))
	}
	drawing.Picture = screen.Flow(blocks...)
	return drawing
}

// drawProof shows a certificate's cells. Marks is a phrase that says how they can be told from the others.
func (h *Held) drawProof(screen render.Screen, picture render.Picture) (block render.Block, marks any) {
	switch board := screen.Board(picture); {
	case !isDrawn(h.Rules):
		block = h.listWeights(screen, picture)
	case board.Empty():
		block = screen.Map(picture)
	case picture.Numbered():
		return screen.Marks(picture), screen.MarkName(picture)
	default:
		return board, screen.MarkName(picture)
	}
	if block.Empty() {
		return block, option.Errorf("that %v lists", option.JSON)
	}
	return block, "shown above"
}

// listWeights names the marked nodes of a graph, unless they are too many.
func (h *Held) listWeights(screen render.Screen, picture render.Picture) render.Block {
	var names []string
	nodeName := h.Words().CellName
	for node, weight := range picture.Marks {
		if weight > 1 {
			names = append(names, fmt.Sprintf("%s×%d", nodeName(0, node), weight))
		} else if weight == 1 {
			names = append(names, nodeName(0, node))
		}
	}
	if len(names) > MaxNamed {
		return render.Block{}
	}
	return screen.Paragraph(strings.Join(names, ", "), screen.Width)
}

// proofsOf joins the certificates that have the same weights.
func (h *Held) proofsOf(result *toggle.Result) (proofs []proof) {
	for _, certificate := range result.Certificates[:min(len(result.Certificates), maxProofs)] {
		picture := h.markedWith(certificate)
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
func (p proof) reason(held *Held, marks any) error {
	rules, noun := held.Rules, held.Words().Cell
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
		needs = append(needs, held.goalName(goal)+" needs "+render.Thousands(wanted[g]))
	}
	marked := option.Errorf("%s %v", render.Count(cells, noun), marks)
	switch {
	case rules.Colors == 2 && cells == 1:
		goal := held.goalName(p.goals[0])
		return option.Errorf("No press changes the %s %v, and %s needs it changed.", noun, marks, goal)
	case rules.Colors == 2:
		const format = "Every press flips an even number of the %v, so the number of them that are lit stays %s: " +
			"it is %s now, but %s."
		return option.Errorf(format, marked, [2]string{"even", "odd"}[here%2], render.Thousands(here),
			render.JoinWithAnd(needs))
	case p.picture.Numbered():
		marked = option.Errorf("%v, each times its weight", marked)
	}
	const format = "Add up the colours of the %v, and divide by %d. No press changes the remainder: " +
		"it is %d now, but %s."
	return option.Errorf(format, marked, rules.Colors, here%rules.Colors, render.JoinWithAnd(needs))
}
