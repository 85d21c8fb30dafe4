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
	"github.com/gridstamp/gridstamp/internal/textio"
)

// letterText writes random boards, mostly in one style, and returns their words too.
func letterText(rng *rand.Rand, side, count int) (text []byte, words []uint64) {
	gaps := []string{"\n", " ", "\r\n", "\n\n", "\t", " \n", "\u00a0", strings.Repeat(" ", 150)}
	gap, spaced, letters := "\n", false, "wbwb"
	for range count {
		for cell := range side * side {
			if cell%side == 0 && rng.IntN(100) == 0 {
				gap, spaced = gaps[rng.IntN(len(gaps))], rng.IntN(3) == 0
				letters = []string{"wbwb", "WBWB", "wbWB"}[rng.IntN(3)]
			}
			if cell%64 == 0 {
				words = append(words, 0)
			}
			letter := rng.IntN(4)
			words[len(words)-1] |= uint64(letter&1) << (cell % 64)
			text = append(text, letters[letter])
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

// checkAgainstTokens compares with a reader that never has a template, and so goes by tokens alone.
func checkAgainstTokens(t testing.TB, text []byte, side int) error {
	got, want := new(grid.Packed), &grid.Packed{Rows: side, Cols: side}
	err := newLetterReader(textio.NewScanner(bytes.NewReader(text)), side, 'w', 'b').read(got, math.MaxInt)
	tokens := newLetterReader(textio.NewScanner(iotest.OneByteReader(bytes.NewReader(text))), side, 'w', 'b')
	var wantErr error
	for wantErr == nil && tokens.in.Token() != nil {
		wantErr = tokens.readBoard(want)
	}
	fault, _ := errors.AsType[*gridio.SyntaxError](err)
	wantFault, _ := errors.AsType[*gridio.SyntaxError](wantErr)
	if !slices.Equal(got.Words, want.Words) || (err == nil) != (wantErr == nil) ||
		fault != nil && wantFault != nil && *fault != *wantFault {
		t.Fatalf("side %d, %q: got %x, %v; want %x, %v", side, text, got.Words, err, want.Words, wantErr)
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
