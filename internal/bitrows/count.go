package bitrows

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// Count returns the number of bits that are set.
func Count(band []byte) int64 {
	if !cpu.AVX2 {
		return countPortable(band)
	}
	done := len(band) &^ 31
	return countAVX2(band[:done]) + countPortable(band[done:])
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
