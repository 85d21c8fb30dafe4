//go:build amd64 && !purego

package gf2

// addImagesAVX512 needs a positive multiple of 8 sums.
//
//go:noescape
func addImagesAVX512(sums, words []uint64, stride int, blocks *[8][8]uint64)
