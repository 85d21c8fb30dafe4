package suggest

import "testing"

func TestName(t *testing.T) {
	names := []string{"clip", "inside", "wrap", "lights-out"}
	for word, name := range map[string]string{
		"warp": "wrap", "CLP": "clip", "ins": "inside",
		"lightsout": "lights-out", "x": "", "torus": "wrap", "cross": "",
	} {
		want := ""
		if name != "" {
			want = " (did you mean " + name + "?)"
		}
		if got := Name(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
