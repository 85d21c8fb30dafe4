package textio

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLinesAreNumberedFromEitherEndOfTheWindow(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, end := range []string{"\n", "\r\n", "\r"} {
		var lines []string
		var lineOf []int
		for len(lineOf) < 8*lastRead {
			lines = append(lines, strings.Repeat("x", rng.IntN(9)))
			for range len(lines[len(lines)-1]) + 1 {
				lineOf = append(lineOf, len(lines))
			}
		}
		s := NewScanner(strings.NewReader(strings.Join(lines, end) + end))
		for read := 0; read < len(lineOf); {
			wanted := 1 + rng.IntN(lastRead/2)
			s.FillTo(wanted)
			held := len(s.Buffered())
			if held < min(wanted, len(lineOf)-read) {
				t.Fatalf("%q: the window has %d bytes, want %d", end, held, wanted)
			}
			for range 20 {
				if offset := rng.IntN(held); s.LineAt(offset) != lineOf[read+offset] {
					t.Fatalf("%q: byte %d is on line %d, want %d", end, read+offset, s.LineAt(offset), lineOf[read+offset])
				}
			}
			skipped := 1 + rng.IntN(held)
			s.Skip(skipped)
			read += skipped
		}
	}
}
