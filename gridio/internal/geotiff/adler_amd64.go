//go:build amd64 && !purego

package geotiff

// sumsAVX2 takes a multiple of 32 bytes, and not 0.
//
//go:noescape
func sumsAVX2(data []byte) [2]uint32
