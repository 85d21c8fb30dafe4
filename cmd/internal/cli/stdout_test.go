package cli

import "testing"

func TestControlsAreEscapedWhereverAWriteEnds(t *testing.T) {
	const text, want = "{\"name\":\"£\u009b2J\u007fé\u0080\"}\n", `{"name":"£\u009b2J\u007fé\u0080"}` + "\n"
	for cut := range len(text) {
		var escaper controlEscaper
		got := string(escaper.escape([]byte(text[:cut]))) + string(escaper.escape([]byte(text[cut:])))
		if got != want {
			t.Errorf("cut at %d: %q", cut, got)
		}
	}
}
