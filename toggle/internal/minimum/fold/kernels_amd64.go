//go:build amd64 && !purego

package fold

import "github.com/gridstamp/gridstamp/internal/cpu"

//go:noescape
func sumRowsAVX2(dst, src *uint64, sources *uint32, runs []run)

//go:noescape
func sumMaximaAVX2(sum *row, table *uint64, groups []run, threshold uint64, laneBits int) bool

func sumRows(dst, src []uint64, sources []uint32, runs []run) {
	if !cpu.AVX2 {
		sumRowsPortable(dst, src, sources, runs)
		return
	}
	sumRowsAVX2(&dst[0], &src[0], &sources[0], runs)
}

func sumMaxima(sum *row, table []uint64, groups []run, threshold uint64, laneBits int) bool {
	if !cpu.AVX2 {
		return sumMaximaPortable(sum, table, groups, threshold, laneBits)
	}
	return sumMaximaAVX2(sum, &table[0], groups, threshold, laneBits)
}
