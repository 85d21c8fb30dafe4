//go:build amd64 && !purego

package blocks

import "github.com/gridstamp/gridstamp/internal/cpu"

// Strides count floats. A count of columns is above 0 and a multiple of 8.

//go:noescape
func weighPatchesAVX2(dst *float64, dstStride int, src *float64, srcStride, patches int, taps []tap)

//go:noescape
func maxPatchesAVX2(dst *float64, dstStride int, src *float64, srcStride, patches int, taps []tap)

//go:noescape
func poolColumnsAVX2(c *pooledColumns, values *float64, stride, rows, width int, sample float64)

//go:noescape
func poolPairsAVX2(c *pooledColumns, width int)

//go:noescape
func copyOrInfinityAVX2(dst, values *float64, width int, sign float64)

//go:noescape
func atMostAVX2(values *[patchSites]float64, limit float64) siteSet

//go:noescape
func rootsOfVariancesAVX2(squares, sums *float64, width int, ofSquares, ofSums, slack float64)

//go:noescape
func lowerToRoughSumsAVX2(least []uint16, entries *uint16, stride int, ends []int32)

// checkPatches panics where a kernel would reach past a plane. The taps are in rising order.
func checkPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	last := patches*patchCols - 1
	_, _ = dst[(patchRows-1)*dstStride+last], src[(patchRows-1)*srcStride+last+taps[len(taps)-1].offset]
}

func weighPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	if !cpu.AVX2 || patches <= 0 {
		weighPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
		return
	}
	checkPatches(dst, dstStride, src, srcStride, patches, taps)
	weighPatchesAVX2(&dst[0], dstStride, &src[0], srcStride, patches, taps)
}

func maxPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	if !cpu.AVX2 || patches <= 0 {
		maxPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
		return
	}
	checkPatches(dst, dstStride, src, srcStride, patches, taps)
	maxPatchesAVX2(&dst[0], dstStride, &src[0], srcStride, patches, taps)
}

func poolColumns(c *pooledColumns, values []float64, stride, rows, width int, sample float64) {
	n := cpu.AVX2Part(width)
	if n > 0 {
		_ = values[(rows-1)*stride+n-1]
		poolColumnsAVX2(c, &values[0], stride, rows, n, sample)
	}
	poolColumnsPortable(c, values, stride, rows, n, width, sample)
}

func poolPairs(c *pooledColumns, width int) int {
	n := cpu.AVX2Part(width)
	if n > 0 {
		poolPairsAVX2(c, n)
	}
	return poolPairsPortable(c, n/2, width)
}

func copyOrInfinity(dst, values []float64, sign float64) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		copyOrInfinityAVX2(&dst[:n][0], &values[0], n, sign)
	}
	copyOrInfinityPortable(dst[n:], values[n:], sign)
}

func atMost(values *[patchSites]float64, limit float64) siteSet {
	if cpu.AVX2 {
		return atMostAVX2(values, limit)
	}
	return atMostPortable(values, limit)
}

func rootsOfVariances(squares, sums []float64, ofSquares, ofSums, slack float64) {
	n := cpu.AVX2Part(len(squares))
	if n > 0 {
		rootsOfVariancesAVX2(&squares[0], &sums[:n][0], n, ofSquares, ofSums, slack)
	}
	rootsOfVariancesPortable(squares[n:], sums[n:], ofSquares, ofSums, slack)
}

// lowerToRoughSums takes an even number of patches, above 0, and ends that rise.
func lowerToRoughSums(least, entries []uint16, stride int, ends []int32) {
	if !cpu.AVX2 {
		lowerToRoughSumsPortable(least, entries, stride, ends)
		return
	}
	_ = entries[(patchRows-1)*stride+len(least)*patchCols-1+int(ends[len(ends)-1])]
	lowerToRoughSumsAVX2(least, &entries[0], stride, ends)
}
