package job

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
)

func holding(text string) (env Env) {
	env.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	return env
}

func TestAnswerAsPeopleSaveIt(t *testing.T) {
	const answer = `{"moves":[{"row":0,"col":0,"stamp":0,"times":1}]}`
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		answer + strings.Repeat(" ", 999) + "\r\n")
	for _, text := range []string{
		answer, "\ufeff\n" + answer, powerShell, "10\r\n00\r\n", "#.\n..", "[[1,0],[0,0]]", "P4 2 2\n\x80\x00",
	} {
		job := Apply{Source: puzzle.Source{Board: "11/10"}, Answer: "file"}
		applied, err := runOne[*puzzle.Applied](t.Context(), holding(text), &job)
		if err != nil || !applied.Solved {
			t.Errorf("%.60q: got %+v, %v", text, applied, err)
		}
	}
}

// FuzzApply feeds the readers of answers and presses. What they accept must leave a board that the rules accept.
func FuzzApply(f *testing.F) {
	f.Add(`{"rows":2,"moves":[{"row":1,"col":1,"times":2}]}`, "0,1", false)
	f.Add("12\n00", "(1, 0, 0)", false)
	f.Add(`{"moves":[{"button":0}]}`, "1", true)
	f.Fuzz(func(t *testing.T, answer, press string, wired bool) {
		job := Apply{
			Source: puzzle.Source{Board: "12/0_"}, Rules: puzzle.Rules{Colors: new(3)},
			Answer: "file", Presses: []string{press},
		}
		if wired {
			job.Buttons = []string{"11/00", "02/10"}
		}
		applied, err := runOne[*puzzle.Applied](t.Context(), holding(answer), &job)
		if err != nil {
			return
		}
		if _, err := applied.Puzzle.(*puzzle.Held).Plan.Solve(t.Context(), applied.Picture.Board,
			Env{}.Limits()); err != nil {
			t.Error(err)
		}
	})
}
