package puzzle

import (
	"context"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// pieces is a board on which each of some pieces is set exactly once.
type pieces struct{ *held }

// held lets pieces embed a Held without hiding the method of that name.
type held = Held

// OnlyPar returns the par of every level under the board's rules, or 0 if levels differ in their pars.
func (h *Held) OnlyPar() int { return len(h.Rules.Pieces) }

func (p pieces) Apply(ctx context.Context, answer string, presses []string) (*Applied, error) {
	applied, err := p.held.Apply(ctx, answer, presses)
	if err != nil {
		return nil, err
	}
	applied.PiecesLeft = len(p.Rules.Pieces) - int(applied.Presses)
	applied.Solved = applied.Solved && applied.PiecesLeft == 0
	switch {
	case applied.Solved:
		applied.writeWhole = nil // which would ask for every piece again
	case applied.writeWhole != nil && applied.Presses > 0:
		applied.writeWhole = func(io.Writer) error {
			return option.Errorf("neither rows nor a level line can say which of the level's pieces are set; "+
				"use %v, or name an output file for the rows", option.JSON)
		}
	}
	return applied, nil
}

func (p pieces) Words() Words {
	words := p.held.Words()
	words.Moves, words.HasRepairs = "Set each "+p.Plan.MoveForm(), false
	words.Impossible = "no way of setting the pieces takes this board to " + p.goalName(toggle.NoGoal)
	words.SolvedWith = "the one piece"
	if len(p.Rules.Pieces) > 1 {
		words.SolvedWith = "all " + p.Price(nil)
	}
	return words
}

func (p pieces) Price(*toggle.Result) string { return render.Count(len(p.Rules.Pieces), "piece") }

// Draw shows each piece where it goes.
func (p pieces) Draw(screen render.Screen, result *toggle.Result) Drawing {
	if result.Status == toggle.Impossible {
		return p.drawProofs(screen, result)
	}
	blocks := []render.Block{screen.Titled("Board", screen.Board(p.Picture(p.Board)))}
	if blocks[0].Empty() {
		return Drawing{}
	}
	for move := range result.Moves() {
		title := fmt.Sprintf("Piece %d at %d,%d", move.Piece, move.Row, move.Col)
		blocks = append(blocks, screen.Titled(title, screen.Marks(p.marked(p.Board, only(move)))))
	}
	return Drawing{Picture: screen.Flow(blocks...), IsWhole: true}
}
