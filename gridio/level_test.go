package gridio

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridstamp/gridstamp/grid"
)

// wantError checks that an error holds each of the words between "|".
func wantError(t *testing.T, input string, err error, words string) {
	t.Helper()
	for word := range strings.SplitSeq(words, "|") {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%.60q: got the error %v, want one with %q", input, err, word)
		}
	}
}

func TestSpellingsOfOneBoard(t *testing.T) {
	for _, text := range []string{
		"101\n0_1\n", "101/0_1", "101/0_1/\n", " 1 0 1 / 0 _ 1 ", "\ufeff\n\n  101 \r\n\t0_1\r\n\r\n", "101\n\n0_1\n\n",
		"1,0,1\n0,_,1", "1; 0; 1;\n0; _; 1;\n;;;\n", "1\t0\t1\t\n0\t_\t1\t\n", "1,\t0,\t1\n0  _\u00a01", "101\n0 _ 1",
		`"1","0","1"` + "\n" + `"0","_","1"`, "\"101\"\n\"0_1\"",
		"1.0,0.0,1.0\n0.0,_,1.0", "1.0000e+00 0.0000e+00 1.0000e+00\n0 _ 1",
		"#.#\n._#", "bwB\nW_b", "x-X\n-_x", "⬛⬜⬛\n⬜_⬛", "⬛\ufe0f⬜\ufe0f⬛\n⬜_⬛\ufe0f",
		"\xff\xfe1\x000\x001\x00\n\x000\x00_\x001\x00",
		"2 3\n101\n0_1", "3 2\n\n1 0 1\n0 _ 1", "2 3\n#.#\n._#",
		"Level 12, hard\n101\n0_1", "[Level 1]\nby nobody at all\n\n2 3\n101\n0_1",
		"# Level 1/20\n101/0_1", "Level one,,\n,,\n1,0,1\n0,_,1", "sep=;\n1;0;1\n0;_;1",
		"# Saved: 2024-04-04\n1 0 1\n0 _ 1", "P1 easy\n101\n0_1", "P4 easy\n101\n0_1",
		"[[1,0,1],[0,null,1]]", "[\n [true, false, 1.0],\n [0, null, 1]\n]\n",
		`["101","0_1"]`, `[[[1,0,1],[0,null,1]]]`,
		`{"board":[[1,0,1],[0,null,1]]}`, `{"version":1,"board":"#.#/._#","name":null}`,
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if level, err := ReadLevel(r, BoardOptions{}); err != nil || level.Board.String() != "101/0_1" {
				t.Errorf("%q: got %v, %v", text, level, err)
			}
		}
	}
}

func TestBoards(t *testing.T) {
	for _, c := range []struct {
		text, want string
		opts       BoardOptions
	}{
		{"2x4\n#.#.\n._#.", "1010/0_10", BoardOptions{}},
		{"1/0", "1/0", BoardOptions{}},
		{"1\n1", "1/1", BoardOptions{}},
		{"2 2\n1 0\n0 1", "22/10/01", BoardOptions{Colors: 3}},
		{"10\n" + strings.Repeat("..........\n", 10), strings.Repeat("/0000000000", 10)[1:], BoardOptions{}},
		{"10 11\n1 _", "10 11/1 _", BoardOptions{Colors: 12}},
		{"1\n11\n_\n01", "1/11/_/1", BoardOptions{Colors: 12}},
		{"123\n3_1", "012/2_0", BoardOptions{Colors: 3, Symbols: "123"}},
		{"xO\noX", "01/10", BoardOptions{Symbols: "xo"}},
		{"aA\nAa", "01/10", BoardOptions{Symbols: "aA"}},
		{"_/\n/_", "01/10", BoardOptions{Symbols: "_/"}},
		{"🟥🟩\n🟦🟥", "01/20", BoardOptions{Colors: 3, Symbols: "🟥🟩🟦"}},
		{"P1\n# made by hand\n3 2# size\n10\n1 0 # here too\n11\n", "101/011", BoardOptions{}},
		{"P4\n3 2\n\xa0\x60\n", "101/011", BoardOptions{}},
		{`{"rules":{"colors":12},"board":"11 2/0 1"}`, "11 2/0 1", BoardOptions{}},
		{`{"options":{"music":1},"theme":{"color":1},"config":1,"board":[[1]]}`, "1", BoardOptions{}},
		{`{"rules":{"game":"alien-tiles"},"board":[[3]]}`, "3", BoardOptions{}},
	} {
		if level, err := ReadLevel(strings.NewReader(c.text), c.opts); err != nil || level.Board.String() != c.want {
			t.Errorf("%q: got %v, %v; want %s", c.text, level, err, c.want)
		}
	}
}

