//go:build !amd64 || purego

package boardpack

func packAVX2(*chunk, *uint64, int, *byte, int, int) int { panic("no AVX2 in this build") }
