//go:build !amd64 || purego

package geotiff

func sumsAVX2(data []byte) [2]uint32 { return sumsPortable(data) }
