package cli

import (
	"regexp"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

func TestProgressLine(t *testing.T) {
	for want, progress := range map[string]job.Progress{
		`^Reading, \w+ so far$`:                {},
		`^Reading, row 1,024, `:                {Rows: 1024},
		`^ 25% \|████ {12}\| Reading, row 1, `: {Rows: 1, TotalRows: 4},
		`^3 fit, at most 5 .* so far$`:         {Searching: true, Count: 3, CountBound: 5},
		`^  0% \| {16}\| best 9, bound 7 .*, \w+ left$`: {
			Searching: true, Best: new(9.0), Bound: new(7.0), TimeLimit: 10 * time.Hour,
		},
	} {
		status := statusLine{text: "Reading", started: time.Now()}
		status.follow(progress)
		if got := status.line(); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
