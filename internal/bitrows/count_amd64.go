//go:build amd64 && !purego

package bitrows

// countAVX2 takes a multiple of 32 bytes.
//
//go:noescape
func countAVX2(band []byte) int64