var badBoards = map[string]string{
	"":                                     "empty",
	"101\n01\n101":                         "line 2, column 1|2 cells|_",
	"01\n101\n101":                         "line 2|3 cells",
	"101\n 0z0":                            `line 2, column 3: "z"|symbols`,
	"⬜⬛/⬛z":                                `line 1, column 5: "z"`,
	"1O1\n010":                             `line 1, column 2: "O"|symbols`,
	"1zz\n010":                             `line 1, column 2: "z"`,
	"1 0 foo\n0 1 0":                       `line 1, column 5: "foo"`,
	"3 3\n101\n010":                        `line 1|"3"`,
	"about 1,0,1\n0,1,0":                   `line 1, column 1: "about"`,
	"n/a,0,1\n0,1,0":                       `line 1, column 1: "n/a"`,
	"// a note\n[[1]]":                     "line 2|comment",
	"Level\n10101":                         `"L"|title`,
	"1001 1101":                            "not one cell",
	"102\n010":                             "column 3|colors|symbols",
	"xo\nox":                               `"o"|"x"|symbols`,
	"ac\nca":                               `line 1, column 1: "a"|symbols`,
	"1?\n01":                               "target",
	"1,,0\n0,1,1":                          "column 3|empty|_",
	"01 10\n10 01":                         "not one cell",
	"10\n01\n\n11\n01":                     "line 4|batch",
	"10\n\n01\n11":                         "line 3|batch",
	"10/01\n11/01":                         "line 2|batch",
	"10//01":                               "column 5|empty",
	"[[1]]\n[[0]]":                         "line 2|batch",
	"[[[1]],\n[[0]]]":                      "line 2|batch",
	"[[1,0],\n [1]]":                       "line 2, column 2|null",
	"[[1,2]]":                              "column 5|colors",
	"[[1,0.5]]":                            "whole number",
	"[1,0]":                                "array of rows",
	"[[1,0],\n[0,1],]":                     "line 2, column 7|not valid JSON",
	"[[1,0]":                               "not valid JSON",
	strings.Repeat("[", 1e5):               "limit of 32",
	`{"version":2,"grid":1}`:               "unknown version|not 2",
	`{"name":"a"}`:                         `"board"`,
	`{"board":[[1]],"board":[[0]]}`:        "column 16|twice",
	`{"board":[[1]],"presses":-1}`:         `"presses"`,
	`{"board":[[3]],"rules":{"colors":3}}`: "too large for 3",
	"P1 2 2 1 0 1":                         "cut short",
	"P1 2 1 1 0 1":                         "more pixels",
	"P1 2 1 1 2":                           `column 10: "2"`,
	"P1 99999 99999 1":                     "height",
	"P4\n1 1\n\x80P4\n1 1\n\x80":           "batch",
	"1\x000\x00\n\x00":                     "UTF-8",
	"Niveau \xe9lev\xe9\n10\n01":           "line 1|UTF-8",
}

func TestBadBoardsNameCauseAndCure(t *testing.T) {
	for text, want := range badBoards {
		_, err := ReadLevel(strings.NewReader(text), BoardOptions{})
		wantError(t, text, err, want)
	}
	for symbols, want := range map[string]string{
		"abc": "colors", "aa": "twice", "a,": "between", "ab": `"0" is not among`,
	} {
		_, err := ReadLevel(strings.NewReader("01"), BoardOptions{Symbols: symbols})
		wantError(t, symbols, err, want)
	}
}

