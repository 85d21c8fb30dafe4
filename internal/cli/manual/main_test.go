package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWrite(t *testing.T) {
	folder := t.TempDir()
	if err := write(folder, "v1.2.3"); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"man/gridstamp.1":            "gridstamp v1.2.3",
		"man/gridstamp-solve.1":      "--time-limit",
		"completions/gridstamp.bash": "__start_gridstamp",
		"completions/_gridstamp":     "#compdef gridstamp",
		"completions/gridstamp.fish": "complete -c gridstamp",
		"completions/gridstamp.ps1":  "Register-ArgumentCompleter",
	} {
		if text, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
