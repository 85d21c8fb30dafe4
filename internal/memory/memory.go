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

const mebibyte = 1 << 20

// Check refuses work that would take more bytes than limit, or than Default if that is 0.
func Check(what string, bytes float64, limit int64) error {
	if limit = cmp.Or(limit, Default); bytes > float64(limit) {
		return &Error{what, bytes, limit}
	}
	return nil
}

// An Error says that some work would take more bytes than the limit.
type Error struct {
	What  string
	Bytes float64
	Limit int64
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s would take %.0f MiB, and the memory limit is %.7g MiB",
		e.What, math.Ceil(e.Bytes/mebibyte), float64(e.Limit)/mebibyte)
}
