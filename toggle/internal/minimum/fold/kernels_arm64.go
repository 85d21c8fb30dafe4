//go:build arm64 && !purego

package fold

//go:noescape
func sumRowsNEON(dst, src *uint64, sources *uint32, runs []run)

func sumRows(dst, src []uint64, sources []uint32, runs []run) {
	sumRowsNEON(&dst[0], &src[0], &sources[0], runs)
}

func sumMaxima(sum *row, table []uint64, groups []run, threshold uint64, laneBits int) bool {
	return sumMaximaPortable(sum, table, groups, threshold, laneBits)
}
