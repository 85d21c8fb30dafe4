package job

import (
	"testing"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
)

func TestCommandLine(t *testing.T) {
	colors, limit := 3, Duration(0)
	job := Solve{
		Source:    puzzle.Source{Board: "01\n20\n"},
		Rules:     puzzle.Rules{Stamps: []string{"T", "#./.#"}, Colors: &colors, Target: "it's"},
		Any:       true,
		TimeLimit: &limit,
	}
	want := `gridstamp solve --board 01/20 --stamp T --stamp '#./.#' --colors 3 --target 'it'\''s' --any --time-limit 0`
	if got := CommandLine("solve", job); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	want = "gridstamp classify a.txt 'b c.txt' --canonical"
	if got := CommandLine("classify", &Classify{Files: []string{"a.txt", "b c.txt"}, Canonical: true}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCommandLineKeepsTheLinesThatMatter(t *testing.T) {
	for _, board := range []string{"Title\n11\n10", "2 2\n11\n10", "ncols 2\nnrows 1\n5 3", " 1 1\n1 1 1", "1,0\n111"} {
		if got := Flags(Classify{Board: board})[1]; got != quote(board) {
			t.Errorf("%q became %s", board, got)
		}
	}
	if got := Flags(Classify{Board: "1\n0", Rows: new(1)})[1]; got != "'1\n0'" {
		t.Errorf("two boards of one row became %s", got)
	}
}
