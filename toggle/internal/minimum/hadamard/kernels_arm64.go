//go:build arm64 && !purego

package hadamard

import "unsafe"

// The assembly counts in bytes, and takes the size of a lane as its last argument.

//go:noescape
func scatterNEON(block, signs unsafe.Pointer, terms []packedTerm, number uint64, size int)

//go:noescape
func butterfliesNEON(dst, src unsafe.Pointer, bytes, stride, size int)

//go:noescape
func skipRunsNEON(block unsafe.Pointer, bytes int, limit uint64, size int) int

func scatter[T lane](block []T, terms []packedTerm, signs []T, number uint64) {
	if len(terms) > 0 {
		scatterNEON(unsafe.Pointer(&block[0]), unsafe.Pointer(&signs[0]), terms, number, int(unsafe.Sizeof(T(0))))
	}
}

func transformRows[T lane](dst, src []T) { transformInParts(dst, src, lanes[T](), butterflies) }

func butterflies[T lane](dst, src []T, stride int) {
	size := int(unsafe.Sizeof(T(0)))
	butterfliesNEON(unsafe.Pointer(&dst[:len(src)][0]), unsafe.Pointer(&src[0]), len(src)*size, stride*size, size)
}

func skipRuns[T lane](block []T, limit T) int {
	size := int(unsafe.Sizeof(T(0)))
	return skipRunsNEON(unsafe.Pointer(&block[0]), len(block)*size, replicate(limit), size) / size
}
