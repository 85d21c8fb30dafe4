package bitrows

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestCountAndPack(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for length := range 200 {
		row, cells, again := make([]byte, length), make([]uint8, 8*length), make([]byte, length)
		_, _ = random.Read(row)
		Unpack(cells, row)
		want := int64(bytes.Count(cells, []byte{1}))
		if Count(row, 8) != want || countPortable(row) != want {
			t.Errorf("%x: got %d and %d, want %d", row, Count(row, 8), countPortable(row), want)
		}
		Pack(again, cells)
		if !bytes.Equal(again, row) {
			t.Errorf("got %x back, want %x", again, row)
		}
	}
}

func TestCountSkipsSpareBits(t *testing.T) {
	if got := Count(bytes.Repeat([]byte{0xff}, 100), 11); got != 50*11 {
		t.Errorf("got %d", got)
	}
}

func BenchmarkCount(b *testing.B) {
	band := make([]byte, bandBytes)
	b.SetBytes(bandBytes)
	for b.Loop() {
		Count(band, 8)
	}
}
