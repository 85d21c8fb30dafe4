package grid_test

import (
	"fmt"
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
		"rect:999999x2": "limit", "rect:0x2": "from 1", "disc:2x3": "diameter", "255,1": "255",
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
		{"S", grid.TurnAll, "[S #./##/.# ##./.## .#/##/#.]"},
		{"T", grid.TurnRotate, "[T .#/##/.# .#./### #./##/#.]"},
	} {
		if got := fmt.Sprint(grid.Orient([]grid.Stamp{parse(t, c.spec)}, c.turn, 4, 4)); got != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.spec, c.turn, got, c.want)
		}
	}
}

func TestRowColFitsTheBoard(t *testing.T) {
	got := grid.Orient([]grid.Stamp{parse(t, "rowcol")}, grid.TurnNone, 2, 3)[0].Offsets()
	if want := parse(t, "..#../#####/..#..").Offsets(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzParseStamp(f *testing.F) {
	for _, spec := range []string{"plus", "rect:2×3", "disc:5", ".#./1 2 1", "10,/3,", "rowcol"} {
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
