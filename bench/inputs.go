package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/toggle"
)

func (b *bench) file(name string, content []byte) string {
	check(os.WriteFile(b.path(name), content, 0o644))
	return b.path(name)
}

// letters writes rows of random letters from a pair.
func (b *bench) letters(head, pair string, rows, cols int) string {
	text := []byte(head)
	for range rows {
		for bits, c := b.random.Uint64(), 0; c < cols; c++ {
			text = append(text, pair[bits>>c&1])
		}
		text = append(text, '\n')
	}
	return b.file("letters.txt", text)
}

// numbers writes an n×n grid of whole numbers.
func (b *bench) numbers(head string, n int, at func(row, col int) int) string {
	text := []byte(head)
	for row := range n {
		for col := range n {
			text = append(strconv.AppendInt(text, int64(at(row, col)), 10), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return b.file("numbers.txt", text)
}

// hills writes smooth terrain, on which the cheapest placements crowd together.
func (b *bench) hills(n int) string {
	var waves [12]struct{ down, across, phase float64 }
	for i := range waves {
		waves[i].down = 0.4*b.random.Float64() - 0.2
		waves[i].across = 0.4*b.random.Float64() - 0.2
		waves[i].phase = 7 * b.random.Float64()
	}
	return b.numbers("", n, func(row, col int) int {
		height := 1000.0
		for _, w := range waves {
			height += 80 * math.Sin(w.down*float64(row)+w.across*float64(col)+w.phase)
		}
		return int(height)
	})
}

// floats writes an n×n NumPy array.
func (b *bench) floats(n int, next func() float32) string {
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", n, n)
	data := fmt.Appendf(nil, "\x93NUMPY\x01\x00\x76\x00%-117s\n", header)
	for range n * n {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(next()))
	}
	return b.file("floats.npy", data)
}

// scrambled returns an n×n board made by random presses, its plan and its file.
func (b *bench) scrambled(rules toggle.Rules, n int, holes float64) (*grid.Board, *toggle.Plan, string) {
	outline := must(grid.NewBoard(n, n, 0))
	for i := range outline.Cells {
		if b.random.Float64() < holes {
			outline.Cells[i] = grid.None
		}
	}
	plan := must(toggle.Compile(rules, outline))
	colors := plan.Rules().Colors
	board := must(plan.Apply(outline, func(yield func(toggle.Move) bool) {
		for move := range plan.Moves() {
			move.Times = b.random.IntN(colors)
			if move.Times > 0 && !yield(move) {
				return
			}
		}
	}))
	var text bytes.Buffer
	check(gridio.WriteBoard(&text, board, colors))
	return board, plan, b.file(fmt.Sprintf("board%d.txt", n), text.Bytes())
}

func pbmHeader(n int) []byte { return fmt.Appendf(nil, "P4\n%d %d\n", n, n) }

// giantBoard writes a solvable n×n board as PBM. The side is a multiple of 8.
func (b *bench) giantBoard(n int) string {
	presses := make([]byte, 0, n*n/8)
	for len(presses) < cap(presses) {
		presses = binary.LittleEndian.AppendUint64(presses, b.random.Uint64())
	}
	return b.file("board.pbm", appendPressed(pbmHeader(n), presses, n/8))
}

// appendPressed appends the cells that packed rows of presses flip under the plus stamp.
func appendPressed(board, presses []byte, width int) []byte {
	for start := 0; start < len(presses); start += width {
		row := presses[start : start+width]
		for i, x := range row {
			cells := x ^ x<<1 ^ x>>1
			if i > 0 {
				cells ^= row[i-1] << 7
			}
			if i+1 < width {
				cells ^= row[i+1] >> 7
			}
			if start > 0 {
				cells ^= presses[start+i-width]
			}
			if start+width < len(presses) {
				cells ^= presses[start+i+width]
			}
			board = append(board, cells)
		}
	}
	return board
}