func TestWhatWasSkippedOrGuessedIsTold(t *testing.T) {
	var notices []string
	opts := BoardOptions{Notice: func(text string) { notices = append(notices, text) }}
	level, err := ReadLevel(strings.NewReader("# First steps\n2 3\nbww\nwwb"), opts)
	want := []string{
		`skipped line 1, "# First steps", as a title`, `skipped line 2, "2 3", as the size of the rows below`,
	}
	if err != nil || level.Name != "First steps" ||
		level.Legend != `"w" is off and "b" is on` || !slices.Equal(notices, want) {
		t.Errorf("got %+v, %q, %v", level, notices, err)
	}
	level, err = ReadLevel(
		strings.NewReader(`{"name":"é\n","rules": {"goal":"on"},"board":[[1]],"par":0,"author":3}`), opts)
	if err != nil || level.Name != "é\n" || string(level.Rules) != `{"goal":"on"}` ||
		*level.Presses != 0 || !strings.Contains(notices[2], `"author"`) {
		t.Errorf("got %+v, %q, %v", level, notices, err)
	}
}

// readLevels lists each level as "line name board".
func readLevels(r io.Reader, opts BoardOptions) (levels []string, err error) {
	for reader := NewLevelReader(r, opts); ; {
		level, err := reader.Next()
		if err == io.EOF {
			return levels, nil
		} else if err != nil {
			return levels, err
		}
		if err := level.Board.Validate(); err != nil {
			panic(err)
		}
		levels = append(levels, fmt.Sprint(level.Line, " ", level.Name, " ", level.Board))
	}
}

var batches = map[string]string{
	"10\n01\n\n11\n00\n\n\n1\n\n1 0\n0 1\n\n0\n":          "1  10/01,4  11/00,8  1,10  10/01,13  0",
	"1,0\n0,1\n,\n1,1\n0,0":                               "1  10/01,4  11/00",
	"10/01\n11/00\n\n0/1":                                 "1  10/01,2  11/00,4  0/1",
	"Level 1\n10\n01\n\nLevel 2\n\n11\n00":                "1 Level 1 10/01,5 Level 2 11/00",
	"[[1]]\n{\"name\":7,\"board\":[[0]]}\n\n10\n01":       "1  1,2 7 0,4  10/01",
	"[\n{\"name\":\"a\",\"board\":[[1]]},\n[[0]]\n]\n1/1": "2 a 1,3  0,5  1/1",
	"P1 1 1 1\nP1\n2 1\n01":                               "1  1,2  01",
	"P4\n1 1\n\x80\nP4\n2 1\n\x40\n":                      "1  1,1  01",
}

func TestBatches(t *testing.T) {
	for text, want := range batches {
		if got, err := readLevels(strings.NewReader(text), BoardOptions{}); err != nil ||
			strings.Join(got, ",") != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	text := strings.Repeat("#.\n.#\n\n", 20000) + "#.\nx.\n\n"
	_, err := readLevels(strings.NewReader(text), BoardOptions{})
	wantError(t, text, err, `line 60002, column 1: "x"`)
}

func randomBoard(random *rand.Rand, rows, cols, colors int) *grid.Board {
	board := &grid.Board{Rows: rows, Cols: cols, Cells: make([]uint8, rows*cols)}
	for i := range board.Cells {
		board.Cells[i] = uint8(random.IntN(colors))
		if random.IntN(10) == 0 {
			board.Cells[i] = grid.None
		}
	}
	return board
}

func TestWrittenBoardsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, colors := range []int{2, 3, 10, 11, 255} {
		var file bytes.Buffer
		var want []string
		for line := 1; line < 20000; {
			board := randomBoard(random, 1+random.IntN(5), 1+random.IntN(5), colors)
			if err := WriteBoard(&file, board, colors); err != nil {
				t.Fatal(err)
			}
			file.WriteByte('\n')
			want, line = append(want, fmt.Sprint(line, "  ", board)), line+board.Rows+1
		}
		if got, err := readLevels(&file, BoardOptions{Colors: colors}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d colours: %d of %d boards came back, or others: %v", colors, len(got), len(want), err)
		}
	}
}

