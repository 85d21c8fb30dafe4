//go:build !wasm

package gdal

import (
	"context"
	"io"
	"os/exec"
	"time"
)

// CanRun says that this build can start programs. A test of it keeps the code that needs them out of WebAssembly.
const CanRun = true

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func execute(ctx context.Context, program string, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	cmd.WaitDelay = time.Second // for the pipes, which the child of a wrapper script may hold open
	return cmd.Run()
}
