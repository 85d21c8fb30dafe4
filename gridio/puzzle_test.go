package gridio

import (
	"fmt"
	"strings"
	"testing"
)

func describePuzzle(p *Puzzle) string {
	return fmt.Sprintf("%d %v %v %q %v %v", p.Colors, p.Start, p.Target, p.Goal, p.Buttons, p.Costs)
}

var puzzles = map[string]string{
	`{"start":[0,1],"buttons":[{"cells":[0,1]},{"cells":[],"cost":1}]}`: `0 01 <nil> "" [{ [0 1]} { []}] []`,
	"\ufeff\r\n" + `{"version":1,"start":[true],"goal":"on","buttons":[{"cells":[0]}]}` +
		"\r\n": `0 1 <nil> "on" [{ [0]}] []`,
	`{"colors":3,"start":[0,2],"goal":[1,null],"buttons":[{"name":"A","cells":[1,1],"cost":0},` +
		`{"cells":[0.0]}]}`: `3 02 1_ "" [{A [1 1]} { [0]}] [0 1]`,
}

func TestPuzzles(t *testing.T) {
	for text, want := range puzzles {
		if got, err := ReadPuzzle(strings.NewReader(text)); err != nil || describePuzzle(got) != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	const buttons = `"buttons":[{"cells":[0]}]}`
	for text, want := range map[string]string{
		"":                                     "empty",
		"10\n01":                               "JSON object",
		`{"later":1,"version":2}`:              "unknown version|not 2",
		`{"start":[0],"colours":3,` + buttons:  `column 14: unknown key "colours"|colors`,
		`{"Start":[0],` + buttons:              `unknown key "Start"`,
		`{` + buttons:                          `"start"`,
		`{"start":[],` + buttons:               "one cell",
		`{"start":[3],"colors":3,` + buttons:   "too large for 3",
		`{"start":[0],"colors":1,` + buttons:   `"colors"|2 to 255`,
		`{"start":[0],"goal":[0,0],` + buttons: `"goal" has 2 cells`,
		`{"start":[0],"goal":1,` + buttons:     "all:1",
		`{"start":[0],` + buttons + "\n" + `{"start":[0],"buttons":[{"cells":[0]}]}`: "line 2|follows",
		`{"start":[0],"buttons":[]}`:                        "one button",
		`{"start":[0],"buttons":[[0]]}`:                     `"cells"`,
		`{"start":[0],"buttons":[{"cell":1}]}`:              `unknown key "cell"`,
		`{"start":[0,0],"buttons":[{"cells":[2]}]}`:         "from 0 to 1, not 2",
		`{"start":[0],"buttons":[{"cells":[0],"cost":-1}]}`: `"cost"`,
		strings.Repeat(`{"a":`, 1000):                       "limit of 32",
	} {
		_, err := ReadPuzzle(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}

func TestTathamIDs(t *testing.T) {
	// Three columns and one row, with the matrix 110 111 011 and the grid 101.
	const want = `2 101 <nil> "off" [{ [0 1]} { [0 1 2]} { [1 2]}] []`
	for _, id := range []string{"3x1:dd8,a", " 3x1c:DD8,\nA\n", "https://example.org/flip.html#3x1%3Add8%2Ca"} {
		if got, err := ParseTatham(id); err != nil || describePuzzle(got) != want {
			t.Errorf("%q: got %+v, %v", id, got, err)
		}
	}
	for id, want := range map[string]string{
		"5x5r#1234": "seed", "3x1": "COLSxROWS", "0x1:,": "COLSxROWS", "3x1:dd,a": "2 digits|needs 3",
		"3x1:dg8,a": "character 2|'g'", "3x1:dd8,b": "after its last cell", "99999x99999:0,0": "limit",
	} {
		_, err := ParseTatham(id)
		wantError(t, id, err, want)
	}
}

func checkWiring(t *testing.T, puzzle *Puzzle) {
	if puzzle.Counters != nil {
		if err := puzzle.Counters.Validate(); err != nil {
			t.Fatal(err)
		}
		return
	}
	if err := puzzle.Start.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, button := range puzzle.Buttons {
		for _, cell := range button.Cells {
			if cell < 0 || cell >= len(puzzle.Start.Cells) {
				t.Errorf("cell %d is off the board", cell)
			}
		}
	}
}

func FuzzPuzzle(f *testing.F) {
	for text := range puzzles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if puzzle, err := ReadPuzzle(strings.NewReader(text)); err == nil {
			checkWiring(t, puzzle)
		}
	})
}

func FuzzTatham(f *testing.F) {
	f.Add("2x2:edb7,9")
	f.Fuzz(func(t *testing.T, id string) {
		if puzzle, err := ParseTatham(id); err == nil {
			checkWiring(t, puzzle)
		}
	})
}

func TestCountersAndAmounts(t *testing.T) {
	text := `{"counters":true,"start":[0,1000000000],"goal":[300,null],"buttons":[{"cells":[0,1],"amounts":[2,1],"cost":3}]}
		[{"name":"Dials","colors":4,"start":[0,1],"buttons":[{"cells":[0,1],"amounts":[1,-1]}]}]`
	var got []string
	for puzzle, err := range ReadPuzzles(strings.NewReader(text)) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(puzzle.Line, " ", puzzle.Name, " ", puzzle.Counters, " ", puzzle.Buttons))
	}
	const want = "1  &{[0 1000000000] [300 -1] [{ [0 0 1]}] [3]} [{ [0 0 1]}],2 Dials <nil> [{ [0 1 1 1]}]"
	if strings.Join(got, ",") != want {
		t.Errorf("got %q", got)
	}
	const buttons = `"buttons":[{"cells":[0],"amounts":[-1]}]}`
	for text, want := range map[string]string{
		`{"start":[0],` + buttons:                                       `negative|"colors"`,
		`{"counters":true,"start":[0],"goal":[1],` + buttons:            "only count up",
		`{"counters":true,"start":[0],` + buttons:                       `"goal"`,
		`{"counters":true,"colors":2,"start":[0],"goal":[1],` + buttons: `no "colors"`,
		`{"counters":true,"start":[0],"goal":[1e16],` + buttons:         "1000000000000000",
		`{"start":[0],"buttons":[{"cells":[0],"amounts":[]}]}`:          `"amounts"|1 cell`,
	} {
		_, err := ReadPuzzle(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}
