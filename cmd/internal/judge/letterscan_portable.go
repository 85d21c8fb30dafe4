//go:build !amd64 || purego

package judge

func scanLettersAVX2(
	cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte,
) (taken, total int) {
	return scanLettersPortable(cells, count, text, starts, wrap, off, on)
}

var scanLettersAVX512 = scanLettersAVX2