func TestTargetsAndPictures(t *testing.T) {
	if got, err := ReadTarget(strings.NewReader("1?/_0"), BoardOptions{}); err != nil || got.String() != "1_/_0" {
		t.Errorf("target: got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		".#.\n#2#": "010/121", "-x\nxx": "01/11", ". 12\n# 0": "0 12/1 0", "P1 2 1 0 1": "01", "[[0,200]]": "0 200",
	} {
		if got, err := readMaskPicture(strings.NewReader(text), nil); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"1O1": `"O"`, "1 255": "limit", "#\n#\n\n#": "one picture", "#o": `"o"`, "x#": `"#"`,
	} {
		_, err := readMaskPicture(strings.NewReader(text), nil)
		wantError(t, text, err, want)
	}
}

func TestPressCosts(t *testing.T) {
	want := []int64{10, 0, grid.NoData64, 1e9}
	for _, text := range []string{"10 0\n_ 1000000000", "10,0/_,1e9",
		"Costs per press\n10.0;0\r\n_;1000000000\r\n;\r\n", " [[10,0],[null,1000000000]]"} {
		if got, err := ReadCostsOfPresses(strings.NewReader(text), BoardOptions{}); err != nil ||
			got.Cols != 2 || !slices.Equal(got.Int64, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"": "empty", "1 -2": `column 3: "-2"`, "1\n1000000001": "line 2",
		"1.5": `"1.5"`, "1.000 2": `"1.000"`, "1 2\n3": "1 cell", "[[1]] 2": "follows"} {
		_, err := ReadCostsOfPresses(strings.NewReader(text), BoardOptions{})
		wantError(t, text, err, want)
	}
}

// FuzzLevels also checks that neither the fast paths nor the size of the reads change anything.
func FuzzLevels(f *testing.F) {
	for _, texts := range []map[string]string{badBoards, batches} {
		for text := range texts {
			f.Add(text[:min(len(text), 200)], uint8(2), "")
		}
	}
	f.Add("10 11\n1 _\n\n3\n", uint8(12), "")
	f.Add("ab\nc_\n\nba\n\n", uint8(3), "abc")
	f.Fuzz(func(t *testing.T, text string, colors uint8, symbols string) {
		opts := BoardOptions{Colors: int(colors), Symbols: symbols}
		whole, err := readLevels(strings.NewReader(text), opts)
		slow, slowErr := readLevels(iotest.OneByteReader(strings.NewReader(text)), opts)
		if !slices.Equal(whole, slow) || fmt.Sprint(err) != fmt.Sprint(slowErr) {
			t.Errorf("at once: %q, %v; byte by byte: %q, %v", whole, err, slow, slowErr)
		}
		if target, err := ReadTarget(strings.NewReader(text), opts); err == nil && target.Validate() != nil {
			t.Errorf("a broken target: %+v", target)
		}
		if picture, err := readMaskPicture(strings.NewReader(text), nil); err == nil && picture.Validate() != nil {
			t.Errorf("a broken picture: %+v", picture)
		}
	})
}

func FuzzPressCosts(f *testing.F) {
	f.Add("Costs\n1 2\n_ 1e9")
	f.Add("[[1,null]]")
	f.Fuzz(func(t *testing.T, text string) {
		costs, err := ReadCostsOfPresses(strings.NewReader(text), BoardOptions{})
		if err == nil && (len(costs.Int64) != costs.Rows*costs.Cols || slices.Max(costs.Int64) > grid.MaxPressCost) {
			t.Errorf("got %+v", costs)
		}
	})
}

func BenchmarkLevels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	large, small := randomBoard(random, 1000, 1000, 2), randomBoard(random, 5, 5, 2)
	rows := func(board *grid.Board) string { return strings.ReplaceAll(board.String(), "/", "\n") + "\n\n" }
	array := func(board *grid.Board) string { text, _ := board.MarshalJSON(); return string(text) }
	for name, text := range map[string]string{
		"1000x1000":         rows(large),
		"1000x1000 spaced":  strings.NewReplacer("0", "0 ", "1", "1 ", "_", "_ ").Replace(rows(large)),
		"1000x1000 JSON":    array(large),
		"100000 5x5":        strings.Repeat(rows(small), 100000),
		"100000 5x5 inline": strings.Repeat(small.String()+"\n", 100000),
		"100000 level lines": strings.Repeat(
			`{"version":1,"name":"1","rules":{"stamps":["plus"],"colors":2},"board":`+array(small)+"}\n", 100000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				var err error
				for reader := NewLevelReader(strings.NewReader(text), BoardOptions{}); err == nil; {
					_, err = reader.Next()
				}
				if err != io.EOF {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestContestTexts(t *testing.T) {
	const want = "110/100 11/01"
	for _, c := range []struct {
		text string
		opts BoardOptions
	}{
		{"2 3\n1 1 0\n1 0 0\n2 2\n1 1\n0 1\n", BoardOptions{}},
		{"2\n2 3\n110\n100\n2 2\n11\n01", BoardOptions{}},
		{"2\n\n3 2\n\n110\n100\n\n2\n11\n01\n\n", BoardOptions{}},
		{"2 3\n1 1 0\n1 0 0\n2 2\n1 1\n0 1\n0 0\n", BoardOptions{Colors: 4}},
		{"110\n100\n2x2\n11\n01", BoardOptions{}},
		{"Puzzle #1\n110\n100\nPuzzle #2\n11\n01", BoardOptions{}},
		{"2\nCase 1:\n2 3\n##.\n#..\nCase 2:\n2 2\n##\n.#", BoardOptions{}},
		{"2\n1 1 0\n1 0 0\n1 1\n0 1", BoardOptions{Rows: 2}},
		{"110\n100\n11\n01\n", BoardOptions{Rows: 2}},
		{"2\n110\n100\n\n11\n01", BoardOptions{Colors: 3}},
		{"2\n110/100\n11/01", BoardOptions{}},
		{"1 1 0;1 0 0\n[1,1; 0,1]", BoardOptions{}},
		{"First\n[1 1 0\n 1 0 0];\n11;01", BoardOptions{}},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			levels, err := readLevels(r, c.opts)
			for i, level := range levels {
				levels[i] = level[strings.LastIndexByte(level, ' ')+1:]
			}
			if got := strings.Join(levels, " "); err != nil || got != want {
				t.Errorf("%q: got %s, %v", c.text, got, err)
			}
		}
	}
	for _, c := range []struct {
		text, want string
		rows       int
	}{
		{"3\n110\n100\n11\n01", "line 1|3 boards|are 2", 2},
		{"2\n110\n100\n110\n100\n110", "line 1|2 boards|rows", 0},
		{"110\n100\n110", `line 3|1 row|"rows"`, 2},
		{"10\n01\n1\n1", "line 3|1 cell", 0},
		{"102\n010", "column 3|too large", 0},
		{"110\n1zz\n100", `line 2, column 2: "z"`, 0},
		{"2 3\n110\n100\n2 3\n110\n100\n011", "line 4", 0},
	} {
		_, err := readLevels(strings.NewReader(c.text), BoardOptions{Rows: c.rows})
		wantError(t, c.text, err, c.want)
	}
}

func TestMatrices(t *testing.T) {
	for text, want := range map[string]string{
		"1 1 0;1 0 0": "110/100", "[1,1,0; 1,0,0];": "110/100",
		"110;100": "110/100", "[#.;.#]": "10/01", "1;1;0": "110",
		"[1;1;0]": "1/1/0", "Title\n[1 0;\n 0 1]": "10/01", "1.0;0.0": "10",
	} {
		if level, err := ReadLevel(strings.NewReader(text), BoardOptions{}); err != nil ||
			level.Board.String() != want {
			t.Errorf("%q: got %v, %v", text, level, err)
		}
	}
	if costs, err := ReadCostsOfPresses(strings.NewReader("[10 2; 3 4]"), BoardOptions{}); err != nil ||
		costs.Rows != 2 {
		t.Errorf("costs: got %v, %v", costs, err)
	}
}

func TestAmounts(t *testing.T) {
	for text, want := range map[string]string{
		"Dial\n1 -1\n0 12\n": "&{2 2 [1 -1 0 12]}",
		"[[1,-1],[null,12]]": "&{2 2 [1 -1 0 12]}", "[1 -1; 0 12]": "&{2 2 [1 -1 0 12]}",
		"2 3\n.#.\n#2#": "&{2 3 [0 1 0 1 2 1]}", "P1 2 1 0 1": "&{1 2 [0 1]}",
		`["01","10"]`: "&{2 2 [0 1 1 0]}", "-x/xx": "&{2 2 [0 1 1 1]}",
	} {
		if got, err := ReadAmounts(strings.NewReader(text), BoardOptions{}); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"Dial\n1 1\n1 z": `line 3, column 3: "z"`, "#\n#\n\n#": "one picture",
		"": "empty", "[[-300]]": "-254", "\x89PNG\r\n": "PNG",
	} {
		_, err := ReadAmounts(strings.NewReader(text), BoardOptions{})
		wantError(t, text, err, want)
	}
}

func TestFilesOfTheWrongKindAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"II*\x00\x08\x00": "TIFF", "\x89PNG\r\n\x1a\n": "PNG", "PK\x03\x04\x14": "ZIP", "\x93NUMPY\x01": "NumPy",
	} {
		_, boardErr := ReadLevel(strings.NewReader(text), BoardOptions{})
		_, stampErr := ReadAmounts(strings.NewReader(text), BoardOptions{})
		_, costErr := ReadCostsOfPresses(strings.NewReader(text), BoardOptions{})
		_, graphErr := ReadGraph(strings.NewReader(text), GraphOptions{})
		_, puzzleErr := ReadPuzzle(strings.NewReader(text))
		for _, err := range []error{boardErr, stampErr, costErr, graphErr, puzzleErr} {
			wantError(t, text, err, want)
		}
	}
}

func TestDoubtfulBoardsAreAskedAbout(t *testing.T) {
	for text, want := range map[string]string{
		"x..\n .x.\n  ..x":                   "line 3|indented",
		"  110\n 100\n000":                   "line 2|indented",
		"110/ 101/  011":                     "column 12|indented",
		"1 0 1/ 0 1 1/1 0 0":                 `"hex"`,
		"\"110\"\n\" 101\"\n\"  011\"":       "line 3|indented",
		"1 0 1\n 0 1 1\n1 0 0":               `line 3|"hex"`,
		`{"board":"11/10","colour_count":3}`: `"colour_count"|"rules"`,
		`{"board":"11/10","settings" : {"music":1,"wrap":true}}`: `"settings"|"rules"`,
		`{"board":"11/10","colors":3}`:                           `"colors"|"rules"`,
		`{"Both-Ways":true,"board":[[1]]}`:                       `"Both-Ways"|"rules"`,
		`{"board":[[1]],"stamp":"T"}`:                            `"stamp"`,
		`{"board":[[1]],"game":"flip","rules":{}}`:               `"game"`,
		`{"board":[[1]],"rules":{"edge":"wrap","edge":"clip"}}`:  `"edge"|twice`,
		"1\n\n10\n01": "line 1|count",
		"10\n" + strings.Repeat("10\n01\n\n", 10): "line 1|count",
	} {
		_, err := readLevels(strings.NewReader(text), BoardOptions{})
		wantError(t, text, err, want)
	}
	for _, text := range []string{
		"110\n    100\n    000", "\t110\n\t100", " 1 10\n10  2\n 3  4", `{"board":[[1]],"author":"x"}`,
		strings.Repeat("10\n01\n\n", 11), strings.Repeat("10\n01\n\n", 10),
	} {
		opts := BoardOptions{Colors: 2 + 10*strings.Count(text, "4")}
		if _, err := readLevels(strings.NewReader(text), opts); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func readMaskPicture(r io.Reader, notice func(text string)) (*grid.Board, error) {
	return newBoardReader(r, BoardOptions{Colors: grid.MaxColors, Notice: notice}).Picture()
}
