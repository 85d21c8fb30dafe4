package bitrows

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// Count returns the number of lit cells in some rows.
func Count(band []byte, cols int) (lit int64) {
	done := 0
	if cpu.AVX2 {
		done = len(band) &^ 31
		lit = countAVX2(band[:done])
	}
	if stride, spare := Stride(cols), ^LastMask(cols); spare != 0 {
		for last := stride - 1; last < len(band); last += stride {
			lit -= int64(bits.OnesCount8(band[last] & spare))
		}
	}
	return lit + countPortable(band[done:])
}

func countPortable(band []byte) int64 {
	count := 0
	for ; len(band) >= 8; band = band[8:] {
		count += bits.OnesCount64(binary.LittleEndian.Uint64(band))
	}
	for _, eight := range band {
		count += bits.OnesCount8(eight)
	}
	return int64(count)
}
