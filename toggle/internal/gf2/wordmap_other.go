//go:build !amd64 || purego

package gf2

func addImagesAVX512(sums, words []uint64, stride int, blocks *[8][8]uint64) { panic("unreachable") }
