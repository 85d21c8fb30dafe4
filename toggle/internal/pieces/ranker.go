package pieces

import (
	"encoding/binary"
	"math/bits"
)

// A move is a placement as the beam reads it.
type move struct {
	// covered marks cells of the placement among the 128 from cell 8·window on.
	covered       [2]uint64
	window, total int32
	changes       []change
}

// A change is what a move does to one cell's largest region. Its priceRow is where
// the cell's prices start, and its differenceRow where the pattern's differences start.
type change struct{ cell, priceRow, differenceRow int32 }

func (m *model) newMove(placement Placement, patterns []regionPattern) move {
	mv := move{total: int32(placement.total()), window: int32(m.cells / 8)}
	for _, t := range placement {
		mv.window = min(mv.window, t.Cell/8)
	}
	for _, t := range placement {
		if bit := t.Cell - 8*mv.window; bit < 128 {
			mv.covered[bit/64] |= 1 << (bit % 64)
		}
	}
	for _, added := range patterns {
		if batch := int(added.region / lanes); batch%len(m.shapes) == 0 {
			cell, codes := int32(batch/len(m.shapes)*lanes)+added.region%lanes, int32(m.codes)
			mv.changes = append(mv.changes, change{cell, cell * codes, int32(added.pattern) * codes})
		}
	}
	return mv
}

// A candidate has a successor's cost in its high bits, and the number of the step to it in its low bits.
// So no two candidates are equal, and the threads can't change which are best.
type candidate uint64

const stepBits = 38

func newCandidate(cost int64, step uint64) candidate {
	const bias = 1 << (61 - stepBits)
	return candidate(uint64(max(-bias, min(cost, bias))+bias)<<stepBits | step)
}

func (c candidate) step() uint64 { return uint64(c) & (1<<stepBits - 1) }

// A layer is what the boards at one depth share.
type layer struct {
	moves  []move
	prices []price
	// supply is the most that the later pieces can add.
	supply int
}

// A ranker is one thread's scratch for pricing the successors of boards.
type ranker struct {
	*model
	// current has the code of each cell's largest region, and that code's widened price.
	current []pricedCode
	// done has a bit for each cell that needs nothing.
	done       []byte
	candidates []candidate
}

type pricedCode struct{ code, price uint32 }

func newRanker(m *model) *ranker {
	return &ranker{model: m, current: make([]pricedCode, m.cells), done: make([]byte, m.cells/8+16)}
}

// rank adds to the candidates the successors of a board below a cutoff, but for those that are sure to fail.
func (r *ranker) rank(l *layer, board []uint8, index int, cutoff candidate) {
	total, needed := r.read(board, l.prices)
	base := int64(r.baseCost()) * int64(r.cells)
	current, prices, differences := r.current, l.prices, r.differences
	for i := range l.moves {
		mv := &l.moves[i]
		// A cell that needs nothing and is covered must go round all the colours again.
		done := r.done[mv.window:][:16]
		wraps := bits.OnesCount64(binary.LittleEndian.Uint64(done)&mv.covered[0]) +
			bits.OnesCount64(binary.LittleEndian.Uint64(done[8:])&mv.covered[1])
		if needed-int(mv.total)+wraps*r.Colors > l.supply {
			continue
		}
		after := total
		for _, c := range mv.changes {
			now := current[c.cell]
			after += prices[c.priceRow+int32(differences[c.differenceRow+int32(now.code)])].widened() - int64(now.price)
		}
		if after > mostTotal {
			continue
		}
		if c := newCandidate(after-base, uint64(index)*uint64(len(l.moves))+uint64(i)); c < cutoff {
			r.candidates = append(r.candidates, c)
		}
	}
}

// read fills current and done, and returns the sums of the board's prices and of its needs.
func (r *ranker) read(board []uint8, prices []price) (total int64, needed int) {
	clear(r.done)
	colors, blocks := int32(r.Colors), len(r.shapes) > 1
	for start := 0; start < len(board); start += r.Cols {
		var left int32 // the digits of the corners a and c
		for cell := start; cell < start+r.Cols; cell++ {
			code := int32(board[cell])
			needed += int(code)
			r.done[cell>>3] |= byte(uint32(code-1)>>31) << (cell & 7)
			if blocks {
				right := code * colors * colors
				if start > 0 {
					right += int32(board[cell-r.Cols])
				}
				code, left = left+right*colors, right
			}
			widened := prices[cell*r.codes+int(code)].widened()
			r.current[cell] = pricedCode{uint32(code), uint32(widened)}
			total += widened
		}
	}
	return total, needed
}
