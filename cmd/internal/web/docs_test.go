package web

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestDocumentedExamples runs each curl command of the manual. In its output, "…" stands for any text.
func TestDocumentedExamples(t *testing.T) {
	for _, tool := range []string{"sh", "curl"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("the examples need %s", tool)
		}
	}
	page, err := os.ReadFile("../../../docs/http-api.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?m)^\\$ (curl (?:.*\\\\\n)*.*)\n((?:[^$`\n].*\n|\n)*)").FindAllStringSubmatch(
		strings.ReplaceAll(string(page), "\r", ""), -1)
	if len(examples) == 0 || len(examples) != strings.Count(string(page), "$ curl") {
		t.Fatalf("only %d examples were found", len(examples))
	}
	s := newSite(t, nil)
	for _, example := range examples {
		shell := exec.CommandContext(t.Context(), "sh", "-c", example[1])
		shell.Dir, shell.Env = "../../..", append(os.Environ(), "API="+s.url+"api/v1", "no_proxy=*")
		got, err := shell.Output()
		want := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(example[2])), "…", ".*")
		if err != nil || !regexp.MustCompile(`(?s)\A`+want+`\s*\z`).Match(got) {
			t.Errorf("$ %s\n--- prints (%v)\n%s--- but the page says\n%s", example[1], err, got, example[2])
		}
	}
}
