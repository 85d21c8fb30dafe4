package gridio

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

// listBoards spells each board of a text with its holes as 0, and the error that ends them.
func listBoards(text string, opts BoardOptions, packs bool) (boards []string, packed int) {
	r := NewLevelReader(strings.NewReader(text), opts)
	for {
		level, err := r.Next()
		if err == io.EOF {
			return boards, packed
		} else if err != nil {
			return append(boards, err.Error()), packed
		}
		cells := slices.Clone(level.Board.Cells)
		for i := range cells {
			cells[i] %= grid.None
		}
		boards = append(boards, fmt.Sprint(level.Board.Rows, cells))
		if !packs {
			continue
		}
		alike := r.ReadPacked()
		for n := 0; alike != nil && n < alike.Len(); n++ {
			for i := range cells {
				cells[i] = uint8(alike.Words[n*alike.Stride()+i/64] >> (i % 64) & 1)
			}
			boards = append(boards, fmt.Sprint(alike.Rows, cells))
			packed++
		}
	}
}

func TestReadPackedMatchesNext(t *testing.T) {
	total := 0
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 0))
		pick := func(from ...string) string { return from[rng.IntN(len(from))] }
		rows, cols, hole := 1+rng.IntN(12), 1+rng.IntN(16), rng.IntN(200)
		marks, gap, rowEnd, between := pick("01", "wb", ".#"), pick("",
			"", " ", ","), pick("\n", "\n", "/"), pick("", "\n", "\n\n")
		var opts BoardOptions
		if between == "" || rng.IntN(4) == 0 {
			opts.Rows = rows
		}
		var text []byte
		for range 40 {
			for i := range rows * cols {
				cell := marks[rng.IntN(2)]
				if i == hole {
					cell = '_'
				}
				after := gap
				if i == rows*cols-1 {
					after = "\n" + between
				} else if i%cols == cols-1 {
					after = rowEnd
				}
				text = append(append(text, cell), after...)
			}
		}
		for range rng.IntN(3) {
			text[rng.IntN(len(text))] = pick("\n", "_", "1", "B", "x", "\x80")[0]
		}
		want, _ := listBoards(string(text), opts, false)
		got, packed := listBoards(string(text), opts, true)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: %q\ngives %q\nwant %q", seed, text, got, want)
		}
		total += packed
	}
	if total < 8000 {
		t.Errorf("only %d boards took the fast path", total)
	}
}

func TestReadAlikeMatchesNext(t *testing.T) {
	list := func(text []byte, opts BoardOptions, fast bool) (boards []string, alike int) {
		r := NewLevelReader(bytes.NewReader(text), opts)
		for {
			level, err := r.Next()
			if err != nil {
				return append(boards, err.Error()), alike
			}
			boards = append(boards, fmt.Sprint(level.Board.Rows, level.Indents, level.Board.Cells))
			if !fast {
				continue
			}
			for cells := range slices.Chunk(r.ReadAlike(), len(level.Board.Cells)) {
				boards, alike = append(boards, fmt.Sprint(level.Board.Rows, level.Indents, cells)), alike+1
			}
		}
	}
	layouts := []string{"xxx\nx_x\n\n", "x x\nx x\nx x\n\n\n", "xx/xx\n", "x,x,x\n\n", "x\nx\n\n", "x\nxx\nx\n\n",
		" x x\nx _ x\n x x\n\n", "x x\n x x\nx x\n\n", "xx/xxx/xx\n", "xx\nxxx\n"}
	total := 0
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 1))
		opts := BoardOptions{Colors: []int{2, 3, 4, 10, 12}[rng.IntN(5)], Hex: rng.IntN(2) == 0}
		opts.Rows = rng.IntN(5) / 4 * 2
		text := []byte(strings.Repeat(layouts[rng.IntN(len(layouts))], 30))
		for i, c := range text {
			if c == 'x' {
				text[i] = byte('0' + rng.IntN(min(opts.Colors, 10)))
			}
		}
		for range rng.IntN(3) {
			text[rng.IntN(len(text))] = "\n_19B \x80"[rng.IntN(7)]
		}
		want, _ := list(text, opts, false)
		got, alike := list(text, opts, true)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: %q\ngives %q\nwant %q", seed, text, got, want)
		}
		total += alike
	}
	if total < 8000 {
		t.Errorf("only %d boards took the fast path", total)
	}
}
