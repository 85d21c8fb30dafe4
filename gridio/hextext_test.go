package gridio

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func describeHex(level *Level) string { return fmt.Sprint(level.Board, " ", level.Indents) }

func TestSpellingsOfOneHexagon(t *testing.T) {
	for _, text := range []string{
		" 1 0\n0 1 1\n 1 _\n", "10\n011\n1_", "10/011/1_", " 1 0/0 1 1/ 1 _", "1 0 / 0 1 1 / 1 _", "1 0;0 1 1;1 _",
		"[1 0; 0 1 1; 1 _]", "     1 0\n    0 1 1\n     1 _",
		"\ufeff 1 0 \r\n0 1 1\r\n\u00a01\u00a0_\r\n\r\n", " 10\n011\n 1_",
		"1,0,\n0,1,1\n1,_,", "1\t0\t\n0\t1\t1\n1\t_\t", "Level 1\n\n # .\n. # #\n # _", "Hex\n 1 0\n\n0 1 1\n\n 1 _",
		"[[1,0],[0,1,1],[1,null]]", `[" 1 0","0 1 1"," 1 _"]`, `{"board":"10/011/1_"}`, "\" 1 0\"\n\"0 1 1\"\n\" 1 _\"",
	} {
		level, err := ReadLevel(strings.NewReader(text), BoardOptions{Hex: true})
		if err != nil || describeHex(level) != "10_/011/1__ [1 0 1]" {
			t.Errorf("%q: got %+v, %v", text, level, err)
		}
	}
}

func TestHexBoards(t *testing.T) {
	for text, want := range map[string]string{
		"1 3\n1 1 1":       "13_/111 [1 0]",
		"1 1\n 1 1\n  1 1": "11/11/11 [0 1 2]",
		"   1\n1 _ 1":      "1__/1_1 [3 0]",
		"2":                "2 [0]",
		"[[1,null],[1,1]]": "1_/11 []",
		`{"rules":{"grid":"hex","indents":[0,1]},"board":"11/11"}`: "11/11 []",
	} {
		level, err := ReadLevel(strings.NewReader(text), BoardOptions{Hex: true, Colors: 4})
		if err != nil || describeHex(level) != want {
			t.Errorf("%q: got %+v, %v; want %s", text, level, err, want)
		}
	}
	level, err := ReadLevel(strings.NewReader(`{"rules":{"grid":"hex"},"board":"1/11"}`), BoardOptions{})
	if err != nil || describeHex(level) != "1_/11 [1 0]" {
		t.Errorf("a level line: got %+v, %v", level, err)
	}
}

var badHexagons = map[string]string{
	"1 1 1\n1 1 1":       "line 2, column 1|interlock|centred",
	" 1 1\n1 1 1\n  1 1": "line 3, column 3|interlock",
	"\t1 1\n1 1 1":       "line 1, column 1|tab",
	" 1 1\n1   1\n 1 1":  "line 2, column 2|one space|_",
	" l l\n1 1 1":        `line 1, column 2: "l"`,
	"ll\n111":            `line 1, column 1: "l"`,
	",1,1\n1,1,1":        "line 1, column 1|empty",
	"[[1,1,1],\n[1]]":    "line 2|interlock",
	" 1\n1 1\n\n 1\n1 1": "line 4|batch",
}

func TestBadHexagons(t *testing.T) {
	for text, want := range badHexagons {
		_, err := ReadLevel(strings.NewReader(text), BoardOptions{Hex: true})
		wantError(t, text, err, want)
	}
	wide := strings.Repeat("1", 10001) + strings.Repeat("\n11\n1", 5000)
	_, err := ReadLevel(strings.NewReader(wide), BoardOptions{Hex: true})
	wantError(t, wide, err, "limit")
}

func TestGridsOnHexagons(t *testing.T) {
	outline := &grid.Board{Rows: 2, Cols: 3, Cells: []uint8{0, 0, grid.None, 0, 0, 0}}
	opts := BoardOptions{Hex: true, Outline: outline}
	for _, text := range []string{" 1 ?\n0 1 1", "1?_/011", "[[1,null,null],[0,1,1]]"} {
		if got, err := ReadTarget(strings.NewReader(text), opts); err != nil || got.String() != "1__/011" {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"1/011": "line 1, column 1|has 2", "_11/011": "has 2", "11": "1 row"} {
		_, err := ReadTarget(strings.NewReader(text), opts)
		wantError(t, text, err, want)
	}
	costs, err := ReadCostsOfPresses(strings.NewReader(" 10  2\n3 4 5"), opts)
	if err != nil || !slices.Equal(costs.Int64, []int64{10, 2, grid.NoData64, 3, 4, 5}) {
		t.Errorf("costs: got %v, %v", costs, err)
	}
	presses, err := ReadAmounts(strings.NewReader(" -1 2\n0 0 12"), opts)
	if err != nil || !slices.Equal(presses.Amounts, []int16{-1, 2, 0, 0, 0, 12}) {
		t.Errorf("presses: got %v, %v", presses, err)
	}
}

// hexCells maps the place of each cell, counted in half cells from the first one's, to its colour.
func hexCells(board *grid.Board, indents []int) string {
	var text strings.Builder
	origin := -1
	for i, color := range board.Cells {
		if color != grid.None {
			x := indents[i/board.Cols] + 2*(i%board.Cols)
			if origin < 0 {
				origin = x
			}
			fmt.Fprintln(&text, i, x-origin, color)
		}
	}
	return fmt.Sprint(board.Rows, board.Cols, text.String())
}

func TestWrittenHexagonsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		colors := []int{2, 6, 12}[random.IntN(3)]
		board := randomBoard(random, 1+random.IntN(4), 1+random.IntN(4), colors)
		indents, parity := make([]int, board.Rows), random.IntN(2)
		for row := range indents {
			indents[row] = (row+parity)%2 + 2*random.IntN(2)
		}
		var file bytes.Buffer
		if err := WriteHexBoard(&file, board, indents); err != nil {
			t.Fatal(err)
		}
		text := file.String()
		level, err := ReadLevel(&file, BoardOptions{Hex: true, Colors: colors})
		if err != nil || hexCells(level.Board, level.Indents) != hexCells(board, indents) {
			t.Fatalf("%v %v as %q: got %+v, %v", board, indents, text, level, err)
		}
	}
}

func FuzzHexText(f *testing.F) {
	for text := range badHexagons {
		f.Add(text)
	}
	f.Add("Level\n 1 0\n0 1 1\n 1 _")
	f.Add("1 0 / 0 1 1")
	f.Fuzz(func(t *testing.T, text string) {
		opts := BoardOptions{Hex: true, Colors: 3}
		_, _ = readLevels(strings.NewReader(text), opts)
		_, _ = ReadAmounts(strings.NewReader(text), opts)
		level, err := ReadLevel(strings.NewReader(text), opts)
		if err != nil || level.Indents == nil {
			return
		}
		if len(level.Indents) != level.Board.Rows || slices.Min(level.Indents) != 0 || !interlock(level.Indents) {
			t.Errorf("got %s", describeHex(level))
		}
		opts.Outline = level.Board
		if target, err := ReadTarget(strings.NewReader(text), opts); err != nil ||
			!slices.Equal(target.Cells, level.Board.Cells) {
			t.Errorf("the board doesn't lie on itself: %v, %v", target, err)
		}
	})
}

func interlock(indents []int) bool {
	for row, indent := range indents {
		if (row+indent+indents[0])%2 != 0 {
			return false
		}
	}
	return true
}
