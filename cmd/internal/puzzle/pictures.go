package puzzle

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// The pictures of a board in memory.

// Picture returns a board of the puzzle's outline, ready to be drawn or written.
func (h *Held) Picture(board *grid.Board) render.Picture {
	rules := h.Rules
	return render.Picture{
		Board: board, Colors: rules.Colors, Locked: rules.Locked, Symbols: h.Symbols, Indents: rules.Indents,
	}
}

// marked marks each cell with the presses that are anchored on it, or the pieces that cover it.
func (h *Held) marked(board *grid.Board, moves iter.Seq[toggle.Move]) render.Picture {
	picture, kind := h.Picture(board), h.Plan.MoveKind()
	if kind == toggle.ButtonMove {
		return picture
	}
	picture.Marks, picture.Signed = make([]uint8, len(board.Cells)), h.Rules.BothWays
	for move := range moves {
		cells := []toggle.Cell{{Row: move.Row, Col: move.Col, Value: (move.Times + picture.Colors) % picture.Colors}}
		if kind == toggle.PieceMove {
			cells, _ = h.Plan.Effect(move) // the plan's own move is allowed
		}
		for _, cell := range cells {
			mark := &picture.Marks[cell.Row*board.Cols+cell.Col]
			*mark = uint8(min(int(*mark)+cell.Value, 255))
		}
	}
	return picture
}

func only(move toggle.Move) iter.Seq[toggle.Move] { return slices.Values([]toggle.Move{move}) }

// Marked returns the board with a solution's presses and the cells that they leave wrong,
// or else with the first certificate.
func (h *Held) Marked(result *toggle.Result) render.Picture {
	if len(result.Certificates) > 0 {
		return h.markedWith(result.Certificates[0])
	}
	picture := h.marked(h.Board, result.Moves())
	picture.Wrong = make([]bool, len(h.Board.Cells))
	for _, cell := range result.WrongCells {
		picture.Wrong[cell[0]*h.Board.Cols+cell[1]] = true
	}
	return picture
}

func (h *Held) markedWith(certificate toggle.Certificate) render.Picture {
	picture := h.Picture(h.Board)
	picture.Marks, picture.Proof = make([]uint8, len(h.Board.Cells)), true
	for cell := range certificate.Cells() {
		picture.Marks[cell.Row*h.Board.Cols+cell.Col] = uint8(cell.Value)
	}
	return picture
}

// PressMap returns a board whose colours count a solution's presses.
func (h *Held) PressMap(result *toggle.Result) (render.Picture, error) {
	presses, err := result.PressMap()
	picture := render.Picture{Board: presses, Colors: result.Colors, Indents: h.Rules.Indents}
	for i := 0; err == nil && picture.Indents != nil && i < len(presses.Cells); i++ {
		if h.Board.Cells[i] == grid.None { // so that the rows keep their lengths
			presses.Cells[i] = grid.None
		}
	}
	return picture, err
}

// DrawMoves draws some moves without the board. The block is empty where a picture can't tell them apart.
func (h *Held) DrawMoves(screen render.Screen, moves iter.Seq[toggle.Move]) render.Block {
	if h.Plan.MoveKind() == toggle.ButtonMove || len(h.Plan.Stamps()) > 1 {
		return render.Block{}
	}
	picture := h.marked(h.Board, moves)
	if block := screen.Marks(picture); !block.Empty() {
		return block
	}
	return screen.Map(picture)
}

// drawStamps draws the stamps that a solution uses, each with its anchor in brackets, unless there is no choice.
func (h *Held) drawStamps(screen render.Screen, result *toggle.Result) string {
	if len(result.Stamps) < 2 || h.Plan.MoveKind() != toggle.StampMove {
		return ""
	}
	blocks, used := make([]render.Block, len(result.Stamps)), make([]bool, len(result.Stamps))
	for move := range result.Moves() {
		if !used[move.Stamp] {
			used[move.Stamp] = true
			blocks[move.Stamp] = screen.Titled(fmt.Sprint("Stamp ", move.Stamp),
				screen.Stamp(result.Stamps[move.Stamp]))
		}
	}
	return screen.Flow(blocks...)
}

// DrawSteps draws the board after each press, or returns "" if the board doesn't fit the screen.
func (h *Held) DrawSteps(screen render.Screen, result *toggle.Result) string {
	board := h.Board
	blocks := []render.Block{screen.Titled("Start", screen.Board(h.Picture(board)))}
	if blocks[0].Empty() {
		return ""
	}
	for move := range result.Moves() {
		times := max(move.Times, -move.Times)
		move.Times /= times
		for range times {
			board, _ = h.Plan.Apply(board, only(move)) // the plan's own move is allowed
			title := fmt.Sprintf("%d. After %s", len(blocks), render.Printable(h.Plan.MoveName(move)))
			blocks = append(blocks, screen.Titled(title, screen.Board(h.marked(board, only(move)))))
		}
	}
	return screen.Flow(blocks...) + h.drawStamps(screen, result)
}

// Stamps lists the cells of the pictures that moves index, and the cells of each stamp or piece as it was given.
// A line of three cells stands for a whole row or column that was given.
func (h *Held) Stamps() (pictures, shapes [][]grid.Offset) {
	pictures, shapes = [][]grid.Offset{}, [][]grid.Offset{}
	for _, picture := range h.Plan.Stamps() {
		pictures = append(pictures, picture.Offsets())
	}
	for _, stamp := range slices.Concat(h.Rules.Stamps, h.Rules.Pieces) {
		shapes = append(shapes, grid.Orient([]grid.Stamp{stamp}, grid.TurnNone, 3, 3)[0].Offsets())
	}
	return pictures, shapes
}
