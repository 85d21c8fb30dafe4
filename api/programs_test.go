package api

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestWebAssemblyCannotStartAProgram(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../cmd/internal/wasm")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	printed, err := list.Output()
	packages := strings.Fields(string(printed))
	if err != nil || !slices.Contains(packages, module+"gridio") || slices.Contains(packages, "os/exec") {
		t.Errorf("it links %v: %v", packages, err)
	}
}
