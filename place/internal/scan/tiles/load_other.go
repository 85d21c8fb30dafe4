//go:build !amd64 || purego

package tiles

// These are never called, since cpu.AVX2 is false.

const noAVX2 = "scan: built without AVX2"

func loadInt32AVX2([]float64, []int32, float64, int)     { panic(noAVX2) }
func loadFloat32AVX2([]float64, []float32, float64, int) { panic(noAVX2) }
func loadFloat64AVX2([]float64, []float64, float64, int) { panic(noAVX2) }
