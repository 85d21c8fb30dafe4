//go:build !(amd64 || arm64) || purego

package fold

func sumRows(dst, src []uint64, sources []uint32, runs []run) {
	sumRowsPortable(dst, src, sources, runs)
}

func sumMaxima(sum *row, table []uint64, groups []run, threshold uint64, laneBits int) bool {
	return sumMaximaPortable(sum, table, groups, threshold, laneBits)
}
