package gdal

import (
	"context"
	"io"
)

// CanRun is false in WebAssembly.
const CanRun = false

func isInstalled(string) bool { return false }

func execute(context.Context, string, []string, io.Reader, io.Writer, io.Writer) error {
	return ErrAbsent
}
