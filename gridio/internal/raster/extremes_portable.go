//go:build !amd64 || purego

package raster

// Without AVX2 there are no kernels, and none is called.
var extremesInt32AVX2, extremesFloat32AVX2, extremesFloat64AVX2 func(cells []byte) [stepBytes / 8]uint64
