//go:build unix

package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestInterruptEndsAWaitForInput(t *testing.T) {
	command := exec.CommandContext(t.Context(), "gridstamp", "classify")
	var printed strings.Builder
	command.Stdout = &printed
	input, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so once it is written the command is reading.
	if _, err := input.Write([]byte(strings.Repeat("10\n01\n\n", 1<<18))); err != nil {
		t.Fatal(err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != int(exitInterrupted) || printed.Len() > 0 {
		t.Errorf("it ended with %v and printed %q", err, printed.String())
	}
}
