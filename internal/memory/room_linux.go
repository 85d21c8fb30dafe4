package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// room returns how many bytes of tables this process can have before the kernel refuses or kills it. Garbage and
// buffers come on top of the tables. Address space needs a wider margin, since it is never given back.
func room() int64 { return min(containerLimit()/3*2, addressSpaceLeft()/3) }

func containerLimit() int64 {
	limit, err := memlimit.FromCgroup()
	if err != nil {
		return math.MaxInt64
	}
	return int64(min(limit, math.MaxInt64))
}

// addressSpaceLeft returns how many more bytes ulimit -v lets this process map.
func addressSpaceLeft() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	var pagesMapped int64 // stays 0 without /proc
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pagesMapped)
	return int64(limit.Cur) - pagesMapped*int64(os.Getpagesize())
}
