package grid_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func parse(t *testing.T, spec string) grid.Stamp {
	t.Helper()
	stamp, err := grid.ParseStamp(spec)
	if err != nil {
		t.Fatal(err)
	}
	return stamp
}

func TestStampsAsOffsetsFromTheAnchor(t *testing.T) {
	for spec, want := range map[string]string{
		"PLUS":     "[{-1 0 1} {0 -1 1} {0 0 1} {0 1 1} {1 0 1}]",
		"t":        "[{0 -1 1} {0 0 1} {0 1 1} {1 0 1}]",
		"rect:1x2": "[{0 0 1} {0 1 1}]",
		"disc:2":   "[{0 0 1} {0 1 1} {1 0 1} {1 1 1}]",
		"..2":      "[{0 1 2}]",
		"12,0/0,3": "[{0 0 12} {1 1 3}]",
		"10,/20,":  "[{0 0 10} {1 0 20}]",
		"1 -1 0":   "[{0 -1 1} {0 0 -1}]",
		"1/−1":     "[{0 0 1} {1 0 -1}]",
		".# #/...": "[{0 0 1} {0 1 1}]",
	} {
		if got := fmt.Sprint(parse(t, spec).Offsets()); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
	}
	if got := len(parse(t, "disc:7").Offsets()); got != 37 {
		t.Errorf("disc:7 has %d cells, want 37", got)
	}
}

func TestStampRefusals(t *testing.T) {
	for spec, naming := range map[string]string{
		"pluss": "pluss", "../..": "empty", "": "empty", "##/#": "pad", "#?": `"?"`,
		"rect:9999999x2": "limit", "1-1": "negative", "x": "name", "#//#": "empty",
		"1 1.5": "1.5", "-255 1": "limit", "rect:0x2": "from 1", "disc:2x3": "diameter", "255,1": "255",
	} {
		if _, err := grid.ParseStamp(spec); err == nil || !strings.Contains(err.Error(), naming) {
			t.Errorf("%q: got %v, want an error that names %s", spec, err, naming)
		}
	}
}

func TestOrientNumbersTurnsBeforeMirrorImages(t *testing.T) {
	for _, c := range []struct {
		spec string
		turn grid.Turn
		want string
	}{
		{"L", grid.TurnNone, "[L]"},
		{"plus", grid.TurnAll, "[plus]"},
		{"row", grid.TurnAll, "[row col]"},
		{"col", grid.TurnRotate, "[col row]"},
		{"rowcol", grid.TurnAll, "[rowcol]"},
		{"1 -1", grid.TurnRotate, "[1,-1 1,/-1, -1,1 -1,/1,]"},
		{"S", grid.TurnAll, "[S #./##/.# ##./.## .#/##/#.]"},
		{"T", grid.TurnRotate, "[T .#/##/.# .#./### #./##/#.]"},
	} {
		if got := fmt.Sprint(grid.Orient([]grid.Stamp{parse(t, c.spec)}, c.turn, 4, 7)); got != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.spec, c.turn, got, c.want)
		}
	}
}

func TestWholeLinesFitTheBoard(t *testing.T) {
	for name, picture := range map[string]string{"rowcol": "..#../#####/..#..", "row": "#####", "col": "#/#/#"} {
		got := grid.Orient([]grid.Stamp{parse(t, name)}, grid.TurnNone, 2, 3)[0].Offsets()
		if want := parse(t, picture).Offsets(); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestSpellingsOfOnePicture(t *testing.T) {
	for want, specs := range map[string][]string{
		"10,20/30,40": {"10 20/30 40", "10 20;30 40", "[10, 20; 30, 40]", "10\t20\r\n30\t40\r\n", `"10",2e1/30.0,40.`},
		"###/.#.":     {"111/010", "xxx/-x-", "###;.#.", "111;010", "1 1 1/010", "111,,\n0,1,_,", "⬛⬛⬛/⬜⬛⬜"},
		"10,20":       {"10;20", "10 20"},
	} {
		for _, spec := range specs {
			if got := parse(t, spec).String(); got != want {
				t.Errorf("%q: got %s, want %s", spec, got, want)
			}
		}
	}
}

func TestStampsComeBackFromTheirOffsets(t *testing.T) {
	for _, spec := range []string{"L", "I", "..../...#", "0 -3 0/12 0 0", "rect:1x2500", "rowcol", "row", "col"} {
		for _, stamp := range grid.Orient([]grid.Stamp{parse(t, spec)}, grid.TurnAll, 1500, 2000) {
			again, err := grid.StampOf(stamp.Offsets())
			if err != nil || !slices.Equal(again.Offsets(), stamp.Offsets()) {
				t.Errorf("%s came back as %.40s: %v", spec, again, err)
			}
		}
	}
	for naming, offsets := range map[string][]grid.Offset{
		"empty": nil, "twice": {{0, 0, 1}, {0, 0, 1}}, "amount": {{0, 0, 255}}, "limit": {{math.MinInt, 0, 1}},
		"cells": {{5000, 5000, 1}},
	} {
		if _, err := grid.StampOf(offsets); err == nil || !strings.Contains(err.Error(), naming) {
			t.Errorf("%v: got %v, want an error that names %s", offsets, err, naming)
		}
	}
}

func ExampleParsePicture() {
	picture, _ := grid.ParsePicture("1 -1 0")
	stamp, _ := picture.Stamp()
	fmt.Println(stamp.Offsets(), picture.Button(3).Cells)
	// Output: [{0 -1 1} {0 0 -1}] [0 1 1]
}

func FuzzParseStamp(f *testing.F) {
	for _, spec := range []string{"plus", "rect:2×3", "disc:5", ".#./1 2 1", "10,/3,", "rowcol", "[1 -1;0 2]"} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		stamp, err := grid.ParseStamp(spec)
		if rows, cols := stamp.Size(); err != nil || rows*cols > 1e4 {
			return
		}
		if again := parse(t, stamp.String()); !slices.Equal(again.Offsets(), stamp.Offsets()) {
			t.Errorf("%q is written as %q, which is another stamp", spec, stamp)
		}
	})
}

func ExampleOrient() {
	domino, _ := grid.ParseStamp("##")
	for _, picture := range grid.Orient([]grid.Stamp{domino}, grid.TurnRotate, 8, 8) {
		fmt.Println(picture, picture.Offsets())
	}
	// Output:
	// ## [{0 0 1} {0 1 1}]
	// #/# [{0 0 1} {1 0 1}]
}

func TestSpacesThatMayBeCellsAreAskedAbout(t *testing.T) {
	for text, isDoubtful := range map[string]bool{
		"##/ ##": true, " ##/##": true, "#/ #/  #": true, "##\n ##": true, "#./ .#/#.": true,
		"## / ##": false, ".#./ ###/ .#.": false, "##\n    ##": false, "\n  ##\n  ##": false, "1 1/ 1 1": false,
		"##; ##": false,
	} {
		if _, err := grid.ParsePicture(text); (err != nil) != isDoubtful {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
