// Package docs tests that every command in the manual and in the help does what it says.
//
// In a block marked "console", a line that starts with "$ " is a command, and the lines after it
// are what it prints, on both streams. A command goes on after a line that ends in "\" or "|", and
// to the end of a here-document. In the output, a line "..." stands for any lines. The commands
// of one page run in one shell, in a fresh folder that holds a copy of examples/.
//
// "go test ./docs -update" rewrites each output that no longer matches.
package docs

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/internal/commandtest"
)

var update = flag.Bool("update", false, "rewrite the outputs that no longer match")

// A step is a command, with the lines [from, to) of its page that show its output.
type step struct {
	command  string
	from, to int
}

var hereDocument = regexp.MustCompile(`<<-? *['"]?(\w+)`)

// readCommand joins the lines of the command that starts at lines[0], and counts them.
func readCommand(lines []string) (command string, count int) {
	goesOn := func(line string) bool { return strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "|") }
	for count = 1; count < len(lines) && goesOn(lines[count-1]); {
		count++
	}
	if end := hereDocument.FindStringSubmatch(strings.Join(lines[:count], "\n")); end != nil {
		count += slices.Index(lines[count:], end[1]) + 1
	}
	return strings.Join(lines[:count], "\n"), count
}

func readSteps(lines []string) (steps []step) {
	inBlock := false
	for i := 0; i < len(lines); i++ {
		if strings.HasPrefix(lines[i], "```") {
			inBlock = lines[i] == "```console"
		} else if inBlock && strings.HasPrefix(lines[i], "$ ") {
			command, count := readCommand(lines[i:])
			from := i + count
			to := from + slices.IndexFunc(lines[from:], func(line string) bool {
				return line == "```" || strings.HasPrefix(line, "$ ")
			})
			steps = append(steps, step{command[2:], from, to})
			i = max(from, to) - 1
		}
	}
	return steps
}

// run gives the commands to one shell, and returns the output and the exit code of each.
func run(t *testing.T, commands []string) (outputs, codes []string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	const mark = "\x1e"
	var script strings.Builder
	for _, command := range commands {
		command = strings.ReplaceAll(command, "go run ./cmd/gridstamp", "gridstamp")
		fmt.Fprintf(&script, "%s\ncode=$?; printf '%s%%d%[2]s' $code; (exit $code)\n", command, mark)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-c", script.String())
	shell.Dir, shell.WaitDelay = folder, time.Second
	printed, err := shell.CombinedOutput()
	parts := strings.Split(string(printed), mark)
	if len(parts) <= 2*len(commands) {
		t.Fatalf("the shell stopped (%v) at\n$ %s\n%s", err, commands[len(parts)/2], parts[len(parts)-1])
	}
	for i := range commands {
		outputs, codes = append(outputs, parts[2*i]), append(codes, parts[2*i+1])
	}
	return outputs, codes
}

func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

func matches(want, got []string) bool {
	switch {
	case len(want) == 0:
		return len(got) == 0
	case want[0] == "...":
		return matches(want[1:], got) || len(got) > 0 && matches(want, got[1:])
	}
	return len(got) > 0 && want[0] == got[0] && matches(want[1:], got[1:])
}

func pages() []string {
	manual, _ := filepath.Glob("*.md")
	top, _ := filepath.Glob("../*.md")
	return append(manual, top...)
}

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPages(t *testing.T) {
	commandtest.Install(t)
	for _, page := range pages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			checkPage(t, page)
		})
	}
}

func checkPage(t *testing.T, page string) {
	lines := splitLines(readPage(t, page))
	steps := readSteps(lines)
	var commands []string
	for _, step := range steps {
		if step.to < step.from {
			t.Fatalf("%s:%d: the block has no end", page, step.from)
		}
		commands = append(commands, step.command)
	}
	outputs, _ := run(t, commands)
	changed := false
	for i, step := range slices.Backward(steps) {
		want, got := lines[step.from:step.to], splitLines(outputs[i])
		switch {
		case matches(want, got):
		case *update:
			lines, changed = slices.Replace(lines, step.from, step.to, got...), true
		default:
			t.Errorf("%s:%d:\n$ %s\n--- prints\n%s--- but the page says\n%s",
				page, step.from, step.command, outputs[i], strings.Join(want, "\n"))
		}
	}
	if changed {
		if err := os.WriteFile(page, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestHelpExamples(t *testing.T) {
	commandtest.Install(t)
	for _, command := range ownCommands(t) {
		t.Run(command.Path, func(t *testing.T) {
			t.Parallel()
			checkExamples(t, command)
		})
	}
}

// checkExamples wants an answer from each example, which may be "impossible".
func checkExamples(t *testing.T, command commandtest.Command) {
	if command.Example == "" {
		t.Fatal("the help has no examples")
	}
	var examples []string
	for lines := splitLines(command.Example); len(lines) > 0; {
		example, count := readCommand(lines)
		example, lines = strings.TrimSpace(example), lines[count:]
		// The server runs until it is stopped, and has tests of its own.
		if example != "" && !strings.HasPrefix(example, "#") && !strings.HasPrefix(example, "gridstamp serve") {
			examples = append(examples, example)
		}
	}
	outputs, codes := run(t, examples)
	for i, code := range codes {
		if code != "0" && code != "1" {
			t.Errorf("$ %s\nexits %s:\n%s", examples[i], code, outputs[i])
		}
	}
}
