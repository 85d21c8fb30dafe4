package boardpack

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

var testColors = [256]uint16{'w': 1, 'b': 2, '_': 256}

// randomBoards writes boards in one random layout, and returns their words too.
func randomBoards(rng *rand.Rand, cells, count int) (text []byte, words []uint64) {
	layout := []byte("wb")
	for range cells - 2 {
		gap := strings.Repeat(" ", rng.IntN(4)/3*rng.IntN(40))
		layout = append(append(layout, gap...), "www_"[rng.IntN(4)])
	}
	layout = append(layout, strings.Repeat("\n", rng.IntN(50))...)
	for n := range count {
		cell := 0
		for _, c := range layout {
			if testColors[c] != 0 && cell%64 == 0 {
				words = append(words, 0)
			}
			if (c == 'w' || c == 'b') && (n > 0 || cell > 1) {
				c = "wb"[rng.IntN(2)]
			}
			if c == 'b' {
				words[len(words)-1] |= 1 << (cell % 64)
			}
			text, cell = append(text, c), cell+min(1, int(testColors[c]))
		}
	}
	return text, words
}

func TestBothKernelsPackUpToAFault(t *testing.T) {
	const count = 40
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cells := 2 + rng.IntN(200)
		text, want := randomBoards(rng, cells, count)
		length, fault := len(text)/count, rng.IntN(len(text))
		var template Template
		template.Set(text[:length], &testColors)
		text[fault] ^= 0x20
		// Up to a chunk's length before the fault, or before the end, a board may be left.
		least, most := max(0, fault-chunkBytes)/length, fault/length
		boards := &grid.Packed{Rows: 1, Cols: cells}
		packed, stride := template.Pack(boards, text, count)/length, boards.Stride()
		if packed < least || packed > most || !slices.Equal(boards.Words, want[:packed*stride]) {
			t.Fatalf("%q: packed %d boards as %x; want %d to %d of %x", text, packed, boards.Words, least, most, want)
		}
		words, portable := make([]uint64, count*stride), (len(text)-chunkBytes)/length
		for _, c := range template.chunks {
			portable = template.packPortable(&c, words[c.word:], stride, text[c.offset:], portable)
		}
		if portable < least || portable > most || !slices.Equal(words[:portable*stride], want[:portable*stride]) {
			t.Fatalf("%q: the portable kernel packed %d boards as %x", text, portable, words)
		}
	}
}

func BenchmarkPack(b *testing.B) {
	text := bytes.Repeat([]byte(strings.Repeat("bwwbwbbbww\n", 10)), 500)
	var template Template
	template.Set(text[:110], &testColors)
	boards := &grid.Packed{Rows: 10, Cols: 10}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		boards.Words = boards.Words[:0]
		template.Pack(boards, text, len(text))
	}
}
