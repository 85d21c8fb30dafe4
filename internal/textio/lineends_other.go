//go:build !amd64 || purego

package textio

func surveyLineEndsAVX2([]byte) (int, bool) { panic("textio: built without AVX2") }
