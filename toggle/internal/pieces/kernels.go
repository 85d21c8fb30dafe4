package pieces

import "github.com/gridstamp/gridstamp/internal/cpu"

// lanes is how many cells the kernels work on at once.
const lanes = 8

// A vector has one number for each cell of a group.
type vector [lanes]float32

// addScaled computes dst[i] += weight · src[index[i]]. No index may pass the end of src.
func addScaled(dst, src []vector, index []uint16, weight *vector) {
	index = index[:len(dst)]
	if cpu.AVX2 {
		addScaledAVX2(&dst[0], &src[0], &index[0], len(dst), weight)
		return
	}
	addScaledPortable(dst, src, index, weight)
}

// The conversions keep the compiler from fusing a product with its sum, so that the result equals the assembly's.
func addScaledPortable(dst, src []vector, index []uint16, weight *vector) {
	for i, from := range index {
		d, s := &dst[i], &src[from]
		for lane := range lanes {
			d[lane] += float32(weight[lane] * s[lane])
		}
	}
}

// dot computes the sum of a[i] · b[index[i]]. No index may pass the end of b.
func dot(sum *vector, a, b []vector, index []uint16) {
	index = index[:len(a)]
	if cpu.AVX2 {
		dotAVX2(sum, &a[0], &b[0], &index[0], len(a))
		return
	}
	dotPortable(sum, a, b, index)
}

// Even and odd terms are summed apart, so that one addition needn't wait for the last.
func dotPortable(sum *vector, a, b []vector, index []uint16) {
	var halves [2]vector
	for i, from := range index {
		half, x, y := &halves[i%2], &a[i], &b[from]
		for lane := range lanes {
			half[lane] += float32(x[lane] * y[lane])
		}
	}
	for lane := range lanes {
		sum[lane] = halves[0][lane] + halves[1][lane]
	}
}
