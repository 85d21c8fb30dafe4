//go:build (amd64 || arm64) && !purego

package hadamard

import (
	"unsafe"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// The assembly counts in bytes, and takes the size of a lane as its last argument.

//go:noescape
func scatterVector(block, signs unsafe.Pointer, terms []packedTerm, number uint64, size int)

//go:noescape
func butterfliesVector(dst, src unsafe.Pointer, bytes, stride, size int)

//go:noescape
func skipRunsVector(block unsafe.Pointer, bytes int, limit uint64, size int) int

func scatter[T lane](block []T, terms []packedTerm, signs []T, number uint64) {
	if !cpu.Vectors() || len(terms) == 0 {
		scatterPortable(block, terms, signs, number)
		return
	}
	scatterVector(unsafe.Pointer(&block[0]), unsafe.Pointer(&signs[0]), terms, number, int(unsafe.Sizeof(T(0))))
}

func transformRows[T lane](dst, src []T) {
	if !cpu.Vectors() {
		transformRowsPortable(dst, src)
		return
	}
	transformInParts(dst, src, lanes[T](), butterflies)
}

func butterflies[T lane](dst, src []T, stride int) {
	size := int(unsafe.Sizeof(T(0)))
	butterfliesVector(unsafe.Pointer(&dst[:len(src)][0]), unsafe.Pointer(&src[0]), len(src)*size, stride*size, size)
}

func skipRuns[T lane](block []T, limit T) int {
	if !cpu.Vectors() {
		return skipRunsPortable(block, limit)
	}
	size := int(unsafe.Sizeof(T(0)))
	return skipRunsVector(unsafe.Pointer(&block[0]), len(block)*size, replicate(limit), size) / size
}
