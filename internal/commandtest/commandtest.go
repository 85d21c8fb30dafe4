// Package commandtest builds the command for the tests outside cmd, which can't import it.
package commandtest

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const programs = "github.com/gridstamp/gridstamp/cmd/"

// A Command is gridstamp, or one of the commands below it.
type Command struct {
	Path    string   // such as "gridstamp solve"
	Flags   []string // with their dashes
	Example string
}

// Commands returns all the commands.
func Commands(t testing.TB) (commands []Command) {
	watchSources(t)
	if err := json.Unmarshal(goTool(t, "run", programs+"internal/reference"), &commands); err != nil {
		t.Fatal(err)
	}
	return commands
}

// Install builds gridstamp, and puts it first on the PATH until the test ends.
func Install(t testing.TB) {
	watchSources(t)
	folder := t.TempDir()
	goTool(t, "build", "-o", folder, programs+"gridstamp")
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// watchSources lists the command's folders, so that "go test" drops its cached result when a file in them changes.
func watchSources(t testing.TB) {
	folders := goTool(t, "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", programs+"gridstamp")
	for folder := range strings.Lines(string(folders)) {
		if _, err := os.ReadDir(strings.TrimSpace(folder)); err != nil {
			t.Fatal(err)
		}
	}
}

func goTool(t testing.TB, args ...string) []byte {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return output
}
