package cli

import (
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// hasPicture reports whether a puzzle's cells lie on a board. Counters and nodes are listed by name instead.
func hasPicture(puzzle *job.Puzzle) bool { return puzzle.Counters == nil && puzzle.Rules.Graph == nil }

func pictureOf(puzzle *job.Puzzle, board *grid.Board) render.Picture {
	rules := puzzle.Rules
	return render.Picture{
		Board: board, Colors: rules.Colors, Locked: rules.Locked, Symbols: puzzle.Symbols, Indents: rules.Indents,
	}
}

// pictureOfAnswer marks a solution's presses, and the cells that they leave wrong.
func pictureOfAnswer(answer *job.Answer) render.Picture {
	board := answer.Puzzle.Board
	picture := pictureOfMoves(answer.Puzzle, board, answer.Result.Moves())
	picture.Wrong = make([]bool, len(board.Cells))
	for _, cell := range answer.Result.WrongCells {
		picture.Wrong[cell[0]*board.Cols+cell[1]] = true
	}
	return picture
}

// pictureOfMoves marks each cell with the presses that are anchored on it, or the pieces that cover it.
func pictureOfMoves(puzzle *job.Puzzle, board *grid.Board, moves iter.Seq[toggle.Move]) render.Picture {
	picture := pictureOf(puzzle, board)
	if puzzle.MoveKind() == toggle.ButtonMove {
		return picture
	}
	picture.Marks, picture.Signed = make([]uint8, len(board.Cells)), puzzle.Rules.BothWays
	for move := range moves {
		cells := []toggle.Cell{{Row: move.Row, Col: move.Col, Value: (move.Times + picture.Colors) % picture.Colors}}
		if puzzle.MoveKind() == toggle.PieceMove {
			cells, _ = puzzle.Plan.Effect(move) // the plan's own move is allowed
		}
		for _, cell := range cells {
			mark := &picture.Marks[cell.Row*board.Cols+cell.Col]
			*mark = uint8(min(int(*mark)+cell.Value, 255))
		}
	}
	return picture
}

func pictureOfMove(puzzle *job.Puzzle, board *grid.Board, move toggle.Move) render.Picture {
	return pictureOfMoves(puzzle, board, slices.Values([]toggle.Move{move}))
}

func pictureOfCertificate(puzzle *job.Puzzle, certificate toggle.Certificate) render.Picture {
	picture := pictureOf(puzzle, puzzle.Board)
	picture.Marks, picture.Proof = make([]uint8, len(puzzle.Board.Cells)), true
	for cell := range certificate.Cells() {
		picture.Marks[cell.Row*puzzle.Board.Cols+cell.Col] = uint8(cell.Value)
	}
	return picture
}

// A gallery sets many pictures side by side, without holding them all.
type gallery struct {
	app    *app
	screen render.Screen
	blocks []render.Block
}

// galleryPage fills whole rows, whether one picture fits in each or six.
const galleryPage = 60

func (a *app) newGallery() *gallery { return &gallery{app: a, screen: a.screen()} }

// add reports false for a picture that didn't fit the screen.
func (g *gallery) add(title string, picture render.Block) bool {
	if picture.Empty() {
		g.flush()
		return false
	}
	g.blocks = append(g.blocks, g.screen.Titled(title, picture))
	if len(g.blocks) == galleryPage {
		g.flush()
	}
	return true
}

// addMoves draws some moves, or lists them where a picture can't tell them apart.
func (g *gallery) addMoves(title string, puzzle *job.Puzzle, moves iter.Seq[toggle.Move]) {
	var block render.Block
	if puzzle.MoveKind() != toggle.ButtonMove && len(puzzle.Plan.Stamps()) < 2 {
		picture := pictureOfMoves(puzzle, puzzle.Board, moves)
		block = g.screen.Marks(picture)
		if block.Empty() {
			block = g.screen.Map(picture)
		}
	}
	if !g.add(title, block) {
		names, whole := listMoves(puzzle, moves)
		if !whole {
			names = []string{"(too many to show here; --json lists them)"}
		}
		g.app.printf("%s\n%s\n", g.screen.Paint(render.Bold, title), g.screen.List(names))
	}
}

func (g *gallery) flush() {
	g.app.printf("%s", g.screen.Flow(g.blocks...))
	g.blocks = nil
}
