//go:build amd64 && !purego

package raster

// Each kernel returns a vector of the least cell in each lane, and then one of the greatest.
// A lane without data holds no data.

//go:noescape
func extremesInt32AVX2(cells []byte) [stepBytes / 8]uint64

//go:noescape
func extremesFloat32AVX2(cells []byte) [stepBytes / 8]uint64

//go:noescape
func extremesFloat64AVX2(cells []byte) [stepBytes / 8]uint64
