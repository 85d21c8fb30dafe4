//go:build !linux

package memory

import "math"

func room() int64 { return math.MaxInt64 }
