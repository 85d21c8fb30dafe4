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
