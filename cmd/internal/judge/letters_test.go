package judge

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/cpu"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// letterText writes random boards, mostly in one style, and returns their words too.
func letterText(rng *rand.Rand, side, count int) (text []byte, words []uint64) {
	gaps := []string{"\n", " ", "\r\n", "\n\n", "\t", " \n", "\u00a0", strings.Repeat(" ", 150)}
	gap, spaced := "\n", false
	for range count {
		for cell := range side * side {
			if cell%side == 0 && rng.IntN(100) == 0 {
				gap, spaced = gaps[rng.IntN(len(gaps))], rng.IntN(3) == 0
			}
			if cell%64 == 0 {
				words = append(words, 0)
			}
			letter := rng.IntN(4)
			words[len(words)-1] |= uint64(letter&1) << (cell % 64)
			text = append(text, "wbWB"[letter])
			if cell%side == side-1 {
				text = append(text, gap...)
			} else if spaced {
				text = append(text, ' ')
			}
		}
	}
	return text, words
}

func readLetters(t testing.TB, in *textio.Scanner, side, threads int) (words []uint64, err error) {
	_, err = newLetterReader(in, side, 'w', 'b').eachBatch(t.Context(),
		math.MaxInt, threads, func(boards *grid.Packed) error {
			words = append(words, boards.Words...)
			return nil
		})
	return words, err
}

func TestLettersArePacked(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i, side := range []int{1, 2, 3, 4, 8, 10, 31, 63, 64, 65, 130} {
		text, want := letterText(rng, side, min(3*batchBoards, 300000/side/side))
		if got, err := readLetters(t, textio.NewScanner(bytes.NewReader(text)), side, 1+i%2); err != nil ||
			!slices.Equal(got, want) {
			t.Errorf("side %d: got %d words, %v; want %d", side, len(got), err, len(want))
		}
	}
}

// checkAgainstTokens compares with a reader that never has a block at hand, and so goes by tokens alone.
func checkAgainstTokens(t testing.TB, text []byte, side int) error {
	got, err := readLetters(t, textio.NewScanner(bytes.NewReader(text)), side, 1)
	want, wantErr := readLetters(t, textio.NewScanner(iotest.OneByteReader(bytes.NewReader(text))), side, 1)
	fault, _ := errors.AsType[*gridio.SyntaxError](err)
	wantFault, _ := errors.AsType[*gridio.SyntaxError](wantErr)
	if !slices.Equal(got, want) || (err == nil) != (wantErr == nil) ||
		fault != nil && wantFault != nil && *fault != *wantFault {
		t.Fatalf("side %d, %q: got %x, %v; want %x, %v", side, text, got, err, want, wantErr)
	}
	return err
}

func TestFaultsAmongLettersAreFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	faults := 0
	for range 1500 {
		side := 1 + rng.IntN(12)
		text, _ := letterText(rng, side, 1+600/side/side)
		at := rng.IntN(len(text))
		text = slices.Replace(text, at, at+rng.IntN(2),
			[]byte([]string{"", " ", "b", "x", "\x00", "\"", "é"}[rng.IntN(7)])...)
		if checkAgainstTokens(t, text, side) != nil {
			faults++
		}
	}
	if faults < 1000 {
		t.Errorf("only %d texts had a fault", faults)
	}
}

func FuzzLetters(f *testing.F) {
	f.Add([]byte(strings.Repeat("bwwb\n", 40)), uint8(3))
	f.Add([]byte(strings.Repeat("b W\r\nw B\r\n", 40)), uint8(1))
	f.Fuzz(func(t *testing.T, text []byte, side uint8) { _ = checkAgainstTokens(t, text, 1+int(side%70)) })
}

func TestLetterKernelsAgree(t *testing.T) {
	if !cpu.AVX2 {
		t.Skip("only the portable kernel runs here")
	}
	rng := rand.New(rand.NewPCG(5, 6))
	for i := range 4096 {
		kernel := scanLettersAVX2
		if cpu.AVX512 && i >= 2048 {
			kernel = scanLettersAVX512
		}
		side, count := 1+rng.IntN(70), rng.IntN(130)
		text, _ := letterText(rng, side, 1+500/side/side)
		text[rng.IntN(300)] = byte(i)
		shape, got, want := newWordShape(side), make([]uint64, len(text)), make([]uint64, len(text))
		taken, total := kernel(got, count, text, shape.starts, shape.wrap, 'w', 'b')
		wantTaken, wantTotal := scanLettersPortable(want, count, text, shape.starts, shape.wrap, 'w', 'b')
		if taken != wantTaken || total != wantTotal || !slices.Equal(got, want) {
			t.Fatalf("the kernels differ on %q", text)
		}
	}
}

func BenchmarkScanLetters(b *testing.B) {
	text, shape := bytes.Repeat([]byte("bwwbwbbbww\n"), 5000), newWordShape(10)
	cells := make([]uint64, len(text)/64+2)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		scanLetters(cells, 0, text, shape, 'w', 'b')
	}
}
