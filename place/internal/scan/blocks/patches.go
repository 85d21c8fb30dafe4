package blocks

import (
	"math"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

// Each kernel gives as much as it can to its AVX2 form, and the rest to its portable twin. The two do the same
// operations in the same order, and fuse no product with a sum, so that they give the same bits.

// checkPatches panics where a kernel would reach past a plane. The taps are in rising order.
func checkPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	last := patches*patchCols - 1
	_, _ = dst[(patchRows-1)*dstStride+last], src[(patchRows-1)*srcStride+last+taps[len(taps)-1].offset]
}

// weighPatches is the patchKernel that adds up each tap's entry times its weight.
func weighPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	if !cpu.AVX2 || patches <= 0 {
		weighPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
		return
	}
	checkPatches(dst, dstStride, src, srcStride, patches, taps)
	weighPatchesAVX2(&dst[0], dstStride, &src[0], srcStride, patches, taps)
}

func weighPatchesPortable(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	for y := range patchRows {
		for x := 0; x < patches*patchCols; x += patchCols {
			row := src[y*srcStride+x:]
			var a, b, c, d, e, f, g, h float64
			for _, t := range taps {
				v, w := (*[patchCols]float64)(row[t.offset:]), t.weight
				a, b, c, d = a+float64(v[0]*w), b+float64(v[1]*w), c+float64(v[2]*w), d+float64(v[3]*w)
				e, f, g, h = e+float64(v[4]*w), f+float64(v[5]*w), g+float64(v[6]*w), h+float64(v[7]*w)
			}
			*(*[patchCols]float64)(dst[y*dstStride+x:]) = [patchCols]float64{a, b, c, d, e, f, g, h}
		}
	}
}

// maxPatches is the patchKernel that takes the greatest of the taps' entries, of which none is NaN.
func maxPatches(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	if !cpu.AVX2 || patches <= 0 {
		maxPatchesPortable(dst, dstStride, src, srcStride, patches, taps)
		return
	}
	checkPatches(dst, dstStride, src, srcStride, patches, taps)
	maxPatchesAVX2(&dst[0], dstStride, &src[0], srcStride, patches, taps)
}

func maxPatchesPortable(dst []float64, dstStride int, src []float64, srcStride, patches int, taps []tap) {
	for y := range patchRows {
		for x := 0; x < patches*patchCols; x += patchCols {
			row := src[y*srcStride+x:]
			v := (*[patchCols]float64)(row[taps[0].offset:])
			a, b, c, d, e, f, g, h := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
			for _, t := range taps[1:] {
				v := (*[patchCols]float64)(row[t.offset:])
				a, b, c, d = max(a, v[0]), max(b, v[1]), max(c, v[2]), max(d, v[3])
				e, f, g, h = max(e, v[4]), max(f, v[5]), max(g, v[6]), max(h, v[7])
			}
			*(*[patchCols]float64)(dst[y*dstStride+x:]) = [patchCols]float64{a, b, c, d, e, f, g, h}
		}
	}
}

// poolColumns pools each of so many columns of some rows.
func poolColumns(c *pooledColumns, values []float64, stride, rows, width int, sample float64) {
	n := cpu.AVX2Part(width)
	if n > 0 {
		_ = values[(rows-1)*stride+n-1]
		poolColumnsAVX2(c, &values[0], stride, rows, n, sample)
	}
	poolColumnsPortable(c, values, stride, rows, n, width, sample)
}

// poolColumnsPortable pools the columns from first up to end.
func poolColumnsPortable(c *pooledColumns, values []float64, stride, rows, first, end int, sample float64) {
	for x := first; x < end; x++ {
		low, high, sum, squares := math.Inf(1), math.Inf(-1), 0.0, 0.0
		for y := range rows {
			value := values[y*stride+x]
			if value == value {
				low, high = min(low, value), max(high, value)
			}
			value -= sample
			sum, squares = sum+value, squares+float64(value*value)
		}
		c.lows[x], c.highs[x], c.sums[x], c.squares[x] = low, high, sum, squares
	}
}

// poolPairs pools columns 2x and 2x+1 into column x, and returns how many columns are left.
func poolPairs(c *pooledColumns, width int) int {
	n := cpu.AVX2Part(width)
	if n > 0 {
		poolPairsAVX2(c, n)
	}
	return poolPairsPortable(c, n/2, width)
}

// poolPairsPortable starts at x = first.
func poolPairsPortable(c *pooledColumns, first, width int) int {
	for x := first; 2*x+1 < width; x++ {
		c.lows[x], c.highs[x] = min(c.lows[2*x], c.lows[2*x+1]), max(c.highs[2*x], c.highs[2*x+1])
		c.sums[x], c.squares[x] = c.sums[2*x]+c.sums[2*x+1], c.squares[2*x]+c.squares[2*x+1]
	}
	if x, last := width/2, width-1; width%2 == 1 {
		c.lows[x], c.highs[x], c.sums[x], c.squares[x] = c.lows[last], c.highs[last], c.sums[last], c.squares[last]
	}
	return (width + 1) / 2
}

