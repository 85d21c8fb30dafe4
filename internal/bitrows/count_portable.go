//go:build !amd64 || purego

package bitrows

func countAVX2(band []byte) int64 { return countPortable(band) }
