package puzzle

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Applied is a puzzle after some presses. It marshals to the JSON of the command apply.
type Applied struct {
	Puzzle Puzzle
	// Picture has no Board where the puzzle holds none.
	Picture render.Picture
	Presses int64
	// PiecesLeft counts the pieces that are yet to be set. The puzzle isn't Solved until all are.
	PiecesLeft int
	Solved     bool

	counts []int64 // in place of a board
	// writeWhole writes the cells with the rules that came with them. It is nil where rows say as much.
	writeWhole func(io.Writer) error
}

// MarshalJSON writes counters as a board of one row with no colours.
func (a *Applied) MarshalJSON() ([]byte, error) {
	var board any = a.Picture.Board
	if a.counts != nil {
		board = [][]int64{a.counts}
	}
	rows, cols := a.Puzzle.Size()
	return json.Marshal(struct {
		Rows       int   `json:"rows"`
		Cols       int   `json:"cols"`
		Colors     int   `json:"colors,omitempty"`
		Board      any   `json:"board"`
		Indents    []int `json:"indents,omitempty"`
		PiecesLeft int   `json:"pieces_left,omitempty"`
		Solved     bool  `json:"solved"`
	}{rows, cols, a.Picture.Colors, board, a.Picture.Indents, a.PiecesLeft, a.Solved})
}

// WriteText writes the cells as text that reads back under the same rules.
func (a *Applied) WriteText(w io.Writer) error {
	if a.counts == nil {
		return render.WriteText(w, a.Picture)
	}
	_, err := fmt.Fprintln(w, strings.Trim(fmt.Sprint(a.counts), "[]"))
	return err
}

// WriteOnward writes what the next command of a pipeline reads as the same puzzle, under the same flags:
// a level line or a puzzle file where rules came with the cells, and otherwise text.
func (a *Applied) WriteOnward(w io.Writer) error {
	if a.writeWhole == nil {
		return a.WriteText(w)
	}
	return a.writeWhole(w)
}

type moveList = iter.Seq[toggle.Move]

// readMoves lists the moves of an answer, and then those that are named.
func readMoves(
	gate intake.Gate, answer string, presses []string,
	parse func(...string) ([]toggle.Move, error), read func(io.Reader) (moveList, error),
) (moveList, error) {
	answered := slices.Values([]toggle.Move{})
	if answer != "" {
		err := gate.ReadJSONOrFile(option.Answer, answer, func(text io.Reader) (err error) {
			answered, err = read(text)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	named, err := parse(presses...)
	return func(yield func(toggle.Move) bool) {
		for move := range answered {
			if !yield(move) {
				return
			}
		}
		slices.Values(named)(yield)
	}, err
}

// blameMoves lays a forbidden move on the answer, if there is one.
func blameMoves(answer string, err error) error {
	if answer != "" {
		return option.Answer.Wrap(err)
	}
	return option.Press.Wrap(err)
}

func countPresses(moves moveList) (presses int64) {
	for move := range moves {
		presses += int64(max(move.Times, -move.Times))
	}
	return presses
}
