package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// maxSteps is the most presses that --steps draws.
const maxSteps = 300

// showAnswer prints an answer for people: the picture first, so that the verdict stays on the screen.
func (a *app) showAnswer(ctx context.Context, spec job.Solve, answer *job.Answer, out *output, steps bool) {
	puzzle, result := answer.Puzzle, answer.Result
	switch {
	case puzzle.Streamed():
		a.showStreamed(spec, answer, out)
		return
	case result.Status == toggle.Impossible:
		a.showImpossible(ctx, spec, answer)
		return
	case result.Status == toggle.Unknown:
		a.printVerdict(spec, answer)
		return
	}
	a.showHeading(puzzle)
	drawn := steps && a.showSteps(answer) || a.showPresses(answer)
	a.printVerdict(spec, answer)
	if answer.CheckPar() == toggle.ParWrong {
		a.sayf(render.Caution, "The level's par of %s is wrong.", render.Thousands(*puzzle.Par))
	}
	a.listPresses(answer, out, drawn)
	a.listWrongCells(answer)
}

func (a *app) listPresses(answer *job.Answer, out *output, drawn bool) {
	puzzle, result := answer.Puzzle, answer.Result
	switch list, whole := listMoves(puzzle, result.Moves()); {
	case result.Presses == 0:
	case whole:
		a.printf("%s, in any order:\n%s", moveForm(puzzle), a.screen().List(list))
	case puzzle.MoveKind() == toggle.ButtonMove:
		a.sayf("", "That is too many to show here: --json lists the presses.")
	case out.path == "" && (!drawn || len(result.Stamps) > 1):
		a.sayf("", "That is too many to show here: --json lists the presses, "+
			"and --out writes them as a map or a picture.")
	}
}

func (a *app) listWrongCells(answer *job.Answer) {
	var names []string
	cells := answer.Result.WrongCells
	for _, cell := range cells[:min(len(cells), maxNamed)] {
		names = append(names, cellName(answer.Puzzle, cell[0], cell[1]))
	}
	if len(names) > 0 {
		a.printf("Left wrong%s:\n%s", cellForm(answer.Puzzle), a.screen().List(withRest(names, len(cells))))
	}
}

// showHeading names the level, and says how its symbols were read.
func (a *app) showHeading(puzzle *job.Puzzle) {
	if puzzle.Name != "" {
		a.sayf(render.Bold, "%s", levelName(puzzle))
	}
	if puzzle.Legend != "" {
		a.sayf(render.Faint, "In this board, %s.", puzzle.Legend)
	} else if puzzle.Symbols != nil {
		last := len(puzzle.Symbols) - 1
		a.sayf(render.Faint, "The symbols %s stand for the colours 0 to %d.", string(puzzle.Symbols), last)
	}
}

// levelName returns a level's name, with a word before a bare number.
func levelName(puzzle *job.Puzzle) string {
	if puzzle.Name != "" && strings.Trim(puzzle.Name, "0123456789") == "" {
		return "Level " + puzzle.Name
	}
	return render.Printable(puzzle.Name)
}

// showPresses draws the board with its presses, or reports that it is too large.
func (a *app) showPresses(answer *job.Answer) bool {
	puzzle, result, screen := answer.Puzzle, answer.Result, a.screen()
	switch {
	case !hasPicture(puzzle):
		return false
	case puzzle.MoveKind() == toggle.PieceMove:
		return a.showPieces(answer)
	}
	picture := pictureOfMoves(puzzle, puzzle.Board, result.Moves())
	board := screen.Board(picture)
	switch {
	case board.Empty() && picture.Marks != nil:
		board = screen.Titled("Presses", screen.Map(picture))
		a.printf("%s", screen.Flow(board))
	case picture.Numbered():
		times := screen.Titled("Times to press", screen.Marks(picture))
		a.printf("%s", screen.Flow(screen.Titled("Board", board), times))
	default:
		a.printf("%s", screen.Flow(board))
	}
	if len(result.Stamps) > 1 {
		a.showStamps(result)
	}
	return !board.Empty()
}

// showPieces draws each piece where it goes, or reports that the board is too large.
func (a *app) showPieces(answer *job.Answer) bool {
	puzzle, pictures := answer.Puzzle, a.newGallery()
	defer pictures.flush()
	if !pictures.add("Board", pictures.screen.Board(pictureOf(puzzle, puzzle.Board))) {
		return false
	}
	for move := range answer.Result.Moves() {
		title := fmt.Sprintf("Piece %d at %d,%d", move.Piece, move.Row, move.Col)
		pictures.add(title, pictures.screen.Marks(pictureOfMove(puzzle, puzzle.Board, move)))
	}
	return true
}

// showStamps draws the stamps that a solution uses, each with its anchor in brackets.
func (a *app) showStamps(result *toggle.Result) {
	screen, blocks := a.screen(), make([]render.Block, len(result.Stamps))
	used := make([]bool, len(blocks))
	for move := range result.Moves() {
		if !used[move.Stamp] {
			used[move.Stamp] = true
			picture := screen.Stamp(result.Stamps[move.Stamp])
			blocks[move.Stamp] = screen.Titled(fmt.Sprint("Stamp ", move.Stamp), picture)
		}
	}
	a.printf("%s", screen.Flow(blocks...))
}

// showSteps draws the board after each press, or reports that it is too large.
func (a *app) showSteps(answer *job.Answer) bool {
	puzzle, screen := answer.Puzzle, a.screen()
	board := puzzle.Board
	blocks := []render.Block{screen.Titled("Start", screen.Board(pictureOf(puzzle, board)))}
	if blocks[0].Empty() || answer.Result.Presses > maxSteps {
		a.noticef("--steps draws a board that fits the screen, and at most %d presses", maxSteps)
		return false
	}
	for move := range answer.Result.Moves() {
		times := max(move.Times, -move.Times)
		move.Times /= times
		for range times {
			board, _ = puzzle.Plan.Apply(board, slices.Values([]toggle.Move{move})) // the plan's own move is allowed
			title := fmt.Sprintf("%d. After %s", len(blocks), moveName(puzzle, move))
			blocks = append(blocks, screen.Titled(title, screen.Board(pictureOfMove(puzzle, board, move))))
		}
	}
	a.printf("%s", screen.Flow(blocks...))
	if len(answer.Result.Stamps) > 1 && puzzle.MoveKind() == toggle.StampMove {
		a.showStamps(answer.Result)
	}
	return true
}
