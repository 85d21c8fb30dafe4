package docs

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/internal/commandtest"
)

var codeBlock = regexp.MustCompile("(?ms)^```(\\S*)\n(.*?)^```")

func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(readPage(t, page), "")
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readPage(t, "../README.md")
	for _, page := range pages() {
		if filepath.Dir(page) == "." && !strings.Contains(readme, "(docs/"+page+")") {
			t.Errorf("the README has no link to %s", page)
		}
	}
}

// The server runs until it is stopped, so its own tests run the commands that need it.
func TestCommandsStandInConsoleBlocks(t *testing.T) {
	command := regexp.MustCompile(`(?m)(?:^|[ (])gridstamp (\w+)`)
	for _, page := range pages() {
		for _, block := range codeBlock.FindAllStringSubmatch(readPage(t, page), -1) {
			for _, found := range command.FindAllStringSubmatch(block[2], -1) {
				if block[1] != "console" && found[1] != "serve" {
					t.Errorf("%s: gridstamp %s is in a block that no test runs", page, found[1])
				}
			}
		}
	}
}

func TestEveryFlagIsDescribed(t *testing.T) {
	var manual string
	for _, page := range pages() {
		manual += prose(t, page)
	}
	for _, command := range ownCommands(t) {
		for _, flag := range command.Flags {
			if strings.HasPrefix(flag, "--") && !regexp.MustCompile(flag+"[ `]").MatchString(manual) {
				t.Errorf("no page describes %s %s", command.Path, flag)
			}
		}
	}
}

// ownCommands leaves out the commands below "completion", which cobra writes.
func ownCommands(t *testing.T) []commandtest.Command {
	return slices.DeleteFunc(commandtest.Commands(t), func(command commandtest.Command) bool {
		return strings.Count(command.Path, " ") > 1
	})
}
