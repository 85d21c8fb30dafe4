//go:build !amd64 || purego

package blocks

func weighPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	weighPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
}

func maxPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	maxPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
}

func poolColumns(c *pooledColumns, values []float64, stride, rows, width int, sample float64) {
	poolColumnsPortable(c, values, stride, rows, 0, width, sample)
}

func poolPairs(c *pooledColumns, width int) int { return poolPairsPortable(c, 0, width) }

func copyOrInfinity(dst, values []float64, sign float64) { copyOrInfinityPortable(dst, values, sign) }

func atMost(values *[patchSites]float64, limit float64) siteSet { return atMostPortable(values, limit) }

func rootsOfVariances(squares, sums []float64, ofSquares, ofSums, slack float64) {
	rootsOfVariancesPortable(squares, sums, ofSquares, ofSums, slack)
}

func lowerToRoughSums(least, entries []uint16, stride int, ends []int32) {
	lowerToRoughSumsPortable(least, entries, stride, ends)
}
