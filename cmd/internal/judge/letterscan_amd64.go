//go:build amd64 && !purego

package judge

//go:noescape
func scanLettersAVX2(
	cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte,
) (taken, total int)

//go:noescape
func scanLettersAVX512(
	cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte,
) (taken, total int)
