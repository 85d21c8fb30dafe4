//go:build !(amd64 || arm64) || purego

package hadamard

func scatter[T lane](block []T, terms []packedTerm, signs []T, number uint64) {
	scatterPortable(block, terms, signs, number)
}

func transformRows[T lane](dst, src []T) { transformRowsPortable(dst, src) }

func skipRuns[T lane](block []T, limit T) int { return skipRunsPortable(block, limit) }
