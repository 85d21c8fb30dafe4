//go:build amd64 && !purego

package textio

// surveyLineEndsAVX2 needs a positive multiple of 128 bytes.
//
//go:noescape
func surveyLineEndsAVX2(text []byte) (count int, anyCR bool)
