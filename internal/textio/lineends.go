package textio

import (
	"bytes"

	"github.com/gridstamp/gridstamp/internal/cpu"
)

var lineEnd = []byte{'\n'}

// surveyLineEnds counts the LFs of a text and looks for a CR, in one pass where the CPU has vectors.
func surveyLineEnds(text []byte) (count int, anyCR bool) {
	n := 0
	if cpu.AVX2 && len(text) >= 128 {
		n = len(text) &^ 127
		count, anyCR = surveyLineEndsAVX2(text[:n])
	}
	return count + bytes.Count(text[n:], lineEnd), anyCR || bytes.IndexByte(text[n:], '\r') >= 0
}
