//go:build amd64 && !purego

package hadamard

import (
	"unsafe"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// The assembly counts in bytes, and takes the size of a lane as its last argument.

//go:noescape
func scatterAVX2(block, signs unsafe.Pointer, terms []packedTerm, number uint64, size int)

//go:noescape
func butterfliesAVX2(dst, src unsafe.Pointer, bytes, stride, size int)

//go:noescape
func skipRunsAVX2(block unsafe.Pointer, bytes int, limit uint64, size int) int

func scatter[T lane](block []T, terms []packedTerm, signs []T, number uint64) {
	if !cpu.AVX2 || len(terms) == 0 {
		scatterPortable(block, terms, signs, number)
		return
	}
	scatterAVX2(unsafe.Pointer(&block[0]), unsafe.Pointer(&signs[0]), terms, number, int(unsafe.Sizeof(T(0))))
}

func transformRows[T lane](dst, src []T) {
	if !cpu.AVX2 {
		transformRowsPortable(dst, src)
		return
	}
	transformInParts(dst, src, lanes[T](), butterflies)
}

func butterflies[T lane](dst, src []T, stride int) {
	size := int(unsafe.Sizeof(T(0)))
	butterfliesAVX2(unsafe.Pointer(&dst[:len(src)][0]), unsafe.Pointer(&src[0]), len(src)*size, stride*size, size)
}

func skipRuns[T lane](block []T, limit T) int {
	if !cpu.AVX2 {
		return skipRunsPortable(block, limit)
	}
	size := int(unsafe.Sizeof(T(0)))
	return skipRunsAVX2(unsafe.Pointer(&block[0]), len(block)*size, replicate(limit), size) / size
}
