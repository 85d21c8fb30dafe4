package render

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/internal/bitrows"
)

func TestBitPNGDecodes(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 8}, {5, 13}, {1500, 1501}} {
		packed := bitrows.Packed{Cols: size[1], Bits: make([]byte, size[0]*bitrows.Stride(size[1]))}
		_, _ = rand.NewChaCha8([32]byte{}).Read(packed.Bits)
		var file bytes.Buffer
		err := writeBitPNG(&file, size[0], size[1], func(w io.Writer) error {
			for part := range slices.Chunk(packed.Bits, 77) {
				if n, err := w.Write(part); n != len(part) || err != nil {
					t.Fatal(n, err)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(&file)
		if want, _ := bitrows.Load(packed); err != nil || !bytes.Equal(got.(*image.Paletted).Pix, want.Cells) {
			t.Errorf("%v: the pixels differ (%v)", size, err)
		}
	}
}
