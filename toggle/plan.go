package toggle

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/lazy"
)

// A Plan is a set of rules fitted to one outline by Compile. It prepares its tables when they are
// first needed and keeps them, so reuse it for many boards. It is safe for concurrent use.
type Plan struct {
	rules   Rules
	outline *grid.Board
	moves   moveSet
	// goals lists the colours that win, or holds only NoGoal where there is a target.
	goals []int
	// chased is nil unless the board is so large and so plain that the polynomial method suits it.
	chased *plainRules

	prepared lazy.Value[*engine]
	// symmetries finds the symmetries once.
	symmetries func() *boardSymmetries
}

// Compile fits rules to an outline: any board of the right size with the right holes.
func Compile(rules Rules, outline *grid.Board) (*Plan, error) {
	if err := outline.Validate(); err != nil {
		return nil, err
	}
	p := &Plan{rules: rules.clone().withDefaults(), outline: outline.Clone(), goals: []int{NoGoal}}
	if p.rules.Grid == GridHex && p.rules.Indents == nil {
		p.rules.Indents = centeredIndents(outline)
	}
	err := p.rules.check(outline)
	if err == nil {
		p.moves, err = newMoveSet(&p.rules, p.outline)
	}
	if err == nil && p.rules.Target == nil {
		p.goals, err = p.rules.Goal.colors(p.rules.Colors)
	}
	if err != nil {
		return nil, err
	}
	isLarge := len(outline.Cells) > bitrows.StreamedCells
	if isLarge && p.rules.Plain() && !bytes.Contains(outline.Cells, []byte{grid.None}) {
		p.chased = &plainRules{p.goals, p.moves.pictures}
	}
	p.symmetries = sync.OnceValue(p.findSymmetries)
	return p, nil
}

// Rules returns the plan's rules, with their defaults spelled out.
func (p *Plan) Rules() Rules { return p.rules.clone() }

// checkBoard reports a board that the plan wasn't made for.
func (p *Plan) checkBoard(board *grid.Board) error {
	if err := checkOverlay("board", board, p.outline, p.rules.Colors); err != nil {
		return err
	}
	for i, color := range board.Cells {
		if (color == grid.None) != (p.outline.Cells[i] == grid.None) {
			return fmt.Errorf("the board and the puzzle's outline differ at row %d, column %d: "+
				"only one has a hole there", i/board.Cols, i%board.Cols)
		}
	}
	return nil
}

// Center returns where to draw the middle of a cell, in cell widths to the right of and below the
// drawing's top left corner. Hexagons stand on a corner, and a graph's nodes lie on a circle.
// The cell must be on the board.
func (p *Plan) Center(row, col int) (x, y float64) { return p.moves.topology.center(row, col) }

// Outline returns a new board with the plan's holes, and every other cell at colour 0.
func (p *Plan) Outline() *grid.Board { return cleared(p.outline) }

// cleared returns a copy of a board with every cell but the None ones at colour 0.
func cleared(board *grid.Board) *grid.Board {
	board = board.Clone()
	for i, color := range board.Cells {
		if color != grid.None {
			board.Cells[i] = 0
		}
	}
	return board
}

// turnsBothWays reports whether a press backwards differs from one forwards, and is allowed.
func (p *Plan) turnsBothWays() bool { return p.rules.BothWays && p.rules.Colors > 2 }

// pressCurve counts the presses that advance a move by each amount.
func (p *Plan) pressCurve() cost.Curve {
	if p.turnsBothWays() {
		return cost.BothWays(p.rules.Colors)
	}
	return cost.Forward(p.rules.Colors)
}

// pressCosts returns the costs at some price for one press of each move, or at 1 if that is nil.
func (p *Plan) pressCosts(prices []int64) cost.Table {
	costs := cost.Table{Prices: prices}
	if p.turnsBothWays() {
		costs.Curves = []cost.Curve{p.pressCurve()}
	}
	return costs
}

// times returns the Times that advance a move by an amount. Half a turn goes forwards.
func (p *Plan) times(amount uint8) int {
	if p.rules.BothWays && 2*int(amount) > p.rules.Colors {
		return int(amount) - p.rules.Colors
	}
	return int(amount)
}

// wanted returns the colour that a cell has once a goal is reached, or None if any will do.
func (p *Plan) wanted(goal, cell int) uint8 {
	switch {
	case p.outline.Cells[cell] == grid.None:
		return grid.None
	case goal == NoGoal:
		return p.rules.Target.Cells[cell]
	}
	return uint8(goal)
}

// matters reports whether a touch changes a cell whose colour matters.
func (p *Plan) matters(t touch) bool {
	return t.amount > 0 && p.wanted(p.goals[0], int(t.cell)) != grid.None
}

// Solved reports whether a board of the plan's outline is at the goal.
func (p *Plan) Solved(board *grid.Board) bool {
	if p.checkBoard(board) != nil {
		return false
	}
goals:
	for _, goal := range p.goals {
		for cell, color := range board.Cells {
			if want := p.wanted(goal, cell); want != color && want != grid.None {
				continue goals
			}
		}
		return true
	}
	return false
}
