//go:build amd64 && !purego

package numbers

import (
	"testing"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

func TestKernelsWithoutAVX512(t *testing.T) {
	if !cpu.AVX512 {
		t.Skip("the other tests run without it on this CPU")
	}
	cpu.AVX512 = false
	defer func() { cpu.AVX512 = true }()
	TestKernelsAgreeWithStrconv(t)
}
