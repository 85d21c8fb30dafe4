//go:build amd64 && !purego

package blocks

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
