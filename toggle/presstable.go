package toggle

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A PressTable counts the fewest presses of small boards of any colours, many times faster than Solve.
// It counts presses whatever they cost, and is safe for concurrent use.
//
// The table has the sweep's answer for each cell alone: some presses, and a remainder that no presses clear.
// A board's answer is the sum of its cells' answers. Each word holds eight of those numbers, a byte each.
type PressTable struct {
	engine *engine
	colors int
	// presses and remainders have a list for each word of an answer. Entry i*colors+c of a list is for
	// the engine's cell i with the colour c, and the entries after those are for the plan's goals.
	presses, remainders [][]uint64
	quiet               []uint64 // every quiet pattern, as words of presses
	reduced             [256]uint8
}

const (
	// Beyond this many quiet patterns, a search beats trying them all.
	mostQuietPatterns = 1 << smallNullity
	lowBits           = 0x0101010101010101 // of a word's bytes
)

// PressTable returns the plan's table, or nil where the plan has none. It has one for up to 1,024 quiet patterns,
// where neither the cells nor the moves, times one less than the colours, come near 255.
func (p *Plan) PressTable(ctx context.Context, opts Options) (*PressTable, error) {
	if p.moves.kind == PieceMove || len(p.outline.Cells) > 2*math.MaxUint8 || p.moves.slots() > 4*math.MaxUint8 {
		return nil, opts.check()
	}
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	return e.pressTable(), nil
}

func (e *engine) newPressTable() *PressTable {
	colors, cells := e.system.Colors, e.system.Cells
	patterns := 1.0
	for i := range e.sweep.QuietCount() {
		patterns *= float64(e.sweep.QuietRadix(i))
	}
	if max(cells+1, e.system.Moves(), 2)*(colors-1) >= math.MaxUint8 || patterns > mostQuietPatterns {
		return nil
	}
	t := &PressTable{engine: e, colors: colors}
	for sum := range t.reduced {
		t.reduced[sum] = uint8(sum % colors)
	}
	var presses, remainders [][]uint8
	addAnswer := func(change []uint8) {
		solution, remainder := e.sweep.Clear(change)
		presses, remainders = append(presses, solution), append(remainders, remainder)
	}
	for i := range cells * colors {
		change := make([]uint8, cells)
		change[i/colors] = uint8(modulo(-(i % colors), colors))
		addAnswer(change)
	}
	for _, goal := range e.plan.goals {
		addAnswer(e.change(e.plan.Outline(), goal))
	}
	// Most cells have no remainder in any answer.
	for cell := cells - 1; cell >= 0; cell-- {
		if !slices.ContainsFunc(remainders, func(remainder []uint8) bool { return remainder[cell] != 0 }) {
			for i := range remainders {
				remainders[i] = slices.Delete(remainders[i], cell, cell+1)
			}
		}
	}
	t.presses, t.remainders = wordLists(presses), wordLists(remainders)
	t.quiet = make([]uint64, len(t.presses))
	for i := range e.sweep.QuietCount() {
		pattern, known := wordLists([][]uint8{e.sweep.QuietPattern(i)}), len(t.quiet)
		for at := range known * (e.sweep.QuietRadix(i) - 1) {
			t.quiet = append(t.quiet, t.reduce(t.quiet[at]+pattern[at%len(pattern)][0]))
		}
	}
	return t
}

// wordLists packs vectors of one length, and returns a list for each word with that word of every vector.
func wordLists(vectors [][]uint8) [][]uint64 {
	lists := make([][]uint64, max((len(vectors[0])+7)/8, 1))
	for w := range lists {
		for _, vector := range vectors {
			var word [8]uint8
			copy(word[:], vector[8*w:])
			lists[w] = append(lists[w], binary.LittleEndian.Uint64(word[:]))
		}
	}
	return lists
}

