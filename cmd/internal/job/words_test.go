package job

import "testing"

func TestCommandLine(t *testing.T) {
	colors, limit := 3, Duration(0)
	job := Solve{
		Source:    Source{Board: "01\n20\n"},
		Rules:     Rules{Stamps: []string{"T", "#./.#"}, Colors: &colors, Target: "it's"},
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

func TestSuggest(t *testing.T) {
	names := []string{"clip", "inside", "wrap", "lights-out"}
	for word, name := range map[string]string{
		"warp": "wrap", "CLP": "clip", "ins": "inside",
		"lightsout": "lights-out", "x": "", "torus": "wrap", "cross": "",
	} {
		want := ""
		if name != "" {
			want = " (did you mean " + name + "?)"
		}
		if got := Suggest(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
