package toggle_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stamps(specs ...string) (list []grid.Stamp) {
	for _, spec := range specs {
		list = append(list, must(grid.ParseStamp(spec)))
	}
	return list
}

func parseBoard(text string) *grid.Board {
	rows := strings.Split(text, "/")
	board := &grid.Board{Rows: len(rows), Cols: len(rows[0])}
	for _, cell := range []byte(strings.Join(rows, "")) {
		board.Cells = append(board.Cells, cell-'0')
		if cell == '_' {
			board.Cells[len(board.Cells)-1] = grid.None
		}
	}
	return board
}

func filled(rows, cols int, color uint8) *grid.Board { return must(grid.NewBoard(rows, cols, color)) }

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// sprinkled returns a board of random colours, with None in about one cell of every noneIn.
func sprinkled(random *rand.Rand, rows, cols, colors, noneIn int) *grid.Board {
	board := filled(rows, cols, 0)
	for i := range board.Cells {
		board.Cells[i] = uint8(random.IntN(colors))
		if random.IntN(noneIn) == 0 {
			board.Cells[i] = grid.None
		}
	}
	return board
}

func packed(boards []*grid.Board) *grid.Packed {
	all := &grid.Packed{Rows: boards[0].Rows, Cols: boards[0].Cols}
	all.Words = make([]uint64, all.Stride()*len(boards))
	for n, board := range boards {
		for i, color := range board.Cells {
			if color == 1 {
				all.Words[n*all.Stride()+i/64] |= 1 << (i % 64)
			}
		}
	}
	return all
}

func checkRoundTrip(t *testing.T, result *toggle.Result) {
	t.Helper()
	text := must(json.Marshal(result))
	var read toggle.Result
	if err := json.Unmarshal(text, &read); err != nil || string(must(json.Marshal(read))) != string(text) {
		t.Fatalf("%s reads back as %s, %v", text, must(json.Marshal(read)), err)
	}
}
