package cli

import (
	"cmp"
	"os"
	"runtime/debug"

	"github.com/gridstamp/gridstamp/internal/memory"
)

// limitMemory fits the default of --memory under ulimit -v, and has garbage
// collected before it takes the process far past the limit.
func (a *app) limitMemory() {
	// A search has tables beside the plan's, and address space is never given back.
	const roomPerByte, mebibyte = 3, 1 << 20
	if room, limited := addressSpaceLeft(); limited && a.memory == 0 && room/roomPerByte < memory.Default {
		a.memory = byteSize(max(room/roomPerByte/mebibyte, 16) * mebibyte)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(cmp.Or(int64(a.memory), memory.Default) + 32*mebibyte)
	}
}
