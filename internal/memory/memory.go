// Package memory holds the limit on a job's tables. Go can't recover from a failed
// allocation, so whatever grows with the input is estimated and checked first.
package memory

import (
	"cmp"
	"fmt"
	"math"
)

// Default is the limit where none is given.
const Default int64 = 4 << 30

// A Size is a number of bytes. It prints rounded up, in a unit that --memory takes.
type Size float64

func (s Size) String() string {
	if s < 1<<20 {
		return fmt.Sprintf("%.0f KiB", math.Ceil(float64(s)/(1<<10)))
	}
	return fmt.Sprintf("%.0f MiB", math.Ceil(float64(s)/(1<<20)))
}

// Check refuses work that would take more bytes than limit, or than Default if that is 0.
func Check(what string, bytes float64, limit int64) error {
	if limit = cmp.Or(limit, Default); bytes > float64(limit) {
		return fmt.Errorf("%s would take %v, and the memory limit is %v", what, Size(bytes), Size(limit))
	}
	return nil
}
