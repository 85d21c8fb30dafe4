package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
)

const (
	header Name = "header"
	limit  Name = "time_limit"
)

func shout(s Setting) string { return fmt.Sprintf("<%s %v>", string(s.Name), s.Value) }

func TestWording(t *testing.T) {
	deep := header.Errorf("%q is ambiguous; give %v or %v", `"header"`, header, header.Set(false))
	for _, c := range []struct {
		err           error
		blamed        Name
		plain, worded string
	}{
		{io.EOF, "", "EOF", "EOF"},
		{limit.Wrap(io.EOF), limit, `"time_limit": EOF`, "<time_limit <nil>>: EOF"},
		{Errorf("see %v", limit), "", `see "time_limit"`, "see <time_limit <nil>>"},
		{
			fmt.Errorf("a.csv: %w", limit.Wrap(deep)), header,
			`a.csv: "time_limit": "\"header\"" is ambiguous; give "header" or "header": false`,
			`a.csv: <time_limit <nil>>: "\"header\"" is ambiguous; give <header <nil>> or <header false>`,
		},
		{errors.Join(io.EOF, limit.Errorf("raise %v", limit)), limit,
			"EOF\nraise \"time_limit\"", "EOF\nraise <time_limit <nil>>"},
	} {
		if Of(c.err) != c.blamed || c.err.Error() != c.plain || Word(c.err, shout) != c.worded {
			t.Errorf("got %v, %q and %q; want %+v", Of(c.err), c.err, Word(c.err, shout), c)
		}
	}
	if !errors.Is(limit.Wrap(io.EOF), io.EOF) || limit.Wrap(nil) != nil {
		t.Error("Wrap hides its error, or makes one of nil")
	}
}

func TestParts(t *testing.T) {
	got, _ := json.Marshal(Parts(fmt.Errorf("x: %w", header.Errorf("%v or %v", limit, header.Set(false)))))
	if want := `["x: ",{"option":"time_limit"}," or ",{"option":"header","value":false}]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if parts := Parts(io.EOF); parts != nil {
		t.Errorf("got %v for a text with no option", parts)
	}
}
