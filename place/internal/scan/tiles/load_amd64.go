//go:build amd64 && !purego

package tiles

// The length of values is above 0 and a multiple of 8.

//go:noescape
func loadInt32AVX2(values []float64, costs []int32, sign float64, stride int)

//go:noescape
func loadFloat32AVX2(values []float64, costs []float32, sign float64, stride int)

//go:noescape
func loadFloat64AVX2(values, costs []float64, sign float64, stride int)
