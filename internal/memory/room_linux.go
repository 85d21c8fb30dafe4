package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpaceLeft returns how many more bytes ulimit -v lets this process map.
func addressSpaceLeft() (bytes int64, limited bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	var pagesMapped int64 // stays 0 without /proc
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pagesMapped)
	return int64(limit.Cur) - pagesMapped*int64(os.Getpagesize()), true
}
