// Package memory holds the limit on a job's tables. Go can't recover from a failed
// allocation, so whatever grows with the input is estimated and checked first.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"sync"

	"github.com/gridstamp/gridstamp/internal/option"
)

const mebibyte = 1 << 20

// Default returns the limit where none is given: 4 GiB, or less in a container or under ulimit -v.
var Default = sync.OnceValue(func() int64 {
	const usual, least = 4 << 30, 16 * mebibyte
	return min(usual, max(least, room()/mebibyte*mebibyte))
})

// Collect has the process collect its garbage before that takes it far past
// a limit, or past Default if that is 0. GOMEMLIMIT wins over it.
func Collect(limit int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(cmp.Or(limit, Default()) + 32*mebibyte)
	}
}

// A Size is a number of bytes. It prints rounded up, in a unit that the option takes.
type Size float64

func (s Size) String() string {
	if s < mebibyte {
		return fmt.Sprintf("%.0f KiB", math.Ceil(float64(s)/(1<<10)))
	}
	return fmt.Sprintf("%.0f MiB", math.Ceil(float64(s)/mebibyte))
}

// Check refuses work that would take more bytes than limit, or than Default if that is 0.
func Check(what string, bytes float64, limit int64) error {
	limit = cmp.Or(limit, Default())
	if bytes > float64(limit) {
		return option.Memory.Errorf("%s would take %v, and the memory limit is %v", what, Size(bytes), Size(limit))
	}
	return nil
}
