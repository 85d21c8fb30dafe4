package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/toggle"
)

// boardFormats are the formats of --out for a board or its presses.
var boardFormats = []string{"txt", "pbm", "png", "svg"}

func (o *output) isPicture() bool { return o.format == "png" || o.format == "svg" }

// checkBoardOut refuses a format that can't hold a puzzle's board.
func checkBoardOut(out *output, puzzle *job.Puzzle) error {
	switch rules := puzzle.Rules; {
	case out.path == "" || puzzle.Streamed():
		return nil
	case puzzle.Counters != nil:
		return errors.New("--out writes a board, and counters have none; use --json")
	case out.format == "pbm" && rules.Colors > 2:
		return fmt.Errorf("a PBM file has two colours, and this puzzle has %d; write a .txt file instead", rules.Colors)
	case out.format == "pbm" && rules.Grid == toggle.GridHex:
		return errors.New("a PBM file has square cells; write a .txt file instead")
	case out.format == "svg" && len(puzzle.Board.Cells) > render.MaxSVGCells:
		limit := render.Thousands(render.MaxSVGCells)
		return fmt.Errorf("an SVG picture has at most %s cells; write a .png file instead", limit)
	}
	return nil
}

// checkPressesOut refuses a format that can't hold a puzzle's presses.
func checkPressesOut(out *output, puzzle *job.Puzzle) error {
	switch {
	case out.path == "" || puzzle.Counters != nil:
	case out.isPicture() && puzzle.MoveKind() == toggle.ButtonMove:
		return errors.New("a picture marks the cells to press, and these buttons sit on no cell; use --json")
	case !out.isPicture():
		if err := puzzle.Plan.CheckPressMap(); err != nil {
			return fmt.Errorf("%w; use --json", err)
		}
	}
	return checkBoardOut(out, puzzle)
}

// writePresses writes a solution's presses. A picture of an impossible board shows its certificate.
func (a *app) writePresses(out *output, answer *job.Answer) error {
	puzzle, result := answer.Puzzle, answer.Result
	showsProof := out.isPicture() && len(result.Certificates) > 0
	switch {
	case out.path == "":
	case result.Status == toggle.Impossible && !showsProof:
		a.noticef("the board is impossible, so there is no press map to write")
	case result.Status == toggle.Unknown:
		a.noticef("no solution was found, so there is nothing to write")
	case puzzle.Streamed(): // written while it was solved
	case showsProof:
		const title = "An impossible board, with the cells that prove it marked"
		return a.writeBoard(out, pictureOfCertificate(puzzle, result.Certificates[0]), title)
	case out.isPicture():
		title := "A board with its solution marked: " + price(answer)
		return a.writeBoard(out, pictureOfAnswer(answer), title)
	default:
		presses, err := pressMapOf(answer)
		if err != nil {
			return err
		}
		return a.writeBoard(out, presses, "")
	}
	return nil
}

func pressMapOf(answer *job.Answer) (render.Picture, error) {
	presses, err := answer.Result.PressMap()
	picture := render.Picture{Board: presses, Colors: answer.Result.Colors, Indents: answer.Puzzle.Rules.Indents}
	for i := 0; err == nil && picture.Indents != nil && i < len(presses.Cells); i++ {
		if answer.Puzzle.Board.Cells[i] == grid.None { // so that the rows keep their lengths
			presses.Cells[i] = grid.None
		}
	}
	return picture, err
}

// writeBoard writes the file of --out. Only the formats that are pictures show the marks and the title.
func (a *app) writeBoard(out *output, picture render.Picture, title string) error {
	return a.writeOut(out, func(w io.Writer) error {
		switch out.format {
		case "png":
			return render.WritePNG(w, picture)
		case "svg":
			return render.WriteSVG(w, picture, title)
		case "pbm":
			return gridio.WritePBM(w, picture.Board)
		}
		return writeRows(w, picture)
	})
}

// writeRows writes a board as text that reads back under the same flags.
func writeRows(w io.Writer, picture render.Picture) error {
	write := func(w io.Writer) error { return gridio.WriteBoard(w, picture.Board, picture.Colors) }
	if picture.Indents != nil {
		write = func(w io.Writer) error { return gridio.WriteHexBoard(w, picture.Board, picture.Indents) }
	}
	if picture.Symbols == nil {
		return write(w)
	}
	var digits strings.Builder
	if err := write(&digits); err != nil {
		return err
	}
	var pairs []string
	for color, symbol := range slices.Backward(picture.Symbols) { // the longer numbers first
		pairs = append(pairs, strconv.Itoa(color), string(symbol))
	}
	_, err := strings.NewReplacer(pairs...).WriteString(w, digits.String())
	return err
}