// copyOrInfinity copies values times sign, and +Inf in place of NaN.
func copyOrInfinity(dst, values []float64, sign float64) {
	n := cpu.AVX2Part(len(values))
	if n > 0 {
		copyOrInfinityAVX2(&dst[:n][0], &values[0], n, sign)
	}
	copyOrInfinityPortable(dst[n:], values[n:], sign)
}

func copyOrInfinityPortable(dst, values []float64, sign float64) {
	dst = dst[:len(values)]
	for i, value := range values {
		value *= sign
		if value != value {
			value = math.Inf(1)
		}
		dst[i] = value
	}
}

// atMost returns the sites of a patch whose values are no more than a limit, and so not NaN.
func atMost(values *[patchSites]float64, limit float64) siteSet {
	if cpu.AVX2 {
		return atMostAVX2(values, limit)
	}
	return atMostPortable(values, limit)
}

func atMostPortable(values *[patchSites]float64, limit float64) (sites siteSet) {
	for i, value := range values {
		if value <= limit {
			sites |= 1 << i
		}
	}
	return sites
}

// firstAtMost returns the index of the first value that is no more than a limit, or else the number of values.
func firstAtMost(values []float64, limit float64) int {
	i := 0
	for ; i+patchSites <= len(values) && !(values[i] <= limit); i += patchSites {
		if sites := atMost((*[patchSites]float64)(values[i:]), limit); sites != 0 {
			return i + bits.TrailingZeros32(uint32(sites))
		}
	}
	for i < len(values) && !(values[i] <= limit) {
		i++
	}
	return i
}

// rootsOfVariances turns each sum of squares into the root of square*ofSquares - sum²*ofSums - slack,
// or into 0 where that is negative. NaN stays.
func rootsOfVariances(squares, sums []float64, ofSquares, ofSums, slack float64) {
	n := cpu.AVX2Part(len(squares))
	if n > 0 {
		rootsOfVariancesAVX2(&squares[0], &sums[:n][0], n, ofSquares, ofSums, slack)
	}
	rootsOfVariancesPortable(squares[n:], sums[n:], ofSquares, ofSums, slack)
}

func rootsOfVariancesPortable(squares, sums []float64, ofSquares, ofSums, slack float64) {
	for i, sum := range sums[:len(squares)] {
		variance := float64(squares[i]*ofSquares) - float64(sum*sum*ofSums) - slack
		if variance < 0 {
			variance = 0
		}
		squares[i] = math.Sqrt(variance)
	}
}

// lowerToRoughSums lowers each entry of least to the least rough sum in a patch, for patches side by side.
// A rough sum adds, for each pair of ends, the entry at the second end less the entry at the first, and 1.
// The patches are even in number and above 0, and the ends rise.
func lowerToRoughSums(least, entries []uint16, stride int, ends []int32) {
	if !cpu.AVX2 {
		lowerToRoughSumsPortable(least, entries, stride, ends)
		return
	}
	_ = entries[(patchRows-1)*stride+len(least)*patchCols-1+int(ends[len(ends)-1])]
	lowerToRoughSumsAVX2(least, &entries[0], stride, ends)
}

func lowerToRoughSumsPortable(least, entries []uint16, stride int, ends []int32) {
	for patch := range least {
		for y := range patchRows {
			row, bias := entries[y*stride+patch*patchCols:], uint16(len(ends)/2)
			a, b, c, d, e, f, g, h := bias, bias, bias, bias, bias, bias, bias, bias
			for i := 1; i < len(ends); i += 2 {
				u, v := (*[patchCols]uint16)(row[ends[i-1]:]), (*[patchCols]uint16)(row[ends[i]:])
				a, b, c, d = a+v[0]-u[0], b+v[1]-u[1], c+v[2]-u[2], d+v[3]-u[3]
				e, f, g, h = e+v[4]-u[4], f+v[5]-u[5], g+v[6]-u[6], h+v[7]-u[7]
			}
			least[patch] = min(least[patch], a, b, c, d, e, f, g, h)
		}
	}
}

// addUpCutOff sets the prefixes of some values less low, each cut off at span, and returns the last prefix.
// A value that is NaN counts as span.
func addUpCutOff(prefixes, values []float64, low, span float64) (total float64) {
	// The bits of floats from 0 up are in their order, with NaN last, and whole numbers compare without a branch.
	limit := math.Float64bits(math.Abs(span))
	cutOff := func(value float64) float64 {
		return math.Float64frombits(min(math.Float64bits(value-low)&^(1<<63), limit))
	}
	prefixes = prefixes[:len(values)+1]
	x := 0
	for ; x+1 < len(values); x += 2 { // two at a time, so that fewer additions wait for the one before
		first, second := cutOff(values[x]), cutOff(values[x+1])
		prefixes[x], prefixes[x+1] = total, total+first
		total += first + second
	}
	if x < len(values) {
		prefixes[x] = total
		total += cutOff(values[x])
	}
	prefixes[len(values)] = total
	return total
}