// reduce takes each byte of a word modulo the colours.
func (t *PressTable) reduce(word uint64) (reduced uint64) {
	if t.colors&(t.colors-1) == 0 {
		return word & (lowBits * uint64(t.colors-1))
	}
	for shift := 0; word != 0; word, shift = word>>8, shift+8 {
		reduced |= uint64(t.reduced[uint8(word)]) << (shift & 63)
	}
	return reduced
}

// AppendFewest appends to fewest the proved least number of presses of each board, or -1 for an impossible one.
// The boards have the plan's outline, and their Cells lie one after another in cells.
func (t *PressTable) AppendFewest(fewest []int32, cells []uint8) ([]int32, error) {
	e := t.engine
	if size := len(e.numberOf); len(cells)%size != 0 {
		return nil, fmt.Errorf("%d cells don't make whole boards of %d", len(cells), size)
	}
	// With a composite number of colours, presses may clear a sum of remainders that isn't 0.
	isPrime := zmod.IsPrime(t.colors)
	entries, presses := make([]uint16, len(e.cellOf)+1), make([]uint64, len(t.presses))
	for board := range slices.Chunk(cells, len(e.numberOf)) {
		if highest := listEntries(entries, board, e.cellOf, t.colors); int(highest) >= t.colors {
			return nil, fmt.Errorf("a board has the colour %d, and the puzzle has %d colours", highest, t.colors)
		}
		least := uint32(math.MaxUint32)
		for i, goal := range e.plan.goals {
			entries[len(e.cellOf)] = uint16(len(e.cellOf)*t.colors + i)
			if t.sum(presses, entries) || !isPrime && t.solve(presses, board, goal) {
				least = min(least, t.fewestWithQuiet(presses))
			}
		}
		fewest = append(fewest, int32(least))
	}
	return fewest, nil
}

// listEntries writes the entry for each of some cells of a board, and returns their highest colour.
//
//go:noinline
func listEntries(entries []uint16, board []uint8, cells []int32, colors int) (highest uint8) {
	entries = entries[:len(cells)]
	for i, cell := range cells {
		entries[i], highest = uint16(i*colors)+uint16(board[cell]), max(highest, board[cell])
	}
	return highest
}

// sum adds up the presses of some entries, and reports whether their remainders come to 0.
func (t *PressTable) sum(presses []uint64, entries []uint16) bool {
	for _, list := range t.remainders {
		if t.reduce(sumOf(list, entries)) != 0 {
			return false
		}
	}
	for w, list := range t.presses {
		presses[w] = t.reduce(sumOf(list, entries))
	}
	return true
}

func sumOf(list []uint64, entries []uint16) (sum uint64) {
	for _, entry := range entries {
		sum += list[entry]
	}
	return sum
}

// solve is sum by the sweep itself, for any board.
func (t *PressTable) solve(presses []uint64, board []uint8, goal int) bool {
	solution, certificate := t.engine.sweep.Solve(t.engine.change(&grid.Board{Cells: board}, goal))
	if certificate == nil {
		copy(presses, slices.Concat(wordLists([][]uint8{solution})...))
	}
	return certificate == nil
}

// fewestWithQuiet adds each quiet pattern to some presses, and returns the least count.
func (t *PressTable) fewestWithQuiet(presses []uint64) uint32 {
	colors, bothWays := uint64(t.colors), t.engine.plan.turnsBothWays()
	// A byte with one of these added has its top bit set if it is at least the colours, or above half of them.
	full, overHalf := lowBits*(128-colors), lowBits*(127-colors/2)
	least := uint64(math.MaxUint8)
	for quiet := t.quiet; len(quiet) > 0; quiet = quiet[len(presses):] {
		var counts uint64
		for w, word := range presses {
			word += quiet[w]
			word -= (word + full) >> 7 & lowBits * colors
			if bothWays {
				backwards := (word + overHalf) >> 7 & lowBits * 0xff
				word = word&^backwards | (lowBits*colors-word)&backwards
			}
			counts += word
		}
		least = min(least, counts*lowBits>>56)
	}
	return uint32(least)
}
